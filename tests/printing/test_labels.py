import itertools
import math

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from support import ALL_KITS, kit

from kitgen import KitgenError
from kitgen.canvas.pdf import pdf_bytes
from kitgen.canvas.shapes import Circle
from kitgen.canvas.stock import stocks
from kitgen.documents.drawers import drawer_pages
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.labels import label_pages
from kitgen.documents.scan_card import scan_card_pages
from kitgen.kits.scan_words import scan_words
from kitgen.pictures.boards import Artist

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


@pytest.mark.parametrize("name", ALL_KITS)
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
        check_labels(Job(kit(name), PrintOptions(stock=stock)))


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


@pytest.mark.parametrize("name", ["hexapawn-37", "hexapawn-first", "pawns-4x4"])
def test_no_mark_or_arrowhead_touches_another_or_a_piece(name):
    artist = Artist(kit(name))
    for box in kit(name).boxes:
        crossings = artist.crossings(dict(zip(box.colours, box.moves, strict=True)))
        layers = [
            artist.move_layers(move, kit(name).colours[c], crossing=crossings.get(c, ""))
            for move, c in zip(box.moves, box.colours, strict=True)
        ]
        marks = [over[0] for _, over in layers]
        heads = [under[-1].points[2:5] for under, _ in layers]
        rows = enumerate(box.position.split("/"))
        pieces = [Circle(x + 0.5, y + 0.5, 0.24) for y, row in rows for x, kind in enumerate(row) if kind != "."]
        for one, another in itertools.combinations(marks + pieces, 2):
            assert math.dist(one[:2], another[:2]) > one.radius + another.radius
        assert all(
            math.dist(corner, disc[:2]) > disc.radius for head in heads for corner in head for disc in marks + pieces
        )
        for one, another in itertools.combinations(heads, 2):
            assert min(itertools.starmap(math.dist, itertools.product(one, another))) > 0.04
