"""paper-machine.pdf: a whole eat-last machine on paper, with a die in place of the sweets, and its rules."""

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import Group, Page
from kitgen.canvas.type import lines_of_text
from kitgen.documents.card_rows import card_rows
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.documents.purposes import Purpose, fits_on_paper
from kitgen.documents.rules_page import RulesPage
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.state import MachineState
from kitgen.pictures.characters import machine
from kitgen.pictures.machine_cards import dice_card
from kitgen.pictures.pupil_boards import PupilArtist

_ROWS = 4


def paper_machine_pages(job: Job) -> list[Page]:
    if not fits_on_paper(job.state):
        return []
    document, pupils = job.document(tr("Paper machine")), PupilArtist(job.kit)
    size, aside = (document.width, document.under_a_banner), tr("Team: ________")
    PaperMachine(job.state, pupils, *size).put(document, aside)
    RulesPage(pupils, Purpose.DICE, *size).put(document, aside)
    return document.pages()


class PaperMachine:
    """Laid out once, and put in each pair's set."""

    def __init__(self, state: MachineState, pupils: PupilArtist, width: float, height: float) -> None:
        self._on, self._row = pupils.kit.recipe.on, height / _ROWS - 0.01
        columns = 4 if pupils.labels.size[0] <= 3 else 3
        first, *later = card_rows(state, pupils.labels, dice_card, columns, width, self._row)
        if first.spare:
            room = first.spare * width / columns
            words = tr("Only one move left? Just park the die on it.")
            text, tall = lines_of_text(words, room / 2, 0, room - 6, PUPIL, anchor="middle")
            first.rows[-1].append(Group(width - room, (self._row - tall) / 2, text))
        self._rows = [row for section in (first, *later) for row in section.rows]

    def put(self, document: Document, aside: str) -> None:
        for place, row in enumerate(self._rows):
            if not place % _ROWS:
                document.banner(tr("The machine"), aside, machine("thinking", self._on))
            document.put(row, self._row)


PRINTABLE = Printable(
    Listed(
        "paper-machine.pdf",
        Use.LESSON,
        tr_later("Paper machine"),
        tr_later("The whole machine, for a die and a pencil."),
    ),
    paper_machine_pages,
)
