"""`--bag` on the commands, and in the files that go from one machine to another."""

import re
from pathlib import Path

import pytest
from support import HUMAN_WINS, kit

import kitgen

A1 = kit("hexapawn", bag="skittles").boxes[0]
CHECK = "With --bag skittles, the label on cup A1 has these colours:"


def shows_a1(out):
    lines = zip(A1.colours, A1.moves, strict=True)
    return CHECK in out and all(re.search(f"{colour}: .*{move[:2]}.*{move[-2:]}", out) for colour, move in lines)


@pytest.mark.parametrize(
    "line",
    [
        *("boxes hexapawn", "find hexapawn A1", "print hexapawn", "web hexapawn", "site www hexapawn"),
        *("new m --kit hexapawn", "serve m --kit hexapawn --host 127.0.0.1", "simulate hexapawn"),
        "kits --copy hexapawn mine.toml",
    ],
)
def test_every_command_that_takes_a_kit_takes_a_bag(run, line):
    assert "hexapawn needs 4" in run(f"{line} --bag red,blue", status=1).err
    assert "not both" in run(f"{line} --bag skittles --colours red,blue,pink,white", status=1).err


@pytest.mark.parametrize("line", ["kits", "serve m", "print --from m", "web --from m", "simulate --from m"])
def test_a_bag_with_no_kit_is_wrong_usage(run, line):
    run("new m --kit hexapawn")
    run(f"{line} --bag skittles", status=2)


def test_the_first_label_is_shown_until_there_is_a_real_game(run, monkeypatch):
    monkeypatch.setattr(kitgen.Server, "wait", lambda server, tell: None)
    serve = "serve m --host 127.0.0.1 --port 0 --no-open"
    assert "With no --bag, the label on cup A1" in run("new plain --kit hexapawn --teams 2").out
    for line in ("new m --kit hexapawn --bag skittles", "referee m", serve):
        assert shows_a1(run(line).out)
    assert CHECK not in run("play m").out
    run("log m --moves", HUMAN_WINS)
    assert CHECK not in run("referee m").out + run(serve).out


def test_the_bag_is_named_with_the_kit(run):
    run("new m --kit hexapawn --bag skittles")
    assert "hexapawn --bag skittles" in run("machines").out and "Hexapawn (Skittles)" in run("status m").out
    assert "hexapawn-37 --bag skittles" in run("log m --moves", "c1-c2 b3-b2", status=1).err
    assert "(hexapawn --bag skittles)" in run("serve m --kit hexapawn --host 127.0.0.1", status=1).err


def test_with_counters_nothing_is_eaten(run):
    out = run("new m --kit hexapawn --bag counters").out + run("referee m", stdin=HUMAN_WINS.replace(" ", "\n")).out
    out += run("status m --full").out + run("undo m").out + run("simulate hexapawn --bag counters --runs 5").out
    assert re.search(r"Keep the \w+ counter out", out) and not re.search(r"(?i)\b(eat(?!-last)|eaten|sweets?)\b", out)


@pytest.mark.parametrize(("theirs", "ours"), [("skittles", None), (None, "skittles"), ("skittles", "m-and-ms")])
def test_an_export_from_another_bag_is_read_by_its_moves_or_refused(run, book, theirs, ours):
    there = book.new("there", kit("hexapawn", bag=theirs))
    here, played_here = (book.new(name, kit("hexapawn", bag=ours)) for name in ("here", "played here"))
    there.log(HUMAN_WINS)
    played_here.log(HUMAN_WINS)
    run("export there --out moves.csv")
    ran = run("import here moves.csv")
    assert f"its bag is {theirs or 'none'}" in ran.out + ran.err
    assert here.state.contents() == played_here.state.contents()
    there.log(eaten=f"A1 {there.kit.boxes[0].colours[0]}")
    run("export there --out eaten.csv")
    way_out = f"--kit hexapawn --bag {theirs}" if theirs else "--kit hexapawn --colours red,green,orange,purple"
    assert way_out in " ".join(run("import here eaten.csv", status=1).err.split())


def test_an_export_from_before_bags_is_not_taken_for_a_bags(run):
    Path("old.csv").write_text("game,eaten,kit\n1,A1 red,hexapawn start=1 rewards=eat-last empty=resign\n")
    run("new plain --kit hexapawn")
    run("new bagged --kit hexapawn --bag skittles")
    run("import plain old.csv")
    assert "its bag is none" in " ".join(run("import bagged old.csv", status=1).err.split())


def test_a_list_of_a_presets_colours_takes_its_exports(run):
    run("new there --kit hexapawn --bag skittles")
    run("new here --kit hexapawn --bag purple,red,green,orange,yellow")
    run("log there --eaten", f"A1 {A1.colours[0]}")
    run("export there --out there.csv")
    assert "other colours" not in run("import here there.csv").err
    assert run("status here --json").json["boxes"]["A1"][A1.colours[0]] == 0
