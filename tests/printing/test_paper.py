"""What a teacher finds on the printed pages."""

import itertools
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from support import kit, text_of

import kitgen
from kitgen.base.text import plural
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Circle, Group, Line, Page
from kitgen.documents.board import board_pages
from kitgen.documents.drawers import drawer_pages
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.labels import label_pages
from kitgen.documents.printer_test import printer_test_pages
from kitgen.documents.setup import playing_steps, setup_pages
from kitgen.languages.catalogue import percentage
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.boards import Artist
from kitgen.pictures.characters import pawn


def words(pages):
    return text_of(pdf_bytes(pages, ""))


def setup_text(a_kit, **options):
    return words(setup_pages(Job(a_kit, PrintOptions(**options))))


def own_kit(text):
    Path("k.toml").write_text(text, encoding="utf-8")
    return kitgen.load_kit("k.toml")


def everything(shapes):
    for shape in shapes:
        yield shape
        if isinstance(shape, Group):
            yield from everything(shape.members())


@pytest.mark.parametrize(
    ("teams", "paper"),
    [
        (None, "for 15 pairs.{1,3}15 dice, 15 pencils and 15 pairs of scissors"),
        (1, "for 1 pair.{1,3}1 die, 1 pencil and 1 pair of scissors"),
        (6, "for 6 pairs.{1,3}6 dice, 6 pencils and 6 pairs of scissors"),
    ],
)
def test_a_shopping_list_for_each_way_of_running_it(teams, paper):
    text = setup_text(kit("hexapawn"), teams=teams)
    assert re.search(paper, text)
    assert re.search(r"One real machine.{1,3}55 sweets.*? 24 cups", text)
    assert bool(re.search(r"A machine for each of 6 teams.{1,3}330 sweets.*? 144 cups", text)) == (teams == 6)
    assert text.count("A machine for") == (teams == 6)


def test_no_paper_lesson_is_offered_where_a_die_will_not_do():
    text = setup_text(kit("nim", start="2"))
    assert "One real machine" in text and "dice" not in text and "each way" not in text


@pytest.mark.parametrize(
    ("name", "on", "wanted", "unwanted"),
    [
        ("hexapawn-19", "matchbox", "19 matchboxes of about", "cup"),
        ("menace-centre", "cup", "85 cups that", "matchbox"),
    ],
)
def test_the_pack_names_what_the_labels_go_on(name, on, wanted, unwanted):
    job = Job(kit(name), PrintOptions(on=on, games=5))
    text = words([*setup_pages(job), *board_pages(job)])
    assert wanted in text and unwanted not in text.lower()
    assert job.state.kit.words.box == job.kit.recipe.on == on and job.kit.boxes == kit(name).boxes


def test_a_kits_own_words_stay_and_are_good_english():
    envelopes = own_kit('game = "nim"\nbox = "envelope"\nbead = "die"\nempty = "refill"')
    text = setup_text(envelopes, on="matchbox")
    assert "7 envelopes of about" in text and "13 dice," in text and "dies" not in text
    assert rule_in_words(envelopes, envelopes.rule)[-1].startswith("When an envelope runs empty")
    nouns = ("paper die", "Die", "dice", "piece of pasta", "birdie", "pouch")
    assert list(map(plural, nouns)) == ["paper dice", "Dice", "dice", "pieces of pasta", "birdies", "pouches"]


def test_pdfs_ask_for_one_side_in_a_version_that_can():
    data = pdf_bytes([Page(50, 50, [])], "")
    assert data.startswith(b"%PDF-1.7") and b"/Duplex /Simplex" in data


@pytest.mark.parametrize("name", ["hexapawn", "menace-centre"])
def test_pages_to_cut_up_say_to_print_on_one_side(name):
    job = Job(kit(name), PrintOptions())
    cut_up = board_pages(job)[: 2 if job.on == "cup" else 3]
    for page in (*cut_up, *label_pages(job), *drawer_pages(job)):
        assert "print on one side" in words([page]).lower()


def test_plain_words_and_warnings_are_on_paper():
    assert "may mix up red with green" in setup_text(kit("hexapawn"))
    assert "Colour-blind" not in setup_text(kit("nim"))
    assert "Preview is reported to shrink pages unless Scale is set to 100%" in words(
        printer_test_pages(Job(kit("nim"), PrintOptions()))
    )
    hexapawn, nim = (playing_steps(kit(name))[0] for name in ("hexapawn", "nim"))
    assert "first turn, look at the letter A" in hexapawn
    assert "earlier letter" in nim and "earlier letter" not in hexapawn


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_mats_rings_fit_cups(paper):
    pages = board_pages(Job(kit("hexapawn"), PrintOptions(paper=paper)))[2:]
    assert re.findall(r"\b[A-C]\d+", words(pages)) == [box.id for box in kit("hexapawn").boxes]
    rings = [
        [
            (row.x + cell.x + ring.x, row.y + ring.y, ring.radius)
            for row in page.shapes
            for cell in (row.members() if isinstance(row, Group) else ())
            for ring in (cell.members() if isinstance(cell, Group) else ())
            if isinstance(ring, Circle)
        ]
        for page in pages
    ]
    assert [radius >= 35 for on_page in rings for *_, radius in on_page] == [True] * 24
    for on_page in rings:
        assert all(np.hypot(a[0] - b[0], a[1] - b[1]) > a[2] + b[2] for a, b in itertools.combinations(on_page, 2))


def test_pieces_that_move_are_pawns_and_their_ghosts_will_copy():
    def pictures(name):
        page = board_pages(Job(kit(name), PrintOptions()))[0]
        return [tuple(shape.members()) for shape in everything(page.shapes) if isinstance(shape, Group)]

    def outline(picture):
        return [part.points for part in picture if isinstance(part, Line)]

    pawns = [picture for picture in pictures("hexapawn") if outline(picture) in map(outline, map(pawn, "XO"))]
    ghosts = [picture for picture in pawns if picture not in map(pawn, "XO")]
    assert (len(pawns), len(ghosts)) == (12, 6) and pawn("X") not in pictures("menace-centre")
    assert all(int(ghost[0].stroke[1:3], 16) <= 0.75 * 255 for ghost in ghosts)


@pytest.mark.parametrize("mono", [False, True])
@pytest.mark.parametrize("box_id", ["B1", "B7"])
def test_crossed_arrows_differ_in_a_grey_copy(box_id, mono):
    artist, box, square = Artist(kit("hexapawn"), mono), kit("hexapawn").box(box_id), 13
    shapes = artist.label_board(box)
    page = pypdfium2.PdfDocument(pdf_bytes([Page(3 * square, 3 * square, [Group(0, 0, shapes, square)])], ""))[0]
    grey = np.array(page.render(scale=150 / 72, grayscale=True).to_pil().convert("L"))
    arrows = [shape for shape in shapes if isinstance(shape, Line) and shape.fill and shape.stroke != "#ffffff"]

    def shade(*corners):
        x, y = np.mean(corners, axis=0) * square * 150 / 25.4
        return int(grey[int(y), int(x)])

    heads = sorted(shade(*arrow.points[2:5]) for arrow in arrows)
    assert len(heads) == 2 and heads[0] < 110 and heads[1] > 200


@pytest.mark.parametrize(("share", "text"), [(0.125, "13%"), (0.625, "63%"), (0.004, "under 1%"), (0.996, "over 99%")])
def test_percentages_round_as_on_the_browser_page(share, text):
    assert percentage(share) == text
