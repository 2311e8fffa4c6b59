"""The numbers, tables and pictures that a lesson's text can ask for. All come from the kit."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice

from kitgen.drawing.boards import Artist, grid
from kitgen.drawing.shapes import RULE, Shape, segment
from kitgen.drawing.type import centred, size_to_fit
from kitgen.errors import unknown
from kitgen.kits.kit import Box, Kit
from kitgen.kits.load import kit_names, load_kit
from kitgen.learning.cards import GAMES_A_CARD, challenge_cards, mixed_boxes
from kitgen.learning.odds import Odds
from kitgen.learning.referee import Referee
from kitgen.learning.state import MachineState
from kitgen.learning.steps import game_steps, rule_in_words
from kitgen.printing.document import Document
from kitgen.printing.job import Job
from kitgen.printing.paper_machine import fits_on_paper
from kitgen.printing.setup import rules_of_play
from kitgen.simulator.run import simulate
from kitgen.text import listed, percent

_USUAL_TEAMS = 15
_GAMES_EACH = (5, 10, 15, 20)
_BOXES_SIMULATED = 150_000
_PLAYERS = {"casual": "Try to win", "random": "Play at random", "perfect": "Play perfectly"}


class Lesson:
    def __init__(self, job: Job, document: Document) -> None:
        self.job, self.kit, self.document = job, job.kit, document
        self.teams = job.teams if job.teams > 1 else _USUAL_TEAMS
        # Boards spread evenly through the kit, so that the questions grow harder.
        boxes = mixed_boxes(job.kit) or list(job.kit.boxes)
        self._puzzles = list(dict.fromkeys(boxes[n * len(boxes) // 4] for n in range(4)))
        others = [box for box in job.kit.boxes if box not in self._puzzles and len(box.moves) > 1] or boxes
        self._to_complete = list(dict.fromkeys(others[n * len(others) // 4] for n in range(4)))

    @cached_property
    def _larger(self) -> Kit | None:
        """The kit that has the mirror images which this one leaves out."""
        kit = self.kit
        if kit.scope.symmetric or kit.recipe.larger not in kit_names():
            return None
        larger = load_kit(kit.recipe.larger, colours=[colour.spec for colour in kit.recipe.colours])
        extends = larger.game == kit.game and all(larger.by_id.get(box.id, box).code == box.code for box in kit.boxes)
        return larger if extends and len(larger.boxes) > len(kit.boxes) else None

    @cached_property
    def _missing(self) -> list[Box]:
        return [box for box in self._larger.boxes if box.id not in self.kit.by_id] if self._larger else []

    @cached_property
    def values(self) -> dict[str, str]:
        kit, words, state = self.kit, self.kit.words, MachineState.new(self.kit)
        odds = Odds(state)
        losses = [Referee.replay(kit, line.split()) for line in islice(odds.losing_lines(), 12)]
        lost = max(losses, key=lambda game: min(2, len(game.draws)), default=Referee.start(kit))
        first = kit.boxes[0]
        return {
            **words._asdict(),
            "boxes": words.boxes,
            "beads": words.beads,
            "kit": kit.name,
            "game": kit.game.title,
            "teams": str(self.teams),
            "box_count": f"{len(kit.boxes):,}",
            "bead_count": f"{kit.beads:,}",
            "losing_count": f"{sum(map(sum, kit.losing_moves.values())):,}",
            "card_count": str(len(challenge_cards(kit))),
            "games_a_card": str(GAMES_A_CARD),
            "first_loss": percent(odds.random),
            "best_play": ("loses", "draws", "wins")[kit.graph.values[0] + 1],
            "first_box": first.id,
            "first_colour": first.colours[0],
            "first_chance": f"{first.start[0]} in {sum(first.start)}",
            "first_beads": words.of_beads(sum(first.start)),
            "first_colour_count": str(first.start[0]),
            "lost_game": listed(f"{draw.colour} from {kit.named(draw.box)}" for draw in lost.draws) or "nothing",
            "lost_game_steps": " ".join(game_steps(state, lost.record())) if lost.ending else "Nothing.",
            "larger": kit.recipe.larger,
            "missing_count": str(len(self._missing)),
        }

    def holds(self, name: str) -> bool:
        conditions = {
            "paper": fits_on_paper(self.kit),
            "mirror": bool(self._missing),
            "doomed": self.kit.graph.values[0] < 0,
        }
        if name not in conditions:
            raise unknown("[if] condition", name, conditions)
        return conditions[name]

    def draw(self, name: str) -> None:
        kit, artist, document = self.kit, self.job.artist, self.document
        figures: dict[str, Callable[[], None]] = {
            "rules": lambda: document.items(rules_of_play(kit), "•"),
            "learning rule": lambda: document.items(rule_in_words(kit, kit.rule), "•"),
            "class forecast": self._class_forecast,
            "machine forecast": self._machine_forecast,
            "bare boards": lambda: self._boards(self._to_complete, lambda box: artist.position(box.position)),
            "bare boards answers": lambda: self._boards(self._to_complete, artist.label_board, self._count_moves),
            "mistakes": lambda: self._boards(self._puzzles, artist.label_board, lambda box: box.id),
            "mistakes answers": lambda: self._boards(
                self._puzzles,
                lambda box: artist.label_board(box, self._losing(box)),
                lambda box: f"{box.id}: {listed(self._losing(box)) or 'none'}",
            ),
            "blank boards": lambda: self._boards(self._missing, lambda _: [*grid(*map(int, artist.size))], columns=5),
            "mirror answers": self._mirror_answers,
            "line": lambda: document.put([segment(6.5, 6.5, document.width, 6.5, RULE)], 9),
        }
        if name not in figures:
            raise unknown("[figure]", name, figures)
        figures[name]()

    def _losing(self, box: Box) -> list[str]:
        return [colour for colour, loses in zip(box.colours, self.kit.losing_moves[box.id], strict=True) if loses]

    def _count_moves(self, box: Box) -> str:
        return f"{box.id}: {len(self.kit.scope.moves(box.position, self.kit.side))} moves"

    def _boards(
        self,
        boxes: Sequence[Box],
        picture: Callable[[Box], list[Shape]],
        caption: Callable[[Box], str] = lambda box: "",
        columns: int = 4,
    ) -> None:
        artist, width = self.job.artist, self.document.width / columns
        height = min(width - 8, 36, artist.height_for(width - 8))

        def draw(box: Box) -> list[Shape]:
            words = caption(box)
            name = centred(width / 2, height + 4, words, size_to_fit(words, width - 2, 3.2, True), True)
            return [artist.fitted(picture(box), 4, 1, width - 8, height), name]

        self.document.tiles(boxes, draw, columns, height + 8)

    def _mirror_answers(self) -> None:
        if larger := self._larger:
            changed = [box for box in larger.boxes if self.kit.by_id.get(box.id, box).moves != box.moves]
            artist = Artist(larger, self.job.options.mono)
            self._boards(
                [*self._missing, *changed],
                artist.label_board,
                lambda box: box.id + " (more moves)" * (box in changed),
                5,
            )

    def _class_forecast(self) -> None:
        lessons, rows = max(30, min(600, _BOXES_SIMULATED // self.teams // len(self.kit.boxes))), []
        for opponent, cards in (("casual", False), ("random", False), ("casual", True)):
            forecast = simulate(self.kit, opponent, games=max(_GAMES_EACH), runs=lessons, teams=self.teams, cards=cards)
            name = "Follow the challenge cards" if cards else _PLAYERS[opponent]
            rows.append([name, *(f"{forecast.pooled_after(games):.0%}" for games in _GAMES_EACH)])
        self.document.table(["If the teams…", *(f"{games} games each" for games in _GAMES_EACH)], rows, [8, 5, 5, 5, 5])

    def _machine_forecast(self) -> None:
        rows, blocks = [], (0, 20, 40, 60)
        for opponent, name in _PLAYERS.items():
            lost = simulate(self.kit, opponent, games=blocks[-1], runs=200).history[:, -1].mean(axis=1)
            rows.append([name, *(f"{lost[end] - lost[end - 20]:.1f}" for end in blocks[1:])])
        self.document.table(["If the players…", *(f"Games {end - 19}–{end}" for end in blocks[1:])], rows, [6, 5, 5, 5])
