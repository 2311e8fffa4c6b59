"""Boxes that somebody else labelled."""

import random
from itertools import islice
from pathlib import Path

import openpyxl
import pytest
from labelling import PAWNS, adopt, mirrored, rows_of, sharing, shuffled, with_twins
from support import SMALL_KITS, kit, text_of

import kitgen
from kitgen import KitgenError, MachineState, Odds, Opponent, Referee
from kitgen.learning.opponents import simulated_games
from kitgen.notation.reading import beads_text, read_game

HEXAPAWN = kit("hexapawn")
ODD_SETS = [with_twins, mirrored, sharing]


def games(a_kit, count, seed=1):
    return list(islice(simulated_games(MachineState.new(a_kit), Opponent("random"), random.Random(seed)), count))


@pytest.mark.parametrize("name", [name for name in SMALL_KITS if not kit(name).recipe.scroggs])
def test_a_shuffled_table_gives_the_same_odds_and_its_own_colours(name):
    ours = kit(name)
    theirs = adopt(rows := shuffled(ours, len(name)), ours)
    assert sorted(rows_of(theirs)) == sorted(rows)
    before, after, table = MachineState.new(ours), MachineState.new(theirs), {(r[0], r[3]): r[1:3] for r in rows}
    for game in games(ours, 40):
        referee = Referee.start(theirs)
        for entry in game.moves:
            for colour, move in referee.found.moves.items() if referee.found else ():
                label, on_label = table[referee.found.box.id, colour]
                ways = ours.game.symmetries
                assert any((way.position(referee.position), way.move(move)) == (label, on_label) for way in ways)
            referee = referee.enter(entry)
        before, after = before.after(game), after.after(referee.record())
    assert after.beads == before.beads
    assert (Odds(after).random, Odds(after).worst) == pytest.approx((Odds(before).random, Odds(before).worst))


def test_an_unchanged_table_is_the_same_kit(run):
    for name in ("hexapawn", "menace", "nim"):
        Path("t.csv").write_text(run("boxes", name, "--csv").out, encoding="utf-8")
        rows = [line.split(",") for line in Path("t.csv").read_text(encoding="utf-8").splitlines()]
        assert rows[0] == ["id", "position", "move", "colour"]
        same = adopt(rows[1:], kit(name))
        assert same.boxes == kit(name).boxes and same.colours == kit(name).colours
        assert (same.ways_round, same.colours_mean_squares) == (kit(name).ways_round, kit(name).colours_mean_squares)


def test_twins_with_a_box_each_learn_apart_and_other_boards_are_mirrored():
    twins, mirror = with_twins(), HEXAPAWN.game.symmetries[1]
    pairs = [(box, twins.by_label.get(mirror.position(box.position))) for box in twins.boxes]
    assert sum(other not in (None, box) for box, other in pairs) == 10
    assert all(twins.find(box.position).box == box for box in twins.boxes)
    assert twins.find("XXX/..O/OO.").to_json()["moves"][0] == {"move": "b3-c2", "colour": "red"}
    assert len(list(twins.boards())) == 37 and Odds(twins).random == pytest.approx(Odds(kit("hexapawn-37")).random)


@pytest.mark.parametrize("made", ODD_SETS)
def test_odds_simulation_and_beads_agree_where_a_box_serves_two_boards(made, book):
    machine = book.new("m", a_kit := made())
    played = machine.train(games=12, seed=3).games
    assert all(read_game(a_kit, a_kit.rule, beads=beads_text(g), winner=g.winner).draws == g.draws for g in played)
    first_games = kitgen.simulate(machine, "random", games=1, runs=20_000, seed=1)
    assert first_games.to_json()["mean"]["lost"] == pytest.approx(Odds(machine).random, abs=0.015)
    assert machine.train("coach", games=60, seed=1).after.contents() and Odds(machine).unbeatable


@pytest.mark.parametrize("made", ODD_SETS)
def test_the_logbook_and_a_kit_file_hold_the_table_itself(made, book):
    book.new("m", a_kit := made())
    kitgen.copy_kit(a_kit, "copy.toml")
    Path(f"{a_kit.name}.csv").unlink()
    with kitgen.Logbook() as again:
        assert again.machine("m").kit == a_kit
    assert kitgen.load_kit("copy.toml").boxes == a_kit.boxes


@pytest.mark.slow
@pytest.mark.parametrize("purpose", ["tables", "class", "dice", "exhibit"])
@pytest.mark.parametrize("made", ODD_SETS)
def test_a_whole_pack_prints_with_the_owners_labels(made, purpose):
    kitgen.print_pack(a_kit := made(), "out", purpose=purpose)
    setup = text_of(next(Path("out").rglob("setup.pdf")))
    assert all(box.id in setup.split() for box in a_kit.boxes) and "The label may show the board mirrored" in setup
    assert ("look at the letter A" in setup) == (made is not mirrored)
    assert kitgen.load_kit(next(Path("out").rglob("kit.toml"))).boxes == a_kit.boxes


@pytest.mark.slow
def test_a_table_too_long_for_a_kit_files_limit_still_comes_back():
    kitgen.copy_kit(large := adopt(rows_of(kit("pawns-4x4")), kit("pawns-4x4")), "copy.toml")
    assert Path("copy.toml").stat().st_size > 100_000 and kitgen.load_kit("copy.toml").boxes == large.boxes


def test_a_workbook_as_people_fill_it_in_reads_the_same():
    rows, workbook = rows_of(HEXAPAWN), openpyxl.Workbook()
    workbook.active.append(["Our cups"])
    workbook.active.append(["Color", "Notes", "Cup", "Board", "Move"])
    for above, (box, position, move, colour) in zip([[""], *rows], rows, strict=False):
        first = [box.lower(), position.replace("...", "…").lower()] if box != above[0] else [None, None]
        workbook.active.append([colour.capitalize() + " ", "sticky", *first, move.upper().replace("-", " ")])
    workbook.save("t.xlsx")
    Path("k.toml").write_text(PAWNS + 'labels = "t.xlsx"', encoding="utf-8")
    assert kitgen.load_kit("k.toml").boxes == with_twins().boxes


def test_every_bad_row_is_named_and_nothing_changes(run):
    rows = rows_of(HEXAPAWN)
    at = {(row[0], row[3]): place for place, row in enumerate(rows)}
    rows[at["A1", "red"]][2] = "a3-a2"
    rows[at["B3", "green"]][3] = "red"
    rows[at["B2", "green"]][0] = "B1"
    rows[at["C1", "red"]][3] = "tartan"
    rows[at["B7", "green"]] = []
    rows = [[] if row[:1] == ["B5"] else row for row in rows]
    with pytest.raises(KitgenError) as refusal:
        adopt(rows, HEXAPAWN)
    lines = str(refusal.value).splitlines()
    assert lines[0].endswith("has 6 problems:")
    for key, words in [
        (("A1", "red"), "a3-a2 is not legal"),
        (("B3", "green"), "B3 has red in row"),
        (("B2", "green"), "B1 is on two boards"),
        (("C1", "red"), "tartan"),
        (("B7", "red"), "B7 has no row for"),
    ]:
        assert any(line.startswith(f"  Row {at[key] + 2}: ") and words in line for line in lines), words
    assert any(f"No cup has the board {HEXAPAWN.by_id['B5'].position}" in line for line in lines)
    assert run("new", "m", "--kit", "mine.toml", status=1).err and "m" not in run("machines").out.split()


@pytest.mark.parametrize(
    ("extra", "why"),
    [
        (["Z1", "XXX/O../.OO", "b3-a2", "red"], "has two IDs"),
        (["Z1", "XXX/.../OOO", "a3-a2", "red"], "would never be opened"),
        (["A2", "XXX/.O./O.O", "c3-c2", "blue"], "a move that the kit leaves out"),
        (["12", "XXX/O../.OO", "b3-a2", "red"], "can't be an ID"),
        (["A1", "XXX/O../.OO", "b3-a2", ""], "It has no colour"),
    ],
)
def test_other_mistakes_are_refused(extra, why):
    with pytest.raises(KitgenError, match=f"(?s)has 1 problem:.*{why}"):
        adopt([*rows_of(HEXAPAWN), extra], HEXAPAWN)


def test_a_tables_colours_cannot_be_overridden_or_inherited():
    with pytest.raises(KitgenError, match="those in its label table"):
        kitgen.load_kit(with_twins(), bag="skittles")
    Path("child.toml").write_text(PAWNS + 'ids_from = "twins.toml"', encoding="utf-8")
    with pytest.raises(KitgenError, match="labels of its own"):
        kitgen.load_kit("child.toml")
