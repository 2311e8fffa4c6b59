"""One machine's or class's rows in the logbook: its steps, its game in progress, and a cache of its contents."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from kitgen.base.text import folded
from kitgen.kits.kit import Kit
from kitgen.learning.events import Event
from kitgen.learning.state import MachineState
from kitgen.logbook.database import Database
from kitgen.logbook.names import set_name
from kitgen.logbook.record import Archived, Record, Renamed, Step, new_id
from kitgen.logbook.stored import dump_event, dump_state, parse_event, parse_state

_UNDO, _REDO = "undo", "redo"


class Change(NamedTuple):
    """Steps that were made together, and so are undone together.

    A change to several teams has one `number` in all their journals.
    """

    number: int
    steps: list[Step]
    #: The number of the change that last made, undid or redid it.
    touched: int
    #: It was undone, and then something else was done, so it can't be redone.
    overtaken: bool = False


class Changes(NamedTuple):
    """Two stacks, each with the latest last."""

    done: list[Change]
    undone: list[Change]


class Draft(NamedTuple):
    """An unfinished game, and the ID that it will be recorded under."""

    id: str
    entries: Sequence[str] = ()


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@contextmanager
def reading_json(database: Database) -> Iterator[None]:
    """Report a row that can't be parsed as a damaged logbook. SQLite's own check doesn't look inside a row's text."""
    try:
        yield
    except (ValueError, KeyError, TypeError, IndexError) as error:
        raise database.damaged() from error


class Journal:
    def __init__(self, database: Database, machine_id: int, kit: Kit) -> None:
        self.database, self.id, self._kit = database, machine_id, kit

    def next_change(self) -> int:
        with self.database.transaction() as sql:
            return int(sql.execute("SELECT coalesce(max(id), 0) + 1 FROM events").fetchone()[0])

    def changes(self) -> Changes:
        done: list[Change] = []
        undone: list[Change] = []
        query = "SELECT change, kind, data, uid, replaces, precedes FROM events WHERE machine = ? ORDER BY id"
        with self.database.transaction() as sql, reading_json(self.database):
            for number, kind, data, uid, replaces, precedes in sql.execute(query, [self.id]):
                if kind in (_UNDO, _REDO):
                    source, goal = (done, undone) if kind == _UNDO else (undone, done)
                    goal.append(source.pop()._replace(touched=number))
                    continue
                if not done or done[-1].number != number:
                    done.append(Change(number, [], number))
                    undone[-1:] = [change._replace(overtaken=True) for change in undone[-1:]]
                done[-1].steps.append(Step(uid, parse_event(kind, data), replaces, precedes))
        return Changes(done, undone)

    def record(self) -> Record:
        with reading_json(self.database):
            return Record(self._kit, (step for change in self.changes().done for step in change.steps))

    def events(self) -> list[Event]:
        return self.record().events()

    def ever_had(self, event_id: str) -> bool:
        """Whether an event with this ID was ever recorded, even if it has been undone since."""
        with self.database.transaction() as sql:
            query = "SELECT 1 FROM events WHERE machine = ? AND uid = ?"
            return bool(sql.execute(query, [self.id, event_id]).fetchone())

    def has(self, event_id: str) -> bool:
        with self.database.transaction():
            # `ever_had` is quick and nearly always false, so the whole record is seldom read during a game.
            return self.ever_had(event_id) and bool(self.record().with_id(event_id))

    def version(self) -> int:
        """A number that grows with every change to this machine."""
        with self.database.transaction() as sql:
            return int(
                sql.execute("SELECT coalesce(max(id), 0) FROM events WHERE machine = ?", [self.id]).fetchone()[0]
            )

    def changed_since(self, version: int) -> tuple[int, set[int]]:
        """The whole logbook's version now, and the `id` of each journal that has changed since that one."""
        with self.database.transaction() as sql:
            changed = sql.execute("SELECT machine FROM events WHERE id > ?", [version]) if version >= 0 else ()
            return self.next_change() - 1, {machine for (machine,) in changed}

    def state(self) -> MachineState:
        with self.database.transaction() as sql, reading_json(self.database):
            cached = sql.execute(
                "SELECT data FROM snapshots WHERE machine = :id "
                "AND event = (SELECT max(id) FROM events WHERE machine = :id)",
                {"id": self.id},
            ).fetchone()
            return (parse_state(self._kit, cached[0]) if cached else None) or self.record().replay()[0]

    def append(self, steps: Sequence[Step], after: MachineState, change: int | None = None) -> None:
        """Add steps as one change. `after` is the state that they lead to."""
        with self.database.transaction(write=True):
            self._insert([(*dump_event(s.what), s.id, s.replaces, s.precedes) for s in steps], change)
            self._show_in_list(steps, backwards=False)
            self._remember(after)

    def turn_over(self, change: Change, number: int, undo: bool) -> None:
        """Undo the last change that was done, or redo the last that was undone, as the change `number`."""
        with self.database.transaction(write=True):
            self._insert([(_UNDO if undo else _REDO, json.dumps({"change": change.number}), new_id(), "", "")], number)
            self._show_in_list(change.steps, backwards=undo)
            self._remember(self.state())

    def _insert(self, rows: list[tuple[str, ...]], change: int | None) -> None:
        change, time = change or self.next_change(), now()
        with self.database.transaction(write=True) as sql:
            sql.executemany(
                "INSERT INTO events (machine, change, time, kind, data, uid, replaces, precedes) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(self.id, change, time, *row) for row in rows],
            )

    def _show_in_list(self, steps: Sequence[Step], backwards: bool) -> None:
        """Apply any renaming or archiving to the `machines` table, or with `backwards` take it back."""
        with self.database.transaction(write=True) as sql:
            for step in reversed(steps) if backwards else steps:
                match step.what:
                    case Renamed(name, was):
                        set_name(sql, self.id, was if backwards else name)
                    case Archived(archived):
                        sql.execute("UPDATE machines SET archived = ? WHERE id = ?", [archived != backwards, self.id])

    def _remember(self, state: MachineState) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(
                "REPLACE INTO snapshots SELECT :id, coalesce(max(id), 0), :data FROM events WHERE machine = :id",
                {"id": self.id, "data": dump_state(state)},
            )

    @property
    def name(self) -> str:
        with self.database.transaction() as sql:
            return str(sql.execute("SELECT name FROM machines WHERE id = ?", [self.id]).fetchone()[0])

    @property
    def team_name(self) -> str:
        with self.database.transaction() as sql:
            return str(sql.execute("SELECT team_name FROM machines WHERE id = ?", [self.id]).fetchone()[0])

    @property
    def archived(self) -> bool:
        with self.database.transaction() as sql:
            return bool(sql.execute("SELECT archived FROM machines WHERE id = ?", [self.id]).fetchone()[0])

    def team_names(self) -> dict[int, str]:
        """The name of each named team in this team's class, by number."""
        query = "SELECT team, team_name FROM machines WHERE class = (SELECT class FROM machines WHERE id = ?)"
        with self.database.transaction() as sql:
            return {team: name for team, name in sql.execute(query, [self.id]) if name}

    def team_count(self) -> int:
        """How many teams this class has now; 0 for a machine."""
        with self.database.transaction() as sql:
            return int(sql.execute("SELECT count(*) FROM machines WHERE class = ?", [self.id]).fetchone()[0])

    def of_class(self) -> "Journal":
        """The journal of this team's class."""
        with self.database.transaction() as sql:
            (class_id,) = sql.execute("SELECT coalesce(class, id) FROM machines WHERE id = ?", [self.id]).fetchone()
        return Journal(self.database, class_id, self._kit)

    def has_neighbour(self, name: str) -> bool:
        """Whether the logbook has another machine or class of this name."""
        with self.database.transaction() as sql:
            return bool(
                sql.execute("SELECT 1 FROM machines WHERE key = ? AND id != ?", [folded(name), self.id]).fetchone()
            )

    def owners_of(self, event_ids: Sequence[str]) -> dict[str, int]:
        """Each machine in the logbook that has any of these events, with the journal `id` of its class or itself."""
        query = (
            "SELECT m.id, m.name, coalesce(m.class, m.id), uid FROM events JOIN machines m ON machine = m.id "
            f"WHERE uid IN ({','.join('?' * len(event_ids))}) GROUP BY m.id"
        )
        with self.database.transaction() as sql:
            found = sql.execute(query, event_ids).fetchall() if event_ids else []
            return {name: home for own, name, home, uid in found if Journal(self.database, own, self._kit).has(uid)}

    def draft(self) -> Draft:
        """The unfinished game, or a new one."""
        with self.database.transaction() as sql, reading_json(self.database):
            row = sql.execute("SELECT uid, entries FROM drafts WHERE machine = ?", [self.id]).fetchone()
            entries = json.loads(row[1]) if row and not self.has(row[0]) else []
            return Draft(row[0], entries) if entries else Draft(new_id())

    def save_draft(self, draft: Draft) -> None:
        with self.database.transaction(write=True) as sql:
            if draft.entries:
                sql.execute("REPLACE INTO drafts VALUES (?, ?, ?)", [self.id, json.dumps(draft.entries), draft.id])
            else:
                sql.execute("DELETE FROM drafts WHERE machine = ? AND uid = ?", [self.id, draft.id])

    def rooms(self) -> dict[int, str]:
        """All that `serve` has saved, by journal `id`. A logbook has no such table until something is served."""
        with self.database.transaction() as sql:
            if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'rooms'").fetchone():
                return {}
            return dict(sql.execute("SELECT machine, data FROM rooms").fetchall())

    def save_room(self, text: str) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute("CREATE TABLE IF NOT EXISTS rooms (machine INTEGER PRIMARY KEY, data TEXT NOT NULL)")
            sql.execute("REPLACE INTO rooms VALUES (?, ?)", [self.id, text])
