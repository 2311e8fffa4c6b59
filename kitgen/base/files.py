"""Reading users' files however they were saved, and kitgen's own templates."""

import math
import re
import tomllib
from pathlib import Path
from typing import Any

from kitgen.errors import KitgenError, LimitError

MAX_SETTINGS_BYTES = 100_000
_MAX_TABLE_BYTES = 20_000_000

_PACKAGE = Path(__file__).parents[1]
# A wheel carries templates/ inside the package; a checkout keeps it beside the package.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

#: What Excel and Notepad save in the West. Nearly any bytes pass for Windows-1252, so it comes last.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)


def read_bytes(path: Path, what: str, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise KitgenError(f"Can't read the {what} {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise _too_big(path, what, most_bytes)
    return data


def _too_big(path: Path, what: str, most_bytes: int) -> LimitError:
    size = f"{most_bytes // 10**6} MB" if most_bytes >= 10**6 else f"{most_bytes // 1000} kB"
    return LimitError(f"{path} is too big: a {what} may have {size} at most. Is it the right file?")


def decode(data: bytes, path: Path, what: str) -> tuple[str, str]:
    """A user's file as text with Unix line ends, and the encoding that it was read in."""
    from charset_normalizer import from_bytes  # Commands at the table seldom need it, and must start at once.

    # Its own ranking would take a team called € for Windows-1252, and its threshold a column of ticks for noise.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    fit = min(fits, key=lambda one: _ENCODINGS.index(one.encoding), default=None)
    if fit is None or "\0" in str(fit) or data.startswith((b"{\\rtf", b"PK\x03\x04", b"%PDF")):
        raise KitgenError(f"{path} is not plain text that kitgen can read. Save the {what} as plain text in UTF-8.")
    text = str(fit).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    return text, fit.encoding


def read_text(path: Path, what: str, most_bytes: int = MAX_SETTINGS_BYTES) -> str:
    return decode(read_bytes(path, what, most_bytes), path, what)[0]


def read_toml(path: Path, what: str, unlimited: bytes = b"") -> dict[str, Any]:
    """What matches the pattern `unlimited` doesn't count towards the usual limit."""
    data = read_bytes(path, what, _MAX_TABLE_BYTES if unlimited else MAX_SETTINGS_BYTES)
    if unlimited and len(re.sub(unlimited, b"", data)) > MAX_SETTINGS_BYTES:
        raise _too_big(path, what, MAX_SETTINGS_BYTES)
    text = decode(data, path, what)[0]
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        pass
    # TextEdit and Word curl quotation marks, stretch hyphens and put in no-break spaces.
    plain = text.translate(str.maketrans("“”„‘’–−\u00a0", '"""\'\'-- ', "\u200b\ufeff"))
    try:
        return tomllib.loads(plain)
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        line = plain.split("\n")[int(place[1]) - 1] if place else plain.rstrip().rpartition("\n")[2]
        raise KitgenError(
            f"{path} is not valid TOML: {error}, in `{line.strip()[:80]}`. "
            'Each setting is `key = value`, once, with text in "quotation marks".'
        ) from error


def file_stem(name: str) -> str:
    """A user's name for something as one harmless part of a path, on any system."""
    stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "unnamed"
    return f"{stem}-" if _WINDOWS_DEVICES.match(stem) else stem
