"""Sheets to count a real machine on: all its boxes, or the evening's few with what they should hold."""

from collections.abc import Sequence
from pathlib import Path

from kitgen.base.outputs import write_output
from kitgen.base.text import sentence
from kitgen.canvas.document import Document
from kitgen.canvas.render import save_pages
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, TINT, WHITE, Page, Rect, Shape, Text, segment
from kitgen.canvas.stock import PAPERS, read_paper
from kitgen.canvas.type import centred, size_to_fit
from kitgen.canvas.typefaces import FontChoice
from kitgen.errors import KitgenError
from kitgen.kits.kit import Box, Kit
from kitgen.kits.rule import Counts
from kitgen.languages.catalogue import colour_word, number, tr, tr_count
from kitgen.languages.load import LanguageChoice
from kitgen.logbook.machine import Machine
from kitgen.logbook.recounting import opened_since_counted
from kitgen.pictures.boards import Artist
from kitgen.pictures.edition import Edition
from kitgen.results.count_sheets import count_sheet_rows
from kitgen.spreadsheets.csv_files import csv_text
from kitgen.spreadsheets.xlsx_files import xlsx_bytes

#: As many as fit on one page, and in a quarter of an hour.
_MOST_RECOUNTED = 12
_HEAD = 12


def count_sheet(
    machine: Machine, path: str | Path, paper: str = "a4", *, language: LanguageChoice = None, font: FontChoice = None
) -> list[str]:
    """Write a blank sheet of every box: a PDF to write on, or CSV or xlsx to type in. Returns any notes on fonts."""
    path, kit, edition = Path(path), machine.kit, Edition(language, font)
    if (kind := path.suffix.lower()) not in (".pdf", ".csv", ".xlsx"):
        raise KitgenError(f"Can't tell what kind of file {path} should be. End its name with .pdf, .csv or .xlsx.")
    if kind != ".pdf":
        rows = count_sheet_rows(kit)
        write_output(path, xlsx_bytes(rows, "Counts") if kind == ".xlsx" else csv_text(rows).encode("utf-8-sig"))
        return []
    with edition.in_use(kit):
        document = _started(machine, title := tr("Count sheet"), paper)
        document.paragraph(
            tr("Tip out one {box} at a time, and write how many it has of each colour.", **kit.words.gaps)
        )
        _Grid(document, kit, 9.5).put([(box, None, "") for box in kit.boxes])
        save_pages(document.pages(), path, title)
    return edition.notes(kit)


def recount_pages(machine: Machine, paper: str) -> list[Page]:
    with machine.transaction():
        state, opened = machine.state, opened_since_counted(machine)
    document, gaps = _started(machine, tr("Recount"), paper), machine.kit.words.gaps
    if not state.tracked:
        document.paragraph(tr("Some games have only a result, so the real {boxes} may hold other {beads}.", **gaps))
    if not opened:
        document.paragraph(tr("No {box} has been opened since it was last counted.", **gaps))
        return document.pages()
    document.paragraph(
        tr(
            "Count these {boxes}, from the top. The small numbers are what each should hold. Write what you find "
            "under them, for every colour.",
            **gaps,
        )
    )
    rows = [
        (
            box,
            state.counts(box),
            tr("A surprise") if has_surprised else tr_count("Opened {count} time", "Opened {count} times", times),
        )
        for box, times, has_surprised in opened[:_MOST_RECOUNTED]
    ]
    _Grid(document, machine.kit, 15).put(rows)
    if others := len(opened[_MOST_RECOUNTED:]):
        document.paragraph(
            tr_count(
                "{count} more {box} has been opened, less often.",
                "{count} more {boxes} have been opened, less often.",
                others,
                **gaps,
            )
        )
    return document.pages()


def _started(machine: Machine, title: str, paper: str) -> Document:
    document = Document(PAPERS[read_paper(paper)], f"{machine.name} · {title}")
    document.title(title, machine.name)
    document.paragraph(tr("Date: __________   Counted by: ____________________"))
    return document


class _Grid:
    def __init__(self, document: Document, kit: Kit, height: float) -> None:
        self._document, self._kit, self._artist, self._height = document, kit, Artist(kit), height
        self._left = 2.2 * height + 9
        self._step = min(24, (document.width - self._left) / len(kit.colours))

    def put(self, rows: Sequence[tuple[Box, Counts | None, str]]) -> None:
        """Each has a box, what it should hold if that is to be shown, and a note."""
        document = self._document
        if any(self._kit.twin_colours(box) for box, _, _ in rows):
            document.paragraph(
                tr("A colour marked “with” makes the same move as the one named, turned round. The two are added up.")
            )
        for place, row in enumerate(rows):
            if not place or document.room < self._height:
                document.put(self._head(), _HEAD + self._height, -self._height)
            document.put(self._row(*row), self._height)
        document.put([], 0, 3)

    def _head(self) -> list[Shape]:
        shapes: list[Shape] = [Text(0, _HEAD - 2, sentence(self._kit.words.gaps["box"]), 3.3, True)]
        for place, (name, colour) in enumerate(self._kit.colours.items()):
            x, word = self._left + (place + 0.5) * self._step, colour_word(name)
            shapes += self._artist.bead(colour, x, 3.6, 2.8)
            shapes.append(centred(x, _HEAD - 2.8, word, size_to_fit(word, self._step - 1, 3)))
        return shapes

    def _row(self, box: Box, counts: Counts | None, note: str) -> list[Shape]:
        kit, artist, height, step = self._kit, self._artist, self._height, self._step
        shapes: list[Shape] = [
            segment(0, 0, self._left, 0, RULE, 0.2),
            artist.fitted(artist.position(box.position), 0, 0.8, height - 1.6, height - 1.6),
            Text(height + 0.5, height / 2 + (0 if note else 1.4), box.id, 4, True),
            Text(height + 0.5, height / 2 + 4.5, note, size_to_fit(note, self._left - height - 2, 2.8), fill=SOFT_INK),
        ]
        small = {name: tr("with {mark}", mark=kit.colours[to].mark) for name, (_, to) in kit.twin_colours(box).items()}
        small |= dict(zip(box.colours, map(number, counts) if counts else [""] * len(box.colours), strict=True))
        for place, name in enumerate(kit.colours):
            x = self._left + place * step
            shapes.append(Rect(x, 0, step, height, WHITE if name in small else TINT, SOFT_INK, 0.2))
            if words := small.get(name):
                size, ink = (3.4, INK) if name in box.colours else (2.3, SOFT_INK)
                shapes.append(Text(x + 1, size + 0.4, words, size_to_fit(words, step - 2, size), fill=ink))
        return shapes
