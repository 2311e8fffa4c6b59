"""The SQLite file itself: opening it with care, transactions, and its failures in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kitgen.base.replacing import place_for_copy, write_file
from kitgen.errors import KitgenError, LogbookError
from kitgen.logbook.schema import APPLICATION_ID, FORMAT, create_tables, upgrade_from_format_1

_BUSY_SECONDS = 30


def default_path() -> Path:
    if named := os.environ.get("KITGEN_BOOK"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_data_path("kitgen", appauthor=False) / "logbook.sqlite"


def _open(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _keep_private(path: Path) -> None:
    """Let only its owner at a file, where the disk allows that. It opens nothing, and so drops no lock."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)


def _tell(message: str) -> None:
    import logging  # It is seldom needed, and table-side commands must start at once.

    logging.getLogger("kitgen").warning(message)


class Database:
    """A logbook file. One that is not there reads as empty until `create` makes it. One thread uses it at a time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._on_disk = False
        self._connection: sqlite3.Connection | None = None
        self._depth = 0
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection, self._on_disk = None, False

    def create(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LogbookError(f"Can't make the logbook {self.path}: {error.strerror}.") from error
        with self._lock, self._plain_errors():
            # SQLite would let everybody read it. A file that is there is not opened, and SQLite explains any failure.
            with suppress(OSError):
                Path(os.path.realpath(self.path)).touch(0o600, exist_ok=False)
            self._connect(create=True)

    def keep_private(self) -> None:
        _keep_private(self.path)

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. One inside another is part of the outer one."""
        with self._lock, self._plain_errors():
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

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Inside a transaction: if this part fails, it alone is taken back."""
        with self.transaction() as sql:
            sql.execute("SAVEPOINT part")
            try:
                yield
            except LogbookError:
                raise
            except Exception:
                sql.execute("ROLLBACK TO part")
                sql.execute("RELEASE part")
                raise
            sql.execute("RELEASE part")

    def _connect(self, create: bool) -> sqlite3.Connection:
        if self._connection and self._on_disk:
            return self._connection
        self.close()
        on_disk = create or self.path.exists()
        connection = _open(self.path.absolute() if on_disk else ":memory:")
        try:
            version = self._checked_format(connection)
            # With a rollback journal, only EXTRA keeps a commit through a power cut; macOS needs fullfsync too.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")
            if not version:
                if on_disk and not create:
                    connection.close()
                    connection, on_disk = _open(":memory:"), False
                connection.execute("BEGIN IMMEDIATE")
                if not _format(connection):  # Another process may have got here first.
                    create_tables(connection)
                connection.commit()
            elif version < FORMAT:
                connection = self._upgraded(connection)
        except BaseException:
            connection.close()
            raise
        self._connection, self._on_disk = connection, on_disk
        return connection

    def _upgraded(self, connection: sqlite3.Connection) -> sqlite3.Connection:
        """The logbook in today's format. One that can't be written, or copied first, is upgraded in memory to read."""
        try:
            self._upgrade_file(connection)
        except (KitgenError, sqlite3.OperationalError) as error:
            connection.backup(in_memory := _open(":memory:"))
            connection.close()
            if _format(in_memory) < FORMAT:
                upgrade_from_format_1(in_memory)
            in_memory.execute("PRAGMA query_only = ON")
            cause = error.__cause__.strerror if isinstance(error.__cause__, OSError) else error
            _tell(f"The logbook {self.path} needs upgrading, which failed ({cause}). It can be read but not changed.")
            return in_memory
        return connection

    def _upgrade_file(self, connection: sqlite3.Connection) -> None:
        # On Unix, closing a file drops all of a process's locks on it, so this stays open until the commit.
        with self.path.open("rb") as file, connection:
            connection.execute("BEGIN IMMEDIATE")
            if _format(connection) == FORMAT:  # Another process got here first.
                return
            data = file.read()
            if not (copy := place_for_copy(self.path.with_stem(f"{self.path.stem}.format-1"), data)).exists():
                write_file(copy, data)
                _keep_private(copy)
            upgrade_from_format_1(connection)
        _tell(f"Upgraded the logbook to format {FORMAT}. An older kitgen can still open the copy {copy}.")

    def _checked_format(self, connection: sqlite3.Connection) -> int:
        """The file's format, or 0 if it has nothing in it yet. Anything but that or a sound logbook is refused."""
        made_by, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not (made_by or version or tables):
            # SQLite takes a file of one byte for an empty database.
            if self.path.is_file() and self.path.stat().st_size == 1:
                raise self._not_a_logbook()
            return 0
        if made_by != APPLICATION_ID:
            raise self._not_a_logbook()
        if version > FORMAT:
            raise LogbookError(
                f"The logbook {self.path} has format {version}, from a newer kitgen than this one, which reads "
                f"format {FORMAT}. Upgrade kitgen. The file was not touched."
            )
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self.damaged()
        return int(version)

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
            exact_code = getattr(error, "sqlite_errorcode", 0)
            code = exact_code & 0xFF
            if exact_code == sqlite3.SQLITE_READONLY_DBMOVED:
                raise LogbookError(
                    f"The logbook {self.path} was moved, renamed, replaced or deleted while in use. Put it back, or "
                    "quit and start again with --book and its new place. Nothing was changed."
                ) from error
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
