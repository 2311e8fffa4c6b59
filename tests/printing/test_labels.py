import functools
import itertools
import math

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from support import ALL_KITS, kit, text_of

from kitgen import KitgenError, load_kit
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Group, Line, Page, Text
from kitgen.canvas.stock import stocks
from kitgen.documents.drawers import drawer_pages
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.labels import label_pages
from kitgen.documents.scan_card import scan_card_pages
from kitgen.kits.scan_words import scan_words
from kitgen.pictures.boards import Artist
from kitgen.pictures.characters import pawn
from kitgen.pictures.labels import label
from kitgen.pictures.turn_bands import turn_band

DOTS = 150 / 25.4
TOO_SMALL = {"hexapawn": {"L7651", "L7656", "L7658", "5167"}, "menace": {"L7656", "L7658", "5167"}}


def grey_pages(pages):
    for page in pypdfium2.PdfDocument(pdf_bytes(pages, "")):
        yield np.array(page.render(scale=150 / 72, grayscale=True).to_pil().convert("L"))


def area(stock, place, inset=0.0):
    row, column = divmod(place, stock.columns)
    left, top = stock.left + column * stock.pitch_x, stock.top + row * stock.pitch_y
    edges = (top + inset, top + stock.label_height - inset, left + inset, left + stock.label_width - inset)
    top, bottom, left, right = (edge * DOTS for edge in edges)
    return slice(math.floor(top), math.ceil(bottom) + 1), slice(math.floor(left), math.ceil(right) + 1)


def check_ink_is_inside(sheet, stock):
    if stock.sticky:
        for place in range(stock.per_sheet):
            sheet[area(stock, place, inset=1.5)] = 255
    edge = int(5 * DOTS)
    sheet[edge:-edge, edge:-edge] = sheet[edge:-edge, edge:-edge] if stock.sticky else 255
    assert sheet.min() > 200


def check_labels(job):
    codes = []
    for sheet in grey_pages(label_pages(job)):
        for place in range(job.stock.per_sheet):
            found = zxingcpp.read_barcodes(sheet[area(job.stock, place)].copy(), formats=zxingcpp.BarcodeFormat.QRCode)
            codes.append("+".join(code.text for code in found))
        check_ink_is_inside(sheet, job.stock)
    wanted = [""] * job.options.skip + [box.code for box in job.boxes]
    assert codes == wanted + [""] * (len(codes) - len(wanted))


@pytest.mark.parametrize("name", [name for name in ALL_KITS if "scroggs-labels" not in name])  # Stickers have no code.
@pytest.mark.slow
def test_every_label_on_plain_paper_scans_as_its_own_box(name):
    check_labels(Job(kit(name), PrintOptions(paper="letter" if len(name) % 2 else "a4")))


@pytest.mark.parametrize("stock", stocks())
@pytest.mark.parametrize("name", TOO_SMALL)
def test_every_label_on_every_stock_scans_and_stays_inside(name, stock):
    if stock in TOO_SMALL[name]:
        with pytest.raises(KitgenError, match=r"too small.*Try (L7|51)"):
            Job(kit(name), PrintOptions(stock=stock))
    else:
        check_labels(Job(kit(name, bag="skittles" if name == "hexapawn" else None), PrintOptions(stock=stock)))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hexapawn", {"only": "B3", "skip": 7, "stock": "avery l7160"}),
        ("hexapawn", {"on": "matchbox", "mono": True, "skip": 31}),
        ("nim", {"box_size": "60x40x20"}),
        ("menace", {"box_size": "36x26x11"}),
        ("pawns-4x3", {"stock": "L7160"}),
        ("nim", {"stock": "5160"}),
    ],
)
def test_other_layouts(name, options):
    check_labels(Job(kit(name), PrintOptions(**options)))


@pytest.mark.parametrize("stock", ["L7658", "5167", None])
def test_drawer_ends_stay_inside(stock):
    job = Job(kit("menace"), PrintOptions(drawer_stock=stock))
    for sheet in grey_pages(drawer_pages(job)):
        assert sheet.min() < 50
        check_ink_is_inside(sheet, job.drawer_stock)


def test_sheets_and_nudge():
    for paper in ("a4", "letter"):
        assert [len(label_pages(Job(kit(name), PrintOptions(paper=paper)))) for name in ("hexapawn", "menace")] == [
            2,
            10,
        ]
    plain, nudged = (
        next(grey_pages(label_pages(Job(kit("nim"), PrintOptions(nudge=n))))) for n in ("0,0", "2.54,-5.08")
    )
    assert np.argwhere(nudged < 99).min(axis=0) - np.argwhere(plain < 99).min(axis=0) == pytest.approx([-30, 15], abs=1)


@pytest.mark.parametrize("name", ["hexapawn", "menace", "nim", "pawns-4x4"])
def test_the_scan_card_scans(name):
    sheets = grey_pages(scan_card_pages(Job(kit(name), PrintOptions())))
    found = [
        code.text for sheet in sheets for code in zxingcpp.read_barcodes(sheet, formats=zxingcpp.BarcodeFormat.QRCode)
    ]
    assert sorted(found) == sorted(scan_words(kit(name)).values())


def inked(shapes):
    """Which dots of a board these shapes touch, at 100 to a square."""
    (sheet,) = grey_pages([Page(68, 68, [Group(0, 0, shapes, 100 / DOTS)])])
    return sheet < 250


def in_black(shape):
    if isinstance(shape, Group):
        return shape._replace(shapes=list(map(in_black, shape.shapes)))
    return shape._replace(fill="#000000", stroke="#000000")


@pytest.mark.parametrize("side", ["first", "second"])
def test_no_mark_or_arrowhead_touches_another_or_a_pawn(side, tmp_path):
    (path := tmp_path / "pawns.toml").write_text(f'game = "pawns"\nwidth = 4\nheight = 4\nside = "{side}"\n')
    artist, pairs = Artist(a_kit := load_kit(path)), set()
    for box in a_kit.boxes:
        crossings = artist.crossings(dict(zip(box.colours, box.moves, strict=True)))
        parts = [shape for shape in artist.position(box.position) if isinstance(shape, Group)]
        for move, colour in zip(box.moves, box.colours, strict=True):
            under, over = artist.move_layers(move, a_kit.colours[colour], crossing=crossings.get(colour, ""))
            parts += [over[0], under[-1]._replace(points=under[-1].points[2:5])]
        pairs.update(itertools.combinations(parts, 2))
    dots = functools.cache(lambda shape: inked([in_black(shape)]))
    assert not [(one, another) for one, another in pairs if (dots(one) & dots(another)).any()]


@pytest.mark.parametrize("box_id", ["B1", "B7"])
def test_labels_draw_the_pupils_pawns_and_arrows_that_cross_keep_their_colours(box_id):
    hexapawn = kit("hexapawn")
    shapes = Artist(hexapawn).label_board(box := hexapawn.box(box_id))
    pawns = [shape.shapes for shape in shapes if isinstance(shape, Group)]
    assert pawns == [pawn(kind) for kind in box.position if kind in "XO"]
    fills = {shape.fill for shape in shapes if isinstance(shape, Line)} - {"", "#ffffff"}
    assert fills == {hexapawn.colours[name].hex for name in box.colours}


@pytest.mark.parametrize("move", ["b3-b2", "b3-a2", "a3-a2", "b1-a2", "c1-c2"])
def test_a_move_with_no_colour_is_one_dark_arrow_that_keeps_off_the_pawns(move):
    artist, position = Artist(kit("hexapawn")), "XXX/O../.OO"
    bare = artist.position(position)
    _, arrow = artist.board(position, {"": move})[len(bare) :]
    pawns = inked([in_black(shape) for shape in bare if isinstance(shape, Group)])
    assert arrow.fill == "#111111" and not (inked([arrow]) & pawns).any()


@pytest.mark.parametrize(("stock", "board"), [(None, 46), ("L7164", 56), ("L7160", 34.8), ("5160", 22.1)])
def test_a_cups_label_has_a_large_board_a_spot_for_each_colour_and_the_note(stock, board):
    job = Job(kit("hexapawn"), PrintOptions(stock=stock))
    assert job.layout.square * 3 > board
    for box in job.boxes:
        words = [shape.text for shape in label(job.artist, box, job.layout, "Skittles") if isinstance(shape, Text)]
        assert words == [box.id, "Skittles", *(job.kit.colours[name].mark for name in box.colours)]


def test_a_bag_too_long_to_name_on_the_labels_is_still_in_the_margin_of_plain_paper():
    menace = kit("menace", bag="red,orange,yellow,green,blue,purple,pink,white,black")
    assert text_of(pdf_bytes(label_pages(Job(menace, PrintOptions(only="A1"))), "")).count(menace.bag_name) == 1


@pytest.mark.parametrize("mono", [False, True])
def test_the_turns_bands_differ_in_a_grey_copy(mono):
    bands = [next(grey_pages([Page(14, 7, [*turn_band(turn, 14, 7, mono)])])) / 255 for turn in (1, 2, 3, 4)]
    for one, another in itertools.combinations(bands, 2):
        assert (abs(one - another) > 0.25).mean() > 0.12
