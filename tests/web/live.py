"""Devices in a live class, each a browser of its own, with the server on 127.0.0.1."""

import json
import math
import socket

from support import kit

from kitgen.learning.events import GameRecord

HEXAPAWN = kit("hexapawn")
#: With green drawn from cup A1, the human blocks the machine.
BLOCKS_IT = "a1-a2 b3-b2 c1-c2"
#: A name that the server answers to, and that is no secure context. The browser takes it to 127.0.0.1.
LAN_NAME = f"{socket.gethostname().lower().partition('.')[0]}.local"


def sees(screen, selector, words):
    screen.wait_until(
        f"() => document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(words)})"
    )


def joined(screen, team, name=""):
    sees(screen, ".picks", f"Team {team}")
    screen.tap(f"Team {team}")
    if name:
        screen.fill("name", name)
    screen.tap("Join")
    sees(screen, "#sending", "All sent")
    return screen


def wifi(screen, on):
    screen.browser.page.context.set_offline(not on)


def games_of(machine):
    return [
        " ".join(event.moves) or event.winner for event in machine.journal.events() if isinstance(event, GameRecord)
    ]


def challenge(screen):
    """The move that the arrow on the board shows, read from where its tail and its tip are; or ""."""
    ends = screen.evaluate("""() => {
      const arrow = document.querySelector(".advice > path");
      const { x, width } = arrow?.getBBox() ?? {};
      return arrow && [0, x + width].map((along) => {
        const point = new DOMPoint(along, 0).matrixTransform(arrow.getScreenCTM());
        return [point.x, point.y];
      });
    }""")
    middles = {name: screen.square(name) for name in screen.kit.game.square_names}
    return "-".join(min(middles, key=lambda name: math.dist(middles[name], end)) for end in ends or ())
