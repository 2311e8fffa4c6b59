"""The page in the shipped languages and a made-up one, and its language menu."""

import json
from pathlib import Path

import pytest
from made_up import english_in, made_up
from support import HUMAN_WINS, kit
from web.screen import LAPTOP, PHONE, PROJECTOR, SMALL_PROJECTOR, TABLET
from web.test_access import live_tour, tour

import kitgen
from kitgen.languages.load import load_language

HEXAPAWN = kit("hexapawn")
#: Both runs of a tour must meet the same games.
SAME_DICE = "{ let seed = 7; Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647; }"
_CONTROLS = """[...document.getElementById("page").lastElementChild.querySelectorAll("button, a")]"""
_NUMBER_AT = f"([x, y]) => {_CONTROLS}.findIndex((control) => control.contains(document.elementFromPoint(x, y)))"
_PLACE_OF = f"""(number) => {{
  const control = {_CONTROLS}[number];
  const middle = () => {{
    const {{ x, y, width, height }} = control.getBoundingClientRect();
    const place = [x + width / 2, y + height / 2];
    return control.contains(document.elementFromPoint(...place)) && place;
  }};
  return middle() || control.scrollIntoView({{ block: "center" }}) || middle() || control.textContent;
}}"""
_WORDS = """() => [document.title, ...[...document.querySelectorAll("#page *:not(textarea)")].flatMap((part) => [
  part.getAttribute("aria-label"), ...[...part.childNodes].map((node) => node.nodeValue)])].join(" ")"""


class Guide:
    """Tours name controls in English. This notes which ones they were, and then finds them in another language."""

    def __init__(self):
        self.numbers = []

    def watch(self, screen):
        find = screen.place_of

        def place_of(name):
            self.numbers.append(screen.evaluate(_NUMBER_AT, place := find(name)))
            return place

        screen.place_of = place_of
        return screen

    def lead(self, screen):
        def place_of(name):
            place = screen.evaluate(_PLACE_OF, self.numbers[self.next])
            assert isinstance(place, list), f"{name!r}, here {place!r}, can't be tapped."
            self.next += 1
            return place

        screen.place_of = place_of
        return screen

    next = 0


def language_for(code):
    return made_up() if code == "made-up" else load_language(code)


def problems_on(screen, code, *names):
    words = screen.evaluate(_WORDS)
    english = english_in(words, "Nederlands", *names) if code == "made-up" else ()
    return [*screen.overflowing(), *english, *(["a gap"] if {"{", "}"} & set(words) or "undefined" in words else [])]


def matchbox_tour(screen):
    screen.start("Owls")
    yield "the machine's turn"
    game = screen.play("b2")
    yield "the human's turn"
    screen.play("a3 a1 b3 a2 c3", game)
    yield "a lost game"
    for taps in ("Menu > Rules", "Close > Menu > Look inside", "Matchbox A1", "Cancel > On screen", "Draw a bead"):
        screen.tap(*taps.split(" > "))
        yield taps


@pytest.mark.parametrize(
    ("name", "stops", "size"),
    [("hexapawn", tour, PHONE), ("hexapawn", tour, SMALL_PROJECTOR), ("menace", matchbox_tour, PHONE)],
)
def test_nothing_overflows_and_no_english_is_left_in_any_view(name, stops, size, open_page):
    def opened(code):
        Path(f"{code}.html").write_text(kitgen.web_page(kit(name), language_for(code)), encoding="utf-8")
        forget = "localStorage.clear(); sessionStorage.clear();"
        return open_page(kit(name), size=size, script=SAME_DICE + forget, path=f"{code}.html")

    guide, found = Guide(), {}
    places = list(stops(guide.watch(screen := opened("en"))))
    for code in ("made-up", "de", "fr", "es") if size == PHONE else ("made-up", "de"):
        screen.browser.page.close()
        guide.next, screen = 0, guide.lead(opened(code))
        found |= {(code, stop): problems_on(screen, code, "Owls") for stop in stops(screen)}
    assert {stop: problems for stop, problems in found.items() if problems} == {} and len(found) > len(places)


def test_nothing_overflows_and_no_english_is_left_in_a_live_class(device):
    guide, found = Guide(), {}
    for code in ("en", "made-up", "de"):
        guide.next, show = 0, guide.watch if code == "en" else guide.lead
        options = {"book": f"{code}.sqlite", "host": "127.0.0.1", "port": 0, "language": language_for(code)}
        with kitgen.Server("7B", HEXAPAWN, 4, **options) as server:
            join, _, teacher = server.addresses
            places = [(join, PHONE), (join, PHONE), (server.windows.projector, SMALL_PROJECTOR), (teacher, LAPTOP)]
            screens = [show(device(*place)) for place in places]
            found |= {(code, stop): problems_on(on, code, "Owls", join) for on, stop in live_tour(server, *screens)}
            for screen in screens:
                screen.browser.page.close()
    assert {stop: problems for stop, problems in found.items() if problems} == {}


@pytest.mark.parametrize("size", [PHONE, TABLET, PROJECTOR])
def test_a_pair_changes_language_in_mid_game_and_keeps_it(size, open_page):
    screen = open_page(HEXAPAWN, size=size).start("Owls")
    game = screen.play("a1-a2")
    screen.tap("Language", "Deutsch")
    assert "Becher A1" in screen.text("h2") and "Grün" in screen.text(".colour") and screen.position() == game.position
    assert screen.evaluate("() => [document.documentElement.lang, document.title]") == ["de", "Bauernschach"]
    screen.reload()
    screen.play(HUMAN_WINS.split()[1:], game)
    assert "grüne Bonbon" in screen.spoken or "rote Bonbon" in screen.spoken
    screen.tap("Sprache")
    assert "KI" in screen.text(".dialog p")
    screen.tap("English")
    assert "The human wins!" in screen.text("h2") and ",human,a1-a2 b3-b2" in screen.download().read_text("utf-8")


def test_undo_speaks_the_language_that_is_chosen_now(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play("a1-a2")
    screen.tap("Language", "Deutsch", "Rückgängig")
    assert "unten links" in screen.text(".hint") and "Took" not in screen.text(".hint")


def test_nims_moves_are_in_german_on_the_board_too(open_page):
    screen = open_page(kit("nim")).start("Owls")
    assert "take 1" in screen.text(".board")
    screen.tap("Language", "Deutsch")
    assert "take" not in screen.text("main").lower() and "1" in screen.text(".board")


def test_the_menu_works_where_nothing_can_be_saved(open_page):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } });"
    screen = open_page(HEXAPAWN, script=blocked).start("Owls")
    screen.play("a1-a2")
    screen.tap("Language", "Français")
    assert "gobelet A1" in screen.text("h2")


def test_games_are_saved_under_the_same_name_whatever_the_language():
    def data(code):
        return json.loads(kitgen.web_page(HEXAPAWN, code).partition('id="kit">')[2].partition("</script>")[0])

    english, mexican = data("en"), data("es-MX")
    assert english["key"] == mexican["key"]
    assert [language["tag"] for language in mexican["languages"]] == ["es-MX", "en-GB", "fr", "de"]
