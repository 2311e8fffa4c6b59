"""What the network sees of a position, from the side that has just moved. Saved networks rely on every detail.

The board comes first, as answers of 0 or 1: for each side's 24 points, bar and tray, is there a first checker, a
second, and so on to an eighth? Then come the hints: facts that a small network is slow to work out for itself.
"""

import math

import numpy as np

from kitgen.backgammon.compiling import compiled, highest_bit, vectorised
from kitgen.backgammon.engine import (
    HOME,
    ON_BOARD,
    ONES,
    Packed,
    checkers_at,
    count_points,
    from_other_side,
    made_points,
    occupied_points,
    pip_count,
)
from kitgen.backgammon.points import BAR, OFF

#: The board's answers are the bits of so many integers, with so many bits in each.
WORDS, WORD_BITS = 8, 52
BOARD_INPUTS, HINTS = WORDS * WORD_BITS, 16
INPUTS = BOARD_INPUTS + HINTS
_IDLE_IN_A_RACE = (0.0,) * (HINTS - 4)


@compiled
def _at_least(counts: int, checkers: int) -> int:
    """Turn each of thirteen counts into 1 if it has so many checkers (up to 8), and otherwise 0."""
    # A count's top bit is worth 8. It is set already, or adding 8 - checkers to the three below it sets it.
    return (counts | (counts & 7 * ONES) + (8 - checkers) * ONES) >> 3 & ONES


@compiled
def _four_answers(counts: int, first: int) -> int:
    answers = 0
    for n in range(4):
        answers |= _at_least(counts, first + n) << n
    return answers


@compiled
def board_bits(position: Packed) -> tuple[int, ...]:
    """The answers for the first to fourth checkers of each packed integer, and then for the fifth to eighth."""
    low, high, their_low, their_high = position
    return (
        _four_answers(low, 1),
        _four_answers(high, 1),
        _four_answers(their_low, 1),
        _four_answers(their_high, 1),
        _four_answers(low, 5),
        _four_answers(high, 5),
        _four_answers(their_low, 5),
        _four_answers(their_high, 5),
    )


@compiled
def shots(position: Packed) -> tuple[int, int]:
    """How many of the other side's 36 rolls can hit a blot, and the pips that the worst hit of each costs, in all."""
    low, high, their_low, their_high = position
    # These masks are from the other side, so moving one of its checkers by a die is a shift to the right.
    blocks = from_other_side(made_points(low, high))
    blots = from_other_side(occupied_points(low, high)) & ON_BOARD & ~blocks
    if not blots:
        return 0, 0
    free, enemies = ON_BOARD & ~blocks, occupied_points(their_low, their_high)
    on_bar = checkers_at(their_low, their_high, BAR)
    starts = 1 << BAR if on_bar else enemies
    rolls = pips = 0
    for first in range(1, 7):
        by_first = starts >> first & free
        for second in range(1, first):
            by_second = starts >> second & free
            reached = by_first | by_second
            if on_bar < 2:  # After one die, any checker may take the other.
                reached |= (by_first | enemies) >> second if by_first else 0
                reached |= (by_second | enemies) >> first if by_second else 0
            rolls += 2 * (reached & blots != 0)
            pips += 2 * highest_bit(reached & blots | 1)
        # A double has four steps, of which each checker on the bar needs one.
        reached = by_first
        for _ in range(4 - max(on_bar, 1) if by_first else 0):
            reached |= (reached | enemies) >> first & free
        rolls += reached & blots != 0
        pips += highest_bit(reached & blots | 1)
    return rolls, pips


def _share_blocked(blocks: int) -> float:
    """The share of rolls whose two dice a checker can't both take. Bit d of `blocks` is a block d points ahead."""
    rolls = [(first, second) for first in range(1, 7) for second in range(1, 7)]
    return sum(blocks >> a + b & 1 or blocks >> a & blocks >> b & 1 for a, b in rolls) / 36


#: For every pattern of blocks on the twelve points ahead of a checker.
_BLOCKED = np.array([_share_blocked(blocks << 1) for blocks in range(1 << 12)], dtype=np.float32)


@compiled
def _hemmed_in(point: int, their_blocks: int) -> float:
    """The share of rolls that are blocked for a checker on this point. `their_blocks` are from the other side."""
    return float(_BLOCKED[their_blocks >> BAR - point + 1 & 0xFFF])


@vectorised
def hints(position: Packed) -> tuple[float, ...]:
    """The inputs after the board's, scaled to be about 1 at their largest. The first is 1 in a race, and else 0."""
    low, high, their_low, their_high = position
    my_last = highest_bit(occupied_points(low, high) | 1)
    their_last = highest_bit(occupied_points(their_low, their_high) | 1)
    my_off, their_off = checkers_at(low, high, OFF) / 8, checkers_at(their_low, their_high, OFF) / 8
    my_pips, their_pips = pip_count(low, high), pip_count(their_low, their_high)
    # Being next to throw is worth about 4 pips, and luck grows with the square root of the distance left.
    lead = (their_pips - my_pips - 4) / math.sqrt(my_pips + their_pips + 1)
    if my_last + their_last < BAR:
        return (1.0, lead / 2, my_off, their_off) + _IDLE_IN_A_RACE  # noqa: RUF005 (numba can't unpack here)
    my_blocks, their_blocks = made_points(low, high), made_points(their_low, their_high)
    # A home board with n blocks keeps a checker on the bar for n × n rolls of the 36.
    my_home, their_home = count_points(my_blocks & HOME) ** 2 / 18, count_points(their_blocks & HOME) ** 2 / 18
    rolls, pips_at_risk = shots(position)
    return (
        0.0,
        2 * lead / (2 + abs(lead)),
        my_off,
        their_off,
        rolls / 18,
        pips_at_risk / 250,
        rolls / 18 * their_home,
        my_home,
        their_home,
        my_home if checkers_at(their_low, their_high, BAR) else 0.0,
        their_home if checkers_at(low, high, BAR) else 0.0,
        2 * _hemmed_in(my_last, their_blocks),
        2 * _hemmed_in(their_last, my_blocks),
        2 * max(_hemmed_in(BAR, my_blocks), _hemmed_in(22, my_blocks), _hemmed_in(19, my_blocks)),
        (my_last - 19) / 8,
        (their_last - 19) / 8,
    )
