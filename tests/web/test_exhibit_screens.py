"""The crowd's screen, and a page that starts from a machine in the logbook."""

from pathlib import Path

import pytest
from support import FIXTURES, HUMAN_WINS, kit
from web.screen import PROJECTOR, SMALL_PROJECTOR, TABLET

import kitgen


@pytest.mark.parametrize("size", [SMALL_PROJECTOR, PROJECTOR, TABLET])
def test_the_crowd_follows_the_referee_and_can_change_nothing(size, open_page, book, run):
    book.new("open day", menace := kit("menace")).log_winners(["human"] * 22 + ["draw"] * 38 + ["human"] * 9)
    run('web --from "open day" --out page.html')
    crowd = open_page(menace, "crowd", size, path="page.html")
    assert crowd.text("h2") == "Waiting for a game"
    (referee := open_page(menace, path="page.html")).tap("Start")
    game = referee.play("b2 a3")
    crowd.wait_until("() => document.querySelector('.now')?.textContent.includes('B7')")
    game = referee.play("a1", game)
    crowd.wait_until("() => document.querySelector('.now').textContent.includes('drew pink from matchbox B7')")
    assert crowd.position() == game.position and not crowd.controls()
    saved = crowd.evaluate("() => ({ ...localStorage })")
    crowd.touch(*crowd.square("c3"))
    crowd.type("c3\n")
    assert crowd.evaluate("() => ({ ...localStorage })") == saved
    referee.play("c3 b1 b3", game)
    crowd.wait_until("() => document.querySelector('.steps')")
    assert crowd.text("h2").split() == ["First", "30", "games:", "lost", "22", "Last", "30", "games:", "lost", "10"]
    assert not crowd.overflowing() and "%" not in crowd.text()


def test_a_page_from_a_machine_has_its_contents_and_rule_and_its_download_imports(open_page, book, run):
    (machine := book.new("ours", hexapawn := kit("hexapawn"))).log("a1-a2 c3-c2 a2-b3")
    machine.change_rule("3,1,-1")
    run("web --from ours --out page.html")
    (screen := open_page(hexapawn, path="page.html")).tap("Start")
    assert screen.contents() == machine.state.contents() and screen.text("#score") == "Machine won 0, lost 1"
    screen.play(HUMAN_WINS)
    done = kitgen.import_results(machine, screen.download())
    assert (done.games, done.warnings) == ({"ours": 1}, [])
    assert screen.contents() == machine.state.contents() and machine.state.beads == 52


def test_files_and_pages_from_different_starts_are_not_mixed_in_silence(open_page, book, run):
    book.new("ours", hexapawn := kit("hexapawn")).log_winners(["machine", "machine"])
    run("web HEXAPAWN --from ours --out page.html")
    run("web nim --from ours", status=2)
    Path("bats.csv").write_text("team,game,winner,eaten\nBats,2,human,A2 red\nBats,3,machine,none\n", encoding="utf-8")
    assert "from another machine" in open_page(hexapawn, path="page.html").load("Load a results file", "bats.csv")
    assert "start at number 2" in open_page(hexapawn).load("Load a results file", "bats.csv")


def test_pages_for_other_machines_and_later_states_save_apart(open_page, book, run):
    hexapawn = kit("hexapawn")
    machine, _ = (book.new(name, hexapawn) for name in "ab")
    run("web --from a --out a.html")
    run("print --from a")
    run("web --from b --out b.html")
    machine.log(HUMAN_WINS)
    run("web hexapawn --from a --out later.html")
    open_page(hexapawn, path="a.html").tap("Start")
    paths = ["a.html", "output/hexapawn/referee.html", "b.html", "later.html", None]
    assert [bool(open_page(hexapawn, path=path).text(".saved")) for path in paths] == [True, True, False, False, False]


def test_a_page_from_a_class_starts_from_its_pooled_machine(open_page, book):
    kitgen.import_results(group := book.new_class("7b", kit("hexapawn"), 6), FIXTURES / "simulated-class.csv")
    Path("page.html").write_text(kitgen.web_page(group), encoding="utf-8")
    (screen := open_page(group.kit, "play", path="page.html")).tap("Start")
    assert screen.contents() == group.state.contents()
