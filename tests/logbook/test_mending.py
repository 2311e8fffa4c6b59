"""correct, undo, redo, rename and archive."""

import random
import sqlite3
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import HUMAN_WINS, MACHINE_WINS, RULES, any_game, kit

from kitgen import KitgenError, Logbook, MachineState, Table, export_results, import_results

ACTIONS = ["log", "log", "import", "update", "correct", "remove", "undo", "undo", "redo", "redo"]


def rows_in(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("SELECT * FROM events ORDER BY id").fetchall()


@pytest.mark.parametrize(("name", "options"), RULES[::3])
@settings(max_examples=15)
@given(actions=st.lists(st.sampled_from(ACTIONS), min_size=15, max_size=40), seed=st.integers(0, 999))
@pytest.mark.slow
def test_any_mending_leaves_the_machine_that_the_corrected_games_give(name, options, actions, seed):
    """The model is a stack of plain dicts from a game's number to the game, or to None once it is removed."""
    a_kit, dice = kit(name, **options), random.Random(seed)
    Path("model.sqlite").unlink(missing_ok=True)
    with Logbook("model.sqlite") as book:
        machine, done, undone, rows = book.new("m", a_kit), [{}], [], []
        for action in actions:
            games, game = dict(done[-1]), any_game(a_kit, dice, resigning=0.1).record()
            last, chosen = max(games, default=0), dice.choice([*games] or [0])
            if action in ("undo", "redo"):
                source, goal = (done, undone) if action == "undo" else (undone, done)
                if len(source) > (action == "undo"):
                    getattr(machine, action)()
                    goal.append(source.pop())
                else:
                    with pytest.raises(KitgenError):
                        getattr(machine, action)()
                games = done[-1]
            elif action == "log":
                machine.log(" ".join(game.moves))
                games[last + 1] = game
            elif action in ("import", "update"):
                # The sheet may skip a game, fill a gap, or repeat a game that has been removed.
                typed = {number: known or game for number, known in games.items()}
                for number in {dice.randint(1, last + 3), last + 1, chosen or 1}:
                    if action == "update" or number not in games:
                        typed[number] = any_game(a_kit, dice).record()
                Path("in.csv").write_text(
                    "game,moves\n" + "".join(f"{n},{' '.join(g.moves)}\n" for n, g in typed.items())
                )
                import_results(machine, "in.csv", update=action == "update")
                games = {number: games.get(number, game) and game for number, game in typed.items()}
            elif chosen:
                machine.remove(chosen) if action == "remove" else machine.correct(chosen, " ".join(game.moves))
                games[chosen] = None if action == "remove" else game
            if games != done[-1]:
                done, undone = [*done, games], []
            played = [games[number]._replace(number=number) for number in sorted(games) if games[number]]
            expected = reduce(MachineState.after, played, MachineState.new(a_kit))
            assert machine.state == expected.passing_over(max(games, default=0))
            before, rows = rows, rows_in("model.sqlite")
            assert rows[: len(before)] == before
        export_results(machine, "out.csv")
        import_results(twin := book.new("twin", a_kit), "out.csv")
        assert twin.state == machine.state


def test_correct_says_what_changes(run):
    run("new m --kit hexapawn")
    for eaten in ("A1 green", "none", "A1 orange"):
        run("log m --eaten", eaten)
    ran = run("correct m 1 --eaten 'A1 orange'")
    assert "Cup A1: put in 1 green." in ran.out and "Game 3: By the record, cup A1 has no orange" in ran.err
    assert "Nothing was changed" in run("correct m 1 --eaten 'A1 orange'").out
    assert "Cup A1: put in 1 orange" not in run("correct m 3 --remove").out
    assert "Game 4" in run("log m --winner machine").out
    assert "no game 9" in run("correct m 9 --remove", status=1).err
    run("correct m 1", status=2)
    run("correct m 3 --winner machine")
    assert "the correction of game 3" in run("undo m").out and "Put back the correction" in run("redo m").out
    assert run("status m --json").json["won"] == 3


def test_a_game_is_corrected_under_its_own_rule_and_stays_simulated(book):
    machine = book.new("m", kit("hexapawn"))
    machine.train(games=1, seed=1)
    machine.change_rule("3,0,-1")
    after = machine.correct(1, eaten="B5 red").after
    assert (after.beads, after.simulated_games) == (54, 1)


def test_undo_and_redo_in_a_class(book):
    group = book.new_class("c", kit("hexapawn"), 3)
    Path("in.csv").write_text("team,winner\n1,machine\n2,machine\n")
    import_results(group, "in.csv")
    group.undo()
    group.team(3).log(HUMAN_WINS)
    assert group.redo().what == "2 games" == group.undo().what
    group.team(2).log(HUMAN_WINS)
    with pytest.raises(KitgenError, match="c/2 has changed since"):
        group.redo()
    assert group.status().score == (0, 0, 2)


def test_rename(run):
    run("new c --kit hexapawn --teams 3 --names Owl")
    run("new m --kit nim")
    run("rename c/owl Owls")
    run("rename c 7b")
    assert run("status 7b/Owls --json").json["name"] == "7b/1"
    for taken in ("7b/2 owls", "7b/2 3", "m 7B", "m 7b/2", "m 7b/owls"):
        run(f"rename {taken}", status=1)
    assert "7b/Owls" in run("status owls", status=1).err
    run("rename m c")
    assert "already in use" in run("undo 7b", status=1).err
    run("undo c")
    assert "from c to 7b" in run("undo 7b").out and "from Owl to Owls" in run("undo c").out
    run("redo c")
    run("rename c/Owls 1")
    assert run("status c/1 --json").json["team_name"] is None


@pytest.mark.parametrize(
    "name", ["بچه\u200cها", "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f", "2025"]
)
def test_a_name_as_people_write_it(name, book):
    first, second = (book.new_class(group, kit("nim"), 2) for group in "ab")
    book.rename("a/2", name).count("A1", "red=2")
    export_results(first, "out.xlsx")
    import_results(second, "out.xlsx")
    assert book.get(f"b/{name}").name == "b/2"
    with pytest.raises(KitgenError, match="printable"):
        book.rename("a/1", "\x1b[2J")


def test_archive(run):
    run("new old --kit hexapawn --teams 2")
    run("log old/1 --winner machine")
    run("archive old/1", status=1)
    run("archive old")
    assert "hexapawn" not in run("machines").out and "hexapawn" in run("machines --archived").out
    assert run("status old --json").json["games"] == 1 and "archived" in run("new old --kit nim", status=1).err
    run("undo old")
    assert "hexapawn" in run("machines").out and "not archived" in run("archive old --restore").out
    run("redo old")
    run("archive old --restore")
    assert "hexapawn" in run("machines").out


def test_two_tables_finish_one_game_once(book):
    machine, (*opening, last) = book.new("m", kit("hexapawn")), MACHINE_WINS.split()
    first = Table(machine)
    for move in opening:
        first.enter(move)
    with Logbook() as other:
        second = Table(other.machine("m"))
        assert first.enter(last).finished
        with pytest.raises(KitgenError, match="another window"):
            second.enter(last)
    assert machine.state.score.games == 1 and not second.game.entries


def test_a_game_reopened_at_the_table_and_then_redone_counts_once(book):
    table = Table(machine := book.new("m", kit("hexapawn")))
    for entry in (*MACHINE_WINS.split(), "undo"):
        table.enter(entry)
    machine.redo()
    assert machine.state.score.games == 1 and not Table(machine).game.entries
