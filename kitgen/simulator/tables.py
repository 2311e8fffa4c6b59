"""A kit and an opponent as arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kitgen.games import other
from kitgen.kits.kit import Kit
from kitgen.kits.rule import WINNERS
from kitgen.learning.cards import Card
from kitgen.learning.opponents import liked_children

Ints = NDArray[np.signedinteger]
Floats = NDArray[np.float64]

UNFINISHED, LOST = -1, WINNERS.index("human")


def padded(rows: Sequence[Sequence[int]], filler: int) -> Ints:
    table = np.full((len(rows), max(map(len, rows))), filler, dtype=np.intp)
    for number, row in enumerate(rows):
        table[number, : len(row)] = row
    return table


class KitTables:
    """Nodes are the graph's, and a last one in which the machine has resigned. An ending leads to itself."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        nodes = kit.graph.nodes
        self.resigned = len(nodes)
        results = [WINNERS.index(kit.winner(node.outcome)) if node.outcome else UNFINISHED for node in nodes]
        self.result = np.array([*results, LOST], dtype=np.int8)
        self._onward = [node.children or [number] for number, node in enumerate(nodes)] + [[self.resigned]]
        self.move_counts = np.array([len(children) for children in self._onward])
        children = padded(self._onward, -1)
        #: Padded with the first child again, which leaves every maximum as it is.
        self.children = np.where(children < 0, children[:, :1], children)
        self.start = padded([box.start for box in kit.boxes], 0)
        self.in_first_turn = np.array([box.turn == kit.first_turn for box in kit.boxes])
        colour_numbers = {name: number for number, name in enumerate(kit.colours)}
        self.colour_of_slot = padded([[colour_numbers[c] for c in box.colours] for box in kit.boxes], 0)
        #: A node with no box has the number past the last box.
        self.box_at = np.full(len(self.result), len(kit.boxes))
        self.box_at[list(kit.box_nodes)] = np.arange(len(kit.boxes))
        #: Where each slot leads from each node; the slot past the last is an empty box's.
        self.after_slot = np.repeat(self.children[:, :1], self.start.shape[1] + 1, axis=1)
        for number, (_, following) in kit.box_nodes.items():
            self.after_slot[number] = self.resigned
            self.after_slot[number, : len(following)] = following

    @cached_property
    def _levels(self) -> list[tuple[Ints, Ints]]:
        """Unfinished nodes with and without boxes, in groups that lead only to the groups before."""
        graph = self.kit.graph
        heights = [0] * len(self.result)
        for number in reversed(graph.forwards):
            heights[number] = max((heights[child] + 1 for child in graph.nodes[number].children), default=0)
        has_box = self.box_at < len(self.kit.boxes)
        levels = (np.array(heights) == height for height in range(1, max(heights) + 1))
        return [(np.flatnonzero(level & has_box), np.flatnonzero(level & ~has_box)) for level in levels]

    def worst_odds(self, counts: Ints) -> Floats:
        """For each node and machine, the chance of losing to the coach. `counts` is box, slot, machine."""
        chances = np.zeros((len(self.result), counts.shape[2]))
        chances[self.result == LOST] = 1
        for with_box, others in self._levels:
            chances[others] = chances[self.children[others]].max(axis=1)
            beads = counts[self.box_at[with_box]]
            losing, total = (beads * chances[self.after_slot[with_box, :-1]]).sum(axis=1), beads.sum(axis=1)
            chances[with_box] = np.divide(losing, total, out=np.ones_like(losing), where=total > 0)
        return chances

    def unbeatable(self, counts: Ints) -> NDArray[np.bool_]:
        """Whether each machine's worst odds are 0, found without the cost of working them out."""
        can_lose = np.zeros((len(self.result), counts.shape[2]), dtype=bool)
        can_lose[self.result == LOST] = True
        held = counts > 0
        for with_box, others in self._levels:
            can_lose[others] = can_lose[self.children[others]].any(axis=1)
            beads = held[self.box_at[with_box]]
            can_lose[with_box] = (beads & can_lose[self.after_slot[with_box, :-1]]).any(axis=1) | ~beads.any(axis=1)
        safe: NDArray[np.bool_] = ~can_lose[0]
        return safe

    def liked(self, style: str, card: Card | None = None) -> list[list[int]]:
        """For each node, where an opponent may move; a card's steps come before its own liking."""
        kit, graph, human = self.kit, self.kit.graph, other(self.kit.side)
        liked = list(self._onward)
        for number, node in enumerate(graph.nodes):
            if node.side == human and not node.outcome:
                liked[number] = liked_children(kit, style, number)
        for position, move in card.steps if card else ():
            liked[graph.number(position, human)] = [graph.number(kit.game.play(position, move, human), kit.side)]
        return liked
