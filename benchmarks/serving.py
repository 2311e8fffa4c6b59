"""The live class: a real `kitgen serve` on 127.0.0.1, with lean clients, so that they are not the limit."""

import asyncio
import json
import random
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from measure import KITGEN, seconds, show

from kitgen import Logbook, MachineState, Opponent, load_kit
from kitgen.learning.opponents import simulated_games


class Served(NamedTuple):
    pid: int
    join: str
    projector: str
    teacher: str


@contextmanager
def served(name: str, teams: int) -> Iterator[Served]:
    line = f"serve {name} --book {name}.db --kit hexapawn --teams {teams} --host 127.0.0.1 --port 0 --json"
    with subprocess.Popen([KITGEN, *line.split()], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Served(process.pid, **json.loads(process.stdout.readline()))
        finally:
            process.kill()


class Tablet:
    """A team's device, which keeps its connection."""

    def __init__(self, address: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._address, self._reader, self.writer, self._token = urlsplit(address), reader, writer, ""

    @classmethod
    async def joined(cls, address: str, team: int) -> Self:
        tablet = cls(address, *await asyncio.open_connection("127.0.0.1", urlsplit(address).port))
        tablet._token = (await tablet.post("teams", name=str(team)))["token"]
        return tablet

    async def post(self, route: str, **fields: str) -> Any:
        body = json.dumps(fields)
        self.writer.write(
            f"POST {self._address.path}{route} HTTP/1.1\r\nHost: {self._address.netloc}\r\n"
            f"Authorization: Bearer {self._token}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        assert head.startswith(b"HTTP/1.1 20"), answer
        return json.loads(answer)

    async def send(self, games: list[str]) -> None:
        for moves in games:
            await self.post("games", id=str(random.random()), moves=moves)


def games_of(seed: int, count: int) -> list[str]:
    played = simulated_games(MachineState.new(load_kit("hexapawn")), Opponent(), random.Random(seed))
    return [" ".join(game.moves) for game in islice(played, count)]


def plain_rate(name: str, plays: list[list[str]]) -> float:
    with Logbook(f"{name}.db") as book:
        pairs = list(zip(book.new_class(name, load_kit("hexapawn"), len(plays)).machines, plays, strict=True))
        took = seconds(lambda: [machine.log(moves) for machine, games in pairs for moves in games])
    return sum(map(len, plays)) / took


async def served_rate(address: str, plays: list[list[str]]) -> float:
    tablets = [await Tablet.joined(address, team + 1) for team in range(len(plays))]
    began = time.perf_counter()
    await asyncio.gather(*map(Tablet.send, tablets, plays))
    took = time.perf_counter() - began
    for tablet in tablets:
        tablet.writer.close()
    return sum(map(len, plays)) / took


def crowd() -> None:
    plays, ratios, peaks = [games_of(team, 20) for team in range(200)], [], []
    for turn in range(3):
        baseline = plain_rate(f"plain-{turn}", plays[:50])
        with served(name := f"crowd-{turn}", len(plays)) as server:
            ratios.append(asyncio.run(served_rate(server.join, plays)) / baseline)
            peaks += re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        with Logbook(f"{name}.db") as book:
            assert book.get(name).status().to_json()["games"] == sum(map(len, plays))
    show("`serve`, 200 teams at once: games acknowledged ÷ a loop of `Machine.log`", median(ratios), "×", at_least=0.5)
    show("The same, memory", max(map(int, peaks)) / 1000, " MB", 200)


async def projector() -> None:
    """The longest wait, from before a game is sent or logged until Chromium draws it, in a lesson 20 rounds old."""
    from playwright.async_api import async_playwright

    plays, dice = [games_of(team, 22) for team in range(16)], random.Random(1)
    with served("live", len(plays)) as server, Logbook("live.db") as book:
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(executable_path=shutil.which("chromium"))).new_page()
            await page.goto(server.projector)

            async def shown(games: int) -> None:
                await page.wait_for_function(
                    "n => document.querySelector('[data-games]')?.dataset.games == n", arg=games
                )

            tablets = [await Tablet.joined(server.join, team + 1) for team in range(len(plays))]
            await asyncio.gather(*map(Tablet.send, tablets, (games[:20] for games in plays)))
            await shown(total := 20 * len(plays))
            for turn, source in enumerate(("a tablet's game", "`Machine.log` in another process"), 20):
                delays = []
                for machine, tablet, games in zip(book.get("live").machines, tablets, plays, strict=True):
                    await asyncio.sleep(dice.uniform(0, 0.25))  # Any moment between two of the page's polls.
                    began = time.perf_counter()
                    if turn == 20:
                        await tablet.send([games[turn]])
                    else:
                        machine.log(games[turn])
                    await shown(total := total + 1)
                    delays.append(time.perf_counter() - began)
                show(f"The projector's longest delay with 16 teams, from {source}", 1000 * max(delays), " ms", 1000)
            for tablet in tablets:
                tablet.writer.close()


def serving() -> None:
    crowd()
    asyncio.run(projector())
