"""A live class in real browsers, each a device of its own, with the server on 127.0.0.1."""

import json
import re
import subprocess
from contextlib import contextmanager

import zxingcpp
from PIL import Image
from support import HUMAN_WINS, KITGEN, MACHINE_WINS, kit
from web.live import BLOCKS_IT, HEXAPAWN, games_of, joined, sees, wifi
from web.screen import LAPTOP, PROJECTOR, SMALL_PROJECTOR, TABLET

import kitgen


@contextmanager
def killable_server():
    command = [
        *KITGEN,
        "serve",
        "7B",
        "--kit",
        "hexapawn",
        "--teams",
        "4",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def test_a_whole_lesson_with_a_tablet_offline_and_the_server_killed(device, run):
    with killable_server() as addresses:
        projector = device(addresses["projector"], PROJECTOR)
        projector.browser.screenshot("code.png")
        (code,) = zxingcpp.read_barcodes(Image.open("code.png").reduce(6))
        assert code.text == addresses["join"] and projector.text(".address") in code.text
        owls = joined(device(f"http://{projector.text('.address')}"), 1, "Owls")
        bats, third = joined(device(code.text, TABLET), 2, "Bats"), joined(device(code.text), 3)
        sees(projector, "h3", "3 teams have joined")
        owls.play(HUMAN_WINS)
        sees(projector, "#latest", "Team 1 beat their own machine.")
        assert projector.tiles()["B5"]["red"] == 0

        wifi(bats, on=False)
        bats.play(BLOCKS_IT)
        bats.tap("Next game")
        bats.play(MACHINE_WINS)
        sees(bats, "#sending", "2 not sent yet")
        for moves in (BLOCKS_IT, MACHINE_WINS):
            third.play(moves)
            third.tap("Next game")
        third.play("a1-a2 c3-c2 a2-b3")
        sees(projector, "[data-games='4']", "Team 3")
        third.tap("Undo", "OK")
        sees(projector, "[data-games='3']", "")

    owls.tap("Undo", "OK")
    owls.menu("Look inside")
    owls.tap("Cup A1")
    owls.fill("orange", "0\n")
    owls.tap("Back to the game", "Menu", "Abandon", "Next game")
    owls.play(MACHINE_WINS)
    sees(owls, "#sending", "3 not sent yet")
    sees(projector, ".unsaved", "No news")
    bats.tap("2 not sent yet")
    with bats.browser.page.expect_download() as started:
        bats.tap("Download all games")
    started.value.save_as("bats.csv")
    bats.tap("Yes, I have it")

    with killable_server() as again, kitgen.Logbook() as book:
        assert [again[role] == addresses[role] for role in ("join", "projector", "teacher")] == [True, True, False]
        wifi(bats, on=True)
        bats.reload()
        run("log 7B/4 --eaten 'C9 orange'")
        for tablet in (owls, bats, third):
            sees(tablet, "#sending", "All sent")
        sees(projector, "[data-games='6']", "")
        group = book.get("7B")
        assert [games_of(machine) for machine in group.machines[:3]] == [
            [MACHINE_WINS],
            [BLOCKS_IT, MACHINE_WINS],
            [BLOCKS_IT, MACHINE_WINS],
        ]
        for tablet, machine in zip((owls, bats, third), group.machines, strict=False):
            score = machine.state.score
            assert tablet.text("#score") == f"Machine won {score.won}, lost {score.lost}"
            assert tablet.contents() == machine.state.contents()
        assert projector.tiles() == group.state.contents() and not projector.text(".unsaved")
        assert not kitgen.import_results(group, "bats.csv").changed


def test_a_game_whose_answer_is_lost_counts_once_and_can_still_be_undone(device, lesson, book):
    owls = joined(device(lesson.join), 1, "Owls")
    page, machine = owls.browser.page, book.machine("7B/1")
    page.route("**/games", lambda route: (route.fetch(), route.abort()))
    owls.play(HUMAN_WINS)
    sees(owls, "#sending", "1 not sent yet")
    assert games_of(machine) == [HUMAN_WINS]
    owls.tap("Undo", "OK")
    sees(owls, "#sending", "All sent")
    assert games_of(machine) == [] and owls.text("#score") == "Machine won 0, lost 0"


def test_a_refused_game_stays_in_view_after_a_reload_and_can_be_downloaded(device, lesson, book):
    owls, teacher = joined(device(lesson.join), 1, "Owls"), device(lesson.teacher, LAPTOP)
    wifi(owls, on=False)
    owls.play(HUMAN_WINS)
    teacher.tap("Owls", "Game 1: the machine won")
    sees(teacher, "#score", "won 1")
    wifi(owls, on=True)
    sees(owls, "#score", "Machine won 1, lost 0")
    assert "Cup B5 must hold exactly 1 red." in owls.text(".dialog")
    owls.tap("OK")
    owls.reload()
    owls.tap("Language", "Deutsch")
    owls.touch(*owls.place_of(owls.text("#sending")))
    assert "teacher" not in owls.text(".dialog") and not owls.overflowing()
    owls.tap("OK", "Sprache", "English", "1 refused")
    assert "The teacher has entered this game already" in owls.text(".dialog")
    with owls.browser.page.expect_download() as started:
        owls.tap("Download refused games")
    assert "B5 red" in started.value.path().read_text(encoding="utf-8")
    assert games_of(book.machine("7B/1")) == ["machine"]


def test_a_game_that_the_teacher_taps_in_and_the_tablet_sends_later_counts_once(device, lesson, book):
    owls, teacher = joined(device(lesson.join), 1, "Owls"), device(lesson.teacher, LAPTOP)
    wifi(owls, on=False)
    owls.play(HUMAN_WINS)
    teacher.tap("Owls", "Game 1: the human won", "B5 red")
    sees(teacher, "#score", "lost 1")
    wifi(owls, on=True)
    sees(owls, "#sending", "All sent")
    assert games_of(book.machine("7B/1")) == [HUMAN_WINS]


def test_the_teacher_sees_slips_corrects_renames_frees_shows_names_and_closes(device, lesson, book):
    name = "<b>Rude</b>"
    projector, teacher = device(lesson.projector, SMALL_PROJECTOR), device(lesson.teacher, LAPTOP)
    pupil, other = joined(device(lesson.join), 1, name), device(lesson.join)
    sees(projector, ".joined", "Team 1")
    book.machine("7B/1").log(eaten="A1 red")
    sees(teacher, ".summary", f"{name} has removed a good move")
    sees(projector, "#latest", "Team 1 beat their own machine.")
    assert projector.tiles()["A1"]["red"] == 1
    assert "Rude" not in projector.browser.page.content() + other.browser.page.content()
    teacher.tap("Shown")
    projector.tap("Show the code")
    sees(projector, ".joined", name)

    teacher.tap("Closed")
    sees(other, ".note", "Joining is closed")
    projector.wait_until("() => !document.querySelector('.qr')")
    sees(pupil, "#score", "lost 1")
    teacher.tap("Open", name, "A1 red", "A1 green")
    sees(pupil, ".dialog", "changed on the teacher's computer")
    assert pupil.text(".in-full") == "Cup A1 must hold exactly 1 red. Cup A1 must hold no green sweet."
    pupil.tap("OK")
    teacher.tap("Game 2: the machine won")
    sees(teacher, "tbody", "Game 3")
    teacher.tap("Rename team")
    teacher.type("Owls\n")
    sees(pupil, "h1", "7B · Team 1 · Owls")
    sees(teacher, ".sheet h3", "Owls")
    teacher.tap("Free the team", "Free it")
    sees(pupil, ".note", "freed your team")
    sees(other, ".picks", "Owls")
    sees(joined(other, 1), "#score", "Machine won 1, lost 1")


def test_a_tablet_offers_only_the_way_of_playing_that_the_teacher_chose(device, lesson, book):
    teacher, pupil = device(lesson.teacher, LAPTOP), joined(device(lesson.join), 1)
    assert pupil.text(".name") == "Real sweets" and not pupil.text("nav")
    teacher.tap("Dice")
    sees(pupil, ".name", "Dice")
    game = pupil.play("a1-a2")
    assert pupil.text("h2") == "Find picture A1" and not re.search("sweet|cup", pupil.text(), re.IGNORECASE)
    pupil.tap("G")
    pupil.play("c1-c2", game.move("b3-b2"))
    assert pupil.text(".steps") == "GCross out G under picture A1." and not pupil.overflowing()
    pupil.tap("Undo")
    assert "G under picture A1 must not be crossed out." in pupil.text(".dialog")
    pupil.tap("OK")
    sees(pupil, "#sending", "All sent")

    teacher.tap("On screen")
    sees(pupil, ".name", "On screen")
    pupil.evaluate("() => { Math.random = () => 0.9; }")
    game = pupil.play("a1-a2")
    pupil.tap("Draw a sweet", "Make the move")
    pupil.play("a2-b3", game.move("c3-c2"))
    sees(teacher, "#score", "lost 1")
    pupil.menu("Look inside")
    assert "Play 100" not in pupil.text() and not pupil.text("button.tile")
    assert [(game.simulated, game.moves[-1]) for game in book.machine("7B/1").journal.events()] == [(True, "a2-b3")]
    teacher.tap("Real sweets")
    sees(teacher, ".note", "There are games on screen already")


def test_undo_never_reaches_what_the_teacher_has_done(device, lesson, book):
    (owls := joined(device(lesson.join), 1, "Owls")).play(HUMAN_WINS)
    owls.tap("Next game")
    sees(owls, "#sending", "All sent")
    (machine := book.machine("7B/1")).remove(1)
    machine.log(MACHINE_WINS)
    sees(owls, "#score", "Machine won 1, lost 0")
    owls.tap("OK")
    owls.reload()
    assert owls.text("h1") == "7B · Team 1 · Owls" and "Undo" not in [name for name, *_ in owls.controls()]


def test_a_game_that_the_teacher_adds_never_replaces_one_that_has_just_come(device, lesson, book):
    owls, teacher = joined(device(lesson.join), 1, "Owls"), device(lesson.teacher, LAPTOP)
    sees(teacher, ".teams", "Owls")
    teacher.tap("Owls", "Game 1: the human won")
    owls.play(MACHINE_WINS)
    sees(teacher, "#score", "won 1")
    teacher.tap("A2 red")
    sees(owls, "#score", "Machine won 1, lost 1")
    assert games_of(book.machine("7B/1")) == [MACHINE_WINS, "human"]


def test_a_late_game_that_was_undone_and_a_count_of_the_other_kind_stay_out(device, lesson, book):
    owls, teacher = joined(device(lesson.join), 1, "Owls"), device(lesson.teacher, LAPTOP)
    page, late = owls.browser.page, []
    page.route("**/games", lambda route: (late.append(route.request), route.abort()))
    owls.play(HUMAN_WINS)
    sees(owls, "#sending", "1 not sent yet")
    owls.tap("Undo", "OK")
    sees(owls, "#sending", "All sent")
    assert page.request.fetch(late[0]).ok
    wifi(owls, on=False)
    teacher.tap("On screen")
    sees(teacher, ".setting [aria-pressed=true]", "On screen")
    owls.tap("Menu", "Look inside", "Cup A1")
    owls.fill("orange", "0\n")
    wifi(owls, on=True)
    sees(owls, "#sending", "1 refused")
    owls.tap("1 refused", "Clear the list")
    assert book.machine("7B/1").journal.events() == [] and "refused" not in owls.text("#sending")


def test_at_an_exhibit_any_screen_follows_the_volunteers_tablet(device, book):
    machine = book.new("Foyer", menace := kit("menace"))
    machine.log("c1 a3 c2 a2 c3")
    with kitgen.Server("Foyer", host="127.0.0.1", port=0) as server:
        crowd, tablet = (
            device(server.addresses.projector, PROJECTOR, menace),
            device(server.addresses.join, TABLET, menace),
        )
        tablet.tap("Referee on this device")
        sees(tablet, "#score", "Machine won 1")
        game = tablet.play("b2 a3 a1")
        sees(crowd, ".now", "drew pink from matchbox B7")
        assert crowd.position() == game.position and not crowd.controls() and not crowd.text(".qr")
        tablet.play("c3 b1 b3", game)
        sees(crowd, ".now", "The human wins!")
        assert "2 games so far: lost 1" in crowd.text("h2") and machine.state.score.lost == 1
        wifi(tablet, on=False)
        sees(crowd, ".unsaved", "No news is coming from the referee's tablet")


def test_a_tablet_follows_a_restart_from_on_screen_to_real(device, book):
    book.new("Foyer", HEXAPAWN).train(games=5, seed=1)
    with kitgen.Server("Foyer", host="127.0.0.1", port=0, on_screen=True) as server:
        (tablet := device(server.addresses.join)).tap("Referee on this device")
        sees(tablet, "#score", f"lost {book.machine('Foyer').state.score.lost}")
        assert tablet.text(".name") == "On screen"
    with kitgen.Server("Foyer", host="127.0.0.1", port=0, on_screen=False):
        sees(tablet, ".name", "Real sweets")
        sees(tablet, "#score", "won 0, lost 0")
        # That is also the score while the tablet has yet to fetch the trained machine.
        tablet.menu("Look inside")
        sees(tablet, "main", "Trained on 5 simulated games")
        assert tablet.contents() == book.machine("Foyer").state.contents()


def test_the_longest_name_overflows_nothing(device, lesson):
    pupil, projector, teacher = device(lesson.join), device(lesson.projector, SMALL_PROJECTOR), device(lesson.teacher)
    sees(pupil, ".picks", "Team 4")
    found = pupil.overflowing()
    pupil.tap("Team 1")
    found += pupil.overflowing()
    pupil.fill("name", "W" * 60 + "\n")
    teacher.tap("Shown")
    sees(projector, ".joined", "WWW")
    sees(pupil, ".hint", "Challenge")
    found += projector.overflowing() + pupil.overflowing()
    pupil.play(HUMAN_WINS)
    sees(projector, "#latest", "beat their own machine")
    found += pupil.overflowing() + projector.overflowing() + teacher.overflowing()
    projector.tap("Big graph")
    found += projector.overflowing()
    teacher.tap("WWW")
    assert found + teacher.overflowing() == []


def test_the_teacher_is_asked_before_moves_are_dropped_and_can_undo(device, lesson, book):
    owls, teacher = joined(device(lesson.join), 1, "Owls"), device(lesson.teacher, LAPTOP)
    owls.play(HUMAN_WINS)
    sees(teacher, "#score", "lost 1")
    teacher.tap("Owls", "Game 1: the machine won", "Change it")
    sees(teacher, "#score", "won 1, lost 0")
    (machine := book.machine("7B/1")).log(MACHINE_WINS)
    teacher.tap("Undo")
    sees(teacher, "#score", "won 1, lost 1")
    assert games_of(machine) == [HUMAN_WINS, MACHINE_WINS]
