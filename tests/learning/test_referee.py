import random

import pytest
from support import HUMAN_WINS, MACHINE_WINS, SMALL_KITS, any_game, kit

from kitgen import KitgenError, MachineState, Referee
from kitgen.learning.events import Count
from kitgen.learning.steps import game_steps, surprise_texts
from kitgen.notation.reading import beads_text, read_game, read_winner


def read(name="hexapawn", **account):
    return read_game(kit(name), kit(name).rule, **account)


def test_the_win_is_seen_at_the_move_that_makes_it():
    game = Referee.replay(kit("hexapawn"), ["b1-b2", "a3-b2", "c1-b2", "c3-b2", "a1-b2"])
    assert game.ending == ("human", "The human wins: they left the other side no move.")


def test_eat_last_steps():
    new = MachineState.new(kit("hexapawn"))
    assert game_steps(new, read(moves=HUMAN_WINS)) == [
        "Eat the red sweet from cup B5.",
        "Put the green sweet back in cup A1.",
    ]
    assert new.after(read(moves=MACHINE_WINS)).contents() == new.contents()


def test_a_resignation_costs_the_sweet_before_it():
    emptied = MachineState.new(kit("hexapawn")).after(Count("B5", {"red": 0, "green": 0, "orange": 0}))
    after = emptied.after(read(moves="a1-a2 b3-b2 c1-b2 resign"))
    assert (after.score.lost, after.contents()["A1"]["green"], after.recount) == (1, 0, ())
    assert game_steps(emptied, read(moves="a1-a2 resign")) == ["No sweet was drawn, so there is nothing to eat."]


@pytest.mark.parametrize(
    ("name", "moves", "change"),
    [
        ("menace", "a3 a2 b3 b2 c3", 3 * 3),
        ("menace", "b3 a2 a3 c3 a1 c1 c2 b2", 4 * 1),
        ("menace", "a3 a2 c1 b2 a1 c2", 3 * -1),
        ("menace-second", "a3 a2 c1 b2 a1 c2", 3 * 3),
        ("menace-second", "b3 a2 a3 c3 a1 c1 c2 b2 b1", 4 * 1),
        ("menace-second", "a3 a2 b3 b2 c3", 2 * -1),
    ],
)
def test_rewards_go_by_the_machines_result(name, moves, change):
    assert MachineState.new(kit(name)).after(read(name, moves=moves)).beads == kit(name).beads + change


@pytest.mark.parametrize("name", ["menace-michie", "menace-centre", "hexapawn-19", "hexapawn-first", "pawns-4x3"])
def test_a_turned_or_mirrored_game_draws_the_same_beads(name):
    dice = random.Random(1)
    for game in (any_game(kit(name), dice) for _ in range(60)):
        for symmetry in kit(name).game.symmetries:
            assert Referee.replay(kit(name), map(symmetry.move, game.entries)).draws == game.draws


@pytest.mark.parametrize("name", SMALL_KITS)
def test_a_games_beads_read_back_as_that_game(name):
    dice = random.Random(2)
    for record in (any_game(kit(name), dice, resigning=0.1).record() for _ in range(60)):
        again = read(name, beads=beads_text(record), winner=record.winner)
        assert (again.draws, again.resigned_at) == (record.draws, record.resigned_at)


def test_surprises_are_recorded_and_never_go_below_zero():
    once = MachineState.new(kit("hexapawn")).after(game := read(moves=HUMAN_WINS))
    assert surprise_texts(once, game) == ["By the record, cup B5 has no red sweet."]
    assert (once.after(game).contents()["B5"]["red"], once.after(game).recount) == (0, ("B5",))
    assert once.after(read(moves="a1-a2 resign")).recount == ("A1",)


@pytest.mark.parametrize(
    ("account", "words"),
    [
        ({"moves": "c1-c2"}, "Move 1.*hexapawn-37.*a1-a2 or b1-b2"),
        ({"moves": "b1-b2 c3-c2"}, "Move 2.*hexapawn-37"),
        ({"moves": "b1-b2 b3-b2"}, "b2 is blocked"),
        ({"moves": "a1-b2"}, "no X on b2"),
        ({"moves": "a1-a2"}, "not over"),
        ({"moves": "a1-a2 b3-a2 resign"}, "human's turn"),
        ({"moves": HUMAN_WINS + " c3-c2"}, "was over before"),
        ({"moves": HUMAN_WINS, "winner": "machine"}, "by the moves it is human"),
        ({"moves": HUMAN_WINS, "eaten": "A1 green"}, "give B5 red"),
        ({"beads": "A1 blue", "winner": "human"}, "red, green and orange"),
        ({"beads": "A1 red A2 red", "winner": "human"}, "can't come after"),
        ({"beads": "A1 green", "winner": "machine"}, "can't be won by the machine"),
        ({"beads": "A1", "winner": "human"}, "Can't read"),
        ({"eaten": "B5 red", "winner": "machine"}, "by the sweet eaten it is human"),
        ({"winner": "draw"}, "can't be drawn"),
    ],
)
def test_impossible_games_are_refused_with_the_reason(account, words):
    with pytest.raises(KitgenError, match=words):
        read(**account)


def test_winners_as_people_write_them():
    words = ["Computer", "MENACE", "x", "the machine won", "pupil", "O", "Tie"]
    assert [read_winner(word, kit("menace")) for word in words] == ["machine"] * 4 + ["human"] * 2 + ["draw"]
    assert read_winner("X", kit("menace-second")) == read_winner("W", kit("menace"), "human") == "human"
    with pytest.raises(KitgenError, match="--results-for"):
        read_winner("L", kit("menace"))
