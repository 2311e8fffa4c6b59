"""scan-card.pdf: QR codes for playing a whole game with a scanner and no keyboard."""

from functools import partial

from kitgen.base.text import sentence
from kitgen.canvas.shapes import RULE, Page, Qr, Rect, Shape
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.kits.scan_words import COMMANDS, move_words, scan_words
from kitgen.languages.catalogue import colour_word, tr, tr_later

_HEIGHT = 30.5
_QR = 16
_COMMAND_WORDS = {"empty": tr_later("empty"), "undo": tr_later("undo"), "abandon": tr_later("abandon")}


def scan_card_pages(job: Job) -> list[Page]:
    kit, game, codes = job.kit, job.kit.game, scan_words(job.kit)
    document = job.document(tr("Scan card"))

    def printed(word: str) -> str:
        if word in kit.colours:
            return colour_word(word)
        if word in COMMANDS:
            return tr(_COMMAND_WORDS[word])
        return word if game.square_names else game.describe(word)

    def draw(columns: int, word: str) -> list[Shape]:
        width = document.width / columns
        qr, colour = min(_QR, width * 0.62), kit.colours.get(word)
        name = printed(word)
        shapes: list[Shape] = [
            Rect(0.6, 0.6, width - 1.2, _HEIGHT - 1.2, "", RULE, 0.2, 2),
            Qr((width - qr) / 2, 4.2, qr, codes[word]),
            centred(
                width / 2 + (3 if colour else 0), _HEIGHT - 4.6, name, size_to_fit(name, width - 14, 4, True), True
            ),
        ]
        return shapes + (job.artist.bead(colour, 5, _HEIGHT - 4.6, 2.7) if colour else [])

    document.title(tr("Scan card"), kit.title)
    human = tr("For the human, scan the move.")
    if job.artist.move_squares == 2:
        human = tr("For the human, scan the square that a piece leaves, then the one it goes to.")
    machine = tr(
        "For the machine, scan the colour drawn. Scan a label to check that it is the right {box}. "
        "Cover the other codes with your hand.",
        **kit.words.gaps,
    )
    if kit.recipe.is_adopted:  # Its labels have no codes.
        machine = tr("For the machine, scan the colour drawn. Cover the other codes with your hand.")
    document.paragraph(f"{human} {machine}")
    across = len(game.picture(game.start)[0]) if game.square_names else 3
    for heading, words, columns in (
        (tr("Squares, as the human sees them") if game.square_names else tr("Moves"), move_words(kit), across),
        (sentence(kit.words.gaps["beads"]), list(kit.colours), min(5, max(3, len(kit.colours)))),
        (tr("Commands"), list(COMMANDS), 3),
    ):
        document.heading(heading)
        document.tiles(words, partial(draw, columns), columns, _HEIGHT)
    return document.pages()


PRINTABLE = Printable(
    Listed("scan-card.pdf", Use.EXHIBIT, tr_later("Scan card"), tr_later("For refereeing with a USB scanner.")),
    scan_card_pages,
)
