"""The rules at speed, compiled by numba: every result of a roll.

A side is packed into two integers of thirteen 4-bit counts of checkers: `low` has points 0 (off) to 12, and `high`
13 to 25 (the bar). A position is four integers, the mover's first. A mask is a set of points, with bit p for point p.
"""

import numpy as np
from numpy.typing import NDArray

from kitgen.backgammon.compiling import compiled, highest_bit
from kitgen.backgammon.points import BAR

Ints = NDArray[np.int64]
Packed = tuple[int, int, int, int]

#: Four steps of fifteen checkers give 3,060 plays at most.
MOST_PLAYS = 4096
#: Masks of points 1 to 24, and 1 to 6.
ON_BOARD, HOME = (1 << BAR) - 2, 0b1111110
_HALF, _HALF_MASK = 13, (1 << 13) - 1
#: One checker on each of thirteen points.
ONES = 0x1111111111111

# Answers for every half of a mask: how many points it has, and its mirror image.
_BITS = np.array([n.bit_count() for n in range(1 << _HALF)], dtype=np.int8)
_REVERSED = np.array([int(f"{n:013b}"[::-1], 2) for n in range(1 << _HALF)], dtype=np.int16)


@compiled
def _mask(flags: int) -> int:
    """Squeeze thirteen counts, each 0 or 1, into a mask of thirteen bits."""
    flags = (flags | flags >> 3) & 0x0303030303030303
    flags = (flags | flags >> 6) & 0x000F000F000F000F
    flags = (flags | flags >> 12) & 0x000000FF000000FF
    return (flags | flags >> 24) & _HALF_MASK


@compiled
def made_points(low: int, high: int) -> int:
    """Points with two checkers or more."""
    below, above = (low >> 1 | low >> 2 | low >> 3) & ONES, (high >> 1 | high >> 2 | high >> 3) & ONES
    return (_mask(below) | _mask(above) << _HALF) & ON_BOARD


@compiled
def occupied_points(low: int, high: int) -> int:
    """Points with any checker, the bar included."""
    low, high = low | low >> 2, high | high >> 2
    return (_mask((low | low >> 1) & ONES) | _mask((high | high >> 1) & ONES) << _HALF) & ~1


@compiled
def from_other_side(mask: int) -> int:
    return int(_REVERSED[mask & _HALF_MASK] << _HALF | _REVERSED[mask >> _HALF])


@compiled
def count_points(mask: int) -> int:
    return int(_BITS[mask & _HALF_MASK] + _BITS[mask >> _HALF])


@compiled
def checkers_at(low: int, high: int, point: int) -> int:
    return (low >> 4 * point if point < _HALF else high >> 4 * (point - _HALF)) & 15


@compiled
def _add(low: int, high: int, point: int, checkers: int) -> tuple[int, int]:
    return (low + (checkers << 4 * point), high) if point < _HALF else (low, high + (checkers << 4 * (point - _HALF)))


@compiled
def _origins(position: Packed, die: int, blocked: int, highest: int) -> int:
    """The points, up to `highest`, that a die can be played from."""
    occupied = occupied_points(position[0], position[1])
    if occupied >> BAR:
        return 1 << BAR & ~(blocked << die)
    origins = occupied & ~(blocked << die) & -(2 << die)
    if 0 < occupied <= HOME:
        origins |= occupied & 1 << min(die, highest_bit(occupied))
    return origins & (2 << highest) - 1


@compiled
def _step(position: Packed, origin: int, die: int) -> Packed:
    low, high, their_low, their_high = position
    target = max(0, origin - die)
    low, high = _add(low, high, origin, -1)
    low, high = _add(low, high, target, 1)
    if target and checkers_at(their_low, their_high, BAR - target):
        their_low, their_high = _add(their_low, their_high, BAR - target, -1)
        their_low, their_high = _add(their_low, their_high, BAR, 1)
    return low, high, their_low, their_high


@compiled
def put(out: Ints, place: int, position: Packed) -> None:
    out[place, 0], out[place, 1], out[place, 2], out[place, 3] = position


@compiled
def get(out: Ints, place: int) -> Packed:
    return out[place, 0], out[place, 1], out[place, 2], out[place, 3]


@compiled
def _doubles(position: Packed, die: int, blocked: int, out: Ints, work: Ints) -> int:
    """Find the results of one step, from those the results of two, and so on up to four.

    No step starts higher than the one before it (kept in column 4), so no result is found twice.
    """
    put(out, 0, position)
    out[0, 4], count = BAR, 1
    for level in range(4):
        before, after = (out, work) if level % 2 == 0 else (work, out)
        found = 0
        for place in range(count):
            start = get(before, place)
            origins = _origins(start, die, blocked, before[place, 4])
            while origins:
                origin = highest_bit(origins)
                origins ^= 1 << origin
                put(after, found, _step(start, origin, die))
                after[found, 4] = origin
                found += 1
        if not found:
            for place in range(count):
                put(out, place, get(before, place))
            return count if level else 0
        count = found
    return count


@compiled
def generate(position: Packed, first: int, second: int, out: Ints, work: Ints) -> int:
    """Put each different result of a roll in a row of `out`, and say how many there are."""
    blocked = from_other_side(made_points(position[2], position[3]))
    if first == second:
        return _doubles(position, first, blocked, out, work)
    count, larger, smaller = 0, max(first, second), min(first, second)
    for one, two in ((larger, smaller), (smaller, larger)):
        origins = _origins(position, one, blocked, BAR)
        while origins:
            origin = highest_bit(origins)
            origins ^= 1 << origin
            halfway = _step(position, origin, one)
            others = _origins(halfway, two, blocked, origin)
            while others:
                other = highest_bit(others)
                others ^= 1 << other
                result, new = _step(halfway, other, two), True
                # The same result can come again only when one checker takes both steps, both steps start
                # from one point, or a checker is borne off. Other plays skip the search for a repeat.
                if other in (origin, origin - one) or other <= two or origin <= one:
                    for place in range(count):
                        new &= get(out, place) != result
                if new:
                    put(out, count, result)
                    count += 1
    # If both dice can't be played, the larger must be if it can, and otherwise the smaller.
    for die in (larger, smaller):
        origins = 0 if count else _origins(position, die, blocked, BAR)
        while origins:
            origin = highest_bit(origins)
            origins ^= 1 << origin
            put(out, count, _step(position, origin, die))
            count += 1
    return count


@compiled
def total_checkers(counts: int) -> int:
    """The sum of thirteen counts. Multiplying by ONES adds them all into the top one, and 15 fits there."""
    return counts * ONES >> 48 & 15


@compiled
def pip_count(low: int, high: int) -> int:
    """The sum of every checker's point."""
    # Point 5 is 4 + 1, so its checkers are counted with the 4s and with the 1s: four sums in place of 25.
    pips = _HALF * total_checkers(high)
    for value, points in ((1, 0x0F0F0F0F0F0F0), (2, 0x0FF00FF00FF00), (4, 0xF0000FFFF0000), (8, 0xFFFFF00000000)):
        pips += value * total_checkers((low & points) + (high & points))
    return pips


@compiled
def random_below(limit: int) -> int:
    return int(np.random.random() * limit)
