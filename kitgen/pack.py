"""Which files make up a kit's pack, and writing them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.drawing.colour_vision import confusable
from kitgen.drawing.render import save_pages
from kitgen.drawing.shapes import Page
from kitgen.files import file_stem, write_file
from kitgen.kits.kit import Kit
from kitgen.kits.kit_file import kit_toml
from kitgen.printing.board import board_pages
from kitgen.printing.challenge_cards import challenge_card_pages
from kitgen.printing.index import index_pages
from kitgen.printing.job import Job, PrintOptions
from kitgen.printing.lesson import lesson_pages
from kitgen.printing.paper_machine import paper_machine_pages
from kitgen.printing.scan_card import scan_card_pages
from kitgen.printing.score_sheets import score_sheet_pages
from kitgen.printing.setup import setup_pages
from kitgen.printing.sheets import drawer_pages, label_pages, printer_test_pages
from kitgen.text import listed
from kitgen.web.page import MOST_BOARDS, fits_in_a_page, web_page

# A document with no pages for a kit is left out of its pack.
_DOCUMENTS: dict[str, tuple[Callable[[Job], list[Page]], str]] = {
    "test-page": (printer_test_pages, "checks the printer's scale"),
    "setup": (setup_pages, "shopping list, rules and fill list"),
    "labels": (label_pages, "the labels"),
    "drawers": (drawer_pages, "an ID for each drawer's end"),
    "board": (board_pages, "board, pieces, paper tokens and mat"),
    "index": (index_pages, "from any board to its label"),
    "scan-card": (scan_card_pages, "for a USB scanner"),
    "paper-machine": (paper_machine_pages, "the whole machine, for a die and a pencil"),
    "lesson": (lesson_pages, "teacher's guide, worksheet and answers"),
    "challenge-cards": (challenge_card_pages, "games that find the machine's mistakes"),
    "score-sheets": (score_sheet_pages, "a sheet a team"),
}


class Written(NamedTuple):
    """One part of a pack. As PNG or SVG it has a file for each sheet."""

    paths: list[Path]
    sheets: int
    about: str


class Pack:
    """A kit's pack, checked and laid out but not yet written."""

    def __init__(self, kit: Kit, options: PrintOptions) -> None:
        self.kit, self._job = kit, Job(kit, options)
        self._whole = options.only is None
        self._has_page = self._whole and fits_in_a_page(kit)
        wanted = _DOCUMENTS if self._whole else {"reprint": (label_pages, "the labels asked for")}
        laid_out = {name: (pages(self._job), about) for name, (pages, about) in wanted.items()}
        self._documents = {name: document for name, document in laid_out.items() if document[0]}
        self.sheets = sum(len(pages) for pages, _ in self._documents.values())

    @property
    def notes(self) -> list[str]:
        notes = list(self._job.notes)
        if pairs := confusable(self.kit.colours.values()):
            notes.append(
                f"Colour-blind pupils may mix up {listed((f'{a} with {b}' for a, b in pairs), most=4)}. The labels "
                f"have marks, but {self.kit.words.beads} don't: use the paper tokens, or other --colours."
            )
        if self._whole and self.kit.rule.last_only and "paper-machine" not in self._documents:
            notes.append("There is no paper machine: a die and a pencil can't stand in for this kit.")
        if self._whole and not self._has_page:
            notes.append(f"There is no referee.html: a page holds {MOST_BOARDS:,} boards at most.")
        return notes

    def write(self, out: Path, sheet_done: Callable[[], None] = lambda: None) -> list[Written]:
        """Write into OUT/KIT/. Each file appears whole or not at all."""
        folder, written = out / file_stem(self.kit.name), []
        for name, (pages, about) in self._documents.items():
            title = f"{self.kit.title}: {name.replace('-', ' ')}"
            paths = save_pages(pages, folder / f"{name}.{self._job.format}", title, page_done=sheet_done)
            written.append(Written(paths, len(pages), about))
        if not self._whole:
            return written
        texts = {"kit.toml": (kit_toml(self.kit.recipe), "the kit as printed, for `new --kit` and reprints")}
        if self._has_page:
            texts["referee.html"] = (web_page(self.kit), "the referee, for any browser")
        for name, (text, about) in texts.items():
            write_file(folder / name, text.encode())
            written.append(Written([folder / name], 0, about))
        return written


def print_pack(kit: Kit, out: Path | str = "output", **options: Any) -> list[Written]:
    """Write a kit's pack into OUT/KIT/. The options are those of PrintOptions."""
    return Pack(kit, PrintOptions(**options)).write(Path(out))
