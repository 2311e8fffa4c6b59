"""start-here.pdf: for each way of using the pack, what to get and what to print."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen.canvas.document import BODY
from kitgen.canvas.shapes import INK, WHITE, Page, Rect, Shape, Text
from kitgen.canvas.type import lines_of_text, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Use
from kitgen.documents.registry import PRINTABLES
from kitgen.languages.catalogue import tr, tr_later
from kitgen.pictures.characters import ACCENT, PALE, icon, machine, placed, player


class _Case(NamedTuple):
    picture: Sequence[Shape]
    title: str
    get: list[str]
    #: Each document, and how much of it to print.
    to_print: list[tuple[str, str]]
    then: str


START_HERE = Listed(
    "start-here.pdf", Use.LESSON, tr_later("Start here"), tr_later("What to get, and what to print on {paper} paper.")
)


def start_here_pages(job: Job, sheets: Mapping[str, int]) -> list[Page]:
    """`sheets` has the length of each other document in the pack, by name."""
    document, kit = job.document(tr("Start here")), job.kit
    accent = INK if job.options.mono else ACCENT
    document.banner(tr("Start here"), kit.title, machine(on=kit.recipe.on), accent)
    intro = tr(
        "A machine with no computer inside learns to play {game}. Pick your case below. "
        "Print everything at 100% (actual size), and on one side of the paper.",
        game=kit.game.title,
    )
    document.paragraph(intro)
    cases = _cases(job, sheets)
    for size in (4.3, 3.9, BODY, 3.3, 3.0, 2.7):
        cards = [_card(job, case, sheets, document.width, size, accent) for case in cases]
        if (spare := document.room - sum(height for _, height in cards)) > 3 * len(cards):
            break
    for shapes, height in cards:
        document.put(shapes, height, min(6, spare / len(cards)))
    return document.pages()


def _cases(job: Job, sheets: Mapping[str, int]) -> list[_Case]:
    kit, words = job.kit, job.kit.words.gaps

    def to_print(use: Use) -> list[tuple[str, str]]:
        wanted = (one for one in PRINTABLES if one.listed.use is use and one.name in sheets)
        return [(one.name, one.to_print(job, sheets[one.name])) for one in wanted if one.to_print]

    for_class, build, shown = map(to_print, (Use.LESSON, Use.BUILDING, Use.EXHIBIT))
    real = tr(
        "{box_count} {boxes} and {bead_count} {beads}. The list in {setup} has the colours and spares.",
        box_count=len(kit.boxes),
        bead_count=job.state.beads,
        setup="setup." + job.format,
        **words,
    )
    stick = tr("Scissors, and glue or tape.")
    slides = tr("Read the guide: it also has a short plan and a second lesson. With a projector, show slides.pptx.")
    slides = tr("With a projector, show slides.pptx.") if job.options.lesson else slides
    pens = tr("For each pair: a die, a pencil and scissors.")
    real_title = tr("{Boxes} and {beads}: a real machine", **words)
    if "paper-machine" in sheets:
        cases = [
            _Case(
                icon("roll"),
                tr("A paper lesson: the easiest way in"),
                [pens, tr("Nothing to build.")],
                for_class,
                slides,
            ),
            _Case(
                icon("draw"),
                real_title,
                [real, stick],
                build,
                tr("Build one for the front of the room, and run the paper lesson around it."),
            ),
        ]
    else:
        cases = [
            _Case(
                icon("draw"),
                real_title,
                [real, stick],
                build,
                tr("Build it first. The lesson and the exhibit both need it."),
            ),
            _Case(
                player(),
                tr("A lesson around that machine"),
                [tr("For each pair: a pencil and scissors.")],
                for_class,
                slides,
            ),
        ]
    needs = [tr("The real machine, and a table."), tr("A tablet or laptop helps.")]
    then = tr("Open referee.html in any browser, offline: it names each {box} and keeps the score.", **words)
    return [*cases, _Case(machine("thinking", kit.recipe.on), tr("An exhibit or open day"), needs, shown, then)]


def _card(
    job: Job, case: _Case, sheets: Mapping[str, int], width: float, size: float, accent: str
) -> tuple[list[Shape], float]:
    split, top = width * 0.27, 15.0
    names = split + size * 11.2
    shapes: list[Shape] = [
        placed(case.picture, 4, 1.5, 10),
        Text(17, 8.7, case.title, size_to_fit(case.title, width - 22, 5.6, True), True, fill=accent),
        Text(4, top + size, tr("Get"), size, True, fill=accent),
        Text(split, top + size, tr("Print"), size, True, fill=accent),
    ]
    left = right = top + size * 1.6
    for thing in case.get:
        text, height = lines_of_text(thing, 4, left, split - 8, size)
        shapes += text
        left += height + size * 0.4
    for name, amount in case.to_print:
        # As PNG or SVG, each sheet is a numbered file.
        file = f"{name}{'-…' if job.format != 'pdf' and sheets[name] > 1 else ''}.{job.format}"
        text, height = lines_of_text(amount, names + size * 1.2, right, width - names - size * 1.2 - 3, size)
        shapes += [Rect(split, right + size * 0.2, size * 0.8, size * 0.8, "", INK), *text]
        shapes.append(
            Text(split + size * 1.3, right + size * 0.95, file, size_to_fit(file, size * 10, size, True), True)
        )
        right += height + size * 0.3
    text, height = lines_of_text(case.then, 4, bottom := max(left, right) + 1, width - 8, size)
    band = Rect(0, 0, width, 13, WHITE if job.options.mono else PALE, radius=3)
    return [band, Rect(0, 0, width, bottom + height + 3, "", accent, 0.4, 3), *shapes, *text], bottom + height + 3
