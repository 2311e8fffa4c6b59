"""A page for one bag shows its first label, and never takes another bag's colours for its own."""

from pathlib import Path

import pytest
from support import HUMAN_WINS, kit

import kitgen

SKITTLES = kit("hexapawn", bag="skittles")


def test_the_first_label_and_the_bag_are_shown_for_real_machines(open_page):
    screen = open_page(SKITTLES)
    said = screen.text(".label-check")
    assert "cup A1" in said and "Skittles" in said and not screen.overflowing()
    assert all(f"{colour}: " in said for colour in SKITTLES.boxes[0].colours)
    screen.tap("On screen")
    assert not screen.text(".label-check")


@pytest.mark.parametrize("other", [None, "m-and-ms"])
def test_another_bags_games_are_only_offered_for_download(open_page, other):
    open_page(SKITTLES).start("Owls").play(HUMAN_WINS)
    said = open_page(kit("hexapawn", bag=other)).text()
    assert "Continue Owls" not in said and "Games from another version of this page" in said
    assert "Continue Owls" in open_page(kit("hexapawn", bag="green,red,orange,yellow,purple")).text()


def test_a_file_is_loaded_only_if_its_colours_mean_the_same(open_page, book):
    for name, bag in (("same", "green,red,orange,yellow,purple"), ("other", "m-and-ms")):
        machine = book.new(name, kit("hexapawn", bag=bag))
        machine.log(eaten=f"A1 {machine.kit.boxes[0].colours[0]}")
        kitgen.export_results(machine, f"{name}.csv")
    Path("old.csv").write_text("game,eaten,kit\n1,A1 red,hexapawn start=1 rewards=eat-last empty=resign\n")
    screen = open_page(SKITTLES)
    for file in ("other.csv", "old.csv"):
        assert "have other colours" in screen.load("Load a results file", file)
    said = screen.load("Load a results file", "same.csv")
    assert "other colours" not in said and "differently" not in said and "lost 1" in screen.text("#score")
