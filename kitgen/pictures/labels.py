"""A label: the ID, the board and the QR code, laid out to suit the label's shape."""

from typing import NamedTuple

from kitgen.canvas.qr import MODULES, QUIET_MODULES
from kitgen.canvas.shapes import Group, Point, Qr, Shape, Text
from kitgen.canvas.type import CAP_HEIGHT, centred, size_to_fit
from kitgen.kits.kit import Box
from kitgen.pictures.boards import Artist

_QR_SIZES = (12.6, 10.0)
_SMALLEST_ID = 4.0
#: The smallest square on which marks can still be read, by the number of squares in a move.
SMALLEST_SQUARE = {0: 6.0, 1: 5.5, 2: 7.2}


class Layout(NamedTuple):
    square: float
    board: Point
    qr: Point
    qr_size: float
    #: The ID's top left corner and the room that it has.
    id_corner: Point
    id_room: Point


def _layouts(artist: Artist, width: float, height: float, margin: float, qr: float, column: float) -> list[Layout]:
    across, down = artist.size
    quiet = qr * QUIET_MODULES / MODULES
    edge = max(margin, quiet)
    # The board on the left, with the ID over the code on its right.
    square = min((width - margin - edge - column - quiet) / across, (height - 2 * margin) / down)
    used = min(width, margin + square * across + quiet + max(column, square * 3.2) + edge)
    left, right = (width - used) / 2 + margin, (width + used) / 2 - edge
    id_left, top = left + square * across + quiet, (height - square * down) / 2
    top = min(top, max(margin, (height - qr - quiet - 8) / 2))
    qr_top = height - max(edge, top) - qr
    id_room = (right - id_left, qr_top - quiet - top)
    beside = Layout(square, (left, (height - square * down) / 2), (right - qr, qr_top), qr, (id_left, top), id_room)
    # The ID and the code along the top, and the board below them.
    below = edge + qr + quiet
    square = min((width - 2 * margin) / across, (height - margin - below) / down)
    used = min(width - 2 * edge, max(square * across, 42))
    left, board = (width - used) / 2, ((width - square * across) / 2, (below + height - margin - square * down) / 2)
    above = Layout(square, board, (left + used - qr, edge), qr, (left, edge), (used - qr - quiet, qr))
    return [beside, above]


def label_layout(artist: Artist, width: float, height: float, margin: float) -> Layout | None:
    """The best readable layout, if any. A large board counts most, but may shrink a little for a larger code or ID."""
    longest = max((box.id for box in artist.kit.boxes), key=len)
    readable = [
        layout
        for qr in _QR_SIZES
        for column in (qr, qr + 1.5, qr + 3)
        for layout in _layouts(artist, width, height, margin, qr, column)
        if layout.square >= SMALLEST_SQUARE[artist.move_squares] and _id_size(longest, layout) >= _SMALLEST_ID
    ]

    def merit(layout: Layout) -> float:
        return float(layout.square * layout.qr_size**0.6 * min(7, _id_size(longest, layout)) ** 0.5)

    return max(readable, key=merit, default=None)


def _id_size(box_id: str, layout: Layout) -> float:
    return size_to_fit(box_id, layout.id_room[0], min(15, layout.id_room[1] / CAP_HEIGHT / 1.04), bold=True)


def label(artist: Artist, box: Box, layout: Layout) -> list[Shape]:
    size, (x, y) = _id_size(box.id, layout), layout.id_corner
    if layout.qr[1] <= y:
        name = Text(x, y + (layout.id_room[1] + size * CAP_HEIGHT) / 2, box.id, size, True)
    else:
        name = Text(x + layout.id_room[0], y + size * CAP_HEIGHT * 1.02, box.id, size, True, "end")
    return [
        Group(*layout.board, artist.label_board(box), layout.square),
        name,
        Qr(*layout.qr, layout.qr_size, box.code),
    ]


def drawer_label(box: Box, width: float, height: float, margin: float) -> list[Shape]:
    size = size_to_fit(box.id, width - 2 * margin, min(12, (height - 2 * margin) / CAP_HEIGHT / 1.06), bold=True)
    return [centred(width / 2, height / 2, box.id, size, True)]
