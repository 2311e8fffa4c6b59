"""Which port it takes, where its own windows open, and what keeps it alive on Windows."""

import asyncio
import errno
import socket
import sys
import urllib.request
from contextlib import closing

import pytest
import uvicorn
from serving.devices import Device, Room

import kitgen
from kitgen.logbook.rooms import load_room
from kitgen.serving import network

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs a second loopback address")


def server(host="127.0.0.1", **options):
    return kitgen.Server("7b", "hexapawn", 3, host=host, **options)


def reserve(monkeypatch, *ports):
    """As Windows does."""
    create_server = socket.create_server

    def unless_reserved(address, **options):
        if address[1] in ports:
            raise OSError(errno.EACCES, "Forbidden")
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", unless_reserved)


def test_a_reserved_port_that_nobody_named_is_passed_over(monkeypatch):
    ports = [network.USUAL_PORT]
    for port in (None, None, 0):
        reserve(monkeypatch, *ports)
        with server(port=port) as served:
            room = Room.of(served)
            room.join(team=len(ports))
            ports.append(room.door.port)
    assert len(set(ports)) == 4


def test_a_reserved_port_that_was_named_is_refused(monkeypatch):
    reserve(monkeypatch, 50_000)
    with pytest.raises(kitgen.KitgenError, match=r"keeps port 50000 for itself .* Leave out --port"):
        server(port=50_000)


def test_a_second_server_takes_over_the_saved_port_only_when_a_device_joins_it(room, book):
    journal = book.get("7b").journal
    with server(port=0) as served:
        second = Room.of(served)
        second.teacher.post("settings", show_names=True)
        assert load_room(journal).port == room.door.port != second.door.port
        second.join("Owls")
        assert load_room(journal).port == second.door.port


@on_linux
def test_its_own_windows_open_at_127_0_0_1_whatever_the_host():
    with server("127.0.0.2", port=0) as served:
        assert all(address.startswith("http://127.0.0.2:") for address in served.addresses)
        Device(served.windows.projector).get("feed")
        Device(served.windows.teacher).get("status")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(served.addresses.join) as page:
            assert page.status == 200


@on_linux
def test_unless_another_program_has_the_port_there():
    with socket.create_server(("127.0.0.1", 0)) as other, server("127.0.0.2", port=other.getsockname()[1]) as served:
        assert served.windows.teacher == served.addresses.teacher


def test_the_loop_is_a_selector_whatever_uvicorn_would_choose(serve, monkeypatch):
    loops, startup = [], uvicorn.Server.startup

    async def watched(self, sockets):
        loops.append(asyncio.get_running_loop())
        await startup(self, sockets)

    monkeypatch.setattr(uvicorn.Server, "startup", watched)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", None, raising=False)
    serve()
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_connections_past_what_the_loop_can_watch_are_dropped(serve, monkeypatch):
    monkeypatch.setattr(network, "_MOST_CONNECTIONS", 2)
    teacher = serve().teacher
    with teacher.half_a_request("settings") as first, teacher.half_a_request("settings"):
        with closing(socket.create_connection(("127.0.0.1", teacher.port), timeout=30)) as third:
            assert third.recv(1) == b""
        first.shutdown(socket.SHUT_WR)
        first.recv(1000)
        teacher.get("feed")
