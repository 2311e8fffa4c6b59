"""The words, numbers and conditions that a lesson's text can ask for. All come from the kit."""

from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import prod

from kitgen.documents.job import Job
from kitgen.documents.lesson.plans import LENGTHS, Plan
from kitgen.documents.purposes import Purpose, fits_on_paper
from kitgen.documents.start_here import in_the_room
from kitgen.documents.team_sheet import fewest_teams, games_to_be_unbeatable
from kitgen.kits.kit import Box, Kit
from kitgen.kits.load import kit_names, load_kit
from kitgen.languages.catalogue import all_of, colour_word, current_language, number, percentage, tr, tr_count
from kitgen.learning.cards import GAMES_A_CARD, challenge_cards
from kitgen.learning.examples import blind_spots, move_name
from kitgen.learning.odds import Odds
from kitgen.learning.referee import Referee
from kitgen.learning.state import MachineState
from kitgen.learning.steps import game_steps, rule_in_words
from kitgen.simulator.deal import CORE_SETS


class Facts:
    def __init__(self, job: Job) -> None:
        self.job, self.kit = job, job.kit

    @cached_property
    def larger(self) -> Kit | None:
        """The kit that has the mirror images which this one leaves out."""
        kit = self.kit
        if kit.scope.symmetric or kit.recipe.larger not in kit_names():
            return None
        colours = None if kit.recipe.bag else [colour.spec for colour in kit.recipe.colours]
        larger = load_kit(kit.recipe.larger, colours=colours, bag=kit.recipe.bag or None)
        extends = larger.game == kit.game and all(larger.by_id.get(box.id, box).code == box.code for box in kit.boxes)
        return larger if extends and len(larger.boxes) > len(kit.boxes) else None

    @cached_property
    def missing(self) -> list[Box]:
        return [box for box in self.larger.boxes if box.id not in self.kit.by_id] if self.larger else []

    @cached_property
    def blind_spots(self) -> dict[Box, list[str]]:
        return blind_spots(self.kit)

    @cached_property
    def _lost_game(self) -> Referee:
        lines = islice(Odds(MachineState.new(self.kit)).losing_lines(), 12)
        losses = [Referee.replay(self.kit, line.split()) for line in lines]
        return max(losses, key=lambda game: min(2, len(game.draws)), default=Referee.start(self.kit))

    @cached_property
    def conditions(self) -> dict[str, bool]:
        kit, job = self.kit, self.job
        return {
            **{purpose.value: purpose is job.purpose for purpose in Purpose},
            "teams": job.purpose.has_teams,
            "finishes": job.purpose.has_teams and games_to_be_unbeatable(kit, job.teams) is not None,
            "coached": job.shared(Plan).coached is not None,
            "slow": job.shared(Plan).learns_slowly,
            "keepers fill": job.keepers_fill,
            "edible": job.has_food,
            "english": current_language().base == "en",
            "paper": fits_on_paper(job.state),
            "mirror": bool(self.missing),
            "doomed": kit.graph.values[0] < 0,
            "eat-last": kit.rule.last_only,
            "cards": bool(challenge_cards(kit)),
            "blind": bool(self.blind_spots),
            "blind cards": any(card.box in self.blind_spots for card in challenge_cards(kit)),
            "limited": bool(kit.scope.openings) and not kit.machine_starts,
            "few sets": self.job.teams < CORE_SETS,
            "choice": len(kit.boxes[0].moves) > 1,
            "can lose": bool(self._lost_game.draws),
            "penalty": kit.rule.reward("human") < 0,
            "turned": kit.ways_round > 1,
        }

    @cached_property
    def values(self) -> dict[str, str]:
        kit, words, state = self.kit, self.kit.words, MachineState.new(self.kit)
        odds = Odds(state)
        lost = self._lost_game
        first, cards = kit.boxes[0], challenge_cards(kit)
        held, total = first.start[0], sum(first.start)
        drawn = [
            tr("{colour} from {box} {id}", colour=colour_word(d.colour), id=d.box, **words.gaps) for d in lost.draws
        ]
        path = [Fraction(box.start[0], sum(box.start)) for box in (kit.by_id[draw.box] for draw in lost.draws)]
        chance = prod(path)
        marks = [move_name(kit, draw) for draw in lost.draws]
        coached = (plan := self.job.shared(Plan)).coached or (0, 0)
        return {
            **words.gaps,
            "after_a_loss": rule_in_words(kit, kit.rule)[-2],
            "in_the_room": in_the_room(self.job),
            "team_count": tr_count("{count} team", "{count} teams", self.job.teams),
            "sheet_games": number(plan.games),
            "lesson_games": number(plan.games_in(LENGTHS[1])),
            "usual_games": number(coached[0]),
            "most_games": number(coached[1]),
            "least_teams": number(fewest_teams(kit, self.job.teams) if self.job.purpose.has_teams else 1),
            "kit": kit.name,
            "game": kit.game.title,
            "teams": number(self.job.teams),
            "pair_count": tr_count("{count} pair", "{count} pairs", self.job.teams),
            "who_starts": tr("The machine goes first.") if kit.machine_starts else tr("The pupil goes first."),
            "box_count": number(len(kit.boxes)),
            "bead_count": number(kit.beads),
            "move_count": number(sum(len(box.moves) for box in kit.boxes)),
            "losing_count": number(sum(map(sum, kit.losing_moves.values()))),
            "blind_count": number(sum(map(len, self.blind_spots.values()))),
            "blind_cards": all_of(number(n) for n, card in enumerate(cards, 1) if card.box in self.blind_spots),
            "mark_key": all_of(
                tr("{mark} for {colour}", mark=c.mark, colour=colour_word(c.name)) for c in kit.colours.values()
            ),
            "card_count": number(len(cards)),
            "games_a_card": number(GAMES_A_CARD),
            "first_loss": percentage(odds.random),
            "worst_loss": percentage(odds.worst),
            "best_play": (tr("loses"), tr("draws"), tr("wins"))[kit.graph.values[0] + 1],
            "first_box": first.id,
            "first_colour": colour_word(first.colours[0]),
            "first_chance": tr("{some} in {all}", some=held, all=total),
            "first_chance_after": tr("{some} in {all}", some=held - 1, all=total - 1) if total > 1 else number(0),
            "first_moves": number(len(first.moves)),
            "first_moves_less_one": number(max(1, len(first.moves) - 1)),
            "lost_game_marks": all_of(marks) or tr("nothing"),
            "lost_game_last": "".join(marks[-1:]) or tr("nothing"),
            "first_beads": tr_count("{count} {bead}", "{count} {beads}", total, **words.gaps),
            "first_colour_count": number(held),
            "lost_game": all_of(drawn) or tr("nothing"),
            "lost_game_odds": all_of(tr("{some} in {all}", some=f.numerator, all=f.denominator) for f in path),
            "lost_game_chance": f"{' × '.join(map(str, path))} = {chance}" if path[1:] else str(chance),
            "lost_game_steps": " ".join(game_steps(state, lost.record())) if lost.ending else tr("Nothing."),
            "larger": kit.recipe.larger,
            "missing_count": number(len(self.missing)),
        }
