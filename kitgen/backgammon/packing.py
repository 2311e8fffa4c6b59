"""Positions to and from the engine's four integers."""

from collections.abc import Sequence

from kitgen.backgammon.rules import Position


def pack(position: Position) -> tuple[int, int, int, int]:
    halves = (side[start : start + 13] for side in position for start in (0, 13))
    low, high, their_low, their_high = (sum(n << 4 * place for place, n in enumerate(half)) for half in halves)
    return low, high, their_low, their_high


def unpack(packed: Sequence[int]) -> Position:
    counts = tuple(half >> shift & 15 for half in packed[:4] for shift in range(0, 52, 4))
    return Position(counts[:26], counts[26:])
