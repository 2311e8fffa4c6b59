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
        self.kit, self.rule, self.skill, self.size = kit, state.rule, opponent.skill, size
        self._dice = random.Random(seed)
        self._liked, self._any_move = tables.liked(opponent.style), tables.liked("random")
        self._result: list[int] = tables.result.tolist()
        self._box_at: list[int] = tables.box_at.tolist()
        self._after_slot: list[list[int]] = tables.after_slot.tolist()
        self._colour_of_slot: list[list[int]] = tables.colour_of_slot.tolist()
        self._counts = [[list(state.drawable(box)) for box in kit.boxes] for _ in range(size)]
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
        # This loop is all of a long run's time, so what it reads is held in local names.
        chance, contents, skill = self._dice.random, self._counts[machine], self.skill
        results, box_at, liked, no_box = self._result, self._box_at, self._liked, len(contents)
        node, drawn = 0, []
        while (result := results[node]) == UNFINISHED:
            if (box := box_at[node]) == no_box:
                choices = liked[node] if skill == 1 or chance() < skill else self._any_move[node]
                node = choices[int(chance() * len(choices))]
                continue
            counts = contents[box]
            if not (total := sum(counts)):
                result = LOST
                break
            slot, bead = 0, chance() * total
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
            counts, colours = contents[number], self._colour_of_slot[number]
            if counts[slot] + change > 0:
                counts[slot] += change
                extra[colours[slot]] += change
            else:  # Floors, kept beads and refills are left to the rule itself.
                box = self.kit.boxes[number]
                after = self.rule.apply(tuple(counts), slot, change, box.start, box.turn == self.kit.first_turn)
                for colour, old, new in zip(colours, counts, after, strict=False):
                    extra[colour] += new - old
                counts[:] = after
            if (total := sum(counts)) > fullest[number]:
                fullest[number] = total
        spares = self.spares[machine]
        for colour, beads in enumerate(extra):
            if beads > spares[colour]:
                spares[colour] = beads
