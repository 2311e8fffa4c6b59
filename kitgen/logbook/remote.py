"""Changes that come from a tablet. Each names its event's ID, so one that is sent twice is made once."""

from kitgen.errors import KitgenError
from kitgen.languages.catalogue import tr_later
from kitgen.learning.events import Count, GameRecord, RemovedGame, RuleChange
from kitgen.learning.steps import surprise_texts
from kitgen.logbook.machine import Machine
from kitgen.logbook.record import Step, new_id
from kitgen.logbook.versions import verdict

TEACHERS_RULE = tr_later("Only the teacher can take back a change of rule.")
RECORDED_SINCE = tr_later("Something else has been recorded since, so that can't be undone. Recount instead.")
ENTERED_DIFFERENTLY = tr_later("The teacher has entered this game already, with another result. Show them this one.")
GAME_CHANGED = tr_later("That game has changed meanwhile. Look again.")


def add_once(machine: Machine, event_id: str, event: GameRecord | Count) -> list[str]:
    """Record an event unless its ID was ever recorded, even if since undone. Returns any warnings.

    A game's number, if it has one, is the tablet's. The teacher may have tapped that game in while it was offline.
    """
    with machine.transaction(write=True):
        if machine.journal.ever_had(event_id):
            return []
        if isinstance(event, GameRecord) and _add_to_tapped_in(machine, event_id, event):
            return []
        before, warnings = machine.state, []
        if isinstance(event, GameRecord):
            event = event._replace(number=before.last_number + 1)
            warnings = surprise_texts(before, event)
        machine.journal.append([Step(event_id, event)], before.after(event))
        return warnings


def _add_to_tapped_in(machine: Machine, event_id: str, game: GameRecord) -> bool:
    """False if there is no such game. One that came from a sheet or from the teacher has no time of its own."""
    if not 0 < game.number <= machine.state.last_number:
        return False
    record = machine.journal.record()
    if not (entry := record.game(game.number)) or entry.time or not isinstance(entry.event, GameRecord):
        return False
    if (found := verdict(entry.versions, [game])) == "contradiction":
        raise KitgenError(ENTERED_DIFFERENTLY)
    fullest = game if found == "fuller" else entry.event._replace(time=game.time)
    record.take(step := Step(event_id, fullest, replaces=entry.id))
    machine.journal.append([step], record.replay()[0])
    return True


def take_back(machine: Machine, event_id: str) -> None:
    """Undo an event if it is the last change, or remove it if it is an earlier game.

    An earlier count, or any change of rule, is refused.
    """
    with machine.transaction(write=True):
        entry = machine.journal.record().with_id(event_id)
        if not entry or isinstance(entry.event, RemovedGame):
            return
        if isinstance(entry.event, RuleChange):
            raise KitgenError(TEACHERS_RULE)
        if last_step_id(machine) == event_id:
            machine.undo()
        elif entry.number:
            machine.remove(entry.number)
        else:
            raise KitgenError(RECORDED_SINCE)


def last_step_id(machine: Machine) -> str:
    """The ID of the machine's last change, if that was a single step."""
    done = machine.journal.changes().done
    return done[-1].steps[0].id if done and len(done[-1].steps) == 1 else ""


def take_back_correction(machine: Machine, step_id: str) -> None:
    """Put a game back as it was before this step added, corrected or removed it. Games that have come since stay."""
    with machine.transaction(write=True):
        if last_step_id(machine) == step_id:
            machine.undo()
            return
        record = machine.journal.record()
        steps = [step for change in machine.journal.changes().done for step in change.steps]
        entry = record.with_id(step_id)
        own = [step for step in steps if entry and entry.id in (step.id, step.replaces)]
        at = [step.id for step in own].index(step_id) if own else 0
        if not (entry and entry.number) or own[at].what != entry.event:
            raise KitgenError(GAME_CHANGED)
        record.take(step := Step(new_id(), own[at - 1].what if at else RemovedGame(entry.number), replaces=entry.id))
        machine.journal.append([step], record.replay()[0])
