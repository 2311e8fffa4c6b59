"""Labels that somebody else made: each box's ID, the way round that its board lies, and its colours."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from kitgen.games import Game, O, X

#: The value of `labels` for Matthew Scroggs's sheets, which follow a rule and need no table.
SCROGGS = "scroggs"


class Label(NamedTuple):
    id: str
    position: str
    #: Each move on it, with its colour.
    colours: tuple[tuple[str, str], ...]


def has_twins(game: Game, labels: Sequence[Label]) -> bool:
    """Whether two of them are one board, turned or mirrored."""
    return len({max(way.position(label.position) for way in game.symmetries) for label in labels}) < len(labels)


def _from_bottom_left(position: str) -> str:
    return "".join(reversed(position.split("/")))


def as_scroggs_lays_it(game: Game, position: str) -> str:
    """The twin that makes the greatest number in base 3, with O as 1 and X as 2, and the units at the bottom left."""
    # The three signs sort in that order as text, too.
    return max((way.position(position) for way in game.symmetries), key=lambda twin: _from_bottom_left(twin)[::-1])


def scroggs_ids(turns: Iterable[tuple[int, str]]) -> dict[str, str]:
    """An ID for each turn and label, in the order of his sheets: by the lowest O, the lowest X, and so on."""

    def pieces(position: str) -> list[int]:
        squares = ([n for n, piece in enumerate(_from_bottom_left(position)) if piece == side] for side in (O, X))
        return list(chain.from_iterable(zip_longest(*squares, fillvalue=0)))

    by_turn: dict[int, list[str]] = {}
    for turn, position in turns:
        by_turn.setdefault(turn, []).append(position)
    return {
        position: f"{ascii_uppercase[turn - 1]}{number}"
        for turn, positions in by_turn.items()
        for number, position in enumerate(sorted(positions, key=pieces), 1)
    }
