"""The pupils' rules, on one page: the game in pictures, and four big panels for the machine's turn."""

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import RULE, Group, Shape, Text, segment
from kitgen.canvas.type import size_to_fit
from kitgen.documents.purposes import Purpose
from kitgen.games import other
from kitgen.languages.catalogue import tr
from kitgen.pictures.boards import piece
from kitgen.pictures.characters import icon, machine, pawn, placed, player
from kitgen.pictures.panel_frames import GAP, framed, side_by_side
from kitgen.pictures.panels import DicePanels, MatPanels, Panels
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import (
    Picture,
    Step,
    captions_below,
    ending_frames,
    has_rule_pictures,
    icon_steps,
    limit_frames,
    move_frames,
)

_SMALLEST_PANEL, _LARGEST_PANEL = 50, 66
#: The height of the row under the four panels, as a share of theirs.
_LAST_ROW = 0.62


def panels_for(artist: PupilArtist, purpose: Purpose) -> Panels:
    return {Purpose.TABLES: MatPanels, Purpose.DICE: DicePanels}.get(purpose, Panels)(artist)


class RulesPage:
    """Laid out once, and put in each team's set."""

    def __init__(self, artist: PupilArtist, purpose: Purpose, width: float, height: float) -> None:
        self._artist, self._kit, self._width = artist, artist.kit, width
        self._accent = artist.labels.accent
        # The largest boards that leave the panels their room. If none do, the panels go on a second page.
        for board in (27, 24, 21, 18):
            game = self._game(board)
            panel = (height - sum(part.height for part in game) - Document.HEADING - 2 * GAP) / (2 + _LAST_ROW)
            if panel >= _SMALLEST_PANEL + (board - 18) / 2:
                break
        self._game_parts = game
        self._machine_parts = self._panels(
            panels_for(artist, purpose), min(_LARGEST_PANEL, max(_SMALLEST_PANEL, panel))
        )

    def put(self, document: Document, aside: str) -> None:
        document.banner(tr("Beat the machine!"), aside, machine(on=self._kit.recipe.on), self._accent)
        for part in self._game_parts:
            document.put(part.shapes, part.height)
        document.heading(tr("The machine's turn"))
        for part in self._machine_parts:
            document.put(part.shapes, part.height)

    def _game(self, board: float) -> list[Picture]:
        artist, width = self._artist, self._width
        across, down = artist.size()
        board *= max(1, down / across / 1.5)  # A long thin board needs more height to be read.
        if not has_rule_pictures(self._kit):
            rules: list[Step] = [(icon("yes"), rule) for rule in self._kit.game.rules]
            limits = captions_below(artist, limit_frames(artist), width, PUPIL, board, 4)
            return [Picture(width, 10, self._sides(True)), icon_steps(rules, width, PUPIL, 1), limits]
        moves, endings = move_frames(artist), ending_frames(artist)
        if len(moves + endings) <= 4:
            pictures = captions_below(artist, moves + endings, width, PUPIL, board * 1.2, len(moves + endings))
            return [Picture(width, 12, self._sides(True)), pictures]
        # The first of the second row's four places says who is who.
        wins = captions_below(artist, endings, width * 0.75, PUPIL, board, 3)
        line = segment(width / 4, 0, width / 4, wins.height - 2, RULE, 0.3)
        second: list[Shape] = [
            Group(0, max(0, wins.height - 28) / 2, self._sides(False)),
            line,
            Group(width / 4, 0, wins.shapes),
        ]
        return [captions_below(artist, moves, width, PUPIL, board, 4), Picture(width, wins.height, second)]

    def _sides(self, in_a_row: bool) -> list[Shape]:
        """Who has which pieces, and who starts."""
        kit = self._kit
        shapes: list[Shape] = []
        pairs = ((player(), other(kit.side)), (machine(on=kit.recipe.on), kit.side))
        for n, (face, side) in enumerate(pairs if kit.game.square_names else ()):
            x, y = (n * 34, 0) if in_a_row else (7, n * 10.5)
            shown = pawn(side) if self._artist.has_pawns else piece(side, 0.5, 0.5, 0.33)
            shapes += [placed(face, x, y, 9.5), Text(x + 10.5, y + 7, "=", 6, True), placed(shown, x + 16, y, 9.5)]
        starts = tr("The machine starts.") if kit.machine_starts else tr("You start.")
        if in_a_row:
            return [*shapes, Text(68 * bool(shapes), 7, starts, 5, True)]
        return [*shapes, Text(self._width / 8 - 2, 26, starts, size_to_fit(starts, 41, 4.6, True), True, "middle")]

    def _panels(self, panels: Panels, height: float) -> list[Picture]:
        learn, *others = panels.learning()
        half, mono = (self._width - GAP) / 2, self._artist.labels.mono
        steps = [*enumerate(panels.turn(), 1), (0, learn)]
        four = [framed(panel, step, half, height, PUPIL, mono) for step, panel in steps]
        rows = [
            Picture(self._width, height + GAP, [Group(0, 0, four[first]), Group(half + GAP, 0, four[first + 1])])
            for first in (0, 2)
        ]
        last = height * _LAST_ROW - 0.01
        return [*rows, Picture(self._width, last, side_by_side(others, self._width, last, PUPIL, mono))]
