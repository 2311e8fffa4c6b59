"""Positions and plays, with each checker's steps, for people to read. engine.py has the same rules for speed."""

import re
from collections import Counter
from typing import NamedTuple

from kitgen.backgammon.points import BAR, OFF, point_name
from kitgen.base.text import folded
from kitgen.errors import ImpossiblePositionError, KitgenError, UnreadableError

CHECKERS = 15
_HOME = 6

#: A side's checkers on each of its own points, 1 to 24; those borne off are at OFF, and those hit at BAR.
Side = tuple[int, ...]


class Step(NamedTuple):
    """One checker moved by one die. Points are counted from the mover's side."""

    origin: int
    target: int
    die: int
    hits: bool


class Position(NamedTuple):
    """The side to move, and the other. One side's point p is the other's point 25 - p."""

    mine: Side
    theirs: Side

    @classmethod
    def read(cls, text: str) -> "Position":
        """A position from its text, such as `bar:1 6:2 | 13:5 8:3`. Checkers left out have been borne off."""
        sides = folded(text).split("|")
        if len(sides) != 2:
            raise UnreadableError(f"Can't read {text[:80]!r} as a position. Write both sides, like: {START}")
        position = cls(*map(_read_side, sides))
        if shared := [point for point in range(1, BAR) if position.mine[point] and position.theirs[BAR - point]]:
            raise ImpossiblePositionError(
                f"That is impossible: both sides are on the mover's point {shared[0]}, "
                f"which is the opponent's point {BAR - shared[0]}."
            )
        if position.mine[OFF] == position.theirs[OFF] == CHECKERS:
            raise ImpossiblePositionError("That is impossible: both sides have borne off every checker.")
        return position

    def __str__(self) -> str:
        def written(side: Side) -> str:
            return " ".join(f"{point_name(point)}:{side[point]}" for point in range(BAR, OFF, -1) if side[point]) or "-"

        return f"{written(self.mine)} | {written(self.theirs)}"

    def __repr__(self) -> str:
        return f"Position.read({str(self)!r})"

    def _repr_svg_(self) -> str:
        from kitgen.backgammon.picture import board_svg  # The rules themselves need no drawing code.

        return board_svg(self)

    @property
    def is_over(self) -> bool:
        """Has a side borne off every checker?"""
        return CHECKERS in (self.mine[OFF], self.theirs[OFF])

    def turned(self) -> "Position":
        """The same board with the other side to move."""
        return Position(self.theirs, self.mine)

    def steps(self, die: int) -> list[Step]:
        """Every step that this die allows, whatever the other die is."""
        points = [point for point in range(BAR, OFF, -1) if self.mine[point]]
        steps = []
        for origin in points[:1] if self.mine[BAR] else points:
            if origin > die:
                if (defenders := self.theirs[BAR - origin + die]) < 2:
                    steps.append(Step(origin, origin - die, die, defenders == 1))
            elif points[0] <= _HOME and origin in (die, points[0]):
                steps.append(Step(origin, OFF, die, False))
        return steps

    def after(self, step: Step) -> "Position":
        """The position after one of its `steps`, with the same side still first."""
        theirs = _moved(self.theirs, BAR - step.target, BAR) if step.hits else self.theirs
        return Position(_moved(self.mine, step.origin, step.target), theirs)


class Play(NamedTuple):
    """A whole turn, and the position after it, with the mover still first."""

    steps: tuple[Step, ...]
    position: Position

    def __str__(self) -> str:
        """The usual notation: `24/13`, `bar/22* 13/8`, `8/5(2) 6/off`."""
        # For each checker moved: what is written so far, the point it has reached, and whether it hit there.
        journeys: list[tuple[str, int, bool]] = []
        for step in sorted(self.steps, key=lambda step: -step.origin):
            place = next((n for n, (_, at, _) in enumerate(journeys) if at == step.origin), None)
            text, at, hit = ("", step.origin, True) if place is None else journeys.pop(place)
            # A checker's stop on the way is written only if it hit there.
            stop = f"{point_name(at)}{'*' * bool(text)}/" if hit else ""
            journeys.insert(len(journeys) if place is None else place, (text + stop, step.target, step.hits))
        times = Counter(text + point_name(at) for text, at, _ in journeys)
        hit_by = {text + point_name(at) for text, at, hit in journeys if hit}
        return " ".join(text + "*" * (text in hit_by) + f"({n})" * (n > 1) for text, n in times.items())

    def __repr__(self) -> str:
        return f"<Play {self}>"


def _moved(side: Side, origin: int, target: int) -> Side:
    counts = list(side)
    counts[origin] -= 1
    counts[target] += 1
    return tuple(counts)


def _read_side(text: str) -> Side:
    words = re.sub(" ?: ?", ":", text).replace(",", " ").split()
    if not words:
        raise UnreadableError("One side of the position is blank. Write - for a side with no checkers left.")
    counts = [0] * (BAR + 1)
    for word in [] if words == ["-"] else words:
        if not (match := re.fullmatch(r"(bar|[0-9]{1,4}):([0-9]{1,4})", word)):
            raise UnreadableError(f"Can't read {word[:40]!r}. Write a point and its checkers, like 13:5 or bar:1.")
        if match[1] != "bar" and not OFF < int(match[1]) < BAR:
            raise ImpossiblePositionError(f"That is impossible: the points are 1 to 24, so there is no {match[1]}.")
        if counts[point := BAR if match[1] == "bar" else int(match[1])]:
            raise UnreadableError(f"Point {match[1]} is given twice for one side.")
        counts[point] = int(match[2])
    if sum(counts) > CHECKERS:
        raise ImpossiblePositionError(f"That is impossible: a side has {CHECKERS} checkers, not {sum(counts)}.")
    return (CHECKERS - sum(counts), *counts[1:])


START = Position(*[_read_side("24:2 13:5 8:3 6:5")] * 2)


def turns(position: Position, first: int, second: int) -> list[Play]:
    """Every legal order of steps: as many dice as can be used, and if that is one of two, the larger."""
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise KitgenError(f"A die shows 1 to 6, so {first} and {second} is impossible.")
    found: list[Play] = []

    def extend(play: Play, dice: tuple[int, ...]) -> None:
        found.append(play)
        for step in play.position.steps(dice[0]) if dice else ():
            extend(Play((*play.steps, step), play.position.after(step)), dice[1:])

    for dice in [(first,) * 4] if first == second else [(first, second), (second, first)]:
        extend(Play((), position), dice)

    def use(play: Play) -> tuple[int, int]:
        return len(play.steps), sum(step.die for step in play.steps)

    most = max(map(use, found))
    return [] if position.is_over else [play for play in found if play.steps and use(play) == most]


def plays(position: Position | str, first: int, second: int) -> list[Play]:
    """One play for each different result; none when the mover is blocked or the game is over."""
    position = Position.read(position) if isinstance(position, str) else position
    distinct: dict[Position, Play] = {}
    for play in turns(position, max(first, second), min(first, second)):
        distinct.setdefault(play.position, play)
    return list(distinct.values())
