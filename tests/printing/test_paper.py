"""What a teacher finds on the printed pages."""

import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from support import every_shape, kit, text_of, words_on

import kitgen
from kitgen.base.text import plural
from kitgen.canvas.document import Document
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Group, Line, Page, Text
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


@pytest.mark.parametrize(
    ("purpose", "teams", "machines"),
    [("tables", None, 8), ("tables", 6, 6), ("exhibit", 1, 1), ("exhibit", 2, 2), ("class", 6, 1), ("dice", 6, 1)],
)
def test_the_shopping_list_counts_the_real_machines_that_the_purpose_needs(purpose, teams, machines):
    text = setup_text(kit("hexapawn"), purpose=purpose, teams=teams)
    assert re.search(r"One real machine 55 sweets.*? 24 cups", text)
    several = re.findall(r"A machine for each of (\d+) .*? (\d\d+) sweets.*? (\d+) cups", text)
    assert several == [(str(machines), str(55 * machines), str(24 * machines))] * (machines > 1)


def test_menaces_fill_list_has_a_fixed_column_for_each_colour():
    menace, places, listed = kit("menace"), {}, []
    *pages, _rules = setup_pages(Job(menace, PrintOptions(games=1)))
    for entry in (shape for page in pages for shape in every_shape(page.shapes) if isinstance(shape, Group)):
        name, *marks = [part for part in entry.members() if isinstance(part, Text)] or [None]
        if name and (box := menace.by_id.get(name.text)):
            listed.append(box.id)
            assert sorted(mark.text for mark in marks) == sorted(menace.colours[one].mark for one in box.colours)
            places.setdefault(box.id[0], set()).update((mark.text, mark.x) for mark in marks)
    assert sorted(listed) == sorted(menace.by_id)
    for turn in places.values():
        assert len(turn) == len({mark for mark, _ in turn}) == len({x for _, x in turn})


def test_a_lists_marker_and_lead_are_read_before_its_text():
    document = Document((100, 100), "Footer")
    document.paragraph("and then " * 12 + "end.", "First", "1.")
    document.items(["one", "two"], "•")
    # pdfium sorts a line's words from left to right, which would hide the order in which they are drawn.
    assert words_on(*document.pages()).startswith(f"1. First {'and then ' * 12}end. • one • two Footer")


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
    for page in (*board_pages(job), *label_pages(job), *drawer_pages(job)):
        assert "on one side" in words([page])


def test_plain_words_and_warnings_are_on_paper():
    assert "may mix up red with green" in setup_text(kit("hexapawn"))
    assert "Colour-blind" not in setup_text(kit("nim"))
    assert "Preview is reported to shrink pages unless Scale is set to 100%" in words(
        printer_test_pages(Job(kit("nim"), PrintOptions()))
    )
    hexapawn, nim = (playing_steps(kit(name))[0] for name in ("hexapawn", "nim"))
    assert "first turn, look at the letter A" in hexapawn
    assert "earlier letter" in nim and "earlier letter" not in hexapawn


def test_pieces_that_move_are_pawns_and_their_ghosts_will_copy():
    def pictures(name):
        page = board_pages(Job(kit(name), PrintOptions()))[0]
        return [tuple(shape.members()) for shape in every_shape(page.shapes) if isinstance(shape, Group)]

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
    grey = np.array(page.render(scale=300 / 72, grayscale=True).to_pil().convert("L"))
    arrows = [shape for shape in shapes if isinstance(shape, Line) and shape.fill and shape.stroke != "#ffffff"]

    def shade(*corners):
        x, y = np.mean(corners, axis=0) * square * 300 / 25.4
        return int(grey[int(y), int(x)])

    assert len(arrows) == 2
    if mono:
        heads = sorted(shade(*arrow.points[2:5]) for arrow in arrows)
        assert heads[0] < 110 and heads[1] > 200
        return
    # Red and green copy as the same grey, so the lower arrow is broken by a gap on each side of the upper one.
    lower = np.array(arrows[0].points)
    along = [shade(point) for point in np.linspace(lower[[0, -1]].mean(axis=0), lower[[1, -2]].mean(axis=0), 80)]
    assert re.search("d+l+d+l+d+$", "".join("l" if one > 170 else "d" for one in along))


@pytest.mark.parametrize(("share", "text"), [(0.125, "13%"), (0.625, "63%"), (0.004, "under 1%"), (0.996, "over 99%")])
def test_percentages_round_as_on_the_browser_page(share, text):
    assert percentage(share) == text
