"""What many tests share."""

import random
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from pptx import Presentation

import kitgen
from kitgen import Referee
from kitgen.canvas.shapes import Group, Rect, Text
from kitgen.canvas.type import CAP_HEIGHT, text_width

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
TWO_HEAPS = ROOT / "templates" / "examples" / "two_heaps.py"
KITGEN = [sys.executable, "-m", "kitgen"]
ALL_KITS = kitgen.kit_names()
SMALL_KITS = [name for name in ALL_KITS if name != "pawns-4x4"]
PURPOSES = ["tables", "class", "dice", "exhibit"]
POLICIES = ["resign", "keep-first", "keep-last", "refill"]
#: Every learning rule with every empty-box policy, on kits whose boxes soon run empty.
RULES = [
    (name, {"empty": empty, **options})
    for empty in POLICIES
    for name, options in [
        ("hexapawn", {}),
        ("hexapawn-first", {}),
        ("menace-michie", {"start": "1"}),
        ("hexapawn-19", {"start": "3", "rewards": "1,0,-2"}),
    ]
] + [("menace-centre", {}), ("menace-second", {"rewards": "3,1,0"}), ("nim", {"start": "2"})]

HUMAN_WINS = "a1-a2 b3-b2 c1-b2 a3-b2 a2-a3"
MACHINE_WINS = "a1-a2 b3-a2 b1-b2 a2-a1"

kit = cache(kitgen.load_kit)


def page_texts(path):
    """The words on each of a PDF's pages, in the order in which they are read, with single spaces."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]


def text_of(path):
    """A PDF's words, with single spaces."""
    return " ".join(page_texts(path))


def slide_texts(path):
    """Each slide's words, with its pictures' descriptions and its notes."""
    return [
        " ".join(
            [
                *(shape.text for shape in slide.shapes if shape.has_text_frame),
                *slide.element.xpath(".//p:cNvPr/@descr"),
                slide.notes_slide.notes_text_frame.text,
            ]
        )
        for slide in Presentation(path).slides
    ]


def files_in(folder):
    """The bytes of each file that a user sees, by its place in the folder."""
    shown = (path for path in Path(folder).rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in shown}


def every_shape(shapes):
    for shape in shapes:
        yield shape
        if isinstance(shape, Group):
            yield from every_shape(shape.members())


def words_on(*pages):
    return " ".join(text.words for page in pages for text in placed_texts(page.shapes))


def any_game(a_kit, dice: random.Random, resigning=0.0):
    """A legal game that takes no notice of what the boxes hold."""
    game = Referee.start(a_kit)
    while not game.ending:
        game = game.resign() if game.found and dice.random() < resigning else game.move(dice.choice(game.allowed))
    return game


class PlacedText(NamedTuple):
    words: str
    size: float
    left: float
    top: float
    right: float
    bottom: float


def placed_texts(shapes, x=0.0, y=0.0, scale=1.0):
    """Each line of text, with its size and its extent on the page in mm."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from placed_texts(shape.members(), x + scale * shape.x, y + scale * shape.y, scale * shape.scale)
        elif isinstance(shape, Text):
            size, at_x, at_y = shape.size * scale, x + scale * shape.x, y + scale * shape.y
            length, high = text_width(shape.text, size, shape.bold), size * CAP_HEIGHT
            low, back = (
                size * 0.2 * bool(set(shape.text) & set("gjpqy")),
                length * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor],
            )
            if shape.upwards:
                yield PlacedText(shape.text, size, at_x - high, at_y + back - length, at_x + low, at_y + back)
            else:
                yield PlacedText(shape.text, size, at_x - back, at_y - high, at_x - back + length, at_y + low)


def _out_of_frame(shapes, frames, x=0.0, y=0.0, scale=1.0):
    """A text's frame is the last panel to be drawn under its middle."""
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _out_of_frame(
                shape.members(), frames, x + scale * shape.x, y + scale * shape.y, scale * shape.scale
            )
        elif isinstance(shape, Rect):
            left, top = x + scale * shape.x, y + scale * shape.y
            frames.append((left, top, left + scale * shape.width, top + scale * shape.height))
        elif isinstance(shape, Text) and len(shape.text) > 4:
            (text,) = placed_texts([shape], x, y, scale)
            across, down = (text.left + text.right) / 2, (text.top + text.bottom) / 2
            under = (f for f in reversed(frames) if f[0] < across < f[2] and f[1] < down < f[3])
            left, top, right, bottom = next(under, text[2:])
            if max(left - text.left, text.right - right, top - text.top, text.bottom - bottom) > 0.1:
                yield text.words


def misplaced_texts(page, margin=5):
    """The words that come too near the page's edge, lie over other words, or stick out of a frame."""
    texts = sorted((text for text in placed_texts(page.shapes) if text.words.strip()), key=lambda text: text.top)
    faults = [t.words for t in texts if min(t.left, t.top, page.width - t.right, page.height - t.bottom) < margin]
    for place, first in enumerate(texts):
        for second in texts[place + 1 :]:
            if second.top >= first.bottom:
                break
            if min(first.right, second.right) - max(first.left, second.left) > 0.01:
                faults.append((first.words, second.words))
    return faults + list(_out_of_frame(page.shapes, []))


def as_first_released(machine):
    """Its `status --json`, but with any training in its score, as the fixtures of stored data have it."""
    winners = [row["winner"] for row in machine.rows()]
    score = dict(zip(("won", "drawn", "lost"), map(winners.count, ("machine", "draw", "human")), strict=True))
    return machine.status().to_json() | ({"games": len(winners), **score} if machine.state.training_games else {})
