"""The table's methods, compiled by numba: measuring features, choosing a play, and learning from a game."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from kitgen.backgammon.compiling import compiled
from kitgen.backgammon.engine import (
    HOME,
    ON_BOARD,
    Ints,
    Packed,
    checkers_at,
    count_points,
    from_other_side,
    get,
    made_points,
    occupied_points,
    pip_count,
    random_below,
    total_checkers,
)
from kitgen.backgammon.points import BAR

COUNT, AVERAGE, TD = range(3)
#: The λ of TD(λ): how much of a target comes from later in the game, and not from the next position alone.
_LAMBDA = 0.5

#: For each learner that has plug-in features, a function that adds their part to the plays' keys.
python_features: dict[int, Callable[[Ints, Ints], None]] = {}


class Learner(NamedTuple):
    """A table as the compiled code sees it. A tuple's key is its place in `scores` and `visits`."""

    #: For each built-in feature: its number, lowest and highest values, and weight in the key.
    features: Ints
    #: Its key in `python_features`, or 0 if it has none.
    plugin: int
    scores: NDArray[np.float64]
    visits: Ints
    method: int
    threshold: float
    rate: float
    increment: float
    decrement: float


@compiled
def measure(position: Packed) -> tuple[int, ...]:
    """Every built-in feature, in the order of features.BUILT_IN. docs/simulating.md defines them."""
    low, high, their_low, their_high = position
    occupied, made = occupied_points(low, high), made_points(low, high)
    blots = occupied & ~made & ON_BOARD
    lead = pip_count(their_low, their_high) - pip_count(low, high)
    enemies = from_other_side(occupied_points(their_low, their_high))
    behind_the_last = -((enemies & -enemies) << 1)
    in_range = enemies << 1 | enemies << 2 | enemies << 3
    return (
        lead,
        count_points(made),
        checkers_at(their_low, their_high, BAR),
        count_points(blots),
        (lead + 6) // 12,
        count_points(blots & (in_range | in_range << 3)),
        count_points(made & HOME),
        checkers_at(low, high, BAR),
        total_checkers(high >> 24),
        low & 15,
        1 if occupied & behind_the_last else 0,
        total_checkers(low >> 28) + total_checkers(high),
    )


def _call_python(plugin: int, positions: Ints, keys: Ints) -> None:
    python_features[plugin](positions, keys)


@compiled
def _add_python_features(plugin: int, positions: Ints, keys: Ints) -> None:
    with numba.objmode():
        _call_python(plugin, positions, keys)


@compiled
def find_keys(features: Ints, plugin: int, positions: Ints, count: int, keys: Ints) -> None:
    """Put the key of each position's tuple in `keys`."""
    for place in range(count):
        values, key = measure(get(positions, place)), 0
        for n in range(len(features)):
            key += (min(max(values[features[n, 0]], features[n, 1]), features[n, 2]) - features[n, 1]) * features[n, 3]
        keys[place] = key
    if plugin:
        _add_python_features(plugin, positions[:count], keys)


@compiled
def choose(learner: Learner, positions: Ints, count: int, keys: Ints) -> int:
    """The play with the highest score above the threshold, or else any. Ties go by chance."""
    find_keys(learner.features, learner.plugin, positions, count, keys)
    best, ties, scores = learner.threshold, 0, learner.scores
    for place in range(count):
        score = scores[keys[place]]
        if score > best:
            best, ties = score, 0
        elif score < best or not ties:
            continue
        keys[ties] = place  # These keys have been read, so their room holds the list of best plays.
        ties += 1
    return int(keys[random_below(ties)]) if ties else random_below(count)


@compiled
def learn(learner: Learner, path: Ints, turns: int, won: bool, keys: Ints) -> None:
    """Learn from `path`: the position after each of one side's turns in a game."""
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
            target = _LAMBDA * target + (1 - _LAMBDA) * scores[key]
