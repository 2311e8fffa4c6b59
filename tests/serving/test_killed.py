"""The server is killed under load, again and again."""

import http.client
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from serving.devices import serve_process
from support import any_game, kit

TEAMS, KILLS = 6, 50


class Team:
    """Like a tablet, it sends a game again until that is acknowledged."""

    def __init__(self, tablet):
        self.tablet, self._dice = tablet, random.Random(tablet.team)
        self.acknowledged = []
        self.waiting = self._next_game()

    def _next_game(self):
        moves = " ".join(any_game(kit("hexapawn"), self._dice).record().moves)
        return f"k{self._dice.getrandbits(48):012x}", moves

    def send(self, status=200):
        if self.tablet.play(self.waiting[0], status, moves=self.waiting[1]).status == 200:
            self.acknowledged.append(self.waiting)
            self.waiting = self._next_game()

    def send_until_killed(self, under_way):
        try:
            while True:
                self.send(None)
                under_way.set()
        except (OSError, http.client.HTTPException):
            pass
        finally:
            under_way.set()

    def recorded(self, book):
        return [(one.id, " ".join(one.event.moves)) for one in book.get("7b").team(self.tablet.team).journal.record()]


@pytest.mark.slow
def test_no_acknowledged_game_is_lost_and_none_counts_twice(book):
    dice = random.Random(1)
    with serve_process("7b", "--kit", "hexapawn", "--teams", str(TEAMS)) as (_, first):
        teams = [Team(first.join(f"Owls {number}")) for number in range(TEAMS)]
    for _ in range(KILLS):
        with ThreadPoolExecutor(TEAMS) as pool, serve_process("7b") as (process, room):
            assert room.door.address == first.door.address
            under_way = threading.Event()
            sending = [pool.submit(team.send_until_killed, under_way) for team in teams]
            under_way.wait()
            time.sleep(dice.uniform(0, 0.08))
            process.kill()
            process.wait()
            assert not process.stderr.read()
        for future in sending:
            future.result()
    # Only the next server opens the logbook after each kill, so it is that which has to recover it.
    with serve_process("7b") as (_, room):
        for team in teams:
            assert team.recorded(book) in (team.acknowledged, [*team.acknowledged, team.waiting])
            team.send()
            assert team.recorded(book) == team.acknowledged
        assert room.games() == [len(team.acknowledged) for team in teams] and sum(room.games()) > KILLS
    for machine in book.get("7b").machines:
        assert machine.state == machine.journal.record().replay()[0]
