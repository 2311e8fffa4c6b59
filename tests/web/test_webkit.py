"""The main flows in WebKit, the iPad's engine."""

import os
import random
from pathlib import Path

import pytest
from support import FIXTURES, HUMAN_WINS, kit
from web.live import joined, sees
from web.screen import PHONE, PROJECTOR, TABLET, Screen, page_for
from web.test_random_taps import Visitor
from web.webkit import missing, webkit

import kitgen
from kitgen.kits.scan_words import scan_words


@pytest.fixture
def open_page():
    if lacking := missing():
        assert not os.environ.get("CI"), f"CI must have {lacking}."
        pytest.skip(f"The page was not tested in WebKit, which needs {lacking}")
    with webkit() as browser:

        def open_kit(a_kit, view="", size=TABLET, path="page.html"):
            Path("page.html").write_text(page_for(a_kit), encoding="utf-8")
            return Screen(browser, a_kit, path, view, size)

        yield open_kit
        assert not browser.evaluate("() => errors")


@pytest.mark.parametrize(("name", "size"), [("hexapawn", PHONE), ("menace", TABLET)])
def test_random_taps_undos_and_reloads(name, size, open_page):
    visitor = Visitor(open_page(kit(name), size=size).start("Owls"), random.Random(3))
    for _ in range(50):
        visitor.step()
        visitor.check()
        assert not visitor.screen.overflowing()
    assert visitor.stack[-1].games and visitor.screen.contents() == visitor.stack[-1].machine.contents()


def test_a_scanner_the_crowd_and_playing_on_screen(open_page):
    referee = open_page(hexapawn := kit("hexapawn")).start("Owls")
    browser, first = referee.browser, referee.browser.window
    game = referee.play(HUMAN_WINS.split()[:-1])
    second = browser.new_window()
    crowd = open_page(hexapawn, "crowd", PROJECTOR)
    assert crowd.position() == game.position
    browser.switch_to(first)
    for square in ("a2", "a3"):
        referee.type(scan_words(hexapawn)[square] + "\n\n")
    browser.switch_to(second)
    crowd.wait_until("() => document.querySelector('.now').textContent.includes('The human wins!')")
    assert not crowd.overflowing()
    browser.switch_to(first)
    referee.tap("On screen")
    referee.play("a1-a2")
    referee.tap("Draw a sweet", "Make the move", "Menu", "Look inside", "coach", "Play 100 games", "Drop it")
    assert referee.text("#odds").startswith("Unbeatable!")


def test_a_class_from_a_file_a_sheet_and_a_call_on_the_projector(open_page):
    screen = open_page(kit("hexapawn"), "class", PROJECTOR).start("7B")
    screen.tap("Score sheets", "Game 1: the human", "C9 orange", "Rename team")
    screen.fill("new name", "Owls\n")
    assert "has games here already" in screen.load("Load files", FIXTURES / "simulated-class.csv", answer="Another")
    assert "added 20 games" in screen.text(".dialog li")
    screen.tap("OK", "Projector", "Cup B11.", "red:")
    screen.reload()
    assert len([name for name, *_ in screen.controls() if name.startswith("Cup ")]) == 24 and not screen.overflowing()
    assert sum(sum(counts.values()) for counts in screen.tiles().values()) == 40


def test_a_tablet_in_a_live_class_joins_plays_and_reloads(open_page, book):
    with kitgen.Server("7B", hexapawn := kit("hexapawn"), host="127.0.0.1", port=0) as server:
        tablet = open_page(hexapawn, path=server.addresses.join)
        sees(joined(tablet, 3, "Owls"), ".hint", "Challenge")
        tablet.play(HUMAN_WINS)
        tablet.reload()
        tablet.wait_until("() => document.getElementById('sending').textContent === 'All sent'")
        projector = open_page(hexapawn, "projector", PROJECTOR, server.addresses.projector)
        projector.wait_until("() => document.querySelector('[data-games]').dataset.games === '1'")
        assert projector.tiles() == book.machine("7B/Owls").state.contents() and not projector.overflowing()
