"""Taps at random, and every control tapped twice."""

import random
from typing import NamedTuple

import pytest
from support import FIXTURES, HUMAN_WINS, kit
from web.screen import PHONE, PROJECTOR, TABLET

import kitgen
from kitgen import MachineState, Referee
from kitgen.learning.events import Count
from kitgen.learning.steps import game_steps


class Shown(NamedTuple):
    """What Python says should be on the screen."""

    machine: MachineState
    game: Referee
    games: tuple = ()
    steps: str = ""
    abandoned: bool = False
    came_back: bool = False

    @property
    def is_over(self):
        return self.abandoned or bool(self.game.ending)

    def after(self, game):
        if not game.ending:
            return self._replace(game=game)
        steps = " ".join(game_steps(self.machine, game.record()))
        return Shown(self.machine.after(game.record()), game, (*self.games, game.entries), steps)


class Visitor:
    """Taps anywhere, sometimes twice, and keeps a stack of what each tap should have done."""

    def __init__(self, screen, dice):
        self.screen, self.dice, self.picked = screen, dice, ""
        self.stack = [Shown(MachineState.new(screen.kit), Referee.start(screen.kit))]

    def touch(self, x, y):
        self.screen.touch(x, y)
        if self.dice.random() < 0.25:
            self.screen.touch(x + self.dice.uniform(-5, 5), y + self.dice.uniform(-5, 5), self.dice.randint(40, 450))

    def tap(self, name):
        self.touch(*self.screen.place_of(name))

    def push(self, shown):
        self.stack.append(shown)
        self.picked = ""

    def step(self):
        now, roll = self.stack[-1], self.dice.random()
        if roll < 0.04:
            self.screen.reload()
            self.picked = ""
        elif roll < 0.18 and (self.picked or self.stack[1:]):
            self.tap("Undo")
            if self.screen.text(".dialog"):
                self.tap("OK")
            self.stack, self.picked = self.stack if self.picked else self.stack[:-1], ""
            self.stack[-1] = self.stack[-1]._replace(came_back=self.stack[-1].is_over)
        elif roll < 0.21 and now.game.entries and not now.is_over:
            self.tap("Menu")
            self.tap("Abandon")
            self.push(now._replace(abandoned=True))
        elif now.is_over and roll < 0.7:
            self.tap("Next game")
            self.push(Shown(now.machine, Referee.start(now.game.kit), now.games))
        elif now.game.found and not now.is_over:
            self.draw(now, now.game.found.box, roll > 0.96)
        else:
            self.square(now)

    def square(self, now):
        game, squares = now.game, now.game.kit.game.square_names
        likely = [move.removeprefix(f"{self.picked}-")[:2] for move in game.allowed]
        name = self.dice.choice(likely if likely and self.dice.random() < 0.85 else list(squares))
        self.touch(*self.screen.on_board(*(place + self.dice.uniform(0.1, 0.9) for place in squares[name])))
        if now.is_over:
            return
        if (move := f"{self.picked}-{name}" if self.picked else name) in game.allowed:
            self.push(now.after(game.move(move)))
        elif any(allowed.startswith(name) for allowed in game.allowed):
            self.picked = name

    def draw(self, now, box, is_empty):
        counts = dict(zip(box.colours, now.machine.counts(box), strict=True))
        colour = self.dice.choice(box.colours)
        if is_empty:
            self.tap("It's empty")
        elif self.dice.random() < 0.5:
            self.tap(f"{colour}:")
        else:
            self.touch(*self.screen.bead(now.game, colour))
        if any(counts.values()) if is_empty else not counts[colour]:
            answer = self.dice.choice(["Yes, it really", "No, go back", "Undo"])
            self.tap(answer)
            if answer != "Yes, it really":
                return
            if is_empty:
                now = now._replace(machine=now.machine.after(Count(box.id, dict.fromkeys(box.colours, 0))))
        self.push(now.after(now.game.resign() if is_empty else now.game.draw(colour)))

    def check(self):
        now, screen = self.stack[-1], self.screen
        assert screen.position() == now.game.position
        assert screen.text("#score").endswith(f"lost {now.machine.score.lost}")
        assert screen.text("#score").startswith(f"Machine won {now.machine.score.won},")
        if now.game.ending and now.came_back:
            assert not now.game.draws or "must hold" in screen.text(".in-full")
        elif now.game.ending:
            assert screen.text(".in-full") == (now.steps if now.game.draws else "")
        elif now.game.found and not now.abandoned:
            assert screen.text("h2") == f"Open {now.game.kit.named(now.game.found.box)}"


@pytest.mark.parametrize(("name", "size"), [("hexapawn", PHONE), ("menace", TABLET), ("hexapawn-19", PROJECTOR)])
def test_random_taps_undos_and_reloads_agree_with_pythons_replay(name, size, open_page, book):
    visitor = Visitor(open_page(kit(name), size=size).start("Owls"), random.Random(size[0]))
    for _ in range(130):
        visitor.step()
        visitor.check()
    expected = visitor.stack[-1]
    kitgen.import_results(machine := book.new("m", kit(name)), visitor.screen.download())
    games = tuple(event.moves for event in machine.journal.events() if not isinstance(event, Count))
    assert games == expected.games and len(games) > 3
    assert visitor.screen.contents() == machine.state.contents() == expected.machine.contents()


def at_the_table(moves, *taps):
    def arrive(screen):
        screen.start("Owls").play(moves)
        screen.tap(*taps)

    return arrive


def in_class(*taps):
    def arrive(screen):
        screen.start("7B").load("Load files", FIXTURES / "simulated-class.csv")
        screen.tap(*taps)

    return arrive


SCENES = {
    "choosing a team": ("hexapawn", "referee", at_the_table(HUMAN_WINS, "Menu", "Change team")),
    "a colour": ("hexapawn", "referee", at_the_table("a1-a2")),
    "a question": ("hexapawn", "referee", at_the_table("a1-a2", "It's empty")),
    "the last square": ("menace", "referee", at_the_table("b2 a3 a1 c3 b3 b1 a2 c2")),
    "finished": ("hexapawn", "referee", at_the_table(HUMAN_WINS)),
    "the menu": ("hexapawn", "referee", at_the_table("a1-a2", "Menu")),
    "sticks": ("nim", "referee", at_the_table("1")),
    "drawing": ("hexapawn", "play", at_the_table("a1-a2")),
    "drawn": ("hexapawn", "play", at_the_table("a1-a2", "Draw a sweet")),
    "training": ("nim", "play", at_the_table("", "Menu", "Look inside")),
    "a class": ("hexapawn", "class", in_class()),
    "a sheet": ("hexapawn", "class", in_class("Add a team", "Game 1: the machine")),
    "a call": ("hexapawn", "class", in_class("Projector", "Cup C9")),
}
REOPEN = {"a question": ["It's empty"], "the menu": ["Menu"], "a call": ["Cup C9"]}
RESTORE = """([address, saved, session]) => {
  localStorage.clear();
  Object.assign(localStorage, saved);
  Object.assign(sessionStorage, session);
  history.replaceState(null, "", address);
}"""
EVERYTHING = "() => [location.hash, document.getElementById('page').innerText, { ...localStorage }]"


@pytest.mark.parametrize("scene", SCENES)
def test_the_second_tap_of_a_double_tap_on_each_control_does_nothing(scene, open_page):
    name, view, arrive = SCENES[scene]
    arrive(screen := open_page(kit(name), view))
    spots = [place for label, *place in screen.controls() if not label.startswith("Open a screen")]
    if screen.text(".board") and screen.kit.game.square_names:
        spots += map(screen.square, ("c1", "b2"))
    # Each tap starts from the same scene: what was saved is put back, and what a reload closes is opened again.
    address, _, saved = screen.evaluate(EVERYTHING)
    session = screen.evaluate("() => ({ ...sessionStorage })")
    for x, y in spots:
        screen.touch(x, y)
        after_one = screen.evaluate(EVERYTHING)
        screen.touch(x + 3, y - 2, after_ms=250)
        assert screen.evaluate(EVERYTHING) == after_one
        screen.evaluate(RESTORE, [address, saved, session])
        screen.reload()
        screen.tap(*REOPEN.get(scene, ()))
