"""Text that isn't plain, as placed glyphs: in the right order, joined, and each from a font that has it."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import uharfbuzz as hb

from kitgen.canvas.breaks import clusters
from kitgen.canvas.bundled import fallback_path, font_path
from kitgen.canvas.direction import left_to_right, levels
from kitgen.canvas.font_files import EM, FontFile
from kitgen.canvas.typefaces import fonts_in_use
from kitgen.languages.catalogue import is_right_to_left, language_tag

#: By category: a space for controls and line ends, and the replacement sign for half of a surrogate pair.
_STAND_INS = {"Cc": " ", "Zl": " ", "Zp": " ", "Cs": "\ufffd"}
_COMMON = "Zyyy"
# Scripts that plain text is made of. Andika has only the few Greek letters that phonetics uses.
_PLAIN_SCRIPTS = (_COMMON, "Latn", "Cyrl")


class Glyph(NamedTuple):
    """Its place is in parts of an EM from the start of the line, with y running up."""

    font: FontFile
    number: int
    x: int
    y: int


class Run(NamedTuple):
    """Text in one font, script and direction, as it was typed."""

    text: str
    right_to_left: bool
    x: int
    width: int


class _Span(NamedTuple):
    start: int
    end: int
    level: int
    font: FontFile
    script: str


class Shaped(NamedTuple):
    glyphs: tuple[Glyph, ...]
    runs: tuple[Run, ...]
    #: As a share of the text's size.
    width: float
    #: The stretches of letters that no font has.
    missing: tuple[str, ...]


def shaped(text: str, bold: bool) -> Shaped:
    """In the fonts and the language that are in use."""
    return _shaped(text, bold, (*_bundled(bold), *fonts_in_use()), language_tag(), is_right_to_left())


@cache
def _bundled(bold: bool) -> tuple[FontFile, FontFile]:
    return FontFile(font_path(bold)), FontFile(fallback_path(bold))


@lru_cache(maxsize=1024)
def _shaped(text: str, bold: bool, fonts: tuple[FontFile, ...], language: str, right_to_left: bool) -> Shaped:
    line = "".join(_STAND_INS.get(unicodedata.category(letter), letter) for letter in text)
    spans, glyphs, runs, missing, x = _spans(line, fonts, right_to_left), [], [], set(), 0
    for span in (spans[number] for number in left_to_right([span.level for span in spans])):
        buffer, left = _buffer(line, span.start, span.end), x
        buffer.direction, buffer.script, buffer.language = "rtl" if span.level % 2 else "ltr", span.script, language
        # Plain lines have no kerning or ligatures, so turn them off here for the same letters, to look alike.
        plain = span.font is fonts[0] and span.script in _PLAIN_SCRIPTS
        hb.shape(span.font.shaper(bold), buffer, {"kern": not plain, "liga": not plain})
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
            glyphs.append(Glyph(span.font, glyph.codepoint, x + place.x_offset, place.y_offset))
            if not glyph.codepoint:
                missing.add(glyph.cluster)
            # A slide's text is drawn by the computer that shows it, so a missing Chinese letter needs its true room.
            wide = not glyph.codepoint and unicodedata.east_asian_width(line[glyph.cluster]) in ("W", "F")
            x += EM if wide else place.x_advance
        runs.append(Run(line[span.start : span.end], bool(span.level % 2), left, x - left))
    stretches = groupby(enumerate(line), lambda letter: letter[0] in missing)
    words = tuple("".join(letter for _, letter in letters) for lacking, letters in stretches if lacking)
    return Shaped(tuple(glyphs), tuple(runs), x / EM, words)


def _spans(line: str, fonts: Sequence[FontFile], right_to_left: bool) -> list[_Span]:
    letters = clusters(line)
    starts, scripts = list(accumulate(map(len, letters), initial=0)), _scripts(letters)
    level_at, chosen = levels(line, right_to_left), _choose_fonts(letters, scripts, fonts)
    spans = []
    for style, same in groupby(range(len(letters)), lambda n: (level_at[starts[n]], chosen[n], scripts[n])):
        numbers = list(same)
        spans.append(_Span(starts[numbers[0]], starts[numbers[-1] + 1], *style))
    return spans


def _scripts(letters: Sequence[str]) -> list[str]:
    scripts: list[str] = []
    for letter in letters:
        script = _script(letter)
        # Arabic's stretching stroke and Japanese's long vowel belong to the word that they are in.
        scripts.append(scripts[-1] if script == _COMMON and scripts and letter[0].isalpha() else script)
    return scripts


@lru_cache(maxsize=4096)
def _script(letter: str) -> str:
    (buffer := _buffer(letter, 0, len(letter))).guess_segment_properties()
    return buffer.script or _COMMON


def _choose_fonts(letters: Sequence[str], scripts: Sequence[str], fonts: Sequence[FontFile]) -> list[FontFile]:
    """A font for each letter: the first with all of its script in the line, or else its word, or else the letter."""
    able = [[font for font in fonts if _has(font, letter)] for letter in letters]

    def with_all(numbers: Sequence[int]) -> list[FontFile]:
        return [font for font in fonts if all(font in able[n] or not able[n] for n in numbers)]

    # Plain scripts get their font word by word, so that one rare letter doesn't change a whole sentence's.
    for_line = {
        script: with_all([n for n, other in enumerate(scripts) if other == script])
        for script in set(scripts).difference(_PLAIN_SCRIPTS)
    }
    chosen = []
    for script, same in groupby(range(len(letters)), scripts.__getitem__):
        word = list(same)
        best = [] if script == _COMMON else for_line.get(script) or with_all(word)
        chosen += [(best or able[n])[0] if able[n] else fonts[0] for n in word]
    return chosen


@lru_cache(maxsize=8192)
def _has(font: FontFile, letter: str) -> bool:
    # Shaping finds a letter that the font builds from parts, or has only ready-made.
    (buffer := _buffer(letter, 0, len(letter))).guess_segment_properties()
    hb.shape(font.shaper(False), buffer)
    return all(glyph.codepoint for glyph in buffer.glyph_infos)


def _buffer(line: str, start: int, end: int) -> hb.Buffer:
    """A HarfBuzz buffer for part of a line. It sees the whole line, so that letters join across a change of font."""
    buffer = hb.Buffer()
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.cluster_level = hb.BufferClusterLevel.CHARACTERS
    buffer.add_codepoints(list(map(ord, line)), start, end - start)
    return buffer
