"""Shapes as PDF."""

import io
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from kitgen.canvas.bundled import font, is_plain
from kitgen.canvas.pdf_parts import PEN, Parts
from kitgen.canvas.qr import MODULES, dark_runs
from kitgen.canvas.shapes import Circle, Group, Line, Page, Qr, Rect, Shape, Text
from kitgen.canvas.type import text_width
from kitgen.languages.catalogue import language_tag, tr

if TYPE_CHECKING:
    from kitgen.canvas.pdf_text import ShapedText

# How far a Bézier curve's handles reach, as a share of the radius, for a quarter circle.
_HANDLE = 0.5523
# /Duplex came with PDF 1.7, and /PrintScaling with 1.6.
_VERSION = (1, 7)
_MOST_REMEMBERED = 2000
# reportlab's settings, and its place in each font file, are shared by all threads.
_saving = threading.Lock()


def pdf_bytes(pages: Iterable[Page], title: str, page_done: Callable[[], None] = lambda: None) -> bytes:
    """The same pages always give the same bytes."""
    data = io.BytesIO()
    # Without a first font of ours, the file would name Helvetica and not embed it.
    canvas = Canvas(
        data,
        invariant=1,
        pageCompression=1,
        initialFontName=font(False),  # type: ignore[arg-type]
        pdfVersion=_VERSION,
        lang=language_tag(),
    )
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject(tr("Print at 100% (actual size)."))
    canvas.setCreator("kitgen")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "Simplex")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    writer = _Writer(canvas)
    for page in pages:
        writer.add(page)
        page_done()
    writer.finish()
    # ASCII85 makes the file a quarter bigger, and takes longer than all the drawing.
    with _saving:
        usual, rl_config.useA85 = rl_config.useA85, 0
        try:
            canvas.save()
        finally:
            rl_config.useA85 = usual
    return data.getvalue()


class _Writer:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas, self._parts = canvas, Parts()
        self._pages: list[tuple[tuple[float, float], str]] = []
        self._lines: dict[tuple[str, bool], str] = {}
        # Groups already drawn, by `id` of their shapes. The shapes are held too, so that Python can't reuse the id.
        self._groups: dict[int, tuple[Sequence[Shape], str]] = {}
        self._shaped: ShapedText | None = None

    def add(self, page: Page) -> None:
        in_millimetres = f"{mm:.7f} 0 0 {-mm:.7f} 0 {page.height * mm:.4f} cm {PEN}"
        self._pages.append(((page.width * mm, page.height * mm), f"{in_millimetres}\n{self._draw(page.shapes)}"))

    def finish(self) -> None:
        self._parts.write(self._canvas, self._pages)
        if self._shaped:
            self._shaped.add_fonts(self._canvas)

    def _draw(self, shapes: Sequence[Shape]) -> str:
        drawn = []
        for shape in shapes:
            if isinstance(shape, Group):
                place = f"{shape.scale:.4f} 0 0 {shape.scale:.4f} {_numbers(shape.x, shape.y)}"
                drawn.append(f"q {place} cm {self._group(shape.members())} Q")
            elif isinstance(shape, Text):
                drawn.append(self._text(shape))
            elif isinstance(shape, Qr):
                module = f"{shape.size / MODULES:.5f}"
                runs = " ".join(f"{column} {row} {length} 1 re" for column, row, length in dark_runs(shape.text))
                drawn.append(f"q {module} 0 0 {module} {_numbers(shape.x, shape.y)} cm 0 g {runs} f Q")
            else:
                drawn.append(_operators(shape))
        return "\n".join(drawn)

    def _group(self, shapes: Sequence[Shape]) -> str:
        if id(shapes) not in self._groups:
            if len(self._groups) >= _MOST_REMEMBERED:
                self._groups.clear()  # Otherwise a big kit's boards would all stay in memory.
            self._groups[id(shapes)] = shapes, self._parts.add(self._draw(shapes))
        return self._groups[id(shapes)][1]

    def _text(self, text: Text) -> str:
        back = text_width(text.text, text.size, text.bold) * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        size = f"{text.size:.3f}"
        if text.upwards:
            place = f"0 -{size} -{size} 0 {_numbers(text.x, text.y + back)}"
        else:
            place = f"{size} 0 0 -{size} {_numbers(text.x - back, text.y)}"
        if (line := (text.text, text.bold)) not in self._lines:
            self._lines[line] = self._line(*line)
        return f"q {place} cm {_rgb(text.fill)} rg {self._lines[line]} Q"

    def _line(self, text: str, bold: bool) -> str:
        if not is_plain(text, bold):
            from kitgen.canvas.pdf_text import ShapedText

            self._shaped = self._shaped or ShapedText(self._parts)
            return self._shaped.operators(text, bold)
        line = self._canvas.beginText(0, 0)
        line.setFont(font(bold), 1, 1)
        line.textOut(text)
        return str(line.getCode())


def _numbers(*values: float) -> str:
    return " ".join([f"{value:.3f}".rstrip("0").rstrip(".") for value in values])


@cache
def _rgb(colour: str) -> str:
    return _numbers(*(part / 255 for part in bytes.fromhex(colour[1:])))


def _rounded(x: float, y: float, width: float, height: float, radius: float) -> str:
    right, bottom, near = x + width, y + height, radius * (1 - _HANDLE)
    return (
        f"{_numbers(x + radius, y)} m "
        f"{_numbers(right - radius, y)} l {_numbers(right - near, y, right, y + near, right, y + radius)} c "
        f"{_numbers(right, bottom - radius)} l "
        f"{_numbers(right, bottom - near, right - near, bottom, right - radius, bottom)} c "
        f"{_numbers(x + radius, bottom)} l {_numbers(x + near, bottom, x, bottom - near, x, bottom - radius)} c "
        f"{_numbers(x, y + radius)} l {_numbers(x, y + near, x + near, y, x + radius, y)} c h"
    )


# A pack draws the same few shapes thousands of times, so their operators are written out once, and
# not built again through reportlab's path objects.
@lru_cache(maxsize=2048, typed=True)
def _operators(shape: Rect | Circle | Line) -> str:
    if isinstance(shape, Line):
        first, *rest = (_numbers(*point) for point in shape.points)
        path = f"{first} m {' '.join(f'{point} l' for point in rest or [first])}{' h' if shape.fill else ''}"
    elif isinstance(shape, Circle):
        x, y, radius = shape[:3]
        path = _rounded(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    else:
        path = _rounded(*shape[:4], shape.radius) if shape.radius else f"{_numbers(*shape[:4])} re"
    fill = f"{_rgb(shape.fill)} rg " if shape.fill else ""
    stroke = f"{_rgb(shape.stroke)} RG {_numbers(shape.pen)} w " if shape.stroke else ""
    painted = f"{fill}{stroke}{path} {'B' if fill and stroke else 'f' if fill else 'S' if stroke else 'n'}"
    return f"q [{_numbers(*shape.dash)}] 0 d {painted} Q" if isinstance(shape, Line) and shape.dash else painted
