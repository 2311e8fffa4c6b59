import io
import json
import shlex
import shutil
import signal
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import kitgen
from kitgen.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "web":
            item.add_marker(pytest.mark.slow)


def pytest_terminal_summary(terminalreporter, config):
    if config.option.markexpr == "not slow":
        terminalreporter.write_line("The slow tests and the browser's were left out. To run those: pytest -m slow")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test touches the user's logbook, or writes into the checkout."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KITGEN_BOOK", str(tmp_path / "book.sqlite"))
    monkeypatch.delenv("KITGEN_GAMES", raising=False)
    monkeypatch.delenv("KITGEN_LANGUAGE", raising=False)


@pytest.fixture
def book():
    with kitgen.Logbook() as logbook:
        yield logbook


@pytest.fixture(scope="session")
def shared_pack(tmp_path_factory):
    """A kit's pack, printed once for all the tests that ask with the same options. Only read it."""

    @cache
    def folder_of(name, **options):
        folder = tmp_path_factory.mktemp("pack")
        return kitgen.print_pack(name, folder, **{"language": "en", **options})[0].paths[0].parent

    return folder_of


@pytest.fixture
def already_printed(shared_pack):
    """Puts a copy of that pack where `kitgen print` would have left it."""
    return lambda name: shutil.copytree(shared_pack(name), Path("output", name))


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line, and check its exit status."""

    def run_command(line, *more, status=0, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as stop:
            main([*shlex.split(line), *map(str, more)])
        ran = Ran(stop.value.code or 0, *capsys.readouterr())
        assert ran.status == status, ran.err
        return ran

    return run_command
