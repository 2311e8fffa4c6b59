"""class-set.pdf: all that each pair plays from, in black and white, ready for the photocopier."""

from functools import cache

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, Group, Line, Page, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.board import pieces_needed
from kitgen.documents.challenge_cards import challenge_pictures, challenge_rules
from kitgen.documents.how_to_play import how_to_play, put_parts
from kitgen.documents.job import Job
from kitgen.documents.paper_machine import PaperMachine, fits_on_paper
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.cards import GAMES_A_CARD
from kitgen.learning.examples import move_name, worked_game
from kitgen.pictures.boards import grid, piece
from kitgen.pictures.characters import icon, machine, pawn, placed, player
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture, icon_steps
from kitgen.simulator.deal import CARDS_A_SET, deal

_LINE = 9.0
_BOARD, _SMALLEST_SQUARE, _LARGEST_SQUARE = 87, 19, 29
_CUT = (1.6, 1.2)


def class_set_pages(job: Job, pairs: int | None = None) -> list[Page]:
    kit, artist = job.kit, PupilArtist(job.kit)
    (blank := job.document("")).banner("", "", ())
    width = blank.width
    rules, table = how_to_play(artist, width, blank.room), _Table(artist, width)
    on_paper = PaperMachine(artist, width) if fits_on_paper(kit) else None
    pages = []
    for pair in range(pairs or job.pairs):
        team = tr("Team {number}", number=pair + 1)
        document = job.document(team)
        document.banner(tr("Can you beat the machine?"), team, machine(on=kit.recipe.on))
        put_parts(document, rules)
        if on_paper:
            on_paper.put(document, team)
        table.put(document, pair, team)
        pages += document.pages()
    return pages


class _Table:
    """The last page: the board, the pair's challenges with its score, and the pieces."""

    def __init__(self, artist: PupilArtist, width: float) -> None:
        self._artist, self._kit, self._width = artist, artist.kit, width
        self._deal, self._on_paper = deal(artist.kit), fits_on_paper(artist.kit)
        rows = artist.game.picture(artist.game.start)
        self._square = min(_LARGEST_SQUARE, max(_BOARD / len(rows), _SMALLEST_SQUARE), 0.58 * width / len(rows[0]))
        self._score_left = width - 92
        self._top, self._pieces = self._board_and_advice(), self._pieces_to_cut()
        self._key = colour_key(artist.labels, width, PUPIL)
        self._round = cache(self._challenge_and_score)

    def put(self, document: Document, pair: int, team: str) -> None:
        document.banner(tr("Play here"), team, player())
        document.put(self._top.shapes, self._top.height, 1)
        document.put(self._score_headings(), 6.5)
        for number, card in enumerate(self._deal.hand(pair) or [None] * CARDS_A_SET):
            document.put(self._round(number, card), GAMES_A_CARD * _LINE, 1.5)
        if self._on_paper:  # For a real machine it is beside the steps that need it, on the first page.
            document.put(self._key.shapes, self._key.height)
        # At the foot of the page, they come off with one cut.
        document.put([], max(0, document.room - self._pieces.height - 0.01))
        document.put(self._pieces.shapes, self._pieces.height)

    def _board_and_advice(self) -> Picture:
        artist, game, square = self._artist, self._artist.game, self._square
        rows = game.picture(game.start)
        if game.square_names:
            wide, high = square * len(rows[0]), square * len(rows)
            ghosts = [
                centred((x + 0.5) * square, (y + 0.5) * square, kind, square * 0.3, fill=RULE)
                for y, row in enumerate(rows)
                for x, kind in enumerate(row)
                if kind != "."
            ]
            board: list[Shape] = [Group(0, 0, grid(len(rows[0]), len(rows), 0.025), square), *ghosts]
            start = (
                tr("Cut out the pieces. Put them on X and O to start.")
                if ghosts
                else tr("Cut out the pieces. Start each game with the board empty.")
            )
        else:
            wide, high = self._width / 2, 60
            board = [
                Rect(0, 0, wide, high, "", SOFT_INK, 0.6, 4),
                artist.fitted(artist.position(game.start), 6, 6, wide - 12, high - 12, 0),
            ]
            start = tr("Cut out the pieces. Start each game like this picture.")
        room = self._width - wide - 6
        parts = [icon_steps([(icon("cut"), start)], room, PUPIL, 1)]
        parts += [challenge_rules(artist, room, 1)] if self._deal.cards else []
        if self._kit.rule.last_only and (draws := worked_game(self._kit).draws):
            example = move_name(self._kit, draws[-1])
            write = tr(
                "You won? Write the name of the move you crossed out, like {example}.",
                example=example,
            )
            if not self._on_paper:
                write = tr(
                    "You won? Write which {bead} was {taken}, like {example}.", example=example, **self._kit.words.gaps
                )
            parts.append(icon_steps([(icon("cross out"), write)], room, PUPIL, 1))
        swap = tr("Change places after every {count} games. Keep the same machine.", count=GAMES_A_CARD)
        swap = swap if self._on_paper else tr("Wait for your turn at the machine. Change places after each game.")
        parts.append(icon_steps([(player(), swap)], room, PUPIL, 1))
        gap, y = max(0, high - sum(part.height for part in parts)) / len(parts), 0.0
        for part in parts:
            board.append(Group(wide + 6, y + gap / 2, part.shapes))
            y += part.height + gap
        return Picture(self._width, max(high, y), board)

    def _score_headings(self) -> list[Shape]:
        kit, left = self._kit, self._score_left
        last = tr("Crossed out") if self._on_paper else tr("{Taken}", **kit.words.gaps) if kit.rule.last_only else ""
        headings = [(0, tr("Your challenges") * bool(self._deal.cards), left - 2), (left - 0.8, tr("Game"), 14.6)]
        headings += [(left + 16, tr("Circle who won"), 39 if last else 70), (left + 59, last, 32)]
        return [Text(x, 5, text, size_to_fit(text, room, PUPIL, True), True) for x, text, room in headings if text]

    def _challenge_and_score(self, number: int, card: int | None) -> list[Shape]:
        kit, left, height = self._kit, self._score_left, GAMES_A_CARD * _LINE
        first = number * GAMES_A_CARD
        shapes: list[Shape] = [
            Rect(0, 0, self._width, height, "", INK, 0.4, 2),
            segment(left - 2, 0, left - 2, height, SOFT_INK),
        ]
        games = tr("Games {first} to {last}", first=first + 1, last=first + GAMES_A_CARD)
        shapes.append(Text(2.5, 5.3, games, PUPIL, True))
        if card is not None:
            shapes.append(
                Group(2.5, 7.2, challenge_pictures(self._artist, self._deal.cards[card], left - 7, height - 9.2))
            )
        for game in range(GAMES_A_CARD):
            y = game * _LINE
            shapes += [centred(left + 6, y + _LINE / 2, str(first + game + 1), 4.6, True)]
            apart = 12 if kit.can_draw and kit.rule.last_only else 20
            shapes += [
                placed(player(), left + 18, y + 0.9, 7.2),
                placed(machine(on=kit.recipe.on), left + 18 + apart, y + 0.6, 7.8),
            ]
            shapes += [segment(left - 2, y, self._width, y, RULE)] if game else []
            if kit.can_draw:
                room = 14.5 if kit.rule.last_only else 32
                shapes.append(Text(left + 18 + 2 * apart, y + 6, tr("a draw"), size_to_fit(tr("a draw"), room, PUPIL)))
        if kit.rule.last_only:
            shapes.append(segment(left + 57, 0, left + 57, height, RULE))
        return shapes

    def _pieces_to_cut(self) -> Picture:
        game, needed = self._artist.game, pieces_needed(self._kit)
        kinds, left = sorted(needed.elements(), reverse=True), 11
        high = min(22, self._square * 0.85) if game.square_names else 34
        wide = min(high, 14 if "|" in needed else max(16, (self._width - left) / len(kinds)))
        high, across = (wide if game.square_names else high), int((self._width - left) / wide + 1e-6)
        shapes: list[Shape] = [placed(icon("cut"), 0, high / 2 - 4, 8)]
        for place, kind in enumerate(kinds):
            row, column = divmod(place, across)
            outline = Line(((0, 0), (wide, 0), (wide, high), (0, high), (0, 0)), SOFT_INK, 0.25, dash=_CUT)
            shapes.append(Group(left + column * wide, row * high, [outline, *self._face(kind, wide, high)]))
        return Picture(self._width, high * -(-len(kinds) // across), shapes)

    def _face(self, kind: str, wide: float, high: float) -> list[Shape]:
        if kind == "|":
            return [Rect(wide * 0.35, 3, wide * 0.3, high - 6, INK, radius=2)]
        if self._artist.has_pawns:
            return [placed(pawn(kind), wide * 0.1, high * 0.1, wide * 0.8)]
        return [*piece(kind, wide / 2, high / 2, wide * 0.3)]


def _to_print(job: Job, sheets: int) -> str:
    return tr(
        "once. Each pair has its own {each} pages, so for fewer pairs than {pairs}, stop early",
        each=sheets // job.pairs,
        pairs=job.pairs,
    )


PRINTABLE = Printable(
    Listed("class-set.pdf", Use.LESSON, tr_later("Class set"), tr_later("All that each pair of pupils plays from.")),
    class_set_pages,
    to_print=_to_print,
)
