"""Which of a real machine's boxes are most worth counting."""

from collections import Counter
from typing import NamedTuple

from kitgen.kits.kit import Box
from kitgen.learning.events import Count, CountDone, GameRecord
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Machine


class Opened(NamedTuple):
    """A box, and what has happened to it in real games since its last count."""

    box: Box
    times: int
    has_surprised: bool


def opened_since_counted(machine: Machine) -> list[Opened]:
    """Those that gave a surprise first, and then the busiest, as each opening is a chance for a slip."""
    kit = machine.kit
    state = after_last_game = MachineState.new(kit)
    times, surprising = Counter[str](), set[str]()
    for event in machine.journal.events():
        match event:
            case GameRecord(simulated=False):
                times.update([*(draw.box for draw in event.draws), *event.resigned_at])
                # The page records a surprise as a count, just before its game.
                surprising.update(state.surprises(event), after_last_game.surprises(event))
            case Count(box, is_thinning=False):
                del times[box]
                surprising.discard(box)
            case CountDone():
                times, surprising = Counter(), set()
        state = state.after(event)
        after_last_game = after_last_game if isinstance(event, Count) else state
    opened = (Opened(box, times[box.id], box.id in surprising) for box in kit.boxes if times[box.id])
    return sorted(opened, key=lambda one: (not one.has_surprised, -one.times))
