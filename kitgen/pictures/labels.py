"""A label: the board, a band for its turn with the ID, a spot for each colour to put in, and the QR code."""

import math

from kitgen.canvas.shapes import INK, Group, Qr, Shape
from kitgen.canvas.type import centred, text_width, wrapped
from kitgen.kits.kit import Box
from kitgen.pictures.boards import Artist
from kitgen.pictures.label_layouts import Layout, Room, Spots, id_size, label_layout
from kitgen.pictures.turn_bands import EDGE, ink_on_band, turn_band

__all__ = ["Layout", "drawer_label", "label", "label_layout", "sticker"]

_NOTE_SIZES = (2.8, 2.5, 2.2, 2.0)
_LINE = 1.15


def label(artist: Artist, box: Box, layout: Layout, note: str = "") -> list[Shape]:
    """The `note` is a short phrase, such as the name of the sweets. It is left out where there is no room for it."""
    band = layout.band
    size, inset = id_size(box.id, band), 2 * EDGE * band.height
    id_room = band._replace(width=text_width(box.id, size, True) + 2 * inset)
    rest = Room(band.x + id_room.width, band.y + inset / 2, band.width - id_room.width - inset, band.height - inset)
    # A note in a room of its own is best. In the band, it moves the ID from the middle to the start.
    unused = [room for room in layout.spare if not layout.spots or room != layout.spots.room]
    apart = next(filter(None, (_note(note, room, INK) for room in unused)), [])
    in_band = [] if apart else _note(note, rest, ink_on_band(box.turn))
    return [
        *_banded_id(box, band, artist.mono, id_room.width if in_band else band.width),
        *apart,
        *in_band,
        Group(*layout.board, artist.label_board(box), layout.square),
        *(_spots(artist, box, layout.spots) if layout.spots else ()),
        Qr(*layout.qr, layout.qr_size, box.code),
    ]


def drawer_label(box: Box, width: float, height: float, margin: float, mono: bool = False) -> list[Shape]:
    band = Room(margin, margin, width - 2 * margin, height - 2 * margin)
    return _banded_id(box, band, mono, band.width)


def sticker(artist: Artist, box: Box, width: float, height: float, margin: float) -> list[Shape]:
    """An ID for a box that has a label already, with a small copy of that label to match it by."""
    side = min(height - 2 * margin, width * 0.4)
    band = Room(margin + side + 1, (height - side) / 2, width - 2 * margin - side - 1, side)
    board = artist.fitted(artist.position(box.position), margin, band.y, side, side)
    return [board, *_banded_id(box, band, artist.mono, band.width)]


def _banded_id(box: Box, band: Room, mono: bool, id_width: float) -> list[Shape]:
    x, y = band.x + id_width / 2, band.y + band.height / 2
    return [
        Group(band.x, band.y, turn_band(box.turn, band.width, band.height, mono)),
        centred(x, y, box.id, id_size(box.id, band), True, ink_on_band(box.turn)),
    ]


def _spots(artist: Artist, box: Box, spots: Spots) -> list[Shape]:
    (room, columns, step), count = spots, len(box.colours)
    top = room.y + (room.height - math.ceil(count / columns) * step) / 2
    shapes: list[Shape] = []
    for place, name in enumerate(box.colours):
        row, column = divmod(place, columns)
        left = room.x + (room.width - min(columns, count - row * columns) * step) / 2
        x, y = left + (column + 0.5) * step, top + (row + 0.5) * step
        shapes += artist.bead(artist.kit.colours[name], x, y, step * 0.43)
    return shapes


def _note(note: str, room: Room, ink: str) -> list[Shape]:
    """The note in the middle of the room, or nothing if it can't be read there."""
    for size in _NOTE_SIZES if note else ():
        lines = wrapped(note, room.width, size)
        if len(lines) * size * _LINE <= room.height and all(text_width(line, size) <= room.width for line in lines):
            x, first = room.x + room.width / 2, room.y + (room.height - (len(lines) - 1) * size * _LINE) / 2
            return [centred(x, first + n * size * _LINE, line, size, fill=ink) for n, line in enumerate(lines)]
    return []
