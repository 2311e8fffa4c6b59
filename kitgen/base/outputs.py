"""The one rule for writing over a file.

A file is replaced only if it is, byte for byte, what kitgen wrote there, and can be made again. Any other is kept.
Each folder has a manifest with the checksums of what kitgen wrote in it. Losing that only means that more is kept.
"""

import hashlib
import json
import logging
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import Self

from kitgen.base.replacing import Replacement, cannot_write, check_replaceable, place_for_copy

MANIFEST = ".kitgen-wrote.json"

#: Whether a new file holds all that is in the bytes of the old one.
HoldsAll = Callable[[bytes], bool]


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Outputs:
    """Files for a folder, and those just inside it. All are written as the `with` block ends, or none.

    A file that must be kept goes into the folder `keep_in`, or else beside the new one as NAME.old.EXT.
    """

    def __init__(self, folder: Path, keep_in: Path | None = None) -> None:
        self._folder, self._manifest, self._keep_in = folder, folder / MANIFEST, keep_in
        self._change = Replacement(folder)
        #: Where each file that was in the way has gone.
        self.kept: dict[Path, Path] = {}

    @cached_property
    def _written(self) -> dict[str, tuple[str, bool]]:
        """For each name, the checksum of what kitgen wrote, and whether that can be made again."""
        try:
            return {name: (known, again) for name, (known, again) in json.loads(self._manifest.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _name(self, path: Path) -> str:
        return path.relative_to(self._folder).as_posix()

    def is_ours(self, path: Path) -> bool:
        """Whether the file is exactly what kitgen last wrote under that name."""
        with cannot_write(path):
            is_listed = self._name(path) in self._written and path.is_file()
            return is_listed and self._written[self._name(path)][0] == checksum(path.read_bytes())

    def is_the_users(self, path: Path) -> bool:
        return path.is_file() and path.stat().st_size > 0 and not self.is_ours(path)

    def _can_go(self, path: Path, holds_all: HoldsAll | None) -> bool:
        if not self.is_ours(path):
            return False
        return self._written[self._name(path)][1] or bool(holds_all and holds_all(path.read_bytes()))

    def write(self, path: Path, data: bytes, holds_all: HoldsAll | None = None) -> None:
        """Give `holds_all` for a file that can't be made again."""
        check_replaceable(path)
        with cannot_write(path):
            old = path.read_bytes() if path.is_file() else b""
            if old and old != data and not self._can_go(path, holds_all):
                self._keep(path, old)
        self._change.write(path, data)
        self._written[self._name(path)] = checksum(data), holds_all is None

    def _keep(self, path: Path, data: bytes) -> None:
        wanted = self._keep_in / path.name if self._keep_in else path.with_stem(f"{path.stem}.old")
        self.kept[path] = place_for_copy(wanted, data, self.kept.values())
        self._change.write(self.kept[path], data)

    def remove_or_keep(self, path: Path) -> None:
        """Clear the name. A file of the user's is kept, as it would be if it were written over."""
        if not self.remove_if_ours(path) and path.is_file():
            with cannot_write(path):
                self._keep(path, path.read_bytes())
            self._change.remove(path)

    def remove_if_ours(self, path: Path) -> bool:
        if can_go := self._can_go(path, None):
            self._change.remove(path)
            del self._written[self._name(path)]
        return can_go

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if error:
            self._change.__exit__(kind, error, traceback)
            return
        with self._change:
            if self._change.changes:
                self._change.write(self._manifest, json.dumps(self._written, sort_keys=True).encode())


def write_output(path: Path, data: bytes, holds_all: HoldsAll | None = None) -> Path | None:
    """Write one file. If the one that was there had to be kept, say so, and return its new path."""
    with Outputs(path.parent) as outputs:
        outputs.write(path, data, holds_all)
    if kept := outputs.kept.get(path):
        logging.getLogger("kitgen").warning(f"There was a {path.name} already. It is kept as {kept}")
    return kept
