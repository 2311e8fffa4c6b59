"""What stands between the room's network and the lesson: the secrets, the origin, and the cap on guesses."""

import hmac
from collections.abc import Callable, Collection, Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kitgen.logbook.rooms import Room
from kitgen.serving.code_page import CodePage, tidied
from kitgen.serving.guards import HEADERS, MOST_BODY_BYTES, TOO_LARGE, answer, bearer, team_of
from kitgen.serving.guesses import Guesses
from kitgen.serving.refusals import TOO_MANY_GUESSES, WRONG_CODE
from kitgen.serving.seats import seat_of_key

_COOKIE = "admitted"
_COOKIE_SECONDS = 30 * 24 * 3600


def _is_same(typed: str, secret: str) -> bool:
    return hmac.compare_digest(typed.encode(errors="replace"), secret.encode())


def _wants_a_page(request: Request) -> bool:
    return request.method in ("GET", "HEAD") and "text/html" in request.headers.get("accept", "")


def _redirect(code: str) -> Response:
    return RedirectResponse(f"/{code}/", headers=HEADERS)


class Gate:
    """Lets a request through only if its path starts with one of the `codes`. The routes see its role in its place."""

    def __init__(
        self,
        app: ASGIApp,
        codes: Mapping[str, str],
        room: Callable[[], Room],
        hosts: Collection[str],
        guesses: Guesses,
        page: CodePage,
    ) -> None:
        self._app, self._codes, self._room = app, codes, room
        self._hosts, self._guesses, self._page = hosts, guesses, page
        # It is the same after a restart, and can't be worked out from a guess at the join code.
        self._cookie = hmac.digest(codes["projector"].encode(), codes["join"].encode(), "sha256").hex()[:32]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._admitted(Request(scope))(scope, receive, send)

    def _admitted(self, request: Request) -> ASGIApp:
        if not self._is_ours(request):
            return answer({"error": "This request came from another site, or by another name. Use the QR code."}, 403)
        if int(request.headers.get("content-length", 0)) > MOST_BODY_BYTES:
            return answer({"error": TOO_LARGE}, 413)
        if request.scope["path"] == "/":
            return self._front_door(request)
        typed, slash, rest = request.scope["path"].lstrip("/").partition("/")
        code, client = typed.lower(), request.client.host if request.client else ""
        role = next((name for name, secret in self._codes.items() if _is_same(code, secret)), "")
        if not role and self._guesses.is_free(code):
            return self._refusal(request, 404, WRONG_CODE)
        # The right code is refused too, to a stranger, or its answer would give it away.
        if self._guesses.are_used_up(client) and (not role or (role == "join" and not self._was_let_in(request))):
            return self._capped(request, code)
        if not role:
            self._guesses.count(client, code)
            return self._refusal(request, 404, WRONG_CODE)
        if not slash:
            return _redirect(self._codes[role])
        request.scope["path"] = f"/{role}/{rest}"
        return self._with_cookie if role == "join" and not self._has_cookie(request) else self._app

    def _front_door(self, request: Request) -> Response:
        """The form, and where it leads. It never looks at the code, so it can't be used for guessing."""
        typed = request.query_params.get("code", "").strip()
        if request.method == "GET" and (code := tidied(typed)):
            return _redirect(code)
        if _wants_a_page(request) and not typed:
            return self._page.response(request, 200)
        return self._refusal(request, 404, WRONG_CODE)

    def _capped(self, request: Request, code: str) -> Response:
        # A browser sends its cookie only to the address as it should be written.
        if _wants_a_page(request) and (tidy := tidied(code)) and not request.scope["path"].startswith(f"/{tidy}/"):
            return _redirect(tidy)
        return self._refusal(request, 429, TOO_MANY_GUESSES)

    def _refusal(self, request: Request, status: int, why: str) -> Response:
        return self._page.response(request, status, why) if _wants_a_page(request) else answer({"error": why}, status)

    def _has_cookie(self, request: Request) -> bool:
        return _is_same(request.cookies.get(_COOKIE, ""), self._cookie)

    def _was_let_in(self, request: Request) -> bool:
        room, headers = self._room(), request.headers
        return bool(self._has_cookie(request) or team_of(headers, room) or seat_of_key(room, bearer(headers)))

    async def _with_cookie(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Marks the browser as let in, since reloading a page sends no token."""

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                where = f"Path=/{self._codes['join']}/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                MutableHeaders(scope=message).append("Set-Cookie", f"{_COOKIE}={self._cookie}; {where}")
            await send(message)

        await self._app(scope, receive, send_marked)

    def _is_ours(self, request: Request) -> bool:
        """Whether the Host and Origin headers are this server's own.

        Otherwise another site could point its name at this computer, or post to it from a pupil's browser.
        """
        headers = request.headers
        host, (arrived_at, port) = headers.get("host", "").lower(), request.scope["server"]
        name = host.removesuffix(f":{port}").strip("[]")
        return (name == arrived_at or name in self._hosts) and headers.get("origin") in (None, f"http://{host}")
