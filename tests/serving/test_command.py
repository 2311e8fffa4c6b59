"""`kitgen serve` itself: what it prints, what it refuses, and how it stops."""

import errno
import json
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from serving.devices import LOCAL, Device, Room, serve_process

import kitgen
from kitgen.logbook.rooms import load_room
from kitgen.serving import network

SERVE = "serve 7b --kit hexapawn --host 127.0.0.1"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and terminals")
WITH_NO_BROWSER = (
    "import os, webbrowser, kitgen.cli; "
    "webbrowser.open = lambda address: os.write(1, f'opened {len(address.split(chr(47))[3])} signs'.encode()); "
    f"kitgen.cli.main({['serve', '7b', '--kit', 'hexapawn', *LOCAL]})"
)


@pytest.fixture(autouse=True)
def stops_at_once(monkeypatch):
    monkeypatch.setattr(kitgen.Server, "wait", lambda server, tell: None)


@on_unix
def test_json_prints_one_line_and_ctrl_c_stops_it_quietly_even_in_mid_request():
    with serve_process("7b", "--kit", "hexapawn") as (process, room):
        assert list(room.addresses) == ["join", "projector", "teacher"]
        assert len(set(room.addresses.values())) == 3 and all(one.endswith("/") for one in room.addresses.values())
        assert room.games() == [0] * 16
        with socket.create_connection(("127.0.0.1", room.door.port)) as connection:
            connection.sendall(b"\x16\x03\x01 a browser that tries HTTPS first\r\n\r\n")
            connection.recv(1000)
        with room.join("Owls").half_a_request("games"):
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=30) == ("", "") and process.returncode == 130


@on_unix
def test_at_a_terminal_the_teachers_address_comes_only_on_request():
    import pexpect

    with pexpect.spawn(sys.executable, ["-c", WITH_NO_BROWSER], encoding="utf-8", timeout=60) as terminal:
        terminal.logfile_read = (screen := Path("screen.txt")).open("w", encoding="utf-8")
        terminal.expect("opened 16 signs")
        terminal.sendline("")
        terminal.expect("opened 32 signs")
        assert not re.search("[0-9a-f]{32}", screen.read_text(encoding="utf-8"))
        terminal.sendline("show")
        terminal.expect("/[0-9a-f]{32}/")
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
        terminal.logfile_read.close()
    assert terminal.exitstatus == 130 and "Traceback" not in screen.read_text(encoding="utf-8")


@on_unix
def test_in_the_background_of_a_terminal_it_goes_on_serving(book):
    import pexpect

    # As a shell runs `kitgen serve &`. A job that reads the terminal from there is stopped, unless it takes care.
    shell = (
        f"import subprocess, sys; job = subprocess.Popen([sys.executable, '-c', {WITH_NO_BROWSER!r}], process_group=0)"
        "\ntry: input()\nfinally: job.kill()"
    )
    with pexpect.spawn(sys.executable, ["-c", shell], encoding="utf-8", timeout=60) as terminal:
        try:
            terminal.expect("Press Enter")
            room = load_room(book.get("7b").journal)
            Device(f"http://127.0.0.1:{room.port}/{room.join}/").post("teams", 201, name="Owls")
        finally:
            terminal.sendline("")
            terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before


def test_what_is_printed_and_opened(run, opened):
    addresses = run(f"{SERVE} --port 0 --json").json
    assert re.search("teacher's is http.*/[0-9a-f]{32}/", run(f"{SERVE} --port 0 --no-open --teacher").out)
    assert not opened
    ran = run(SERVE)
    assert addresses["join"] in ran.out and "No other device" in ran.out + ran.err
    assert not re.search("[0-9a-f]{32}", ran.out + ran.err)
    for _ in range(1000):
        time.sleep(0 if opened else 0.01)
    assert len(opened) == 1 and re.fullmatch(re.escape(addresses["projector"]) + "#key=[0-9a-f]{32}", opened[0])


def test_it_says_how_the_class_plays_which_stays_until_it_is_changed(run):
    for option, way in [
        ("", "with real sweets"),
        ("--dice", "with dice"),
        ("", "with dice"),
        ("--on-screen", "on screen"),
        ("", "on screen"),
        ("--dice", "with dice"),
        ("--real", "with real sweets"),
    ]:
        assert f"It plays {way}. The teacher's view can" in run(f"{SERVE} --port 0 --no-open {option}").out


def test_more_teams_make_the_class_grow(run):
    run(f"{SERVE} --port 0 --json --teams 2")
    run(f"{SERVE} --port 0 --json --teams 5")
    assert [team["name"] for team in run("status 7b --json").json["teams"]] == [f"7b/{n}" for n in range(1, 6)]


def test_a_port_in_use_is_named_and_nothing_changes(run):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        error = run(f"{SERVE} --port {port}", status=1).err
        assert f"Port {port} is in use" in error and "--port" in error and not Path("book.sqlite").exists()


def test_the_last_port_is_given_up_only_when_any_will_do(run):
    port = Room(run(f"{SERVE} --port 0 --json").json).door.port
    with socket.create_server(("127.0.0.1", port)):
        before = Path("book.sqlite").read_bytes()
        assert f"Port {port} is in use" in run(f"{SERVE} --on-screen", status=1).err
        assert Path("book.sqlite").read_bytes() == before
        assert Room(run(f"{SERVE} --port 0 --json").json).door.port != port


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("8c", 1, "--kit"),
        ("8c --kit hexapwan", 1, "hexapawn"),
        ("8c --kit hexapawn --teams 0", 1, "teams"),
        ("8c --kit hexapawn --teams 100000", 1, "teams"),
        ("' ' --kit hexapawn", 1, "name"),
        ("7b --kit menace", 1, "another kit"),
        ("7b --kit hexapawn --empty refill", 1, "another kit or rule"),
        ("7b --teams 2", 1, "3 teams, and a class can grow but not shrink"),
        ("7b --teams 201", 1, "200"),
        ("7b/1 --teams 2", 1, "one machine"),
        ("7b/1 --dice", 1, "Only a class"),
        ("8c --kit menace --dice", 1, "dice"),
        ("7b --dice --on-screen", 2, "Choose one"),
        ("7b --dice --real", 2, "Choose one"),
        ("7b --rewards 1,0,-1", 2, "--kit"),
        ("7b --port 65536", 1, "65535"),
        ("7b --port -1", 1, "65535"),
        ("7b --port http", 2, "--port"),
    ],
)
def test_wrong_options_change_nothing(options, status, words, run):
    run("new 7b --kit hexapawn --teams 3")
    before = Path("book.sqlite").read_bytes()
    assert words in run(f"serve --host 127.0.0.1 --port 0 {options}", status=status).err
    assert Path("book.sqlite").read_bytes() == before


@pytest.fixture
def adapters(monkeypatch):
    made_up = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "192.168.1.20"}
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 0)), SimpleNamespace(ip=address)])
        for name, address in made_up.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize("option", ["", "--host 0.0.0.0", "--host ::"])
def test_by_default_it_asks_for_every_address_and_shows_the_likeliest(option, adapters, run, monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address, **_):
        asked.append(address)
        return create_server(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", on_loopback)
    assert run(f"serve 7b --kit hexapawn --json {option}").json["join"].startswith("http://192.168.1.20:")
    assert asked == [("", network.USUAL_PORT)]
    assert network.own_addresses() == ["192.168.1.20", "172.17.0.1", "169.254.3.3", "127.0.0.1"]


@pytest.mark.parametrize(("number", "words"), [(errno.EACCES, "no port"), (errno.EADDRNOTAVAIL, "192.168.1.20")])
def test_an_address_or_port_that_the_system_refuses(number, words, adapters, run, monkeypatch):
    def refuse(*_, **__):
        raise OSError(number, "No")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert words in run(f"{SERVE} --port 0", status=1).err


def test_no_other_command_loads_the_web_server():
    script = "import json, sys, kitgen.cli; kitgen.cli.build_app(); print(json.dumps(list(sys.modules)))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert "kitgen.cli.serve" in loaded and {"starlette", "uvicorn", "ifaddr"}.isdisjoint(loaded)
