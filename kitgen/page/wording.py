"""All that the page says, in each of its languages. kitgen/page/scripts/core/language.js gives the type."""

from collections.abc import Iterable, Sequence
from typing import Any

from babel import Locale

from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import (
    ENGLISH,
    Language,
    colour_adjective,
    colour_word,
    is_right_to_left,
    small_print,
    speaking,
    tr,
    translated,
    with_choices_made,
)
from kitgen.languages.codes import own_name
from kitgen.learning.steps import rule_in_words
from kitgen.page.board_table import BoardTable


def translatable(texts: Iterable[str], languages: Sequence[Language]) -> list[str]:
    """Those of the scripts' texts that are sentences of the catalogue. A plural goes by its singular."""
    others = [language.translations for language in languages if language is not ENGLISH]
    return sorted(
        text for text in texts if any(other.gettext(text) != text or other.ngettext(text, "", 2) for other in others)
    )


def wording(kit: Kit, table: BoardTable, language: Language, sentences: Sequence[str]) -> dict[str, Any]:
    with speaking(language, kit.words.in_english):
        limits = kit.limits(lambda move: tr("“{words}”", words=kit.game.describe(move)))
        return {
            "tag": language.tag,
            "formats": language.formats.replace("_", "-"),
            "name": own_name(language),
            "rightToLeft": is_right_to_left(),
            "smallPrint": small_print(),
            "title": kit.title,
            "bag": kit.bag_name,
            "words": kit.words.gaps,
            "rules": [*kit.game.rules, *limits],
            "learning": rule_in_words(kit, kit.rule),
            "colours": {name: [colour_word(name), with_choices_made(colour_adjective(name))] for name in kit.colours},
            **table.words(),
            "translations": [] if language is ENGLISH else _translations(language, sentences),
        }


def _translations(language: Language, sentences: Sequence[str]) -> list[object]:
    """Each sentence's translation with its gaps unfilled, or 0 if it has none.

    A plural has a form for each category, such as `few`, and the page picks one.
    """
    category_of = Locale.parse(language.formats).plural_form
    examples = {category_of(count): count for count in (1_000_000, 0, *range(200, 0, -1))}

    def translation(text: str) -> object:
        # For a sentence that is not a plural, ngettext falls back to the empty string.
        if language.translations.ngettext(text, "", 2):
            forms = {name: language.translations.ngettext(text, "", count) for name, count in examples.items()}
            return {name: with_choices_made(form) for name, form in forms.items()}
        return 0 if translated(text) == text else with_choices_made(translated(text))

    return list(map(translation, sentences))
