"""Joining a live class, and tablets that are left open from one lesson to the next."""

import random
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from support import HUMAN_WINS, MACHINE_WINS
from web.live import BLOCKS_IT, HEXAPAWN, LAN_NAME, games_of, joined, sees, wifi
from web.screen import LAPTOP, PREPARE, PROJECTOR

import kitgen


def test_pairs_who_join_in_any_order_get_the_number_on_their_sheet(device, lesson, book):
    names = {1: "Owls", 2: "", 3: "Bats", 4: "Ants"}
    order = random.Random(2).sample(list(names), len(names))
    assert order != sorted(order)
    for team in order:
        tablet = joined(device(lesson.join), team, names[team])
        sees(tablet, "h1", f"7B · Team {team}")
    assert [machine.team_name for machine in book.get("7B").machines] == list(names.values())


def test_a_wrong_pick_is_given_back_a_class_grows_and_all_teams_are_freed(device, lesson, book):
    teacher, muddled, first = (
        device(lesson.teacher, LAPTOP),
        joined(device(lesson.join), 1, "Bats"),
        device(lesson.join),
    )
    sees(first, ".picks :disabled", "Team 1Taken")
    muddled.tap("Menu", "Wrong team?", "Give it back")
    teacher.tap("Add a team")
    first.wait_until("() => !document.querySelector('.picks :disabled')")
    joined(muddled, 5, "Bats").play(HUMAN_WINS)
    joined(first, 1)
    sees(teacher, "#score", "lost 1")
    assert [machine.label for machine in book.get("7B").machines] == ["Team 1", "Team 2", "Team 3", "Team 4", "Bats"]
    teacher.tap("Free all teams", "Free them")
    for tablet in (muddled, first):
        sees(tablet, ".note", "freed your team")


def test_a_pair_has_its_team_though_the_answer_is_lost_and_the_page_reloaded(device, lesson):
    sees(owls := device(lesson.join), ".picks", "Team 4")
    owls.tap("Team 3")
    page = owls.browser.page
    page.route("**/teams", lambda route: (route.request.post_data and route.fetch(), route.abort()))
    owls.tap("Join")
    sees(owls, ".note", "teacher's computer")
    page.unroute_all(behavior="wait")
    owls.reload()
    sees(owls, "h1", "7B · Team 3")


@pytest.fixture
def serve():
    """Serves each class on the port that the first one got."""
    port = 0

    @contextmanager
    def serving(name):
        nonlocal port
        with kitgen.Server(name, HEXAPAWN, 4, host="127.0.0.1", port=port) as server:
            port = urlsplit(server.addresses.join).port
            yield server.addresses

    return serving


@pytest.fixture
def left_open(device, serve):
    """A tablet of 7C's team 2, with one game sent, and one played after the lesson was stopped."""
    with serve("7C") as addresses:
        (tablet := joined(device(addresses.join), 2)).play(MACHINE_WINS)
        tablet.tap("Next game")
        sees(tablet, "#sending", "All sent")
    sees(tablet, ".hint", "isn't answering")
    tablet.play(BLOCKS_IT)
    sees(tablet, "#sending", "1 not sent yet")
    return tablet


def type_code(tablet, address):
    tablet.fill("code", urlsplit(address).path.strip("/").upper())
    with tablet.browser.page.expect_navigation():
        tablet.tap("Join")
    tablet.evaluate(PREPARE)


def go_to(tablet, address):
    tablet.browser.goto(address)
    tablet.evaluate(PREPARE)


def test_games_on_a_tablet_left_open_go_to_the_new_class_if_it_says_so(left_open, serve, book):
    with serve("7B") as addresses:
        sees(left_open, "h2", "This lesson has ended")
        assert left_open.text("h1") == "7C · Team 2" and not left_open.text(".board") and not left_open.overflowing()
        type_code(left_open, addresses.join)
        sees(joined(left_open, 4), ".dialog", "1 game was played here as Team 2 of 7C")
        assert games_of(book.machine("7B/4")) == []
        left_open.tap("That was us")
        sees(left_open, "#score", "lost 1")
        sees(left_open, "#sending", "All sent")
        left_open.wait_until("() => !modules.loop.currentState().link.earlier.length")
    with serve("7C") as addresses:
        go_to(left_open, addresses.join)
        sees(left_open, "#sending", "All sent")
    assert [games_of(book.machine(name)) for name in ("7B/4", "7C/2")] == [[BLOCKS_IT], [MACHINE_WINS]]


@pytest.mark.parametrize(
    ("answer", "games"), [("We are 7C", [MACHINE_WINS, BLOCKS_IT]), ("We are not", [MACHINE_WINS])]
)
def test_games_in_doubt_wait_for_an_answer_when_the_old_class_is_served_again(answer, games, left_open, serve, book):
    with serve("7B"):
        sees(left_open, "h2", "This lesson has ended")
    with serve("7C"):
        sees(left_open, "h2", "This lesson is on again")
        assert games_of(book.machine("7C/2")) == [MACHINE_WINS]
        left_open.tap(answer)
        sees(left_open, "#sending", "All sent" if games[1:] else "1 refused")
    assert games_of(book.machine("7C/2")) == games and not book.get("7B").status().score.games


def test_a_wrong_code_gets_a_page_in_the_pupils_language_to_type_the_right_one(device, lesson):
    tablet = device(lesson.join[:-3] + "00/", locale="de-DE")
    page = tablet.browser.page
    assert page.get_attribute("html", "lang") == "de"
    page.fill("#code", urlsplit(lesson.join).path.strip("/"))
    page.keyboard.press("Enter")
    page.wait_for_selector(".picks button")


def test_the_pages_work_under_a_name_that_is_no_secure_context(device, lesson, book):
    join, projector, teacher = (address.replace("127.0.0.1", LAN_NAME) for address in lesson)
    tablet, teacher, projector = joined(device(join), 2, "Owls"), device(teacher, LAPTOP), device(projector, PROJECTOR)
    assert not tablet.evaluate("() => isSecureContext")
    tablet.play(HUMAN_WINS)
    sees(projector, "#latest", "Team 2 beat their own machine.")
    wifi(tablet, on=False)
    assert HUMAN_WINS in tablet.download().read_text(encoding="utf-8")
    for link, start in (("Download results", b"\xef\xbb\xbfteam,game"), ("Download the report", b"%PDF")):
        with teacher.browser.page.expect_download() as started:
            teacher.tap(link)
        assert started.value.path().read_bytes().startswith(start)


def test_games_played_while_another_class_is_served_out_of_reach_are_asked_about(left_open, serve, book):
    with kitgen.Server("7B", HEXAPAWN, 4, host="127.0.0.1", port=0):
        pass
    with serve("7C"):
        sees(left_open, "h3", "1 game was not sent. Whose is it?")
        assert games_of(book.machine("7C/2")) == [MACHINE_WINS]


def test_a_restart_of_the_same_class_asks_nothing(left_open, serve, book):
    with serve("7C"):
        sees(left_open, "#sending", "All sent")
    assert games_of(book.machine("7C/2")) == [MACHINE_WINS, BLOCKS_IT]


def test_an_undo_on_a_tablet_left_open_is_in_doubt_too(left_open, serve, book):
    left_open.undo(5)
    assert left_open.text("#score") == "Machine won 0, lost 0"
    with serve("7B"):
        sees(left_open, "h3", "Changes to this team's games were not sent.")
    with serve("7C"):
        sees(left_open, "h2", "This lesson is on again")
        left_open.tap("We are not")
        sees(left_open, "#score", "Machine won 1, lost 0")
    assert games_of(book.machine("7C/2")) == [MACHINE_WINS]


def test_a_team_whose_real_cups_have_played_is_given_back_only_after_undo(device, lesson, book):
    (tablet := joined(device(lesson.join), 1)).play(BLOCKS_IT)
    tablet.tap("Menu", "Wrong team?")
    assert "swap sheets" in tablet.text(".dialog")
    tablet.tap("OK")
    tablet.undo(3)
    sees(tablet, "#sending", "All sent")
    tablet.tap("Menu", "Wrong team?", "Give it back")
    sees(tablet, "h2", "Which team are you?")
    assert games_of(book.machine("7B/1")) == []


def test_a_second_correction_keeps_the_steps_of_the_first(device, lesson, book):
    for eaten in ("A1 green", "B3 red", "C1 red"):
        book.machine("7B/1").log(eaten=eaten)
    sees(tablet := joined(device(lesson.join), 1), "#score", "lost 3")
    book.machine("7B/1").correct(1, winner="machine")
    sees(tablet, ".dialog", "Cup A1 must hold exactly 1 green")
    book.machine("7B/1").correct(2, eaten="A2 red")
    sees(tablet, ".dialog", "Cup A2 must hold no red")
    assert "Cup A1 must hold exactly 1 green" in tablet.text(".dialog")
