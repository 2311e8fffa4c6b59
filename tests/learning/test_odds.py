import random
from itertools import islice

import pytest
from support import HUMAN_WINS, kit

from kitgen import MachineState, Odds, Opponent, Referee, challenge_cards
from kitgen.learning.events import Count, GameRecord
from kitgen.learning.odds import became_unbeatable
from kitgen.learning.opponents import simulated_games
from kitgen.learning.pooling import Slip, pool
from kitgen.notation.reading import read_game


@pytest.mark.parametrize(
    ("name", "against_random", "worst"),
    [("hexapawn", 0.6007, 0.875), ("hexapawn-37", 0.5995, 0.875), ("menace", 0.2881, 0.9386)],
)
def test_a_new_machines_odds(name, against_random, worst):
    odds = Odds(MachineState.new(kit(name)))
    assert (round(odds.random, 4), round(odds.worst, 4)) == (against_random, worst)


@pytest.mark.parametrize("name", ["hexapawn", "hexapawn-19", "menace", "nim"])
def test_losing_lines_can_really_be_played(name):
    state = MachineState.new(kit(name))
    for game in islice(simulated_games(state, Opponent("perfect"), random.Random(1)), 3):
        state = state.after(game)
    games = [read_game(kit(name), state.rule, line) for line in islice(Odds(state).losing_lines(), 20)]
    assert games and all(game.winner == "human" and not state.surprises(game) for game in games)


def test_the_coach_makes_a_machine_unbeatable_and_the_moment_is_noticed_once():
    state, moments = MachineState.new(kit("hexapawn")), []
    for game in islice(simulated_games(state, Opponent("coach"), random.Random(3)), 70):
        before, state = state, state.after(game)
        moments += [state.score.lost] * became_unbeatable(before, state)
    assert moments == [state.score.lost] and 9 <= state.score.lost <= 18
    assert Odds(state).unbeatable and not list(Odds(state).losing_lines())


def test_the_coach_picks_the_best_chance():
    assert Odds(MachineState.new(kit("hexapawn"))).coach_moves(Referee.start(kit("hexapawn"))) == (["b1-b2"], 0.875)


def test_each_card_can_reach_its_cup():
    hexapawn = kit("hexapawn")
    cards = challenge_cards(hexapawn)
    assert len({card.box for card in cards}) == 11
    for card in cards:
        steps, games = dict(card.steps), [Referee.start(hexapawn)]
        for game in games:
            games += map(
                game.move,
                game.allowed if game.machines_turn else [steps[game.position]] if game.position in steps else [],
            )
        assert card.box in [game.found.box for game in games if game.found]


def test_pooling_keeps_a_good_move_and_what_is_known_of_the_untracked():
    hexapawn = kit("hexapawn")
    new = MachineState.new(hexapawn)
    teams = {
        "sound": new.after(read_game(hexapawn, new.rule, HUMAN_WINS)),
        "slipped": new.after(Count("A1", {"red": 0, "orange": 0})),
        "vague": new.after(Count("A2", {"red": 0})).after(GameRecord("human")),
    }
    pooled = pool(hexapawn, teams)
    assert pooled.state.contents()["A1"] == {"red": 1, "green": 1, "orange": 0} and pooled.state.beads == 52
    assert (pooled.slips, list(pooled.left_out)) == ([Slip("slipped", "A1", "red")], [])
    assert pooled.state.contents()["A2"]["red"] == 0


def test_menace_pools_rewards_and_only_then_stops_at_zero():
    menace = kit("menace")
    lost, won = (
        MachineState.new(menace).after(read_game(menace, menace.rule, m))
        for m in ("a3 a2 c1 b2 a1 c2", "a3 a2 b3 b2 c3")
    )
    losers = {str(n): lost for n in range(6)}
    assert [pool(menace, teams).state.contents()["A1"]["red"] for teams in (losers, losers | {"w": won})] == [0, 1]
