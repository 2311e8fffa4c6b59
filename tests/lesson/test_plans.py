"""The plan on the guide's first page, read as a teacher would."""

import re
from itertools import pairwise

import pytest
from pptx import Presentation
from support import PURPOSES, kit, page_texts, words_on

from kitgen.canvas.pdf import pdf_bytes
from kitgen.documents.class_set import sets
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.lesson.lesson import Lesson
from kitgen.documents.lesson.plans import Plan
from kitgen.learning.coaching import games_with_coaching

LENGTHS = (30, 50, 60)
_SPAN = r"(\d+–\d+|–)"


def plan_on(page):
    """Each row's words, its first and last minute in each length of lesson that has it, and its slides."""
    table = page[page.index("60 min") : page.index("These plans")]
    _, *cells = re.split(rf"(?<= ){_SPAN} {_SPAN} {_SPAN} (?=[A-Z])", table)
    rows = []
    for *spans, words in zip(*[iter(cells)] * 4, strict=True):
        minutes = {n: [*map(int, span.split("–"))] for n, span in zip(LENGTHS, spans, strict=True) if span != "–"}
        shown = re.search(r" (\d+)(?:–(\d+))? $", words)
        rows.append((words, minutes, range(int(shown[1]), int(shown[2] or shown[1]) + 1) if shown else ()))
    return rows


def row_for(name, rows):
    (row,) = [row for row in rows if row[0].startswith(name)]
    return row


def minutes_of_play(page):
    return {length: last - first for length, (first, last) in row_for("The games", plan_on(page))[1].items()}


def first_page(name, **options):
    return page_texts(pdf_bytes(Lesson(Job(kit(name), PrintOptions(games=5, **options))).guide_pages()[:1], ""))[0]


@pytest.mark.parametrize(
    ("name", "purpose", "teams"),
    [
        *(("hexapawn", purpose, None) for purpose in PURPOSES),
        ("hexapawn", "tables", 1),
        ("hexapawn", "tables", 3),
        ("hexapawn-37", "class", None),
        ("menace", "class", None),
    ],
)
def test_the_plan_is_on_the_first_page_and_its_minutes_add_up(name, purpose, teams):
    rows = plan_on(first_page(name, purpose=purpose, teams=teams, paper="letter"))
    for length in LENGTHS:
        spans = [minutes[length] for _, minutes, _ in rows if length in minutes]
        assert len(spans) >= 5 and (spans[0][0], spans[-1][1]) == (0, length)
        assert all(first < last for first, last in spans) and all(one[1] == then[0] for one, then in pairwise(spans))


@pytest.mark.parametrize("teams", [3, 8])
def test_the_printed_plan_has_time_for_the_sheets_games_or_says_that_it_has_not(teams):
    page = first_page("hexapawn", teams=teams)
    sheet = words_on(sets(Job(kit("hexapawn"), PrintOptions(teams=teams)))[0][-1])
    games, seconds = int(re.findall(r"Games \d+ to (\d+)", sheet)[-1]), int(re.search(r"(\d+) seconds", page)[1])
    assert f" {games} games" in row_for("The games", plan_on(page))[0] and seconds >= 90
    too_short = [length for length, minutes in minutes_of_play(page).items() if minutes * 60 < games * seconds]
    assert too_short == [30] * (teams == 3) == [int(length) for length in re.findall(r"(\d+) minutes have room", page)]


@pytest.mark.slow
@pytest.mark.parametrize("purpose", ["tables", "dice"])
def test_fifty_minutes_are_enough_for_a_class_of_any_size(purpose):
    for teams in range(3, 17):
        job = Job(kit("hexapawn"), PrintOptions(purpose=purpose, teams=teams))
        games, plan = int(re.findall(r"Games \d+ to (\d+)", words_on(sets(job)[0][-1]))[-1]), Plan(job)
        assert all(plan.minutes(length)["play"] >= games * 1.5 for length in (50, 60))
        assert all(sum(plan.minutes(length).values()) == length for length in LENGTHS)


def test_a_class_is_told_how_many_games_it_takes_and_has_time_for_the_usual_number():
    page, (usual, most) = first_page("hexapawn", purpose="class"), games_with_coaching(kit("hexapawn"))
    assert re.search(rf"\b{usual} games\D+{most}\b", page)
    assert all(minutes_of_play(page)[length] >= usual * 1.5 for length in (50, 60))


@pytest.mark.parametrize(
    ("purpose", "setting_up", "games"),
    [
        ("tables", "spot", "challenge"),
        ("dice", "Inside", "challenge"),
        ("class", "Inside", "play"),
        ("exhibit", "", "play"),
    ],
)
def test_the_plans_slide_numbers_point_at_the_right_slides(purpose, setting_up, games, shared_pack):
    folder = shared_pack("hexapawn", bag="skittles", purpose=purpose)
    rows = plan_on(page_texts(folder / "lesson.pdf")[0])
    titles = [slide.shapes.title.text for slide in Presentation(next(folder.rglob("slides.pptx"))).slides]
    assert [number for *_, slides in rows for number in slides] == list(range(1, len(titles) + 1))
    firsts = {"The question": "learn?", "The rules": "move", "Setting up": setting_up, "The games": games}
    firsts |= {"What has it": "Pool" if games == "challenge" else "after training", "Talking": "Michie"}
    for stage, word in firsts.items():
        assert not word or word in titles[row_for(stage, rows)[2][0] - 1], stage
