"""The page for a machine with its owner's labels, and for one that was trained before it was built."""

import random
from pathlib import Path

import pytest
from labelling import mirrored, sharing, with_twins
from support import kit
from web.live import sees
from web.screen import LAPTOP, PHONE, PROJECTOR

import kitgen
from kitgen import Odds, Referee, Table

MENACE_WINS = "b2 a3 a2 b3 c2"


@pytest.mark.parametrize("made", [with_twins, mirrored, sharing])
def test_the_owners_cups_and_colours_agree_with_python(made, open_page, book):
    screen, dice = open_page(a_kit := made(), size=LAPTOP).start("Owls"), random.Random(1)
    machine = book.new("m", a_kit)
    for _ in range(6):
        game = Referee.start(a_kit)
        while not game.ending:
            if found := game.found:
                assert screen.text("h2") == f"Open cup {found.box.id}"
                if not (held := [name for name, count in machine.state.contents()[found.box.id].items() if count]):
                    screen.tap("It's empty")
                    game = game.resign()
                    continue
            game = screen.move(game, found.moves[dice.choice(held)] if found else dice.choice(game.allowed))
        machine.record([game.record()])
        screen.tap("Next game")
    assert screen.contents() == machine.state.contents()
    screen.menu("Look inside")
    assert float(screen.browser.page.get_attribute("#odds", "data-random")) == pytest.approx(Odds(machine).random)


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_scroggs_labels_are_shown_to_look_for_and_a_twins_colour_is_taken(size, open_page):
    screen = open_page(scroggs := kit("scroggs-labels"), size=size).start("Owls")
    screen.tap("black:")
    assert (screen.position(), screen.text(".hint")) == (
        ".../.../..O",
        "Swap black for red: in this matchbox, they make the same move.",
    )
    assert screen.text(".told") == "The machine drew black, and played bottom right."
    screen.touch(*screen.square("a3"))
    assert screen.text("h2") == "Open matchbox B1" and not screen.overflowing()
    assert scroggs.by_id["B1"].position == "..X/.../O.."
    label, ring = (screen.browser.page.locator(f".to-find {part}").bounding_box() for part in ("svg", "circle"))
    assert ring["x"] < label["x"] + label["width"] / 3 and ring["y"] > label["y"] + label["height"] / 2


def test_the_page_thins_a_full_box_as_the_terminal_does(open_page, book):
    (machine := book.new("m", menace := kit("menace"))).count("A1", "blue=47 red=1 pink=0 white=11")
    Path("m.html").write_text(kitgen.web_page(machine), encoding="utf-8")
    screen = open_page(menace, path="m.html").start("m")
    screen.play(MENACE_WINS)
    screen.tap("Next game")
    assert not screen.text(".dialog")
    screen.play(MENACE_WINS)
    screen.type("blue\n")
    screen.reload()
    table = Table(machine)
    for move in MENACE_WINS.split() * 2:
        table.enter(move)
    assert f"Take {53 - machine.state.contents()['A1']['blue']} blue out of matchbox A1." in screen.text(".dialog")
    screen.tap("OK")
    assert screen.contents() == machine.state.contents() and screen.position() == menace.game.start
    screen.tap("Undo")
    assert "Matchbox A1 must hold exactly 53 blue." in screen.text(".dialog")


def test_a_trained_machine_is_served_as_real_and_its_crowd_sees_real_games(device, book):
    (machine := book.new("foyer", menace := kit("menace"))).train("casual", 500, seed=1)
    with kitgen.Server("foyer", host="127.0.0.1", port=0) as server:
        assert server.plays == "real"
        machine.record([Referee.replay(menace, MENACE_WINS.split()).record()._replace(time="2020-01-01T10:00:00Z")])
        crowd, tablet = (
            device(server.addresses.projector, PROJECTOR, menace),
            device(server.addresses.join, LAPTOP, menace),
        )
        tablet.tap("Referee on this device")
        sees(tablet, "#score", "Machine won 1, drew 0, lost 0")
        tablet.play(MENACE_WINS)
        sees(crowd, ".headline", "2 games so far: lost 0")
        assert (
            crowd.text(".today") == "Today: 1 game, lost 0. Trained on 500 simulated games, which are not counted here."
        )
        assert not crowd.overflowing()
        tablet.tap("Next game")
        machine.count("A1", "blue=33")
        sees(tablet, ".choices", "×33")
        assert not tablet.text(".dialog")
        (spare := device(server.addresses.join, LAPTOP, menace)).tap("Referee on this device")
        sees(spare, ".note", "Another device referees this machine")
        assert not spare.overflowing()
        teacher = device(server.addresses.teacher, LAPTOP, menace)
        sees(teacher, "#odds", "Its chance of losing")
        odds = teacher.browser.page.get_attribute("#odds", "data-random")
        assert float(odds) == pytest.approx(Odds(machine).random)
        teacher.tap("foyer")
        assert teacher.text("tbody th") == "501 502 503"
    Path("foyer.html").write_text(kitgen.web_page(machine), encoding="utf-8")
    (page := device("foyer.html", PROJECTOR, menace).start("foyer")).evaluate("() => { location.hash = 'crowd'; }")
    sees(page, ".today", "Today: 1 game, lost 0. Trained on 500")
