"""What holds for every request: the limits on its size and rate, who sent it, and the headers of its answer."""

import json
import time

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response

from kitgen.logbook.rooms import Room
from kitgen.serving.live_class import digest
from kitgen.serving.refusals import TOO_MUCH, RequestError

MOST_BODY_BYTES = 64_000
TOO_LARGE = f"A request may hold {MOST_BODY_BYTES // 1000} kB at most."
#: The addresses hold secrets, so no other site may see them, frame them or find them in a cache.
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def answer(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, HEADERS, "application/json")


def bearer(headers: Headers) -> str:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def team_of(headers: Headers, room: Room) -> int | None:
    return room.seats.get(digest(bearer(headers)))


class Allowance:
    """A rate limit: a burst of `at_once` requests, and then `a_second` each second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._at = float(at_once), time.monotonic()

    def is_spent(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        return self._left < 1

    def spend(self) -> None:
        if self.is_spent():
            raise RequestError(429, TOO_MUCH)
        self._left -= 1


async def fields_of(request: Request) -> dict[str, str]:
    """A JSON object's values, each as text."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BODY_BYTES:
            raise RequestError(413, TOO_LARGE)
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict) or any(isinstance(part, list | dict) for part in value.values()):
        raise RequestError(422, 'The body must be a JSON object of texts, such as {"name": "Owls"}.')
    return {name: str(part) for name, part in value.items() if part is not None}
