"""The boards that can come up on the table, when a machine plays a function or another machine.

A kit's own graph won't do for those: it holds each board only the way round that its label shows.
"""

from typing import NamedTuple

from kitgen.errors import KitgenError
from kitgen.games import IDENTITY, Outcome, other
from kitgen.kits.kit import Box, Kit


class Board(NamedTuple):
    """`children[i]` is the board that `moves[i]` leads to. Where there is a box, they are in the order of its slots."""

    position: str
    side: str
    outcome: Outcome | None
    box: Box | None
    moves: list[str]
    children: list[int]


def boards_of(*kits: Kit) -> list[Board]:
    """For one machine, or for one on each side. The first board is the start."""
    game, machines = kits[0].game, {kit.side: kit for kit in kits}
    # Twin boards can be one only if both players treat them alike.
    merges = len(kits) > 1 and all(kit.scope.symmetric and not kit.scope.twins_apart for kit in kits)
    symmetries = game.symmetries if merges else (IDENTITY,)
    boards: list[Board] = []
    numbers: dict[tuple[str, str], int] = {}

    def number(position: str, side: str) -> int:
        if (position, side) not in numbers:
            numbers.update({(symmetry.position(position), side): len(boards) for symmetry in symmetries})
            outcome = game.outcome(position, side)
            found = machines[side].at(position) if side in machines and not outcome else None
            mover = machines.get(side, kits[0])
            moves = [] if outcome else list(found.moves.values()) if found else mover.scope.moves(position, side)
            boards.append(Board(position, side, outcome, found.box if found else None, moves, []))
        return numbers[position, side]

    number(game.start, game.first)
    for position, side, _, _, moves, children in boards:  # The list grows as it is walked.
        if len(kits) > 1 and moves:
            _check_allowed(machines[side], moves, machines[other(side)], position)
        children += [number(game.play(position, move, side), other(side)) for move in moves]
    return boards


def _check_allowed(mover: Kit, moves: list[str], waiting: Kit, position: str) -> None:
    allowed = waiting.scope.moves(position, mover.side)
    if left_out := [move for move in moves if move not in allowed]:
        raise KitgenError(f"{mover.name} can play {left_out[0]} at {position}, which {waiting.name} leaves out.")
