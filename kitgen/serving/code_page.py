"""The page on which to type a code, for a browser that came with a wrong one or with none."""

import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from kitgen.base.html import template
from kitgen.base.text import folded
from kitgen.languages.catalogue import Language, is_right_to_left, speaking, tr
from kitgen.languages.load import languages_with
from kitgen.serving.guards import HEADERS

_LONGEST_CODE = 64


def tidied(typed: str) -> str:
    """The code in what was typed or pasted. It has only letters and digits, so it can't lead to another site."""
    path = re.split("[?#]", folded(typed))[0]
    parts = [re.sub("[^a-z0-9]", "", part) for part in path.split("/")]
    return next(filter(None, reversed(parts)), "")[:_LONGEST_CODE]


class CodePage:
    def __init__(self, language: Language) -> None:
        self._usual = language
        # A browser that asks for English has often just never been set, so it gets the lesson's language.
        self._languages = {one.base: one for one in languages_with(language)} | {"en": language}

    def _language_for(self, request: Request) -> Language:
        """Browsers list their languages with the most wanted first."""
        wanted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
        return next((self._languages[base] for base in wanted if base in self._languages), self._usual)

    def response(self, request: Request, status: int, problem: str = "") -> Response:
        """`problem` is one of the refusals."""
        with speaking(language := self._language_for(request)):
            page = template(Path(__file__).with_suffix(".html")).render(
                language=language.tag,
                direction="rtl" if is_right_to_left() else "ltr",
                problem=problem and tr(problem),
                request=tr("Type the code on the projector."),
                label=tr("Code"),
                button=tr("Join"),
            )
        return HTMLResponse(page, status, HEADERS)
