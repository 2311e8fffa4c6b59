"""serve."""

import json
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

from typer import Argument, BadParameter, Option

import kitgen
from kitgen.cli.label_check import show_label_to_check
from kitgen.cli.options import Bag, Book, Colours, Empty, Fonts, Language, Rewards, Start
from kitgen.cli.terminal import say, warn

_WAYS = {"real": "with real {beads}", "dice": "with dice", "screen": "on screen"}


def serve_command(
    name: Annotated[str, Argument(metavar="NAME", help="A class, or for an exhibit one machine.")],
    kit_name: Annotated[
        str | None, Option("--kit", metavar="KIT", help="Start the class with this kit, if there is none.")
    ] = None,
    teams: Annotated[
        int | None, Option(metavar="N", help="Teams in the class. One that has fewer grows. Default for a new one: 16.")
    ] = None,
    on_screen: Annotated[
        bool | None,
        Option("--on-screen/--real", help="Play on screen, or with real sweets or beads. Default: as last time."),
    ] = None,
    dice: Annotated[bool, Option("--dice", help="The class plays with dice, as in `print --for dice`.")] = False,
    host: Annotated[str, Option(metavar="ADDRESS", help="Default: all of this computer's addresses.")] = "",
    port: Annotated[
        int | None, Option(metavar="N", help="Default: as last time, or 8642. 0 takes any free port.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Don't open the projector's view in a browser.")] = False,
    show_teacher: Annotated[bool, Option("--teacher", help="Print the teacher's secret address too.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print all three addresses as JSON, and open no browser.")] = False,
    book: Book = None,
    start: Start = None,
    rewards: Rewards = None,
    empty: Empty = None,
    colours: Colours = None,
    bag: Bag = None,
    language: Language = None,
    font: Fonts = None,
) -> None:
    """Run a live class or exhibit: tablets join by QR code, and the projector follows."""
    if not kit_name and (start or rewards or empty or colours or bag):
        raise BadParameter("The rule options go with --kit. `kitgen rule` changes the rule of a class.")
    if dice and on_screen is not None:
        raise BadParameter("Choose one of --real, --dice and --on-screen.")
    kit = (
        kitgen.load_kit(kit_name, start=start, rewards=rewards, empty=empty, colours=colours, bag=bag)
        if kit_name
        else None
    )
    with kitgen.Server(
        name, kit, teams, book=book, host=host, port=port, on_screen=on_screen, dice=dice, language=language, font=font
    ) as server:
        addresses = server.addresses
        if as_json:
            print(json.dumps(addresses._asdict()), flush=True)
            server.wait(warn)
            return
        if server.awaits_first_real_game:
            show_label_to_check(server.target.kit)
        print(f"Serving {server.target.name}. Ctrl-C stops it; the games are in the logbook as they come.")
        way = _WAYS[server.plays].format(beads=server.target.kit.words.beads)
        print(f"It plays {way}. The teacher's view can change that.")
        print(f"Tablets join at  {addresses.join}\nThe projector is {addresses.projector}")
        if not server.is_on_a_network:
            warn("No other device can reach this address. Join the room's Wi-Fi or a hotspot, and leave out --host.")
        if show_teacher:
            print(f"The teacher's is {addresses.teacher}")
        elif sys.stdin.isatty():
            say("The teacher's address is secret. Press Enter to open it in the browser, or type `show` to print it.")
            if sys.platform != "win32":
                # Or else reading the terminal would freeze the whole of `kitgen serve &`.
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            teachers = (server.windows.teacher, addresses.teacher)
            threading.Thread(target=_offer_teachers_view, args=teachers, daemon=True).start()
        else:
            say("The teacher's address is secret; --teacher prints it.")
        sys.stdout.flush()
        if not no_open:
            _open(server.windows.projector)
        try:
            server.wait(warn)
        finally:
            say(f"\nStopped. A tablet that has games still to send keeps them until {name} is served again.")


def _open(address: str) -> None:
    # Some browsers don't return until they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _offer_teachers_view(window: str, address: str) -> None:
    # Unbuffered, as a thread that holds the lock of sys.stdin's buffer would spoil the exit.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keys:
        for line in keys:
            if line.strip().lower() == b"show":
                print(address, flush=True)
            else:
                _open(window)
