"""Replacing or removing one game, with every later one left in place."""

from collections.abc import Callable
from dataclasses import dataclass

from kitgen.errors import KitgenError
from kitgen.kits.rule import LearningRule
from kitgen.learning.events import GameRecord, RemovedGame
from kitgen.learning.state import MachineState
from kitgen.learning.steps import steps_between, surprise_texts
from kitgen.logbook.journal import Journal
from kitgen.logbook.record import Step, new_id


@dataclass(frozen=True)
class Corrected:
    """What correcting a game did. If `now` equals `was`, nothing was changed."""

    was: GameRecord | RemovedGame
    now: GameRecord | RemovedGame
    before: MachineState
    after: MachineState
    #: Games that disagree with the contents now, and did not before.
    warnings: list[str]

    @property
    def steps(self) -> list[str]:
        """How the recorded contents have changed."""
        return steps_between(self.before, self.after)


def correct(name: str, journal: Journal, number: int, read: Callable[[LearningRule], GameRecord] | None) -> Corrected:
    """`read` gives the right game under the rule that it was played by. Without it, the game is removed."""
    record = journal.record()
    if not (entry := record.game(number)):
        known = f"Its last is game {record.last_number}" if record.last_number else "It has none yet"
        raise KitgenError(f"{name} has no game {number}. {known}; `kitgen export` lists them.")
    was = entry.event
    assert isinstance(was, GameRecord | RemovedGame)
    now: GameRecord | RemovedGame = RemovedGame(number)
    if read:
        now = read(record.rules()[entry.id])._replace(number=number)
        now = now._replace(time=entry.time, simulated=entry.is_simulated)
    before, surprised_before = record.replay()
    if now == was:
        return Corrected(was, now, before, before, [])
    record.take(step := Step(new_id(), now, replaces=entry.id))
    after, surprised = record.replay()
    journal.append([step], after)
    warnings = [
        f"Game {other.number}: {text}"
        for other in record
        if other.id in surprised and isinstance(other.event, GameRecord)
        if other.id == entry.id or other.id not in surprised_before
        for text in surprise_texts(surprised[other.id], other.event)
    ]
    return Corrected(was, now, before, after, warnings)
