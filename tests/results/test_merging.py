"""The same game may arrive twice, in more detail, or corrected; and no sheet is lost to an export."""

from pathlib import Path

import openpyxl
import pytest
from support import HUMAN_WINS, MACHINE_WINS, kit

from kitgen import KitgenError, export_csv, export_results, import_results


def sheet(text):
    Path("in.csv").write_text(text, encoding="utf-8")
    return "in.csv"


def ids(machine):
    return [entry.id for entry in machine.journal.record()]


@pytest.fixture
def pair(book):
    return book.new("a", kit("hexapawn")), book.new("b", kit("hexapawn"))


def test_an_export_carries_ids_so_that_a_game_counts_once(pair):
    a, b = pair
    a.log(HUMAN_WINS)
    a.count("A1", "red=3")
    b.log(MACHINE_WINS)
    with pytest.raises(KitgenError, match="games that a has already"):
        import_results(b, sheet(export_csv(a)))
    with pytest.raises(KitgenError, match="--append"):
        import_results(b, "in.csv", mix=True)
    assert import_results(b, "in.csv", append=True).games == {"b": 1} and ids(b)[1:] == ids(a)
    assert not import_results(b, "in.csv", append=True).changed
    a.log(winner="machine")
    twice = export_csv(a) + export_csv(a).splitlines()[-1]
    assert import_results(b, sheet(twice)).games == {"b": 1} and ids(b)[1:] == ids(a)
    assert (b.state.score, b.state.last_number) == ((2, 0, 1), 3)


def test_a_row_copied_down_to_start_a_new_game_is_a_new_game(pair):
    (a := pair[0]).log(winner="machine")
    headings, row = export_csv(a).splitlines()
    import_results(a, sheet("\n".join([headings, row.replace("1,machine", "2,human"), row])))
    assert [(game.number, game.winner) for game in a.journal.events()] == [(1, "machine"), (2, "human")]


def test_a_row_typed_between_renumbered_ones_is_not_taken_for_one_of_them(pair):
    (a := pair[0]).log_winners(["human", "machine"])
    headings, first, second = export_csv(a).splitlines()
    with pytest.raises(KitgenError, match="number it 3"):
        import_results(a, sheet("\n".join([headings, first, "2,machine", "3" + second[1:]])), update=True)


def test_a_repeated_file_and_a_deleted_row_are_pointed_out(pair):
    assert not import_results(a := pair[0], sheet("winner\nhuman\nmachine\n"), append=True).warnings
    assert "number them from 3" in import_results(a, "in.csv", append=True).warnings[0] and a.state.score.games == 2
    assert "keeps game 2" in import_results(a, sheet("winner\nhuman\n"), update=True).details[0]


def test_an_export_that_lists_a_game_late_counts_it_there(pair):
    import_results(a := pair[0], sheet("game,eaten,count,rule\n1,none,,\n3,none,,\n,,A1 red=3,\n2,A1 red,,\n"))
    assert a.state.contents()["A1"]["red"] == 2


def test_a_game_that_only_looks_the_same_is_asked_about(pair):
    a, b = pair
    a.record([b.log(MACHINE_WINS).games[0]._replace(time="2026-03-02T10:00:00Z")])
    with pytest.raises(KitgenError, match=r"this one is from 2026-03-02.*--update.*--append"):
        import_results(b, sheet(export_csv(a)), mix=True)
    import_results(b, "in.csv", mix=True, update=True)
    assert not import_results(b, "in.csv").changed and b.state.score.games == 1


def test_detail_is_taken_and_never_lost(pair):
    import_results(a := pair[0], sheet("winner\nhuman\nmachine\n"))
    assert not a.state.tracked
    assert import_results(a, sheet("winner,eaten\nhuman,B5 red\nmachine,\n")).detailed == 1
    assert a.state.tracked and a.state.contents()["B5"]["red"] == 0
    assert not import_results(a, sheet("winner\nhuman\nmachine\n"), update=True).changed
    assert a.undo().what == "the correction of game 1" and not a.state.tracked


def test_update_replaces_one_row_and_leaves_later_work(run):
    run("new c --kit hexapawn --teams 2")
    run("import c", sheet("team,game,eaten\n1,1,A1 green\n1,2,none\n"))
    run("log c/2 --winner machine")
    nothing = run("import c in.csv").out
    assert "undo" not in nothing and "Nothing was changed" in nothing
    refusal = run("import c", sheet("team,game,eaten\n1,1,A1 orange\n1,2,none\n"), status=1).err
    assert "--update" in refusal and "undo" not in refusal
    assert "Replaced 1 game" in run("import c in.csv --update").out
    first, second = run("status c --json").json["teams"]
    assert (first["boxes"]["A1"], first["games"], second["games"]) == ({"red": 1, "green": 1, "orange": 0}, 2, 1)


def test_corrections_and_removals_outlast_imports_and_travel_in_exports(pair):
    a, b = pair
    import_results(a, sheet(typed := "eaten\nA1 green\nnone\nB5 red\n"))
    old = export_csv(a)
    a.remove(3)
    assert not import_results(a, sheet(typed), update=True).changed
    a.correct(1, eaten="A1 orange")
    assert not import_results(a, sheet(old)).changed
    assert "stays corrected" in import_results(a, sheet(typed)).details[0]
    import_results(b, sheet(export_csv(a)))
    assert not import_results(b, sheet("game,eaten\n3,B5 red\n")).changed and b.state == a.state
    b.undo()
    import_results(b, sheet(old))
    assert import_results(b, sheet(export_csv(a))).replaced == 2 and b.state == a.state


def test_a_new_game_in_a_removed_games_place_is_not_dropped(pair):
    import_results(a := pair[0], sheet("winner\nhuman\nhuman\n"))
    a.remove(2)
    with pytest.raises(KitgenError, match=r"different game 2 \(removed\)"):
        import_results(a, sheet("winner\nhuman\nmachine\n"))
    assert import_results(a, "in.csv", update=True).replaced == 1 and a.state.score == (1, 0, 1)


def test_a_late_game_takes_its_own_place(pair):
    import_results(a := pair[0], sheet("game,eaten\n1,none\n3,none\n"))
    a.count("A1", "green=1")
    import_results(a, sheet("game,eaten\n1,none\n2,A1 green\n3,none\n"))
    assert [entry.number for entry in a.journal.record()] == [1, 2, 3, 0] and a.state.beads == 55


def test_an_export_from_another_rule_is_named(book):
    (a := book.new("a", kit("menace", rewards="5,2,-1"))).train(games=3, seed=1)
    (warning,) = import_results(book.new("b", kit("menace")), sheet(export_csv(a))).warnings
    assert "rewards=5,2,-1" in warning and "rewards=3,1,-1" in warning
    assert not import_results(book.new("c", a.kit), "in.csv").warnings
    with pytest.raises(KitgenError, match="another kit: menace"):
        import_results(book.new("d", kit("hexapawn")), "in.csv")


def test_an_export_of_the_first_release_still_imports(pair):
    old = "game,winner,moves,beads,eaten,time,simulated,count,rule\n"
    old += f"1,human,{HUMAN_WINS},,B5 red,,no,,\n,,,,,,,A1 red=2,\n"
    import_results(a := pair[0], sheet(old))
    assert a.state.beads == 55 and not import_results(a, "in.csv").changed
    assert export_csv(a).startswith(old.partition("\n")[0] + ",")


def test_undo_frees_a_name_and_an_old_name_still_finds_its_team(book):
    group = book.new_class("c", kit("hexapawn"), 3)
    (warning,) = import_results(group, sheet("team,winner\nFoxes,human\nFoxse,human\n")).warnings
    assert "is like 'Foxes'" in warning and group.undo().what == "2 games and 2 team names"
    assert [machine.team_name for machine in group.machines] == [""] * 3
    import_results(group, sheet("team,winner\nFoxes,human\n"))
    book.rename("c/Foxes", "Wolves")
    assert import_results(group, sheet("team,winner\nFoxes,human\nFoxes,human\n")).games == {"c/1": 1}


def test_export_keeps_a_sheet_that_has_been_typed_into(run):
    run("new c --kit hexapawn --teams 2")
    for _ in range(2):
        assert "kept" not in run("export c --out c.xlsx").out
    typed = openpyxl.load_workbook("c.xlsx")
    typed.active["C2"] = "human"
    typed.save("c.xlsx")
    data = Path("c.xlsx").read_bytes()
    assert "c.old.xlsx" in run("export c --out c.xlsx").out and Path("c.old.xlsx").read_bytes() == data
    run("import c c.old.xlsx")
    Path("c.xlsx").write_bytes(data)
    for _ in range(2):
        assert "kept" not in run("export c --out c.xlsx").out
        run("log c/2 --winner machine")
    run("undo c")
    run("undo c")
    assert "c.old-2.xlsx" in run("export c --out c.xlsx").out and Path("c.old.xlsx").read_bytes() == data


@pytest.mark.parametrize("old", [b"game,winner,notes\n1,machine,Al cried\n", b"Name,Mark\n", b"PK\x03\x04 broken"])
def test_export_keeps_any_other_work_too(old, pair):
    pair[0].log(winner="machine")
    Path("out.csv").write_bytes(old)
    assert export_results(pair[0], "out.csv").read_bytes() == old
