"""Pupils will try things."""

import csv
import io
import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from serving.devices import Device
from support import HUMAN_WINS, MACHINE_WINS, kit

TEAM_POSTS = ("games", "counts", "undo", "table", "leave")
TEACHER_GETS = ("status", "results.csv", "report.pdf")


def test_missing_wrong_and_freed_tokens(room, owls):
    room.teacher.post("teams", team=1, free=True)
    bats = room.join("Bats")
    for token in ("", "wrong", "é", owls.token, bats.token[:-1], room.teacher.path.strip("/")):
        device = Device(room.door.address, token)
        device.get("feed", 401)
        for route in TEAM_POSTS:
            device.post(route, 401, id="1", moves=HUMAN_WINS)
            device.ask("POST", route, b"", 401)
    room.door.post("games", 401, {"Authorization": f"Basic {bats.token}"}, id="1", moves=HUMAN_WINS)
    assert room.games() == [0, 0, 0]


def test_a_team_that_is_freed_in_mid_request_writes_nothing(room, owls):
    with owls.half_a_request("games") as connection:
        room.teacher.post("teams", team=1, free=True)
        connection.sendall(b'{"id": "1", "winner": "human"}'.ljust(100))
        assert connection.recv(1000).startswith(b"HTTP/1.1 401")
    assert room.games() == [0, 0, 0]


def test_a_token_writes_to_its_own_team_alone(room, owls, book):
    private = book.new("private", kit("hexapawn"))
    (bats := room.join("Bats")).play("k0123456789ab")
    owls.post("undo", id="k0123456789ab", team=bats.team)
    owls.post("games?team=2", id="1", moves=HUMAN_WINS, team=2, name="private", machine="private", game=7)
    assert room.games() == [1, 1, 0] and not private.state.score.games
    assert [team["team"] for team in owls.get("feed?team=2").json["teams"]] == [1]
    assert owls.events()[0]["number"] == 1


def test_a_team_can_neither_change_the_rule_nor_undo_the_teachers(room, owls, book):
    book.get("7b").change_rule(empty="refill")
    owls.post("counts", 422, id="1", rule="empty=resign")
    owls.post("undo", 422, id=owls.events()[0]["id"])
    assert book.machine("7b/1").state.rule.empty == "refill"


def test_the_projector_only_reads_and_pupils_have_none_of_the_teachers_routes(room, owls):
    projector = Device(room.projector.address, owls.token)
    for method in ("POST", "PUT", "DELETE"):
        for route in ("", "feed", "teams", "settings", *TEAM_POSTS):
            assert projector.ask(method, route, b'{"id": "1", "winner": "human"}', None).status in (404, 405)
    for device in (projector, owls):
        for route in TEACHER_GETS:
            device.get(route, 404)
        device.post("settings", 404, joining=False)
    assert room.games() == [0, 0, 0]


def test_other_files_and_machines_are_out_of_reach(room, owls, book):
    book.new("private", kit("hexapawn"))
    Path("notes.txt").write_text("private")
    routes = ["notes.txt", "book.sqlite", "../notes.txt", "%2e%2e/notes.txt", "..%5cnotes.txt", "%00", "%ff", "private"]
    routes += ["../teacher/status", "%2e%2e%2fteacher%2fstatus", "/teacher/status", "/join/", "/", "/book.sqlite", "//"]
    for device in (owls, room.projector, room.teacher):
        for route in routes:
            device.get(route, 404)
        assert b"private" not in device.get("feed?name=private").body
    assert room.teacher.get("status?name=private").json["name"] == "7b"
    room.join("private").play("1")
    assert not book.machine("private").state.score.games


def test_foreign_origins_and_hosts(room, owls):
    own = f"127.0.0.1:{owls.port}"
    origins = ("http://other.example", "null", "http://127.0.0.1:1", f"https://{own}", f"http://{own}.other.example")
    hosts = ("other.example", f"other.example:{owls.port}", "127.0.0.1:1", f"127.0.0.1.other.example:{owls.port}", "")
    for headers in (
        *({"Origin": origin} for origin in origins),
        *({"Host": host} for host in hosts),
        *({"Host": host, "Origin": f"http://{host}"} for host in hosts),
    ):
        owls.post("games", 403, headers, id="1", moves=HUMAN_WINS)
        assert "access-control-allow-origin" not in owls.ask("OPTIONS", "games", None, 403, headers).headers
        room.teacher.get("status", 403, headers)
    assert room.games() == [0, 0, 0]
    for host in (own, f"localhost:{owls.port}"):
        owls.get("feed", 200, {"Host": host, "Origin": f"http://{host}"})


@pytest.mark.parametrize("name", ["</script><img src=x>", '=1+1,"x"', "'; DROP TABLE events;--", "{{script}}", "🦉 é"])
def test_names_stay_text(name, serve):
    room = serve(name, teams=2)
    room.join(name).play("1", moves=HUMAN_WINS, time="=1+1\ud800\x00")
    assert room.names()[0] == name
    assert b"<img src=x>" not in room.projector.get().body
    results = room.teacher.get("results.csv")
    row = next(csv.DictReader(io.StringIO(results.body.decode("utf-8-sig"))))
    assert name in row["team"] and not any(cell.startswith("=") for cell in row.values())
    for download in (results, room.teacher.get("report.pdf")):
        file_name = download.headers["content-disposition"].removeprefix("attachment; filename*=UTF-8''")
        assert file_name.isascii() and set(file_name).isdisjoint(" \"';/<>")


def test_what_is_no_name(room):
    for name in ("", " ", None, "\ud800", "a\x00b", "\x1b[2J", "\u202eabc", "\u200b", "x" * 61):
        room.door.post("teams", 422, name=name)
        room.teacher.post("teams", 422, team=1, name=name)
    assert not any(team["joined"] for team in room.door.get("teams").json["teams"])


def test_large_bodies(room, owls):
    game = b'{"id": "1", "winner": "human"}'
    for device, route in ((owls, "games"), (room.door, "teams"), (room.teacher, "settings")):
        device.ask("POST", route, game.ljust(64_001), 413)
        device.ask("POST", route, iter([game, *[b" " * 10_000] * 7]), 413)  # In chunks, with no length.
        device.ask("POST", route, b"", 413, {"Content-Length": str(10**12)})  # Refused before it is sent.
    room.door.ask("POST", "games", game.ljust(64_001), 413)
    assert room.games() == [0, 0, 0]
    owls.ask("POST", "games", game.ljust(64_000))


def test_a_body_that_never_comes_holds_up_nobody(room, owls):
    with owls.half_a_request("games"):
        owls.play("1")
    assert room.games() == [1, 0, 0]


def test_malformed_json(room, owls):
    bodies = [b"", b"{", b"\xff\xfe\xfd", b"[]", b"null", b"3", b"[" * 60_000, b'{"id": ' + b"9" * 9000 + b"}"]
    bodies += [b'{"id": ["1"], "name": {}}', b"name=Owls"]
    posts = [(room.door, "teams"), *((owls, route) for route in TEAM_POSTS)]
    for device, route in [*posts, *((room.teacher, route) for route in ("games", "teams", "settings"))]:
        for body in bodies:
            device.ask("POST", route, body, 422)
    for since in ("", "x", "-1", "%C2%B2", "9" * 5000):
        owls.get(f"feed?since={since}", 422)
        room.projector.get(f"feed?since={since}", 422)


def test_impossible_games(room, owls):
    for fields in (
        {"moves": "a1-a3"},
        {"moves": "a1-a2"},
        {"moves": f"{HUMAN_WINS} c3-c2"},
        {"moves": MACHINE_WINS, "winner": "human"},
        {"winner": "draw"},
        {"beads": "mauve"},
        {"winner": ""},
    ):
        owls.play("1", 422, **fields)
    owls.post("games", 422, moves=HUMAN_WINS)
    assert room.games() == [0, 0, 0]
    owls.play("1")
    assert room.games() == [1, 0, 0]


@pytest.mark.parametrize("kit_name", ["hexapawn", "menace", "nim"])
@pytest.mark.slow
def test_odd_values_in_any_field_are_taken_or_refused_in_words(kit_name, serve, clock):
    room, dice, box = serve("7b", kit_name, 3), random.Random(1), kit(kit_name).boxes[0]
    owls = room.join("Owls")
    odd = [None, True, False, 0, 1, 2, -1, 1.5, 1e308, float("nan"), 10**30, "", "\x00", "\ud800", "²", "{0}", "%s"]
    odd += ["9" * 5000, "a1 " * 5000, "-", "none", "human", "resign", HUMAN_WINS, box.id, box.colours[0]]
    odd += [f"{box.id} {box.colours[0]}={number}" for number in (0, "²", "9" * 30, "9" * 5000)]
    result = ("moves", "beads", "eaten", "winner")
    routes = [
        (owls, "games", {"id": None}, (*result, "time", "simulated", "id")),
        (owls, "counts", {"id": None}, ("count", "id")),
        (owls, "undo", {}, ("id", "team")),
        (owls, "table", {}, ("entries", "drawn", "ended")),
        (room.door, "teams", {}, ("name", "team", "key")),
        (room.finale(), "games", {"id": None}, (*result, "time", "simulated", "id")),
        (room.finale(), "undo", {}, ("id",)),
        (room.teacher, "games", {"team": 1, "game": 1}, (*result, "team", "game")),
        (room.teacher, "teams", {"team": 2}, ("team", "name", "free", "add", "free_all")),
        (room.teacher, "settings", {}, ("show_names", "plays", "port")),
    ]
    for device, route, usual, names in routes:
        for name in names:
            for value in odd:
                clock.now += 1
                fields = {key: given or dice.random() for key, given in usual.items()}
                fields |= {dice.choice(names): dice.choice(odd)} if dice.random() < 0.3 else {}
                assert device.post(route, None, **fields | {name: value}).status in (200, 201, 409, 422)
    for route in ("feed", "status", "results.csv"):
        room.teacher.get(route)


def test_a_backlog_is_taken_and_a_flood_is_refused_while_others_play(clock, room, owls):
    bats = room.join("Bats")
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(owls.play, range(200)))
        flood = pool.map(lambda number: owls.play(number, None).status, range(200, 500))
        for number in range(10):
            bats.play(number)
        statuses = list(flood)
    assert set(statuses) == {200, 429} and room.games() == [200 + statuses.count(200), 10, 0]
    owls.ask("POST", "games", b"{", 429)
    owls.get("feed")
    clock.now += 1
    owls.play("later")


def test_a_flood_of_asking_leaves_the_teams_games_alone(clock, owls):
    assert {owls.get("feed", None).status for _ in range(120)} == {200, 429}
    owls.play("1")


def test_a_logbook_that_is_moved_acknowledges_nothing_until_it_is_back(room, owls):
    owls.play("1")
    moved = Path("book.sqlite").rename("moved.sqlite")
    assert "sqlite" not in owls.play("2", 503).error
    room.door.post("teams", 503, name="Bats")
    assert "was moved" in room.teacher.post("settings", 503, joining=False).error
    moved.rename("book.sqlite")
    assert room.games() == [1, 0, 0]
    owls.play("2")
    assert room.join("Bats").team == 2 and room.games() == [2, 0, 0]


def test_a_commit_that_fails_acknowledges_nothing(serve, monkeypatch):
    monkeypatch.setattr("kitgen.logbook.database._BUSY_SECONDS", 0.02)
    room = serve(teams=3)
    owls = room.join("Owls")
    with closing(sqlite3.connect("book.sqlite", isolation_level=None)) as reader, ThreadPoolExecutor(8) as pool:
        # A reader lets every statement through, and stops only the commit.
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        list(pool.map(lambda number: owls.play(number, 503), range(8)))
        room.door.post("teams", 503, name="Bats")
        room.teacher.post("teams", 503, team=1, free=True)
    assert room.games() == [0, 0, 0]
    owls.play(0)
    assert room.join("Bats").team == 2 and room.games() == [1, 0, 0]


def test_a_report_with_no_room_on_the_disk(room, owls, monkeypatch):
    owls.play("1")
    monkeypatch.setattr("tempfile.tempdir", str(Path("gone").absolute()))
    assert "report" in room.teacher.get("report.pdf", 503).error
