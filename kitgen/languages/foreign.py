"""What other languages' words mean in English. The readers ask here only when English doesn't fit."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from typing import TypeVar

from kitgen.languages.catalogue import ENGLISH, Language
from kitgen.languages.glossary import Glossary, Kind, plain_words
from kitgen.languages.load import LanguageChoice, languages_with, load_language

#: The endings that gender, number and case add to a colour's word, as in `rotes` or `rojas`.
ENDING = "(e[mnrs]?|[ao]s?|s)$"
#: `Team 3`, `team number 3` or `3 team`, once it is in English.
NUMBERED = r"(team|game) (?:number )?(?:# )?([0-9]{1,7})|([0-9]{1,7}) (team|game)"
LONGEST_TEXT = 200

_Meaning = TypeVar("_Meaning")
_also: ContextVar[Callable[[], Language] | None] = ContextVar("language also read", default=None)
_is_typed = ContextVar("typed by somebody", default=False)


@contextmanager
def also_reading(choice: LanguageChoice) -> Iterator[None]:
    """Inside, this language is read as well as those that come with kitgen.

    None is the language of an outer call, or else KITGEN_LANGUAGE, which is not loaded until a word needs it.
    """
    if choice is None:
        token = _also.set(_also.get() or cache(partial(load_language, None)))
    else:
        language = load_language(choice)
        token = _also.set(lambda: language)
    try:
        yield
    finally:
        _also.reset(token)


@contextmanager
def typed_in(choice: LanguageChoice) -> Iterator[None]:
    """Like `also_reading`, for what somebody types. They may mean that language's colour and not the English one."""
    token = _is_typed.set(True)
    try:
        with also_reading(choice):
            yield
    finally:
        _is_typed.reset(token)


def chosen_glossary() -> Glossary | None:
    """That of `--language` or KITGEN_LANGUAGE, unless it is English."""
    return _glossary(load()) if (load := _also.get()) and load() is not ENGLISH else None


def typists_colours(text: str, names: Sequence[str]) -> list[str]:
    """The colours that somebody who typed this word may mean by it, other than in English."""
    if not _is_typed.get():
        return []
    word = " ".join(plain_words(text[:LONGEST_TEXT]))
    if (chosen := chosen_glossary()) and (
        printed := [name for name in names if word in chosen.colour_words.get(name, ())]
    ):
        return printed
    return [] if word in names else foreign_colours(text, names)


def glossaries() -> tuple[Glossary, ...]:
    return _glossaries(load() if (load := _also.get()) else ENGLISH)


@lru_cache(maxsize=8)
def _glossaries(also: Language) -> tuple[Glossary, ...]:
    languages = dict.fromkeys([*languages_with(ENGLISH), also])
    return tuple(_glossary(language) for language in languages if language is not ENGLISH)


_glossary = lru_cache(maxsize=8)(Glossary)


def readings(kind: Kind, text: str) -> tuple[str, ...]:
    """The text put into English by each language that knows a word of it. One reading never mixes languages."""
    return _readings(glossaries(), kind, text[:LONGEST_TEXT])


@lru_cache(maxsize=4096)
def _readings(known: tuple[Glossary, ...], kind: Kind, text: str) -> tuple[str, ...]:
    words = plain_words(text)
    found = dict.fromkeys(glossary.in_english(kind, words) for glossary in known)
    return tuple(reading for reading in found if reading != " ".join(words))


def agreed(meanings: Iterable[_Meaning]) -> _Meaning | None:
    """The one meaning that the languages find, or None if they find none or several."""
    found = set(filter(None, meanings))
    return found.pop() if len(found) == 1 else None


def foreign_word(kind: Kind, text: str, wanted: tuple[str, ...]) -> str:
    """Which of these English words the whole text stands for, or ""."""
    return agreed(reading for reading in readings(kind, text) if reading in wanted) or ""


def foreign_number(text: str, of: str) -> int | None:
    """The number of a `team` or a `game` in `Équipe 3` or `Spiel Nr. 3`."""
    if not re.fullmatch(r"[^0-9]*[0-9]+[^0-9]*", text):
        return None
    found = filter(None, (re.fullmatch(NUMBERED, reading) for reading in readings("headings", text)))
    return agreed(int(one[2] or one[3]) for one in found if of in (one[1], one[4]))


def foreign_colours(text: str, names: Iterable[str]) -> list[str]:
    """Which of these colours it may be. A word that is printed for one comes before any other word."""
    return list(_colours(glossaries(), text[:LONGEST_TEXT], tuple(names)))


@lru_cache(maxsize=4096)
def _colours(known: tuple[Glossary, ...], text: str, names: tuple[str, ...]) -> list[str]:
    word = " ".join(plain_words(text))
    stems = {word, re.sub(ENDING, "", word)}
    printed = [name for name in names if any(word in one.colour_words.get(name, ()) for one in known)]
    return printed or [name for name in names if any(stems & one.colour_stems.get(name, set()) for one in known)]


def languages_of(headings: Iterable[str]) -> tuple[Glossary, ...]:
    """The languages that have words in the most of these headings."""
    texts = [plain_words(heading[:LONGEST_TEXT]) for heading in headings]
    counts = {one: sum(one.in_english("headings", words) != " ".join(words) for words in texts) for one in glossaries()}
    return tuple(one for one, count in counts.items() if 0 < count == max(counts.values()))


def languages_of_winners(cells: Iterable[str]) -> tuple[Glossary, ...]:
    """The languages whose score sheets print one of these as a winner."""
    texts = {" ".join(plain_words(cell[:LONGEST_TEXT])) for cell in cells}
    return tuple(one for one in glossaries() if not texts.isdisjoint(one.winner_words)) if texts else ()
