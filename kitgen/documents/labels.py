"""labels.pdf: the labels, on sticky sheets or on plain paper with marks to cut along."""

from collections.abc import Callable, Sequence
from functools import partial

from kitgen.canvas.shapes import SOFT_INK, Group, Page, Point, Rect, Shape, Text, segment
from kitgen.canvas.stock import PAGE_MARGIN, PAPERS, Stock
from kitgen.canvas.type import size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr, tr_later
from kitgen.pictures.labels import label, sticker


def label_pages(job: Job) -> list[Page]:
    note, stock = job.kit.bag_name, job.stock
    draw = partial(label, job.artist, layout=job.layout, note=note)
    if job.kit.recipe.scroggs:
        draw = partial(sticker, job.artist, width=stock.label_width, height=stock.label_height, margin=stock.margin)
    return label_sheets(job.stock, job.boxes, draw, job.nudge, job.options.skip, note)


def label_sheets(
    stock: Stock, boxes: Sequence[Box], draw: Callable[[Box], list[Shape]], nudge: Point, skip: int = 0, note: str = ""
) -> list[Page]:
    """On plain paper, the `note` goes in the margin."""
    pages = []
    for first in range(-skip, len(boxes), stock.per_sheet):
        places = range(max(0, -first), min(stock.per_sheet, len(boxes) - first))
        shapes: list[Shape] = [Group(*stock.corner(place), partial(draw, boxes[first + place])) for place in places]
        marks = [] if stock.sticky else [*_cut_marks(stock, places), *_margin_notes(stock, note)]
        pages.append(Page(*PAPERS[stock.paper], [Group(*nudge, marks + shapes)]))
    return pages


def _margin_notes(stock: Stock, note: str) -> list[Shape]:
    """Between the first two cut marks: at the top, to print on one side; at the foot, the note."""
    largest, foot = min(2.8, stock.top - PAGE_MARGIN), stock.top + stock.rows * stock.pitch_y
    lines = ((tr("Print on one side"), stock.top - 0.7), (note, foot + largest * 0.78))
    return [
        Text(stock.left + 1.5, y, words, size_to_fit(words, stock.pitch_x - 3, largest), fill=SOFT_INK)
        for words, y in lines
        if words
    ]


def _cut_marks(stock: Stock, places: range) -> list[Shape]:
    """Ticks in the margins for a guillotine, and a faint edge round each label for scissors."""
    width, height = PAPERS[stock.paper]
    shapes: list[Shape] = [
        Rect(*stock.corner(n), stock.label_width, stock.label_height, "", "#c8c8c8", 0.1) for n in places
    ]

    def ticks(margin: float, length: float) -> list[Point]:
        near, far = max(PAGE_MARGIN + 0.1, margin - 6), margin - 0.8
        return [(near, far), (length - far, length - near)]

    for column in range(stock.columns + 1):
        x = stock.left + column * stock.pitch_x
        shapes += [segment(x, start, x, end) for start, end in ticks(stock.top, height)]
    for row in range(places[0] // stock.columns, places[-1] // stock.columns + 2):
        y = stock.top + row * stock.pitch_y
        shapes += [segment(start, y, end, y) for start, end in ticks(stock.left, width)]
    return shapes


PRINTABLE = Printable(
    Listed("labels.pdf", Use.BUILDING, tr_later("Labels"), tr_later("One to stick on each {box}.")),
    label_pages,
    grows_with_the_kit=True,
)
