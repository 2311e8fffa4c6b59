"""The engine for a few long runs, where NumPy's cost for each call would outweigh its speed."""

import random

import numpy as np

from kitgen.learning.opponents import Opponent
from kitgen.learning.positions import boards_of
from kitgen.learning.state import MachineState
from kitgen.simulator.tables import LOST, UNFINISHED, Course, Ints, KitTables, course_on, padded


class Few:
    """A few machines in plain Python. They answer as `Machines` do, and all are watched."""

    def __init__(self, tables: KitTables, course: Course, state: MachineState, size: int) -> None:
        kit = state.kit
        self.tables, self.kit, self.rule, self.size = tables, kit, state.rule, size
        self._result: list[int] = course.result.tolist()
        self._box_at: list[int] = course.box_at.tolist()
        self._after_slot: list[list[int]] = course.after_slot.tolist()
        self._colour_of_slot: list[list[int]] = tables.colour_of_slot.tolist()
        self._counts = [[list(state.drawable(box)) for box in kit.boxes] for _ in range(size)]
        self._extra = [[0] * len(kit.colours) for _ in range(size)]
        self.spares = [[0] * len(kit.colours) for _ in range(size)]
        self.fullest = [list(map(sum, counts)) for counts in self._counts]
        #: Set this to a list to be told each game's boxes and slots.
        self.trace: list[list[tuple[int, int]]] | None = None

    def counts(self, machines: slice = slice(None)) -> Ints:
        return np.stack([padded(counts, 0) for counts in self._counts[machines]], axis=2)

    def _learn(self, machine: int, drawn: list[tuple[int, int]], result: int) -> None:
        if self.trace is not None:
            self.trace.append(drawn)
        if not (change := self.rule.rewards[result]):
            return
        contents, extra, fullest = self._counts[machine], self._extra[machine], self.fullest[machine]
        for number, slot in drawn[-1:] if self.rule.last_only else drawn:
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


class FewMachines(Few):
    """Each in turn plays an opponent in one of the built-in styles."""

    rival = None

    def __init__(self, tables: KitTables, state: MachineState, opponent: Opponent, size: int, seed: int) -> None:
        super().__init__(tables, tables.course, state, size)
        self.skill, self._dice = opponent.skill, random.Random(seed)
        self._liked, self._any_move = tables.liked(opponent.style), tables.liked("random")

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
        self._learn(machine, drawn, result)
        return result


class FewPairs(Few):
    """Each in turn plays a rival of its own, which learns too."""

    def __init__(self, tables: KitTables, state: MachineState, rival: MachineState, size: int, seed: int) -> None:
        boards = boards_of(state.kit, rival.kit)
        super().__init__(tables, course_on(boards, state.kit), state, size)
        self.rival = Few(KitTables(rival.kit), course_on(boards, rival.kit), rival, size)
        self._dice = random.Random(seed)

    def play(self, games: int) -> Ints:
        return np.array([[self._play_one(machine) for machine in range(self.size)] for _ in range(games)])

    def _play_one(self, machine: int) -> int:
        chance, results = self._dice.random, self._result
        ours: list[tuple[int, int]] = []
        theirs: list[tuple[int, int]] = []
        mover, waiting = [
            (side._box_at, side._after_slot, side._counts[machine], drawn)
            for side, drawn in ((self, ours), (self.rival, theirs))
        ][:: 1 if self.kit.machine_starts else -1]
        node = 0
        while results[node] == UNFINISHED:
            box_at, after_slot, contents, drawn = mover
            if (box := box_at[node]) == len(contents):
                slot = 0  # The only move.
            elif total := sum(counts := contents[box]):
                slot, bead = 0, chance() * total
                while (bead := bead - counts[slot]) >= 0:
                    slot += 1
                drawn.append((box, slot))
            else:
                slot = len(counts)  # It resigns.
            node, mover, waiting = after_slot[node][slot], waiting, mover
        self._learn(machine, ours, results[node])
        self.rival._learn(machine, theirs, self.rival._result[node])
        return results[node]
