"""Names in any script. The fonts are built here, so that no test depends on what is installed."""

import io
import shutil
import subprocess
import unicodedata
import zipfile
from concurrent.futures import ThreadPoolExecutor
from gettext import NullTranslations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from hypothesis import given
from hypothesis import strategies as st
from pptx import Presentation

from kitgen.canvas import font_files
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Page, Text
from kitgen.canvas.shaping import shaped
from kitgen.canvas.svg import elements, svg_text
from kitgen.canvas.type import shortened, text_width, wrapped
from kitgen.canvas.typefaces import Typefaces
from kitgen.documents.lesson.deck import deck_bytes
from kitgen.documents.lesson.slides import BODY, Slide, Words
from kitgen.errors import KitgenError
from kitgen.languages.catalogue import Language, speaking

ARABIC = Language("ar", NullTranslations(), "ar")


def make_font(name, letters="王小明", width=1000, kind="ttf"):
    """Each letter is a black block."""
    builder, names = FontBuilder(1000, isTTF=kind != "otf"), [".notdef", *(f"u{ord(c):x}" for c in letters)]
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, letters), names[1:], strict=True)))
    pen = T2CharStringPen(width, None) if kind == "otf" else TTGlyphPen(None)
    if kind != "colour":
        pen.moveTo((0, 0))
        for point in (0, 700), (width, 700), (width, 0):
            pen.lineTo(point)
        pen.closePath()
    if kind == "otf":
        builder.setupCFF("Blocks", {}, dict.fromkeys(names, pen.getCharString()), {})
    else:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (width, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    builder.setupOS2(usWeightClass=400)
    if kind == "colour":
        builder.setupCOLR({names[1]: [(names[2], 0)]})
    if kind == "variable":  # From its thinnest, each 100 of weight widens a letter by a tenth.
        builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        wider = [(0, 0), (0, 0), (800, 0), (800, 0), (0, 0), (800, 0), (0, 0), (0, 0)]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, wider)] for name in names})
    builder.font.flavor = "woff" if kind == "woff" else None
    builder.save(name)
    if kind == "ttc":
        collection = TTCollection()
        collection.fonts = [TTFont(io.BytesIO(Path(name).read_bytes()))]
        collection.save(name)
    return name


def page_of(*lines):
    return Page(100, 10 * len(lines) + 10, [Text(5, 10 * n, line, 5) for n, line in enumerate(lines, 1)])


def picture(*lines):
    return np.asarray(pypdfium2.PdfDocument(pdf_bytes([page_of(*lines)], ""))[0].render(4).to_pil().convert("L"))


def in_order(text):
    return [run.text for run in shaped(text, False).runs if run.text.strip()]


@pytest.mark.parametrize("kind", ["ttf", "otf", "ttc"])
def test_a_font_supplies_the_missing_letters(kind):
    with (typefaces := Typefaces([make_font("blocks", kind=kind)])).in_use():
        square_millimetres = (picture("王小明") < 128).sum() / (4 * 72 / 25.4) ** 2
        assert text_width("A王", 5) == pytest.approx(text_width("A", 5) + 5, abs=0.01)
    assert square_millimetres == pytest.approx(3 * 5 * 3.5, rel=0.05) and not typefaces.notes


def test_a_variable_font_is_set_regular_or_bold_and_not_at_its_thinnest():
    with Typefaces([make_font("blocks", kind="variable")]).in_use():
        assert [text_width("王", 1, bold) for bold in (False, True)] == pytest.approx([1.3, 1.6], abs=0.01)


def test_fonts_are_tried_in_order_and_sets_of_them_are_not_mixed_up():
    narrow, wide = make_font("narrow", "王", 500), make_font("wide", "王ก", 2000)

    def drawn(fonts):
        with Typefaces(fonts).in_use():
            return text_width("王", 1), pdf_bytes([page_of("王 and ก")], "")

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(drawn, [[narrow, wide], [wide, narrow]] * 4))
    assert [width for width, _ in found] == [0.5, 2] * 4 and len(set(found)) == 2
    assert text_width("王", 1) == 1


@pytest.mark.parametrize(
    ("text", "fonts"),
    [("Zoë Иван", ["Andika-Bold"]), ("Yes ☐", ["Andika-Bold", "DejaVuSans-Bold"])],
)
def test_dejavu_stands_behind_andika(text, fonts):
    line = shaped(text, True)
    assert sorted({glyph.font.path.stem for glyph in line.glyphs}) == fonts and not line.missing


def test_a_line_of_greek_is_all_in_one_font():
    first, *_, last = shaped("αβ ζη", False).glyphs
    assert first.font is last.font


def test_a_pdf_embeds_andika_and_shows_its_title():
    data = pdf_bytes([page_of("cup")], "Labels")
    assert b"+Andika" in data and b"/FontFile2" in data and b"/DisplayDocTitle true" in data


def test_svg_text_keeps_its_width_in_whatever_font_shows_it():
    for markup in svg_text(page_of("Eat it")), elements(page_of("Eat it").shapes):
        assert f'textLength="{text_width("Eat it", 100):.0f}" lengthAdjust="spacingAndGlyphs"' in markup


def test_the_deck_has_none_of_the_faults_that_keynote_refuses():
    data = io.BytesIO(deck_bytes([Slide("Title", [], [], "Notes")], ""))
    deck = Presentation(data)
    assert [part.tag.split("}")[1] for part in deck.element][:3] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst"]
    (link,) = deck.element.xpath("p:notesMasterIdLst/p:notesMasterId/@r:id")
    assert deck.part.related_part(link) is deck.notes_master.part and not deck.element.xpath("p:sldSz/@type")
    with zipfile.ZipFile(data) as files:
        assert not any(b"printerSettings" in name.encode() + files.read(name) for name in files.namelist())


def test_a_name_stays_in_one_font():
    with Typefaces([make_font("urdu", "محدے")]).in_use():
        fonts = [{glyph.font.path.name for glyph in shaped(name, False).glyphs} for name in ("محمد", "محمدے")]
    assert fonts == [{"DejaVuSans.ttf"}, {"urdu"}]


@pytest.mark.parametrize("draw", [lambda page: pdf_bytes([page], ""), svg_text])
def test_a_note_quotes_the_missing_letters_and_names_the_option(draw):
    for fonts, expected in ([], "“王小明” and “ก”"), ([make_font("blocks.ttf")], "“ก” came out"):
        with (typefaces := Typefaces(fonts)).in_use():
            text_width("김", 1)
            assert not typefaces.notes
            draw(page_of("Team 王小明", "ก"))
        (note,) = typefaces.notes
        assert expected in note and "--font FILE" in note and ("blocks.ttf" in note) == bool(fonts)


def test_arabic_is_joined_and_runs_from_the_right():
    isolated_and_joined = shaped("ب", False).glyphs + shaped("ببب", False).glyphs
    assert len({glyph.number for glyph in isolated_and_joined}) == 4
    assert [glyph.number for glyph in shaped("אב", False).glyphs] == [shaped(c, False).glyphs[0].number for c in "בא"]
    assert in_order("Team فريق 12\u200e: won") == ["Team", "12", "فريق", "\u200e: ", "won"]
    assert in_order("א (b) ג") == ["א", " (", "b", ") ", "ג"]
    with speaking(ARABIC):
        assert in_order("א (b) ג") == ["ג", ") ", "b", " (", "א"]
        assert in_order("--font ก.") == ["--", "font", "ก", "."]


def test_direction_marks_and_decomposed_accents_change_nothing():
    with (typefaces := Typefaces()).in_use():
        assert (picture("שרה\u200e", "\u2067שרה\u2069") == picture("שרה", "שרה")).all()
        name = "Nguyễn Hường AVfi"
        assert text_width(unicodedata.normalize("NFD", name), 1) == pytest.approx(text_width(name, 1))
    assert not typefaces.notes


NAMES = ["王小明 (7B)", "محمد عبد الله", "שרה", "क्षत्रिय किताब", "Cats 😀", "".join(map(chr, range(0x4E00, 0x4E10)))]


def test_the_pdf_gives_the_typed_text():
    many = ["".join(map(chr, range(first, first + 15))) for first in range(0x5000, 0x5100, 15)]
    (page,) = pypdfium2.PdfDocument(pdf_bytes([page_of(*NAMES, *many)], ""))
    assert page.get_textpage().get_text_range().splitlines() == NAMES + many


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler's pdftotext is not installed")
def test_poppler_finds_the_typed_text():
    read = subprocess.run(["pdftotext", "-", "-"], input=pdf_bytes([page_of(*NAMES)], ""), capture_output=True)
    assert all(name in read.stdout.decode() for name in NAMES) and not read.stderr


def test_an_svg_file_has_outlines_and_a_web_page_has_only_text():
    page = page_of("محمد <b>", "Zoë")
    svg = ElementTree.fromstring(svg_text(page))
    assert [text.text for text in svg.iterfind(".//{*}text")] == ["محمد <b>", "Zoë"]
    assert len(svg.findall(".//{*}path")) == 1 and "<path" not in elements(page.shapes)


@given(st.text(st.characters() | st.sampled_from("אب1( \n\u2066\u2067\u2069\u202e\u200d\u0301\ud800王"), max_size=12))
def test_any_text_can_be_drawn(text):
    pypdfium2.PdfDocument(pdf_bytes([page := page_of(text, shortened(text, 9, 5), *wrapped(text, 9, 5))], ""))
    ElementTree.fromstring(svg_text(page).encode())


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("«\u00a0oui\u00a0» 50\u202f%", ["«\u00a0oui\u00a0»", "50\u202f%"]),
        ("王说：「小明。」AB好", ["王", "说：", "「小", "明。」", "AB", "好"]),
        ("김민준 팀", ["김민준", "팀"]),
        ("A1에서 3개를", ["A1에서", "3개를"]),
        ("はa1-a2と", ["は", "a1-a2", "と"]),
        ("เด็ก\u200bน้ำ", ["เด็ก\u200b", "น้ำ"]),
        ("เด็กน้ำ", ["เด็", "ก", "น้ำ"]),
    ],
)
def test_where_lines_break(text, lines):
    assert wrapped(text, 0.1, 1) == lines and wrapped(text, 100, 1) == [text]


@pytest.mark.parametrize("letter", ["e\u0323\u0302", "क्षि", "👩\u200d🔬", "🇫🇷"])
def test_shortening_keeps_letters_whole(letter):
    for width in range(1, 12):
        short = shortened(letter * 30, width, 1)
        assert short.replace(letter, "") == "…" and text_width(short, 1) <= width


def test_the_dots_come_at_the_end_of_an_arabic_name():
    assert in_order(shortened("محمد" * 9, 5, 1))[0].startswith("…")


def test_files_are_marked_with_their_language():
    with speaking(ARABIC):
        assert b"/Lang (ar)" in pdf_bytes([page_of("a")], "")
        slide = Slide("عنوان", [Words(["سطر"], BODY)], [], "ملاحظة")
        (made,) = Presentation(io.BytesIO(deck_bytes([slide], ""))).slides
    for part in (made, made.notes_slide):
        assert set(part.element.xpath(".//a:r/a:rPr/@lang")) == {"ar"}
        assert not part.element.xpath(".//a:p[not(a:pPr/@rtl)]")


def test_a_file_that_is_no_use_is_refused_with_its_name_and_the_cause(monkeypatch):
    whole = Path(make_font("whole")).read_bytes()
    Path("folder").mkdir()
    for name, data in {"a": b"", "b": b"Arial", "c": whole[:-20], "d": whole[:20], "e": b"PK\3\4"}.items():
        Path(f"{name}.ttf").write_bytes(data)
    causes = {
        "nowhere.ttf": "Can't read",
        "folder": "is a folder",
        "a.ttf": "empty",
        "b.ttf": "not a font",
        "c.ttf": "cut short",
        "d.ttf": "cut short",
        "e.ttf": "zip",
        make_font("f.ttf", kind="woff"): "WOFF",
        make_font("g.ttf", kind="colour"): "colour pictures",
    }
    for name, cause in causes.items():
        with pytest.raises(KitgenError, match=cause) as refusal:
            Typefaces(["whole", name])
        assert name in str(refusal.value)
    monkeypatch.setattr(font_files, "MAX_FONT_BYTES", 100)
    with pytest.raises(KitgenError, match="whole is too big"):
        Typefaces(["whole"])
