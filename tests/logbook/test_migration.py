import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support import FIXTURES, as_first_released

from kitgen import Logbook, Table, export_csv
from kitgen.errors import LogbookError

OLD = FIXTURES / "logbook-format-1.sqlite"

# Upgrades the logbook, but is killed as the database starts its Nth statement.
KILLER = """
import os, signal, sqlite3, sys
from kitgen import Logbook
connect, left = sqlite3.connect, int(sys.argv[1])
def tick(statement):
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # Half-made changes then reach the file itself.
    connection.set_trace_callback(tick)
    return connection
sqlite3.connect = traced
Logbook().machines(archived=True)
"""


def ask(path, query):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute(query).fetchall()


def assert_whole(path, version=1):
    expected = json.loads((FIXTURES / f"logbook-format-{version}.json").read_text(encoding="utf-8"))
    with Logbook(path) as book:
        for name, status in expected.items():
            assert as_first_released(book.get(name)).items() >= status.items()


def test_the_old_file_is_kept_and_no_other_is_written_over(run, caplog):
    shutil.copy(OLD, "book.sqlite")
    Path("book.format-1.sqlite").write_text("an earlier copy")
    run("machines")
    run("machines")
    assert sorted(path.name for path in Path().iterdir()) == [
        f"book{end}.sqlite" for end in (".format-1-2", ".format-1", "")
    ]
    assert Path("book.format-1-2.sqlite").read_bytes() == OLD.read_bytes()
    assert len(caplog.messages) == 1 and "book.format-1-2.sqlite" in caplog.text
    rows = "SELECT id, machine, kind, data, time FROM events"
    assert ask("book.sqlite", "PRAGMA user_version") == [(2,)] and ask("book.sqlite", rows) == ask(
        "book.format-1-2.sqlite", rows
    )


def test_two_copies_get_the_same_ids_and_a_new_logbooks_tables(run):
    exports = []
    for path in ("a.sqlite", "b.sqlite"):
        with Logbook(shutil.copy(OLD, path)) as book:
            exports.append([export_csv(target) for target in book.machines()])
    assert exports[0] == exports[1]
    run("new m --kit nim")
    layout = "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, 2"
    assert ask("a.sqlite", layout) == ask("book.sqlite", layout)


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
@pytest.mark.slow
def test_killed_at_every_statement_of_the_upgrade():
    formats = []
    while not formats or formats[-1] == 1:
        for path in Path().iterdir():
            path.unlink()
        shutil.copy(OLD, "book.sqlite")
        assert subprocess.run([sys.executable, "-c", KILLER, str(len(formats) + 1)]).returncode == -9
        formats += ask("book.sqlite", "PRAGMA user_version")[0]
        assert formats[-1] == 2 or Path("book.sqlite").read_bytes() == OLD.read_bytes()
        assert_whole("book.sqlite")
        assert [copy.read_bytes() for copy in Path().glob("book.format*")] == [OLD.read_bytes()]
    assert len(formats) > 10


def test_six_processes_upgrade_at_once():
    shutil.copy(OLD, "book.sqlite")
    script = "import kitgen; kitgen.Logbook().machines()"
    workers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(6)]
    assert [worker.wait() for worker in workers] == [0] * 6
    assert [copy.read_bytes() for copy in Path().glob("book.format*")] == [OLD.read_bytes()]
    assert_whole("book.sqlite")


def test_an_old_logbook_in_a_read_only_place_can_still_be_read(monkeypatch):
    def refuse(*_):
        raise OSError(30, "Read-only file system")

    shutil.copy(OLD, "book.sqlite")
    monkeypatch.setattr(os, "fsync", refuse)
    assert_whole("book.sqlite")
    with Logbook() as book, pytest.raises(LogbookError, match="read-only"):
        book.machine("cups").log(winner="machine")
    assert Path("book.sqlite").read_bytes() == OLD.read_bytes()


def test_a_logbook_of_format_2_opens_whole():
    shutil.copy(FIXTURES / "logbook-format-2.sqlite", "book.sqlite")
    assert_whole("book.sqlite", 2)
    with closing(sqlite3.connect("book.sqlite")) as sql, sql:
        sql.execute("DELETE FROM snapshots")
    assert_whole("book.sqlite", 2)
    with Logbook() as book:
        assert [machine.name for machine in book.machines(archived=True)] == ["sticks"]
        assert Table(book.machine("cups")).game.entries == ("a1-a2",)
        assert book.get("7b").redo().what == "the change of rule"
