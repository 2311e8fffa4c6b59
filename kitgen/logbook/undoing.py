"""Undo and redo, over one journal or over those of a class and all its teams."""

from collections.abc import Mapping
from typing import NamedTuple

from kitgen.errors import KitgenError
from kitgen.kits.kit import Kit
from kitgen.learning.events import Count, CountDone
from kitgen.learning.steps import steps_between
from kitgen.logbook.describing import change_in_words
from kitgen.logbook.journal import Change, Journal


class Undone(NamedTuple):
    """What an undo took back or a redo put back, and the beads to move."""

    what: str
    steps: list[str]


def undo(name: str, kit: Kit, journals: Mapping[str, Journal]) -> Undone:
    last = {owner: done[-1] for owner, journal in journals.items() if (done := journal.changes().done)}
    if not last:
        raise KitgenError(f"There is nothing to undo: {name} is as it was when new.")
    latest = max(change.touched for change in last.values())
    return _turn_over(name, kit, journals, {owner: c for owner, c in last.items() if c.touched == latest}, undo=True)


def redo(name: str, kit: Kit, journals: Mapping[str, Journal]) -> Undone:
    last = {owner: undone[-1] for owner, journal in journals.items() if (undone := journal.changes().undone)}
    if not last:
        raise KitgenError(f"There is nothing to redo: no `undo` of {name} is left to take back.")
    latest = max(change.touched for change in last.values())
    changes = {owner: change for owner, change in last.items() if change.touched == latest}
    if overtaken := [owner for owner, change in changes.items() if change.overtaken]:
        what = _in_words(kit, changes, _class_among(name, journals))
        raise KitgenError(
            f"Can't redo {what}, because {overtaken[0]} has changed since that was undone. Log or import it again."
        )
    return _turn_over(name, kit, journals, changes, undo=False)


def _class_among(name: str, journals: Mapping[str, Journal]) -> str:
    """The owner of the class's own journal, or "" for a lone machine."""
    return name if len(journals) > 1 else ""


def _in_words(kit: Kit, changes: Mapping[str, Change], group: str) -> str:
    steps = [step for owner, change in changes.items() if owner != group for step in change.steps]
    return change_in_words(steps, kit, changes[group].steps if group in changes else ())


def _is_a_count_sheet(change: Change) -> bool:
    events = [step.what for step in change.steps if step.what != CountDone()]
    return len(events) > 1 and all(isinstance(event, Count) and not event.is_thinning for event in events)


def _turn_over(
    name: str, kit: Kit, journals: Mapping[str, Journal], changes: Mapping[str, Change], undo: bool
) -> Undone:
    number = next(iter(journals.values())).next_change()
    group, to_move = _class_among(name, journals), []
    for owner, change in changes.items():
        journal = journals[owner]
        before = journal.state()
        journal.turn_over(change, number, undo)
        # Nobody holds the pooled machine's beads, and a count sheet moves none.
        if owner != group and not _is_a_count_sheet(change):
            whose = f"{owner}: " if group else ""
            to_move += [whose + step for step in steps_between(before, journal.state())]
    return Undone(_in_words(kit, changes, group), to_move)
