"""A scanner is a keyboard that types a code and Enter, and sometimes more."""

import pytest
from support import kit

from kitgen import Referee
from kitgen.kits.scan_words import scan_words

HEXAPAWN = kit("hexapawn")
CODES = scan_words(HEXAPAWN)
CYRILLIC = dict(zip("BCDEFGHIJKLNOPRSTUVX", "исвуапршолдтщзкыегмч", strict=True))


def position_after(moves):
    return Referee.replay(HEXAPAWN, moves.split()).position


def scan(screen, *words, ending="\n"):
    for word in words:
        screen.type(CODES.get(word, word) + ending)


def test_a_game_and_the_start_of_the_next_by_scanner_alone(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    scan(screen, "a1", CODES["a2"].lower(), HEXAPAWN.by_id["A2"].code)
    assert screen.text(".hint") == "That is cup A2. The right one is cup A1."
    scan(screen, "red", "undo", "green", "c1", "c2")
    assert "Eat the green sweet from cup A1." in screen.spoken
    scan(screen, "purple")
    assert screen.text("h2") == "The human wins!"
    scan(screen, "b1", "b2")
    assert screen.text("h2") == "Open cup A2"


@pytest.mark.parametrize("ending", ["\n\n", "\t\n", "\n\t\n", "\n "])
def test_an_extra_enter_never_presses_a_button(ending, open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play("a1-a2 b3-a2")
    screen.tap("Undo")
    screen.type("\n")
    assert screen.position() == position_after("a1-a2")
    for key in CODES["green"] + ending:
        screen.browser.page.keyboard.press({"\n": "Enter", "\t": "Tab", " ": "Space"}.get(key, key))
    screen.type("\n")
    assert (screen.position(), screen.text(".hint")) == (position_after("a1-a2 b3-b2"), "Tap the piece to move.")


def test_one_code_read_twice_counts_once(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    scan(screen, "a1", "a2", "empty")
    screen.type(CODES["empty"] + "\n", after_ms=300)
    assert screen.text("h2") == "Are you sure?"
    scan(screen, "empty")
    assert screen.text("h2") == "The human wins!"


def test_the_bead_steps_outlast_a_label_and_the_last_code_read_again(open_page):
    screen = open_page(menace := kit("menace")).start("Owls")
    winning = scan_words(menace)[screen.play("c1 a3 c2 a2").move("c3").draws[-1].colour]
    for code, after_ms in ((winning, 2000), (winning, 300), (menace.by_id["A1"].code, 2000)):
        screen.type(code + "\n", after_ms)
        assert screen.text("h2") == "The machine wins!"
    screen.type(winning + "\n")
    assert screen.position().count("X") == 1, "The next game may begin with the colour that ended the last."


def test_a_cyrillic_layout_gives_the_codes_meaning(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.play("a1-a2")
    keys = screen.browser.page.context.new_cdp_session(screen.browser.page)
    for letter in CODES["green"]:
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": CYRILLIC[letter], "code": f"Key{letter}"})
    screen.type("\n", after_ms=5)
    assert screen.position() == position_after("a1-a2 b3-b2")


def test_the_keyboard_alone_plays_and_a_held_enter_does_one_thing(open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    keyboard = screen.browser.page.keyboard
    for _ in range(3):  # The piece, its square and the first colour are each the first stop after the heading.
        screen.evaluate("() => pause(2000)")
        keyboard.press("Tab")
        for _ in range(4):
            keyboard.down("Enter")
            screen.evaluate("() => pause(600)")
        keyboard.up("Enter")
    assert screen.position() == position_after("a1-a2 b3-a2")


def test_a_scan_makes_no_team_plays_no_colour_on_screen_and_is_not_eaten_by_a_recount(open_page):
    screen = open_page(HEXAPAWN, "play")
    for code in (CODES["a1"], kit("menace").boxes[1].code):
        screen.fill("name", code + "\n")
        assert "That was a scan" in screen.text(".note")
    screen.start("Owls")
    scan(screen, "a1", "a2", "green", "b3-b2")
    assert screen.position() == position_after("a1-a2") and screen.text(".name") == "Owls, on screen"
    screen.tap("Referee", "Menu", "Look inside", "Cup A1")
    screen.fill("red", CODES["b1"] + "\n")
    scan(screen, "b2")
    assert screen.text("h2") == "Open cup A2" and screen.contents()["A1"]["red"] == 1


def test_a_square_scanned_in_place_of_a_colour_is_asked_about(open_page):
    screen = open_page(kit("menace")).start("Owls")
    scan(screen, "b2")
    assert screen.text("h2") == "Was that the machine's move?" and screen.position() == ".../.../..."
    screen.tap("Yes, the machine drew")
    assert screen.position() == ".../.X./..."


@pytest.mark.parametrize("move", ["b1 b2", "b1-b2", "B1B2"])
def test_a_typed_move_is_seen_and_a_colour_may_be_its_letter(move, open_page):
    screen = open_page(HEXAPAWN).start("Owls")
    screen.type(move)
    assert screen.browser.page.locator("#typed:visible").inner_text() == move
    screen.type("\n", after_ms=100)
    screen.type("r\n")
    red = Referee.replay(HEXAPAWN, ["b1-b2"]).found.moves["red"]
    assert screen.position() == position_after(f"b1-b2 {red}") and not screen.browser.page.is_visible("#typed")
