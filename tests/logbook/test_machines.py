import copy
import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import FIXTURES, HUMAN_WINS, MACHINE_WINS, RULES, any_game, as_first_released, kit

from kitgen import KitgenError, Logbook, Table, export_results, import_results
from kitgen.logbook.machine import MixingError


def learn_plainly(boxes, a_kit, drawn, winner):
    """The rules as a teacher would say them, a bead at a time, sharing no code with kitgen's."""
    rule = a_kit.rule
    reward = dict(zip(["machine", "draw", "human"], rule.rewards, strict=True))[winner]
    for number, (box_id, colour) in enumerate(drawn, 1):
        box, label = boxes[box_id], a_kit.by_id[box_id]
        fresh = dict(zip(label.colours, label.start, strict=True))
        if rule.empty == "refill" and not sum(box.values()):
            box.update(fresh)
        if rule.last_only and number < len(drawn):
            continue
        box[colour] += max(0, reward)
        protected = rule.empty == "keep-last" or (rule.empty == "keep-first" and label.turn == a_kit.boxes[0].turn)
        for _ in range(-reward):
            if box[colour] and not (protected and sum(box.values()) == 1):
                box[colour] -= 1
        if rule.empty == "refill" and not sum(box.values()):
            box.update(fresh)


@pytest.mark.parametrize(("name", "options"), RULES)
@settings(max_examples=8)
@given(
    actions=st.lists(st.sampled_from(["game"] * 5 + ["count", "undo"]), min_size=10, max_size=40),
    seed=st.integers(0, 999),
)
@pytest.mark.slow
def test_any_games_counts_and_undos_match_a_plain_model(name, options, actions, seed):
    a_kit, dice = kit(name, **options), random.Random(seed)
    Path("model.sqlite").unlink(missing_ok=True)
    with Logbook("model.sqlite") as book:
        machine = book.new("m", a_kit)
        history = [(machine.state.contents(), machine.state)]
        for action in actions:
            boxes = copy.deepcopy(history[-1][0])
            if action == "game":
                game = any_game(a_kit, dice, resigning=0.1)
                machine.log(moves=" ".join(game.entries))
                learn_plainly(boxes, a_kit, game.draws, game.ending.winner)
            elif action == "count":
                box = dice.choice(a_kit.boxes[:4])
                boxes[box.id] = {colour: dice.choice([0, 0, 1, 2]) for colour in box.colours}
                machine.count(box.id, boxes[box.id])
            elif history[1:]:
                machine.undo()
                history.pop()
                assert machine.state == history[-1][1]
                continue
            else:
                continue
            history.append((boxes, machine.state))
            assert machine.state.contents() == boxes
        export_results(machine, Path("out.csv"))
        import_results(twin := book.new("twin", a_kit), Path("out.csv"))
        assert twin.state == machine.state


def test_tracking_is_lost_and_regained(book):
    machine = book.new("m", kit("hexapawn"))
    assert machine.log(winner="machine").after.tracked
    machine.log_winners(["human", "machine"])
    status = machine.status().to_json()
    assert (status["games"], status["tracked"], status["odds"], status["unbeatable"]) == (3, False, None, None)
    machine.count(status["recount"][0], {"red": 0})
    assert status["recount"][0] not in machine.status().recount
    assert machine.count_done().tracked and machine.status().recount == []
    assert machine.reset().beads == 55 and machine.state.score.games == 3


def test_a_rule_change_holds_from_then_on_and_can_be_undone(book):
    machine = book.new("m", kit("hexapawn"))
    machine.log(MACHINE_WINS)
    machine.change_rule(rewards="2,0,-1")
    assert machine.log(MACHINE_WINS).after.beads == 55 + 4
    assert machine.undo().steps[0] == "Cup A1: take out 2 red."
    assert machine.undo().what == "the change of rule" and machine.state.rule.last_only


def test_names(book):
    group = book.new_class("7b", kit("nim"), 3, ["Owls", "Zoë"])
    book.new("../x", kit("nim"))
    assert [book.get(name).name for name in ("7B/owls", "7b/ZOE\u0308", "7b/Team 3", "../x")] == [
        "7b/1",
        "7b/2",
        "7b/3",
        "../x",
    ]
    for name in ("7B", "7b/2", " "):
        with pytest.raises(KitgenError):
            book.new(name, kit("hexapawn"))
    assert book.get("7b").kit.boxes == group.kit.boxes and len(book.machines()) == 2
    with pytest.raises(KitgenError, match="Did you mean 7b"):
        book.get("7bb")
    with pytest.raises(KitgenError, match="1 to 200"):
        book.new_class("big", kit("nim"), 201)


def test_simulated_games_are_marked_and_ask_before_mixing(book):
    machine, twin = book.new("m", kit("hexapawn")), book.new("twin", kit("hexapawn"))
    assert machine.train("random", 30, seed=1).after == twin.train("random", 30, seed=1).after
    machine.log(HUMAN_WINS)
    with pytest.raises(MixingError):
        machine.train()
    assert machine.train(games=5, mix=True).after.simulated_games == 35


def test_the_machine_keeps_its_kit_when_the_file_changes(run):
    run("kits --copy nim mine.toml")
    run("new m --kit mine.toml")
    Path("mine.toml").write_text('game = "pawns"')
    assert run("status m --json").json["beads"] == 13


def test_events_only_grow_and_snapshots_are_only_a_cache(book):
    machine = book.new("m", kit("menace"))
    state = machine.train(games=20, seed=1).after
    with closing(sqlite3.connect(book.path)) as sql, sql:
        with pytest.raises(sqlite3.IntegrityError):
            sql.execute("DELETE FROM events")
        sql.execute("DELETE FROM snapshots")
    assert machine.state == state


@pytest.mark.parametrize("snapshots", [True, False])
def test_a_logbook_of_format_1_opens_whole(snapshots):
    shutil.copy(FIXTURES / "logbook-format-1.sqlite", "old.sqlite")
    if not snapshots:
        with closing(sqlite3.connect("old.sqlite")) as sql, sql:
            sql.execute("DELETE FROM snapshots")
    expected = json.loads((FIXTURES / "logbook-format-1.json").read_text(encoding="utf-8"))
    with Logbook("old.sqlite") as book:
        for name, status in expected.items():
            assert as_first_released(book.get(name)).items() >= status.items()
        assert Table(book.machine("cups")).game.entries == ("a1-a2",)
        assert book.machine("cups").log(MACHINE_WINS).score.games == expected["cups"]["games"] + 1
