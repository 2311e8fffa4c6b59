"""A command replaces its own earlier output, and nothing else."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import FIXTURES, kit

import kitgen
from kitgen.base.replacing import write_file

SWEEP = "backgammon sweep --features simple --games 1 --test-games 1"
TRAIN = "backgammon train --features simple --games 1 --force"
WRITERS = [
    ("web nim --out", "html"),
    ("graph m --out", "png"),
    ("graph m --out", "svg"),
    ("graph m --out", "pdf"),
    ("report m --out", "pdf"),
    ("example --out", "png"),
    ("simulate nim --games 2 --runs 2 --graph", "svg"),
    (f"{TRAIN} --out", "json"),
    (f"{TRAIN} --out model.json --graph", "svg"),
    (f"{SWEEP} --out", "csv"),
    (f"{SWEEP} --graph", "svg"),
    ("simulate nim --games 2 --runs 2 --csv", "csv"),
    ("export m --out", "csv"),
    ("export m --out", "xlsx"),
]


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*.*") if path.is_file() and path.name != "book.sqlite"}


@pytest.mark.parametrize(("command", "suffix"), WRITERS)
def test_a_users_file_and_an_edited_copy_of_the_output_both_survive(command, suffix, run, caplog):
    run("new m --kit nim")
    (path := Path(f"out.{suffix}")).write_bytes(b"my scan")
    run(command, path)
    path.write_bytes(edited := path.read_bytes() + b"\n")
    for _ in range(2):
        run(command, path)
    kept = {copy.name: copy.read_bytes() for copy in Path().glob(f"out.*.{suffix}")}
    assert kept == {f"out.old.{suffix}": b"my scan", f"out.old-2.{suffix}": edited}
    assert all(name in caplog.text for name in kept) and path.read_bytes() not in kept.values()


@pytest.mark.parametrize(("command", "suffix"), WRITERS)
def test_a_logbook_is_refused_and_nothing_is_written(command, suffix, run):
    run("new m --kit nim")
    shutil.copy("book.sqlite", f"book.{suffix}")
    before = files_here()
    assert "is a logbook" in run(f"{command} book.{suffix}", status=1).err
    assert files_here() == before


@pytest.mark.parametrize(
    "command", ["templates mine", "templates mine --language fr", "kits --copy nim mine/lesson.md"]
)
def test_copies_for_the_user_to_change_are_never_written_twice(command, run):
    Path("mine").mkdir()
    Path("mine/lesson.md").write_text("my lesson")
    run(command, status=int("--copy" in command))
    for path in Path("mine").iterdir():
        path.write_bytes(path.read_bytes() + b"\n")
    before = files_here()
    run(command, status=int("--copy" in command))
    assert files_here() == before and before[Path("mine/lesson.md")] == b"my lesson\n"


def test_what_can_be_made_again_is_replaced_even_after_its_folder_has_moved(run):
    Path("a").mkdir()
    Path("a/page.html").touch()
    run("web nim --out a/page.html")
    Path("a").rename("b")
    run("web hexapawn --out b/page.html")
    assert [path.name for path in Path("b").glob("*.html")] == ["page.html"]


def test_an_export_is_replaced_only_by_one_that_holds_all_of_it(run):
    run("new m --kit nim")
    for _ in range(2):
        run("log m --winner machine")
        run("export m --out m.csv")
    export = Path("m.csv").read_bytes()
    run("simulate nim --games 2 --runs 2 --csv m.csv")
    run("export m --out m.csv")
    assert {path.name: path.read_bytes() for path in Path().glob("m.*")} == {"m.csv": export, "m.old.csv": export}


def test_a_model_is_replaced_only_by_itself_trained_further(run):
    run(f"{TRAIN} --out model.json")
    run("backgammon train --games 1 --resume --out model.json")
    trained = Path("model.json").read_bytes()
    run(f"{TRAIN} --out model.json")
    assert [path.read_bytes() for path in Path().glob("model.old*")] == [trained]


def test_an_opponents_file_is_written_only_when_asked(run):
    run(f"{TRAIN} --out rival.json")
    rival = Path("rival.json").read_bytes()
    run(f"{TRAIN} --out model.json --opponent rival.json")
    assert Path("rival.json").read_bytes() == rival
    run(f"{TRAIN} --out other.json --opponent rival.json --save-opponent")
    assert Path("rival.json").read_bytes() != rival


def test_names_that_would_share_a_report_get_one_each(run):
    for name in ("7b?", "7b!", "7B"):
        run("new --kit nim", name)
        run("report", name)
    run("report", "7b!")
    assert {path.name for path in Path("output").glob("*.pdf")} == {f"7{b}-report.pdf" for b in ("b", "b(2)", "B(3)")}


@pytest.mark.parametrize("text", ["", "[1]", '{"page.html": 3}', "\0"])
def test_a_damaged_manifest_only_means_that_more_is_kept(text, run):
    run("web nim --out page.html")
    Path(".kitgen-wrote.json").write_text(text)
    run("web hexapawn --out page.html")
    assert Path("page.old.html").exists()


def test_an_export_needs_no_room_but_its_own(run, monkeypatch):
    run("new m --kit nim")
    monkeypatch.setattr("tempfile.tempdir", "nowhere")
    run("export m --out m.xlsx")
    assert Path("m.xlsx").stat().st_size


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
def test_what_a_killed_run_left_is_cleared_next_time(run):
    script = "import os, kitgen; os.fsync = lambda _: os.kill(os.getpid(), 9); kitgen.print_pack('nim', only='A1')"
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    (running := Path(f"output/nim/.kitgen.{os.getppid()}.1.part")).mkdir()
    assert len(list(Path("output/nim").glob(".*.part"))) == 2
    run("print nim --only A1")
    assert list(Path("output/nim").glob(".*.part")) == [running]


def test_ctrl_c_in_a_sweep_gives_a_message_however_often_it_is_pressed(run, monkeypatch):
    def press(*_):
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("kitgen.backgammon.sweeping.train", press)
    usual = signal.getsignal(signal.SIGINT)
    try:
        assert run(SWEEP, status=130).err == "Stopped. Nothing was written.\n" and not files_here()
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_no_write_replaces_a_logbook(link, book):
    book.new("m", kit("nim"))
    if link:
        link("book.sqlite", "page.html")
    with pytest.raises(kitgen.KitgenError, match="is a logbook"):
        write_file(path := Path("page.html" if link else "book.sqlite"), b"<html>")
    assert path.read_bytes().startswith(b"SQLite") and path.samefile("book.sqlite")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes.")
def test_a_pipe_is_refused_without_being_read():
    os.mkfifo("pipe")
    with pytest.raises(kitgen.KitgenError, match="not an ordinary file"):
        write_file(Path("pipe"), b"<html>")


@pytest.mark.parametrize(("failure", "status"), [(OSError(errno.ENOSPC, "No space"), 1), (KeyboardInterrupt(), 130)])
def test_a_failed_write_leaves_the_good_file(failure, status, run, monkeypatch):
    def fail(descriptor):
        raise failure

    run("web nim --out page.html")
    before = files_here()
    monkeypatch.setattr("os.fsync", fail)
    run("web hexapawn --out page.html", status=status)
    assert files_here() == before


def test_what_an_earlier_release_wrote_is_kept(run):
    shutil.copytree(earlier := FIXTURES / "output-1.0.0", "output/nim")
    run("print nim")
    kept = {path.name: path.read_bytes() for path in Path("output/nim/old").iterdir()}
    assert kept == {name: (earlier / name).read_bytes() for name in ("referee.html", "test-page.pdf")}
