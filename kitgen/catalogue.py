"""Every word that reaches paper, a slide or the page goes through here, as a whole sentence with named {gaps}.

The sentences are gettext messages. templates/text/kitgen.pot lists them all.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import NamedTuple

from kitgen.errors import unknown
from kitgen.text import listed, sentence, whole_percent

_GAP = re.compile(r"(?:\b([Aa]) )?\{(\w+)\}")
_VOWEL_SOUND = re.compile(r"(?i)(?!uni|us[eu]|eu|one\b)[aeiou]|hour")


class _Language(NamedTuple):
    translations: NullTranslations
    locale: str


# None is the source's own English, which needs no Babel, so that table-side commands still start at once.
_language: ContextVar[_Language | None] = ContextVar("language", default=None)


@contextmanager
def speaking(translations: NullTranslations, locale: str) -> Iterator[None]:
    token = _language.set(_Language(translations, locale))
    try:
        yield
    finally:
        _language.reset(token)


def tr(text: str, /, **gaps: object) -> str:
    """A sentence with its gaps filled. Pass `**kit.words.gaps` for {box}, {beads}, {take} and the like."""
    language = _language.get()
    return filled(language.translations.gettext(text) if language else text, gaps)


def tr_count(one: str, many: str, count: int, /, **gaps: object) -> str:
    """The form of a sentence that suits `count`, which fills {count}."""
    language = _language.get()
    text = language.translations.ngettext(one, many, count) if language else one if count == 1 else many
    return filled(text, gaps | {"count": count})


def tr_later(text: str) -> str:
    """Puts a sentence in the catalogue from a table of them. It goes through `tr` when it is used."""
    return text


def language_tag() -> str:
    """As a browser writes it."""
    language = _language.get()
    return language.locale.replace("_", "-") if language else "en-GB"


def translations_of(sentences: Iterable[str | tuple[str, ...]]) -> dict[str, str | dict[str, str]]:
    """For the page, which fills the gaps itself. A pair for one and many gets a form for each plural category."""
    if not (language := _language.get()):
        return {}
    from babel import Locale

    category_of = Locale.parse(language.locale).plural_form
    examples = {category_of(count): count for count in (1_000_000, *range(200, -1, -1))}
    translations: dict[str, str | dict[str, str]] = {}
    for text in sentences:
        if isinstance(text, str):
            translations.setdefault(text, language.translations.gettext(text))
        else:
            one, many = text
            translations[one] = {name: language.translations.ngettext(one, many, n) for name, n in examples.items()}
    return translations


_COLOUR_WORDS = {
    *(tr_later("red"), tr_later("green"), tr_later("orange"), tr_later("purple"), tr_later("blue")),
    *(tr_later("yellow"), tr_later("pink"), tr_later("white"), tr_later("black"), tr_later("brown")),
    *(tr_later("grey"), tr_later("turquoise"), tr_later("lime"), tr_later("navy"), tr_later("lilac")),
    *(tr_later("gold"), tr_later("silver"), tr_later("amber"), tr_later("cream"), tr_later("maroon")),
    tr_later("violet"),
}


def colour_word(name: str) -> str:
    """A colour's name is its ID, and this is the word to print. A name that a teacher made up stays as it is."""
    return tr(name) if name in _COLOUR_WORDS else name


def filled(text: str, gaps: Mapping[str, object]) -> str:
    """{Box} is {box} with a capital. In English, "a" becomes "an" where the word that fills a gap needs it."""

    def fill(gap: re.Match[str]) -> str:
        article, name = gap[1], gap[2]
        if (key := name if name in gaps else name.lower()) not in gaps:
            raise unknown("{gap}", name, gaps)
        value = gaps[key]
        words = number(value) if isinstance(value, int) else str(value)
        words = words if key == name else sentence(words)
        if article and not _language.get() and _VOWEL_SOUND.match(words):
            article += "n"
        return f"{article} {words}" if article else words

    return _GAP.sub(fill, text)


def number(value: float, places: int = 0) -> str:
    if not (language := _language.get()):
        return f"{value:,.{places}f}"
    from babel.numbers import format_decimal

    return format_decimal(value, "#,##0" + ("." + "0" * places) * bool(places), locale=language.locale)


def millimetres(length: float) -> str:
    """`60` or `63.5`, without the unit."""
    return number(length, 0 if round(length, 1) == round(length) else 1)


def percentage(share: float) -> str:
    """It never rounds a possibility to 0% or a doubt to 100%."""
    if 0 < share < 0.005:
        return tr("under 1%")
    return tr("over 99%") if 0.995 <= share < 1 else tr("{number}%", number=whole_percent(share))


def all_of(items: Iterable[str]) -> str:
    """`a, b and c`."""
    return _list(list(items), "and")


def one_of(items: Iterable[str]) -> str:
    """`a, b or c`."""
    return _list(list(items), "or")


def _list(items: list[str], last_word: str) -> str:
    if not (language := _language.get()):
        return listed(items, last_word)
    from babel.lists import format_list

    return format_list(items, "or" if last_word == "or" else "standard", language.locale)
