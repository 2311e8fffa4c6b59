"""The pieces of a PDF's pages, so that a drawing which comes again and again is stored once."""

import re
from collections import Counter
from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

# The bytes that a part's repeats must add up to before it is stored once, as a PDF form. A form costs some hundreds of
# bytes, and compression deals well with small repeats.
_WORTH_A_FORM = 12_000
# The same for a glyph. It is lower, as a glyph's repeats are too far apart for compression to see.
_WORTH_A_GLYPH = 1500
# A form must have a box, which clips it. This is past the edge of any page or glyph.
_REACH = 10_000
#: Round joins and ends. Some viewers don't carry these into a form.
PEN = "1 j 1 J"
# Stands on each side of a part's number.
_MARK = "\0"
_CALL = re.compile(r"\n/FormXob\.(\d+) Do\n")


class Parts:
    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}
        self._glyphs: set[str] = set()

    def add_glyph(self, operators: str) -> str:
        self._glyphs.add(operators)
        return self.add(operators)

    def add(self, operators: str) -> str:
        """What to write in place of the operators, which may themselves hold such stand-ins."""
        return f"{_MARK}{self._numbers.setdefault(operators, str(len(self._numbers)))}{_MARK}"

    def write(self, canvas: Canvas, pages: Sequence[tuple[tuple[float, float], str]]) -> None:
        """Put the pages, each a size and its operators, on the canvas."""
        contents = [*self._numbers, *(operators for _, operators in pages)]
        uses = Counter(number for operators in contents for number in operators.split(_MARK)[1::2])
        written: dict[str, str] = {}

        def in_full(operators: str) -> str:
            pieces = operators.split(_MARK)
            pieces[1::2] = [written[number] if uses[number] > 1 else written.pop(number) for number in pieces[1::2]]
            return "".join(pieces)

        # Parts are numbered after the parts inside them, so those have been written out by the time they are needed.
        for operators, number in self._numbers.items():
            written[number] = in_full(operators)
            worth = _WORTH_A_GLYPH if operators in self._glyphs else _WORTH_A_FORM
            if (uses[number] - 1) * len(written[number]) > worth:
                canvas.beginForm(number, -_REACH, -_REACH, _REACH, _REACH)
                _put(canvas, f"{PEN} {written[number]}")
                canvas.endForm()
                written[number] = f"\n/FormXob.{number} Do\n"
        for size, operators in pages:
            canvas.setPageSize(size)
            _put(canvas, in_full(operators))
            canvas.showPage()


def _put(canvas: Canvas, operators: str) -> None:
    for place, piece in enumerate(_CALL.split(operators)):
        if place % 2:
            canvas.doForm(piece)
        else:
            canvas.addLiteral(piece)
