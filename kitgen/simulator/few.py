"""The engine for a few long runs, where NumPy's cost for each call would outweigh its speed."""

import random

import numpy as np

from kitgen.learning.opponents import Opponent
from kitgen.learning.state import MachineState
from kitgen.simulator.tables import LOST, UNFINISHED, Ints, KitTables, padded


class FewMachines:
    """Plays each machine in turn, in plain Python. It answers as a Batch does, with all machines watched."""

    def __init__(self, tables: KitTables, state: MachineState, opponent: Opponent, size: int, seed: int) -> None:
        kit = state.kit
        self.kit, self.rule, self.skill, self.size, self.watched = kit, state.rule, opponent.skill, size, size
        self._dice = random.Random(seed)
        self._liked = tables.liked(opponent.style)
        self._result: list[int] = tables.result.tolist()
        self._box_at: list[int] = tables.box_at.tolist()
        self._after_slot: list[list[int]] = tables.after_slot.tolist()
        self._colour_of_slot: list[list[int]] = tables.colour_of_slot.tolist()
        self._counts = [[state.drawable(box) for box in kit.boxes] for _ in range(size)]
        self._extra = [[0] * len(kit.colours) for _ in range(size)]
        self.spares = [[0] * len(kit.colours) for _ in range(size)]
        self.fullest = [list(map(sum, counts)) for counts in self._counts]
        #: Set this to a list to be told each game's boxes and slots.
        self.trace: list[list[tuple[int, int]]] | None = None

    def counts(self, machines: slice = slice(None)) -> Ints:
        return np.stack([padded(counts, 0) for counts in self._counts[machines]], axis=2)

    def play(self, games: int) -> Ints:
        return np.array([[self._play_one(machine) for machine in range(self.size)] for _ in range(games)])

    def _play_one(self, machine: int) -> int:
        chance, nodes, contents = self._dice.random, self.kit.graph.nodes, self._counts[machine]
        node, drawn = 0, []
        while (result := self._result[node]) == UNFINISHED:
            if (box := self._box_at[node]) == len(contents):
                careful = self.skill == 1 or chance() < self.skill
                choices = self._liked[node] if careful else nodes[node].children
                node = choices[int(chance() * len(choices))]
                continue
            counts = contents[box]
            if not (total := sum(counts)):
                result = LOST
                break
            slot, bead = 0, int(chance() * total)
            while (bead := bead - counts[slot]) >= 0:
                slot += 1
            drawn.append((box, slot))
            node = self._after_slot[node][slot]
        if change := self.rule.rewards[result]:
            self._learn(machine, drawn[-1:] if self.rule.last_only else drawn, change)
        if self.trace is not None:
            self.trace.append(drawn)
        return result

    def _learn(self, machine: int, drawn: list[tuple[int, int]], change: int) -> None:
        contents, extra, fullest = self._counts[machine], self._extra[machine], self.fullest[machine]
        for number, slot in drawn:
            box, before = self.kit.boxes[number], contents[number]
            after = contents[number] = self.rule.apply(before, slot, change, box.start, box.turn == self.kit.first_turn)
            for changed in range(len(after)) if after is box.start else (slot,):
                extra[self._colour_of_slot[number][changed]] += after[changed] - before[changed]
            fullest[number] = max(fullest[number], sum(after))
        self.spares[machine] = list(map(max, self.spares[machine], extra))
