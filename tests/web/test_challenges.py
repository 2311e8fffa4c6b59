"""The challenges on a live class's tablets."""

import random
from pathlib import Path

import pytest
from support import kit
from web.live import HEXAPAWN, challenge, joined, sees, wifi
from web.screen import PREPARE, PROJECTOR, TABLET

import kitgen
from kitgen import Referee
from kitgen.simulator.deal import deal

LESSONS = (Path(__file__).parent / "lessons.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("tablets", "games"), [(6, 8), (3, 14)])
def test_in_simulation_nine_lessons_in_ten_finish(tablets, games, device, lesson):
    needed = device(lesson.join).evaluate(LESSONS, {"tablets": tablets, "lessons": 1000, "seed": 1})
    assert sum(one <= games for one in needed) >= 900 and min(needed) > 1


def play_on_screen(tablet, dice):
    """One game, in which the human follows the arrow wherever there is one."""
    while not tablet.text(".ended"):
        if tablet.text("h2") != "Your turn":
            tablet.tap(tablet.text("#go"))
            continue
        position = tablet.position()
        move = challenge(tablet) or dice.choice(Referee(HEXAPAWN, position, "O").allowed)
        for square in move.split("-"):
            tablet.touch(*tablet.square(square))
    tablet.tap("Next game")


def test_three_pupils_who_follow_the_arrows_make_it_unbeatable(device, book):
    with kitgen.Server("7B", HEXAPAWN, 3, host="127.0.0.1", port=0, on_screen=True) as server:
        projector = device(server.addresses.projector, PROJECTOR)
        tablets = [joined(device(server.addresses.join), team) for team in (1, 2, 3)]
        for team, tablet in enumerate(tablets):
            tablet.evaluate(
                "(seed) => { Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647; }", 1000003 + team
            )
        dice = random.Random(1)
        for game in range(90):
            play_on_screen(tablets[game % 3], dice)
            sees(tablets[game % 3], "#sending", "All sent")
            if book.get("7B").status().pooled.odds.unbeatable:
                break
        sees(projector, "h2", "Unbeatable!")
        for tablet in tablets:
            sees(tablet, "header", "The class's machine is unbeatable!")


@pytest.mark.parametrize(("team", "games"), [(1, 0), (3, 5), (4, 13)])
def test_offline_a_tablet_shows_its_teams_printed_challenge(team, games, device, lesson, book):
    if games:
        book.machine(f"7B/{team}").log_winners(["machine"] * games)
    sees(tablet := joined(device(lesson.join), team), "#score", f"won {games},")
    wifi(tablet, on=False)
    sees(tablet, "#sending", "Offline")
    steps = dict(deal(HEXAPAWN).cards[deal(HEXAPAWN).card(team - 1, games, 4)].steps)
    assert challenge(tablet) == steps[HEXAPAWN.game.start]
    game = tablet.play([challenge(tablet)])
    reply = next(move for move in game.found.moves.values() if game.move(move).position in steps)
    assert steps[tablet.move(game, reply).position] == challenge(tablet)


def test_menace_has_a_star_on_a_square_and_an_exhibit_has_no_challenge(device, book):
    with kitgen.Server("7B", menace := kit("menace"), 2, host="127.0.0.1", port=0) as server:
        (tablet := joined(device(server.addresses.join, TABLET, menace), 1)).play("c1")
        sees(tablet, ".hint", "Challenge: tap the star, centre")
    book.new("Foyer", HEXAPAWN)
    with kitgen.Server("Foyer", host="127.0.0.1", port=0) as server:
        tablet.browser.goto(server.addresses.join)
        tablet.evaluate(PREPARE)
        tablet.tap("Referee on this device")
        sees(tablet, ".hint", "Tap the piece to move.")
