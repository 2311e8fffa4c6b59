import os
import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from support import KITGEN, MACHINE_WINS, kit

from kitgen import Logbook
from kitgen.errors import LogbookError

needs_unix = pytest.mark.skipif(os.name == "nt", reason="needs fork and Unix limits")
MENACE_WINS = "a3 a2 b3 b2 c3"

# Each line of input is a delay. A child logs games, acknowledging each with a dot, and is killed after it.
KILLER = f"""
import os, signal, sys, time
from kitgen import Logbook
for delay in sys.stdin:
    if not (child := os.fork()):
        with Logbook() as book:
            machine = book.machine("m")
            while True:
                machine.log("{MENACE_WINS}")
                os.write(1, b".")
    time.sleep(float(delay))
    os.kill(child, signal.SIGKILL)
    os.wait()
    os.write(1, b"\\n")
"""


@needs_unix
@pytest.mark.slow
def test_killed_at_200_random_moments(book):
    book.new("m", kit("menace"))
    dice, games = random.Random(1), 0
    with subprocess.Popen(
        [sys.executable, "-c", KILLER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as killer:
        for _ in range(200):
            print(dice.uniform(0.005, 0.06), file=killer.stdin, flush=True)
            acknowledged = games + killer.stdout.readline().count(".")
            with Logbook() as reopened:
                state = reopened.machine("m").state
            games = state.score.games
            assert games in (acknowledged, acknowledged + 1) and state.beads == 1917 + 9 * games
    assert len(book.machine("m").journal.events()) == games > 0


def test_eight_processes_logging_at_once_lose_nothing():
    script = f"""
import kitgen, sys
book = kitgen.Logbook()
book.new(sys.argv[1], kitgen.load_kit("nim"))
try:
    book.new("m", kitgen.load_kit("menace"))
except kitgen.KitgenError as error:
    assert "already in use" in str(error)
for _ in range(25):
    book.machine("m").log("{MENACE_WINS}")
"""
    workers = [subprocess.Popen([sys.executable, "-c", script, f"own {n}"]) for n in range(8)]
    assert [worker.wait() for worker in workers] == [0] * 8
    with Logbook() as book:
        assert [game.number for game in book.machine("m").journal.events()] == list(range(1, 201))
        assert (book.machine("m").state.beads, len(book.machines())) == (1917 + 9 * 200, 9)


def test_threads_share_one_machine(book):
    machine = book.new("m", kit("menace"))
    with ThreadPoolExecutor(4) as threads:
        numbers = threads.map(lambda _: machine.log(MENACE_WINS).games[0].number, range(40))
        assert sorted(numbers) == list(range(1, 41))


def test_commits_are_set_to_outlast_a_power_cut(book):
    with book.new("m", kit("nim")).journal.database.transaction() as sql:
        assert [sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [3, 1]


@needs_unix
def test_a_logbook_that_is_moved_while_in_use_says_so(book):
    machine = book.new("m", kit("menace"))
    moved = book.path.rename("moved.sqlite")
    with pytest.raises(LogbookError, match="was moved"):
        machine.log(MENACE_WINS)
    moved.rename(book.path)
    assert machine.log(MENACE_WINS).score.games == 1


def execute(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("team,winner\n" * 50), "not a kitgen logbook"),
        (lambda path: path.write_text("x"), "not a kitgen logbook"),
        (lambda path: (path.unlink(), execute(path, "CREATE TABLE other (x)")), "not a kitgen logbook"),
        (lambda path: execute(path, "PRAGMA user_version = 3"), "newer kitgen"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda path: execute(path, "UPDATE kits SET data = '{'"), "damaged"),
    ],
)
def test_a_wrong_file_is_refused_untouched(spoil, words, run):
    run("new m --kit hexapawn")
    spoil(path := Path("book.sqlite"))
    before = path.read_bytes()
    assert words in run("log m --winner machine", status=1).err
    assert path.read_bytes() == before


def test_looking_makes_no_file(run):
    assert "no machines yet" in run("machines").out and "kitgen new" in run("status m", status=1).err
    assert not Path("book.sqlite").exists()


@pytest.mark.parametrize(("pragma", "words"), [("query_only = 1", "read-only"), ("max_page_count = 1", "disk is full")])
def test_a_read_only_or_full_disk_says_so(pragma, words, book):
    machine = book.new("m", kit("menace"))
    with machine.journal.database.transaction() as sql:
        sql.execute(f"PRAGMA {pragma}")
    with pytest.raises(LogbookError, match=words):
        machine.train(games=300)
    assert machine.state.score.games == 0


@needs_unix
def test_when_the_system_refuses_the_write_nothing_changes(run):
    import resource

    run("new m --kit hexapawn")
    done = subprocess.run(
        [*KITGEN, "log", "m", "--moves", MACHINE_WINS],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "disk is full" in done.stderr) == (1, True)
    assert run("status m --json").json["games"] == 0
