"""The ready-made packs must stay small enough to keep in the repository."""

import pypdfium2
import pytest

from kitgen.canvas import pdf_parts
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Group, Page, Text
from kitgen.pictures.characters import machine


@pytest.mark.parametrize(("name", "most"), [("hexapawn", 1_000_000), ("menace", 900_000)])
def test_a_packs_documents_are_small(name, most, shared_pack):
    files = [path for path in shared_pack(name).rglob("*") if path.suffix in (".pdf", ".pptx")]
    assert len(files) > 10 and sum(path.stat().st_size for path in files) < most


def test_a_drawing_stored_once_looks_and_reads_the_same(monkeypatch):
    inner = [Group(0, 0, machine(), 20), Text(0, 30, "שששש cup", 5, fill="#cc0000")]
    outer = [Group(0, 0, inner), Group(40, 0, inner, 0.5)]
    pages = [Page(90, 50, [Group(5, 5, outer), Text(5, 45, f"Team {n}", 5)]) for n in range(3)]
    seen = []
    for worth in (0, 10**9):
        monkeypatch.setattr(pdf_parts, "_WORTH_A_FORM", worth)
        monkeypatch.setattr(pdf_parts, "_WORTH_A_GLYPH", worth)
        data = pdf_bytes(pages, "")
        assert (b"/Form" in data) == (worth == 0)
        document = pypdfium2.PdfDocument(data)
        seen.append([(page.render(3).to_numpy() / 1.0, page.get_textpage().get_text_range()) for page in document])
    for (picture, words), (other_picture, other_words) in zip(*seen, strict=True):
        assert abs(picture - other_picture).max() < 10 and sorted(words.split()) == sorted(other_words.split())
