"""Backgammon's targets, for run.py. Run by itself, this prints the ladder in docs/simulating.md."""

import pyspiel
from backgammon_players import BoxAPosition, at_random, contest, gnubg, model_player, pubeval
from measure import kitgen, seconds, show

from kitgen.backgammon import Model, train
from kitgen.backgammon.training import NET_GAMES, TABLE_GAMES
from kitgen.backgammon.wins import Result

TEST_GAMES = 4000
#: The network's defaults were chosen on other dice than these.
TEST_SEED = 2001


def targets() -> None:
    game, bots = pyspiel.load_game("backgammon"), [pyspiel.make_uniform_random_bot(side, side) for side in (0, 1)]
    open_spiel = seconds(lambda: [pyspiel.evaluate_bots(game.new_initial_state(), bots, n) for n in range(2000)]) / 2000
    train(model := Model("bar", "count"), 1)
    ours = seconds(lambda: train(model, 20_000, opponent="watch")) / 20_000
    show("Random backgammon games: rate ÷ OpenSpiel's", open_spiel / ours, "×", at_least=5)
    table = kitgen("backgammon train --out table.json --force")
    show("`backgammon train`, 50,000 games ÷ OpenSpiel's time for 15,000", table.seconds / open_spiel / 15_000, "×", 1)
    show("The same, memory", table.megabytes, " MB", 400)
    # Like the table's, the network's code is compiled before it is timed.
    compiling = kitgen("backgammon train --method net --out net.json --force --games 1", 1)
    net = kitgen("backgammon train --method net --out net.json --force", 2)
    show("`backgammon train --method net` ÷ `backgammon train`", net.seconds / table.seconds, "×", 10)
    show("The same, memory", max(net.megabytes, compiling.megabytes), " MB", 400)
    result = contest(model_player(Model.load("net.json")), pubeval, TEST_GAMES, TEST_SEED)
    show("That network's wins in 4,000 games against pubeval", 100 * result.share, "%", at_least=60)


def _cell(result: Result) -> str:
    low, high = result.interval
    return f"{result.share:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def ladder() -> None:
    """Each rung against a random player and pubeval. It takes about 20 minutes, and a box a position takes 2 GB."""
    (boxes := BoxAPosition()).train(TABLE_GAMES, seed=1)
    train(table := Model())
    train(early := Model(method="net"), 3000)
    train(net := Model(method="net"))
    print("| Player | Training games | Against random | Against pubeval |\n|---|---|---|---|")
    for name, games, player in (
        ("Random", "", at_random),
        (f"A box a position: {len(boxes.scores):,} boxes", f"{TABLE_GAMES:,}", boxes),
        (f"Shared boxes (`--method td`): {table.tuples_seen:,} boxes", f"{TABLE_GAMES:,}", model_player(table)),
        ("A network, early on (`--method net --games 3000`)", f"{early.games:,}", model_player(early)),
        ("A network (`--method net`)", f"{NET_GAMES:,}", model_player(net)),
        ("GNU Backgammon, with no look-ahead", "", gnubg),
    ):
        cells = [_cell(contest(player, opponent, TEST_GAMES, TEST_SEED)) for opponent in (at_random, pubeval)]
        print(f"| {name} | {games} | {' | '.join(cells)} |", flush=True)
    print(f"\nA box a position had seen any of its plays in {boxes.known_choices / boxes.choices:.0%} of its choices.")


if __name__ == "__main__":
    ladder()
