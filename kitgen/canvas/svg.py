"""Shapes as SVG. It uses no ids, so that any number of drawings can share a web page."""

import re
from collections.abc import Sequence
from html import escape

from kitgen.canvas.bundled import is_plain
from kitgen.canvas.qr import MODULES, dark_runs, runs_path
from kitgen.canvas.shapes import Circle, Group, Line, Page, Qr, Rect, Shape, Text
from kitgen.canvas.type import text_width
from kitgen.canvas.typefaces import note_missing

#: Few computers have Andika. Arial and its twin are nearly as wide, which counts where a viewer ignores `textLength`.
FONTS = "Andika, Arial, 'Liberation Sans', sans-serif"
# Text is set at this size and then scaled, as browsers round tiny text to whole pixels before scaling it up.
_TEXT_SIZE = 100
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg_text(page: Page) -> str:
    width, height = _n(page.width), _n(page.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" '
        f'font-family="{FONTS}" stroke-linejoin="round" stroke-linecap="round">\n'
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>\n{elements(page.shapes, True)}\n</svg>\n'
    )


def elements(shapes: Sequence[Shape], outlines: bool = False) -> str:
    """Shapes as SVG elements. With `outlines`, text that isn't plain is drawn as paths, and so needs no font."""
    return "".join([_element(shape, outlines) for shape in shapes])


def _n(value: float) -> str:
    return f"{value:.5g}" if abs(value) >= 1e-4 else "0"


def _paint(shape: Rect | Circle | Line) -> str:
    stroke = f' stroke="{shape.stroke}" stroke-width="{_n(shape.pen)}"' if shape.stroke else ""
    return f'fill="{shape.fill or "none"}"{stroke}'


def _element(shape: Shape, outlines: bool) -> str:
    match shape:
        case Rect(x, y, width, height):
            place = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}" rx="{_n(shape.radius)}"'
            return f"<rect {place} {_paint(shape)}/>"
        case Circle(x, y, radius):
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(radius)}" {_paint(shape)}/>'
        case Line(points):
            dash = f' stroke-dasharray="{" ".join(map(_n, shape.dash))}"' if shape.dash else ""
            path = "L".join(f"{_n(x)} {_n(y)}" for x, y in points) + ("Z" if shape.fill else "")
            return f'<path d="M{path}" {_paint(shape)}{dash}/>'
        case Text(x, y, text, size, bold, anchor, fill, upwards):
            place = f"translate({_n(x)} {_n(y)}) scale({_n(size / _TEXT_SIZE)}){' rotate(-90)' if upwards else ''}"
            style = f'font-size="{_TEXT_SIZE}" font-weight="{700 if bold else 400}" text-anchor="{anchor}"'
            if is_plain(text, bold):  # In whatever font the viewer has, it takes the room that was measured for it.
                style += f' textLength="{text_width(text, _TEXT_SIZE, bold):.0f}" lengthAdjust="spacingAndGlyphs"'
            elif outlines:
                return f'<g transform="{place}">{_outlined(shape, style)}</g>'
            return f'<text transform="{place}" {style} fill="{fill}">{escape(text, quote=False)}</text>'
        case Qr(x, y, size, text):
            path = runs_path(dark_runs(text))
            return f'<path transform="translate({_n(x)} {_n(y)}) scale({_n(size / MODULES)})" d="{path}"/>'
        case Group(x, y, _, scale):
            members = elements(shape.members(), outlines)
            return f'<g transform="translate({_n(x)} {_n(y)}) scale({_n(scale)})">{members}</g>'


def _outlined(text: Text, style: str) -> str:
    """Outlines to see, under the same words in no colour, to search and to read aloud."""
    from kitgen.canvas.font_files import EM
    from kitgen.canvas.shaping import shaped

    line = shaped(text.text, text.bold)
    note_missing(line.missing)
    back = line.width * EM * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
    path = "".join(
        step + " ".join(f"{x + glyph.x - back:.0f} {-y - glyph.y:.0f}" for x, y in zip(at[::2], at[1::2], strict=True))
        for glyph in line.glyphs
        for step, at in glyph.font.outline(glyph.number, text.bold)
    )
    typed = escape(_NOT_XML.sub(" ", text.text), quote=False)
    return (
        f'<path transform="scale({_n(_TEXT_SIZE / EM)})" d="{path}" fill="{text.fill}"/>'
        f'<text {style} opacity="0" textLength="{_n(line.width * _TEXT_SIZE)}">{typed}</text>'
    )
