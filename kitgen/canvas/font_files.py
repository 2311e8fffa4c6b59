"""Reading a font file, and refusing one that can't be printed with."""

import struct
from pathlib import Path

import uharfbuzz as hb

from kitgen.base.files import read_bytes
from kitgen.errors import KitgenError

MAX_FONT_BYTES = 200_000_000
#: Outlines and advances are in this many parts of the text's size, whatever the font's own units.
EM = 2048

_KINDS = "Use a TrueType or OpenType font: a .ttf, .otf or .ttc file."
_REGULAR, _BOLD = 400, 700
# How much thicker the strokes of a font with no bold are made, as a share of the text's size.
_THICKENING = 0.025


class FontFile:
    """A checked font. Of a collection (.ttc), it is the first."""

    def __init__(self, path: Path) -> None:
        self.path = path
        face = hb.Face(_checked_bytes(path))
        self._weights = {False: _at_weight(face, _REGULAR), True: _at_weight(face, _BOLD)}
        if not any(self.outline(self._weights[False].get_nominal_glyph(code) or 0, False) for code in _sample(face)):
            if any(len(face.reference_table(tag)) for tag in ("CBDT", "EBDT", "bdat", "sbix", "COLR", "SVG ")):
                raise KitgenError(
                    f"The font {path} has only bitmaps or colour pictures, and kitgen prints outlines. "
                    "Use another font. For emoji, use a black-and-white one, such as Noto Emoji."
                )
            raise KitgenError(f"The font {path} has no letters that kitgen can read. It may be damaged. {_KINDS}")

    def shaper(self, bold: bool) -> hb.Font:
        return self._weights[bold]

    def outline(self, glyph: int, bold: bool) -> list[tuple[str, tuple[float, ...]]]:
        """Steps M, L, C and Z, as in SVG but with y running up."""
        steps: list[tuple[str, tuple[float, ...]]] = []

        def curve(x1: float, y1: float, x: float, y: float, _: None) -> None:
            # PDF has only cubic curves.
            x0, y0 = steps[-1][1][-2:]
            steps.append(("C", ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x + 2 * x1) / 3, (y + 2 * y1) / 3, x, y)))

        pen = hb.DrawFuncs()
        pen.set_move_to_func(lambda x, y, _: steps.append(("M", (x, y))))
        pen.set_line_to_func(lambda x, y, _: steps.append(("L", (x, y))))
        pen.set_quadratic_to_func(curve)
        pen.set_cubic_to_func(lambda *values: steps.append(("C", values[:6])))
        pen.set_close_path_func(lambda _: steps.append(("Z", ())))
        self._weights[bold].draw_glyph(glyph, pen, None)
        return steps


def _sample(face: hb.Face) -> list[int]:
    codes = sorted(face.unicodes)
    return codes[:: len(codes) // 50 + 1]


def _at_weight(face: hb.Face, weight: int) -> hb.Font:
    font = hb.Font(face)
    font.scale = (EM, EM)
    # Set a variable font's weight even for regular text, as its default may be its thinnest.
    if any(axis.tag == "wght" and axis.min_value <= weight <= axis.max_value for axis in face.axis_infos):
        font.set_variations({"wght": weight})
    elif weight == _BOLD and font.get_style_value(hb.StyleTag.WEIGHT) < 600:
        font.synthetic_bold = (_THICKENING, _THICKENING, True)
    return font


def _checked_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise KitgenError(f"{path} is a folder, not a font. Name one of the .ttf, .otf or .ttc files in it.")
    if path.exists() and not path.is_file():
        raise KitgenError(f"{path} is not an ordinary file. {_KINDS}")
    data = read_bytes(path, "font", MAX_FONT_BYTES)
    if data.startswith((b"wOFF", b"wOF2")):
        raise KitgenError(f"{path} is a WOFF font, which is packed for web pages. {_KINDS}")
    if data.startswith(b"PK\3\4"):
        raise KitgenError(f"{path} is a zip archive, not a font. Unpack it, and name a .ttf, .otf or .ttc file in it.")
    if not data.startswith((b"\0\1\0\0", b"OTTO", b"true", b"ttcf")):
        raise KitgenError(f"{path} is {'not a font that kitgen can read' if data else 'empty'}. {_KINDS}")
    if not _is_whole(data):
        raise KitgenError(f"The font {path} is cut short or damaged. Copy or download it again.")
    return data


def _is_whole(data: bytes) -> bool:
    """Whether every table ends inside the file. HarfBuzz takes a cut-off table for empty, and would print blanks."""
    start = int.from_bytes(data[12:16]) if data.startswith(b"ttcf") else 0
    try:
        (count,) = struct.unpack_from(">H", data, start + 4)
        return all(sum(struct.unpack_from(">II", data, start + 20 + 16 * table)) <= len(data) for table in range(count))
    except struct.error:
        return False
