"""The team sheet: its number, the jobs, its own challenges, and a score strip that becomes the graph."""

from collections.abc import Sequence
from functools import cache, lru_cache

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, WHITE, Group, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, lines_of_text, size_to_fit
from kitgen.documents.purposes import Purpose
from kitgen.games import other
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import tr
from kitgen.learning.cards import GAMES_A_CARD, moves_that_must_go
from kitgen.learning.events import Draw
from kitgen.learning.examples import losing_colours, move_name, worked_game
from kitgen.pictures.characters import ACCENT, PALE, icon, machine, placed, player
from kitgen.pictures.props import bars, pencil, shaken, target
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Picture, Step, icon_steps
from kitgen.simulator.deal import CORE_SETS, GAMES_A_SET, deal
from kitgen.simulator.run import games_to_allow

#: A little over nine in ten, so that a simulation's own luck can't make the sheets too short.
_SURE = 0.905
_MOST_GAMES = 72
#: So that each of four pupils is the player before a sheet ends.
_GAMES_A_JOB = GAMES_A_SET // 4
_LABELS = 28.0
_NUMBERS, _ROUND_TITLE = 6.0, 6.5


@lru_cache(maxsize=16)
def games_to_be_unbeatable(kit: Kit, teams: int) -> int | None:
    """The games each after which the pooled machine is unbeatable in nine simulated lessons out of ten, if any."""
    if not moves_that_must_go(kit):
        return None
    lessons = max(20, min(2000, 72_000 // teams**2))  # Only a small class's figure is a close thing.
    return games_to_allow(kit, teams, lessons, _SURE, GAMES_A_CARD, _MOST_GAMES)


def games_on_a_sheet(kit: Kit, teams: int) -> int:
    return max(GAMES_A_SET, games_to_be_unbeatable(kit, teams) or 0)


def fewest_teams(kit: Kit, teams: int) -> int:
    """The smallest class that can use the first of so many teams' sheets. Longer sheets suit only their own class."""
    if games_on_a_sheet(kit, teams) > GAMES_A_SET:
        return teams
    return next((fewer for fewer in range(CORE_SETS, teams) if games_on_a_sheet(kit, fewer) == GAMES_A_SET), teams)


def _example(kit: Kit) -> str:
    """A lost bead from the worked game's last box. Its mark is a short one, as Or would be read as the word."""
    box = kit.by_id[draws[-1].box] if (draws := worked_game(kit).draws) else kit.boxes[0]
    colour = min(losing_colours(kit, box) or box.colours, key=lambda name: len(kit.colours[name].mark))
    return move_name(kit, Draw(box.id, colour))


def jobs(pupils: PupilArtist, purpose: Purpose) -> list[Step]:
    """Each job's picture, and its name and what it does."""
    plays = (player(), tr("Player: play against the machine."))
    if purpose is Purpose.DICE:
        return [plays, (icon("roll"), tr("Roller: work the machine, and keep the score."))]
    return [
        plays,
        (icon("find"), tr("Finder: find the picture, and move for the machine.")),
        (shaken(), tr("Shaker: shake and pick the {beads}.", **pupils.kit.words.gaps)),
        (pencil(), tr("Scorer: fill in the team sheet.")),
    ]


class TeamSheet:
    """For an eat-last machine. With no `teams`, it is the scorer's sheet for one machine, and has no challenges."""

    def __init__(
        self, pupils: PupilArtist, purpose: Purpose, teams: int, games: int, width: float, height: float
    ) -> None:
        self._pupils, self._kit, self._width = pupils, pupils.kit, width
        self._purpose, self._teams, self._games = purpose, teams, games
        self._accent, self._pale = (INK, WHITE) if pupils.labels.mono else (ACCENT, PALE)
        self._deal = deal(self._kit) if teams and deal(self._kit).cards else None
        self._column = (width - _LABELS) / GAMES_A_SET
        bands = -(-games // GAMES_A_SET)
        self._is_roomy = bands == 1
        self._head = self._heading()
        self._question = tr("Look at your graph. Does the machine win more as you go on?")
        # Up to two bands share a sheet, or four if they have no challenges.
        each = (height - self._head.height - 11) / min(bands, 2 if self._deal else 4) - 3
        self._write = 20 if self._is_roomy else 13
        self._challenges = (_ROUND_TITLE + (66 if self._is_roomy else min(54, each - 47))) if self._deal else 0
        self._rows = 2 + self._kit.can_draw
        self._bar = max(8, min(32, (each - self._challenges - _NUMBERS - self._write) / self._rows))
        self._challenge, self._strip = cache(self._challenge_pictures), cache(self._score_strip)

    def put(self, document: Document, team: int, aside: str) -> None:
        title = tr("Team sheet") if self._teams else tr("Score sheet")
        document.banner(title, aside, player(), self._accent)
        document.put(self._head.shapes, self._head.height)
        height = self._challenges + _NUMBERS + self._rows * self._bar + self._write
        for first in range(0, self._games, GAMES_A_SET):
            if document.room < height:
                document.banner(title, aside, player(), self._accent)
            games = range(first, min(self._games, first + GAMES_A_SET))
            band = [*self._rounds(team, games), Group(0, self._challenges, self._strip(games))]
            document.put(band, height, 3)
        size = size_to_fit(self._question, self._width, PUPIL, True)
        document.put([Text(self._width / 2, size, self._question, size, True, "middle", self._accent)], size * 1.5)
        if self._teams > 1 and self._deal:
            own = tr(
                "For the teacher: each team has its own challenges, and some come twice. "
                "Give no two teams the same sheet."
            )
            small = size_to_fit(own, self._width, 3.0)
            document.put([], max(0, document.room - 4.01))
            document.put([Text(self._width / 2, 3.6, own, small, anchor="middle", fill=SOFT_INK)], 4)

    def _heading(self) -> Picture:
        kit, width, parts = self._kit, self._width, []
        steps: list[Step] = []
        if self._teams:
            team_jobs = jobs(self._pupils, self._purpose)
            parts.append(icon_steps(team_jobs, width, PUPIL, 2))
            swap = tr("Swap jobs after every {count} games.", count=_GAMES_A_JOB)
            parts.append(Picture(width, 7.5, [Text(0, 4.2, swap, size_to_fit(swap, width, PUPIL, True), True)]))
        if self._deal:
            seen = tr(
                "Is your game the same as a challenge picture? "
                "Play its move, even if it is risky. Otherwise, try to win."
            )
            if kit.ways_round > 1:
                seen += " " + tr("A picture may be mirrored or turned.")
            steps.append((target(), seen))
        example = _example(kit)
        write = tr(
            "After each game, shade the winner's box. Was a {bead} {taken}? Write which, like {example}.",
            example=example,
            **kit.words.gaps,
        )
        if self._purpose is Purpose.DICE:
            write = tr(
                "After each game, shade the winner's box. Crossed out a move? Write which, like {example}.",
                example=example,
            )
        steps.append((bars(), write))
        parts.append(icon_steps(steps, width, PUPIL, len(steps)))
        shapes: list[Shape] = []
        top = 0.0
        for part in parts:
            shapes.append(Group(0, top, part.shapes))
            top += part.height + 2.5 * self._is_roomy
        return Picture(width, top + 1.5, shapes)

    def _rounds(self, team: int, games: range) -> list[Shape]:
        if not self._deal:
            return []
        wide, middle = GAMES_A_CARD * self._column, self._challenges / 2
        name = tr("Challenge")
        shapes: list[Shape] = [placed(target(), _LABELS / 2 - 6, middle - 10, 10)]
        shapes.append(centred(_LABELS / 2 - 1, middle + 4, name, size_to_fit(name, _LABELS - 3, PUPIL, True), True))
        for place, game in enumerate(games[::GAMES_A_CARD]):
            title = tr("Games {first} to {last}", first=game + 1, last=game + GAMES_A_CARD)
            cell: list[Shape] = [
                Rect(0, 0, wide, self._challenges, self._pale, INK, 0.5),
                centred(wide / 2, 3.6, title, size_to_fit(title, wide - 3, PUPIL, True), True),
                Group(0, _ROUND_TITLE, self._challenge(self._deal.card(team, game, self._teams))),
            ]
            shapes.append(Group(_LABELS + place * wide, 0, cell))
        return shapes

    def _challenge_pictures(self, card: int) -> list[Shape]:
        pupils, steps = self._pupils, deal(self._kit).cards[card].steps
        width, height = GAMES_A_CARD * self._column - 1.5, self._challenges - _ROUND_TITLE - 0.8
        if not steps:
            words = tr("No pictures this time. Just try to win.")
            return [*lines_of_text(words, width / 2, height / 3, width - 4, PUPIL, anchor="middle")[0]]
        (across, down), gap = pupils.size(), 3 if self._is_roomy else 2

        def square(columns: int) -> float:
            return min((width / columns - gap) / across, (height / -(-len(steps) // columns) - gap) / down, 11)

        columns = max((1, 2), key=square) if steps[1:] else 1
        wide, high = square(columns) * across, square(columns) * down
        top, shapes = (height - -(-len(steps) // columns) * (high + gap)) / 2 + gap / 2, []
        for place, (position, move) in enumerate(steps):
            row, column = divmod(place, columns)
            x = (
                0.75
                + (width - min(columns, len(steps) - row * columns) * (wide + gap)) / 2
                + column * (wide + gap)
                + gap / 2
            )
            board = [
                Rect(0, 0, across, down, WHITE, INK, 0.05),
                *pupils.with_move(position, move, other(self._kit.side)),
            ]
            shapes.append(Group(x, top + row * (high + gap), board, square(columns)))
        return [*shapes]

    def _score_strip(self, games: range) -> list[Shape]:
        """The machine's bars stand on a line, and the player's hang from it."""
        kit, bar, column = self._kit, self._bar, self._column
        rows: list[tuple[Sequence[Shape], str]] = [(machine(on=kit.recipe.on), tr("Machine won"))]
        rows += [((), tr("A draw"))] * kit.can_draw + [(player(), tr("Player won"))]
        taken = tr("Crossed out") if self._purpose is Purpose.DICE else tr("{Taken}", **kit.words.gaps)
        right, foot = _LABELS + len(games) * column, _NUMBERS + len(rows) * bar
        shapes: list[Shape] = self._label(tr("Game"), 0, _NUMBERS)
        shapes += [
            centred(_LABELS + (n + 0.5) * column, _NUMBERS / 2, str(game + 1), PUPIL, True)
            for n, game in enumerate(games)
        ]
        for place, (face, name) in enumerate(rows):
            top = _NUMBERS + place * bar
            shapes += self._label(name, top, bar, face)
            shapes += [
                Rect(_LABELS + n * column + 1.4, top + 1.1, column - 2.8, bar - 2.2, "", SOFT_INK, 0.3)
                for n in range(len(games))
            ]
        shapes += [
            segment(0, _NUMBERS + bar, right, _NUMBERS + bar, INK, 0.7),
            *self._label(taken, foot, self._write),
        ]
        shapes.append(segment(0, foot + 0.2, right, foot + 0.2, SOFT_INK, 0.3))
        for n in range(len(games) + 1):
            is_edge, x = not n % GAMES_A_CARD, _LABELS + n * column
            shapes.append(segment(x, 0 if is_edge else foot, x, foot + self._write, INK if is_edge else RULE, 0.5))
        edges = (segment(_LABELS, y, right, y, INK, 0.5) for y in (0, foot + self._write))
        return [*shapes, *edges]

    def _label(self, name: str, top: float, height: float, face: Sequence[Shape] = ()) -> list[Shape]:
        """A row's name, under its picture if there is room for that."""
        middle, room = _LABELS / 2 - 1, _LABELS - 1
        words, tall = lines_of_text(name, middle, 0, room, PUPIL, True, "middle")
        if tall > height + 0.5:
            return [centred(middle, top + height / 2, name, size_to_fit(name, room, PUPIL, True), True)]
        side = min(14, height - tall - 3) if face and height - tall >= 8 else 0
        top += (height - side - tall) / 2
        return [placed(face if side else (), middle - side / 2, top, side), Group(0, top + side, words)]
