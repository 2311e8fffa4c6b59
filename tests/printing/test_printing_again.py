"""A pack is replaced all together or not at all, and nothing of the teacher's is lost."""

import errno
import json
import os
import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest
from support import files_in, kit

import kitgen
from kitgen.base.outputs import MANIFEST
from kitgen.base.replacing import Replacement

PACK = Path("output/nim")


def everything():
    return {str(path): path.is_file() and path.read_bytes() for path in Path("output").rglob("*")}


def fail_at_call(monkeypatch, function, number, failure, after_it=False):
    """Make the nth call of os.FUNCTION fail."""
    real, calls = getattr(os, function), []

    def failing(*arguments, **options):
        calls.append(arguments)
        if len(calls) != number or after_it:
            real(*arguments, **options)
        if len(calls) == number:
            raise failure

    monkeypatch.setattr(os, function, failing)


@pytest.mark.parametrize(
    ("function", "failure", "after_it"),
    [
        ("fsync", OSError(errno.ENOSPC, "No space left on device"), False),
        ("replace", PermissionError(errno.EACCES, "Access is denied"), False),
        ("replace", KeyboardInterrupt(), False),
        ("replace", KeyboardInterrupt(), True),
    ],
)
@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_failure_at_any_step_changes_nothing(function, failure, after_it, number, monkeypatch):
    PACK.mkdir(parents=True)
    for name in ("old", "stale", "last", "mine"):
        (PACK / name).write_text(name)
    before = everything()
    fail_at_call(monkeypatch, function, number, failure, after_it)
    with pytest.raises((kitgen.KitgenError, KeyboardInterrupt)), Replacement(PACK) as change:
        change.remove(PACK / "stale")
        for name in ("old", "added", "last"):
            change.write(PACK / name, b"new")
    assert everything() == before


@pytest.mark.parametrize(
    "name",
    ["lesson.pdf", "extras/score-sheets.pdf", "extras/paper-machine.pdf", "class-set.pdf"],
    ids=["replaced", "replaced in extras", "removed", "moved"],
)
def test_one_pdf_open_in_a_viewer_leaves_the_whole_old_pack(name, run, monkeypatch, already_printed):
    """As on Windows, where an open file can't be replaced, renamed or deleted."""

    def refusing(real):
        def call(*paths, **options):
            if PACK / name in map(Path, paths):
                raise PermissionError(errno.EACCES, "Access is denied")
            real(*paths, **options)

        return call

    already_printed("nim")
    (PACK / "kit.toml").write_text("# mine")
    before = everything()
    for function in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, function, refusing(getattr(os, function)))
    error = run("print nim --rewards 1,0,-1 --games 5 --for exhibit", status=1).err
    assert Path(name).name in error and "Close the file" in error and everything() == before


def test_ctrl_c_in_a_first_print_leaves_no_folder(run, monkeypatch):
    fail_at_call(monkeypatch, "fsync", 3, KeyboardInterrupt())
    run("print nim", status=130)
    assert not Path("output").exists()


def test_a_second_ctrl_c_waits_until_the_old_files_are_back(monkeypatch):
    def replace_and_press(source, target, real=os.replace):
        real(source, target)
        if Path(target).name == "b" or Path(source).parent.name == "old":
            signal.raise_signal(signal.SIGINT)

    PACK.mkdir(parents=True)
    for name in "abc":
        (PACK / name).write_text(name)
    before = everything()
    monkeypatch.setattr(os, "replace", replace_and_press)
    with pytest.raises(KeyboardInterrupt), Replacement(PACK) as change:
        for name in "abc":
            change.write(PACK / name, b"new")
    assert everything() == before


def test_old_files_that_cannot_be_put_back_are_not_thrown_away(monkeypatch):
    PACK.mkdir(parents=True)
    (PACK / "a").write_text("old")
    real = os.replace

    def replace_once(source, target):
        monkeypatch.setattr(os, "replace", Mock(side_effect=OSError(errno.EIO, "Input/output error")))
        real(source, target)

    monkeypatch.setattr(os, "replace", replace_once)
    with pytest.raises(kitgen.KitgenError, match="a could not be put back"), Replacement(PACK) as change:
        for name in "ab":
            change.write(PACK / name, b"new")
    assert b"old" in everything().values()


def test_a_pack_can_be_printed_from_another_thread():
    with ThreadPoolExecutor() as pool:
        (written,) = pool.submit(kitgen.print_pack, kit("nim"), only="A1").result()
    assert list(PACK.glob("[!.]*")) == written.paths


@pytest.mark.parametrize("edit", [("start = [1]", "start = [2]"), ("format = 1", "format = 1 # for 7b")])
def test_an_edited_kit_file_is_kept_once(edit, run, already_printed):
    already_printed("nim")
    printed = (PACK / "kit.toml").read_text()
    (PACK / "kit.toml").write_text(edited := printed.replace(*edit))
    assert "kept as old/kit.toml" in run("print nim").out
    assert "kept" not in run("print nim").out
    assert {path.relative_to(PACK).as_posix(): path.read_text() for path in PACK.rglob("*.toml")} == {
        "kit.toml": printed,
        "old/kit.toml": edited,
    }


def test_the_only_record_of_other_labels_is_kept_and_nothing_else(run):
    run("print nim --colours yellow,pink")
    assert "labels differ" in run("print nim --only A1").out
    assert "labels differ" in run("print nim --teams 10 --paper letter").out
    assert "labels differ" not in run("print nim --start 2").out
    assert sorted(path.name for path in (PACK / "old").iterdir()) == ["kit-2.toml", "kit.toml"]
    assert list(kitgen.load_kit(PACK / "old" / "kit.toml").colours) == ["yellow", "pink"]


def test_a_teachers_file_with_a_documents_name_is_kept(already_printed):
    already_printed("nim")
    with_notes = (PACK / "lesson.pdf").read_bytes() + b"1 0 obj (my notes) endobj\n%%EOF\n"
    (PACK / "lesson.pdf").write_bytes(with_notes)
    assert kitgen.print_pack(kit("nim"))[-1].paths == [PACK / "old" / "lesson.pdf"]
    assert (PACK / "old" / "lesson.pdf").read_bytes() == with_notes != (PACK / "lesson.pdf").read_bytes()


def test_a_logbook_with_a_documents_name_stops_the_whole_pack(run):
    PACK.mkdir(parents=True)
    with closing(sqlite3.connect(PACK / "lesson.pdf")) as database:
        database.execute("create table games (winner)")
    before = everything()
    assert "logbook" in run("print nim", status=1).err and everything() == before


@pytest.mark.slow
def test_only_the_packs_own_stale_files_go(run):
    run("print nim --on matchbox --for tables")
    run("print nim --only A1")
    shutil.copy(PACK / "labels.pdf", PACK / "labels-2.pdf")
    (PACK / "extras/drawers.pdf").write_text("mine")
    run("print nim --format svg --teams 7")
    (PACK / "extras/score-sheets-9.svg").write_text("<svg>mine</svg>")
    before = everything()
    assert "Removed exhibit.pdf and paper-machine.pdf," in run("print nim --start 2").out
    run("print nim --format svg --teams 6")
    gone = ["extras/exhibit.pdf", "extras/paper-machine.pdf", "extras/score-sheets-7.svg"]
    gone += [f"class-set-{page}.svg" for page in range(25, 29)]
    assert before.keys() - everything().keys() == {str(PACK / name) for name in gone}


def flatten(folder):
    """Makes it a pack as it was printed before there was an extras/ folder."""
    for path in list((folder / "extras").iterdir()):
        path.rename(folder / path.name)
    (folder / "extras").rmdir()
    listed = json.loads((folder / MANIFEST).read_text())
    (folder / MANIFEST).write_text(json.dumps({Path(name).name: entry for name, entry in listed.items()}))


@pytest.mark.parametrize(
    ("earlier", "now", "edited"),
    [
        ("flat", "tables", ["worksheets.pdf", "lesson.pdf"]),
        ("tables", "exhibit", ["slides.pptx", "extras/setup.pdf"]),
        ("exhibit", "tables", ["extras/class-set.pdf", "extras/index.pdf"]),
    ],
)
def test_a_file_that_moves_is_not_left_in_both_places_and_edits_are_kept(earlier, now, edited, run, shared_pack):
    def fresh(purpose):
        return shared_pack("nim", purpose=purpose) if purpose == "exhibit" else shared_pack("nim")

    shutil.copytree(fresh(earlier), PACK)
    if earlier == "flat":
        flatten(PACK)
    (PACK / "extras").mkdir(exist_ok=True)
    mine = {name: name.encode() for name in ("notes.pdf", "extras/notes.pdf")}
    for name in (*edited, *mine):
        (PACK / name).write_bytes(name.encode())
    kept, said = {f"old/{Path(name).name}": name.encode() for name in edited}, run(f"print nim --for {now}").out
    after, wanted = files_in(PACK), files_in(fresh(now)) | mine | kept
    assert sorted(after) == sorted(wanted) and [name for name in after if after[name] != wanted[name]] == []
    assert all(name in said for name in kept)
    assert re.findall("Removed (.*), which", said) == ["exhibit.pdf"] * (earlier == "exhibit")


def test_edited_files_of_one_name_in_both_places_are_both_kept(run, already_printed):
    already_printed("nim")
    for name in ("index.pdf", "extras/index.pdf"):
        (PACK / name).write_text(name)
    run("print nim")
    assert sorted(files_in(PACK / "old").values()) == [b"extras/index.pdf", b"index.pdf"]
    assert not (PACK / "index.pdf").exists()


def test_a_site_with_the_flat_layout_is_brought_up_to_date_unless_a_file_was_edited(run):
    run("site www nim")
    fresh = files_in("www")
    flatten(Path("www/nim"))
    printed = (path := Path("www/nim/worksheets.pdf")).read_bytes()
    path.write_bytes(b"my pupils' names")
    before = files_in("www")
    assert "worksheets.pdf" in run("site www nim", status=1).err and files_in("www") == before
    path.write_bytes(printed)
    run("site www nim")
    assert files_in("www") == fresh


def test_a_page_goes_when_the_kit_has_outgrown_it(run, monkeypatch, already_printed):
    already_printed("nim")
    monkeypatch.setattr("kitgen.page.building.MOST_BOARDS", 1)
    run("print nim")
    assert not (PACK / "referee.html").exists()
