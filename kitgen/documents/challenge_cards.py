"""challenge-cards.pdf: every challenge, for use beside score-sheets.pdf. A team sheet has its own."""

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, Group, Page, Rect, Shape, Text
from kitgen.canvas.type import lines_of_text
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.games import other
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.cards import GAMES_A_CARD, Card, challenge_cards
from kitgen.pictures.characters import icon, player
from kitgen.pictures.props import target
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture, icon_steps


def challenge_rules(artist: PupilArtist, width: float, columns: int) -> Picture:
    seen = tr("Your turn, and the game looks like a challenge picture? Play that move, even if it is risky.")
    if artist.kit.ways_round > 1:
        seen = tr("Your turn, and the game looks like a challenge picture, any way round? Play that move.")
    if not (artist.has_pawns or artist.is_heap):
        seen += " " + tr("It is the piece with a frame.")
    return icon_steps([(target(), seen), (icon("win"), tr("If not, just try to win."))], width, PUPIL, columns)


def challenge_pictures(artist: PupilArtist, card: Card, width: float, height: float) -> list[Shape]:
    """A challenge's boards in a row, each with its move. They are positions to look out for, not moves in order."""
    if not card.steps:
        return [*lines_of_text(tr("No pictures this time. Just try to win."), 0, height / 3, width, PUPIL)[0]]
    across, down = artist.size()
    gap = height / 8
    side = min((width - gap * (len(card.steps) - 1)) / len(card.steps), height * across / down)
    shapes: list[Shape] = []
    for place, (position, move) in enumerate(card.steps):
        left = place * (side + gap)
        shapes.append(artist.fitted(artist.with_move(position, move, other(artist.kit.side)), left, 0, side, height))
    return shapes


def challenge_card_pages(job: Job) -> list[Page]:
    put_challenge_cards(document := job.document(tr("Challenges")), job.pupils)
    return document.pages()


def put_challenge_cards(document: Document, artist: PupilArtist) -> None:
    if not (cards := challenge_cards(kit := artist.kit)):
        return
    document.banner(tr("Challenges"), kit.title, player())
    document.paragraph(tr("Take the challenges in turn, for {count} games each.", count=GAMES_A_CARD), size=PUPIL)
    rules = challenge_rules(artist, document.width, 2)
    document.put(rules.shapes, rules.height)
    width, height = document.width / 2, min(44, document.room / ((len(cards) + 1) // 2))

    def draw(number: int) -> list[Shape]:
        return [
            Rect(0.8, 0.8, width - 1.6, height - 1.6, "", INK, 0.3, 2),
            Text(3.5, 5.8, tr("Challenge {number}", number=number + 1), PUPIL, True),
            Group(3.5, 7.6, challenge_pictures(artist, cards[number], width - 7, height - 10.4)),
        ]

    document.tiles(range(len(cards)), draw, 2, height)


PRINTABLE = Printable(
    Listed(
        "challenge-cards.pdf",
        Use.LESSON,
        tr_later("Challenge cards"),
        tr_later("Games that find the machine's mistakes."),
    ),
    challenge_card_pages,
)
