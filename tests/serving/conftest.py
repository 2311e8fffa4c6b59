import logging
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from serving.devices import Room
from support import kit

import kitgen
from kitgen.serving import guards


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    """The addresses that a browser would have opened."""
    addresses = []
    monkeypatch.setattr("webbrowser.open", addresses.append)
    return addresses


@pytest.fixture
def serve(caplog):
    """Starts a server in this process, in place of the last one. Any error that it logs fails the test."""
    with ExitStack() as stack:

        def start(name="7b", kit_name="hexapawn", teams=None, **options):
            stack.close()
            server = kitgen.Server(name, kit_name and kit(kit_name), teams, host="127.0.0.1", port=0, **options)
            return Room.of(stack.enter_context(server))

        yield start
    records = caplog.get_records("call") + caplog.records
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture
def clock(monkeypatch):
    """The time as the rate limits see it. It stands still unless `now` is changed."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(guards, "time", clock)
    return clock


@pytest.fixture
def room(serve):
    return serve(teams=3)


@pytest.fixture
def owls(room):
    return room.join("Owls")
