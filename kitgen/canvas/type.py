"""Measuring, fitting and wrapping text. What only other scripts need is imported when they turn up."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from unicodedata import bidirectional

from reportlab.pdfbase import pdfmetrics

from kitgen.canvas.bundled import font, is_plain
from kitgen.canvas.shapes import INK, Anchor, Text

#: The height of a capital letter, as a share of the text's size.
CAP_HEIGHT = 0.713
# No-break spaces are part of a word.
_WORD = re.compile(r"[\S\u00a0\u2007\u202f]+")


@lru_cache(maxsize=8192)
def _plain_width(text: str, bold: bool) -> float | None:
    return pdfmetrics.stringWidth(text, font(bold), 1) if is_plain(text, bold) else None


def text_width(text: str, size: float, bold: bool = False) -> float:
    if (width := _plain_width(text, bold)) is None:
        from kitgen.canvas.shaping import shaped

        width = shaped(text, bold).width
    return width * size


def size_to_fit(text: str, width: float, largest: float, bold: bool = False) -> float:
    return min(largest, width / max(text_width(text, 1, bold), 1e-9))


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width + 1e-6:
        return text
    if is_plain(text, bold):
        letters = tuple(text)
    else:
        from kitgen.canvas.breaks import clusters

        letters = clusters(text)
    if len(letters) <= 1:
        return text
    # A search by halves, as shaping a long text once for each of its letters would be slow.
    fitting = bisect(
        range(1, len(letters)), width + 1e-6, key=lambda count: text_width("".join(letters[:count]) + "…", size, bold)
    )
    kept = "".join(letters[:fitting])
    directions = [way for way in map(bidirectional, kept) if way in ("L", "R", "AL")]
    # Without the right-to-left mark, the dots would stand at the start of an Arabic name.
    return f"{kept}…\u200f" if directions and directions[-1] != "L" else f"{kept}…"


def centred(x: float, y: float, text: str, size: float, bold: bool = False, fill: str = INK) -> Text:
    """Text whose capitals have their middle at the point."""
    return Text(x, y + size * CAP_HEIGHT / 2, text, size, bold, "middle", fill)


def wrapped(text: str, width: float, size: float, bold: bool = False, indent: float = 0) -> list[str]:
    """Lines no wider than `width`; the first has `indent` less."""
    lines = [""]
    for space, word in _pieces(text, width - indent, size, bold):
        longer = f"{lines[-1]}{space}{word}" if lines[-1] else word
        if lines[-1] and text_width(longer, size, bold) > width - (indent if len(lines) == 1 else 0):
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def _pieces(text: str, width: float, size: float, bold: bool) -> Iterator[tuple[str, str]]:
    """The pieces between which a line may break, each with the space (or "") that joins it to the one before."""
    for word in _WORD.findall(text):
        if is_plain(word, bold):
            yield " ", word
        else:
            from kitgen.canvas.breaks import pieces

            for number, piece in enumerate(pieces(word, text_width(word, size, bold) > width)):
                yield "" if number else " ", piece


def lines_of_text(
    text: str, x: float, top: float, width: float, size: float, bold: bool = False, anchor: Anchor = "start"
) -> tuple[list[Text], float]:
    """Wrapped text, and its height. A word that is too long for the width is made smaller."""
    lines = wrapped(text, width, size, bold) if text else []
    shapes = [
        Text(x, top + size * (0.95 + 1.2 * number), line, size_to_fit(line, width, size, bold), bold, anchor)
        for number, line in enumerate(lines)
    ]
    return shapes, size * 1.2 * len(lines)
