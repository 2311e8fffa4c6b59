"""Somebody who does exactly what the terminal's referee says has boxes that match the record."""

import random
import re
import sys
from collections import Counter

import pytest
from support import HUMAN_WINS, RULES, kit

from kitgen import Referee
from kitgen.cli.referee import referee_command

BOX = r"(?i:cup|matchbox) (\w+)"
ENTRIES = 150


def beads_in(text):
    return Counter({colour: int(n) for n, colour in re.findall(r"(\d+) (\w+)", text)})


class Volunteer:
    """Knows only the real boxes and the printed words. The record is read to check it, or to plan a mishap."""

    def __init__(self, machine, capsys, seed):
        self.machine, self.capsys, self.dice = machine, capsys, random.Random(seed)
        self.boxes = {box: Counter(beads) for box, beads in machine.state.contents().items()}
        #: The bead beside each box; and the box just opened, whose bead has not been entered yet.
        self.beside, self.open = {}, ""
        #: The boxes that a mishap has changed, and those that the referee has asked to have recounted.
        self.spoilt, self.to_recount = set(), set()
        self.moves, self.entries, self.is_new_game, self.must_enter = [], 0, False, False
        self.instructions = {
            rf"If you have just drawn from {BOX}, put that \w+ back": self.put_back_if_drawn,
            rf"Put the (\w+) \w+ back in {BOX}(?: with (\d+) more)?": self.put_back,
            rf"Put (\w+) back in {BOX}": self.put_back,
            r"Put back ([^.]+)\.": lambda text: [self.put_back(*one) for one in re.findall(rf"(\w+) in {BOX}", text)],
            rf"Eat the (\w+) \w+ from {BOX}(?:, and (\d+) more)?": self.lose,
            rf"Keep the (\w+) \w+ out of {BOX}(?:, and take out (\d+) more)?": self.lose,
            rf"{BOX} is empty: refill it with ([^.]+)\.": self.refill,
            rf"{BOX}: (?:put in ([^.;]+))?(?:; )?(?:take out ([^.]+))?\.": self.adjust,
            rf"one (\w+) from {BOX}": self.lay_out,
            rf"By the record, {BOX} [^.]+\. Recount it": self.to_recount.add,
            r"(?m)^Game \d+$": self.start_game,
            r"Human.*: play (.*)\.": lambda text: self.moves.extend(re.split(", | or ", text)),
            r"its only move is": lambda: self.moves.append(""),
            rf"open {BOX} and draw": self.open_box,
            rf"{BOX} should be empty\.": self.expect_empty,
        }

    def take(self, box, beads):
        assert beads <= self.boxes[box] or box in self.spoilt, f"{box} has no {beads}"
        self.boxes[box] -= beads

    def put_back(self, colour, box, more=None):
        assert self.beside.pop(box) == colour
        self.boxes[box][colour] += 1 + int(more or 0)

    def put_back_if_drawn(self, box):
        if box in self.beside:
            self.put_back(self.beside[box], box)

    def lose(self, colour, box, more):
        assert self.beside.pop(box) == colour
        self.take(box, Counter({colour: int(more or 0)}))

    def refill(self, box, text):
        assert not self.boxes[box].total() or box in self.spoilt
        self.boxes[box] += beads_in(text)

    def adjust(self, box, put, take):
        self.boxes[box] += beads_in(put or "")
        self.take(box, beads_in(take or ""))

    def lay_out(self, colour, box):
        assert box not in self.beside
        self.take(box, Counter([colour]))
        self.beside[box] = colour

    def start_game(self):
        assert not self.beside and self.spoilt <= self.to_recount
        for box, beads in self.machine.state.contents().items():
            assert self.boxes[box] == Counter(beads) or box in self.spoilt, box
        self.is_new_game = True

    def open_box(self, box):
        self.open, self.must_enter = box, False
        rule, recorded = self.machine.state.rule, self.machine.state.contents()[box]
        lacking = [colour for colour, n in recorded.items() if not n]
        is_as_recorded = self.boxes[box] == Counter(recorded) and any(recorded.values())
        if is_as_recorded and self.machine.journal.draft().entries[-1:] != ["empty"] and self.dice.random() < 0.1:
            self.must_enter = True  # A mishap that the referee never hears of is not its fault.
            if lacking:
                self.boxes[box][lacking[0]] += 1
                self.spoilt.add(box)
                self.lay_out(lacking[0], box)
                return
            self.boxes[box].clear()
            self.spoilt |= set() if rule.refills else {box}
        if beads := list(self.boxes[box].elements()):
            self.lay_out(self.dice.choice(beads), box)

    def expect_empty(self, box):
        assert box not in self.beside or box in self.spoilt

    def follow(self):
        text = self.capsys.readouterr().out
        found = [(m, act) for words, act in self.instructions.items() for m in re.finditer(words, text)]
        if re.search(r"Human.*: play|Machine:", text):
            self.moves, self.open, self.must_enter = [], "", False
        for match, act in sorted(found, key=lambda pair: pair[0].start()):
            act(*match.groups())

    def answer(self, prompt):
        self.follow()
        if prompt.startswith("slip"):
            return "real"
        self.entries += 1
        if not self.must_enter and (self.entries > ENTRIES or self.dice.random() < 0.3):
            return "quit" if self.entries > ENTRIES else self.dice.choices(["undo", "abandon", "quit"], [8, 2, 1])[0]
        if self.is_new_game:
            self.recount()
        return self.beside.get(self.open, "empty") if self.open else self.dice.choice(self.moves)

    def recount(self):
        """Not at once, so that a game with a surprise is sometimes reopened."""
        self.is_new_game = False
        for box in self.to_recount - {self.open, *self.beside}:
            self.machine.count(box, {colour: self.boxes[box][colour] for colour in self.machine.kit.by_id[box].colours})
            self.spoilt.discard(box)
            self.to_recount.discard(box)


@pytest.mark.parametrize("name, options", RULES)
def test_following_the_referee_leaves_the_boxes_as_recorded(name, options, book, capsys, monkeypatch):
    machine = book.new("m", kit(name, **options))
    volunteer = Volunteer(machine, capsys, seed=f"{name} {options}")
    monkeypatch.setattr("builtins.input", volunteer.answer)
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("kitgen.cli.record.warn", print)
    while volunteer.entries <= ENTRIES:
        referee_command("m")
    assert machine.state.score.games > 2


@pytest.mark.parametrize(
    "name, options, step",
    [
        ("hexapawn", {}, "Eat the {} sweet from cup {}."),
        ("hexapawn", {"bag": "counters"}, "Keep the {} counter out of cup {}."),
        ("hexapawn", {"start": "3", "rewards": "1,0,-3"}, "Eat the {} sweet from cup {}, and 2 more of that colour."),
        (
            "hexapawn",
            {"start": "3", "rewards": "1,0,-3", "bag": "counters"},
            "Keep the {} counter out of cup {}, and take out 2 more of that colour.",
        ),
    ],
)
def test_a_lost_bead_is_eaten_or_kept_out(name, options, step, book):
    machine = book.new("m", kit(name, **options))
    box, colour = Referee.replay(machine.kit, HUMAN_WINS.split()).draws[-1]
    assert step.format(colour, box) in machine.log(HUMAN_WINS).steps


def test_a_reopened_game_keeps_its_refill(run):
    run("new m --kit hexapawn --empty refill")
    run("count m A1 red=0 green=0 orange=0")
    out = run("referee m", stdin="a1-a2\nempty\ngreen\nc1-c2\nundo\nundo\nundo\n").out
    assert "(the human won).\nCup A1: put in 1 green.\nThen take one green from cup A1" in out
    assert "put that sweet back. Cup A1: take out 1 red, 1 green and 1 orange." in out
