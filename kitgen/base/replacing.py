"""Changing the files in one folder all together, or not at all, so that none is left half-written."""

import os
import re
import shutil
import signal
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType

from kitgen.errors import KitgenError

_SQLITE_HEADER = b"SQLite format 3\0"
_WAITING_ROOM = re.compile(r"\.kitgen\.(\d{1,9})\.\d+\.part")
_LONGEST_RUN_SECONDS = 3600


@contextmanager
def cannot_write(path: Path) -> Iterator[None]:
    """Turn the system's failure to write `path` into a refusal."""
    try:
        yield
    except OSError as error:
        raise KitgenError(
            f"Can't write {path}: {error.strerror or error}. "
            "Close the file if it is open, free some space, or choose another place."
        ) from error


def check_replaceable(path: Path) -> None:
    """Refuse what nothing may write over: a logbook under any name or link, and whatever is not a file."""
    with cannot_write(path):
        if not path.exists():
            return
        if not path.is_file():
            what = "a folder" if path.is_dir() else "not an ordinary file"
            raise KitgenError(f"Can't write {path}: it is {what}. Choose another name.")
        with path.open("rb") as file:
            if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                raise KitgenError(
                    f"{path} is a logbook or another SQLite database, and kitgen never writes over one. "
                    "Choose another name."
                )


def check_writable(path: Path) -> None:
    """Refuse now, before any long work, a path that could not be written. Nothing is left behind."""
    change = Replacement(path.parent)
    try:
        change.write(path, b"")
    finally:
        change.tidy()


def write_file(path: Path, data: bytes) -> None:
    """Put `data` at `path` whole, or leave what was there. For a name that may be taken, use kitgen.base.outputs."""
    with Replacement(path.parent) as change:
        change.write(path, data)


def place_for_copy(wanted: Path, data: bytes, taken: Collection[Path] = ()) -> Path:
    """`wanted`, or NAME-2.EXT and so on if something other than `data` has that name, or is about to."""
    place, number = wanted, 1
    while place in taken or (os.path.lexists(place) and not (place.is_file() and place.read_bytes() == data)):
        number += 1
        place = wanted.with_stem(f"{wanted.stem}-{number}")
    return place


class Replacement:
    """Changes to a folder. They are made as the `with` block ends, and all taken back if any fails."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._waiting_room = folder / f".kitgen.{os.getpid()}.{threading.get_ident()}.part"
        self._new_folders = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
        #: Each file to change, with the file that waits to take its place, or None to remove it.
        self.changes: dict[Path, Path | None] = {}
        self._begun: list[Path] = []

    def __enter__(self) -> "Replacement":
        return self

    def write(self, path: Path, data: bytes) -> None:
        """The path may be in a folder just inside this one."""
        check_replaceable(path)
        self.changes[path] = waiting = self._waiting_room / f"new-{len(self.changes)}"
        with cannot_write(path):
            self._waiting_room.mkdir(parents=True, exist_ok=True)
            if not path.parent.is_dir():
                self._new_folders.insert(0, path.parent)
                path.parent.mkdir()
            with waiting.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())

    def remove(self, path: Path) -> None:
        check_replaceable(path)
        self.changes[path] = None

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        done = False
        try:
            if error is None:
                self._commit()
                done = True
        finally:
            with ctrl_c_waits():
                if not done:
                    self._take_back()
                self.tidy()

    def _backup(self, path: Path) -> Path:
        return self._waiting_room / "old" / path.relative_to(self._folder)

    def _commit(self) -> None:
        # Old files are backed up by copying, not moving, so that even a power cut leaves a whole file under every name.
        for path in filter(os.path.lexists, self.changes):
            with cannot_write(path):
                self._backup(path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(path, self._backup(path), follow_symlinks=False)
        for path, waiting in self.changes.items():
            self._begun.append(path)
            with cannot_write(path):
                if waiting:
                    waiting.replace(path)
                else:
                    path.unlink()

    def _take_back(self) -> None:
        # Last first, and no further than a failure: a kept copy must outlast the file that took its name.
        for path in reversed(self._begun):
            if os.path.lexists(self.changes[path] or path):
                continue  # This is the change that failed.
            try:
                if os.path.lexists(self._backup(path)):
                    self._backup(path).replace(path)
                else:
                    path.unlink()
            except OSError as error:
                raise KitgenError(
                    f"Writing to {self._folder} failed, and {path.name} could not be put back. The old files are "
                    f"in {self._waiting_room}. Close any that are open, and run the command again."
                ) from error

    def tidy(self) -> None:
        """Clear away this run's waiting room, and any that a killed run has left."""
        with suppress(OSError):
            for room in self._folder.glob(".kitgen.*.part"):
                if room == self._waiting_room or _is_abandoned(room):
                    _delete(room)
        for folder in self._new_folders:
            with suppress(OSError):
                folder.rmdir()  # Only an empty one goes.


def _is_abandoned(room: Path) -> bool:
    if not (name := _WAITING_ROOM.fullmatch(room.name)):
        return False
    if os.name == "posix":  # On Windows, os.kill would end the process.
        try:
            os.kill(int(name[1]), 0)
        except ProcessLookupError:
            return True
        except PermissionError:
            pass
    return time.time() - room.stat().st_mtime > _LONGEST_RUN_SECONDS


def _delete(room: Path) -> None:
    for path in room.rglob("*"):
        if path.is_file() and not path.is_symlink():
            with suppress(OSError):
                path.chmod(0o600)  # Windows won't delete a read-only file.
    shutil.rmtree(room, ignore_errors=True)


@contextmanager
def ctrl_c_waits() -> Iterator[list[int]]:
    """Hold Ctrl-C back until the block has ended. It gives the presses so far. Only the main thread gets any."""
    if threading.current_thread() is not threading.main_thread():
        yield []
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, usual)
        if pressed:
            signal.raise_signal(signal.SIGINT)
