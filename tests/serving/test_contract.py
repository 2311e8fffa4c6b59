"""What a tablet, the projector and the teacher can do."""

import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from serving.devices import Device
from support import HUMAN_WINS, MACHINE_WINS, kit, text_of

from kitgen import KitgenError
from kitgen.results.cells import event_cells
from kitgen.serving.network import listening


def test_each_address_gives_a_page_that_is_neither_kept_nor_framed(room):
    for device in (room.door, room.projector, room.teacher):
        page = device.get()
        assert page.headers["content-type"].startswith("text/html") and b"<script" in page.body
        assert (page.headers["cache-control"], page.headers["x-frame-options"]) == ("no-store", "DENY")
    assert room.door.get(headers={"Accept-Encoding": "gzip"}).headers["content-encoding"] == "gzip"


def test_the_code_may_be_typed_in_capitals_and_without_the_slash(room):
    assert room.door.get(room.door.path.upper().rstrip("/"), 307).headers["location"] == room.door.path


def test_joining_by_name_or_number_until_no_team_is_free(room):
    assert [room.join(name).team for name in ("Owls", 3)] == [1, 3]
    assert [team["joined"] for team in room.door.get("teams").json["teams"]] == [True, False, True]
    for taken in ("Owls", " oWLS ", "1", "Team 3", "7b/Owls", "7b/3"):
        assert "Another device" in room.door.post("teams", 409, name=taken).error
    assert room.join("Bats").team == 2
    assert "No team is free" in room.door.post("teams", 409, name="Cats").error
    assert [(team["name"], team["joined"]) for team in room.teacher.get("feed").json["teams"]] == [
        ("Owls", True),
        ("Bats", True),
        ("3", True),
    ]


def test_a_new_name_never_takes_a_team_that_has_a_name_or_games(serve, book):
    book.new_class("7b", kit("hexapawn"), 3, ["Owls"]).team(2).log(HUMAN_WINS)
    room = serve()
    assert [room.join(name).team for name in ("Bats", "owls", "2")] == [3, 1, 2]


def test_of_devices_that_join_one_team_at_once_only_one_gets_it(room):
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda _: room.door.post("teams", None, name="Owls").status, range(8))
    assert sorted(statuses) == [201, *[409] * 7]


def test_closing_the_door_leaves_those_inside_playing(room, owls):
    room.teacher.post("settings", joining=False)
    assert "closed" in room.door.post("teams", 403, name="Bats").error
    owls.play("1")
    room.teacher.post("settings", joining=True)
    room.join("Bats")


@pytest.mark.parametrize("form", ["moves", "beads", "eaten", "winner"])
def test_a_game_in_any_form_does_what_log_does(form, owls, book):
    alone = book.new("alone", kit("hexapawn"))
    cells = event_cells(alone.log(HUMAN_WINS).games[0], eat_last=True)
    alone.undo()
    fields = {"winner": "human", form: cells[form]}
    alone.log(**fields)
    assert owls.play("any text at all", **fields).json == {"warnings": []}
    assert book.machine("7b/Owls").state == alone.state
    assert owls.events()[0].items() >= fields.items()


def test_a_game_that_disagrees_with_the_record_is_taken_with_a_warning(owls):
    owls.play("1")
    assert "By the record" in owls.play("2").json["warnings"][0]


def test_an_id_counts_once_even_after_an_undo_or_a_restart(serve, room, owls):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(owls.play, ["same"] * 8))
    owls.play("same", moves=MACHINE_WINS)
    owls.play("undone")
    owls.post("undo", id="undone")
    owls.play("undone")
    assert room.games() == [1, 0, 0]
    room = serve()
    owls.play("same")
    owls.play("undone")
    room.join("Bats").play("same")
    assert room.games() == [1, 1, 0]


def test_undo_takes_back_the_named_game_once(room, owls):
    for game_id in "abc":
        owls.play(game_id, moves=MACHINE_WINS)
    for game_id in ("c", "c", "a", "a", "never sent"):
        owls.post("undo", id=game_id)
    assert [(one["number"], "removed" in one) for one in owls.events()] == [(1, True), (2, False)]


def test_a_count_is_made_once_and_undone_only_while_it_is_last(owls, book):
    machine = book.machine("7b/1")
    box, new = machine.kit.boxes[0], machine.state.contents()
    count = f"{box.id} {box.colours[0]}=7"
    for _ in range(2):
        owls.post("counts", id="c", count=count)
    assert machine.state.counts(box)[0] == 7 and len(owls.events()) == 1
    owls.post("undo", id="c")
    assert machine.state.contents() == new
    owls.post("counts", id="d", count=count)
    owls.play("g")
    assert "Recount" in owls.post("undo", 422, id="d").error
    for wrong in ("", "reset", "Z9 red=1", f"{box.id} mauve=1", f"{box.id} {box.colours[0]}=-1"):
        owls.post("counts", 422, id="e", count=wrong)


def test_status_is_the_commands(room, owls, run):
    owls.play("1")
    room.join("Bats").play("1", winner="machine")
    assert room.teacher.get("status").json == run("status 7b --json").json


def test_commands_work_while_it_serves_and_the_feeds_show_them(room, owls, run):
    def news(device, version):
        return [team.get("events") for team in device.get(f"feed?since={version}").json["teams"]]

    version, own = room.projector.get("feed").json["version"], owls.get("feed").json["teams"][0]["version"]
    assert news(room.projector, version) == [None] * 3 and news(owls, own) == [None]
    run("log 7b/Owls --moves", HUMAN_WINS)
    (game,), *others = news(room.projector, version)
    assert game["moves"] == HUMAN_WINS and others == [None, None] and news(owls, own) == [[game]]
    run("graph 7b --out graph.png")
    run("report 7b --out report.pdf")
    version = room.projector.get("feed").json["version"]
    run("undo 7b")
    assert news(room.projector, version) == [[], None, None]
    run("rename 7b/Owls Bats")
    run("rename 7b 8c")
    feed = room.teacher.get("feed").json
    assert (feed["name"], feed["teams"][0]["name"]) == ("8c", "Bats")
    owls.play("1")
    room.join("Cats")
    assert room.teacher.get("status").json == run("status 8c --json").json
    assert news(room.projector, 999_999)[1:] == [[], []]  # A version from a logbook that has been put back.


@pytest.mark.parametrize("on_screen", [False, True])
def test_games_of_the_other_kind_change_nothing(on_screen, serve, book):
    room = serve(teams=2)
    room.teacher.post("settings", plays="screen" if on_screen else "real")
    owls = room.join("Owls")
    owls.play("1", 422, moves=HUMAN_WINS, simulated=not on_screen)
    owls.play("2", moves=HUMAN_WINS, simulated=on_screen)
    owls.play("3")
    room.teacher.post("games", team=1, game=3, winner="human")
    room.teacher.post("games", team=1, game=1, moves=MACHINE_WINS)
    assert [game["simulated"] for game in owls.events()] == [on_screen] * 3
    assert "already" in room.teacher.post("settings", 422, plays="real" if on_screen else "screen").error
    with pytest.raises(KitgenError, match="already"):
        serve(on_screen=not on_screen)
    assert serve().projector.get("feed").json["kind"] == ("screen" if on_screen else "real")


def test_a_class_that_was_on_screen_but_has_only_real_games_is_served_as_real(serve, book):
    serve(on_screen=True)
    book.machine("7b/1").log(HUMAN_WINS, mix=True)
    assert serve().projector.get("feed").json["kind"] == "real"


def test_a_logged_game_does_not_stop_an_on_screen_lesson_from_restarting(serve, book):
    serve(on_screen=True).join("Owls").play("1")
    book.machine("7b/2").log(HUMAN_WINS, mix=True)
    assert serve(on_screen=True).projector.get("feed").json["kind"] == "screen"


def test_a_trained_machine_is_real_until_it_is_said_to_be_on_screen(serve, book):
    book.new("fair", kit("hexapawn")).train(seed=1)
    kinds = [serve("fair", on_screen=said).projector.get("feed").json["kind"] for said in (None, True, None)]
    assert kinds == ["real", "screen", "screen"]


def test_one_machine_is_an_exhibit(serve, book, run):
    book.new("fair", kit("hexapawn"))
    room = serve("fair", None)
    volunteer = room.join("")
    room.door.post("teams", 409, name="Another")
    volunteer.post("table", entries="a1-a2")
    assert room.projector.get("feed").json["teams"][0]["table"]["entries"] == ["a1-a2"]
    for wrong in ({"entries": "a1-a3"}, {"entries": HUMAN_WINS}, {"drawn": "<b>"}, {"ended": "<b>"}):
        volunteer.post("table", 422, **wrong)
    volunteer.play("1")
    room.teacher.post("teams", team=1, name="fete")
    assert room.games() == [1] and room.teacher.get("status").json == run("status fete --json").json


def test_the_teacher_corrects_adds_and_removes_games(room, owls):
    owls.play("1")
    room.teacher.post("games", team=1, game=1, moves=MACHINE_WINS)
    room.teacher.post("games", team=1, game=2, winner="human")
    assert [game["winner"] for game in owls.events()] == ["machine", "human"]
    room.teacher.post("games", team=1, game=1)
    owls.play("1")
    for team, game in ((0, 1), (4, 1), (1, 0), (1, 9), ("Owls", 1), (1, None), (-1, 1)):
        room.teacher.post("games", 422, team=team, game=game, winner="human")
    room.teacher.post("games", 422, team=1, game=2, winer="machine")  # Or a slip would remove the game.
    assert room.games() == [1, 0, 0]


@pytest.mark.parametrize("seen", ["", "k0123456789ab", None])
def test_a_result_tapped_into_the_row_of_a_removed_game_takes_its_number(seen, room, owls):
    for game_id in ("1", "2", "3", "k0123456789ab"):
        owls.play(game_id, moves=MACHINE_WINS)
    room.teacher.post("games", team=1, game=4)
    step = room.teacher.post("games", team=1, game=4, id=seen, winner="human").json["undo"]
    assert [(game["number"], game["winner"]) for game in owls.events()[2:]] == [(3, "machine"), (4, "human")]
    room.teacher.post("undo", team=1, id=step)
    assert owls.events()[-1]["removed"] and room.games() == [3, 0, 0]


def test_the_teacher_renames_and_frees_a_team_which_keeps_its_games(room, owls):
    owls.play("1")
    room.join("Cats")
    room.teacher.post("teams", team=1, name="Bats")
    for name in ("cats", "2", ""):
        room.teacher.post("teams", 422, team=1, name=name, free=True)
    room.teacher.post("teams", 422, team=1)
    assert owls.get("feed").json["teams"][0]["name"] == "Bats"
    room.teacher.post("teams", team=1, free=True)
    assert len(room.join("Bats").events()) == 1


def test_the_teachers_downloads(room, owls, run):
    room.teacher.get("report.pdf", None)
    owls.play("1")
    room.join("Bats").play("1", moves=MACHINE_WINS)
    Path("got.csv").write_bytes(room.teacher.get("results.csv").body)
    run("export 7b --out own.csv")
    assert Path("got.csv").read_bytes() == Path("own.csv").read_bytes()
    run("new again --kit hexapawn --teams 3")
    run("import again got.csv")
    assert run("status again --json").json["games"] == 2
    with ThreadPoolExecutor(2) as pool:
        for report in pool.map(room.teacher.get, ["report.pdf"] * 2):
            assert "Owls" in text_of(report.body)


def test_hidden_names_and_who_is_stuck_never_reach_the_projector(serve, book):
    book.new_class("7b", kit("hexapawn"), 2, ["Quokkas"])
    room = serve()
    for restarted in (True, False):
        room.join("Quokkas" if restarted else "Wombats").play("1")
        shown = b"".join(room.projector.get(route).body for route in ("", "feed", "feed?since=0"))
        assert b"Quokkas" not in shown and b"Wombats" not in shown
        assert room.projector.get("feed").json["teams"][0].keys().isdisjoint({"idle", "silent"})
        assert "idle" in room.teacher.get("feed").json["teams"][0 if restarted else 1]
        assert b"Quokkas" in room.teacher.get("feed").body
        room = serve()


def test_no_secret_reaches_anybody_who_may_not_have_it(room, owls):
    owls.play("1")
    for_pupils = b"".join(owls.get(route).body for route in ("", "teams", "feed"))
    on_the_wall = b"".join(room.projector.get(route).body for route in ("", "feed"))
    teachers, projectors = (device.path.strip("/").encode() for device in (room.teacher, room.projector))
    assert len(teachers) >= 32 and teachers not in for_pupils + on_the_wall and projectors not in for_pupils
    assert owls.token.encode() not in on_the_wall + room.teacher.get("feed").body + Path("book.sqlite").read_bytes()


def test_each_class_has_its_own_codes_and_tokens(serve, room, owls):
    other = serve("8c")
    assert {other.door.path, other.teacher.path}.isdisjoint({room.door.path, room.teacher.path})
    Device(other.door.address, owls.token).play("1", 401)


def test_an_answers_body_does_not_wait_for_its_head_to_be_acknowledged():
    listener = listening("127.0.0.1", 0, 0)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_game_that_the_teacher_tapped_in_counts_once_when_the_tablet_sends_it(room, owls, book):
    for number in (1, 2):
        room.teacher.post("games", team=1, game=number, id="", winner="human")
    for _ in range(2):
        owls.play("a", moves=HUMAN_WINS, number=1)
    assert "another result" in owls.play("b", 422, winner="machine", number=2).json["error"]
    owls.play("c", moves=HUMAN_WINS, number=3)
    assert [game.form for game in book.machine("7b/1").journal.events()] == ["moves", "result", "moves"]


def test_the_teachers_undo_takes_back_each_change_in_turn(room, owls, book):
    owls.play("a")
    changes = [{"game": 1, "winner": "machine"}, {"game": 2, "winner": "machine"}, {"game": 1}]
    steps = [room.teacher.post("games", team=1, **change).json["undo"] for change in changes]
    room.teacher.post("undo", 422, team=1, id=steps[0])
    owls.play("b")
    for step in reversed(steps):
        room.teacher.post("undo", team=1, id=step)
    assert [(game.number, game.form) for game in book.machine("7b/1").journal.events()] == [(1, "moves"), (3, "moves")]
