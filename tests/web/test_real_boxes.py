"""Somebody with real boxes does just what the screen says. The boxes must always match the record."""

import random
import re
from collections import Counter

import pytest
from support import kit
from web.screen import TABLET

from kitgen import Referee

RECORDED = """() => {
  const { machine, played } = modules["state/table"].tableIn(modules.loop.currentState());
  return [machine.contents, played.entries];
}"""
BEAD, BOX = r"(?P<colour>\w+) (?:sweet|bead)", r"(?:[Cc]up|[Mm]atchbox) (?P<box>\w+)"


class Volunteer:
    """Knows nothing of the rule or the record. Each sentence is read by the first pattern that fits all of it."""

    def __init__(self, screen, dice):
        self.screen, self.dice = screen, dice
        self.boxes = {box.id: Counter(dict(zip(box.colours, box.start, strict=True))) for box in screen.kit.boxes}
        #: The bead that is out of each box.
        self.beside = {}
        self.has_steps_to_do = False
        self.seen = Counter()
        self.readings = {
            rf"Put the {BEAD} back in {BOX}(?: with (?P<number>\d+) more|: the last one always stays)?": self.put_back,
            rf"Eat the {BEAD} from {BOX}(?:, and (?P<number>\d+) more of that colour)?": self.keep_out,
            rf"Keep the {BEAD} out of {BOX}(?:, and take out (?P<number>\d+) more of that colour)?": self.keep_out,
            rf"Take (?P<number>\d+) (?P<colour>\w+) out of {BOX}": self.thin,
            rf"{BOX} is empty: refill it with (?P<contents>.*)": self.refill,
            rf"{BOX} must hold exactly (?P<number>\d+) (?P<colour>\w+)(?P<out>, and one beside)?": self.make_hold,
            rf"{BOX} must hold no {BEAD}(?P<out>, and one beside)?": self.make_hold,
        }

    def put_back(self, box, colour, number):
        assert self.beside.pop(box) == colour
        self.boxes[box][colour] += 1 + int(number or 0)

    def keep_out(self, box, colour, number):
        assert self.beside.pop(box) == colour and self.boxes[box][colour] >= int(number or 0)
        self.boxes[box][colour] -= int(number or 0)

    def thin(self, box, colour, number):
        assert self.boxes[box][colour] > int(number)
        self.boxes[box][colour] -= int(number)

    def refill(self, box, contents):
        assert not self.boxes[box].total()
        self.boxes[box].update({colour: int(number) for number, colour in re.findall(r"(\d+) (\w+)", contents)})

    def make_hold(self, box, colour, out, number=0):
        self.boxes[box][colour] = int(number)
        if self.beside.get(box) == colour:
            del self.beside[box]
        if out:
            self.beside[box] = colour

    def do_steps(self):
        words = re.sub(r"\. Keep one \w+ \w+ beside it", ", and one beside", self.screen.text(".in-full"))
        for sentence in filter(None, map(str.strip, words.split("."))):
            found, do = next((m, do) for shape, do in self.readings.items() if (m := re.fullmatch(shape, sentence)))
            do(**found.groupdict())
            self.seen[do.__name__] += 1
        self.has_steps_to_do = False

    def tap(self, *names):
        had_ended = self.has_ended
        self.screen.tap(*names)
        self.read(had_ended)

    @property
    def has_ended(self):
        return bool(self.screen.text(".ended") or self.screen.text("#go") == "Next game")

    @property
    def can_undo(self):
        return any(name == "Undo" for name, *_ in self.screen.controls())

    def read(self, had_ended):
        said = self.screen.text(".dialog h2, .hint")
        for box in re.findall(rf"Put back any \w+ that you have drawn from {BOX}\.", said):
            if colour := self.beside.pop(box, None):
                self.boxes[box][colour] += 1
        if self.screen.text(".dialog .steps"):
            if self.dice.random() < 0.3:
                self.screen.reload()
            # Told that all is right if nothing has been moved, somebody who has moved nothing does nothing.
            if not (self.has_steps_to_do and "just tap OK" in self.screen.text(".dialog")):
                self.do_steps()
            self.has_steps_to_do = False
            self.screen.tap("OK")
        self.has_steps_to_do = self.has_ended and (self.has_steps_to_do or not had_ended)

    def draw(self, box):
        held, roll = self.boxes[box], self.dice.random()
        missing = [colour for colour in self.screen.kit.by_id[box].colours if not held[colour]]
        if roll < 0.15 and missing and held.total():  # A bead has got in by mistake.
            held[colour := self.dice.choice(missing)] += 1
        elif roll > 0.93 or not held.total():  # Or they have all got out.
            held.clear()
            self.tap("It's empty")
            return self.screen.text("h2") == "Are you sure?" and self.tap("Yes, it really")
        else:
            colour = self.dice.choice(list(held.elements()))
        held[colour] -= 1
        self.beside[box] = colour
        if 0.15 < roll < 0.25 and self.can_undo:  # The bead is in the hand, and the game goes no further.
            return self.tap(*self.dice.choice([("Undo",), ("Menu", "Abandon")] if self.entries() else [("Undo",)]))
        if 0.25 < roll < 0.35 and (wrong := [c for c in self.screen.kit.by_id[box].colours if c != colour]):
            self.tap(f"{self.dice.choice(wrong)}:")
            return self.tap("Undo")
        self.tap(f"{colour}:")
        self.seen["surprise"] += self.screen.text("h2") == "Are you sure?"
        return self.screen.text("h2") == "Are you sure?" and self.tap("Yes, it really")

    def entries(self):
        return self.screen.evaluate(RECORDED)[1]

    def step(self):
        screen, roll = self.screen, self.dice.random()
        if self.has_steps_to_do and self.dice.random() < 0.6:
            self.do_steps()
        if roll < 0.05:
            screen.reload()
        elif roll < (0.4 if self.has_ended else 0.15) and self.can_undo:
            self.tap("Undo")
            while self.dice.random() < 0.3 and self.can_undo:
                self.tap("Undo")
        elif self.has_ended:
            if self.has_steps_to_do:
                self.do_steps()
            self.tap("Next game")
        elif roll < 0.21 and self.entries():
            self.tap("Menu", "Abandon")
        elif found := re.fullmatch(rf"Open {BOX}", screen.text("h2")):
            self.draw(found["box"])
        else:
            game = Referee.replay(screen.kit, self.entries())
            screen.move(game, self.dice.choice(game.allowed))
            self.read(had_ended=False)

    def check(self):
        if self.has_steps_to_do:
            return
        assert not (self.has_ended and self.beside)
        for box, counts in zip(self.screen.kit.boxes, self.screen.evaluate(RECORDED)[0], strict=True):
            real = [self.boxes[box.id][colour] + (self.beside.get(box.id) == colour) for colour in box.colours]
            assert real == counts, box.id


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hexapawn", {}),
        ("hexapawn", {"empty": "refill"}),
        ("menace", {"start": "1"}),
        ("hexapawn-19", {"start": "2", "rewards": "1,0,-2", "empty": "keep-last"}),
        ("hexapawn-19", {"start": "30", "rewards": "40,0,-1"}),
    ],
)
def test_through_endings_undos_abandons_surprises_and_reloads(name, options, open_page):
    volunteer = Volunteer(open_page(kit(name, **options), size=TABLET).start("Owls"), random.Random(24))
    for _ in range(170):
        volunteer.step()
        volunteer.check()
    assert all(volunteer.seen[kind] for kind in ("put_back", "keep_out", "make_hold"))
    assert volunteer.seen["thin"] or options.get("start") != "30"
