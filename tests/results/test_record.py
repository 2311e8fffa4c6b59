"""The rules of the record: no game is lost, doubled or reversed, and none enters another's record unasked."""

import csv
import io
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
from results.histories import CASES, FORMS, history, in_brief, orders_of
from support import FIXTURES, HUMAN_WINS, kit

import kitgen
from kitgen import KitgenError, Logbook, export_csv, import_results
from kitgen.errors import LimitError, MixingError
from kitgen.results.importing import BadRowsError

RECORD, RELEASES, WORKBOOKS = (FIXTURES / name for name in ("record", "releases", "workbooks"))


def take(target, text, **options):
    """In `text`, a bar ends a row."""
    Path("in.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
    return import_results(target, "in.csv", **options)


def winners(target):
    return {m.label: "".join(one[0] for one in in_brief(m)) for m in target.machines if m.journal.record()}


@pytest.fixture
def machine(book):
    return book.new("m", kit("hexapawn"))


@pytest.fixture
def group(book):
    return book.new_class("c", kit("hexapawn"), 3)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_the_merge_cases(case):
    for number, files in enumerate(orders_of(case)):
        with Logbook(f"{number}.sqlite") as book:
            machine = book.new("m", kit("hexapawn"))
            for text in files[:-1]:
                take(machine, text)
            if "refused" in case:
                before = export_csv(machine)
                with pytest.raises(BadRowsError):
                    take(machine, files[-1])
                assert export_csv(machine) == before
            else:
                take(machine, files[-1])
                assert in_brief(machine) == case["record"]
                assert not any(take(machine, text).changed for text in files)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.slow
def test_any_history_in_any_files_gives_the_union(form, book):
    """A bare list that by chance repeats the first games can't be told from them. No seed here has one."""
    refusals = 0
    for seed in range(25):
        files, record = history(book, form, seed)
        with Logbook(f"{seed}.sqlite") as other:
            machine = other.new("m", kit("hexapawn"))
            try:
                for text in files:
                    take(machine, text)
            except BadRowsError:
                refusals += 1
            else:
                assert in_brief(machine) == record, seed
    assert 0 < refusals < 20 if form == "nothing" else not refusals


@pytest.mark.parametrize(
    ("files", "append", "expected"),
    [
        ("monday.csv next-monday.csv", False, {"Owls": "hmhm"}),
        ("next-monday.csv monday-grown.csv monday.csv", False, {"Owls": "hmmhm"}),
        ("monday.csv monday-grown.csv", True, {"Owls": "hmm"}),
        ("monday.csv monday.csv", True, {"Owls": "hm"}),
        ("form.csv.zip form.csv.zip", False, {"Owls": "hm", "Foxes": "m"}),
        ("quiz.csv form.csv.zip", False, {"Owls": "hm", "Foxes": "m"}),
    ],
)
def test_forms_into_a_class(files, append, expected, group):
    for name in files.split():
        import_results(group, RECORD / name, append=append)
    assert winners(group) == expected


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        *((path, "hmm") for path in (RECORD / "newest-first.csv", *WORKBOOKS.glob("timed.*"))),
        *((path, "hmmm") for path in (RECORD / "merged-winner.xlsx", *WORKBOOKS.glob("merged.*"))),
        (RECORD / "lundi.xlsx", "mhmh"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_file_into_one_machine(path, expected, machine):
    import_results(machine, path)
    assert winners(machine) == {"m": expected} and not import_results(machine, path).changed


@pytest.mark.parametrize(
    ("path", "words"),
    [
        *((path, "struck through") for path in (RECORD / "struck.ods", WORKBOOKS / "struck.xls")),
        *((path, "shows #N/A") for path in WORKBOOKS.glob("error.*")),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_struck_out_game_or_an_error_is_refused_in_any_workbook(path, words, machine):
    with pytest.raises(BadRowsError, match=f"Row 3: .*{words}"):
        import_results(machine, path)


def test_days_are_not_teams_in_any_language(group):
    with pytest.raises(KitgenError, match="no `team` column"):
        import_results(group, RECORD / "lundi.xlsx")


def test_merged_cells_in_a_grid_and_in_tall_rows(group, machine):
    grid, tall = openpyxl.Workbook(), openpyxl.Workbook()
    for row in (["Team", 1, 2, 3], ["Owls", "human", "machine"]):
        grid.active.append(row)
    grid.active.merge_cells("C2:D2")
    for row in (["winner", "notes"], ["human", "slow"], [None, "and noisy"]):
        tall.active.append(row)
    tall.active.merge_cells("A2:A3")
    for workbook, target in ((grid, group), (tall, machine)):
        workbook.save("in.xlsx")
        import_results(target, "in.xlsx")
    assert winners(group) | winners(machine) == {"Owls": "hmm", "m": "h"}


def test_a_game_that_comes_in_late_keeps_its_number(machine, book):
    for name in ("next-monday.csv", "monday.csv"):
        import_results(machine, RECORD / name)
    take(twin := book.new("twin", kit("hexapawn")), export_csv(machine))
    assert [[game.number for game in one.journal.events()] for one in (machine, twin)] == [[3, 4, 1, 2]] * 2


@pytest.mark.parametrize(
    "times",
    [
        "02/11/2026|30/10/2026",
        "11/02/2026 9:00|10/30/2026 14:00",
        "2.11.2026|3.10.2026",
        "3 Mar 2026 9:00|2 Mar 2026 10:00",
        "2026/11/03 8:00:00 AM PST|2026/11/03 10:00:00 AM EST",
        "46084.375|46083.416667",
    ],
)
def test_times_as_forms_write_them(times, machine):
    later, earlier = times.split("|")
    take(machine, f"time,winner|{later},machine|{earlier},human")
    assert winners(machine) == {"m": "hm"}


def test_a_day_that_could_be_a_month_is_refused_only_if_the_order_depends_on_it(machine):
    with pytest.raises(BadRowsError, match="could be 9 November or 11 September"):
        take(machine, "time,winner|09/11/2026 9:00,human|02/12/2026 9:00,machine")
    take(machine, "time,winner|09/11/2026 9:00,machine|02/11/2026 9:00,human")
    with pytest.raises(BadRowsError, match="order of the games depends"):
        take(machine, "time,winner|02/12/2026 9:00,human")
    take(machine, "time,winner|02/12/2026 9:00,human|16/11/2026 9:00,machine|2026-11-09 09:00,machine")
    assert winners(machine) == {"m": "hmmh"}


def test_a_form_sent_twice_names_both_rows_and_both_ways_out(machine):
    text = "time,winner|2026-03-02 10:00:01,human|2026-03-02 10:00:02,human"
    with pytest.raises(BadRowsError, match=r"Row 3: .* row 2.*delete one.*--append"):
        take(machine, text)
    assert take(machine, text, append=True).games == {"m": 2} and not take(machine, text).changed


@pytest.mark.parametrize(("option", "expected"), [("update", "hm"), ("append", "hhm")])
def test_both_ways_out_of_a_timed_row_beside_a_logged_game(option, expected, machine):
    machine.log(winner="human")
    with pytest.raises(BadRowsError, match=r"--update.*--append"):
        import_results(machine, RECORD / "monday.csv")
    for _ in range(2):
        import_results(machine, RECORD / "monday.csv", **{option: True})
    assert winners(machine) == {"m": expected} and not import_results(machine, RECORD / "monday.csv").changed


def test_append_knows_an_earlier_file_by_its_rows_alone(machine):
    for text in ("h|h|m", "m|h", "h|h|m", "m|h|h", "m|h|h"):
        take(machine, f"winner|{text}", append=True)
    assert winners(machine) == {"m": "hhmmhh"}
    with pytest.raises(BadRowsError, match="number them from 7"):
        take(machine, "winner|h|h", append=True)


def test_one_team_that_repeats_itself_by_chance_loses_no_game(group):
    take(group, "team,winner|1,h|2,h|3,m")
    take(group, "team,winner|1,h|2,m|3,h", append=True)
    assert winners(group) == {"Team 1": "hh", "Team 2": "hm", "Team 3": "mh"}


# Whose record it is


def test_an_export_in_other_colours_goes_by_its_moves_or_is_refused(machine, book):
    other = book.new("other", kit("hexapawn", colours="green,red,orange,purple"))
    machine.log(HUMAN_WINS)
    assert "read by its moves" in take(other, export_csv(machine)).warnings[0]
    assert in_brief(machine) + in_brief(other) == ["human B5 red", "human B5 green"]
    machine.log(eaten="B3 green")
    with pytest.raises(BadRowsError, match=r"Row 3: .*--colours red,green,orange,purple"):
        take(other, export_csv(machine))
    with pytest.raises(KitgenError, match="another kit: hexapawn"):
        take(book.new("first", kit("hexapawn-first")), export_csv(machine))
    assert take(book.new("more", kit("hexapawn-37")), export_csv(machine), columns={"ignore": "kit"}).games


def test_one_classs_export_enters_another_only_when_asked(group, run):
    group.team(1).log(HUMAN_WINS)
    run("export c --out c.csv")
    run("new d --kit hexapawn --teams 3 --book other.sqlite")
    run("log d/2 --winner machine --book other.sqlite")
    assert "games of the class c" in run("import d c.csv --book other.sqlite", status=1).err
    run("import d c.csv --book other.sqlite --yes")
    with pytest.raises(KitgenError, match="classes 7B and 7C"):
        take(group, "class,team,winner|7B,2,h|7C,3,m")


def test_a_team_that_goes_on_under_a_new_name_counts_once(group):
    games = "team,game,winner,id|{0},1,human,k00000000000a|{0},2,machine,k00000000000b"
    take(group, games.format("Owls").rpartition("|")[0])
    take(group, games.format("Eagles"))
    assert winners(group) == {"Owls": "hm"}


def test_simulated_games_join_real_ones_only_when_asked(machine, book):
    (trained := book.new("trained", kit("hexapawn"))).train(games=3, seed=1)
    machine.log(HUMAN_WINS)
    Path("trained.csv").write_text(export_csv(trained), encoding="utf-8")
    for append in (False, True):
        with pytest.raises(MixingError):
            import_results(machine, "trained.csv", append=append)
    assert import_results(machine, "trained.csv", mix=True).games == {"m": 3}
    take(copy := book.new("copy", kit("hexapawn")), export_csv(machine))
    assert copy.state == machine.state and trained.log(HUMAN_WINS).games[0].number == 4


@pytest.mark.parametrize(
    "line", ["log c/1 --winner human", "log c/1 --winners human", "referee c/1", "import c in.csv"]
)
def test_real_games_enter_a_class_on_screen_only_when_asked(line, group, run):
    kitgen.Server("c", host="127.0.0.1", port=0, on_screen=True).close()
    Path("in.csv").write_text("team,winner\n1,human\n")
    moves = HUMAN_WINS.replace(" ", "\n")
    assert "served on screen" in run(line, status=1, stdin=moves).err and not winners(group)
    run(line, "--yes", stdin=moves)
    assert winners(group) == {"Team 1": "h"}


# What is known, and what can't be so


def test_a_gap_puts_back_no_sweet(group, run):
    take(group, "team,winner,eaten|1,human,A2 red|1,human,A1 green|1,human,")
    pooled = run("status c --json").json["pooled"]
    assert (pooled["beads"], pooled["left_out"], pooled["approximate"]) == (53, [], ["c/1"])
    assert "Those are from: c/1" in run("status c").out


def test_a_good_move_cannot_have_lost(machine, run):
    ran = run("log m --eaten", "B4 green")
    assert "can't be so" in ran.err and "wins" not in ran.out and "Eat" not in ran.out
    assert "can't be so" in take(machine, "game,eaten|2,A1 red").warnings[0]


@pytest.mark.parametrize(
    ("word", "language", "colour"),
    [("lila", "de", ""), ("lila", "en", ""), ("violet", "fr", ""), ("lila", "es", "lilac"), ("violet", "en", "violet")],
)
def test_a_colour_with_two_meanings_is_refused(word, language, colour, book, run):
    machine = book.new("m", kit("hexapawn", colours="purple,violet,lilac,red"))
    run(f"log m --eaten 'B8 {word}' --language {language}", status=int(not colour))
    assert in_brief(machine) == [f"human B8 {colour}"] * bool(colour)
    if not colour and language != "en":
        with pytest.raises(BadRowsError, match="could be"):
            take(machine, f"eaten|B8 {word}", language=language)


def test_a_refill_outlasts_an_abandoned_game(book, run):
    (machine := book.new("m", kit("hexapawn", empty="refill"))).log(eaten="A1 green")
    run("referee m", stdin="a1-a2\nempty\nabandon\n")
    assert machine.state.beads == 55


@pytest.mark.parametrize("name", ["hexapawn", "menace", "nim"])
@pytest.mark.parametrize("entry", ["", "z9", "a1a2", "5", "a1-a2-a3", "99"])
def test_any_bad_entry_is_a_refusal(name, entry):
    with pytest.raises(KitgenError):
        kitgen.Referee.start(kit(name)).enter(entry)


# Limits


@pytest.mark.parametrize("columns", [16_385, 1_000_000])
def test_too_many_columns(columns, machine):
    with pytest.raises(LimitError, match="16,384 columns"):
        take(machine, "winner" + "," * (columns - 1) + "|human")


@pytest.mark.parametrize(
    ("path", "part", "end", "row"),
    [
        (
            RECORD / "merged-winner.xlsx",
            "xl/worksheets/sheet1.xml",
            "</sheetData>",
            '<row><c><v>1</v></c><c s="1"/></row>',
        ),
        (
            RECORD / "struck.ods",
            "content.xml",
            "</table:table>",
            '<table:table-row><table:table-cell office:value-type="float" office:value="1"/></table:table-row>',
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_too_many_rows_are_refused_before_any_is_parsed(path, part, end, row, machine, monkeypatch):
    with ZipFile(path) as old, ZipFile(path.name, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            more = (row * 200_000 * (name == part) + end).encode()
            new.writestr(name, old.read(name).replace(end.encode(), more))
    monkeypatch.delattr("openpyxl.load_workbook")
    monkeypatch.delattr("kitgen.spreadsheets.ods_files.iterparse")
    with pytest.raises(LimitError, match="200,000 rows"):
        import_results(machine, path.name)


# Earlier releases


def test_importing_again_what_7a606cd_imported_doubles_nothing():
    """Each machine is named after the file that it took."""
    with Logbook(shutil.copy(RELEASES / "imported-by-7a606cd.sqlite", "old.sqlite")) as book:
        added = {}
        for target in book.machines():
            for append in (False, True):
                try:
                    done = import_results(target, FIXTURES.joinpath(*target.name.split()), append=append, dry_run=True)
                    added[target.name, append] = sum(done.games.values()) + done.other_changes
                except BadRowsError:
                    added[target.name, append] = "refused"
        assert len(added) > 60
    # That release missed two games of the one, and took a struck-out game from the other.
    changes = {"record merged-winner.xlsx": 2, "record struck.ods": "refused"}
    assert {key: value for key, value in added.items() if value} == {
        (name, append): change for name, change in changes.items() for append in (False, True)
    }


@pytest.mark.parametrize("path", sorted(RELEASES.glob("*.[cx]*")), ids=lambda path: path.name)
def test_an_earlier_releases_file_gives_the_machines_that_it_gave_then(path, machine, book):
    with Logbook(shutil.copy(RELEASES / "imported-by-7a606cd.sqlite", "old.sqlite")) as old:
        then = old.get(f"releases {path.name}")
        now = book.new_class("c", kit("hexapawn"), 4) if then.machines[1:] else machine
        import_results(now, path)
        for was, got in zip(then.machines, now.machines, strict=True):
            if was.team_name == "Called out":  # That release made a team of the class's own calls.
                assert (now.journal.events(), got.team_name, got.journal.events()) == (was.journal.events(), "", [])
            else:
                assert (got.team_name, got.state) == (was.team_name, was.state)
                assert got.journal.events() == was.journal.events()


@pytest.mark.parametrize("version", [1, 2])
def test_every_machine_of_an_earlier_logbook_exports_and_imports_whole(version, book):
    with Logbook(shutil.copy(FIXTURES / f"logbook-format-{version}.sqlite", "old.sqlite")) as old:
        for then in old.machines():
            teams, text = len(then.machines), export_csv(then)
            take(
                now := book.new_class(then.name, then.kit, teams) if teams > 1 else book.new(then.name, then.kit), text
            )
            assert export_csv(now) == text and not take(then, text).changed
            assert "labels=" in next(csv.DictReader(io.StringIO(text)))["kit"]


def test_forms_that_come_together_are_numbered_in_order_and_a_late_one_is_pointed_out(machine, group):
    import_results(machine, RECORD / "next-monday.csv", RECORD / "monday.csv")
    assert [game.number for game in machine.journal.events()] == [1, 2, 3, 4]
    import_results(group, RECORD / "next-monday.csv")
    assert "2 games from before its last" in import_results(group, RECORD / "monday.csv").details[0]


@pytest.mark.parametrize("headings", ["date,time,winner", "Datum,Uhrzeit,Sieger"])
def test_a_date_and_a_time_in_two_columns(headings, machine):
    take(machine, f"{headings}|2026-03-09,09:00,machine|2026-03-02,14:00,human")
    take(machine, f"{headings}|2026-03-16,09:00,machine")
    assert winners(machine) == {"m": "hmm"}


def test_lessons_with_clock_times_alone_stay_as_written(machine):
    take(machine, "time,winner|14:00,human|14:05,human|9:00,machine|9:05,machine")
    assert winners(machine) == {"m": "hhmm"}


def test_the_third_of_february_is_not_the_second_of_march(machine):
    take(machine, "date,winner|27/01/2026,human|03/02/2026,human")
    take(machine, "date,winner|02/03/2026,human|16/03/2026,machine")
    assert winners(machine) == {"m": "hhhm"}
    with pytest.raises(BadRowsError):
        take(machine, "time,winner|9999-12-31 23:59:59,human")


def test_a_row_with_no_number_follows_the_one_above(machine):
    take(machine, "game,winner|11,h|,m|13,h")
    assert [game.number for game in machine.journal.events()] == [11, 12, 13]


def test_games_of_one_day_that_are_turned_round_are_pointed_out(machine):
    (warning,) = take(machine, "date,winner|2026-03-09,h|2026-03-09,m|2026-03-02,h").warnings
    assert "from the bottom up" in warning


def test_a_teammates_export_is_asked_about_and_append_is_no_answer_for_another_class(group, book):
    group.team(1).log(HUMAN_WINS)
    with pytest.raises(MixingError, match="c/1 has already"):
        take(group.team(2), export_csv(group.team(1)), append=True)
    (other := book.new_class("d", kit("hexapawn"), 3)).team(2).log(HUMAN_WINS)
    with pytest.raises(MixingError, match="games of the class c"):
        take(other, export_csv(group), append=True)


def test_append_knows_a_form_that_another_logbook_took_too(machine, book):
    import_results(other := book.new("other", kit("hexapawn")), RECORD / "monday.csv", RECORD / "next-monday.csv")
    import_results(machine, RECORD / "next-monday.csv")
    assert take(machine, export_csv(other), append=True).games == {"m": 2}
