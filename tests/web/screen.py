"""The page as a person has it: things are found by where they are seen, and tapped at that spot on the screen."""

from functools import cache
from pathlib import Path

from kitgen import Referee, web_page
from kitgen.pictures.boards import Artist

PHONE, TABLET, LAPTOP, SMALL_PROJECTOR, PROJECTOR = (360, 640), (768, 1024), (1280, 800), (1024, 768), (1920, 1080)
page_for = cache(web_page)

# Lets a test move the clock that events carry, so that it need not wait between taps. It also collects errors.
PREPARE = """() => {
  if (window.pause) return;
  let now = 0;
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return now; } });
  window.pause = (ms) => { now += ms; };
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
}"""
_TOP = """document.getElementById("page").lastElementChild"""
_CONTROLS = f"""() => [...{_TOP}.querySelectorAll("button:enabled, a")].flatMap((control) => {{
  const {{ x, y, width, height }} = control.getBoundingClientRect();
  const isSeen = width > 0 && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  const name = control.getAttribute("aria-label") ?? (control.firstChild.textContent || control.textContent);
  return isSeen ? [[name, x + width / 2, y + height / 2]] : [];
}})"""
_SCROLL_TO = f"""(name) => [...{_TOP}.querySelectorAll("button")]
  .find((control) => (control.getAttribute("aria-label") ?? control.textContent).startsWith(name))
  ?.scrollIntoView({{ block: "center" }})"""
# The white paper under the board is what the eye goes by.
_PAPER = f"""() => {{
  const paper = {_TOP}.querySelector(".board > rect");
  const {{ x, y, width }} = paper.getBoundingClientRect();
  const unit = width / paper.width.baseVal.value;
  return [x - unit * paper.x.baseVal.value, y - unit * paper.y.baseVal.value, unit];
}}"""
_OVERFLOWING = f"""() => {{
  const page = document.documentElement;
  const fixed = ".prompt > div, .panel, .note, .status, .standing, .now, .foot, .bar, .tools, .colour, th, button";
  const spilt = [...{_TOP}.querySelectorAll(fixed)].filter(
    (part) => part.scrollHeight > part.clientHeight + 3 || part.scrollWidth > part.clientWidth + 1,
  );
  const scrolls = page.scrollWidth > innerWidth || page.scrollHeight > innerHeight;
  return [...spilt.map((part) => `${{part.className}}: ${{part.textContent}}`), ...(scrolls ? ["the page"] : [])];
}}"""


class Chromium:
    """A Playwright page, with the methods of `webkit.WebKit`."""

    def __init__(self, page):
        self.page = page
        self.evaluate, self.goto, self.reload = page.evaluate, page.goto, page.reload
        self.tap, self.type = page.touchscreen.tap, page.keyboard.type
        page.on("filechooser", lambda _: None)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.evaluate("() => new Promise(requestAnimationFrame)")

    def choose_files(self, selector, paths):
        self.page.set_input_files(selector, paths)

    def screenshot(self, path):
        self.page.screenshot(path=path, animations="disabled")


class Screen:
    def __init__(self, browser, kit, path, view="", size=PHONE):
        self.browser, self.kit, self.artist, self.evaluate = browser, kit, Artist(kit), browser.evaluate
        browser.resize(*size)
        address = path if str(path).startswith("http:") else Path(path).resolve().as_uri()
        browser.goto(address + (f"#{view}" if view else ""))
        self.evaluate(PREPARE)

    def reload(self):
        assert not self.evaluate("() => errors")
        self.browser.reload()
        self.evaluate(PREPARE)

    def text(self, selector="main"):
        script = f"(selector) => [...{_TOP}.querySelectorAll(selector)].map((part) => part.textContent).join(' ')"
        return self.evaluate(script, selector)

    @property
    def spoken(self):
        return self.evaluate("() => document.getElementById('spoken').textContent")

    def controls(self):
        """The name and the middle of each control that can be seen."""
        return self.evaluate(_CONTROLS)

    def overflowing(self):
        """Whatever does not fit its place."""
        return self.evaluate(_OVERFLOWING)

    def place_of(self, name):
        for _ in range(2):
            seen = self.controls()
            if found := [c for c in seen if c[0] == name] or [c for c in seen if c[0].startswith(name)]:
                return found[0][1:]
            self.evaluate(_SCROLL_TO, name)
        raise AssertionError(f"No {name!r} can be seen among {[name for name, *_ in seen]}.")

    def touch(self, x, y, after_ms=2000):
        self.evaluate("(ms) => pause(ms)", after_ms)
        self.browser.tap(x, y)

    def tap(self, *names):
        for name in names:
            self.touch(*self.place_of(name))

    def undo(self, times=1):
        """Closes any list of what the boxes must now hold."""
        for _ in range(times):
            self.tap("Undo")
            if self.text(".dialog"):
                self.tap("OK")

    def menu(self, name):
        self.tap("Menu", name)

    def type(self, text, after_ms=2000):
        self.evaluate("(ms) => pause(ms)", after_ms)
        self.browser.type(text)

    def fill(self, name, text):
        """Taps a field, and types."""
        script = """(name) => {
          const field = document.getElementsByName(name)[0];
          field.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = field.getBoundingClientRect();
          return [x + width - 9, y + height / 2];
        }"""
        self.touch(*self.evaluate(script, name))
        self.type(text)

    def start(self, name):
        self.fill("name", name)
        self.tap("Start")
        return self

    def choose_files(self, button, *paths):
        self.tap(button)
        self.browser.choose_files("#files", list(paths))
        self.wait_until("() => document.querySelector('.dialog')")

    def load(self, button, *paths, answer="OK"):
        """Returns what the page says of the files."""
        self.choose_files(button, *paths)
        said = self.text(".dialog h2, .dialog li, .dialog .scrolls p")
        self.tap(answer)
        return said

    def wait_until(self, condition):
        script = f"""async () => {{
          for (let tries = 0; tries < 1000 && !({condition})(); tries++) await new Promise((go) => setTimeout(go, 20));
          return Boolean(({condition})());
        }}"""
        assert self.evaluate(script), condition

    def download(self, name="results.csv", button="Download results", answer="Yes, I have it"):
        with self.browser.page.expect_download() as started:
            self.menu(button)
        started.value.save_as(name)
        self.tap(answer)
        return Path(name)

    def on_board(self, across, down):
        """The spot on the screen for a point of the board's picture, which is measured in squares."""
        left, top, unit = self.evaluate(_PAPER)
        return left + unit * across, top + unit * down

    def square(self, name):
        column, row = self.kit.game.square_names[name]
        return self.on_board(column + 0.5, row + 0.5)

    def bead(self, game, colour):
        """Where the printed label would have this colour, with the label laid on the table's board."""
        moves = game.found.moves
        crossing = self.artist.crossings(moves).get(colour, "")
        return self.on_board(*self.artist.bead_place(moves[colour], list(moves).index(colour), crossing))

    def move(self, game, move):
        """Enters one move on the picture wherever the picture has it, and returns the game after it."""
        after = game.move(move)
        if game.found:
            self.touch(*self.bead(game, after.draws[-1].colour))
        elif self.artist.move_squares:
            for square in move.split("-")[-1 if game.machines_turn else 0 :]:
                self.touch(*self.square(square))
        else:
            self.tap("Make the move" if game.machines_turn else self.kit.game.describe(move).capitalize())
        return after

    def play(self, moves, game=None):
        game = game or Referee.start(self.kit)
        for move in moves.split() if isinstance(moves, str) else moves:
            game = self.move(game, move)
        return game

    def position(self):
        """The pieces, read off what is drawn in each square."""
        script = f"""() => [...{_TOP}.querySelectorAll(".board > g:first-of-type *")].flatMap((shape) => {{
          if (shape.closest(".leaves") || shape.children.length) return [];
          const {{ x, y, width, height }} = shape.getBoundingClientRect();
          return [[shape.tagName, shape.getAttribute("fill"), x + width / 2, y + height / 2, width, height]];
        }})"""
        self.evaluate("() => document.getAnimations().forEach((movement) => movement.finish())")
        left, top, unit = self.evaluate(_PAPER)
        columns, rows = self.kit.game.size
        squares = [["."] * columns for _ in range(rows)]
        for tag, fill, x, y, width, height in self.evaluate(script):
            # An O is a ring, and an X two slanting strokes, on a pawn too.
            if fill == "none" and 0.1 * unit < min(width, height) and max(width, height) < unit:
                squares[int((y - top) / unit)][int((x - left) / unit)] = "O" if tag == "circle" else "X"
        return "/".join(map("".join, squares))

    def tiles(self):
        script = "() => [...document.querySelectorAll('.tile')].map(({ dataset }) => [dataset.box, dataset.counts])"
        return {
            box: dict(zip(self.kit.by_id[box].colours, map(int, counts.split()), strict=True))
            for box, counts in self.evaluate(script)
        }

    def contents(self):
        """Every box, as “Look inside” shows it."""
        self.menu("Look inside")
        shown = self.tiles()
        for letter in {box.id[0] for box in self.kit.boxes} if len(shown) < len(self.kit.boxes) else ():
            self.tap(f"Turn {letter}")
            shown |= self.tiles()
        self.tap("Back to the game")
        return shown

    def pooled(self):
        """Every box, as the projector shows it."""
        self.tap("Projector")
        shown = self.tiles()
        while len(shown) < len(self.kit.boxes):
            self.tap("Later")
            shown |= self.tiles()
        self.tap("Class")
        return shown
