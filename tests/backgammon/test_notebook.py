import inspect
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kitgen import KitgenError, backgammon
from kitgen.backgammon import START, Model, Position, evaluate, load_plugin, sweep, train
from kitgen.backgammon.layout import CHECKER_COLOURS

PLUGIN = 'from kitgen.backgammon import Feature\nFEATURES = [Feature("sent", 0, 15, lambda mine, theirs: theirs[25])]'


def test_every_public_name_and_method_is_listed_and_explained():
    assert set(backgammon.__all__) <= set(dir(backgammon))
    model, trials = Model(method="net"), sweep(["simple"], games=1, test_games=1)
    ranking = model.rank(START, 3, 1)
    given = [model.network, ranking, ranking[0], ranking[0].play.steps[0], trials, trials[0], trials[0].result]
    named = [getattr(backgammon, name) for name in backgammon.__all__ if name != "START"]
    for thing in [*named, *map(type, [*given, train(model, 1)])]:
        # A named tuple with no docstring is given one that only lists its fields.
        assert thing.__doc__ and not thing.__doc__.startswith(f"{thing.__name__}("), thing
        for name, member in vars(thing).items():
            if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property)):
                assert member.__doc__, (thing, name)


@pytest.mark.parametrize(
    "settings", [{"method": "net"}, {"features": "simple", "rate": 0.1}, {"features": "sent+race"}]
)
def test_a_pickled_model_goes_on_as_the_original_would(settings):
    Path("p.py").write_text(PLUGIN)
    load_plugin("p.py")
    train(model := Model(**settings), 10)
    pickled = pickle.dumps(model)
    train(model, 10)
    model.save("original.json")
    del model
    train(copy := pickle.loads(pickled), 10)
    copy.save("copy.json")
    assert Path("copy.json").read_text() == Path("original.json").read_text()


def test_short_reprs_and_a_picture_of_the_board():
    train(net := Model(method="net"), 2)
    assert repr(net) == "<Model: a network, trained for 2 games>"
    assert repr(Model("simple")) == "<Model: td on pips+blocks+bar, trained for 0 games>"
    position = Position.read("bar:1 6:9 | 24:2 13:3")
    assert eval(repr(position)) == position
    picture = ElementTree.fromstring(position._repr_svg_())
    fills = [circle.get("fill") for circle in picture.findall(".//{*}circle")]
    # A stack shows five checkers at most, and those borne off are in the trays.
    assert [fills.count(colour) for colour in CHECKER_COLOURS] == [1 + 5 + 5, 2 + 3 + 5]


def test_training_has_its_games_rows_and_a_curve():
    training = train(net := Model(method="net"), 300, test_games=50)
    rows = pickle.loads(pickle.dumps(training)).rows()
    assert training.games == 300 and [row["trained"] for row in rows] == [0, 100, 200, 300]
    assert rows[-1] == {"trained": 300, **evaluate(net, 50).rows()[0]}
    assert list(rows[0]) == ["trained", "games", "won", "share", "low", "high"]
    assert "a network" in training.graph().svg() and not list(Path().iterdir())
    with pytest.raises(KitgenError, match="test_games"):
        train(net, 1).graph()


def test_a_rankings_rows():
    rows = Model("simple").rank("6:1 | 6:2", 2, 1).rows()
    assert rows == [{"play": "6/3", "score": 0, "pips": 9, "blocks": 0, "bar": 0, "position": "3:1 | 6:2"}]


def test_a_sweep_gives_what_each_training_would_by_itself():
    trials = sweep(["simple"], rates=[0.01, 0.05], method="td,net", games=200, test_games=100, test_opponent=Model())
    rows = pickle.loads(pickle.dumps(trials)).rows()
    assert sorted((row["method"], row["rate"]) for row in rows) == [(m, r) for m in ("net", "td") for r in (0.01, 0.05)]
    for row, (_, features, threshold, rate, result) in zip(rows, trials, strict=True):
        train(model := Model(features or None, row["method"], threshold, rate), 200)
        assert evaluate(model, 100, opponent=Model()) == result and row["won"] == result.won
    assert "net, rate 0.05" in trials.graph().svg()


def test_sweep_works_in_a_script_with_no_main_guard():
    Path("p.py").write_text(PLUGIN)
    Path("script.py").write_text(
        "from kitgen.backgammon import sweep\nprint('started')\n"
        "print(len(sweep(['simple', 'sent'], games=5, test_games=5, plugins=['p.py'])))"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=300)
    assert (done.stdout.split(), done.stderr) == (["started", "2"], "")


def test_an_interrupted_sweep_leaves_nothing_running(monkeypatch):
    def interrupted(future, timeout=None):
        raise KeyboardInterrupt

    monkeypatch.setattr("concurrent.futures.Future.result", interrupted)
    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        sweep(["simple", "careful"], games=10**9)
    assert threading.active_count() == before


def test_slips_in_a_call_are_explained():
    with pytest.raises(KitgenError, match="opponent=other"):
        evaluate(Model(), Model(), 100)
    with pytest.raises(KitgenError, match="Model or a model's file"):
        evaluate(Model(), opponent=3)
    with pytest.raises(KitgenError, match=r"Model\.load"):
        train("net.json")
    with pytest.raises(KitgenError, match='method="net"'):
        Model("net")
    with pytest.raises(KitgenError, match="test opponent"):
        sweep(opponent="table.json")


def test_a_models_file_will_do_where_nothing_is_learnt():
    train(table := Model("simple"), 100)
    table.save("table.json")
    assert evaluate("table.json", 50, opponent="random") == evaluate(table, 50)
    expected = evaluate(Model("simple"), 50, opponent=table)
    assert train(Model("simple"), 1, test_games=50, test_opponent=Path("table.json")).tests[0] == expected
    by_file, by_model = (
        sweep("simple", rates=0.1, games=5, test_games=50, test_opponent=one) for one in ("table.json", table)
    )
    assert by_file == by_model


def test_a_trial_keeps_its_method():
    (trial,) = sweep("simple", method="count", games=1, test_games=1)
    assert "method='count'" in repr(trial._replace(rate=1))


def test_a_sweep_of_several_methods_can_be_run_again(run):
    for methods in ("--method td --method net", "--method td,net"):
        out = run(f"backgammon sweep {methods} --features simple --games 5 --test-games 5 --test-opponent random").out
        assert sorted(line.split()[0] for line in out.splitlines()[1:3]) == ["net", "td"]
