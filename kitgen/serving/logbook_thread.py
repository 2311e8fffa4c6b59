"""One thread does all the work on the logbook. Requests that arrive together share one write to the disk."""

import asyncio
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from kitgen.errors import LogbookError
from kitgen.languages.catalogue import ENGLISH, Language
from kitgen.languages.foreign import also_reading
from kitgen.logbook.database import Database

_Answer = TypeVar("_Answer")
#: The most jobs in one transaction, so that a command in another terminal gets its turn at the logbook.
_MOST_AT_ONCE = 200


class _Job(NamedTuple):
    work: Callable[[], Any]
    writes: bool
    future: "asyncio.Future[Any]"


class LogbookThread:
    """Runs jobs on the logbook's thread, in shared transactions.

    `prepare` runs at the start of each transaction, and `committed` once it is on disk. Jobs accept words in `language`
    as well as in those that come with kitgen.
    """

    def __init__(
        self,
        database: Database,
        prepare: Callable[[], None],
        committed: Callable[[], None],
        language: Language = ENGLISH,
    ) -> None:
        self._language = language
        self._database, self._prepare, self._committed = database, prepare, committed
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="logbook", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    async def do(self, work: Callable[[], _Answer], writes: bool = False) -> _Answer:
        """Run `work` on the logbook's thread, and return its result once the transaction has been committed."""
        future: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(work, writes, future))
        return await future

    def _run(self) -> None:
        while True:
            batch = [self._jobs.get()]
            while len(batch) < _MOST_AT_ONCE and not self._jobs.empty():
                batch.append(self._jobs.get())
            if jobs := [job for job in batch if job]:
                outcomes = self._outcomes(jobs)
                if not (loop := jobs[0].future.get_loop()).is_closed():
                    loop.call_soon_threadsafe(_answer, jobs, outcomes)
            if None in batch:
                return

    def _outcomes(self, jobs: list[_Job]) -> list[object]:
        try:
            with self._database.transaction(write=any(job.writes for job in jobs)):
                self._prepare()
                outcomes = list(map(self._outcome, jobs))
        except Exception as error:
            return [error] * len(jobs)
        self._committed()
        return outcomes

    def _outcome(self, job: _Job) -> object:
        """A job's result, or its exception. It runs in a savepoint, so a refusal takes back only its own changes."""
        try:
            with self._database.savepoint(), also_reading(self._language):
                return job.work()
        except LogbookError:
            raise  # SQLite may have given up the whole transaction.
        except Exception as error:
            return error


def _answer(jobs: list[_Job], outcomes: list[object]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.future.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.future.set_exception(outcome)
        else:
            job.future.set_result(outcome)
