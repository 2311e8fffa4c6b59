"""Games against the pooled machine on the projector, and the graph that fills it."""

import re

import pytest
from support import kit
from web.live import BLOCKS_IT, HEXAPAWN, joined, sees, wifi
from web.screen import LAPTOP, PROJECTOR, Chromium, Screen

import kitgen
from kitgen import Referee
from kitgen.learning.cards import moves_that_must_go

#: Every mistake that matters but one, which is green in cup A1.
ALL_BUT_ONE = [
    f"{box.id} {box.colours[slot]}" for box, slot in moves_that_must_go(HEXAPAWN) if (box.id, slot) != ("A1", 1)
]


def beat_it_at_its_last_mistake(screen):
    screen.evaluate("() => { Math.random = () => 0.9; }")
    screen.tap("Play this machine")
    game = screen.play("a1-a2")
    screen.tap("Draw a sweet", "Make the move")
    screen.play("c1-c2", game.move("b3-b2"))
    assert "Now nobody can beat it!" in screen.text(".lesson")


def nearly_unbeatable(group):
    for eaten in ALL_BUT_ONE:
        group.machines[0].log(eaten=eaten)
    return group


def test_in_the_page_it_teaches_the_pool_is_undone_and_goes_into_the_file(open_page, book):
    kitgen.export_results(nearly_unbeatable(book.new_class("7B", HEXAPAWN, 1)), "before.csv")
    screen = open_page(HEXAPAWN, "class", PROJECTOR).start("7B")
    screen.load("Load files", "before.csv")
    score = screen.text("#score")
    screen.tap("Projector")
    for undo in (["Undo"], ["Next game", "Back to the cups", "Undo"], []):
        assert screen.text("h2") != "Unbeatable!"
        beat_it_at_its_last_mistake(screen)
        screen.tap(*undo)
        if undo == ["Undo"]:
            screen.tap("Abandon", "Next game", "Back to the cups")
    screen.reload()
    screen.tap("Back to the cups")
    assert (screen.text("h2"), screen.text("#moment")) == ("Unbeatable!", "Its last mistake was green in cup A1.")
    pool = screen.tiles()
    screen.tap("Class")
    assert screen.text("#score") == score and screen.text(".team .name") == "Team 1"

    path = screen.download("class.csv", "Download the class")
    kitgen.import_results(copy := book.new_class("copy", HEXAPAWN, 1), path)
    assert copy.state.contents() == pool and copy.status().score.games == len(ALL_BUT_ONE)
    kitgen.export_results(copy, "after.csv")
    assert "Nothing new" in screen.load("Load files", "after.csv")
    screen.evaluate("() => localStorage.clear()")
    screen.reload()
    assert "Added 1 game from the projector." in screen.load("Load a class file", path)
    assert screen.pooled() == pool
    screen.tap("Undo")
    assert screen.pooled()["A1"]["green"] == 1


def test_in_a_live_class_it_reaches_the_logbook_and_the_tablets(device, server, book):
    group = nearly_unbeatable(book.get("7B"))
    projector, tablet = device(server.windows.projector, PROJECTOR), joined(device(server.addresses.join), 2)
    assert "key" not in projector.browser.page.url
    projector.tap("Show the class's machine")
    sees(projector, ".standing", "left to beat it")
    wifi(projector, on=False)
    beat_it_at_its_last_mistake(projector)
    projector.browser.page.route("**/games", lambda route: route.abort())
    wifi(projector, on=True)
    projector.reload()
    projector.browser.page.unroute_all(behavior="wait")
    sees(tablet, "header", "unbeatable")
    projector.tap("Back to the cups")
    assert projector.text("h2") == "Unbeatable!" and projector.tiles() == group.state.contents()
    assert BLOCKS_IT in kitgen.export_csv(group) and group.status().score.games == len(ALL_BUT_ONE)
    projector.tap("Undo")
    tablet.wait_until("() => !document.querySelector('.unsaved')")
    assert projector.text("h2") != "Unbeatable!" and group.state.contents()["A1"]["green"] == 1


def test_the_projectors_address_alone_cannot_play_until_the_teachers_view_opens_it(device, lesson):
    (projector := device(lesson.projector + "#projector/play", PROJECTOR)).tap("Play this machine")
    assert "Open the projector" in projector.text(".dialog") and not projector.text(".board")
    projector.tap("OK")
    projector.browser.page.context.new_page().goto(lesson.teacher)
    projector.tap("Play this machine")
    assert projector.text("h2") == "Your turn"


@pytest.mark.parametrize("size", [PROJECTOR, LAPTOP])
def test_menaces_graph_fills_the_screen_and_says_that_it_is_getting_better(size, open_page, book):
    group = book.new_class("7B", menace := kit("menace"), 4)
    for machine in group.machines:
        machine.train(games=10, seed=machine.team)
    kitgen.export_results(group, "games.csv")
    screen = open_page(menace, "class", size).start("7B")
    screen.load("Load files", "games.csv")
    screen.tap("Projector", "Big graph")
    was, now = (kitgen.Odds(state).random for state in (kitgen.MachineState.new(menace), group.state))
    assert screen.text("h2") == "It is getting better" and not screen.overflowing()
    assert re.findall(r"\d+%", screen.text("#moment")) == [f"{was:.0%}", f"{now:.0%}"]
    line = screen.browser.page.locator("polyline").bounding_box()
    assert line["width"] > 0.7 * size[0] and line["height"] > 0.25 * size[1]

    screen.evaluate("() => { Math.random = () => 0; }")
    screen.tap("Show the matchboxes")
    before = screen.tiles()["A1"]
    screen.tap("Play this machine")
    while not screen.text(".ended"):
        if screen.text("h2") == "Your turn":
            screen.touch(*screen.square(Referee(menace, screen.position(), "O").allowed[0]))
        else:
            screen.tap(screen.text("#go"))
    screen.tap("Back to the matchboxes")
    after = screen.tiles()
    kitgen.import_results(group, screen.download("class.csv", "Download the class"))
    assert after["A1"] != before and after.items() <= group.state.contents().items()


def test_an_unsent_game_outlasts_its_window_and_undo_follows_the_logbook(device, server, book):
    group = nearly_unbeatable(book.get("7B"))
    (first := device(server.windows.projector, PROJECTOR)).tap("Show the class's machine")
    sees(first, ".standing", "left to beat it")
    first.browser.page.route("**/games", lambda route: route.abort())
    beat_it_at_its_last_mistake(first)
    page = first.browser.page.context.new_page()
    first.browser.page.close()
    second = Screen(Chromium(page), HEXAPAWN, server.addresses.projector, "projector", PROJECTOR)
    second.wait_until("() => Object.keys(localStorage).every((key) => !key.endsWith('/games'))")
    assert group.state.contents()["A1"]["green"] == 0 and second.place_of("Undo")
    group.undo()
    sees(second, "h2", "left to beat it")
    assert "Undo" not in second.text(".foot")


def test_a_game_that_an_earlier_release_saved_on_the_projector_can_be_undone(open_page):
    screen = open_page(HEXAPAWN, "projector", PROJECTOR).start("7B")
    screen.evaluate("() => { Math.random = () => 0.5; }")
    screen.tap("Play this machine")
    game = screen.play("a1-a2")
    screen.tap("Draw a sweet", "Make the move")
    screen.play("c1-c2", game.move("b3-b2"))
    screen.tap("Back to the cups")
    screen.evaluate("""() => {
      const key = Object.keys(localStorage).find((one) => one.includes("/class/"));
      localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), undo: [] });
    }""")
    screen.reload()
    assert screen.tiles()["A1"]["green"] == 0
    screen.tap("Undo")
    assert screen.tiles()["A1"]["green"] == 1
