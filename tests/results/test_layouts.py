"""Sheets as teachers make them. Each must give the right games, or be refused with its cause."""

import json
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.styles import Font
from support import FIXTURES, kit

from kitgen import KitgenError, export_csv, import_results
from kitgen.notation.winners import read_winner
from kitgen.results.importing import BadRowsError

CASES = json.loads((FIXTURES / "results" / "cases.json").read_text(encoding="utf-8"))
OWLS, FOXES = ["human A1 green", "machine", "human A1 orange"], ["machine", "human B5 red"]
BOTH = {"Owls": OWLS, "Foxes": FOXES}
WINNERS = {"Owls": ["human", "machine", "human"], "Foxes": ["machine", "human"]}
NUMBERED = dict(zip(["Team 1", "Team 2"], WINNERS.values(), strict=True))


@pytest.fixture
def group(book):
    return book.new_class("c", kit("hexapawn"), 4)


def take(target, text, **options):
    """In `text`, a bar ends a row."""
    Path("in.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
    return import_results(target, "in.csv", **options)


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in tabs.items():
        tab = book.create_sheet(title.replace("_", " "))
        for row in text.split("|"):
            tab.append([int(cell) if cell.isdigit() else cell or None for cell in row.split(",")])
    return book


def games(target):
    return {
        machine.label: [" ".join([game.winner, *(word for draw in game.draws for word in draw)]) for game in played]
        for machine in target.machines
        if (played := machine.journal.events())
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_each_case(case, run):
    names = f"--names {','.join(case['names'])}" if "names" in case else ""
    run("new c --kit hexapawn" if case.get("into") == "machine" else f"new c --kit hexapawn --teams 4 {names}")
    into = "c" if case.get("into", "machine") == "machine" else f"c/{case['into']}"
    options = f"--encoding {case['encoding']}" if "encoding" in case else ""
    ran = run(f"import {into} {options}", FIXTURES / "results" / case["file"], status=int("refused" in case))
    status, found = run("status c --json").json, {}
    for team in (team for team in status.get("teams", [status]) if team["games"]):
        eaten = [f"{box} {colour}" for box, beads in team["boxes"].items() for colour, n in beads.items() if not n]
        name = team["team_name"] or team["name"].removeprefix("c").lstrip("/")
        found[name] = {"won": team["won"], "lost": team["lost"]} | ({"eaten": eaten} if team["tracked"] else {})
    assert found == case.get("teams", {})
    assert case.get("refused", "") in ran.err.replace(case["file"], "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A form that numbers its answers, and asks for the cup and the colour apart.
        (
            "ID,Start time,Completion time,Name,Which team are you?,Who won?,Which cup?,What colour?|"
            "1,9:00,9:01,Al,Owls,Us,A1,Green|2,9:00,9:02,Bo,Foxes,Cups,,|3,9:00,9:03,Al,Owls,We lost,,|"
            "4,9:00,9:04,Bo,Foxes,We won!,B5,Red|5,9:00,9:05,Al,Owls,Me,A1,Orange",
            BOTH,
        ),
        ("Team,Did the machine win?|Owls,No|Foxes,Yes|Owls,yes|Foxes,no|Owls,N", WINNERS),
        ("Team,Game,Machine,Human|Owls,1,,x|Owls,2,X,|Owls,3,0,x|Foxes,1,x,|Foxes,2,,x|Total,,2,3", WINNERS),
        ('team,winner|Owls,human|"""",machine|ditto,human|Foxes,machine|,human', WINNERS),
        ("team,game,winner|Owls,,|,1,human|,2,machine|,3,human|,Total,2|Foxes,,|,1,m|,2,h|,,3", WINNERS),
        ("Team: Owls|game,winner|1,human|2,machine|3,human||Team:,Foxes|game,winner|1,machine|2,human", WINNERS),
        ("Owls|game,winner|1,human|2,machine|3,human||Foxes|winner,game|machine,1|human,2", WINNERS),
        ("Owls,,,Foxes,|game,winner,,game,winner|1,human,,1,machine|2,machine,,2,human|3,human,,,", WINNERS),
        ("Team 1|game,winner|1,human|2,machine|3,human|Team 2|1,machine|2,human", NUMBERED),
        ("team,game,winner,game,winner|Owls,1,human,3,human|Owls,2,machine,4,|Foxes,1,machine,2,human", WINNERS),
        (
            "Team 2,,Names: Al and Bo|game,card,winner,eaten,,game,card,winner,eaten|"
            "1,1,machine,,,3,1,machine    human,|2,1,human,B5 red,,4,1,-,-",
            {"Team 2": FOXES},
        ),
        ("team,winner,,Winner,Total|Owls,human,,machine,2|Owls,m,,human,3|Owls,human|Foxes,m|Foxes,h", WINNERS),
        ("team,winner,Total|Owls,human,1|Owls,machine,1|Owls,human,2|Foxes,m,0|Foxes,h,1", WINNERS),
        ("team,winner,Sweets eaten,Moves made,Kit,Removed|Owls,human,1,5,red tray,yes", {"Owls": ["human"]}),
        ("team,winner,Sweet removed|Owls,human,the green one from cup A1|Owls,m,nil|Owls,h,a1/Or", {"Owls": OWLS}),
        ("team,game,winner,eaten|Owls,1,human,?|Owls,2,machine,n/a|Owls,3,human,-", {"Owls": WINNERS["Owls"]}),
        ("Results of the games|,1,2,3,Total|Owls,h,m,h,2|Foxes,m,h,,1|Machine wins,1,1,0,2", WINNERS),
        ("Team,Did the machine win?|Foxes,✓|Foxes,x", {"Foxes": WINNERS["Foxes"]}),
        ("Team,Did you beat the machine?|Foxes,✗|Foxes,Yes", {"Foxes": WINNERS["Foxes"]}),
        ("Team,Who lost?|Foxes,us|The Foxes,the machine", {"Foxes": WINNERS["Foxes"]}),
        ("team,winner,score|Foxes,machine,3|same,Same,1", {"Foxes": ["machine"], "same": ["human"]}),
        ("team,eaten|Mean Machines,none|Mean Machines,B5 red|Mean,0.5", {"Mean Machines": FOXES}),
        ("Team,1,2|Humans,none,B5 red|Computers,none,none", {"Humans": FOXES, "Computers": ["machine"] * 2}),
        ("Game,Total Legends,Bats|1,none,none|2,B5 red,", {"Total Legends": FOXES, "Bats": ["machine"]}),
        ("Lesson 1|Team,1,2|Owls,h,m|Foxes,m,h||Lesson 2|Team,3,4|Owls,h,|Foxes,,", WINNERS),
        (
            "Team: Owls|winner|h|m|h||Team Red Dragons|winner|m",
            {"Owls": WINNERS["Owls"], "Team Red Dragons": ["machine"]},
        ),
        ("Team: Owls|game,winner|1,h|2,m|3,h||Foxes|game,winner|1,m|2,h", WINNERS),
        ("team,winner|Foxes,machine|Foxes,human|Overall winner,machine", {"Foxes": WINNERS["Foxes"]}),
        (
            "team,winner,Which team went first?,Best moves,What did you eat?|Owls,h,us,a1-a2,a sweet",
            {"Owls": ["human"]},
        ),
        ("Team 2|Game,Circle who won,Crossed out|1,machine,|2,me,B5 R", {"Team 2": FOXES}),
        ("Game,1,2,3|Owls,human,machine,human|Foxes,machine,human,", WINNERS),
        ("Game,Owls,Foxes,Notes|1,human,machine,slow|2,machine,human,|3,human,,|Total,2,1,", WINNERS),
        (",Owls,Foxes|1,human,machine|2,machine,human|3,human,", WINNERS),
        (",1,2|Game 1,human,machine|Game 2,machine,human|Game 3,human,", NUMBERED),
        ("Game / Team,Team 1,Team 2|1,human,machine|2,machine,human|3,human,", NUMBERED),
        ("Team,1,2,3|1,human,machine,human|2,machine,human,", NUMBERED),
        ("Team,Game 1,Game 2,Game 3|Owls,A1 green,none,A1 orange|Foxes,machine,B5 red,", BOTH),
        (
            "Team,Game 1 winner,Game 1 eaten,Game 2 winner,Game 2 eaten|Foxes,machine,,human,B5 red",
            {"Foxes": FOXES},
        ),
        (
            "team,winner|2025,human|Team A,machine|Team B,h",
            {"2025": ["human"], "Team A": ["machine"], "Team B": ["human"]},
        ),
    ],
)
def test_a_layout(text, expected, group):
    take(group, text)
    assert games(group) == expected
    assert not take(group, text).changed


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Timestamp,Team,Who won?|9:00,Owls,human|9:01,,machine", "which team"),
        ("team,game,winner|Owls,1,human|Foxes,1,human|Owls,2,human|,3,human", "which team"),
        ("team,game,winner|Owls,1,human|,1,machine", "which team"),
        ("team,winner|Owls,human|Owl,human", "Did you mean Owls"),
        ("team,winner|01-Feb,human", "date"),
        ("team,winner|Owls,#REF!", "formula"),
        ("team,winner|Owls,machine (?)", "as a winner"),
        ("team,winner|Owls,machine?", "as a winner"),
        ("team,game,Machine,Human|Owls,1,x,x", "More than one"),
        ("Team,Machine,Human|Owls,1,0|Foxes,0,1", "totals alone"),
        ("Winner,Count|machine,3|human,2", "totals alone"),
        ("Team,Monday,Tuesday|1,human,human|2,human,machine", "--column"),
        ("team,Who won the first?,Who won the second?|Owls,human,machine", "two columns"),
        ("team,game,Machine,Human|Owls,1,✓,x|Owls,2,x,", "tick or a cross"),
        ("Gioco,1,2|1,h,m|2,m,h", '--column game="Gioco"'),
        ("Team,1,2,1,2|Owls,h,h,m,m", "twice"),
        ("Team,Game 1,Game 2|Owls,h,h,m|Foxes,h,h", "column D has no heading"),
        ("Game,Who started,Champion|1,human,machine", "--column"),
        ("team,winner|Owls,human|Owls,Overall winner|Owls,machine", "as a winner"),
        ("team,moves|Owls,a1-a2,b3-b2,c1-c2", "stray comma"),
    ],
)
def test_a_doubt_is_refused_and_not_guessed(text, words, group):
    with pytest.raises(KitgenError, match=words):
        take(group, text)


@pytest.mark.parametrize(
    ("winner", "texts"),
    [
        (
            "human",
            "Machine gave up|machine couldn't move|Human (machine stuck)|machine (lost)|machine was beaten by us",
        ),
        ("human", "Humans|I won|we won!!|Us 🎉|our team won|computer lost|We beat the machine|O wins"),
        (
            "machine",
            "The computer|Machine wins.|we lost|the cups won|it was the machine|computer beat us|X",
        ),
        ("machine", "we was beat by the computer|we lost to the machine"),
        ("draw", "It was a draw|It's a tie|no one|we drew|Nobody won"),
    ],
)
def test_pupils_words_for_the_winner(winner, texts):
    assert {text: read_winner(text, kit("hexapawn")) for text in texts.split("|")} == dict.fromkeys(
        texts.split("|"), winner
    )


def test_it_says_how_it_read_the_file_and_column_overrides_that(run):
    run("new c --kit hexapawn --teams 4")
    said = run("import c --dry-run", FIXTURES / "results" / "form.csv").out
    assert "Took 'Who won the game?' (column C) for `winner`" in said and "'We won' as human" in said
    Path("in.csv").write_text("Crew,Winner,Champion,Eaten\nOwls,machine,human,2\n")
    assert "--column team=" in run("import c in.csv", status=1).err
    assert "no such heading" in run("import c in.csv --column team=Crow", status=1).err
    assert "Did you mean team" in run("import c in.csv --column teem=Crew", status=1).err
    run("import c in.csv --column Crew", status=2)
    said = run("import c in.csv --column team=crew --column winner=Champion --column ignore=Eaten").out
    assert "Ignored the columns 'Winner' and 'Eaten'" in said and run("status c/Owls --json").json["lost"] == 1


def test_tabs_for_lessons_are_not_teams_and_a_hidden_one_is_named(book):
    machine = book.new("m", kit("hexapawn"))
    tabs = workbook(
        First_lesson="winner|human", Lesson_2="winner|machine", Old="winner|human|human", Notes="Bring cups"
    )
    tabs["Old"].sheet_state = "hidden"
    tabs.save("in.xlsx")
    notes = " ".join(import_results(machine, "in.xlsx").notes)
    assert games(machine) == {"m": ["human", "machine"]} and "hidden sheet 'Old'" in notes and "'Notes'" in notes
    assert import_results(machine, "in.xlsx", sheets=["old"], append=True).games == {"m": 2}


def test_a_tab_that_gathers_the_others_is_not_counted_too(group):
    workbook(Owls="winner|h|m|h", Foxes="winner|m|h", Both="team,winner|Owls,h|Owls,m|Owls,h|Foxes,m|Foxes,h").save(
        "in.xlsx"
    )
    with pytest.raises(KitgenError, match="--sheet"):
        import_results(group, "in.xlsx")
    import_results(group, "in.xlsx", sheets=["Both"])
    assert games(group) == WINNERS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (",1,2|1,human,machine|2,machine,human", "numbers both ways"),
        ("time,team,winner|after lunch,Owls,h|at break,Owls,m", "stays in the order written"),
        ("time,team,winner|10:05,Owls,h|10:05,Owls,h", "same answer as row 2"),
        ("team,game,winner|Owls,1,h|Owls,2,|Owls,3,m|Owls,4,", "no result for game 2,"),
    ],
)
def test_a_likely_slip_gets_a_warning(text, words, group):
    (warning,) = take(group, text).warnings
    assert words in warning


def test_the_blank_sheet_is_read_as_what_it_is(group):
    assert take(group, export_csv(group)).notes[-1] == "Skipped 80 games with no result."


def test_a_stray_cell_far_out_in_an_ods_file_does_no_harm(group):
    far = (
        '<table:table-row table:number-rows-repeated="90000"/><table:table-row>'
        '<table:table-cell table:number-columns-repeated="1000"/>'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row></table:table>'
    )
    with ZipFile(FIXTURES / "results" / "libreoffice.ods") as old, ZipFile("far.ods", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</table:table>", far.encode()))
    import_results(group, "far.ods")
    assert games(group) == BOTH


def test_one_tab_goes_into_one_team(book):
    group = book.new_class("c", kit("hexapawn"), names=["Owls", "Foxes"])
    import_results(group.team("Foxes"), FIXTURES / "results" / "tab-a-team.xlsx", sheets=["Foxes"])
    assert games(group) == {"Foxes": FOXES}


def test_a_folder_is_read_whole_and_the_rest_of_it_named(book):
    group = book.new_class("c", kit("hexapawn"), 4, ["Bats"])
    Path("in").mkdir()
    Path("in/a.ods").write_bytes((FIXTURES / "results" / "libreoffice.ods").read_bytes())
    Path("in/Bats.csv").write_text("winner\nmachine\n")
    Path("in/b.numbers").write_text("")
    assert "b.numbers" in import_results(group, "in").notes[0] and games(group) == {"Bats": ["machine"]} | BOTH


def test_formulas_and_formatting_outside_the_games_do_no_harm(group):
    tabs = workbook(Games="team,game,winner,Check|Owls,1,human,=1+1|Total,,=COUNTA(C2:C2)")
    tabs.active["XFD2"].font = Font(bold=True)
    tabs.save("in.xlsx")
    import_results(group, "in.xlsx")
    assert games(group) == {"Owls": ["human"]}


def test_a_struck_through_game_is_not_counted_in_silence(group):
    tabs = workbook(Example="winner|h", Games="team,game,winner|Owls,1,human|Owls,2,machine")
    tabs["Games"]["C3"].font = Font(strike=True)
    tabs.save("in.xlsx")
    with pytest.raises(BadRowsError, match="row 3: `winner` is struck through") as refusal:
        import_results(group, "in.xlsx")
    assert len(refusal.value.problems) == 1


def test_an_old_encoding_shows_the_names_as_read_and_the_way_out(group):
    Path("in.csv").write_bytes("team,winner\nŁódź,human\n".encode("cp1250"))
    note = import_results(group, "in.csv", dry_run=True).notes[0]
    assert "Windows-1252, it has '£ódŸ'" in note and "--encoding" in note
    import_results(group, "in.csv", encoding="cp1250")
    assert games(group) == {"Łódź": ["human"]}


def test_skip_bad_takes_whole_teams_or_none(group):
    with pytest.raises(BadRowsError):
        take(group, "time,team,winner|9:00,Owls,human|9:01,Foxes,human|9:02,,human", skip_bad=True)
    assert take(group, "team,winner|Owls,human|Owl,human|Foxes,machine", skip_bad=True).left_out == ["c/1"]
    assert games(group) == {"Foxes": ["machine"]} and not group.machines[0].team_name
