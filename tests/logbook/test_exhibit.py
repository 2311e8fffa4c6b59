"""A machine that is taken over, trained, and then played for a week."""

import csv
import json
import random
import sqlite3
from pathlib import Path

import openpyxl
import pytest
from support import HUMAN_WINS, MACHINE_WINS, kit, text_of

import kitgen
from kitgen import KitgenError, Odds, Referee, Table
from kitgen.learning.opponents import machines_move
from kitgen.learning.thinning import thinned
from kitgen.logbook.history import History
from kitgen.logbook.recounting import opened_since_counted
from kitgen.reports.days import days_of

MENACE_WINS = "b2 a3 a2 b3 c2"
TRAINED = "Trained on 30 simulated games, which are not counted here."


def fullest(machine):
    return max(sum(beads.values()) for beads in machine.state.contents().values())


def test_thinning_keeps_proportions_and_every_colour():
    dice = random.Random(1)
    for _ in range(300):
        counts, most = tuple(dice.choice([0, 1, dice.randrange(400)]) for _ in range(9)), dice.randrange(1, 90)
        kept, colours = thinned(counts, most), sum(map(bool, counts))
        assert sum(kept) == min(sum(counts), max(most, colours))
        for now, was in zip(kept, counts, strict=True):
            assert bool(now) == bool(was) and now <= was
            assert now <= 1 or -colours <= now - was * sum(kept) / sum(counts) <= 1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_trained_machine_fits_its_boxes_and_plays_as_well(seed, book):
    fitted, whole = (book.new(name, "menace") for name in ("fitted", "whole"))
    fitted.train("casual", 500, seed)
    whole.train("casual", 500, seed, most=0)
    assert fullest(fitted) == 42 and fullest(whole) > 300
    assert Odds(fitted).random == pytest.approx(Odds(whole).random, abs=0.01)
    kitgen.export_results(fitted, "trained.csv")
    kitgen.import_results(copy := book.new("copy", "menace"), "trained.csv")
    assert copy.state.contents() == fitted.state.contents()
    fitted.undo()
    assert fitted.state.beads == fitted.kit.beads


@pytest.mark.slow
def test_a_week_at_the_table_overflows_no_box(book):
    (machine := book.new("foyer", "menace")).train("casual", 500, seed=1)
    table, dice, most, thinnings = Table(machine), random.Random(1), 0, 0
    while machine.state.real_games < 1000:
        game = table.game
        after = machines_move(machine.state, game, dice) if game.machines_turn else game.move(dice.choice(game.allowed))
        if finished := table.enter(after.entries[-1]).finished:
            logged = finished[1]
            before_thinning = logged.before.after(logged.games[0])
            most = max(most, *(sum(counts) for counts in before_thinning.touched.values()))
            thinnings += len(logged.thinned)
    assert 82 < most <= 85 and thinnings > 100


def test_the_referee_says_what_to_take_out_and_undo_puts_it_back(run, book):
    (machine := book.new("m", "menace")).count("A1", "blue=49")
    before = machine.state.contents()
    said = " ".join(run("referee m", stdin=MENACE_WINS.replace(" ", "\n")).out.split())
    assert "Matchbox A1 is getting full: take out 2 red, 2 orange, 2 yellow, 2 green, 26 blue, 2 purple," in said
    assert fullest(machine) == 42
    said = " ".join(run("referee m", stdin="undo").out.split())
    assert "Matchbox A1: put in 2 red, 2 orange, 2 yellow, 2 green, 23 blue," in said
    assert machine.state.contents() == before


def test_a_correction_reaches_through_a_thinning_in_the_logbook_and_its_export(book):
    (machine := book.new("m", "menace")).count("A1", "blue=49")
    machine.log(MENACE_WINS)
    machine.log(MENACE_WINS)
    machine.thin()
    kitgen.export_results(machine, "m.csv")
    kitgen.import_results(copy := book.new("copy", "menace"), "m.csv")
    for one in (machine, copy):
        assert "Matchbox A1: put in 3 red; take out 3 blue." in one.correct(1, "a3 b2 b3 a1 c3").steps
        assert ("A1", 2) in [(opened.box.id, opened.times) for opened in opened_since_counted(one)]


def test_an_approximate_box_is_thinned_and_stays_to_be_recounted(book):
    (machine := book.new("m", "menace")).count("A1", "red=0 blue=56")
    machine.log(winner="machine")
    machine.log("a3 b2 b3 a1 c3")
    assert machine.thin() and fullest(machine) == 42
    assert machine.state.recount == ("A1",) and not machine.state.counted


def test_a_surprise_that_the_page_recorded_as_a_count_comes_first(book):
    (machine := book.new("m", "menace")).log(MENACE_WINS)
    box, colour = machine.log(MENACE_WINS).games[0].draws[-1]
    machine.count(box, {colour: 0})
    machine.log("a3 b2 b3 a1 c3")
    machine.count(box, {colour: 1})
    machine.log(MENACE_WINS)
    assert [(one.box.id, one.has_surprised) for one in opened_since_counted(machine)[:2]] == [
        (box, True),
        ("A1", False),
    ]


def test_twin_colours_are_counted_together_and_named_when_thinned(book):
    machine = book.new("m", "scroggs-labels")
    with pytest.raises(KitgenError, match="Give red too"):
        machine.count("A1", "black=3")
    assert machine.count("A1", "black=3 red=70").contents()["A1"]["red"] == 73
    assert "yellow, black or pink counts as red" in machine.thin()[0]


def test_log_thins_nothing_unasked(run, book):
    (machine := book.new("m", "menace")).count("A1", "blue=49")
    assert "kitgen count m --thin" in " ".join(run("log m --moves", MENACE_WINS).out.split()) and fullest(machine) == 84
    assert "26 blue" in " ".join(run("count m --thin").out.split()) and fullest(machine) == 42


@pytest.mark.slow
def test_a_fill_list_that_does_not_fit_is_warned_of(run, book):
    book.new("m", "hexapawn").count("A1", "red=200")
    assert "the fill list has more for A1" in " ".join(run("print --from m").out.split())


def test_a_trained_machine_becomes_real_at_its_first_real_game(run, book):
    (machine := book.new("m", "hexapawn")).train(games=30, seed=1)
    assert machine.state.score.games == 30
    assert TRAINED in " ".join(run("log m --moves", MACHINE_WINS).out.split())
    machine.train(games=5, mix=True)
    machine.undo()
    status = json.loads(run("status m --json").out)
    assert [status[key] for key in ("games", "won", "lost", "simulated_games")] == [1, 1, 0, 30]
    assert [games for games, _ in History(machine).states()] == [0, 1]
    assert History(machine).states()[0][1].beads == machine.state.beads < machine.kit.beads
    kitgen.report(machine, "r.pdf")
    assert f"1 won, 0 drawn, 0 lost. {TRAINED}" in text_of("r.pdf")
    assert TRAINED in kitgen.graph(machine).svg() and TRAINED in " ".join(run("status m").out.split())


def test_an_earlier_releases_cached_score_is_worked_out_again(book):
    (machine := book.new("m", "hexapawn")).train(games=30, seed=1)
    machine.log(MACHINE_WINS)
    with sqlite3.connect(book.path) as sql:
        cached = json.loads(sql.execute("SELECT data FROM snapshots").fetchone()[0])
        sql.execute("UPDATE snapshots SET data = ?", [json.dumps([*cached[:3], [21, 0, 10], *cached[4:9]])])
    sql.close()
    assert machine.state.score == (1, 0, 0)


def test_days_are_side_by_side_in_order_without_the_training(run, book):
    (machine := book.new("m", "hexapawn")).train(games=30, seed=1)
    times = ["2026-10-06T23:59:00+02:00", "2026-10-05 09:00", "2026-10-06T00:10:00+02:00", "Monday"]
    for time, moves in zip(times, [MACHINE_WINS, HUMAN_WINS, HUMAN_WINS, MACHINE_WINS], strict=True):
        machine.record([Referee.replay(machine.kit, moves.split()).record()._replace(time=time)])
    days = [(day.name, *day.score) for day in days_of(History(machine))]
    assert days == [("No date", 1, 0, 0), ("Mon 5 Oct", 0, 0, 1), ("Tue 6 Oct", 1, 0, 1)]
    run("report m --by-day --out r.pdf")
    assert "Tue 6 Oct 2 1 0 1 50%" in text_of("r.pdf")
    run("graph m --by-day --out g.svg --language de")
    assert "Di., 6. Okt." in Path("g.svg").read_text(encoding="utf-8")
    assert "Tue 6 Oct 2 1 0 1" in " ".join(run("graph m --by-day").out.split())


def test_the_recount_sheet_lists_what_was_opened_since_its_last_count(run, book):
    (machine := book.new("m", "menace")).train(games=5, seed=1)
    machine.count("A1", "blue=70")
    machine.log(MENACE_WINS)
    (_, second, third), *_ = [[draw.box for draw in game.draws] for game in machine.log(MENACE_WINS).games]
    machine.thin()
    machine.count(second, "red=0" if "red" in machine.kit.by_id[second].colours else "black=0")
    machine.count(third, dict.fromkeys(machine.kit.by_id[third].colours, 0))
    machine.log(MENACE_WINS)
    opened = [(one.box.id, one.times, one.has_surprised) for one in opened_since_counted(machine)]
    assert opened[0] == (third, 1, True) and ("A1", 3, False) in opened and len(opened) == 3
    run("report m --recount")
    should_hold = " ".join(map(str, machine.state.contents()["A1"].values()))
    assert f"A1 Opened 3 times {should_hold}" in text_of("output/m-recount.pdf")


def test_a_count_sheet_typed_up_is_one_change(run, book):
    (machine := book.new("m", "menace")).log(winner="human")
    run("count m --sheet counts.xlsx")
    workbook, dice, wanted = openpyxl.load_workbook("counts.xlsx"), random.Random(1), {}
    headings = [cell.value for cell in workbook.active[1]]
    for row in workbook.active.iter_rows(min_row=2):
        blanks = [(name, cell) for name, cell in zip(headings, row, strict=True) if not cell.value]
        for place, (name, cell) in enumerate(blanks):
            cell.value = dice.randrange(9) or (None if place else 0)
            wanted.setdefault(row[0].value, {})[name] = cell.value or 0
    workbook.save("counts.xlsx")
    assert "Counted 304 matchboxes" in run("count m --from counts.xlsx").out
    assert machine.state.contents() == wanted and machine.state.tracked
    machine.undo()
    assert machine.state.beads == machine.kit.beads and not machine.state.tracked
    run("count m --sheet counts.pdf")
    assert set(wanted) <= set(text_of("counts.pdf").split())


def typed(*rows):
    with Path("c.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    return "c.csv"


def test_rows_with_no_numbers_stay_and_every_bad_row_is_named(book):
    machine, headings = book.new("m", kit("hexapawn")), ["Cup", "Total", "Rouge", "G", "orange", "purple"]
    kitgen.import_counts(machine, typed(headings, ["a1", "2", "2", "", "0", "–"], ["A2"]))
    assert [machine.state.contents()[box]["green"] for box in ("A1", "A2")] == [0, 1]
    bad = [
        ["Z9", "", "1"],
        ["A2", "", "two"],
        ["B1", "", "1", "", "", "3"],
        ["B3", "", "1"],
        ["B3", "", "1"],
        ["", "", "1"],
    ]
    with pytest.raises(KitgenError, match=r"(?s)5 problems.*Row 2.*Row 3.*Row 4.*Row 6.*Row 7"):
        kitgen.import_counts(machine, typed(headings, *bad))
    with pytest.raises(KitgenError, match="needs a row with the headings id, red, green, orange and purple"):
        kitgen.import_counts(machine, typed(["id", "red", "gren", "orange", "purple"], ["A1", "1", "1", "1"]))
    assert machine.state.contents()["B3"]["green"] == 1


def test_days_that_may_be_in_either_of_two_months_stay_as_written(book):
    machine = book.new("m", "hexapawn")
    for time in ("09/10/2026 10:00", "09/10/2026 11:00", "11/10/2026 10:00"):
        machine.record([Referee.replay(machine.kit, MACHINE_WINS.split()).record()._replace(time=time)])
    assert [(day.name, day.score.games) for day in days_of(History(machine))] == [("09/10/2026", 2), ("11/10/2026", 1)]


def test_a_count_sheet_may_have_a_total_and_none_and_its_undo_moves_no_beads(book):
    machine, headings = book.new("m", "hexapawn"), ["id", "red", "green", "orange", "purple"]
    kitgen.import_counts(machine, typed(headings, ["A1", "None"], ["A2", "4"], ["Total", "4"]))
    assert [sum(machine.state.contents()[box].values()) for box in ("A1", "A2")] == [0, 4]
    assert machine.undo().steps == []
