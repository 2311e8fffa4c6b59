"""Screen readers, forced colours, dark mode, and browsers that can't run the page."""

import os
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from PIL import Image
from support import FIXTURES, HUMAN_WINS, ROOT, kit
from web.live import sees, wifi
from web.screen import LAPTOP, PHONE, SMALL_PROJECTOR, page_for

import kitgen

AXE = ROOT / ".ci" / "web" / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run()).violations.map(
  ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`)"""


def tour(screen):
    """Stops at every view and every dialog, and says where it is."""

    def visit(*stops):
        for taps in stops:
            screen.tap(*taps.split(" > "))
            yield taps

    yield "the start"
    yield from visit("Start", "Rules")
    screen.tap("Close")
    screen.start("Owls")
    yield "the human's turn"
    game = screen.play("a1-a2")
    yield "the machine's turn"
    yield from visit("It's empty", "No, go back > Menu", "Coach")
    screen.play(HUMAN_WINS.split()[1:], game)
    yield "a finished game"
    yield from visit("Menu > Download results", "No", "Close > Undo", "OK > Menu > Abandon", "Menu > Look inside")
    yield from visit("Cup A1", "Cancel > On screen")
    screen.play("a1-a2")
    yield from visit("Draw a sweet", "Make the move", "Menu > Look inside", "Play 10 games", "Drop it")
    yield from visit("Menu > Change team", "Delete Owls", "Cancel > Class")
    screen.start("7B")
    yield "an empty class"
    yield from visit("Score sheets", "Game 1: the human", "B5 red", "Game 2: the human > Not known", "Rename team")
    yield from visit("Cancel > Close", "Menu")
    screen.tap("Close")
    screen.choose_files("Load files", FIXTURES / "simulated-class.csv")
    yield "other games for the same team"
    yield from visit("Another team", "OK", "Class", "Projector", "Cup C9", "orange:", "Big graph")
    yield from visit("Play this machine")
    screen.evaluate("() => { location.hash = 'crowd'; }")
    screen.wait_until("() => document.querySelector('.crowd')")
    yield "the crowd"


def live_tour(server, pupil, rival, projector, teacher):
    """Stops at every screen of a live class, and says whose it is and where it is."""
    sees(pupil, ".picks", "4")
    yield pupil, "the numbers"
    for screen, team in ((pupil, "Team 1"), (rival, "Team 2")):
        sees(screen, ".picks", "4")
        screen.tap(team)
        screen.fill("name", "Owls")
        yield screen, f"{team}'s name"
        screen.tap("Join")
        screen.wait_until("() => document.querySelector('#sending, .notice')")
    yield rival, "a refusal"
    sees(projector, ".joined", "1")
    yield projector, "the code"
    pupil.wait_until("() => document.querySelector('.advice')")
    yield pupil, "a challenge"
    pupil.play(HUMAN_WINS)
    yield pupil, "a game"
    projector.wait_until("() => document.querySelector('.projector')")
    yield projector, "the class"
    sees(teacher, "main", "Owls")
    yield teacher, "the teams"
    for screen, taps in (
        (projector, "Big graph"),
        (projector, "Play this machine"),
        (pupil, "Menu"),
        (pupil, "Wrong team"),
        (pupil, "OK > Next game"),
        (teacher, "Owls"),
        (teacher, "Free the team"),
        (teacher, "Cancel > Close > Free all teams"),
    ):
        screen.tap(*taps.split(" > "))
        yield screen, taps
    wifi(pupil, on=False)
    pupil.play("a1-a2 b3-b2 c1-c2")
    yield pupil, "offline"
    server.close()
    port = urlsplit(server.addresses.join).port
    with kitgen.Server("7C", pupil.kit, 4, book=f"next-{uuid4()}.sqlite", host="127.0.0.1", port=port):
        wifi(pupil, on=True)
        pupil.wait_until("() => document.querySelector('#code')")
        yield pupil, "the end"


@pytest.fixture
def axe():
    if not AXE.exists():
        assert not os.environ.get("CI"), "CI must have axe-core."
        pytest.skip("axe-core is not installed, so accessibility was not checked (npm install --prefix .ci/web)")
    return AXE.read_text(encoding="utf-8")


def test_axe_finds_nothing_and_nothing_overflows_in_a_live_class(axe, device, server):
    join, _, teacher = server.addresses
    places = [(join, PHONE), (join, PHONE), (server.windows.projector, SMALL_PROJECTOR), (teacher, LAPTOP)]
    screens = [device(*place, bypass_csp=True) for place in places]
    (lost := device(join[:-1] + "x/", bypass_csp=True)).evaluate(axe)
    assert lost.evaluate(VIOLATIONS) == []
    for screen in screens:
        screen.evaluate(axe)
    found = {stop: on.evaluate(VIOLATIONS) + on.overflowing() for on, stop in live_tour(server, *screens)}
    assert {stop: problems for stop, problems in found.items() if problems} == {} and len(found) > 15


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_axe_finds_nothing_and_nothing_overflows_in_any_view(size, scheme, axe, open_page):
    screen = open_page(kit("hexapawn"), size=size, script=axe)
    screen.browser.page.emulate_media(color_scheme=scheme)
    found = {stop: screen.evaluate(VIOLATIONS) + screen.overflowing() for stop in tour(screen)}
    assert {stop: problems for stop, problems in found.items() if problems} == {} and len(found) > 30


def test_a_screen_reader_hears_each_draw_move_and_result_and_what_each_colour_means(open_page):
    screen = open_page(kit("hexapawn")).start("Owls")
    game = screen.play("a1-a2")
    assert screen.spoken.startswith("The last move was bottom left to middle left. Open cup A1")
    assert "red: top middle to middle left, 1 sweet; green: top middle to centre, 1 sweet; orange:" in screen.spoken
    game = screen.play("b3-b2", game)
    assert screen.spoken.startswith("The machine drew green from cup A1: top middle to centre. The human's turn")
    pieces = "X on top left, top right and centre. O on middle left, bottom middle and bottom right."
    assert screen.browser.page.get_by_role("group", name=pieces).count() == 1
    screen.play("c1-c2", game)
    assert screen.spoken.endswith("can't move. Eat the green sweet from cup A1.")
    screen = open_page(kit("nim")).start("Owls")
    game = screen.play("2")
    assert "6 sticks are left." in screen.spoken
    screen.play("2 2 2", game)
    assert screen.spoken.startswith("The last move was take 2. The human wins!")


@pytest.mark.parametrize("forced", ["active", "none"])
def test_pieces_stay_dark_on_light_in_a_dark_or_forced_palette(forced, open_page):
    screen = open_page(kit("hexapawn")).start("Owls")
    screen.browser.page.emulate_media(color_scheme="dark", forced_colors=forced)
    screen.browser.screenshot("screen.png")
    grey = Image.open("screen.png").convert("L")
    pawns_head, empty_square, margin = screen.on_board(0.5, 0.33), screen.square("b2"), (2, 300)
    assert [grey.getpixel(tuple(map(int, spot))) > 128 for spot in (pawns_head, empty_square, margin)] == [0, 1, 0]


@pytest.mark.parametrize(
    "lack", ["CSS.supports = () => false;", "delete String.prototype.replaceAll;", "delete Intl.PluralRules;"]
)
def test_an_older_browser_is_told_so_plainly(lack, browser):
    Path("page.html").write_text(page_for(kit("nim")), encoding="utf-8")
    with browser.new_context() as context:
        (page := context.new_page()).add_init_script(lack)
        page.goto(Path("page.html").resolve().as_uri())
        assert "It needs Safari 14.1 (iOS 14.5) or later" in page.inner_text("main")


def test_it_works_in_a_frame_that_allows_only_scripts(open_page):
    Path("page.html").write_text(page_for(kit("nim")), encoding="utf-8")
    Path("frame.html").write_text('<iframe sandbox="allow-scripts" src="page.html" width=340 height=600></iframe>')
    frame = open_page(kit("nim"), path="frame.html").browser.page.frames[1]
    frame.fill("#name", "Owls")
    frame.press("#name", "Enter")
    assert frame.inner_text("h2") == "Open cup A1"
