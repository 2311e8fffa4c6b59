"""A whole machine as rows of cards, turn by turn. The mat and the paper machine both lie like this."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from kitgen.canvas.document import PUPIL
from kitgen.canvas.shapes import WHITE, Circle, Group, Shape
from kitgen.canvas.type import centred, lines_of_text
from kitgen.kits.kit import Box
from kitgen.languages.catalogue import tr
from kitgen.learning.state import MachineState
from kitgen.pictures.boards import Artist

#: Draws a box, less the colours that have gone, at a width and a height.
DrawCard = Callable[[Artist, Box, Collection[str], float, float], list[Shape]]


class Section(NamedTuple):
    """The rows for one turn, or for all of a heap's."""

    rows: list[list[Shape]]
    #: How many places are empty at the end of the last row.
    spare: int


def card_rows(
    state: MachineState, artist: Artist, draw: DrawCard, columns: int, width: float, height: float
) -> list[Section]:
    kit, step = state.kit, width / columns

    def card(box: Box) -> list[Shape]:
        gone = [colour for colour, count in zip(box.colours, state.counts(box), strict=True) if not count]
        return draw(artist, box, gone, step, height)

    if artist.move_squares:
        groups = [[_sign(artist, turn, step, height), *map(card, boxes)] for turn, boxes in kit.turns.items()]
    else:  # A heap is found by its size, on whatever turn.
        by_size = sorted(kit.boxes, key=lambda box: -"".join(kit.game.picture(box.position)).count("|"))
        groups = [list(map(card, by_size))]
    return [
        Section(
            [
                [Group(place * step, 0, cell) for place, cell in enumerate(cells[first : first + columns])]
                for first in range(0, len(cells), columns)
            ],
            -len(cells) % columns,
        )
        for cells in groups
    ]


def _sign(artist: Artist, turn: int, width: float, height: float) -> list[Shape]:
    words, y = tr("The machine's turn\u00a0{number}", number=turn), height * 0.33
    sign = artist.kit.turns[turn][0].id[0] if artist.kit.letters_are_turns else str(turn)
    return [
        Circle(width / 2, y, 14, artist.accent),
        centred(width / 2, y, sign, 19, True, WHITE),
        *lines_of_text(words, width / 2, y + 16, width - 6, PUPIL * 1.1, True, "middle")[0],
    ]
