"""Devices that talk to a server on 127.0.0.1, and a `kitgen serve` process for them to talk to."""

import http.client
import json
import re
import socket
import subprocess
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from support import HUMAN_WINS, KITGEN

LOCAL = ["--host", "127.0.0.1", "--port", "0"]


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Device:
    """Each request checks its status, unless that is None. Every refusal must be a sentence in JSON."""

    def __init__(self, address, token=""):
        self.address, self.token = address, token
        parts = urlsplit(address)
        assert parts.hostname == "127.0.0.1"
        self.port, self.path = parts.port, parts.path

    def ask(self, method, route, body=None, status=200, headers=None):
        own = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(method, route if route[:1] == "/" else self.path + route, body, own | (headers or {}))
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        assert answer.status != 500 and status in (None, answer.status), (route, body, answer.status, answer.body[:300])
        if answer.status >= 400 and "Accept" not in (headers or {}):
            assert list(answer.json) == ["error"] and answer.error
        return answer

    def get(self, route="", status=200, headers=None):
        return self.ask("GET", route, None, status, headers)

    def post(self, route, status=200, headers=None, **fields):
        return self.ask("POST", route, json.dumps(fields).encode(), status, headers)

    def play(self, game_id, status=200, **fields):
        return self.post("games", status, id=game_id, **(fields or {"moves": HUMAN_WINS}))

    def browse(self, route="", status=200, **headers):
        """As a browser asks for a page: with no token, and it may get HTML for a refusal."""
        headers = {"Accept": "text/html,*/*;q=0.8"} | {name.replace("_", "-"): text for name, text in headers.items()}
        return Device(self.address).get(route, status, headers)

    def served(self):
        """What the server wrote into this device's page."""
        return json.loads(re.search(r'id="kit">(.*?)</script>', self.get().body.decode())[1])["live"]

    def events(self, team=1):
        return self.get("feed").json["teams"][team - 1]["events"]

    def half_a_request(self, route):
        """A connection that has promised a body, and has been asked for it."""
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(
            f"POST {self.path}{route} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nAuthorization: Bearer {self.token}\r\n"
            "Expect: 100-continue\r\nContent-Length: 100\r\n\r\n".encode()
        )
        assert connection.recv(1000).startswith(b"HTTP/1.1 100")
        return connection


class Room:
    def __init__(self, addresses):
        self.addresses = addresses
        self.door, self.projector, self.teacher = (Device(addresses[role]) for role in ("join", "projector", "teacher"))

    @classmethod
    def of(cls, server):
        room = cls(server.addresses._asdict())
        room.windows = server.windows
        return room

    def finale(self):
        return Device(f"http://127.0.0.1:{self.door.port}/{self.teacher.served()['finale']}/")

    def names(self):
        return [team["name"] for team in self.teacher.get("feed").json["teams"]]

    def join(self, name=None, **fields):
        joined = self.door.post("teams", 201, name=name, **fields).json
        tablet = Device(self.door.address, joined["token"])
        tablet.team = joined["team"]
        return tablet

    def games(self):
        """How many each team has."""
        status = self.teacher.get("status").json
        return [team["games"] for team in status.get("teams", [status])]


@contextmanager
def serve_process(*arguments):
    """The process and its room. It is killed on the way out."""
    command = [*KITGEN, "serve", *arguments, *LOCAL, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, Room(json.loads(line))
        finally:
            process.kill()
