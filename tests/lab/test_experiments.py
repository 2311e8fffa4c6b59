import csv
import json
from pathlib import Path

import numpy as np
import pytest
from support import kit, text_of

import kitgen
from kitgen import Experiment, KitgenError, experiment, simulate
from kitgen.canvas.dot_charts import Dot, DotChart, dot_page
from kitgen.canvas.shapes import Text
from kitgen.simulator.intervals import mean_interval, share_interval

SMALL = {"games": 20, "runs": 30}
QUICK = "--games 20 --runs 30"


def labels(forecasts):
    return [forecast.label for forecast in forecasts]


def test_every_combination_is_run_as_it_would_be_alone():
    found = experiment("menace", ["random", "menace-second"], rewards=["3,1,-1", (1, 0, -1)], start=[1, 4], **SMALL)
    assert len(set(labels(found))) == 8
    alone = simulate(kit("menace", rewards="1,0,-1", start="4"), "menace-second", **SMALL)
    named = found["start 4; rewards 1,0,-1; vs menace-second"]
    assert named.to_json() == alone.to_json() | {"label": named.label}
    assert len({forecast.mean["won"] for forecast in found}) > 5


@pytest.mark.parametrize(
    ("kits", "options", "expected"),
    [
        ("nim", {}, ["nim"]),
        (["menace", "menace-quick"], {}, ["menace", "menace-quick"]),
        (["nim", "nim"], {}, ["nim (1)", "nim (2)"]),
        ("nim", {"empty": ["resign", "Refill"], "rewards": [3, 1, -1]}, ["empty resign", "empty refill"]),
        ("nim", {"start": (3, 2, 1)}, ["nim"]),
        ("nim", {"start": range(1, 3)}, ["start 1", "start 2"]),
        ("nim", {"opponents": [lambda _, moves: moves[0]] * 2}, ["nim (1)", "nim (2)"]),
        ("nim", {"start": tuple(np.array([3, 2, 1])), "rewards": np.array([3, 1, -1])}, ["nim"]),
        (
            "menace",
            {"opponents": ["random", kit("menace-second"), kit("menace-second", start="1")]},
            ["vs random", "vs menace-second; opponent's start 4,3,2,1", "vs menace-second; opponent's start 1"],
        ),
    ],
)
def test_labels_say_what_differs(kits, options, expected):
    assert labels(experiment(kits, **options, **SMALL)) == expected


@pytest.mark.parametrize("runs", [3, 30])
def test_numpys_numbers_give_what_pythons_do(runs):
    def found(kind):
        options = {"rewards": [tuple(map(kind, (3, 1, -1)))], "games": kind(20), "runs": kind(runs), "seed": kind(2)}
        return experiment("menace-quick", **options)

    assert json.dumps(found(np.int64).to_json()) == json.dumps(found(int).to_json())
    assert found(int).index(found(float)[0]) == 0


def test_a_logbooks_machines_are_named(book):
    group = book.new_class("7b", "nim", 2)
    assert labels(experiment([*group.machines, "nim"], **SMALL)) == ["7b/1", "7b/2", "new"]


def test_the_table_says_when_machines_become_unbeatable_and_when_rivals_die():
    found = experiment("hexapawn", ["coach", "hexapawn-first"], games=100, runs=30)
    headings, coach, rival = repr(found).splitlines()[2:5]
    assert "Opponent died" in headings and "100% (88–100)" in rival
    assert coach.endswith(f"game {found.rows()[0]['games_to_unbeatable_p50']}")


def test_a_name_that_the_font_lacks_gets_a_note(run):
    kitgen.copy_kit("nim", "井字棋.toml")
    assert "--font" in run(f"simulate 井字棋.toml {QUICK} --graph g.png").out


def test_forecasts_made_apart_are_named_in_a_graph():
    rules = ["3,1,-1", "1,0,-1", "6,6,-1"]
    forecasts = [simulate(kit("menace", rewards=rule), **SMALL) for rule in rules]
    kitgen.graph_forecasts(forecasts, "f.pdf")
    assert all(f"rewards {rule}" in text_of("f.pdf") for rule in rules)
    assert labels(Experiment(forecasts)) == [f"rewards {rule}" for rule in rules]


def test_long_names_that_differ_at_the_end_are_whole_in_a_graph():
    def take_the_centre_and_then_corners(position, moves):
        return moves[0]

    def take_the_centre_and_then_edges(position, moves):
        return moves[-1]

    opponents = [take_the_centre_and_then_corners, take_the_centre_and_then_edges]
    experiment("menace", opponents, **SMALL).graph().save("f.pdf")
    words = "".join(text_of("f.pdf").split())
    assert all(words.count(f"vs{opponent.__name__}") == 2 for opponent in opponents)


def test_a_narrow_dot_chart_keeps_a_number_on_its_axis():
    page = dot_page(["a long name " * 8], [DotChart("Died", [Dot(40, 39, 41)], "%")] * 4, "", "")
    assert "50%" in [shape.text for shape in page.shapes if isinstance(shape, Text)]


def test_the_command_gives_one_result_in_four_forms(run):
    line = f"simulate menace --rewards 3,1,-1 --rewards 1,0,-1 --empty resign --empty refill {QUICK}"
    table, found = run(f"{line} --csv r.csv --graph r.pdf").out, json.loads(run(f"{line} --json").out)
    rows = list(csv.DictReader(Path("r.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["label"] for row in rows] == [one["label"] for one in found] and len(rows) == 4
    for row, one in zip(rows, found, strict=True):
        won, interval = one["mean"]["won"], one["intervals"]["won"]
        assert interval["low"] < won < interval["high"]
        assert [float(row[key]) for key in ("won_low", "won", "won_high")] == pytest.approx(
            [interval["low"], won, interval["high"]], abs=1e-4
        )
        assert [row["rewards"], row["empty"], f"{won:.1f}", "±"] in [text.split()[:4] for text in table.splitlines()]
        assert all(part in text_of("r.pdf") for part in one["label"].split("; "))


def test_spare_beads_are_shown_only_when_asked_for(run):
    assert "Spare" not in run(f"simulate menace {QUICK}").out
    assert run(f"simulate menace menace-quick {QUICK} --spares").out.count("Spare beads") == 2


def test_two_learners_at_the_command_line(run):
    run("new m --kit menace")
    for first in ("menace", "--from m"):
        found = json.loads(run(f"simulate {first} --opponent menace-second --json {QUICK}").out)
        assert (found["kit"], found["opponent"], found["opponent_died"]) == ("menace", "menace-second", 0)
    assert "Choose menace-second" in run("simulate menace --opponent hexapawn", status=1).err
    assert "can't go with menace-second" in run("simulate menace --opponent menace-second --skill 1", status=1).err


def test_two_hundred_combinations_are_all_named_in_the_chart():
    found = experiment("nim", start=range(1, 101), empty=["resign", "refill"], games=2, runs=5)
    found.graph().save("all.pdf")
    words = text_of("all.pdf")
    assert len(found) == 200 and all(label in words for label in labels(found))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": range(1, 202)}, "201 combinations"),
        ({"start": [1, 2], "games": 10**6, "runs": 501}, "games in all"),
        ({"rewards": ["3,1,-1", "3,1"]}, "three numbers"),
        ({"opponents": ["random", "nim"]}, "can't play"),
        ({"opponents": ["random", "coach"], "cards": True}, "needs no challenge cards"),
        ({"rewards": (3, 0.5, -1)}, "Each reward must be one whole number"),
        ({"games": [10, 20]}, "`games` must be one whole number"),
        ({"opponents": "0.7"}, "--skill 0.7"),
        ({"empty": []}, "nothing to simulate"),
    ],
)
def test_a_slip_anywhere_is_refused_before_the_first_game(options, message):
    with pytest.raises(KitgenError, match=message):
        experiment("menace", progress=lambda games: pytest.fail("It played."), **options)


def test_the_table_must_be_a_csv_file(run):
    assert "end with .csv" in run("simulate nim --csv r.xlsx", status=1).err


def test_a_kits_name_stays_text():
    kitgen.copy_kit("nim", "=A1&b.toml")
    found = experiment(["=A1&b.toml", "nim"], **SMALL)
    found.save_csv("r.csv")
    assert Path("r.csv").read_text("utf-8").splitlines()[1].startswith("'=A1&b,'=A1&b,")
    assert "=A1&amp;b" in found._repr_html_() and "=A1&b" not in found._repr_html_()


def test_intervals_match_published_tables():
    # Student's t is 2.776 for five runs, and 2.045 for thirty.
    assert mean_interval([1] * 5) == pytest.approx((2 - 2.776 * 0.5**0.5, 2 + 2.776 * 0.5**0.5), abs=0.005)
    assert mean_interval([15, 15]).high == pytest.approx(0.5 + 2.045 * (0.25 / 29) ** 0.5, abs=1e-4)
    assert mean_interval([2, 2]) is None
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_intervals_hold_the_truth_about_95_times_in_100():
    truth = simulate(kit("nim"), games=10, runs=100_000).mean["lost"]
    intervals = [simulate(kit("nim"), games=10, runs=40, seed=seed).intervals["lost"] for seed in range(300)]
    assert 0.91 < sum(low <= truth <= high for low, high in intervals) / 300 < 0.99
