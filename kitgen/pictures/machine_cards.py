"""A box as a card: on the mat, with a spot for each bead; on the paper machine, with a die's faces for each move."""

from collections.abc import Collection

from kitgen.canvas.shapes import INK, SOFT_INK, WHITE, Circle, Group, Rect, Shape, Text, tint
from kitgen.canvas.type import centred, size_to_fit
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import colour_word
from kitgen.pictures.boards import Artist, cross_out
from kitgen.pictures.characters import die, placed, scribble

FACES = 6
#: A wrapped sweet is about this wide.
SPOT = 19.4
_PAD = 1.7
STRIP_HEIGHT = 15.0


def spot(artist: Artist, name: str, x: float, y: float, gone: bool = False) -> list[Shape]:
    """Where a bead lies. It is pale, so that an empty spot can't be taken for a full one."""
    colour, radius, word = artist.kit.colours[name], SPOT / 2 - 0.9, colour_word(name)
    fill, edge = (WHITE, WHITE) if artist.mono else (tint(colour.hex, 0.13), colour.hex)
    return [
        Circle(x, y, radius - 0.45, fill, edge, 0.9),
        Circle(x, y, radius, "", INK, 0.2),
        centred(x, y - 2.6, colour.mark, 5.6, True),
        centred(x, y + 2.5, word, size_to_fit(word, 13.2, 4.25)),
        *(cross_out(x, y, radius * 0.7) if gone else []),
    ]


def mat_card(artist: Artist, box: Box, gone: Collection[str], width: float, height: float) -> list[Shape]:
    """The spots run along the foot, and any more go beside the picture, under the ID."""
    across, top = int((width - 2 * _PAD + 2) // SPOT), height - _PAD - SPOT
    step, right = (width - 2 * _PAD) / across, width - _PAD - SPOT * max(1, len(box.colours) - across)
    shapes: list[Shape] = [
        Rect(0.7, 0.7, width - 1.4, height - 1.4, WHITE, INK, 0.5, 2.5),
        centred(width - _PAD - SPOT / 2 - 0.3, 9, box.id, size_to_fit(box.id, SPOT - 4.5, 9.5, True), True),
        artist.fitted(artist.label_board(box, gone), 2.6, 2.6, right - 2.6, top - 2.4),
    ]
    for slot, name in enumerate(box.colours):
        x, y = _PAD + (slot + 0.5) * step, top + SPOT / 2
        if slot >= across:
            x, y = right + (slot - across + 0.5) * SPOT, top - SPOT / 2
        shapes += spot(artist, name, x, y - 0.2, name in gone)
    return shapes


def faces_for(box: Box, colour: str) -> range:
    """The die's faces that choose a move. Each move gets equally many, and any that is left over is rolled again."""
    each, slot = FACES // len(box.moves), box.colours.index(colour)
    return range(slot * each + 1, (slot + 1) * each + 1)


def move_place(box: Box, colour: str, width: float) -> float:
    """The middle of a move's part of a `dice_strip`."""
    return (box.colours.index(colour) + 0.5) * width / len(box.moves)


def dice_strip(artist: Artist, box: Box, gone: Collection[str], width: float) -> list[Shape]:
    """Each move's mark, over the faces that choose it."""
    shapes: list[Shape] = []
    part, side = width / len(box.moves), min(6.0, width / FACES - 1.2)
    for name in box.colours:
        middle, faces = move_place(box, name, width), faces_for(box, name)
        shapes.append(Rect(middle - part / 2 + 0.3, 0, part - 0.6, STRIP_HEIGHT, WHITE, SOFT_INK, 0.25, 1.5))
        shapes += artist.bead(artist.kit.colours[name], middle, 4, 3.3)
        left = middle - len(faces) * side / 2
        shapes += [placed(die(face), left + n * side + 0.15, 8.2, side - 0.3) for n, face in enumerate(faces)]
        shapes += scribble(middle, STRIP_HEIGHT * 0.62, min(part / 2, 5.5)) if name in gone else []
    return shapes


def dice_card(artist: Artist, box: Box, gone: Collection[str], width: float, height: float) -> list[Shape]:
    top = height - STRIP_HEIGHT - 2
    return [
        Rect(0.7, 0.7, width - 1.4, height - 1.4, WHITE, INK, 0.4, 2.5),
        Text(width / 2, 5.9, box.id, 5.2, True, "middle"),
        artist.fitted(artist.label_board(box), 2, 6.8, width - 4, top - 7.8),
        Group(1.7, top, dice_strip(artist, box, gone, width - 3.4)),
    ]
