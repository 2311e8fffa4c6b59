"""A machine as it stands, for a pack or a page to start from."""

from typing import NamedTuple

from kitgen.learning.events import GameRecord
from kitgen.learning.pooling import games_in
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Class, Machine


class Origin(NamedTuple):
    state: MachineState
    name: str = ""
    #: Empty for a class, whose pooled machine has played none itself.
    games: tuple[GameRecord, ...] = ()


def origin_of(target: Machine | Class) -> Origin:
    with target.transaction():
        events = target.journal.events() if isinstance(target, Machine) else []
        return Origin(target.state, target.name, tuple(games_in(events)))
