"""Whole games at speed, compiled by numba. It is one file because numba's cache only notices changes to
the file that a function is in.

A side is two integers of thirteen 4-bit counts: points 0 (off) to 12, and 13 to 25 (the bar). A position
is four, the mover's first. A mask has a bit for each point.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Packed = tuple[int, int, int, int]
_Function = TypeVar("_Function", bound=Callable[..., Any])

COUNT, AVERAGE, TD = range(3)
#: Four steps of fifteen checkers give 3,060 plays at most.
MOST_PLAYS = 4096
#: Two learners that both love to hit can keep a game going for hours. After this many turns each they play
#: at random, which soon ends it, and those last turns are not learnt from.
_LONGEST = 500
_BAR, _HALF, _HALF_MASK, _ONES = 25, 13, (1 << 13) - 1, 0x1111111111111
_ON_BOARD = (1 << _BAR) - 2
_HOME = 0b1111110
#: How much of a TD target comes from later in the game, and not from the next position alone.
_LOOK_AHEAD = 0.5

_BITS = np.array([n.bit_count() for n in range(1 << _HALF)], dtype=np.int8)
_TOP = np.array([n.bit_length() - 1 for n in range(1 << _HALF)], dtype=np.int8)
_REVERSED = np.array([int(f"{n:013b}"[::-1], 2) for n in range(1 << _HALF)], dtype=np.int16)

#: For each learner that has plug-in features, a function that adds their part to the plays' keys.
python_features: dict[int, Callable[[Ints, Ints], None]] = {}


class Learner(NamedTuple):
    """A model as the compiled code sees it. A tuple's key is its place in `scores` and `visits`."""

    #: For each built-in feature: its number, lowest and highest values, and weight in the key.
    features: Ints
    plugin: int
    scores: NDArray[np.float64]
    visits: Ints
    method: int
    threshold: float
    rate: float
    increment: float
    decrement: float


def compiled(function: _Function) -> _Function:
    try:
        return cast(_Function, numba.njit(cache=True)(function))
    except RuntimeError:  # There is nowhere to keep the cache.
        return cast(_Function, numba.njit(function))


@compiled
def _mask(flags: int) -> int:
    """The lowest bits of thirteen counts, side by side."""
    flags = (flags | flags >> 3) & 0x0303030303030303
    flags = (flags | flags >> 6) & 0x000F000F000F000F
    flags = (flags | flags >> 12) & 0x000000FF000000FF
    return (flags | flags >> 24) & _HALF_MASK


@compiled
def _made(low: int, high: int) -> int:
    """Points with two checkers or more."""
    below, above = (low >> 1 | low >> 2 | low >> 3) & _ONES, (high >> 1 | high >> 2 | high >> 3) & _ONES
    return (_mask(below) | _mask(above) << _HALF) & _ON_BOARD


@compiled
def _occupied(low: int, high: int) -> int:
    """Points with any checker, the bar included."""
    low, high = low | low >> 2, high | high >> 2
    return (_mask((low | low >> 1) & _ONES) | _mask((high | high >> 1) & _ONES) << _HALF) & ~1


@compiled
def _from_other_side(mask: int) -> int:
    return int(_REVERSED[mask & _HALF_MASK] << _HALF | _REVERSED[mask >> _HALF])


@compiled
def _highest(mask: int) -> int:
    return int(_TOP[mask >> _HALF] + _HALF if mask >> _HALF else _TOP[mask])


@compiled
def _bits(mask: int) -> int:
    return int(_BITS[mask & _HALF_MASK] + _BITS[mask >> _HALF])


@compiled
def _at(low: int, high: int, point: int) -> int:
    return (low >> 4 * point if point < _HALF else high >> 4 * (point - _HALF)) & 15


@compiled
def _add(low: int, high: int, point: int, checkers: int) -> tuple[int, int]:
    return (low + (checkers << 4 * point), high) if point < _HALF else (low, high + (checkers << 4 * (point - _HALF)))


@compiled
def _origins(position: Packed, die: int, blocked: int, highest: int) -> int:
    """The points, up to `highest`, that a die can be played from."""
    occupied = _occupied(position[0], position[1])
    if occupied >> _BAR:
        return 1 << _BAR & ~(blocked << die)
    origins = occupied & ~(blocked << die) & -(2 << die)
    if 0 < occupied <= _HOME:
        origins |= occupied & 1 << min(die, _highest(occupied))
    return origins & (2 << highest) - 1


@compiled
def _step(position: Packed, origin: int, die: int) -> Packed:
    low, high, their_low, their_high = position
    target = max(0, origin - die)
    low, high = _add(low, high, origin, -1)
    low, high = _add(low, high, target, 1)
    if target and _at(their_low, their_high, _BAR - target):
        their_low, their_high = _add(their_low, their_high, _BAR - target, -1)
        their_low, their_high = _add(their_low, their_high, _BAR, 1)
    return low, high, their_low, their_high


@compiled
def _put(out: Ints, place: int, position: Packed) -> None:
    out[place, 0], out[place, 1], out[place, 2], out[place, 3] = position


@compiled
def _get(out: Ints, place: int) -> Packed:
    return out[place, 0], out[place, 1], out[place, 2], out[place, 3]


@compiled
def _doubles(position: Packed, die: int, blocked: int, out: Ints, work: Ints) -> int:
    """Level by level. Checkers move in falling order of their points, so no result comes twice."""
    _put(out, 0, position)
    out[0, 4], count = _BAR, 1
    for level in range(4):
        before, after = (out, work) if level % 2 == 0 else (work, out)
        found = 0
        for place in range(count):
            start = _get(before, place)
            origins = _origins(start, die, blocked, before[place, 4])
            while origins:
                origin = _highest(origins)
                origins ^= 1 << origin
                _put(after, found, _step(start, origin, die))
                after[found, 4] = origin
                found += 1
        if not found:
            for place in range(count):
                _put(out, place, _get(before, place))
            return count if level else 0
        count = found
    return count


@compiled
def generate(position: Packed, first: int, second: int, out: Ints, work: Ints) -> int:
    """Put each different result of a roll in a row of `out`, and say how many there are."""
    blocked = _from_other_side(_made(position[2], position[3]))
    if first == second:
        return _doubles(position, first, blocked, out, work)
    count, larger, smaller = 0, max(first, second), min(first, second)
    for one, two in ((larger, smaller), (smaller, larger)):
        origins = _origins(position, one, blocked, _BAR)
        while origins:
            origin = _highest(origins)
            origins ^= 1 << origin
            halfway = _step(position, origin, one)
            others = _origins(halfway, two, blocked, origin)
            while others:
                other = _highest(others)
                others ^= 1 << other
                result, new = _step(halfway, other, two), True
                # Only one checker's two steps, two from one point, or bearing off can come about twice.
                if other in (origin, origin - one) or other <= two or origin <= one:
                    for place in range(count):
                        new &= _get(out, place) != result
                if new:
                    _put(out, count, result)
                    count += 1
    for die in (larger, smaller):
        origins = 0 if count else _origins(position, die, blocked, _BAR)
        while origins:
            origin = _highest(origins)
            origins ^= 1 << origin
            _put(out, count, _step(position, origin, die))
            count += 1
    return count


@compiled
def _total(counts: int) -> int:
    """The checkers in one integer. Multiplying adds up all its counts, which never pass 15."""
    return counts * _ONES >> 48 & 15


@compiled
def _pips(low: int, high: int) -> int:
    # A point's number is the sum of its binary digits, and each mask picks the points with one of them.
    pips = _HALF * _total(high)
    for value, points in ((1, 0x0F0F0F0F0F0F0), (2, 0x0FF00FF00FF00), (4, 0xF0000FFFF0000), (8, 0xFFFFF00000000)):
        pips += value * _total((low & points) + (high & points))
    return pips


@compiled
def measure(position: Packed) -> tuple[int, ...]:
    """Every built-in feature, in the order of features.BUILT_IN. docs/backgammon.md defines them."""
    low, high, their_low, their_high = position
    occupied, made = _occupied(low, high), _made(low, high)
    blots = occupied & ~made & _ON_BOARD
    lead = _pips(their_low, their_high) - _pips(low, high)
    enemies = _from_other_side(_occupied(their_low, their_high))
    behind_the_last = -((enemies & -enemies) << 1)
    in_range = enemies << 1 | enemies << 2 | enemies << 3
    return (
        lead,
        _bits(made),
        _at(their_low, their_high, _BAR),
        _bits(blots),
        (lead + 6) // 12,
        _bits(blots & (in_range | in_range << 3)),
        _bits(made & _HOME),
        _at(low, high, _BAR),
        _total(high >> 24),
        low & 15,
        1 if occupied & behind_the_last else 0,
        _total(low >> 28) + _total(high),
    )


def _call_python(plugin: int, positions: Ints, keys: Ints) -> None:
    python_features[plugin](positions, keys)


@compiled
def _add_python_features(plugin: int, positions: Ints, keys: Ints) -> None:
    with numba.objmode():
        _call_python(plugin, positions, keys)


@compiled
def find_keys(features: Ints, plugin: int, positions: Ints, count: int, keys: Ints) -> None:
    for place in range(count):
        values, key = measure(_get(positions, place)), 0
        for n in range(len(features)):
            key += (min(max(values[features[n, 0]], features[n, 1]), features[n, 2]) - features[n, 1]) * features[n, 3]
        keys[place] = key
    if plugin:
        _add_python_features(plugin, positions[:count], keys)


@compiled
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@compiled
def _choose(learner: Learner, positions: Ints, count: int, keys: Ints) -> int:
    """The play with the highest score above the threshold, or else any. Ties go by chance."""
    find_keys(learner.features, learner.plugin, positions, count, keys)
    best, ties, scores = learner.threshold, 0, learner.scores
    for place in range(count):
        score = scores[keys[place]]
        if score > best:
            best, ties = score, 0
        elif score < best or not ties:
            continue
        keys[ties] = place
        ties += 1
    return int(keys[_below(ties)]) if ties else _below(count)


@compiled
def _learn(learner: Learner, path: Ints, turns: int, won: bool, keys: Ints) -> None:
    """From the positions that one side left behind it in a game."""
    find_keys(learner.features, learner.plugin, path, turns, keys)
    scores, visits, target = learner.scores, learner.visits, 1.0 if won else -1.0
    for turn in range(turns - 1, -1, -1):
        key = keys[turn]
        visits[key] += 1
        if learner.method == COUNT:
            scores[key] += learner.rate * (learner.increment if won else -learner.decrement)
        elif learner.method == AVERAGE:
            scores[key] += (target - scores[key]) / visits[key]
        else:
            scores[key] += (target - scores[key]) * max(learner.rate, 1 / (visits[key] + 1))
            target = _LOOK_AHEAD * target + (1 - _LOOK_AHEAD) * scores[key]


@compiled
def play_games(
    learners: tuple[Learner, Learner], chooses: Ints, learns: Ints, start: Packed, games: int, seed: int
) -> int:
    """How many games side 0 wins. A side plays at random unless it `chooses`; `learns[l, s]` says whether
    learner l learns from the positions of side s."""
    np.random.seed(seed)
    plays, work = np.empty((MOST_PLAYS, 5), np.int64), np.empty((MOST_PLAYS, 5), np.int64)
    paths, keys = np.empty((2, _LONGEST, 5), np.int64), np.empty(MOST_PLAYS, np.int64)
    turns, wins = np.zeros(2, np.int64), 0
    for _ in range(games):
        # Each side throws one die, again if they are equal, and the higher moves first with both.
        first = 1 + _below(6)
        second = 1 + (first + _below(5)) % 6
        position, side = start, 0 if first > second else 1
        turns[:] = 0
        while True:
            count = generate(position, first, second, plays, work)
            if count:
                thinks = chooses[side] and count > 1 and turns[side] < _LONGEST
                place = _choose(learners[side], plays, count, keys) if thinks else _below(count)
                position = _get(plays, place)
            if turns[side] < _LONGEST:
                _put(paths[side], turns[side], position)
                turns[side] += 1
            if position[0] == 15:
                break
            position, side = (position[2], position[3], position[0], position[1]), 1 - side
            throw = _below(36)
            first, second = 1 + throw // 6, 1 + throw % 6
        wins += side == 0
        for pupil in range(2):
            for player in range(2):
                if learns[pupil, player]:
                    _learn(learners[pupil], paths[player], turns[player], player == side, keys)
    return wins
