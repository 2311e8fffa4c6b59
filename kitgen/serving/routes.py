"""The server's routes. docs/reference.md lists them."""

import gzip
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import cast, get_args
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from kitgen.base.files import file_stem
from kitgen.errors import KitgenError, LogbookError
from kitgen.logbook.book import Logbook
from kitgen.logbook.rooms import Plays, Room
from kitgen.pictures.edition import Edition
from kitgen.results.exporting import export_csv
from kitgen.serving import seats
from kitgen.serving.feeds import Presence, class_feed, table_in, team_feed, teams_to_pick
from kitgen.serving.guards import HEADERS, Allowance, answer, bearer, fields_of, team_of
from kitgen.serving.live_class import Fields, LiveClass, number_in
from kitgen.serving.logbook_thread import LogbookThread
from kitgen.serving.refusals import NO_LOGBOOK, NO_SEAT, RequestError

_Handler = Callable[[Request], Awaitable[Response]]
_SWITCHES = ("show_names", "joining")
#: Writes may burst to a backlog of 200 games and their counts.
_writes_allowed = partial(Allowance, 300, 5)


def _since(request: Request) -> int:
    return number_in(request.query_params["since"], "since") if "since" in request.query_params else -1


def _seat(request: Request, room: Room) -> int:
    if not (team := team_of(request.headers, room)):
        raise RequestError(401, NO_SEAT)
    return team


def _file(name: str, ending: str, data: bytes, kind: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(f'{file_stem(name)}.{ending}', safe='')}"
    return Response(data, headers=HEADERS | {"Content-Disposition": disposition}, media_type=kind)


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return answer({"error": "There is nothing of that kind at this address."}, error.status_code)
    if isinstance(error, LogbookError):
        # Its message has the logbook's path, which is the teacher's business. A tablet will try again.
        is_teacher = request.scope["path"].startswith("/teacher/")
        return answer({"error": str(error) if is_teacher else NO_LOGBOOK}, 503)
    return answer({"error": str(error)}, error.status if isinstance(error, RequestError) else 422)


class Routes:
    def __init__(
        self, live: LiveClass, thread: LogbookThread, pages: dict[str, str], book: Path, edition: Edition
    ) -> None:
        self._live, self._thread, self._book, self._edition = live, thread, book, edition
        self._pages = {role: gzip.compress(page.encode(), 6) for role, page in pages.items()}
        self._presences: dict[int, Presence] = {}
        self._started = time.monotonic()
        # ReportLab's fonts are shared, so reports are made one at a time.
        self._printing = threading.Lock()
        self._finale = _writes_allowed()
        self._writing: dict[int, Allowance] = defaultdict(_writes_allowed)
        # Polling has its own limit, so that it can't block a team's games.
        self._asking: dict[int, Allowance] = defaultdict(partial(Allowance, 100, 20))

    def app(self) -> Starlette:
        live = self._live
        gets: dict[str, _Handler] = {
            **{f"/{role}/": partial(self._page, role) for role in self._pages},
            "/join/teams": self._teams,
            "/join/feed": self._team_feed,
            "/projector/feed": partial(self._class_feed, False),
            "/teacher/feed": partial(self._class_feed, True),
            "/teacher/status": self._status,
            "/teacher/results.csv": self._results,
            "/teacher/report.pdf": self._report,
        }
        posts: dict[str, _Handler] = {
            "/join/teams": self._join,
            "/join/games": partial(self._write, live.add_game),
            "/join/counts": partial(self._write, live.add_count),
            "/join/undo": partial(self._write, live.undo),
            "/join/table": self._table,
            "/join/leave": self._leave,
            "/finale/games": partial(self._write_finale, live.add_finale_game),
            "/finale/undo": partial(self._write_finale, live.undo_finale_game),
            "/teacher/games": self._correct,
            "/teacher/undo": self._undo_correction,
            "/teacher/teams": self._change_teams,
            "/teacher/settings": self._settings,
        }
        routes = [Route(path, handler, methods=["POST"]) for path, handler in posts.items()]
        routes += [Route(path, handler) for path, handler in gets.items()]
        refusals = dict.fromkeys((KitgenError, HTTPException, ClientDisconnect), _refused)
        app = Starlette(routes=routes, exception_handlers=refusals)
        app.router.redirect_slashes = False
        return app

    async def _page(self, role: str, request: Request) -> Response:
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._pages[role], headers=HEADERS | {"Content-Encoding": "gzip"}, media_type="text/html")
        return Response(gzip.decompress(self._pages[role]), headers=HEADERS, media_type="text/html")

    def _team(self, request: Request, allowances: dict[int, Allowance]) -> tuple[int, Presence]:
        team = _seat(request, self._live.room)
        allowances[team].spend()
        return team, self._heard_from(team)

    def _heard_from(self, team: int) -> Presence:
        presence = self._presences.setdefault(team, Presence())
        presence.heard = time.monotonic()
        return presence

    async def _teams(self, request: Request) -> Response:
        return answer(await self._thread.do(partial(teams_to_pick, self._live, bearer(request.headers))))

    async def _join(self, request: Request) -> Response:
        seat = await self._thread.do(partial(seats.join, self._live, await fields_of(request)), writes=True)
        self._heard_from(seat["team"])
        return answer(seat, 201)

    async def _leave(self, request: Request) -> Response:
        team, _ = self._team(request, self._writing)
        await fields_of(request)
        # Meanwhile the team may have been freed, and another device may have it.
        await self._thread.do(lambda: seats.free(self._live, [_seat(request, self._live.pending_room)]), writes=True)
        self._presences.pop(team, None)
        return answer({})

    async def _write_finale(self, change: Callable[[Fields], object], request: Request) -> Response:
        self._finale.spend()
        return answer(await self._thread.do(partial(change, await fields_of(request)), writes=True))

    async def _write(self, change: Callable[[int, Fields], object], request: Request) -> Response:
        _, presence = self._team(request, self._writing)
        fields = await fields_of(request)
        presence.played = presence.heard
        # The teacher may have freed the team while the request was on its way.
        return answer(
            await self._thread.do(lambda: change(_seat(request, self._live.pending_room), fields), writes=True)
        )

    async def _table(self, request: Request) -> Response:
        team, presence = self._team(request, self._asking)
        if (table := table_in(await fields_of(request), self._live.machine(team))) != presence.table:
            presence.table, presence.played = table, presence.heard
        return answer({})

    async def _team_feed(self, request: Request) -> Response:
        team, presence = self._team(request, self._asking)
        feed = await self._thread.do(partial(team_feed, self._live, team, _since(request)))
        return answer(feed | {"hasTable": bool(presence.table)})

    async def _class_feed(self, for_teacher: bool, request: Request) -> Response:
        work = partial(class_feed, self._live, _since(request), self._presences, self._started, for_teacher)
        return answer(await self._thread.do(work))

    async def _status(self, _: Request) -> Response:
        status = await self._thread.do(lambda: self._live.target.status())
        return answer(await run_in_threadpool(status.to_json))

    async def _results(self, _: Request) -> Response:
        text = await self._thread.do(lambda: export_csv(self._live.target))
        return _file(self._live.target.name, "csv", text.encode("utf-8-sig"), "text/csv")

    async def _report(self, _: Request) -> Response:
        name = await self._thread.do(lambda: self._live.target.name)
        return _file(name, "pdf", await run_in_threadpool(self._report_bytes, name), "application/pdf")

    def _report_bytes(self, name: str) -> bytes:
        """The report as a PDF. It takes seconds, so it opens the logbook separately and holds up no game."""
        from kitgen.reports.report import write_report

        try:
            with self._printing, Logbook(self._book) as book, tempfile.TemporaryDirectory() as folder:
                write_report(book.get(name), path := Path(folder, "report.pdf"), "a4", self._edition)
                return path.read_bytes()
        except OSError as error:
            raise RequestError(503, f"Can't make the report: {error.strerror}. Check the disk.") from error

    async def _correct(self, request: Request) -> Response:
        fields = await fields_of(request)
        team, game = number_in(fields.get("team"), "team"), number_in(fields.get("game"), "game")
        return answer(await self._thread.do(partial(self._live.correct, team, game, fields), writes=True))

    async def _undo_correction(self, request: Request) -> Response:
        fields = await fields_of(request)
        work = partial(self._live.undo_correction, number_in(fields.get("team"), "team"), fields)
        return answer(await self._thread.do(work, writes=True))

    async def _change_teams(self, request: Request) -> Response:
        fields = await fields_of(request)
        if fields == {"add": "True"}:
            return answer({"team": await self._thread.do(partial(seats.add_team, self._live), writes=True)})
        if fields == {"free_all": "True"}:
            await self._thread.do(partial(seats.free_all, self._live), writes=True)
            self._presences.clear()
            return answer({})
        if fields.keys().isdisjoint({"name", "free"}):
            raise KitgenError("Give a `team` a `name`, or set its `free` to true; or send only `add` or `free_all`.")
        team = number_in(fields.get("team"), "team")
        if "name" in fields:
            await self._thread.do(partial(seats.rename, self._live, team, fields["name"]), writes=True)
        if fields.get("free") == "True":
            await self._thread.do(partial(seats.free, self._live, [team]), writes=True)
            self._presences.pop(team, None)
        return answer({})

    async def _settings(self, request: Request) -> Response:
        match list((await fields_of(request)).items()):
            case [("plays", way)] if way in get_args(Plays):
                await self._thread.do(partial(self._live.change_way, cast("Plays", way)), writes=True)
            case [(name, "True" | "False" as value)] if name in _SWITCHES:
                await self._thread.do(partial(self._live.change_room, **{name: value == "True"}), writes=True)
            case _:
                raise KitgenError("Set one thing: `plays` to real, dice or screen; `show_names`; or `joining`.")
        return answer({})
