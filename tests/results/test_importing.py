from pathlib import Path

import openpyxl
import pytest
from support import FIXTURES, HUMAN_WINS, MACHINE_WINS, ROOT, kit

from kitgen import KitgenError, export_csv, export_results, import_example, import_results
from kitgen.results.importing import BadRowsError

OPEN_DAY = ROOT.parent / "shared" / "data" / "open-day-games.csv"
CLEAN = f"team,game,winner,moves\nZoë,1,human,{HUMAN_WINS}\nZoë,2,machine,{MACHINE_WINS}\n2,1,human,{HUMAN_WINS}\n"


@pytest.fixture
def group(book):
    return book.new_class("c", kit("hexapawn"), 3, ["Zoë"])


def take(target, text, encoding="utf-8", **options):
    Path("in.csv").write_bytes(text.encode(encoding))
    return import_results(target, Path("in.csv"), **options)


def standing(group):
    return [(*machine.state.score, machine.state.beads) for machine in group.machines]


@pytest.mark.skipif(not OPEN_DAY.exists(), reason="Philip Kimber's open-day games are not part of the project")
def test_116_real_games(book):
    machine = book.new("m", kit("menace-scroggs"))
    (warning,) = import_results(machine, OPEN_DAY).warnings
    status = machine.status()
    assert "game 95" in warning and "3 beads" in warning
    assert (status.state.score, status.state.beads) == ((9, 54, 53), 1943)
    assert status.state.contents()["A1"] == {"red": 0, "orange": 2, "blue": 50}
    assert (round(status.odds.random, 4), round(status.odds.worst, 4)) == (0.1204, 0.6487)


def test_the_simulated_class(book):
    import_results(group := book.new_class("c", kit("hexapawn"), 6), FIXTURES / "simulated-class.csv")
    status = group.status().to_json()
    assert [team["lost"] for team in status["teams"]] == [9, 10, 7, 7, 6, 9] and status["pooled"]["beads"] == 41
    assert status["pooled"]["odds"] == pytest.approx({"random": 0.0162, "worst": 0.1111}, abs=5e-5)
    assert group.undo().what == "120 games" and group.status().score.games == 0


def test_the_example_is_marked_simulated_and_goes_in_once(book):
    import_example(book)
    assert import_example(book).state.simulated_games == 160


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN, "cp1252"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "utf-16"),
        (CLEAN.replace(",", ";").replace(";1;", ";1,0;"), "utf-8"),
        ("sep=;\n" + CLEAN.replace(",", ";"), "utf-8"),
        ("Results, 7b,,\n,,,\n" + CLEAN.replace("\n", "\n\n") + ",,,\n3,1,,\n", "utf-8"),
        (CLEAN.replace("\n2,1,", "\nTeam 2,1.0,").replace("human", " Pupil ").replace("winner", "Who won?"), "utf-8"),
        (CLEAN.replace("\n", ",note\r"), "utf-8"),
        ("eaten,team\nB5 red,Zoë\nnone,Zoë\nb5 R,2\n", "utf-8"),
        (
            f"team,game,beads,moves,winner\n1,2,,{MACHINE_WINS},\n1,1,B5 red A1 green,,human\n2,1,,{HUMAN_WINS},\n",
            "utf-8",
        ),
    ],
)
def test_a_file_as_really_saved_gives_the_same_machines(text, encoding, group):
    take(group, text, encoding)
    assert standing(group) == [(1, 0, 1, 54), (0, 0, 1, 54), (0, 0, 0, 55)]


def test_a_grid_of_results(group):
    grid = "Team,1,2,Game 3,Total\n1,W,L,W,2\n2,L,,,0\n"
    with pytest.raises(BadRowsError, match="--results-for"):
        take(group, grid)
    assert take(group, grid, results_for="machine").untracked == ["c/1", "c/2"]
    assert [row[:3] for row in standing(group)] == [(2, 0, 1), (0, 0, 1), (0, 0, 0)]


def test_all_problems_are_listed_and_nothing_goes_in(group):
    bad = CLEAN + "2,2,human,a1-a3\n9,1,human,\n2,1,machine,\n2,x,human,\n"
    with pytest.raises(BadRowsError) as refusal:
        take(group, bad)
    assert sorted(problem.partition(":")[0] for problem in refusal.value.problems) == [f"Row {n}" for n in (5, 6, 7, 8)]
    assert take(group, CLEAN, dry_run=True).games == {"c/1": 2, "c/2": 1} and group.status().score.games == 0
    assert take(group, bad, skip_bad=True).left_out == ["c/2"]
    assert [team.state.score.games for team in group.status().teams] == [2, 0, 0]


def test_a_growing_sheet_can_be_imported_again(group):
    take(group, CLEAN)
    again = take(group, CLEAN + "2,2,machine,\n")
    assert (again.games, again.already_there) == ({"c/2": 1}, 3)
    assert take(group, "team,game,eaten\n1,1,B5 red\n").already_there == 1
    with pytest.raises(BadRowsError, match="different game 1"):
        take(group, "team,game,eaten\n1,1,A1 green\n")
    assert not take(group, CLEAN, append=True).changed
    assert take(group, "team,game,eaten\n1,1,none\n1,2,none\n2,1,none\n", append=True).games == {"c/1": 2, "c/2": 1}
    assert [game.number for game in group.machines[0].journal.events()] == [1, 2, 3, 4]


@pytest.mark.parametrize("path", [Path("out.csv"), Path("out.xlsx")])
def test_export_then_import_gives_the_same_machines_and_names_stay_text(path, book):
    names = ["=1+1", "Zoë & Łukasz <3", "'=x", '-a,"b"']
    first, second = book.new_class("a", kit("hexapawn"), names=names), book.new_class("b", kit("hexapawn"), 4)
    for seed, machine in enumerate(first.machines):
        machine.train(games=8, seed=seed)
        machine.count("A1", {"red": 2})
        machine.log(eaten="C1 red")
        machine.change_rule("3,0,-1", "refill")
        machine.log(beads="A1 green B5 red", winner="human")
        machine.log(winner="human")
    first.machines[0].count_done()
    export_results(first, path)
    import_results(second, path)
    assert export_csv(second).replace(",b\n", ",a\n") == export_csv(first) and "\n'=1+1," in export_csv(first)
    assert [(m.team_name, m.state) for m in second.machines] == [(m.team_name, m.state) for m in first.machines]
    assert (import_results(second, path).games, import_results(second, path).other_changes) == ({}, 0)
    if path.suffix == ".xlsx":
        cell = openpyxl.load_workbook(path).active["A2"]
        assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_an_exports_names_come_back_in_their_own_places(book):
    first, second = book.new_class("a", kit("nim"), 3, ["Idle", "Owls"]), book.new_class("b", kit("nim"), 3)
    first.team("Owls").log(winner="machine")
    first.team(3).log_winners(["machine"] * 2)
    take(second, export_csv(first))
    assert [(team.team_name, team.state.score.won) for team in second.machines] == [("Idle", 0), ("Owls", 1), ("", 2)]


def test_the_blank_sheet_can_be_filled_in(group):
    export_results(group, Path("blank.xlsx"))
    workbook = openpyxl.load_workbook("blank.xlsx")
    assert [cell.value for cell in workbook.active[1]] == ["team", "game", "winner", "eaten"]
    workbook.active["D2"], workbook.active["C22"] = "B5 red", "machine"
    workbook.save("blank.xlsx")
    assert import_results(group, Path("blank.xlsx")).games == {"c/1": 1, "c/2": 1}


def test_a_new_name_gets_a_free_team_but_a_slip_does_not(group):
    assert take(group, "team,eaten\nThe Badgers,none\n").games == {"c/2": 1}
    for slip in ("team,eaten\nThe Badger,none\n", "team,eaten\n1,none\nOwls,none\n"):
        with pytest.raises(BadRowsError, match="no team"):
            take(group, slip)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no row of headings"),
        (b"PK\x03\x04 broken", "not an xlsx"),
        (b"\xd0\xcf\x11\xe0 old Excel", "not an xlsx, .xls or .ods"),
        (b"%PDF-1.4", "not a CSV or xlsx"),
        (b"winner\nhuman\n", "no `team` column"),
        (b"team,winner,result\n", "two columns"),
        (b'team,winner,notes\n1,human,"oops\n1,human,\n1,human,\n', "never closed"),
        pytest.param(b"team,winner\n" + b"1,human\n" * 200_001, "200,000 rows", id="rows"),
        pytest.param(b"x" * 20_000_001, "20 MB", id="bytes"),
    ],
)
def test_a_wrong_file_is_refused(data, words, group):
    Path("in.csv").write_bytes(data)
    with pytest.raises(KitgenError, match=words):
        import_results(group, Path("in.csv"))


def test_a_team_called_winners_is_not_taken_for_a_heading(book):
    first = book.new_class("a", kit("hexapawn"), names=["Owls", "Winners"])
    second = book.new_class("b", kit("hexapawn"), 2)
    first.team("Owls").log(eaten="none")
    first.team("Winners").count("A1", "red=2")
    take(second, export_csv(first))
    assert second.team("Winners").state.contents() == first.team("Winners").state.contents()


def test_nims_moves_are_not_taken_for_a_grid(book):
    group = book.new_class("c", kit("nim"), 2)
    text = "moves,team,game\n2 1 1 2 2,Team 1,Game 1\n2 2 2 2,Team 2,Game 1\n2 1 2 1 2,Team 2,2\nresign,Team 2,3\n"
    assert take(group, text).games == {"c/1": 1, "c/2": 3}
