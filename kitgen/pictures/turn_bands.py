"""The band behind a box's ID. Each turn has its own pattern, so that boxes can be sorted at a glance, even in grey."""

from functools import lru_cache

from kitgen.canvas.shapes import INK, WHITE, Rect, Shape, tint
from kitgen.pictures.characters import ACCENT

_PATTERNS = ("solid", "shaded", "outlined", "railed")
#: The share of a band's height that its edge may take, on each side.
EDGE = 0.1


def _pattern(turn: int) -> str:
    return _PATTERNS[(turn - 1) % len(_PATTERNS)]


def ink_on_band(turn: int) -> str:
    return WHITE if _pattern(turn) == "solid" else INK


@lru_cache(maxsize=64)
def turn_band(turn: int, width: float, height: float, mono: bool = False) -> tuple[Shape, ...]:
    """A band with its top left corner at the origin. The patterns come round again after four turns."""
    ink, pattern, pen = INK if mono else ACCENT, _pattern(turn), min(0.5, height * 0.05)
    if pattern == "railed":
        return tuple(Rect(0, y, width, height * EDGE, ink) for y in (0, height * (1 - EDGE)))
    fill = {"solid": ink, "shaded": tint(ink, 0.33 if mono else 0.42), "outlined": WHITE}[pattern]
    return (Rect(pen / 2, pen / 2, width - pen, height - pen, fill, ink, pen, height * 0.18),)
