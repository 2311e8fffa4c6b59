"""The rule that is printed is the one that the machine learns by."""

import shutil
from dataclasses import replace

import pytest
from support import files_in, kit, text_of

import kitgen
from kitgen import MachineState
from kitgen.learning.steps import death_text, rule_in_words
from kitgen.results.cells import rule_text


@pytest.mark.parametrize(
    ("rewards", "win", "draw", "loss"),
    [
        ("3,1,-1", " with 3 more of its colour", " with 1 more of its colour", "take out each bead that it drew"),
        ("1,0,-2", " with 1 more of its colour", "", "take out each bead that it drew, and 1 more"),
        ("0,2,-4", "", " with 2 more of its colour", "take out each bead that it drew, and 3 more"),
        ("2,0,0", " with 2 more of its colour", "", "put each bead back"),
        ("eat-last", "", "", "take out the last bead that it drew, and put the others back"),
    ],
)
def test_the_rule_in_words_moves_the_right_number_of_beads(rewards, win, draw, loss):
    menace = kit("menace-centre")
    assert rule_in_words(menace, menace.rule.changed(rewards))[:3] == [
        f"If the machine wins, put each bead back{win}.",
        f"If it is a draw, put each bead back{draw}.",
        f"If the machine loses, {loss}.",
    ]


@pytest.mark.parametrize(
    ("born", "changed"),
    [("", "--rewards 3,1,-1"), ("--rewards 3,1,-1", "--rewards eat-last"), ("", "--empty refill")],
)
@pytest.mark.slow
def test_after_a_change_of_rule_the_pack_is_that_of_a_machine_born_with_it(born, changed, run, book):
    run(f"new m --kit nim {born}")
    run("print --from m --games 20 --out changed")
    before = files_in("changed/nim")
    run(f"rule m {changed}")
    run("print --from m --games 20 --out changed")
    shutil.rmtree("changed/nim/old", ignore_errors=True)  # It has the earlier kit.toml.
    run(f"new other --kit nim {changed}")
    run("print --from other --games 20 --out born")
    machine = book.machine("m")
    kitgen.print_pack(machine.kit, "called", contents=machine.state, games=20)
    changed_pack, called_pack, born_pack = (files_in(f"{folder}/nim") for folder in ("changed", "called", "born"))
    # Each machine's page saves apart, so the pages differ in that.
    pages = [pack.pop("referee.html") for pack in (changed_pack, called_pack, born_pack, before)]
    assert changed_pack == called_pack == born_pack != before
    assert [rule_text(machine.state.rule).encode() in page for page in pages] == [True, True, True, False]
    assert kitgen.load_kit("changed/nim").rule == machine.state.rule != machine.kit.rule


@pytest.mark.parametrize(("game", "times"), [("--winner human", 2), ("--eaten 'A1 red'", 0)])
def test_approximate_contents_are_said_to_be_so(game, times, run):
    run("new m --kit nim")
    run(f"log m {game}")
    assert ("approximate" in run("print --from m").out) == bool(times)
    assert text_of("output/nim/extras/setup.pdf").count("These counts are approximate") == times


def test_contents_must_fit_the_kits_labels():
    with pytest.raises(kitgen.KitgenError, match="contents are for hexapawn,"):
        kitgen.print_pack(kit("nim"), contents=MachineState.new(kit("hexapawn")))
    kitgen.print_pack(kit("nim"), contents=MachineState.new(kit("nim", start="2")))
    assert kitgen.load_kit("output/nim").beads == 2 * kit("nim").beads


def test_forecasts_and_a_machines_death_follow_the_rule_in_force():
    new = MachineState.new(kit("hexapawn-first"))
    changed = replace(new, rule=new.rule.changed("3,1,-1"))
    assert kitgen.simulate(changed, games=1, runs=1).kit.rule == changed.rule
    assert "has learnt" in death_text(new) and "has learnt" not in death_text(changed)
