import random
import re
import zipfile
from functools import reduce
from itertools import compress, islice, product
from pathlib import Path

import pytest
from pptx import Presentation
from support import FIXTURES, PURPOSES, SMALL_KITS, kit, text_of, words_on

from kitgen import MachineState, Opponent
from kitgen.canvas.charts import SCREEN
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.lesson.lesson import Lesson
from kitgen.documents.lesson.slides import TITLE
from kitgen.learning.cards import moves_that_must_go
from kitgen.learning.examples import blind_spots
from kitgen.learning.opponents import simulated_games


def lesson_for(name, **options):
    return Lesson(Job(kit(name), PrintOptions(**options)))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "purpose"), [*product(["hexapawn"], PURPOSES), *product(["menace", "nim", "menace-centre"], [None])]
)
def test_each_worksheet_is_a_page_and_the_answers_have_pages_of_their_own(name, purpose, paper):
    lesson = lesson_for(name, paper=paper, purpose=purpose)
    sheets, guide = [list(map(words_on, pages)) for pages in (lesson.worksheet_pages(), lesson.guide_pages())]
    assert [re.search(r"Ages (\S+)", sheet)[1] for sheet in sheets][:4] == ["7–10", "11–14", "15+", "10+"]
    assert not any("By luck" in sheet for sheet in sheets)
    assert [page.startswith("Answers") for page in guide if "By luck" in page] == [True]
    assert min(map(len, guide)) > 250  # No page is only a few lines that have spilt over.


def test_the_key_has_every_losing_move_and_no_other():
    hexapawn = kit("hexapawn")
    (key,) = [words for page in lesson_for("hexapawn").guide_pages() if (words := words_on(page)).startswith("The key")]
    marks = {box: set(found.split(", ")) for box, found in re.findall(r"([A-C]\d+): (\w+(?:, \w+)*)", key)}
    losing = {
        box.id: {hexapawn.colours[name].mark for name in compress(box.colours, hexapawn.losing_moves[box.id])}
        for box in hexapawn.boxes
    }
    assert marks == {box: some for box, some in losing.items() if some}
    assert (sum(map(len, marks.values())), marks["A1"]) == (19, {"G", "Or"})


def test_the_blind_spots_are_what_casual_players_never_teach():
    hexapawn, new = kit("hexapawn"), MachineState.new(kit("hexapawn"))
    games = (islice(simulated_games(new, Opponent("casual"), random.Random(seed)), 60) for seed in range(40))
    machines = [reduce(MachineState.after, played, new).contents() for played in games]
    must_go = [(box.id, box.colours[slot]) for box, slot in moves_that_must_go(hexapawn)]
    never = {(box, colour) for box, colour in must_go if all(machine[box][colour] for machine in machines)}
    assert never == {(box.id, colour) for box, colours in blind_spots(hexapawn).items() for colour in colours} != set()


@pytest.mark.parametrize("name", ["hexapawn", "menace", "nim"])
def test_the_first_releases_lesson_text_still_prints(name):
    lesson = lesson_for(name, lesson=FIXTURES / "lesson-1.0.0.md")
    words = " ".join(map(words_on, lesson.guide_pages()))
    assert all(part in words for part in ("Before the lesson", "Worksheet", "Either answer", "kitgen backgammon"))
    assert not lesson.worksheet_pages()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# A\n\n[if paper]\nText", "line 3: This [if] has no [end]"),
        ("# A\n[end]", "line 2: This [end]"),
        ("# A\n\n\n[mistaks]", "line 4: There is no [figure] 'mistaks'. Did you mean mistakes"),
        ("# A\n[if papr]\n[end]", "line 2: There is no [if] condition"),
        ("# A\n1. Why?\n[answer]", "line 3: [answer] must follow"),
        ("# A\nText\n[ages 7–10]", "line 3: [ages] must come"),
        ("# A\nOne line\nand {box_cuont} on the next", "line 3: There is no {gap}"),
    ],
)
def test_a_mistake_in_a_teachers_text_is_named_with_its_line(text, words, run):
    Path("mine.md").write_text(text, encoding="utf-8")
    assert words in run("print nim --lesson mine.md", status=1).err and not Path("output").exists()


def test_a_teachers_own_worksheet(run):
    Path("mine.md").write_text(
        "# Plan\nGo.\n# Quiz\n[ages 9\xa0to 11]\n1. How many {boxes}?\n[answer]\nIt has {box_count}."
    )
    run("print nim --lesson mine.md")
    assert "How many cups?" in (sheet := text_of("output/nim/extras/worksheets.pdf")) and "It has 7" not in sheet
    assert "It has 7" in text_of("output/nim/lesson.pdf")


@pytest.mark.parametrize(
    ("name", "purpose"), [*((name, None) for name in SMALL_KITS), *product(("hexapawn", "nim"), PURPOSES[1:])]
)
def test_nothing_on_a_slide_overflows_or_overlaps(name, purpose):
    for slide in lesson_for(name, purpose=purpose, games=5).slides:
        assert all(words.fits_at(words.points) for words in slide.words), slide.title
        places = [TITLE, *(words.place for words in slide.words), *(place for _, place in slide.pictures)]
        for number, one in enumerate(places):
            assert min(one.x, one.y, SCREEN[0] - one.x - one.width, SCREEN[1] - one.y - one.height) >= 5, slide.title
            for other in places[:number]:
                across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
                assert min(across, min(one.y + one.height, other.y + other.height) - max(one.y, other.y)) < 0.01


def test_the_deck_can_be_edited_and_an_edited_one_is_kept(run, already_printed):
    already_printed("nim")
    deck = Presentation(path := "output/nim/slides.pptx")
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9, abs=0.001)
    assert all(slide.shapes.title.text and slide.notes_slide.notes_text_frame.text for slide in deck.slides)
    pictures = [shape for slide in deck.slides for shape in slide.shapes if shape.shape_type == 13]
    assert len(pictures) > 15 and all(" " in shape.element.xpath(".//p:cNvPr/@descr")[0] for shape in pictures)
    assert {part.date_time for part in zipfile.ZipFile(path).infolist()} == {(1980, 1, 1, 0, 0, 0)}
    run("print nim --colours green,white")
    assert not Path("output/nim/old/slides.pptx").exists()
    deck.slides[0].shapes.title.text = "For 7b"
    deck.save(path)
    assert "old/slides.pptx" in run("print nim").out
    assert Presentation("output/nim/old/slides.pptx").slides[0].shapes.title.text == "For 7b"


def test_the_class_set_does_not_count_towards_the_question_at_100_sheets(run):
    assert int(re.search(r"class-set.pdf +(\d+)", run("print nim --teams 30").out)[1]) > 100


def test_the_guide_says_only_what_holds_for_its_kit():
    def guide(name, **options):
        lesson = lesson_for(name, **options)
        return " ".join(map(words_on, [*lesson.guide_pages(), *lesson.worksheet_pages()]))

    assert not re.search(r"\b1 (teams|pairs|tables)", guide("hexapawn", teams=1))
    assert "first 6 have" in (usual := guide("hexapawn")) and "can be unbeatable" in usual
    assert "first 6 have" not in (doomed := guide("hexapawn-first")) and "can be unbeatable" not in doomed
    assert "1 in 1, and then" not in guide("pawns-2x3")
