"""The SQLite file itself: opening it with care, transactions, and its failures in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kitgen.errors import LogbookError

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"KITG")
_BUSY_SECONDS = 30
_SCHEMA = (
    "CREATE TABLE kits (id INTEGER PRIMARY KEY, data TEXT NOT NULL)",
    """CREATE TABLE machines (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE, kit INTEGER NOT NULL REFERENCES kits,
        is_class INTEGER NOT NULL, class INTEGER REFERENCES machines, team INTEGER, team_name TEXT NOT NULL,
        created TEXT NOT NULL)""",
    """CREATE TABLE events (
        id INTEGER PRIMARY KEY, machine INTEGER NOT NULL REFERENCES machines, change INTEGER NOT NULL,
        kind TEXT NOT NULL, data TEXT NOT NULL, time TEXT NOT NULL)""",
    "CREATE INDEX events_of_machine ON events (machine, id)",
    "CREATE TABLE snapshots (machine INTEGER PRIMARY KEY, event INTEGER NOT NULL, data TEXT NOT NULL)",
    "CREATE TABLE drafts (machine INTEGER PRIMARY KEY, entries TEXT NOT NULL)",
    *(
        f"CREATE TRIGGER no_{verb} BEFORE {verb} ON events BEGIN SELECT RAISE(ABORT, 'events only grow'); END"
        for verb in ("update", "delete")
    ),
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


def default_path() -> Path:
    if named := os.environ.get("KITGEN_BOOK"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_data_path("kitgen", appauthor=False) / "logbook.sqlite"


class Database:
    """A logbook file. One that is not there reads as empty, and is made by the first `create`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._on_disk = False
        self._connection: sqlite3.Connection | None = None
        self._depth = 0

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._on_disk = None, False

    def create(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LogbookError(f"Can't make the logbook {self.path}: {error.strerror}.") from error
        with self._plain_errors():
            self._connect(create=True)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another is part of the outer one."""
        with self._plain_errors():
            connection = self._connection if self._depth and self._connection else self._connect(create=False)
            outermost = not self._depth
            self._depth += 1
            try:
                if outermost:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                if outermost:
                    connection.commit()
            finally:
                self._depth -= 1
                if outermost:
                    connection.rollback()

    def _connect(self, create: bool) -> sqlite3.Connection:
        if self._connection and self._on_disk:
            return self._connection
        self.close()
        on_disk = create or self.path.exists()
        connection = sqlite3.connect(
            self.path.absolute() if on_disk else ":memory:", timeout=_BUSY_SECONDS, isolation_level=None
        )
        try:
            if self._is_blank(connection):
                if on_disk and not create:
                    connection.close()
                    connection, on_disk = sqlite3.connect(":memory:", isolation_level=None), False
                connection.execute("BEGIN IMMEDIATE")
                # Another process may have got here first.
                for statement in () if connection.execute("PRAGMA user_version").fetchone()[0] else _SCHEMA:
                    connection.execute(statement)
                connection.commit()
        except BaseException:
            connection.close()
            raise
        self._connection, self._on_disk = connection, on_disk
        return connection

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        """Whether the file has nothing in it yet. Anything but that or a sound logbook is refused."""
        made_by, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (made_by or version or tables):
            # SQLite takes a file of one byte for an empty database.
            if self.path.is_file() and self.path.stat().st_size == 1:
                raise self._not_a_logbook()
            return True
        if made_by != _APPLICATION_ID:
            raise self._not_a_logbook()
        if version > FORMAT:
            raise LogbookError(
                f"The logbook {self.path} has format {version}, from a newer kitgen than this one, which reads "
                f"format {FORMAT}. Upgrade kitgen. The file was not touched."
            )
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self.damaged()
        return False

    def _not_a_logbook(self) -> LogbookError:
        return LogbookError(f"{self.path} is not a kitgen logbook, and was not touched. Name another with --book.")

    def damaged(self) -> LogbookError:
        return LogbookError(
            f"The logbook {self.path} is damaged, and was not touched. Put back a copy, or start another with --book."
        )

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._not_a_logbook() from error
            causes = {
                sqlite3.SQLITE_FULL: "the disk is full. Free some space",
                sqlite3.SQLITE_IOERR: "the disk is full, faulty or unplugged. Check it",
                sqlite3.SQLITE_READONLY: "the file, its folder or its disk is read-only. Copy it somewhere else",
                sqlite3.SQLITE_CANTOPEN: "it can't be opened, or its folder is read-only. Check the path",
                sqlite3.SQLITE_BUSY: "another program has it locked. Close that",
            }
            if code not in causes:
                raise self.damaged() from error
            raise LogbookError(
                f"Can't use the logbook {self.path}: {causes[code]}, and try again. Nothing was changed."
            ) from error
