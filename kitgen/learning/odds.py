"""Exact chances that a machine loses its next game, worked backwards from every ending."""

import heapq
from collections.abc import Iterator
from functools import cached_property
from itertools import compress, pairwise
from operator import mul

from kitgen.games import other
from kitgen.kits.kit import Box
from kitgen.learning.referee import RESIGN, Referee
from kitgen.learning.state import MachineChoice, MachineState, state_of

#: Chances that differ by less than this share count as equal, as the difference is only rounding.
TIE = 1e-9


class Odds:
    """The exact chances that a machine loses its next game. A kit stands for a new machine."""

    def __init__(self, state: MachineChoice) -> None:
        self.state = state_of(state)
        self.kit = self.state.kit

    def __repr__(self) -> str:
        return f"<Odds of losing the next game: {self.random:.4f} against random, {self.worst:.4f} at worst>"

    @cached_property
    def against_random(self) -> list[float]:
        """For each node, the chance of losing from there against any allowed move, picked evenly."""
        return self._work_backwards(best_play=False)

    @cached_property
    def at_worst(self) -> list[float]:
        """For each node, the chance of losing from there against the coach."""
        return self._work_backwards(best_play=True)

    @property
    def random(self) -> float:
        """The chance of losing to a random player."""
        return self.against_random[0]

    @property
    def worst(self) -> float:
        """The chance of losing to the coach, who can see into the boxes."""
        return self.at_worst[0]

    @property
    def unbeatable(self) -> bool:
        """Whether no play has any chance of making it lose."""
        return self.worst == 0

    def _work_backwards(self, best_play: bool) -> list[float]:
        graph, boxes = self.kit.graph, self.kit.box_nodes
        chances = [0.0] * len(graph.nodes)
        chance_at = chances.__getitem__
        for number in reversed(graph.forwards):
            node = graph.nodes[number]
            if node.outcome:
                chances[number] = float(graph.values[number] < 0)
            elif node.has_box:
                box, children = boxes[number]
                counts = self.state.drawable(box)
                total = sum(counts)
                chances[number] = sum(map(mul, counts, map(chance_at, children))) / total if total else 1.0
            elif best_play:
                chances[number] = max(map(chance_at, node.children))
            else:
                chances[number] = sum(map(chance_at, node.children)) / len(node.children)
        return chances

    def coach_moves(self, game: Referee) -> tuple[list[str], float]:
        """The human's moves that give the highest chance of a loss for the machine, and that chance."""
        chances = {move: self.at_worst[self._node(game.move(move))] for move in game.allowed}
        best = max(chances.values())
        return [move for move, chance in chances.items() if chance >= best * (1 - TIE)], best

    def _node(self, game: Referee) -> int:
        return self.kit.graph.number(game.position, game.side)

    def _onward(self, number: int) -> list[tuple[int, float]]:
        """Where a game against a random player can go from a node, each with its chance."""
        if number not in self.kit.box_nodes:
            children = self.kit.graph.nodes[number].children
            return [(child, 1 / len(children)) for child in children]
        box, children = self.kit.box_nodes[number]
        counts = self.state.drawable(box)
        return [(child, count / sum(counts)) for child, count in zip(children, counts, strict=True) if count]

    def losing_lines(self) -> Iterator[str]:
        """Games that can still beat the machine, likeliest first, one for each way of ending."""
        paths: list[tuple[float, tuple[int, ...]]] = [] if self.unbeatable else [(-1.0, (0,))]
        seen = set()
        while paths:
            minus_chance, path = heapq.heappop(paths)
            if path[-1] in seen:
                continue
            seen.add(path[-1])
            if not (onward := self._onward(path[-1])):
                yield self._as_on_the_table(path)
            for child, chance in onward:
                if self.at_worst[child]:
                    heapq.heappush(paths, (minus_chance * chance, (*path, child)))

    def _as_on_the_table(self, path: tuple[int, ...]) -> str:
        kit, graph, position, line = self.kit, self.kit.graph, self.kit.game.start, []
        for number, following in pairwise(path):
            side, moves = graph.nodes[number].side, kit.scope.moves(position, graph.nodes[number].side)
            if graph.nodes[number].has_box and (found := kit.at(position)):
                moves = list(compress(found.moves.values(), self.state.drawable(found.box)))
            onward = ((move, kit.game.play(position, move, side)) for move in moves)
            move, position = next(pair for pair in onward if graph.number(pair[1], other(side)) == following)
            line.append(move)
        return " ".join(line if graph.nodes[path[-1]].outcome else [*line, RESIGN])

    def busiest_boxes(self) -> list[Box]:
        """The boxes, by how often a random player opens them."""
        reach = [1.0] + [0.0] * (len(self.kit.graph.nodes) - 1)
        for number in self.kit.graph.forwards:
            for child, chance in self._onward(number):
                reach[child] += reach[number] * chance
        nodes = self.kit.nodes_of
        return sorted(self.kit.boxes, key=lambda box: -round(sum(reach[number] for number in nodes[box.id]), 12))


def became_unbeatable(before: MachineState, after: MachineState) -> bool:
    """Whether the machine has just become unbeatable.

    That needs a colour to have run out, so the odds are worked out only if one has.
    """
    boxes = (after.kit.by_id[box_id] for box_id in after.touched)
    ran_out = any(
        old and not new for box in boxes for old, new in zip(before.counts(box), after.counts(box), strict=True)
    )
    return ran_out and after.tracked and Odds(after).unbeatable and not Odds(before).unbeatable
