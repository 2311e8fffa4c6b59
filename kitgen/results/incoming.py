"""One file's rows for one machine, in the order of play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from kitgen.errors import KitgenError
from kitgen.kits.kit import Kit
from kitgen.kits.rule import LearningRule
from kitgen.logbook.versions import Version
from kitgen.results.cells import id_in, time_in, versions_in
from kitgen.results.rows import Row, whole_number
from kitgen.results.times import in_sortable_form, is_stamp, readings

_Answer = TypeVar("_Answer")


class DatesInDoubt(KitgenError):
    """The order of play depends on whether the day or the month comes first."""


@dataclass(eq=False, slots=True)
class Incoming:
    """A row that has a game, a count or a change of rule."""

    row: Row
    id: str
    #: The number that the file gives the game, or 0.
    number: int
    #: Its place among the file's games from 1, unplayed ones included.
    place: int
    time: str
    is_change: bool
    _read: dict[LearningRule, list[Version]] = field(default_factory=dict)

    def versions(self, kit: Kit, rule: LearningRule, results_for: str | None) -> list[Version]:
        """What it was before each correction, and what it is. That depends on the rule at its place in the record."""
        if rule not in self._read:
            self._read[rule] = versions_in(self.row, kit, rule, results_for)
        return self._read[rule]


def incoming(rows: Sequence[Row], number_of: Callable[[str], int | None]) -> list[Incoming]:
    """The played rows as written. `number_of` gives the number of the known game with an ID."""
    items, place = [], 0
    for row in rows:
        place += not (is_change := row.is_change)
        if row.is_unplayed:
            continue
        number = 0 if is_change else whole_number(row.get("game")) or 0
        if row.get("game") and not (number or is_change or row.problem):
            row = row._replace(problem=f"Can't read {row.get('game')[:40]!r} as a game's number.")
        event_id, time = id_in(row), time_in(row)
        if not (number or event_id) and is_stamp(time):
            time = time.replace("T", " ")  # It is a sheet's time of play, and must not pass for kitgen's own stamp.
        items.append(Incoming(row, event_id, number, place, time, is_change))
    if any(item.number for item in items):
        for item in items:
            # A row that lacks the number that the others have goes by its place, unless it has a time or an ID.
            item.number = item.number or (0 if item.is_change or item.time or item.id else item.place)
    return _each_id_once(items, number_of)


def _each_id_once(items: list[Incoming], number_of: Callable[[str], int | None]) -> list[Incoming]:
    """A row that is there twice counts once. One that was copied to start another game loses the copied ID."""
    owners: dict[str, Incoming] = {}
    for item in items:
        if owners.setdefault(item.id, item).number != item.number == number_of(item.id):
            owners[item.id] = item
    kept = [
        item for item in items if not item.id or (one := owners[item.id]) is item or one.row.cells != item.row.cells
    ]
    for item in kept:
        item.id = item.id if owners[item.id] is item else ""
    return kept


def whichever_date_order(work: Callable[[bool], _Answer], orders: Sequence[bool], times: Sequence[str]) -> _Answer:
    """What `work` gives, which must be the same whether or not the day comes first."""
    unclear = next((time for time in times if readings(time)[1:]), "")
    answer, *others = map(work, orders if unclear else orders[:1])
    if any(other != answer for other in others):
        day_first, month_first = (f"{one.start.day} {one.start:%B}" for one in readings(unclear))
        raise DatesInDoubt(
            f"{unclear!r} could be {day_first} or {month_first}, and the order of the games depends on it. "
            "Have the spreadsheet show the dates like 2026-11-30, or number the games in a `game` column."
        )
    return answer


def in_order_of_play(items: list[Incoming], orders: Sequence[bool]) -> list[Incoming]:
    """By number, else by time, else as written. A count has neither, so a file with counts stays as it is."""
    numbers = [item.number for item in items]
    if any(item.is_change for item in items) or all(0 < one < other for one, other in pairwise(numbers)):
        return items
    times = [item.time for item in items if item.time]
    if not (all(numbers) and len(set(numbers)) == len(numbers)):
        return whichever_date_order(lambda day_first: _by_time(items, day_first), orders, times)
    by_number = sorted(items, key=lambda item: item.number)
    # A game that came in late keeps the number that it was given, so an export's numbers may rightly be out of order.
    is_so = items[0].row.is_from_export and any(_by_time(by_number, day_first) == items for day_first in orders)
    return items if is_so else by_number


def _by_time(items: list[Incoming], day_first: bool) -> list[Incoming]:
    timed = [item for item in items if readings(item.time)]
    if not (moments := in_sortable_form([item.time for item in timed], day_first)):
        return items
    moment_of = dict(zip(timed, moments, strict=True))
    # With the newest first, games in the same minute or on the same day are backwards too.
    if moments[0] > moments[-1] and all(one >= other for one, other in pairwise(moments)):
        return items[::-1]
    last = min(moments)
    for item in items:
        last = moment_of.setdefault(item, last)  # A row with no time stays after the one above it.
    return sorted(items, key=moment_of.__getitem__)
