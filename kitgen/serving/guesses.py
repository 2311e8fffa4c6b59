"""The cap on wrong codes, for each network address. The join code is short enough to be found by trying."""

import re
from collections.abc import Iterable
from typing import Any

from kitgen.serving.guards import Allowance
from kitgen.serving.live_class import digest

_AT_ONCE, _SECONDS_EACH = 30, 3
_MOST_REMEMBERED = 10_000
#: No join code looks like these: nothing, the teacher's or finale's secret of an earlier start, or an icon's file.
_NO_GUESS = re.compile(r"|[0-9a-f]{32}|.*\..*")


class Guesses:
    """`ended` are the codes of other lessons, which tablets that were left open go on asking for."""

    def __init__(self, ended: Iterable[str]) -> None:
        self._ended = set(ended)
        self._allowances: dict[str, Allowance] = {}
        #: The digests of the codes that have been counted, oldest first.
        self._counted: dict[str, None] = {}

    def are_used_up(self, client: str) -> bool:
        return client in self._allowances and self._allowances[client].is_spent()

    def is_free(self, code: str) -> bool:
        """Whether calling this code wrong tells nobody anything new."""
        return code in self._ended or bool(_NO_GUESS.fullmatch(code)) or digest(code) in self._counted

    def count(self, client: str, code: str) -> None:
        """Only while the client has guesses left. Later ones must stay unknown, or asking twice would test them."""
        self._allowances.setdefault(client, Allowance(_AT_ONCE, 1 / _SECONDS_EACH)).spend()
        self._counted[digest(code)] = None
        _trim(self._allowances)
        _trim(self._counted)


def _trim(remembered: dict[str, Any]) -> None:
    if len(remembered) > _MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
