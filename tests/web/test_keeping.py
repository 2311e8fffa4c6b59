"""Nothing that was saved is lost, or looks lost."""

import json
from pathlib import Path

import pytest
from support import FIXTURES, HUMAN_WINS, MACHINE_WINS, ROOT, kit

import kitgen
from kitgen import Referee

HEXAPAWN = kit("hexapawn")
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } });"
STORED = "() => ({ ...localStorage })"


def with_saved(open_page, saved, view=""):
    screen = open_page(HEXAPAWN, view)
    screen.evaluate("(saved) => { Object.assign(localStorage, saved); }", saved)
    screen.reload()
    return screen


def fixture(format_number):
    return json.loads((FIXTURES / f"browser-format-{format_number}.json").read_text(encoding="utf-8"))


def test_format_1_opens_whole_and_is_not_rewritten_until_something_changes(open_page, book):
    screen = with_saved(open_page, saved := fixture(1))
    screen.tap("Continue Owls")
    assert screen.text("h2") == "Open cup A2" and "1 game not downloaded" in screen.text(".status")
    assert (screen.contents()["B5"]["red"], screen.contents()["A1"]["orange"]) == (0, 2)
    screen.tap("On screen")
    assert screen.text("#score") == "Machine won 1, lost 0"
    screen.tap("Class", "Continue My class")
    assert (screen.pooled()["A2"]["red"], screen.pooled()["B5"]["red"]) == (0, 0)
    assert saved.items() <= screen.evaluate(STORED).items()
    screen.tap("Referee")
    kitgen.import_results(machine := book.new("m", HEXAPAWN), screen.download())
    assert machine.state.contents() == screen.contents() and machine.journal.events()[0].time == "2026-12-25T09:00:00Z"
    screen.undo(4)
    assert screen.position() == Referee.replay(HEXAPAWN, HUMAN_WINS.split()[:-1]).position


def test_format_2_opens_whole_with_its_undo(open_page):
    screen = with_saved(open_page, fixture(2))
    screen.tap("Continue Owls")
    assert screen.text(".in-full").startswith("Eat the red sweet from cup B5.")
    screen.tap("Undo", "OK", "On screen")
    assert screen.text("h2") == "It drew green"
    screen.tap("Class", "Continue 7B")
    assert (screen.pooled()["A2"]["red"], screen.pooled()["B5"]["red"]) == (0, 0)
    screen.tap("Undo")
    assert screen.pooled()["A2"]["red"] == 1


def test_what_the_released_page_saves_and_downloads_opens_here(open_page):
    nim = kit("nim")
    released = open_page(nim, path=FIXTURES / "output-1.0.0" / "referee.html").browser.page
    released.fill("#name", "Owls")
    released.keyboard.press("Enter")
    for _ in range(11):
        released.locator("[data-next]").first.click()
    with released.expect_download() as started:
        released.click("#download")
    started.value.save_as("old.csv")
    screen = open_page(nim)
    screen.tap("Continue Owls")
    assert (screen.text("#score"), screen.text(".unkept")) == ("Machine won 0, lost 1", "")
    assert screen.browser.page.get_by_role("group", name="5 sticks are left.").count() == 1
    screen.menu("Change team")
    assert "Owls: no new games" in screen.load("Load a results file", "old.csv")
    screen.tap("Take 1")
    screen.reload()
    assert screen.browser.page.get_by_role("group", name="4 sticks are left.").count() == 1


@pytest.mark.parametrize(("text", "why"), [('{"format": 3}', "newer page"), ('{"format": 2, "na', "damaged")])
def test_a_record_that_cannot_be_read_is_left_alone_and_blocks_nothing(text, why, open_page):
    team, group = fixture(1)
    screen = with_saved(open_page, {team: text, group: text})
    assert why in screen.text(".saved")
    screen.start("Owls")
    screen.tap("Class")
    assert why in screen.text(".saved")
    with screen.browser.page.expect_download() as started:
        screen.tap("Download")
    assert Path(started.value.path()).read_text(encoding="utf-8") == text
    screen.tap("Yes, I have it")
    screen.start("7B").tap("Score sheets", "Game 1: the machine")
    assert screen.evaluate(STORED)[team] == screen.evaluate(STORED)[group] == text


def test_with_storage_blocked_the_page_says_so_and_works_and_both_views_download(open_page):
    screen = open_page(HEXAPAWN, script=BLOCKED)
    assert "can't save" in screen.text(".unsaved")
    screen.start("Owls").play(HUMAN_WINS)
    file = screen.download()
    screen.tap("Class")
    screen.start("7B").load("Load files", file)
    assert HUMAN_WINS in screen.download("class.csv", "Download the class").read_text(encoding="utf-8")


def test_a_full_storage_is_said_and_the_games_are_saved_once_there_is_room(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.evaluate("() => { window.setItem = Storage.prototype.setItem; Storage.prototype.setItem = null; }")
    screen.play(HUMAN_WINS)
    assert "can't save" in screen.text(".unsaved")
    screen.evaluate("() => { Storage.prototype.setItem = setItem; }")
    screen.tap("Next game")
    screen.reload()
    assert screen.text("#score") == "Machine won 0, lost 1" and not screen.text(".unsaved")


def test_a_window_that_could_not_save_never_overwrites_one_that_could(open_page):
    first, second = open_page(HEXAPAWN).start("Owls"), open_page(HEXAPAWN)
    first.evaluate("() => { window.setItem = Storage.prototype.setItem; Storage.prototype.setItem = null; }")
    first.play(HUMAN_WINS)
    first.evaluate("() => { Storage.prototype.setItem = setItem; }")
    second.tap("Continue Owls")
    second.play(MACHINE_WINS)
    first.wait_until("() => document.querySelector('.dialog')")
    first.tap("OK")
    first.reload()
    assert first.text("#score") == "Machine won 1, lost 0"
    first.menu("Change team")
    first.tap("Continue Owls k")
    assert first.text("#score") == "Machine won 0, lost 1"


def test_training_stays_with_its_real_games_and_a_dropped_game_is_said(open_page):
    screen = open_page(HEXAPAWN, "play").start("Owls")
    screen.menu("Look inside")
    screen.tap("Play 100 games", "Referee")
    screen.play("a1-a2")
    screen.menu("Change team")
    Path("in.csv").write_text(f"team,moves,simulated\nOwls,{HUMAN_WINS},yes\nOwls,{HUMAN_WINS},no\n", encoding="utf-8")
    assert "unfinished game on the board was dropped" in screen.load("Load a results file", "in.csv")
    screen.menu("Change team")
    assert "2 refereed, 100 on screen" in screen.text(".saved")


def test_not_downloaded_is_true(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play(MACHINE_WINS)
    screen.download(answer="No")
    assert MACHINE_WINS in screen.text("textarea")
    screen.tap("Close")
    assert screen.text(".unkept") == "1 game not downloaded"
    screen.download()
    screen.undo()
    assert screen.text(".unkept") == "Changes not downloaded"
    screen.play("a2-a1", Referee.replay(HEXAPAWN, MACHINE_WINS.split()[:-1]))
    assert screen.text(".unkept") == ""
    screen.tap("Next game")
    screen.play("a1-a2")
    screen.menu("Download results")
    assert "not finished, so it is not in the file" in screen.text(".dialog")


def test_two_tabs_share_one_team_and_neither_is_stale(open_page):
    first, second = open_page(HEXAPAWN).start("Owls"), open_page(HEXAPAWN)
    second.tap("Continue Owls")
    game = second.play(HUMAN_WINS)
    first.wait_until("() => document.querySelector('.steps')")
    assert first.position() == game.position and HUMAN_WINS in first.download().read_text(encoding="utf-8")


def test_a_tap_meant_for_a_screen_that_has_changed_does_nothing(open_page):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation()); window.setInterval = () => 0;"
    first, second = open_page(kit("menace"), script=deaf).start("Owls"), open_page(kit("menace"))
    second.tap("Continue Owls")
    game = second.play("b2")
    first.touch(*first.square("a1"))
    assert first.position() == game.position and "Another window" in first.text(".hint")


def test_a_game_has_one_id_in_the_logbook_the_page_and_their_files(open_page, book):
    (machine := book.new("m", HEXAPAWN)).log_winners(["machine"])
    machine.log(HUMAN_WINS)
    machine.remove(1)
    kitgen.export_results(machine, Path("games.csv"))
    (screen := open_page(HEXAPAWN)).load("Load a results file", "games.csv")
    screen.play("a1-a2 b3-b2 c1-c2")
    done = kitgen.import_results(machine, file := screen.download())
    assert (done.games, done.warnings) == ({"m": 1}, [])
    assert all(entry.id in file.read_text(encoding="utf-8") for entry in machine.journal.record())
    assert not kitgen.import_results(machine, file, append=True).changed


@pytest.mark.parametrize(
    ("path", "words"), [(ROOT / "LICENSE", "kitgen import"), (FIXTURES / "simulated-class.csv", "under Class")]
)
def test_a_wrong_file_makes_no_team(path, words, open_page):
    said = (screen := open_page(HEXAPAWN)).load("Load a results file", path)
    assert said.startswith("Nothing was loaded") and words in said and not screen.text(".saved")


@pytest.mark.parametrize("format_number", [1, 2])
def test_a_page_in_other_colours_offers_the_old_ones_games(format_number, open_page, book):
    with_saved(open_page, fixture(format_number))
    screen = open_page(other := kit("hexapawn", colours="green,red,orange,purple"))
    assert "another version of this page" in screen.text() and not screen.overflowing()
    for name in ("Owls", "My class" if format_number == 1 else "7B"):
        with screen.browser.page.expect_download() as started:
            screen.tap(f"Download {name}")
        started.value.save_as(f"{name}.csv")
        screen.tap("Yes, I have it")
    assert kitgen.import_results(book.new("m", kit("hexapawn")), "Owls.csv").games == {"m": format_number}
    kitgen.import_results(group := book.new_class("c", kit("hexapawn"), 2), f"{name}.csv")
    assert group.state.beads == 53
    with pytest.raises(kitgen.KitgenError, match="other colours"):
        kitgen.import_results(book.new_class("d", other, 2), f"{name}.csv")
    assert "another version" not in open_page(kit("hexapawn-19")).text()


def test_a_bead_that_should_not_have_been_there_is_counted(open_page):
    Path("in.csv").write_text("count,winner\nA1 red=0,\n", encoding="utf-8")
    (screen := open_page(kit("hexapawn", rewards="3,1,-1"))).load("Load a results file", "in.csv")
    game = screen.play("a1-a2 b3-a2")
    screen.tap("Yes")
    screen.play("b1-b2 a2-a1", game)
    assert screen.contents()["A1"]["red"] == 4
