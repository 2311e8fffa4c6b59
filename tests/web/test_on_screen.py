"""Playing a machine whose beads the page draws."""

import pytest
from support import kit
from web.screen import LAPTOP, PHONE, TABLET

from kitgen import MachineState, Referee

MIDDLE_BEAD = "Math.random = () => 0.5;"


def beat_it(screen):
    """With the middle sweet drawn, the machine plays b3-b2, and then c1-c2 blocks it."""
    screen.play("a1-a2")
    screen.tap("Draw a sweet")
    assert screen.text("h2") == "It drew green" and screen.position() == "XXX/O../.OO"
    screen.reload()
    screen.tap("Make the move")
    screen.play("c1-c2", Referee.replay(screen.kit, ["a1-a2", "b3-b2"]))


@pytest.mark.parametrize("size", [PHONE, TABLET, LAPTOP])
def test_the_sweet_comes_out_then_the_move_is_made_and_a_loss_is_explained(size, open_page):
    beat_it(screen := open_page(kit("hexapawn"), "play", size, MIDDLE_BEAD).start("Owls"))
    screen.reload()
    assert "The green sweet is eaten, so it can't make that mistake again." in screen.text(".lesson")
    assert screen.text("#score") == "Machine won 0, lost 1" and not screen.overflowing()
    assert screen.contents()["A1"]["green"] == 0
    screen.tap("Referee")
    assert screen.contents() == MachineState.new(screen.kit).contents()


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_things_move_unless_reduced_motion_is_asked_for(motion, moves, open_page):
    screen = open_page(kit("hexapawn"), "play").start("Owls")
    screen.browser.page.emulate_media(reduced_motion=motion)
    screen.play("a1-a2")
    screen.tap("Draw a sweet")
    names = "() => [...document.querySelectorAll('*')].map((part) => getComputedStyle(part).animationName)"
    assert set(screen.evaluate(names)) == ({"none", "come-out", "arrive", "leave"} if moves else {"none"})


def test_100_games_ask_first_in_mid_game_and_are_one_undo(open_page):
    screen = open_page(kit("hexapawn"), "play").start("Owls")
    game = screen.play("a1-a2")
    screen.menu("Look inside")
    screen.tap("coach", "Play 100 games")
    assert screen.text("h2") == "Drop the game on the board?"
    screen.tap("Drop it")
    assert screen.text("#odds").startswith("Unbeatable!")
    new = MachineState.new(screen.kit).contents()
    marked = screen.evaluate("() => [...document.querySelectorAll('.changed')].map(({ dataset }) => dataset.box)")
    assert marked == [box for box, counts in screen.tiles().items() if counts != new[box]]
    assert screen.download().read_text(encoding="utf-8").count(",yes,") == 100
    screen.menu("Start afresh")
    assert screen.tiles() == new
    screen.tap("Undo")
    assert screen.tiles() != new
    screen.tap("Undo")
    assert screen.text(".note") == "Took back 100 simulated games." and screen.tiles() == new
    screen.tap("Back to the game")
    assert screen.position() == game.position


def test_a_machine_whose_side_loses_says_that_it_has_learnt_so(open_page):
    screen = open_page(kit("hexapawn-first"), "play").start("Owls")
    screen.menu("Look inside")
    screen.tap("coach", "Play 100 games", "Back to the game", "It gives up")
    assert "It has learnt that every first move loses" in screen.text(".lesson") and not screen.overflowing()
