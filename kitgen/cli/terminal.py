"""Colour, tables, questions and progress. Colour and progress appear only on a terminal."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from kitgen.errors import KitgenError, MixingError
from kitgen.kits.colours import Colour

_Result = TypeVar("_Result")


def styled(text: str, code: str) -> str:
    # Windows' old console prints these codes as they are; its newer terminals announce themselves.
    capable = os.environ.get("TERM") != "dumb" and (os.name != "nt" or {"WT_SESSION", "TERM_PROGRAM"} & set(os.environ))
    return f"\x1b[{code}m{text}\x1b[0m" if capable and sys.stdout.isatty() and not os.environ.get("NO_COLOR") else text


def bold(text: str) -> str:
    return styled(text, "1")


def on_colour(text: str, colour: Colour) -> str:
    """Text on the nearest of the 216 colours that every terminal has."""
    red, green, blue = (0 if part < 48 else max(1, (part - 35) // 40) for part in colour.rgb)
    return styled(text, f"38;5;{231 if colour.is_dark else 16};48;5;{16 + 36 * red + 6 * green + blue}")


def say(text: str, indent: str = "") -> None:
    """A paragraph, broken between words to fit a terminal; a pipe gets it on one line."""
    width = min(shutil.get_terminal_size().columns, 110) - 1 if sys.stdout.isatty() else sys.maxsize
    for line in text.split("\n"):
        print(
            textwrap.fill(
                line,
                width,
                initial_indent=indent,
                subsequent_indent=indent,
                break_on_hyphens=False,
                break_long_words=False,
            )
        )


def quoted(name: str) -> str:
    """A name as it must be typed in a command."""
    return name if re.fullmatch(r"[\w/.+-]+", name) else f'"{name}"'


def say_notes(notes: Iterable[str], indent: str = "") -> None:
    for note in notes:
        say(f"Note: {note}", indent)


def warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


def show_json(value: object) -> None:
    print(json.dumps(value))


def show_table(rows: Sequence[Sequence[object]], indent: str = "") -> None:
    """The first row is headings. Whole numbers are set to the right."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    right = [any(isinstance(cell, int) for cell in column) for column in zip(*rows, strict=True)]
    for number, row in enumerate(cells):
        parts = (
            (str.rjust if to_right else str.ljust)(cell, width)
            for cell, width, to_right in zip(row, widths, right, strict=True)
        )
        line = indent + "  ".join(parts).rstrip()
        print(line if number else bold(line))


def ask_first(situation: str, yes: bool) -> None:
    """Go on only if the user agrees, now or with --yes."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise KitgenError(f"{situation} Nothing was changed. To go ahead, add --yes.")
    try:
        agreed = input(f"{situation} Go ahead? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        agreed = False
    if not agreed:
        raise KitgenError("Nothing was changed.")


def asking_before_mixing(work: Callable[[bool], _Result], yes: bool) -> _Result:
    """Do `work`, which is told whether it may mix games that don't belong together. If it would, ask first."""
    try:
        return work(yes)
    except MixingError as mixing:
        ask_first(mixing.situation, yes)
    return work(True)


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how much more is done."""
    if not sys.stderr.isatty():
        yield lambda more: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(what), total=total)
        yield lambda more: bar.advance(task, more)
