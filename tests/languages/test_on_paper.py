"""Every document, slide and chart in the shipped languages, and in a made-up one with longer words."""

import re
from pathlib import Path

import pytest
from made_up import english_in, made_up
from pptx import Presentation
from support import HUMAN_WINS, kit, misplaced_texts, placed_texts, text_of

import kitgen
from kitgen.canvas import figure
from kitgen.canvas.document import PUPIL
from kitgen.canvas.shapes import Qr
from kitgen.canvas.stock import PAPERS
from kitgen.documents.class_set import sets
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.lesson.lesson import Lesson
from kitgen.languages.catalogue import small_print
from kitgen.languages.load import load_language
from kitgen.pictures.edition import Edition
from kitgen.publish.pack import Pack
from kitgen.reports import report

SHIPPED = ["fr", "de", "es"]
#: Between them they reach every purpose and document, and each word for a box, a bead and taking one.
KITS = {
    "hexapawn": {"teams": 3, "stock": "L7160"},
    "hexapawn-19": {"teams": 1, "on": "matchbox", "paper": "letter"},
    "hexapawn-37": {"purpose": "class", "teams": 40, "paper": "letter"},
    "menace-centre": {"teams": 2, "games": 100, "purpose": "class"},
    "nim": {"teams": 1, "purpose": "dice"},
}


def language_for(code):
    return made_up() if code == "made-up" else load_language(code)


def laid_out(pack):
    """Each page's place in the pack, its texts, and those of them that don't fit."""
    with pack.edition.in_use(pack.kit):
        return [
            (name, number, list(placed_texts(page.shapes)), misplaced_texts(page))
            for name, pages in pack.documents.items()
            for number, page in enumerate(pages[:2] if name in ("index", "labels", "drawers") else pages, 1)
        ]


@pytest.mark.parametrize(
    ("code", "name"),
    [(code, name) for code in SHIPPED for name in KITS]
    + [("made-up", name) for name in (*KITS, "hexapawn-first", "menace-second", "menace-michie", "pawns-4x3")],
)
@pytest.mark.slow
def test_nothing_overflows_and_no_english_is_left_in_a_pack(code, name):
    pack = Pack(kit(name), options := PrintOptions(language=language_for(code), **KITS.get(name, {"teams": 1})))
    pages = laid_out(pack)
    assert [(name, number, faults) for name, number, _, faults in pages if faults] == []
    words = [text.words for _, _, texts, _ in pages for text in texts]
    assert [line for line in words if re.search("[{}|]", line)] == []
    with pack.edition.in_use(pack.kit):
        slides = Lesson(Job(pack.kit, options)).slides
        assert [slide.title for slide in slides if not all(w.fits_at(w.points) for w in slide.words)] == []
        for slide in slides:
            words += [slide.title, slide.notes, *(line for part in slide.words for line in part.lines)]
            for picture, _ in slide.pictures:
                words += [picture.description, *(text.words for text in placed_texts(picture.shapes))]
    if code == "made-up":
        assert not english_in(" ".join(words), "Letter")
    assert len(pack.documents["start-here"]) == 1


@pytest.mark.parametrize("code", SHIPPED)
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "purpose", "sheets"), [("hexapawn", "tables", 6), ("hexapawn", "dice", 5), ("menace-centre", "exhibit", 2)]
)
def test_a_team_gets_as_many_sheets_as_in_english_in_type_as_large(code, paper, name, purpose, sheets):
    job = Job(kit(name), PrintOptions(paper=paper, purpose=purpose))
    with Edition(code, None).in_use(job.kit):
        pages = [list(placed_texts(page.shapes)) for page in sets(job)[0]]
    # The team sheet ends with a line for the teacher, and then has the footer's.
    texts = [text for texts in pages for text in texts if text.top < PAPERS[paper][1] - 20]
    small = [text.words for text in texts if text.words.endswith((".", "!")) and text.size < PUPIL * 0.93]
    assert len(pages) == sheets and small == []


@pytest.mark.parametrize("code", [*SHIPPED, "made-up"])
def test_reports_and_graphs(code, book, monkeypatch):
    group = book.new_class("7b", kit("hexapawn"), 5)
    group.machines[0].log(HUMAN_WINS)
    group.machines[1].log(eaten="A1 red")
    group.machines[2].log(winner="human")
    group.machines[3].train(games=2, seed=1)
    group.machines[4].change_rule("3,1,-1")
    (trained := book.new("t", kit("menace-centre"))).train(games=30, seed=1)
    faults, words = [], []

    def look_at(pages, *_):
        faults.extend(fault for page in pages for fault in misplaced_texts(page, margin=2))
        words.extend(text.words for page in pages for text in placed_texts(page.shapes))

    for module in (figure, report):
        monkeypatch.setattr(module, "save_pages", look_at)
    for target in (group, trained, book.new("m", kit("nim"))):
        assert kitgen.report(target, Path("r.pdf"), language=language_for(code)) == []
        for chart in (None, "results", "score", "odds", "first-box", "teams", "tree"):
            kitgen.graph(target, Path("g.pdf"), chart, language=language_for(code))
    assert not Path("g.pdf").exists(), "The charts went past `look_at`."
    assert words and not faults and (code != "made-up" or not english_in(" ".join(words)))


def test_labels_have_the_same_ids_marks_and_codes_in_every_language():
    def parts(shapes):
        for shape in shapes:
            yield from parts(shape.members()) if hasattr(shape, "members") else [shape]

    def labels(code):
        pack = Pack(kit("hexapawn"), PrintOptions(language=code, only="A1,B3,C11", stock="L7160"))
        with pack.edition.in_use(pack.kit):
            return list(parts(pack.documents["reprint"][0].shapes))

    english = labels("en")
    assert sum(isinstance(shape, Qr) for shape in english) == 3
    assert all(labels(code) == english for code in SHIPPED)


@pytest.mark.parametrize(
    ("code", "key", "game"),
    [
        ("fr", "R rouge G vert Or orange P violet", "Hexapion"),
        ("de", "R Rot G Grün Or Orange P Lila", "Bauernschach"),
        ("es", "R rojo G verde Or naranja P morado", "Hexapeón"),
    ],
)
@pytest.mark.slow
def test_a_printed_pack(code, key, game, run, monkeypatch):
    english = run("print hexapawn --teams 1 --out english").out
    monkeypatch.setenv("KITGEN_LANGUAGE", code)
    said, folder = run("print hexapawn --teams 1").out, Path("output/hexapawn")
    assert re.sub(r"[\d ]|english|output", "", said) == re.sub(r"[\d ]|english|output", "", english)
    assert (folder / "kit.toml").read_bytes() == Path("english/hexapawn/kit.toml").read_bytes()
    for name in ("extras/setup", "extras/index", "extras/poster"):
        assert key in text_of(folder / f"{name}.pdf"), name
    with Pack(kit("nim"), PrintOptions(only="A1")).edition.in_use(kit("nim")):
        credit = " ".join(small_print().split())
    guide = text_of(folder / "lesson.pdf")
    assert credit and credit in guide and credit in text_of(folder / "start-here.pdf")
    assert game in guide and "Michie" in guide and "Gardner" in guide and "AI4K12" not in guide
    assert "AI4K12" in text_of("english/hexapawn/lesson.pdf")
    first_slide = Presentation(folder / "slides.pptx").slides[0]
    assert credit in [" ".join(shape.text.split()) for shape in first_slide.shapes if shape.has_text_frame]


def test_what_users_wrote_prints_as_typed(run):
    Path("own.toml").write_text(
        'title = "Start here"\ngame = "nim"\nbox = "envelope"\ncolours = "none-such=#008080, red"'
    )
    Path("own.md").write_text("# The lesson\nHow to move: {box_count} {box|x|y}{boxes}, {beads}.")
    assert "('envelope') print as typed" in run("print own.toml --language de --lesson own.md --teams 1").out
    guide = text_of("output/own/lesson.pdf")
    assert re.search(r"The lesson How to move: \d+ xenvelopes, Bonbons\. Start here", guide)
    assert "none-such" in text_of("output/own/extras/index.pdf")
