"""Shaped text in a PDF: outlines to see, and over them the typed letters, invisible, to search and copy."""

from functools import lru_cache
from itertools import groupby

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream
from reportlab.pdfgen.canvas import Canvas

from kitgen.canvas.direction import CONTROLS
from kitgen.canvas.font_files import EM, FontFile
from kitgen.canvas.pdf_parts import Parts
from kitgen.canvas.shaping import Run, shaped
from kitgen.canvas.typefaces import note_missing

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# The most that one block of a ToUnicode map may hold.
_LETTERS_A_FONT = 100


class ShapedText:
    """Writes one document's shaped text, and collects its letters for the invisible fonts that `add_fonts` adds."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._codes: dict[str, int] = {}

    def operators(self, text: str, bold: bool) -> str:
        """The PDF operators that draw a line at size 1, from the origin, with y running up."""
        line = shaped(text, bold)
        note_missing(line.missing)
        glyphs = [
            f"q 1 0 0 1 {glyph.x} {glyph.y} cm {self._parts.add_glyph(outline)} Q"
            for glyph in line.glyphs
            if (outline := _outline(glyph.font, glyph.number, bold))
        ]
        typed = " ".join(map(self._typed, line.runs))
        return f"BT {typed} ET {1 / EM:.11f} 0 0 {1 / EM:.11f} 0 0 cm {' '.join(glyphs)}"

    def _typed(self, run: Run) -> str:
        # Viewers expect letters in the order that they stand in, and turn Arabic and Hebrew round themselves.
        letters = CONTROLS.sub("", run.text)
        letters = letters[::-1].translate(_MIRRORED) if run.right_to_left else letters
        if not letters or run.width <= 0:
            return ""
        codes = [divmod(self._codes.setdefault(letter, len(self._codes)), _LETTERS_A_FONT) for letter in letters]
        shown = [
            f"/Typed{font} 1 Tf <{bytes(code + 1 for _, code in same).hex()}> Tj"
            for font, same in groupby(codes, lambda code: code[0])
        ]
        return f"{2 * run.width / EM / len(letters):.4f} 0 0 1 {run.x / EM:.4f} 0 Tm {' '.join(shown)}"

    def add_fonts(self, canvas: Canvas) -> None:
        """Fonts whose every letter is blank, and half as wide as it is high."""
        document, letters = canvas._doc, list(self._codes)  # type: ignore[attr-defined]
        blank = document.Reference(PDFStream(content="500 0 0 -200 500 800 d1"))
        for number, first in enumerate(range(0, len(letters), _LETTERS_A_FONT)):
            some = letters[first : first + _LETTERS_A_FONT]
            font = {
                "Type": "/Font",
                "Subtype": "/Type3",
                "FontBBox": "[0 -200 500 800]",
                "FontMatrix": "[0.001 0 0 0.001 0 0]",
                "CharProcs": PDFDictionary({"blank": blank}),
                "Encoding": f"<< /Differences [1{' /blank' * len(some)}] >>",
                "FirstChar": 1,
                "LastChar": len(some),
                "Widths": f"[{'500 ' * len(some)}]",
                "ToUnicode": document.Reference(PDFStream(content=_to_unicode(some))),
            }
            document.idToObject["BasicFonts"].dict[f"Typed{number}"] = document.Reference(PDFDictionary(font))


def _to_unicode(letters: list[str]) -> str:
    pairs = "\n".join(f"<{code:02x}> <{letter.encode('utf-16-be').hex()}>" for code, letter in enumerate(letters, 1))
    return (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n"
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n"
        "1 begincodespacerange <00> <ff> endcodespacerange\n"
        f"{len(letters)} beginbfchar\n{pairs}\nendbfchar\n"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    )


@lru_cache(maxsize=2048)
def _outline(font: FontFile, glyph: int, bold: bool) -> str:
    steps = [
        " ".join([*(str(round(value)) for value in values), _OPERATORS[step]])
        for step, values in font.outline(glyph, bold)
    ]
    return f"{' '.join(steps)} f" if steps else ""
