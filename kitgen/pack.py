"""Which files make up a kit's pack, and writing them."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.drawing.colour_vision import confusable
from kitgen.drawing.render import page_files
from kitgen.drawing.shapes import Page
from kitgen.errors import KitgenError
from kitgen.files import file_stem
from kitgen.kits.checksums import labels_checksum
from kitgen.kits.kit import Kit
from kitgen.kits.kit_file import kit_toml
from kitgen.kits.load import KitChoice, as_kit
from kitgen.learning.state import state_of
from kitgen.lesson.deck import deck_bytes
from kitgen.lesson.paper import Lesson
from kitgen.lesson.slides import lesson_slides
from kitgen.outputs import Outputs
from kitgen.printing.board import board_pages
from kitgen.printing.certificate import certificate_pages
from kitgen.printing.challenge_cards import challenge_card_pages
from kitgen.printing.class_set import class_set_pages
from kitgen.printing.edition import Edition
from kitgen.printing.exhibit import exhibit_pages
from kitgen.printing.index import index_pages
from kitgen.printing.job import Job, PrintOptions
from kitgen.printing.paper_machine import paper_machine_pages
from kitgen.printing.poster import poster_pages
from kitgen.printing.scan_card import scan_card_pages
from kitgen.printing.score_sheets import score_sheet_pages
from kitgen.printing.setup import setup_pages
from kitgen.printing.sheets import drawer_pages, label_pages, printer_test_pages
from kitgen.printing.start_here import start_here_pages
from kitgen.text import counted, listed
from kitgen.web.page import MOST_BOARDS, fits_in_a_page, page_from

_KIT_FILE, _PAGE, _SLIDES = "kit.toml", "referee.html", "slides.pptx"
#: The folder in a pack for the files that a print has had to keep.
OLD = "old"
#: Only these documents' sheets count towards asking before a big print. If the lesson's counted, a longer lesson could
#: make a script stop at that question.
_GROW_WITH_THE_KIT = ("setup", "labels", "reprint", "drawers", "index", "score-sheets")

#: A document's pages and what it is for. One with no pages for a kit is left out of its pack.
_Document = tuple[list[Page], str]


def _documents(job: Job, lesson: Lesson) -> dict[str, _Document]:
    documents = {
        "class-set": (class_set_pages(job), f"all that {counted(job.pairs, 'pair')} play from"),
        "lesson": (lesson.guide_pages(), "teacher's guide, key and answers"),
        "worksheets": (lesson.worksheet_pages(), "a page for each age"),
        "certificate": (certificate_pages(job), "two to a page"),
        "poster": (poster_pages(job), "the whole machine, for the wall"),
        "exhibit": (exhibit_pages(job), "poster, volunteer's card, map and checklists"),
        "test-page": (printer_test_pages(job), "checks the printer's scale"),
        "setup": (setup_pages(job), "shopping list, rules and fill list"),
        "labels": (label_pages(job), "the labels"),
        "drawers": (drawer_pages(job), "an ID for each drawer's end"),
        "board": (board_pages(job), "board, pieces, paper tokens and mat"),
        "index": (index_pages(job), "from any board to its label"),
        "scan-card": (scan_card_pages(job), "for a USB scanner"),
        "paper-machine": (paper_machine_pages(job), "the whole machine, for a die and a pencil"),
        "challenge-cards": (challenge_card_pages(job), "games that find the machine's mistakes"),
        "score-sheets": (score_sheet_pages(job), "a sheet a team, for a longer run"),
    }
    sheets = {name: len(pages) for name, (pages, _) in documents.items() if pages}
    return {"start-here": (start_here_pages(job, sheets, lesson.ages), "what to get and what to print"), **documents}


def check_names_differ(kits: Sequence[Kit]) -> None:
    if len({file_stem(kit.name).lower() for kit in kits}) < len(kits):
        raise KitgenError("Two of these kits have the same `name`, and would share a folder. Rename one.")


class Written(NamedTuple):
    """One part of a pack. As PNG or SVG it has a file for each sheet."""

    paths: list[Path]
    sheets: int
    about: str


class Pack:
    """A kit's pack, checked and laid out but not yet written."""

    def __init__(self, kit: Kit, options: PrintOptions) -> None:
        self.edition = Edition(options.language, options.font)
        self._job = Job(kit, options)
        self.kit = self._job.kit
        self._whole = options.only is None
        self._has_page = self._whole and fits_in_a_page(self.kit)
        with self.edition.in_use(self.kit):
            self._lesson = Lesson(self._job) if self._whole else None
            if self._lesson:
                laid_out = _documents(self._job, self._lesson)
            else:
                laid_out = {"reprint": (label_pages(self._job), "the labels asked for")}
        self.documents = {name: document for name, document in laid_out.items() if document[0]}
        self._names = list(laid_out)
        self._folder_notes: list[str] = []
        self.sheets = sum(len(pages) for pages, _ in self.documents.values())
        self.sheets_to_ask_about = sum(len(laid_out[name][0]) for name in _GROW_WITH_THE_KIT if name in laid_out)

    @property
    def notes(self) -> list[str]:
        notes = [*self._folder_notes, *self._job.notes, *self.edition.notes(self.kit)]
        if self._whole and not self._job.state.tracked:
            notes.append(
                "The shopping and fill lists are approximate: some games have only a result. "
                "`kitgen status` says what to recount."
            )
        if pairs := confusable(self.kit.colours.values()):
            notes.append(
                f"Colour-blind pupils may mix up {listed((f'{a} with {b}' for a, b in pairs), most=4)}. The labels "
                f"have marks, but {self.kit.words.beads} don't: use the paper tokens, or other --colours."
            )
        if self._whole and self.kit.rule.last_only and "paper-machine" not in self.documents:
            notes.append("There is no paper machine: a die and a pencil can't stand in for this kit.")
        if self._whole and not self._has_page:
            notes.append(f"There is no referee.html: a page holds {MOST_BOARDS:,} boards at most.")
        return notes

    @property
    def file_names(self) -> list[str]:
        """What it writes, as PDF."""
        return [*(f"{name}.pdf" for name in self.documents), _SLIDES, _KIT_FILE, *[_PAGE] * self._has_page]

    def write(self, out: Path, sheet_done: Callable[[], None] = lambda: None, is_public: bool = False) -> list[Written]:
        """Write into OUT/KIT/. The pack's files are replaced all together, or not at all.

        A site has no old/ folder, so with `is_public` its earlier kit.toml stays beside the new one.
        """
        folder = out / file_stem(self.kit.name)
        earlier = self._kit_with_other_labels(folder / _KIT_FILE)
        with Outputs(folder, None if is_public else folder / OLD) as outputs, self.edition.in_use(self.kit):
            written = self._write_parts(outputs, folder, sheet_done)
            others = sorted(set(folder.iterdir()) - {path for part in written for path in part.paths})
            stale = [path.name for path in others if self._is_a_parts_name(path) and outputs.remove_if_ours(path)]
        self._folder_notes = []
        if earlier:
            before, now = (", ".join(kit.colours) for kit in (earlier, self.kit))
            self._folder_notes.append(
                f"The labels differ from the last pack's in this folder. Those are in {before}, and these in {now}. "
                f'For more like those: kitgen print "{outputs.kept.get(folder / _KIT_FILE, folder / _KIT_FILE)}"'
            )
        if kept := [copy.relative_to(folder).as_posix() for copy in outputs.kept.values()]:
            self._folder_notes.append(
                f"So that nothing is lost, what was here before is kept as {listed(kept, most=6)}."
            )
        if stale:
            self._folder_notes.append(f"Removed {listed(stale, most=6)}, which this pack no longer has.")
        return written + [Written([copy], 0, f"your earlier {path.name}") for path, copy in outputs.kept.items()]

    def _kit_with_other_labels(self, kit_file: Path) -> Kit | None:
        try:
            earlier = as_kit(kit_file)
        except KitgenError:
            return None  # A missing or broken file says nothing about the labels.
        return earlier if labels_checksum(earlier) != labels_checksum(self.kit) else None

    def _write_parts(self, outputs: Outputs, folder: Path, sheet_done: Callable[[], None]) -> list[Written]:
        written = []
        for name, (pages, about) in self.documents.items():
            title, paths = f"{self.kit.title}: {self._called(name)}", []
            for path, data in page_files(pages, folder / f"{name}.{self._job.format}", title, page_done=sheet_done):
                outputs.write(path, data)
                paths.append(path)
            written.append(Written(paths, len(pages), about))
        if not self._lesson:
            return written
        outputs.write(folder / _SLIDES, deck_bytes(lesson_slides(self._lesson), self.kit.title))
        written.append(Written([folder / _SLIDES], 0, "the lesson, for the projector"))
        # It may be the only record of the labels that are glued on.
        outputs.write(folder / _KIT_FILE, kit_toml(self.kit.recipe).encode(), holds_all=lambda old: False)
        written.append(Written([folder / _KIT_FILE], 0, "the kit as printed, for `new --kit` and reprints"))
        if self._has_page:
            outputs.write(folder / _PAGE, page_from(self._job.origin, self.edition.language).encode())
            written.append(Written([folder / _PAGE], 0, "the referee, for any browser"))
        return written

    def _called(self, name: str) -> str:
        """A document's name for a viewer's title bar. Outside English it is the file's name, as in start-here.pdf."""
        return name.replace("-", " ") if self.edition.language.base == "en" else f"{name}.{self._job.format}"

    def _is_a_parts_name(self, path: Path) -> bool:
        """Could an earlier print of these documents, in this format, have written the file?"""
        kind = self._job.format
        # A PDF's sheets are not numbered, so labels-2.pdf can only be a copy that somebody has made.
        name = path.stem if kind == "pdf" else re.sub(r"-[1-9]\d*$", "", path.stem)
        return (name in self._names and path.suffix == f".{kind}") or (self._whole and path.name == _PAGE)


def print_pack(kit: KitChoice, out: Path | str = "output", **options: Any) -> list[Written]:
    """Write a kit's pack into OUT/KIT/. The options are those of `kitgen print`, such as paper="letter"."""
    readers: dict[str, Callable[[Any], object]] = {"beyond": as_kit, "lesson": Path, "contents": state_of}
    for name, read in readers.items():
        if options.get(name) is not None:
            options[name] = read(options[name])
    return Pack(as_kit(kit), PrintOptions(**options)).write(Path(out))
