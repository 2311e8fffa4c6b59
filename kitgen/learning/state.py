"""What is in a machine, and how each event changes it."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, runtime_checkable

from kitgen.base.showing import Shown
from kitgen.kits.kit import Box, Kit
from kitgen.kits.load import KitChoice, as_kit
from kitgen.kits.rule import WINNERS, Counts, LearningRule
from kitgen.learning.events import Count, CountDone, Draw, Event, GameRecord, RuleChange


class Score(NamedTuple):
    """The machine's results."""

    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return sum(self)

    def __str__(self) -> str:
        return f"{self.won:,} won, {self.drawn:,} drawn, {self.lost:,} lost"


#: Michie's running score for a win, a draw and a loss.
POINTS = (3, 1, -1)


def even_moments(games: int, steps: int) -> list[int]:
    """Game numbers from 0 to `games` in this many even steps, or every one if there are fewer."""
    return sorted({round(step * games / steps) for step in range(steps + 1)})


@dataclass(frozen=True, repr=False)
class MachineState(Shown):
    """A machine at one moment: its beads, its rule and its score. It never changes; `after` gives the next."""

    kit: Kit
    rule: LearningRule
    #: The boxes that games or counts have touched; all others are as new.
    touched: dict[str, Counts] = field(default_factory=dict)
    #: Every reward so far, before any floor or refill. A class pools these.
    earned: dict[str, Counts] = field(default_factory=dict)
    #: Of its real games; or, until it has played one, of its simulated games.
    score: Score = field(default_factory=Score)
    simulated_games: int = 0
    last_number: int = 0
    tracked: bool = True
    recount: tuple[str, ...] = ()
    #: The boxes that have been counted since a game with only a result last made the contents unknown.
    counted: tuple[str, ...] = ()
    real_games: int = 0

    def __repr__(self) -> str:
        return f"<MachineState: {self.kit.name} with {self.kit.words.of_beads(self.beads)}, {self.score}>"

    @classmethod
    def new(cls, kit: KitChoice) -> "MachineState":
        """A machine that has just been filled."""
        kit = as_kit(kit)
        return cls(kit, kit.rule)

    @property
    def kit_in_force(self) -> Kit:
        """The kit with the rule that the machine has now. `kit` keeps the rule that it started with."""
        kit = self.kit
        return kit if self.rule == kit.rule else replace(kit, recipe=replace(kit.recipe, rule=self.rule))

    @property
    def training_games(self) -> int:
        """The simulated games that are not in its score, as it has played real ones."""
        return self.simulated_games if self.real_games else 0

    def counts(self, box: Box) -> Counts:
        """The beads in a box, in the order of its colours."""
        return self.touched.get(box.id, box.start)

    def drawable(self, box: Box) -> Counts:
        """The beads that the next draw picks from: the box's own, or its starting beads if it is due a refill."""
        counts = self.touched.get(box.id, box.start)
        return box.start if self.rule.refills and not any(counts) else counts

    def contents(self) -> dict[str, dict[str, int]]:
        """The beads by box and colour."""
        return {box.id: dict(zip(box.colours, self.counts(box), strict=True)) for box in self.kit.boxes}

    def rows(self) -> list[dict[str, Any]]:
        """The kit's `rows`, with the `beads` that each move has now."""
        now = (beads for box in self.kit.boxes for beads in self.counts(box))
        return [row | {"beads": beads} for row, beads in zip(self.kit.rows(), now, strict=True)]

    @property
    def beads(self) -> int:
        """How many it holds in all."""
        return sum(sum(self.counts(box)) for box in self.kit.boxes)

    @property
    def empty_boxes(self) -> list[Box]:
        """The boxes with nothing in them."""
        return [box for box in self.kit.boxes if not any(self.counts(box))]

    @property
    def died(self) -> bool:
        """Whether a box for its first move is empty, so that it resigns there at once."""
        return any(not any(self.drawable(box)) for box in self.kit.turns[self.kit.first_turn])

    def changes(self, game: GameRecord) -> list[tuple[Draw, int]]:
        """Each bead drawn in a game, with what the rule asks for it."""
        reward, last = self.rule.reward(game.winner), len(game.draws) - 1
        return [(draw, 0 if self.rule.last_only and n < last else reward) for n, draw in enumerate(game.draws)]

    def slip_in(self, game: GameRecord) -> Draw | None:
        """The bead that a game says was eaten, if that is a good move, which no rightly played game can cost."""
        if game.form != "eaten" or not game.draws:
            return None
        box, colour = draw = game.draws[0]
        return None if self.kit.losing_moves[box][self.kit.by_id[box].colours.index(colour)] else draw

    def surprises(self, game: GameRecord) -> dict[str, str]:
        """The boxes where a game disagrees with the record, each with the colour drawn or "" for empty."""
        boxes = self.kit.by_id
        found = {box: "" for box in game.refilled if any(self.counts(boxes[box]))}
        for box, colour in game.draws:
            if box not in game.refilled and not self.drawable(boxes[box])[boxes[box].colours.index(colour)]:
                found[box] = colour
        if all(any(self.counts(boxes[box])) for box in game.resigned_at):
            found |= dict.fromkeys(game.resigned_at, "")
        return found

    def after(self, event: Event) -> "MachineState":
        """The machine after a game, a count or a change of rule."""
        match event:
            case GameRecord():
                return self._after_game(event)
            case Count(box_id, out, True):
                box = self.kit.by_id[box_id]
                counts = tuple(max(0, n - out.get(c, 0)) for c, n in zip(box.colours, self.counts(box), strict=True))
                return replace(self, touched=self.touched | {box_id: counts})
            case Count(box_id, beads):
                box = self.kit.by_id[box_id]
                counts = tuple(beads.get(c, n) for c, n in zip(box.colours, self.counts(box), strict=True))
                return replace(
                    self,
                    touched=self.touched | {box_id: counts},
                    recount=tuple(other for other in self.recount if other != box_id),
                    counted=() if self.tracked else (*self.counted, box_id),
                )
            case CountDone(reset):
                state = replace(self, tracked=True, recount=(), counted=())
                return replace(state, touched={}, earned={}) if reset else state
            case RuleChange(rule):
                return replace(self, rule=rule)

    def passing_over(self, number: int) -> "MachineState":
        """The same machine, with a game's number used up."""
        return replace(self, last_number=max(self.last_number, number))

    def _after_game(self, game: GameRecord) -> "MachineState":
        kit = self.kit
        touched = self.touched | {box: kit.by_id[box].start for box in game.refilled}
        earned = dict(self.earned)
        for (box_id, colour), change in self.changes(game):
            box = kit.by_id[box_id]
            slot = box.colours.index(colour)
            counts = box.start if box_id in game.refilled else self.drawable(box)
            touched[box_id] = self.rule.apply(counts, slot, change, box.start, box.turn == kit.first_turn)
            so_far = earned.get(box_id, (0,) * len(counts))
            earned[box_id] = (*so_far[:slot], so_far[slot] + change, *so_far[slot + 1 :])
        is_first_real = not (game.simulated or self.real_games)
        score = list(Score() if is_first_real else self.score)
        if not (game.simulated and self.real_games):
            score[WINNERS.index(game.winner)] += 1
        loses_track = game.form == "result" and self.rule.reward(game.winner) != 0
        return MachineState(
            kit,
            self.rule,
            touched,
            earned,
            Score(*score),
            self.simulated_games + game.simulated,
            max(self.last_number, game.number or self.last_number + 1),
            self.tracked and not loses_track,
            tuple(dict.fromkeys([*self.recount, *self.surprises(game)])),
            () if loses_track else self.counted,
            self.real_games + (not game.simulated),
        )


@runtime_checkable
class HasState(Protocol):
    """A logbook's machine or class."""

    @property
    def name(self) -> str: ...

    @property
    def state(self) -> MachineState: ...


MachineChoice = KitChoice | MachineState | HasState


def state_of(machine: MachineChoice) -> MachineState:
    """A kit stands for a new machine."""
    if isinstance(machine, HasState):
        return machine.state
    return machine if isinstance(machine, MachineState) else MachineState.new(machine)
