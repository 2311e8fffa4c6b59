"""Dealing a bag's colours over a kit's moves. A deal gets glued on, so no result here may ever change.

First red is kept from green, then the counts are evened out, and then other look-alikes are kept apart. All of it is
done in whole numbers, and a tie goes to the earlier box and the earlier colour.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from kitgen.kits.colour_vision import confusable
from kitgen.kits.colours import NAMED, Colour

#: A larger kit swaps colours only within a turn. Its turns may start with different numbers of beads, as MENACE's
#: do, and that keeps the beads as even as the moves.
_MOST_BOXES_TO_MIX_TURNS = 100


class Wanted(NamedTuple):
    """A box to deal to. `kept` has the colours that its label has already, by move."""

    turn: int
    moves: Sequence[str]
    kept: Mapping[str, str]


def deal(boxes: Sequence[Wanted], colours: Sequence[Colour]) -> list[tuple[str, ...]]:
    """For each box, the colour of each move. There must be enough colours for the box with the most moves."""
    names = [colour.name for colour in colours]
    dealt = _Deal(boxes, names, apart=("red", "green"))
    if "brown" in names:
        # Brown passes for both red and green, so a slightly less even deal is a fair price for keeping it from them.
        stricter = _Deal(boxes, names, apart=("red", "green", "brown"))
        if stricter.keeps_all_apart and stricter.is_within_a_fifth_of_even:
            dealt = stricter
    # A named colour counts as its usual shade, so that matching a shade to the printer leaves the deal alone.
    dealt.part_look_alikes(confusable(NAMED.get(colour.name, colour) for colour in colours))
    return dealt.colours_by_box()


class _Deal:
    """The evenest deal in which no box has two of the colours in `apart`, unless it must.

    A colour is its place in the bag, and a set of colours has a bit for each.
    """

    def __init__(self, boxes: Sequence[Wanted], names: Sequence[str], apart: Sequence[str]) -> None:
        self._boxes, self._names, self._colours = boxes, names, range(len(names))
        self._apart = self._set_of(apart)
        self._kept = [self._set_of(box.kept.values()) for box in boxes]
        self._held = list(self._kept)
        self._counts = [sum(held >> colour & 1 for held in self._held) for colour in self._colours]
        self._fill()
        while route := self._route_to_a_scarcer_colour():
            for old, new in pairwise(route):
                self._change(self._first_box_to_change(old, new), old, new)

    @property
    def keeps_all_apart(self) -> bool:
        return all((held & self._apart).bit_count() < 2 for held in self._held)

    @property
    def is_within_a_fifth_of_even(self) -> bool:
        return 5 * max(self._counts) * len(self._counts) <= 6 * sum(self._counts)

    def colours_by_box(self) -> list[tuple[str, ...]]:
        dealt = []
        for box, held, kept in zip(self._boxes, self._held, self._kept, strict=True):
            new = iter([name for colour, name in enumerate(self._names) if (held ^ kept) >> colour & 1])
            dealt.append(tuple(box.kept.get(move) or next(new) for move in box.moves))
        return dealt

    def _set_of(self, names: Iterable[str]) -> int:
        return sum(1 << self._names.index(name) for name in names if name in self._names)

    def _clashes(self, held: int, colour: int) -> bool:
        return bool(self._apart >> colour & 1 and held & self._apart)

    def _fill(self) -> None:
        """Give each move the scarcest colour that fits. Small boxes go last, as they can make up any shortage."""
        for box in sorted(range(len(self._boxes)), key=lambda box: -len(self._boxes[box].moves)):
            held, moves = self._held[box], len(self._boxes[box].moves)
            scarcest_first = sorted(self._colours, key=self._counts.__getitem__)
            for may_clash in (False, True):
                for colour in scarcest_first:
                    if held.bit_count() == moves:
                        break
                    if not held >> colour & 1 and (may_clash or not self._clashes(held, colour)):
                        held |= 1 << colour
                        self._counts[colour] += 1
            self._held[box] = held

    def _boxes_to_change(self, old: int, new: int, among: Iterable[int]) -> Iterable[int]:
        """The boxes in which `new` can take the place of `old`, with no more clashes than before."""
        held, kept, both, old_bit = self._held, self._kept, 1 << old | 1 << new, 1 << old
        barred = 0 if self._apart & old_bit or not self._apart >> new & 1 else self._apart
        return (box for box in among if held[box] & (both | barred) == old_bit and not kept[box] & old_bit)

    def _first_box_to_change(self, old: int, new: int) -> int:
        """Or -1 if there is none."""
        return next(iter(self._boxes_to_change(old, new, range(len(self._held)))), -1)

    def _change(self, box: int, old: int, new: int) -> None:
        self._held[box] ^= 1 << old | 1 << new
        self._counts[old] -= 1
        self._counts[new] += 1

    def _route_to_a_scarcer_colour(self) -> list[int]:
        """The shortest chain of changes from a colour to one with at least two fewer. With none, none is evener."""
        for first in sorted(self._colours, key=lambda colour: -self._counts[colour]):
            if self._counts[first] - min(self._counts) < 2:
                break
            routes, reached = [[first]], {first}
            for route in routes:
                for new in self._colours:
                    if new not in reached and self._first_box_to_change(route[-1], new) >= 0:
                        if self._counts[first] - self._counts[new] >= 2:
                            return [*route, new]
                        reached.add(new)
                        routes.append([*route, new])
        return []

    def part_look_alikes(self, pairs: Sequence[tuple[str, str]]) -> None:
        """Trade colours between boxes while that parts more pairs than it joins, and leaves the counts as even."""
        alike = [0] * len(self._names)
        for pair in pairs:
            for one, another in permutations(map(self._names.index, pair)):
                alike[one] |= 1 << another
        groups: dict[int, list[int]] = {}
        for number, box in enumerate(self._boxes):
            groups.setdefault(box.turn if len(self._boxes) > _MOST_BOXES_TO_MIX_TURNS else 0, []).append(number)
        trades = [(one, another) for one, another in combinations(self._colours, 2) if alike[one] or alike[another]]
        for group in groups.values():
            while sum(self._trade(one, another, group, alike) for one, another in trades):
                pass

    def _trade(self, one: int, another: int, group: Sequence[int], alike: Sequence[int]) -> bool:
        """Make every worthwhile trade of these two colours, and say whether there was any."""
        there, back = self._offers(one, another, group, alike), self._offers(another, one, group, alike)
        traded = 0
        for (cost, box), (other_cost, other_box) in zip(there, back, strict=False):
            if cost + other_cost >= 0:
                break
            self._change(box, one, another)
            self._change(other_box, another, one)
            traded += 1
        # A colour with one more than the other can hand that one over for nothing.
        for old, new, offers in ((one, another, there), (another, one, back)):
            if self._counts[old] == self._counts[new] + 1 and offers[traded:] and offers[traded][0] < 0:
                self._change(offers[traded][1], old, new)
                return True
        return traded > 0

    def _offers(self, old: int, new: int, group: Sequence[int], alike: Sequence[int]) -> list[tuple[int, int]]:
        """How many look-alike pairs each box would gain by the change, and the box. The best comes first."""
        held, joins, parts = self._held, alike[new] & ~(1 << old), alike[old]
        return sorted(
            ((held[box] & joins).bit_count() - (held[box] & parts).bit_count(), box)
            for box in self._boxes_to_change(old, new, group)
        )
