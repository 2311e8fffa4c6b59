"""Where a label's board, band, spots and QR code go. The board comes first, and the rest share what it leaves."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kitgen.canvas.qr import MODULES, QUIET_MODULES
from kitgen.canvas.shapes import Point
from kitgen.canvas.type import CAP_HEIGHT, size_to_fit
from kitgen.pictures.boards import Artist
from kitgen.pictures.turn_bands import EDGE

_QR_SIZES = (12.6, 10.0)
_BAND_HEIGHTS = (12.0, 9.0, 7.5, 5.5)
_SMALLEST_ID, _AMPLE_ID = 4.0, 8.0
_SMALLEST_SPOT, _AMPLE_SPOT, _LARGEST_SPOT = 3.4, 7.0, 10.0
#: The smallest square on which marks can still be read, by the number of squares in a move.
_SMALLEST_SQUARE = {0: 6.0, 1: 5.5, 2: 7.2}
_GAP, _NOTE_LINE = 1.0, 3.0


class Room(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Spots(NamedTuple):
    """A grid for the colours to put in, each in a cell that is `step` wide."""

    room: Room
    columns: int
    step: float


class Layout(NamedTuple):
    square: float
    board: Point
    qr: Point
    qr_size: float
    band: Room
    #: What is left over, for the spots and a note.
    spare: tuple[Room, ...]
    spots: Spots | None = None


def id_size(box_id: str, band: Room) -> float:
    tallest = band.height * (1 - 3.4 * EDGE) / CAP_HEIGHT
    return size_to_fit(box_id, max(band.width - 2 * EDGE * band.height, band.width * 0.88), tallest, bold=True)


def label_layout(artist: Artist, width: float, height: float, margin: float) -> Layout | None:
    """The best readable layout, if any. The board may shrink a little for a larger code, ID or spots."""
    longest = max((box.id for box in artist.kit.boxes), key=len)
    # Only arrows need spots. Any other move is drawn as a spot of its colour already.
    colours = max(len(box.colours) for box in artist.kit.boxes) if artist.move_squares == 2 else 0
    readable = [
        layout._replace(spots=_spots(layout.spare, colours))
        for qr in _QR_SIZES
        for arrange in (_board_on_the_left, _board_below)
        for layout in arrange(artist.size, width, height, margin, qr)
        if layout.square >= _SMALLEST_SQUARE[artist.move_squares] and id_size(longest, layout.band) >= _SMALLEST_ID
    ]

    def merit(layout: Layout) -> float:
        name = min(_AMPLE_ID, id_size(longest, layout.band))
        spot = min(_AMPLE_SPOT, layout.spots.step) if layout.spots else 1
        return float(layout.square * layout.qr_size**0.15 * name**0.2 * spot**0.1)

    return max(readable, key=merit, default=None)


def _quiet_zone(qr: float) -> float:
    return qr * QUIET_MODULES / MODULES


def _board_on_the_left(size: Point, width: float, height: float, margin: float, qr: float) -> Iterator[Layout]:
    """On its right is a column, with the band at the top and the code at the foot."""
    quiet = _quiet_zone(qr)
    edge = max(margin, quiet)
    for column in (qr, qr + 1.5, qr + 3, qr + 5):
        square = min((width - margin - quiet - column - edge) / size[0], (height - 2 * margin) / size[1])
        board = margin, (height - square * size[1]) / 2
        left, qr_x, qr_y = margin + square * size[0] + quiet, width - edge - qr, height - edge - qr
        across = width - edge - left
        for tallest in _BAND_HEIGHTS:
            band = Room(left, margin, across, min(tallest, across * 0.6, qr_y - quiet - margin))
            top = margin + band.height + _GAP
            over_code = Room(left, top, band.width, qr_y - quiet - top)
            beside_code = Room(left, qr_y - quiet + _GAP, qr_x - quiet - left, height - margin - qr_y + quiet - _GAP)
            yield Layout(square, board, (qr_x, qr_y), qr, band, (over_code, beside_code))


def _board_below(size: Point, width: float, height: float, margin: float, qr: float) -> Iterator[Layout]:
    """The band and the code run along the top. The spots stand beside the board, or else between those two."""
    quiet = _quiet_zone(qr)
    edge = max(margin, quiet)
    top, qr_x = edge + qr + quiet, width - edge - qr
    square = min((width - 2 * margin) / size[0], (height - margin - top) / size[1])
    board_width, board_top = square * size[0], (top + height - margin - square * size[1]) / 2
    strip = Room(margin, edge, qr_x - quiet - margin, qr)
    centred = Layout(square, ((width - board_width) / 2, board_top), (qr_x, edge), qr, strip, ())
    yield centred
    right = margin + board_width + _GAP
    beside_board = Room(right, board_top, width - margin - right, square * size[1])
    yield centred._replace(board=(margin, board_top), spare=(beside_board,))
    band = strip._replace(width=strip.width * 0.45)
    between = Room(margin + band.width + _GAP, edge, strip.width - band.width - _GAP, qr + _GAP / 2 - _NOTE_LINE)
    yield centred._replace(band=band, spare=(between, between._replace(y=edge + between.height, height=_NOTE_LINE)))


def _spots(rooms: tuple[Room, ...], count: int) -> Spots | None:
    grids = [
        Spots(room, columns, min(_LARGEST_SPOT, room.width / columns, room.height / math.ceil(count / columns)))
        for room in rooms
        for columns in range(count, 0, -1)
    ]
    return max((grid for grid in grids if grid.step >= _SMALLEST_SPOT), key=lambda grid: grid.step, default=None)
