"""One machine's rows in the logbook: its events, its game in progress, and a cache of its contents."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import reduce

from kitgen.kits.kit import Kit
from kitgen.learning.events import Event
from kitgen.learning.state import MachineState
from kitgen.logbook.database import Database
from kitgen.logbook.stored import dump_event, dump_state, parse_event, parse_state

_UNDO = "undo"


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@contextmanager
def reading_json(database: Database) -> Iterator[None]:
    """SQLite's own check can't see damage inside a row's text."""
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise database.damaged() from error


def next_change(database: Database) -> int:
    """A number for events that are made together, and so are undone together."""
    with database.transaction() as sql:
        return int(sql.execute("SELECT coalesce(max(id), 0) + 1 FROM events").fetchone()[0])


class Journal:
    def __init__(self, database: Database, machine_id: int, kit: Kit) -> None:
        self.database, self._id, self._kit = database, machine_id, kit

    def changes(self) -> dict[int, list[Event]]:
        """The changes that have not been undone, oldest first."""
        changes: dict[int, list[Event]] = {}
        with self.database.transaction() as sql, reading_json(self.database):
            rows = sql.execute("SELECT change, kind, data FROM events WHERE machine = ? ORDER BY id", [self._id])
            for change, kind, data in rows:
                if kind == _UNDO:
                    del changes[json.loads(data)["change"]]
                else:
                    changes.setdefault(change, []).append(parse_event(kind, data))
        return changes

    def events(self) -> list[Event]:
        return [event for events in self.changes().values() for event in events]

    def state(self) -> MachineState:
        with self.database.transaction() as sql, reading_json(self.database):
            cached = sql.execute(
                "SELECT data FROM snapshots WHERE machine = :id "
                "AND event = (SELECT max(id) FROM events WHERE machine = :id)",
                {"id": self._id},
            ).fetchone()
            if cached:
                return parse_state(self._kit, cached[0])
            return reduce(MachineState.after, self.events(), MachineState.new(self._kit))

    def append(self, events: Sequence[Event], after: MachineState, change: int | None = None) -> None:
        """Add events as one change. `after` is the state that they lead to."""
        with self.database.transaction(write=True):
            self._insert([dump_event(event) for event in events], change)
            self._remember(after)

    def undo(self, change: int) -> None:
        with self.database.transaction(write=True):
            self._insert([(_UNDO, json.dumps({"change": change}))], None)
            self._remember(self.state())

    def _insert(self, rows: list[tuple[str, str]], change: int | None) -> None:
        change, time = change or next_change(self.database), now()
        with self.database.transaction(write=True) as sql:
            sql.executemany(
                "INSERT INTO events (machine, change, kind, data, time) VALUES (?, ?, ?, ?, ?)",
                [(self._id, change, kind, data, time) for kind, data in rows],
            )

    def _remember(self, state: MachineState) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "REPLACE INTO snapshots SELECT :id, coalesce(max(id), 0), :data FROM events WHERE machine = :id",
                {"id": self._id, "data": dump_state(state)},
            )

    def name_team(self, name: str) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute("UPDATE machines SET team_name = ? WHERE id = ?", [name, self._id])

    @property
    def team_name(self) -> str:
        with self.database.transaction() as sql:
            return str(sql.execute("SELECT team_name FROM machines WHERE id = ?", [self._id]).fetchone()[0])

    def draft(self) -> list[str]:
        with self.database.transaction() as sql, reading_json(self.database):
            row = sql.execute("SELECT entries FROM drafts WHERE machine = ?", [self._id]).fetchone()
            return list(json.loads(row[0])) if row else []

    def save_draft(self, entries: Sequence[str]) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute("REPLACE INTO drafts VALUES (?, ?)", [self._id, json.dumps(entries)])
