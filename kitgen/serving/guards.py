"""What stands between the room's network and the lesson: the secrets, the origin, and limits on size and rate."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Callable, Collection
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from kitgen.languages.catalogue import Language, speaking, tr
from kitgen.logbook.rooms import Room
from kitgen.serving.live_class import digest
from kitgen.serving.refusals import RequestError

MOST_BODY_BYTES = 64_000
_TOO_LARGE = f"A request may hold {MOST_BODY_BYTES // 1000} kB at most."
_GUESS_SECONDS = 1.0
#: This many wrong codes within this many seconds mean that somebody is guessing.
_GUESSING = (20, 10.0)
#: The addresses hold secrets, so no other site may see them, frame them or find them in a cache.
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def answer(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, HEADERS, "application/json")


def team_of(headers: Headers, room: Room) -> int | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return room.seats.get(digest(token.strip())) if scheme.lower() == "bearer" else None


class Gate:
    """Lets a request through only if its path starts with one of the three secrets.

    The routes see `join`, `projector` or `teacher` in place of the secret.
    """

    def __init__(self, app: ASGIApp, room: Callable[[], Room], hosts: Collection[str], language: Language) -> None:
        self._app, self._room, self._hosts = app, room, hosts
        with speaking(language):  # Translated here, as a mistyped address loads no page that could do it.
            self._not_the_code = tr("That is not the code. Scan or type the whole address on the projector.")
        self._wrong: deque[float] = deque(maxlen=_GUESSING[0])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._admitted(scope))(scope, receive, send)

    async def _admitted(self, scope: Scope) -> ASGIApp:
        headers, room = Headers(scope=scope), self._room()
        if not self._is_ours(headers, scope):
            return answer({"error": "This request came from another site, or by another name. Use the QR code."}, 403)
        if int(headers.get("content-length", 0)) > MOST_BODY_BYTES:
            return answer({"error": _TOO_LARGE}, 413)
        secret, slash, rest = scope["path"].lstrip("/").partition("/")
        typed = secret.lower().encode(errors="replace")
        roles = {"join": room.join, "projector": room.projector, "teacher": room.teacher}
        role = next((name for name, own in roles.items() if compare_digest(typed, own.encode())), "")
        if not role:
            if secret and "." not in secret:  # Browsers ask for icons by themselves.
                self._wrong.append(time.monotonic())
                await asyncio.sleep(_GUESS_SECONDS)
            return answer({"error": self._not_the_code}, 404)
        # While somebody is guessing, delay the right code too, or its quick answer would give it away.
        if role == "join" and self._somebody_is_guessing() and not team_of(headers, room):
            await asyncio.sleep(_GUESS_SECONDS)
        if not slash:
            return RedirectResponse(f"/{roles[role]}/", headers=HEADERS)
        scope["path"] = f"/{role}/{rest}"
        return self._app

    def _somebody_is_guessing(self) -> bool:
        return len(self._wrong) == _GUESSING[0] and time.monotonic() - self._wrong[0] < _GUESSING[1]

    def _is_ours(self, headers: Headers, scope: Scope) -> bool:
        """Whether the Host and Origin headers are this server's own.

        Otherwise another site could point its name at this computer, or post to it from a pupil's browser.
        """
        host, (arrived_at, port) = headers.get("host", "").lower(), scope["server"]
        name = host.removesuffix(f":{port}").strip("[]")
        return (name == arrived_at or name in self._hosts) and headers.get("origin") in (None, f"http://{host}")


class Allowance:
    """A rate limit: a burst of `at_once` requests, and then `a_second` each second."""

    def __init__(self, at_once: int, a_second: int) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._at = float(at_once), time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            raise RequestError(429, "This team is sending too much at once. Wait a moment, and send it again.")
        self._left -= 1


async def fields_of(request: Request) -> dict[str, str]:
    """A JSON object's values, each as text."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BODY_BYTES:
            raise RequestError(413, _TOO_LARGE)
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict) or any(isinstance(part, list | dict) for part in value.values()):
        raise RequestError(422, 'The body must be a JSON object of texts, such as {"name": "Owls"}.')
    return {name: str(part) for name, part in value.items() if part is not None}
