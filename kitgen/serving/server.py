"""Starting and stopping the server."""

import ipaddress
import socket
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

import uvicorn

from kitgen.base.text import counted
from kitgen.canvas.qr import qr_path
from kitgen.canvas.typefaces import FontChoice
from kitgen.errors import KitgenError, UnknownNameError
from kitgen.kits.kit import Kit
from kitgen.kits.load import KitChoice, as_kit
from kitgen.languages.load import LanguageChoice
from kitgen.logbook.book import Logbook
from kitgen.logbook.machine import Class, Machine
from kitgen.logbook.rooms import Room, load_room, save_room
from kitgen.page.building import check_fits, live_pages
from kitgen.pictures.edition import Edition
from kitgen.serving.guards import Gate
from kitgen.serving.live_class import LiveClass, check_no_games_of_kind, has_games_of_kind
from kitgen.serving.logbook_thread import LogbookThread
from kitgen.serving.network import EVERY_ADDRESS, listening, own_addresses, own_names
from kitgen.serving.refusals import FOR_THE_PAGES
from kitgen.serving.routes import Routes

USUAL_TEAMS = 16


class Addresses(NamedTuple):
    """Each ends in `/`, and holds a secret of its own."""

    join: str
    projector: str
    teacher: str


class _Uvicorn(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop every connection first, so that a stalled tablet can't delay the stop.

        Tablets send again whatever was not acknowledged.
        """
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Server:
    """Serves a class or a machine, in the background, until it is closed.

    With `kit`, a class of `teams` is started if there is none of that name. `on_screen` says whether the machines
    are on screen or real; left out, they stay as they were. The rest are as for `kitgen serve`.
    """

    def __init__(
        self,
        name: str,
        kit: KitChoice | None = None,
        teams: int | None = None,
        *,
        book: Path | str | None = None,
        host: str = "",
        port: int | None = None,
        on_screen: bool | None = None,
        language: LanguageChoice = None,
        font: FontChoice = None,
    ) -> None:
        kit = None if kit is None else as_kit(kit)
        self._edition = edition = Edition(language, font)
        with ExitStack() as stack:
            logbook = stack.enter_context(Logbook(book))
            known = _known(logbook, name, kit, teams)
            room = _room_for(known, on_screen)
            # Whatever can be refused comes before the class is started, so that a refusal changes nothing.
            listener = stack.enter_context(listening(host, port, room.port))
            self.target = known or _started(logbook, name, kit, teams)
            room = replace(room, port=listener.getsockname()[1])
            save_room(self.target.journal, room)
            hosts = own_addresses() if host in EVERY_ADDRESS else [host.lower()]
            roots = [f"http://{f'[{one}]' if ':' in one else one}:{room.port}" for one in hosts]
            self.addresses = Addresses(*(f"{roots[0]}/{code}/" for code in (room.join, room.projector, room.teacher)))
            #: False if no other device could reach it.
            self.is_on_a_network = not _is_loopback(hosts[0])
            #: Whether it started with real machines that had not played yet.
            self.awaits_first_real_game = not (room.on_screen or has_games_of_kind(self.target, simulated=False))
            others = [
                f"{root}/{room.join}/" for root, one in zip(roots[1:], hosts[1:], strict=True) if not _is_loopback(one)
            ]
            live = LiveClass(logbook, self.target, room)
            thread = LogbookThread(self.target.journal.database, live.prepare, live.committed, edition.language)
            stack.callback(thread.close)
            routes = Routes(live, thread, self._pages(room, others), logbook.path, edition)
            self._run(stack, Gate(routes.app(), lambda: live.room, {*hosts, *own_names()}, edition.language), listener)
            self._stack = stack.pop_all()

    def _pages(self, room: Room, other_addresses: list[str]) -> dict[str, str]:
        join = self.addresses.join
        for_all: dict[str, object] = {"isClass": isinstance(self.target, Class), "name": self.target.name}
        joining = {"join": join, "qr": qr_path(join), "isOnANetwork": self.is_on_a_network}
        teachers = {"otherAddresses": other_addresses, "projector": f"/{room.projector}/"}
        roles = {"join": for_all, "projector": for_all | joining, "teacher": for_all | joining | teachers}
        return live_pages(self.target.kit, self._edition.language, room.id, roles, FOR_THE_PAGES)

    def _run(self, stack: ExitStack, app: Gate, listener: socket.socket) -> None:
        # Addresses hold secrets, so nothing is logged. Tablets ask every few seconds, and keep their connections.
        config = uvicorn.Config(
            app,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=15,
        )
        server = _Uvicorn(config)
        self._thread = threading.Thread(target=server.run, args=([listener],), name="server", daemon=True)
        self._thread.start()
        stack.callback(self._thread.join)
        stack.callback(setattr, server, "should_exit", True)
        while not server.started:
            if not self._thread.is_alive():
                raise KitgenError("The server could not start.")
            time.sleep(0.01)

    def wait(self, tell: Callable[[str], None] = lambda note: None) -> None:
        """Until Ctrl-C. `tell` gets each note on the language, or on letters that a report's fonts lacked."""
        told: set[str] = set()
        while self._thread.is_alive():
            for note in self._edition.notes(self.target.kit):
                if note not in told:
                    told.add(note)
                    tell(note)
            time.sleep(0.2)

    def close(self) -> None:
        """Stop serving. Every game that was acknowledged is in the logbook."""
        self._stack.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _known(book: Logbook, name: str, kit: Kit | None, teams: int | None) -> Machine | Class | None:
    """What the logbook has under this name, if it fits the options."""
    try:
        target = book.get(name)
    except UnknownNameError as error:
        if not kit:
            raise UnknownNameError(f"{error} Or add --kit hexapawn, to start a class now.") from error
        check_fits(kit)
        return None
    if kit and (kit.name, kit.boxes, kit.rule) != (target.kit.name, target.kit.boxes, target.kit.rule):
        raise KitgenError(
            f"{target.name} was started with another kit or rule ({target.kit.as_typed}). "
            "Leave out --kit, or use a new name."
        )
    if teams is not None and teams != len(target.machines):
        raise KitgenError(
            f"{target.name} has {counted(len(target.machines), 'team')}, and that can't change. "
            "Leave out --teams, or use a new name."
        )
    check_fits(target.kit)
    return target


def _started(book: Logbook, name: str, kit: Kit | None, teams: int | None) -> Class:
    assert kit
    return book.new_class(name, kit, USUAL_TEAMS if teams is None else teams)


def _room_for(target: Machine | Class | None, on_screen: bool | None) -> Room:
    """The room as it was last served, or a new one. Real boxes and machines on screen never share a record."""
    if not target:
        return Room(on_screen=bool(on_screen))
    real, simulated = (has_games_of_kind(target, kind) for kind in (False, True))
    room = load_room(target.journal) or Room(on_screen=simulated and not real)
    if real and not simulated:
        room = replace(room, on_screen=False)
    if on_screen in (None, room.on_screen):
        return room
    # A lone machine may become real after simulated games, as it may be trained first and then built for an exhibit.
    if on_screen or isinstance(target, Class):
        check_no_games_of_kind(target, simulated=not on_screen)
    return replace(room, on_screen=bool(on_screen))
