"""A machine as it stands, for a pack or a page to start from."""

from typing import NamedTuple

from kitgen.kits.rule import Winner
from kitgen.learning.events import GameRecord
from kitgen.learning.state import MachineState
from kitgen.logbook.machine import Class, Machine


class Origin(NamedTuple):
    state: MachineState
    name: str = ""
    #: The winner of each of its games so far. Empty for a class, whose pooled machine has played none itself.
    winners: tuple[Winner, ...] = ()


def origin_of(target: Machine | Class) -> Origin:
    with target.transaction():
        events = target.journal.events() if isinstance(target, Machine) else []
        return Origin(target.state, target.name, tuple(game.winner for game in events if isinstance(game, GameRecord)))
