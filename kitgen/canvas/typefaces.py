"""The fonts that supply letters which the bundled ones lack, and a note about the letters that none has."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from kitgen.base.text import listed

if TYPE_CHECKING:
    from kitgen.canvas.font_files import FontFile

_WHERE = {
    "win32": (
        r"Look in C:\Windows\Fonts: msyh.ttc has Chinese, YuGothM.ttc Japanese, malgun.ttf Korean, "
        "and Nirmala.ttc or Nirmala.ttf the scripts of India."
    ),
    "darwin": 'Try "/System/Library/Fonts/Supplemental/Arial Unicode.ttf", which has most scripts.',
    "linux": "`fc-list :charset={code:x} file` lists the installed fonts that have the first of them.",
}
_MOST_QUOTED, _MOST_LETTERS = 3, 12

#: One font file, or several, to be tried in order.
FontChoice = Path | str | Sequence[Path | str] | None


class Typefaces:
    """Font files, in the order in which to try them. They are checked at once."""

    def __init__(self, font: FontChoice = None) -> None:
        paths = [font] if isinstance(font, Path | str) else font or ()
        self.fonts: tuple[FontFile, ...] = tuple(map(_read, paths))
        self._missing: dict[str, None] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Measure and draw with these fonts. A new thread must enter this for itself."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    @property
    def notes(self) -> list[str]:
        """A note on the letters drawn so far that no font has, if there are any."""
        if not (words := list(self._missing)):
            return []
        quoted = [f"“{word[:_MOST_LETTERS]}{'…' * (len(word) > _MOST_LETTERS)}”" for word in words[:_MOST_QUOTED]]
        letters = listed(quoted + ["others"] * (len(words) > _MOST_QUOTED), "and")
        where = _WHERE.get(sys.platform, _WHERE["linux"]).format(code=ord(words[0][0]))
        if not self.fonts:
            cause, again = "kitgen's own font lacks them", ""
        else:
            names = listed([font.path.name for font in self.fonts], "and")
            cause, again = f"they are missing from {names} too", ", which can be given more than once"
        return [
            f"The letters {letters} came out as boxes, because {cause}. "
            f"Add a font that has them with --font FILE{again}. {where}"
        ]


_in_use: ContextVar[Typefaces | None] = ContextVar("typefaces", default=None)


def _read(path: Path | str) -> "FontFile":
    from kitgen.canvas.font_files import FontFile  # So that importing this module loads no HarfBuzz.

    return FontFile(Path(path))


def fonts_in_use() -> "tuple[FontFile, ...]":
    typefaces = _in_use.get()
    return typefaces.fonts if typefaces else ()


def note_missing(words: Sequence[str]) -> None:
    if typefaces := _in_use.get():
        typefaces._missing.update(dict.fromkeys(words))
