"""What is kept secret, the cap on guesses, and the page for a wrong code."""

import re
import shutil
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote

import pytest
from serving.devices import Device
from support import kit

import kitgen
from kitgen.languages.catalogue import speaking, tr
from kitgen.languages.load import load_language
from kitgen.serving import guesses

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def words(answer):
    return re.sub("<[^>]*>", "", re.search("<h1>(.*)</h1>", answer.body.decode())[1])


def use_up_guesses(room):
    assert [room.door.get(f"/guess{n}/", None).status for n in range(31)] == [*[404] * 30, 429]


def test_the_teachers_and_the_finales_secrets_last_for_one_start(serve, room):
    old = (room.teacher, room.finale())
    again = serve()
    assert (again.door.address, again.projector.address) == (room.door.address, room.projector.address)
    for device in old:
        device.post("undo", 404, id="1")
    for device in (*old, again.teacher, again.finale()):
        assert device.path.strip("/").encode() not in Path("book.sqlite").read_bytes()


@on_unix
def test_only_its_owner_can_read_a_logbook(serve, book):
    book.new("fair", kit("hexapawn"))
    assert mode("book.sqlite") == 0o600
    Path("book.sqlite").chmod(0o664)
    book.new("other", kit("hexapawn"))
    assert mode("book.sqlite") == 0o664
    serve()
    assert mode("book.sqlite") == 0o600


@on_unix
def test_nor_the_copy_that_an_upgrade_leaves():
    shutil.copyfile(Path(__file__).parents[1] / "fixtures" / "logbook-format-1.sqlite", "old.sqlite")
    with kitgen.Logbook("old.sqlite") as book:
        book.names()
    assert mode("old.format-1.sqlite") == 0o600


def test_a_disk_with_no_modes_is_served(serve, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "chmod", refuse)
    serve().join("Owls")


def test_thirty_guesses_at_once_and_then_one_every_three_seconds(clock, room):
    with ThreadPoolExecutor(10) as pool:
        statuses = list(pool.map(lambda n: room.door.post(f"/guess{n}/teams", None).status, range(100)))
    assert sorted(statuses) == [*[404] * 30, *[429] * 70]
    clock.now += 3.1
    assert [room.door.get(f"/later{n}/", None).status for n in range(2)] == [404, 429]
    clock.now += 3.1
    room.join("Owls")


def test_past_the_cap_the_right_code_gets_the_same_answers_as_a_wrong_one(clock, room):
    def answers(code):
        got = [room.door.get(f"/{code}{rest}", 429) for rest in ("", "/", "/teams", "/nothing") * 2]
        got += [Device(room.door.address, "x" * 32).get(f"/{code}/feed", 429, {"Cookie": f"admitted={code}"})]
        got += [room.door.browse(f"/{code}/", 429), room.door.browse(f"/{code}", 307)]
        return [(one.body, one.headers["set-cookie"]) for one in got]

    use_up_guesses(room)
    assert answers(room.door.path.strip("/")) == answers("aeiou1")
    assert "Wait a minute" in words(room.door.browse("", 429))


def test_the_cap_holds_up_nobody_who_is_in(clock, serve, room):
    cookie, *attributes = room.door.browse().headers["set-cookie"].split("; ")
    assert {f"Path={room.door.path}", "HttpOnly", "SameSite=Lax"} <= {*attributes}
    owls = room.join("Owls", key="k" * 32)
    room = serve()
    use_up_guesses(room)
    owls.play("1")
    assert "yours" in Device(owls.address, "k" * 32).get("teams").json
    assert room.door.browse(Cookie=cookie).headers["set-cookie"] is None
    room.door.post("teams", 201, {"Cookie": cookie}, team=2)
    for typed in (room.door.path.upper(), room.door.path.rstrip("/")):
        assert room.door.browse(typed, 307).headers["location"] == room.door.path
    room.projector.get("feed")
    room.finale().play("1")
    assert room.games() == [1, 0, 0]


def test_what_is_never_counted_and_always_gets_404(clock, serve):
    ended = serve("7c")
    old = serve("7b")
    stale = [ended.door.path, ended.projector.path, ended.teacher.path, old.teacher.path, old.finale().path]
    stale += ["/favicon.ico", "/apple-touch-icon.png", "/guess0/"]
    room = serve("7b")
    for path in stale * 5:
        room.door.get(path, 404)
    use_up_guesses(room)
    for path in stale:
        room.door.get(path, 404)
        room.door.post(f"{path.rstrip('/')}/games", 404)


def test_each_address_has_its_own_cap_and_what_is_remembered_has_a_limit(clock, monkeypatch):
    monkeypatch.setattr(guesses, "_MOST_REMEMBERED", 29)
    made = guesses.Guesses([])
    for number in range(30):
        made.count("first", f"guess{number}")
    assert made.are_used_up("first") and not made.are_used_up("second")
    assert made.is_free("guess1") and not made.is_free("guess0")


def test_a_browser_gets_a_form_for_a_wrong_code_or_none(room):
    wrong, bare = room.door.browse("/wrong/", 404), room.door.browse("/")
    assert words(wrong) == "That code is wrong, or its lesson has ended. Type the code on the projector."
    assert words(bare) == "Type the code on the projector."
    for page in (wrong, bare):
        assert b'<form action="/" method="get">' in page.body and b'name="code"' in page.body
        assert b"<script" not in page.body and page.headers["cache-control"] == "no-store"
    assert room.door.get("/wrong/", 404).error == "That code is wrong, or its lesson has ended."
    assert room.door.browse("/?code=%2F%2F", 404).body == wrong.body


def test_the_form_tidies_a_code_and_never_leaves_the_site(room):
    def leads_to(typed):
        return room.door.browse(f"/?code={quote(typed, safe='')}", 307).headers["location"]

    for typed in ("bcd234", " BCD 234 ", "bcd-234.", "10.0.0.7:8642/bcd234", "http://laptop:8642/BCD234/?a=b#c/d"):
        assert leads_to(typed) == "/bcd234/"
    for typed in ("//other.example", "/\\other.example", "https://other.example/", "a\r\nB: c", "../x", "x" * 5000):
        assert re.fullmatch("/[a-z0-9]{1,64}/", leads_to(typed))


def test_the_form_is_in_the_browsers_language_or_else_the_lessons(serve):
    door = serve(language="es").door
    for asked, tag in {"fr-CA,fr;q=0.9,en": "fr", "pl, DE;q=0.8": "de", "en-GB,fr;q=0.5": "es", "*": "es"}.items():
        page = door.browse("/", Accept_Language=asked).body.decode()
        with speaking(load_language(tag)):
            assert f'lang="{tag}"' in page and f"<button>{tr('Join')}</button>" in page
