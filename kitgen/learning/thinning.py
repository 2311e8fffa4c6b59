"""How many beads a box has room for, and taking some out of a full one without changing what it has learnt.

kitgen/page/scripts/core/thinning.js thins in the same way.
"""

from collections.abc import Iterable

from kitgen.kits.kit import Box, Kit
from kitgen.kits.rule import Counts
from kitgen.languages.catalogue import tr
from kitgen.learning.events import Count
from kitgen.learning.state import MachineState
from kitgen.learning.steps import beads_in_words, twins_in_words

BEAD_MM = 6
MATCHBOX_MM = (50.0, 35.0, 15.0)
_BEADS_IN_A_CUP = 150


def capacity(on: str, box_size: tuple[float, float, float] | None = None) -> int:
    """About how many beads fit: each takes a cube, and 30% of the box is card and room to shake."""
    if on == "cup" and not box_size:
        return _BEADS_IN_A_CUP
    length, width, height = box_size or MATCHBOX_MM
    return int(0.7 * length * width * height / BEAD_MM**3)


def room_in(kit: Kit) -> int:
    """A kit that starts with more than the usual box holds must have larger ones, which are taken to be half full."""
    usual, fullest = capacity(kit.recipe.on), max(sum(box.start) for box in kit.boxes)
    return usual if fullest <= usual else 2 * fullest


def thinned(counts: Counts, most: int) -> Counts:
    """At most so many beads, in proportion. No colour loses its last, even if that leaves more."""
    if (total := sum(counts)) <= most:
        return counts
    kept = [min(1, count) for count in counts]
    for _ in range(most - sum(kept)):
        kept[max(range(len(kept)), key=lambda slot: counts[slot] * most - kept[slot] * total)] += 1
    return tuple(kept)


def _thinning(box: Box, counts: Counts, most: int) -> Count:
    pairs = zip(box.colours, counts, thinned(counts, most), strict=True)
    return Count(box.id, {colour: now - kept for colour, now, kept in pairs if now > kept}, is_thinning=True)


def thinnings(state: MachineState, boxes: Iterable[Box], most: int) -> list[Count]:
    """What to take out of each of the boxes that has more than `most`."""
    return [count for box in boxes if (count := _thinning(box, state.counts(box), most)).beads]


def thinnings_due(state: MachineState, boxes: Iterable[Box]) -> list[Count]:
    """Halves those of the boxes that have no room for one more reward."""
    if (reward := max(state.rule.rewards)) <= 0:
        return []
    room = room_in(state.kit)
    full = (box for box in boxes if sum(state.counts(box)) + reward > room)
    return thinnings(state, full, room // 2)


def thinning_step(kit: Kit, count: Count) -> str:
    box = kit.by_id[count.box]
    out = tuple(count.beads.get(colour, 0) for colour in box.colours)
    text = tr(
        "{Box} {id} is getting full: take out {contents}.",
        **kit.words.gaps,
        id=box.id,
        contents=beads_in_words(box, out),
    )
    return " ".join([text, *twins_in_words(kit, box, count.beads)])
