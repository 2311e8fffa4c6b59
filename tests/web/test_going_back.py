"""The browser's Back and Forward, and what is still on the screen after a reload."""

from support import HUMAN_WINS, kit

HEXAPAWN = kit("hexapawn")


def goes(screen, steps, selector):
    screen.evaluate("(steps) => history.go(steps)", steps)
    screen.wait_until(f"() => document.querySelector({selector!r})")


def test_back_goes_through_the_views_and_closes_a_dialog(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play("a1-a2")
    screen.menu("Look inside")
    screen.tap("Class")
    screen.start("7B").tap("Menu")
    goes(screen, -1, ".frame:not(.covered) .class")
    goes(screen, -1, ".start")
    goes(screen, -1, ".tiles")
    goes(screen, -1, ".table")
    assert screen.text("h2") == "Open cup A1"
    goes(screen, 1, ".tiles")


def test_a_dialog_that_was_closed_takes_no_extra_back(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.menu("Rules")
    screen.tap(screen.controls()[-1][0])
    goes(screen, -1, ".start")
    assert "Continue Owls" in screen.text(".saved")


def test_the_boxes_that_just_changed_outlast_a_reload(open_page):
    screen = open_page(kit("menace")).start("Owls")
    screen.play("c1 a3 c2 a2 c3")
    screen.menu("Look inside")
    changed = screen.tiles()
    screen.reload()
    assert len(changed) == 3 and screen.tiles() == changed


def test_the_start_shows_an_unfinished_game_and_a_class_of_calls(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play(HUMAN_WINS.split()[:2])
    goes(screen, -1, ".start")
    assert "A game is not finished" in screen.text(".saved")
    screen.tap("Projector")
    screen.start("7B").tap("Cup A2", "red")
    screen.browser.page.go_back()
    screen.wait_until("() => document.querySelector('.start')")
    screen.tap("Class")
    assert screen.text(".saved .soft") == "1 move called out"


def test_rename_opens_ready_to_type(open_page):
    screen = open_page(HEXAPAWN, "class").start("7B")
    screen.menu("Rename")
    assert screen.evaluate("() => document.activeElement.name") == "new name"
