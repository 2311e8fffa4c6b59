"""A phone on its side, and screens at 200% zoom, which to the page are windows of half the size."""

from pathlib import Path

import pytest
from support import FIXTURES, HUMAN_WINS, kit
from web.live import sees
from web.screen import LAPTOP, PHONE, PROJECTOR, SMALL_PROJECTOR, TABLET
from web.test_keeping import BLOCKED
from web.test_languages import SAME_DICE, Guide

import kitgen

SIDEWAYS = (640, 300)
SMALL = [SIDEWAYS, (568, 260), (640, 400), (512, 384), (384, 512), (320, 480), (180, 320)]
ORDINARY = [PHONE, (740, 360), (800, 600), (960, 540), TABLET, SMALL_PROJECTOR, LAPTOP, PROJECTOR]
A_DRAW = "b2 a3 a1 c3 b3 b1 a2 c2 c1"
LONG_HINT = (
    "Die gezogenen Perlen sind schon draußen. Lege sie nicht zurück in ihre Schachteln: "
    "Sie kommen zu den Ersatzperlen, bevor das nächste Spiel beginnt."
)

# Measures each line of text, control and picture, in the dialog if there is one.
_FAULTS = """() => {
  const layer = document.getElementById("page").lastElementChild;
  const faults = new Set();
  const name = (part) => (part.textContent || part.getAttribute("class") || part.tagName).slice(0, 30);
  const lineage = (part) => (part === document.body ? [] : [part, ...lineage(part.parentElement)]);
  const sticksOut = (a, b) =>
    [b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom].map((by) => by > 2);
  const shared = (a, b) => ({ left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) });
  const hasArea = ({ left, right, top, bottom }) => right - left > 2 && bottom - top > 2;
  const rewind = () => [document.documentElement, layer, ...layer.querySelectorAll(":not(svg *)")]
    .forEach((part) => { if (part.scrollTop) part.scrollTop = 0; });
  rewind();

  const parts = [];
  for (const part of layer.querySelectorAll(":not(svg *, textarea)")) {
    if (lineage(part).some((one) => getComputedStyle(one).clipPath !== "none")) continue;
    if (part.matches("button, a, input, svg, .unsaved"))
      parts.push([part, part.getBoundingClientRect(), part.parentElement]);
    for (const node of [...part.childNodes].filter((one) => one.nodeValue?.trim())) {
      const range = document.createRange();
      range.selectNode(node);
      // A line's box is taller than its letters.
      for (const { left, right, top, bottom, height } of range.getClientRects())
        parts.push([part, { left, right, top: top + height / 6, bottom: bottom - height / 6 }, part]);
    }
  }
  const seen = parts.filter(([, box]) => hasArea(box)).map(([part, box, holder]) => {
    let scrolled = false;
    for (const outer of lineage(holder)) {
      const style = getComputedStyle(outer), edges = outer.getBoundingClientRect();
      const isBounded = outer.matches("button, a, th, .colour, .prompt, .panel, .status, .steps li, .note");
      if (style.overflowY === "visible" && !isBounded) continue;
      // The table's prompt and panel can scroll as a last resort, but should never need to.
      const scrolls = style.overflowY === "auto" && !outer.closest(".prompt, .panel");
      const [left, right, top, bottom] = sticksOut(box, edges);
      if (left || (right && style.textOverflow !== "ellipsis") || (!scrolled && (top || (bottom && !scrolls))))
        faults.add(`${name(part)} is cut off by ${outer.className || outer.tagName}`);
      if (scrolls && outer.scrollHeight > outer.clientHeight + 2 && outer.clientHeight < 80 && !outer.matches(".note"))
        faults.add(`${outer.className} is too low to scroll`);
      scrolled ||= scrolls;
      box = shared(box, edges);
      if (!hasArea(box)) break;
    }
    if (hasArea(box) && (box.left < -1 || box.right > innerWidth + 1 || box.top < -1))
      faults.add(`${name(part)} is off screen`);
    return [part, box];
  });
  seen.forEach(([one, box], place) => {
    for (const [other, otherBox] of seen.slice(0, place))
      if (hasArea(shared(box, otherBox)) && !one.contains(other) && !other.contains(one))
        faults.add(`${name(one)} overlaps ${name(other)}`);
  });

  for (const control of layer.querySelectorAll("button, a, input")) {
    if (!control.getClientRects().length) continue;
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 23.5 || !control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.add(`${name(control)} can't be tapped`);
  }
  rewind();
  return [...faults];
}"""
_PLACES = """() => [...document.querySelectorAll(".board, .beside, #undo, .slot, #menu")].map((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return [x, y + scrollY, width, height].map(Math.round);
})"""
_PLAY_ON = """() => {
  const some = (selector) => [...document.querySelectorAll(selector)].sort(() => Math.random() - 0.5)[0];
  pause(2000);
  (some("#go, .free, .target") ?? some(".movable")).dispatchEvent(new MouseEvent("click", { bubbles: true }));
}"""


def faults_at(screen, sizes, places=None):
    """What is wrong at each size. `places` keeps where the table's parts were, to see if they move."""
    faults, usual = [], screen.browser.page.viewport_size
    for size in sizes:
        screen.browser.resize(*size)
        found = screen.evaluate(_FAULTS)
        if places is not None and screen.text(".table"):
            if places.setdefault(size, now := screen.evaluate(_PLACES)) != now:
                found.append("the table has moved")
            if size == SIDEWAYS and "the page" in screen.overflowing():
                found.append("the table needs scrolling")
        faults += [f"{size}: {fault}" for fault in found]
    screen.browser.resize(usual["width"], usual["height"])
    return faults


def visit(screen, *stops):
    for taps in stops:
        screen.tap(*taps.split(" > "))
        yield taps


def crowd(screen):
    screen.evaluate("() => { location.hash = 'crowd'; }")
    screen.wait_until("() => document.querySelector('.crowd')")
    yield "the crowd"
    screen.evaluate("() => { location.hash = 'referee'; }")
    screen.wait_until("() => document.querySelector('.table')")


def hexapawn_tour(screen):
    yield "the start"
    screen.start("Owls")
    yield "the human's turn"
    game = screen.play("a1-a2")
    yield "colours"
    yield from visit(screen, "It's empty", "No, go back > Menu", "Rules")
    screen.tap("Close")
    screen.play(HUMAN_WINS.split()[1:], game)
    yield "the steps"
    yield from visit(screen, "Menu > Look inside", "Cup A1", "Cancel > On screen")
    screen.play("a1-a2")
    yield from visit(screen, "Draw a sweet", "Menu > Look inside", "Menu > Change team", "Class")
    screen.start("7B")
    yield "an empty class"
    yield from visit(screen, "Score sheets", "Game 1: the human", "B5 red", "Close")
    screen.choose_files("Load files", FIXTURES / "simulated-class.csv")
    yield "a question"
    yield from visit(screen, "Another team > OK", "Projector", "Cup C9")


def menace_tour(screen):
    screen.start("Owls")
    yield "colours"
    game = screen.play("b2")
    yield "the human's turn"
    screen.play(A_DRAW.split()[1:], game)
    yield "the steps"
    yield from crowd(screen)
    yield from visit(screen, "Menu > Look inside", "Matchbox A1", "Cancel > On screen", "Draw a bead")
    while not screen.text(".ended"):
        screen.evaluate(_PLAY_ON)
    yield "the steps on screen"
    screen.tap("Class")
    screen.start("7B")
    yield from visit(screen, "Score sheets > Game 1: the human", "Add moves", "Cancel > Projector")


def nim_tour(screen):
    screen.start("Owls")
    yield "colours"
    game = screen.play("2")
    yield "the human's turn"
    yield from crowd(screen)
    screen.play("2 2 2", game)
    yield "the steps"
    yield from visit(screen, "Menu > Look inside")


@pytest.mark.parametrize(("name", "tour"), [("hexapawn", hexapawn_tour), ("menace", menace_tour), ("nim", nim_tour)])
def test_nothing_overlaps_or_is_cut_off_or_moves_and_every_control_can_be_reached(name, tour, open_page):
    guide, faults = Guide(), {}
    for code, show in (("en", guide.watch), ("de", guide.lead)):
        Path(f"{code}.html").write_text(kitgen.web_page(kit(name), code), encoding="utf-8")
        forget = "localStorage.clear(); sessionStorage.clear();"
        screen, places = show(open_page(kit(name), script=SAME_DICE + forget, path=f"{code}.html")), {}
        faults |= {(code, stop, n): faults_at(screen, SMALL, places) for n, stop in enumerate(tour(screen))}
        screen.browser.page.close()
    assert {stop: found for stop, found in faults.items() if found} == {}


def test_a_whole_game_on_a_phone_on_its_side_needs_no_scrolling(open_page):
    screen = open_page(kit("menace"), size=SIDEWAYS).start("Owls")
    screen.play(A_DRAW)
    assert screen.text("h2") == "It's a draw" and not screen.overflowing()
    assert {"Undo", "Next game", "Menu"} <= {name for name, *_ in screen.controls()}


@pytest.mark.parametrize("language", ["English", "Deutsch"])
def test_five_steps_and_a_long_hint_can_be_read_at_any_size(language, open_page):
    screen = open_page(kit("menace")).start("Owls")
    screen.play(A_DRAW)
    screen.tap("Language", language)
    lengthen = """(hint) => {
      document.querySelector(".hint").firstChild.nodeValue = hint;
      const steps = document.querySelector(".steps");
      while (steps.children.length < 5) steps.append(steps.lastChild.cloneNode(true));
    }"""
    faults = []
    for size in SMALL + ORDINARY:
        screen.browser.resize(*size)
        screen.evaluate(lengthen, LONG_HINT)
        faults += [f"{size}: {fault}" for fault in screen.evaluate(_FAULTS)]
    assert faults == []


def test_the_lesson_after_a_win_on_screen_fits_with_its_pictures(open_page):
    screen = open_page(kit("hexapawn"), "play", script=SAME_DICE).start("Owls")
    while screen.text("h2") != "You win!":
        screen.evaluate(_PLAY_ON)
    screen.tap("Language", "Deutsch")
    assert screen.text(".lesson") and faults_at(screen, SMALL) == []


def test_the_storage_banner_covers_nothing(open_page):
    screen = open_page(kit("hexapawn"), script=BLOCKED).start("Owls")
    screen.play(HUMAN_WINS)
    screen.tap("Language", "Deutsch")
    assert screen.text(".unsaved") and faults_at(screen, SMALL + ORDINARY) == []


def test_a_live_class_fits_too_and_its_banner_covers_nothing(device):
    with kitgen.Server("7B", kit("hexapawn"), 4, host="127.0.0.1", port=0, language="de") as server:
        pupil, projector, teacher = (device(address, LAPTOP) for address in server.addresses)
        sees(pupil, ".picks", "4")
        faults = faults_at(pupil, SMALL) + faults_at(projector, SMALL)
        pupil.tap("Team 1")
        faults += faults_at(pupil, SMALL)
        pupil.fill("name", "Owls\n")
        pupil.wait_until("() => document.querySelector('#sending')")
        pupil.play(HUMAN_WINS)
        sees(projector, "#latest", "Team 1")
        faults += faults_at(pupil, SMALL) + faults_at(teacher, SMALL)
    for screen in (projector, teacher):
        sees(screen, ".unsaved", "kitgen serve")
        faults += faults_at(screen, [*SMALL, SMALL_PROJECTOR])
    assert faults == []


# Each text in a box's picture, with its size in pixels, if no shape that is drawn later lies on its letters.
_LEGIBLE = """(selector) => {
  const shapes = [...document.querySelector(selector).querySelectorAll("text, rect, circle")];
  return shapes.flatMap((text, place) => {
    if (text.tagName !== "text") return [];
    const { left, right, top, bottom, height } = text.getBoundingClientRect();
    const isCovered = shapes.slice(place + 1).map((shape) => shape.getBoundingClientRect()).some((box) =>
      box.left < right && box.right > left && box.top < bottom - height / 5 && box.bottom > top + height / 5);
    return isCovered ? [] : [[text.textContent, parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a]];
  });
}"""


@pytest.mark.parametrize(("name", "box"), [("menace", "Matchbox A1"), ("hexapawn", "Cup A1")])
def test_a_colours_mark_and_its_count_can_both_be_read(name, box, open_page):
    screen = open_page(kit(name)).start("Owls")
    counts = {colour: str(888 - place) for place, colour in enumerate(screen.kit.by_id["A1"].colours)}
    screen.menu("Look inside")
    screen.tap(box)
    for colour, count in counts.items():
        screen.browser.page.fill(f"[name={colour}]", count)
    screen.tap("Save")
    wanted = {*counts.values(), *(screen.kit.colours[colour].mark for colour in counts)}

    def legible(selector):
        return {text for text, size in screen.evaluate(_LEGIBLE, selector) if size >= 11}

    assert wanted <= legible(".tile")
    screen.tap(box)
    assert name == "hexapawn" or wanted <= legible(".about-box")
