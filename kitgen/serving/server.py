"""Starting and stopping the server."""

import asyncio
import ipaddress
import secrets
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
from kitgen.logbook.rooms import Plays, Room, other_rooms, save_room, sitting_now
from kitgen.page.building import check_fits, live_pages
from kitgen.pictures.edition import Edition
from kitgen.serving.code_page import CodePage
from kitgen.serving.gate import Gate
from kitgen.serving.guesses import Guesses
from kitgen.serving.live_class import LiveClass
from kitgen.serving.logbook_thread import LogbookThread
from kitgen.serving.network import EVERY_ADDRESS, THIS_COMPUTER, listening, listening_here, own_addresses, own_names
from kitgen.serving.refusals import FOR_THE_PAGES
from kitgen.serving.routes import Routes
from kitgen.serving.ways_to_play import asked_for, check_dice, has_dice, has_games_of_kind, room_for

USUAL_TEAMS = 16


class Addresses(NamedTuple):
    """Each ends in `/`, and holds a secret of its own."""

    join: str
    projector: str
    teacher: str


class Windows(NamedTuple):
    """What to open in this computer's own browser, which trusts 127.0.0.1 and lets downloads from it through."""

    #: For a class, it has the finale's secret after its `#`.
    projector: str
    teacher: str


class _Uvicorn(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """On Windows, uvicorn's own choice of loop stops accepting after one connection is dropped at the door."""
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Drop every connection first, so that a stalled tablet can't delay the stop.

        Tablets send again whatever was not acknowledged.
        """
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class Server:
    """Serves a class or a machine, in the background, until it is closed.

    With `kit`, a class of `teams` is started if there is none of that name; one that has fewer grows. `on_screen` says
    whether the machines are on screen or real, and `dice` that a class plays with dice. With neither, it plays as it
    did last time. The rest are as for `kitgen serve`.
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
        dice: bool = False,
        language: LanguageChoice = None,
        font: FontChoice = None,
    ) -> None:
        kit = None if kit is None else as_kit(kit)
        self._edition = edition = Edition(language, font)
        with ExitStack() as stack:
            logbook = stack.enter_context(Logbook(book))
            known, plays = _known(logbook, name, kit, teams), asked_for(on_screen, dice)
            if kit and not known and dice:
                check_dice(kit, is_class=True)
            last_port = room_for(known, plays).port if known else 0
            # Whatever can be refused comes before the class is started, so that a refusal changes nothing.
            listener = stack.enter_context(listening(host, port, last_port))
            here = listening_here(listener)
            listeners = [listener, stack.enter_context(here)] if here and here is not listener else [listener]
            real_port = listener.getsockname()[1]
            # A port that only stands in for the last one is saved when a device joins: the class may be running there.
            port_to_save = real_port if port or not last_port else last_port
            self.target, room = _opened(
                logbook, known or _started(logbook, name, kit, teams), teams, plays, port_to_save
            )
            #: How it plays at the start: "real", "dice" or "screen".
            self.plays = room.plays
            #: Whether it started with real boxes that had not played yet.
            self.awaits_first_real_game = room.plays == "real" and not has_games_of_kind(self.target, simulated=False)
            codes = {"join": room.join, "projector": room.projector, "teacher": secrets.token_hex(16)}
            if isinstance(self.target, Class):
                codes["finale"] = secrets.token_hex(16)
            hosts = own_addresses() if host in EVERY_ADDRESS else [host.lower()]
            self._set_addresses(
                codes, _root(hosts[0], real_port), _root(THIS_COMPUTER if here else hosts[0], real_port)
            )
            #: False if no other device could reach it.
            self.is_on_a_network = not _is_loopback(hosts[0])
            others = [f"{_root(one, real_port)}/{room.join}/" for one in hosts[1:] if not _is_loopback(one)]
            guesses = Guesses(code for old in other_rooms(self.target.journal) for code in (old.join, old.projector))
            live = LiveClass(logbook, self.target, room, real_port)
            thread = LogbookThread(self.target.journal.database, live.prepare, live.committed, edition.language)
            stack.callback(thread.close)
            app = Routes(live, thread, self._pages(room, codes.get("finale", ""), others), logbook.path, edition).app()
            gate = Gate(app, codes, lambda: live.room, {*hosts, *own_names()}, guesses, CodePage(edition.language))
            self._run(stack, gate, listeners)
            self._stack = stack.pop_all()

    def _set_addresses(self, codes: dict[str, str], root: str, root_here: str) -> None:
        self.addresses = Addresses(*(f"{root}/{codes[role]}/" for role in Addresses._fields))
        key = f"#key={codes['finale']}" if "finale" in codes else ""
        self.windows = Windows(f"{root_here}/{codes['projector']}/{key}", f"{root_here}/{codes['teacher']}/")

    def _pages(self, room: Room, finale: str, other_addresses: list[str]) -> dict[str, str]:
        join = self.addresses.join
        for_all: dict[str, object] = {"isClass": isinstance(self.target, Class), "name": self.target.name}
        joining = {"join": join, "qr": qr_path(join), "isOnANetwork": self.is_on_a_network}
        teachers = {
            "otherAddresses": other_addresses,
            "projector": f"/{room.projector}/",
            "finale": finale,
            "hasDice": has_dice(self.target.kit, isinstance(self.target, Class)),
        }
        roles = {"join": for_all, "projector": for_all | joining, "teacher": for_all | joining | teachers}
        return live_pages(self.target.kit, self._edition.language, room.id, roles, FOR_THE_PAGES)

    def _run(self, stack: ExitStack, app: Gate, listeners: list[socket.socket]) -> None:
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
        self._thread = threading.Thread(target=server.run, args=(listeners,), name="server", daemon=True)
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


def _root(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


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
    if isinstance(target, Machine) and teams not in (None, 1):
        raise KitgenError(f"{target.name} is one machine, so it has no teams. Leave out --teams, or use a new name.")
    if teams is not None and teams < len(target.machines):
        raise KitgenError(
            f"{target.name} has {counted(len(target.machines), 'team')}, and a class can grow but not shrink. "
            "Leave out --teams, or use a new name."
        )
    check_fits(target.kit)
    return target


def _started(book: Logbook, name: str, kit: Kit | None, teams: int | None) -> Class:
    assert kit
    return book.new_class(name, kit, USUAL_TEAMS if teams is None else teams)


def _opened(
    book: Logbook, target: Machine | Class, teams: int | None, plays: Plays | None, port: int
) -> tuple[Machine | Class, Room]:
    """With all its teams, and its room saved. That is read again, as another `serve` may have seated a device."""
    with target.transaction(write=True):
        if teams and teams > len(target.machines):
            target = book.add_teams(target.name, teams)
        room = room_for(target, plays)
        save_room(target.journal, room := replace(room, port=port, sitting=sitting_now(target.journal, room)))
    target.journal.database.keep_private()
    return target, room
