"""The outline of a move's arrow, and the place of its mark, kept clear of the pawns. Lengths are in squares."""

import math
from functools import cache
from typing import Literal, NamedTuple

from kitgen.canvas.shapes import Point
from kitgen.games import Square

#: A pawn's height. The lengths below leave room for it.
PAWN = 0.56
MARK_RADIUS = 0.185

#: Which of two crossing arrows this is, or "" if it crosses none.
Crossing = Literal["", "over", "under"]

_HALF_SHAFT, _HALF_HEAD, _HEAD = 0.06, 0.175, 0.28
_CROSSING_HALF_SHAFT, _CROSSING_HALF_HEAD, _CROSSING_HEAD = 0.048, 0.13, 0.21


class _Reach(NamedTuple):
    """From the middle of the square left, to the mark and to a bare arrow's tail; and from the tip, on to the next."""

    mark: float
    tail: float
    short: float


_STRAIGHT, _BLOCKED = _Reach(0.56, 0.35, -0.27), _Reach(0.56, 0.31, 0.31)
# A pawn is wide at its foot and narrow at its head, so a slanting arrow's room depends on which way it goes.
_SLANTING_DOWN, _SLANTING_UP = _Reach(0.56, 0.41, 0.2), _Reach(0.48, 0.27, 0.38)
# Two captures that cross start under their own pawns and run flatter, so that each shows before they meet.
# These are the mark and the tip, across and along from the middle of the square left.
_CROSSING_DOWN, _CROSSING_UP = ((0.205, 0.48), (0.83, 0.99)), ((0.205, 0.425), (0.785, 0.9))


class Arrow(NamedTuple):
    #: From the tail, round the head, and back.
    outline: tuple[Point, ...]
    mark: Point


@cache
def move_arrow(
    origin: Square, target: Square, marked: bool = True, crossing: Crossing = "", blocked: bool = False
) -> Arrow:
    """A `marked` arrow starts from its mark. A straight one stops short if it is `blocked` by a pawn."""
    across, down = target.column - origin.column, target.row - origin.row

    def at(share_across: float, share_down: float) -> Point:
        return origin.column + 0.5 + across * share_across, origin.row + 0.5 + down * share_down

    if crossing:
        mark, tip = (at(*shares) for shares in (_CROSSING_DOWN if down > 0 else _CROSSING_UP))
        return Arrow(_outline(mark, tip, _CROSSING_HALF_SHAFT, _CROSSING_HALF_HEAD, _CROSSING_HEAD), mark)
    reach = _BLOCKED if blocked else _STRAIGHT
    if across and down:
        reach = _SLANTING_DOWN if down > 0 else _SLANTING_UP
    length = math.hypot(across, down)
    mark, tail, tip = (at(far / length, far / length) for far in (reach.mark, reach.tail, length - reach.short))
    return Arrow(_outline(mark if marked else tail, tip, _HALF_SHAFT, _HALF_HEAD, _HEAD), mark)


def _outline(tail: Point, tip: Point, half_shaft: float, half_head: float, head: float) -> tuple[Point, ...]:
    length = math.dist(tail, tip)
    across, down = (tip[0] - tail[0]) / length, (tip[1] - tail[1]) / length
    side = [(0, half_shaft), (length - head, half_shaft), (length - head, half_head)]
    corners = [*side, (length, 0), *((along, -aside) for along, aside in side[::-1])]
    return tuple(
        (tail[0] + along * across - aside * down, tail[1] + along * down + aside * across) for along, aside in corners
    )
