"""Pictures as data, so that one drawing serves for PDF, PNG, SVG and the browser.

Lengths are millimetres, and y runs down the page. Colours are `#rrggbb`, or "" for none.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

INK, SOFT_INK, RULE, TINT, WHITE = "#111111", "#555555", "#a8a8a8", "#eeeeee", "#ffffff"

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    pen: float = 0.2
    radius: float = 0


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    pen: float = 0.2


class Line(NamedTuple):
    """A line through points. With a fill it is a closed shape."""

    points: tuple[Point, ...]
    stroke: str = INK
    pen: float = 0.2
    fill: str = ""
    dash: tuple[float, ...] = ()


class Text(NamedTuple):
    """One line of plain text, with its baseline at y; or, if `upwards`, at x."""

    x: float
    y: float
    text: str
    size: float
    bold: bool = False
    anchor: Anchor = "start"
    fill: str = INK
    upwards: bool = False


class Qr(NamedTuple):
    """A QR code. Its quiet zone lies outside `size`."""

    x: float
    y: float
    size: float
    text: str


class Group(NamedTuple):
    """Shapes moved and scaled together. Given as a function, they are made only when drawn."""

    x: float
    y: float
    shapes: "Sequence[Shape] | Callable[[], Sequence[Shape]]"
    scale: float = 1

    def members(self) -> "Sequence[Shape]":
        return self.shapes() if callable(self.shapes) else self.shapes


Shape = Rect | Circle | Line | Text | Qr | Group


class Page(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def segment(x1: float, y1: float, x2: float, y2: float, stroke: str = INK, pen: float = 0.2) -> Line:
    return Line(((x1, y1), (x2, y2)), stroke, pen)


def tint(colour: str, strength: float) -> str:
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()
