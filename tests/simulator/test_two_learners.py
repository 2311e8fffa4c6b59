"""A machine against another machine, or against a function."""

import random
from collections import Counter

import numpy as np
import pytest
from support import kit

from kitgen import KitgenError, MachineState, Odds, Referee, copy_kit, load_kit, simulate
from kitgen.learning.events import Count, Draw, GameRecord
from kitgen.learning.opponents import machines_move
from kitgen.simulator.batch import Batch
from kitgen.simulator.long_runs import FewPairs
from kitgen.simulator.tables import KitTables

PAIRS = [
    ("menace", "menace-second"),
    ("menace-second", "menace-centre"),
    # One has a cup for each mirror image, and the other has not; and the one that starts comes to resign.
    ("hexapawn", "hexapawn-first"),
    ("hexapawn-first", "hexapawn-19"),
]
TURNED_ROUND = {"machine": "human", "draw": "draw", "human": "machine"}


def refereed(states, move):
    """One game, with a referee for each machine. `move` makes a machine's move. Returns both machines afterwards."""
    games = [Referee.start(state.kit) for state in states]
    while not any(game.ending for game in games):
        mover = [game.machines_turn for game in games].index(True)
        games[mover] = move(mover, states[mover], games[mover])
        if not games[mover].resigned:
            games[1 - mover] = games[1 - mover].move(games[mover].entries[-1])
    winners = [
        game.ending.winner if game.ending else TURNED_ROUND[other.ending.winner]
        for game, other in zip(games, games[::-1], strict=True)
    ]
    return [
        state.after(GameRecord(winner, "beads", draws=game.draws))
        for state, game, winner in zip(states, games, winners, strict=True)
    ]


@pytest.mark.parametrize("names", PAIRS, ids=" v ".join)
def test_the_simulator_agrees_with_the_referee_within_the_noise(names):
    dice, scores, games, pairs = random.Random(1), [], 30, 120
    for _ in range(pairs):
        states = [MachineState.new(kit(name)) for name in names]
        for _ in range(games):
            states = refereed(states, lambda _, state, game: machines_move(state, game, dice))
        scores.append(states[0].score)
    simulated = simulate(*map(kit, names), games=games, runs=4000).mean
    noise = np.std(scores, axis=0) / pairs**0.5
    assert np.all(abs(np.mean(scores, axis=0) - list(simulated.values())) <= 3.5 * noise)


def batch_of_one(first, second, games):
    engine = Batch(KitTables(first.kit), first, second, 1, games, np.random.default_rng(2))
    engine.trace, engine.rival.trace = [], []
    results = engine.play(games)
    traces = [
        [[(turn.boxes[0], turn.slots[0]) for turn in turns if turn.slots[0] < turn.shelf.width] for turns in side.trace]
        for side in (engine, engine.rival)
    ]
    return engine, results, traces


def one_pair(first, second, games):
    engine = FewPairs(KitTables(first.kit), first, second, 1, seed=2)
    engine.trace, engine.rival.trace = [], []
    return engine, engine.play(games), [engine.trace, engine.rival.trace]


@pytest.mark.parametrize("play", [batch_of_one, one_pair])
@pytest.mark.parametrize("names", PAIRS, ids=" v ".join)
def test_both_machines_agree_with_the_referee_bead_for_bead(names, play):
    states = [MachineState.new(kit(name)) for name in names]
    engine, results, traces = play(*states, 150)
    draws = [
        iter([Draw(state.kit.boxes[box].id, state.kit.boxes[box].colours[slot]) for one in trace for box, slot in one])
        for state, trace in zip(states, traces, strict=True)
    ]

    def as_simulated(mover, state, game):
        if not game.found or not any(state.drawable(game.found.box)):
            return machines_move(state, game, None)
        box, colour = next(draws[mover])
        assert box == game.found.box.id
        return game.draw(colour)

    for _ in results:
        states = refereed(states, as_simulated)
    assert list(states[0].score) == np.bincount(results.ravel(), minlength=3).tolist()
    for state, side in zip(states, (engine, engine.rival), strict=True):
        counts = side.counts()[:, :, 0]
        assert [tuple(counts[n, : len(box.moves)]) for n, box in enumerate(state.kit.boxes)] == [
            state.counts(box) for box in state.kit.boxes
        ]
        assert state.touched and not state.recount


@pytest.mark.parametrize("runs", [1, 20])
def test_a_machine_wins_when_the_other_resigns(runs):
    dead = MachineState.new(kit("hexapawn-first")).after(Count("A1", {"red": 0, "green": 0}))
    forecast = simulate("hexapawn", dead, games=5, runs=runs)
    assert (forecast.mean["won"], forecast.died, forecast.opponent_died) == (5, 0, 1)


def test_a_class_can_play_machines():
    assert simulate("hexapawn", "hexapawn-first", games=30, runs=20, teams=15).pooled[-1] > 0.3


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (("menace", "menace-quick"), "both move first. Choose menace-second"),
        (("menace-second", "nim"), "its game is Nim.* Choose menace, menace-centre, .* or menace-scroggs"),
        (("hexapawn-first", "pawns-4x3"), "Choose hexapawn, hexapawn-19, hexapawn-37 or pawns-3x3"),
        (("nim", "nim"), 'No built-in kit fits.*side = "second"'),
        (("menace", "menace-secnd"), "Did you mean menace-second"),
        (("menace", "gone.toml"), "gone.toml"),
    ],
)
def test_an_opponent_that_does_not_fit_is_refused(names, message):
    with pytest.raises(KitgenError, match=message):
        simulate(*names)


def edited(name, path, old, new):
    copy_kit(name, path)
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    return path


def test_the_way_out_of_that_refusal_works(tmp_path):
    rival = edited("nim", tmp_path / "rival.toml", 'side = "first"', 'side = "second"')
    # With eight sticks the first player can always win, so the second comes to give up.
    assert simulate("nim", str(rival), games=100, runs=20).mean["won"] > 85


def test_an_opponent_must_keep_to_the_kits_openings(tmp_path):
    anywhere = load_kit(edited("hexapawn-first", tmp_path / "any.toml", "merge_moves = true", "merge_moves = false"))
    with pytest.raises(KitgenError, match=r"any can play c1-c2 .* hexapawn leaves out. Choose hexapawn-first"):
        simulate("hexapawn", anywhere)


@pytest.mark.parametrize("opponent", ["menace-second", lambda position, moves: moves[0]])
@pytest.mark.parametrize("options", [{"skill": 0.5}, {"cards": True}])
def test_skill_and_cards_are_for_the_built_in_opponents(opponent, options):
    with pytest.raises(KitgenError, match=r"can't (go with|follow)"):
        simulate("menace", opponent, **options)


@pytest.mark.parametrize("name", ["menace", "hexapawn", "hexapawn-19", "nim"])
def test_a_random_function_wins_as_often_as_the_exact_odds_say(name):
    dice = random.Random(1)
    lost = simulate(kit(name), lambda position, moves: dice.choice(moves), games=1, runs=4000).mean["lost"]
    assert lost == pytest.approx(Odds(kit(name)).random, abs=0.03)


def test_a_function_sees_the_board_as_it_lies_on_the_table():
    seen = Counter()

    def first_free(position, moves):
        assert moves == kit("menace").game.moves(position, "O")
        seen[position] += 1
        return moves.pop(0)

    forecast = simulate(kit("menace"), first_free, games=3, runs=100)
    assert len([position for position in seen if position.count("X") == 1]) == 9
    # It took the top left corner whenever it could, which no turning of the board may undo.
    assert all(position[0] != "." for position in seen if "O" in position)
    assert forecast.opponent == "first_free"


@pytest.mark.parametrize("answer", ["c1-c2", None, 0, ["a1-a2"]])
def test_an_illegal_move_is_named_with_the_position(answer, book):
    def cheat(position, moves):
        return answer

    machine = book.new("m", "hexapawn")
    for call in (lambda: simulate("hexapawn", cheat), lambda: machine.train(cheat)):
        with pytest.raises(KitgenError) as refusal:
            call()
        assert f"cheat played {answer!r} at XXX/.../OOO" in str(refusal.value)
    assert not machine.rows()


def test_a_logbooks_machine_trains_against_a_function_but_not_a_machine(book):
    machine = book.new("m", "hexapawn")
    machine.train(lambda position, moves: moves[-1], games=5, seed=1)
    assert [row["moves"][:5] for row in machine.rows()] == ["b1-b2"] * 5
    with pytest.raises(KitgenError, match="kitgen simulate --from m --opponent hexapawn-first"):
        machine.train("hexapawn-first")
