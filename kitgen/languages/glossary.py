"""One language's words for what people write in results, each with the English that kitgen's readers know.

The words that kitgen prints come from the catalogue, and the rest from kitgen/languages/synonyms.toml.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, Literal

from kitgen.base.text import folded
from kitgen.languages.catalogue import (
    ADJECTIVE,
    CHOICE,
    COLOUR_WORDS,
    KIT_WORD,
    KIT_WORDS,
    Language,
    filled,
    speaking,
    tr_later,
)

#: Where a word is written. `cells` are those that name beads, and `answers` are yes, no and unknown.
Kind = Literal["headings", "winners", "cells", "answers"]
MOST_WORDS = 6
#: Accents and invisible marks; and the signs that people put in or leave out of a phrase as they please.
ACCENTS, GAPS = "[\u0300-\u036f\u00ad\u200b-\u200f]", "[-‐-—'’_.:/°¿¡]"

_SIDES = ("machine", "human", "draw")
#: The messages that a score sheet or a label prints, as (text, context), each with its English.
#: `tr_later` marks those that only earlier releases printed, as a translation is dropped unless the catalogue has it.
_PRINTED: dict[Kind, dict[tuple[str, str], str]] = {
    "headings": {
        **{(text, ""): "team" for text in ("Team", "Team {number}", "Team: ________")},
        **{(text, ""): "game" for text in ("game", "Game", "Game {number}")},
        **{(text, ""): "winner" for text in ("winner", tr_later("Circle who won"))},
        **{(text, ""): "eaten" for text in (tr_later("taken out"), "Crossed out", "{Taken}")},
        **{(text, KIT_WORD): "eaten" for text in KIT_WORDS["taken"]},
        ("beads", ""): "beads",
        ("Moves", ""): "moves",
        **{(text, ""): "challenge" for text in (tr_later("challenge"), "Challenge")},
    },
    "winners": {
        **{(text, ""): side for side in _SIDES for text in (side, side.title())},
        **{(text, ""): "draw" for text in (tr_later("a draw"), "A draw")},
        ("Machine won", ""): "machine won",
        ("Player won", ""): "human won",
        ("Player", ""): "human",
    },
    "cells": {
        **{(text, KIT_WORD): "" for text in (*KIT_WORDS["box"], *KIT_WORDS["bead"])},
        **{(text, ""): "none" for text in ("none", "nothing", "Nothing")},
        ("empty", ""): "empty",
    },
    "answers": {},
}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def plain_words(text: str) -> list[str]:
    """Without case or accents. A number or a sign is a word of its own."""
    bare = re.sub(ACCENTS, "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"\d+|[^\W\d]+|\S", re.sub(GAPS, " ", bare))


def _spellings(phrase: str) -> list[str]:
    """The ways to type a phrase without accents: `grün` gives `grun` and `gruen`."""
    keys = (" ".join(plain_words(text)) for text in (phrase, folded(phrase).translate(_UMLAUTS)))
    return [key for key in dict.fromkeys(keys) if key]


@cache
def _synonyms() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text(encoding="utf-8"))


class Glossary:
    """One language's words for reading results. Each table is built on first use, so that `log` starts quickly."""

    def __init__(self, language: Language) -> None:
        self._language, self._synonyms = language, _synonyms().get(language.base, {})
        self._tables: dict[Kind, dict[str, str]] = {}

    def table(self, kind: Kind) -> dict[str, str]:
        """From a phrase in plain words to its English. What is printed overrules a synonym."""
        if kind not in self._tables:
            listed = self._synonyms.get(kind, {})
            pairs = [(phrase, english) for english, phrases in listed.items() for phrase in phrases.split(",")]
            for (text, context), english in _PRINTED[kind].items():
                for phrase in self._printed(text, context):
                    # A cell of beads is read a word at a time, and a matchbox may be several words.
                    pairs += [(part, english) for part in ([phrase] if english else phrase.split())]
            self._tables[kind] = {key: english for phrase, english in pairs for key in _spellings(phrase)}
        return self._tables[kind]

    def in_english(self, kind: Kind, words: list[str]) -> str:
        """The words, with each phrase that this language knows replaced by its English. The longest phrase wins."""
        table, english, at = self.table(kind), [], 0
        while at < len(words):
            ends = range(min(len(words), at + MOST_WORDS), at, -1)
            end = next((end for end in ends if " ".join(words[at:end]) in table), at + 1)
            english.append(table.get(" ".join(words[at:end]), words[at]))
            at = end
        return " ".join(filter(None, english))

    @cached_property
    def colour_words(self) -> dict[str, list[str]]:
        """For each colour, the spellings of the word that is printed."""
        return {name: [key for word in self._printed(name) for key in _spellings(word)] for name in COLOUR_WORDS}

    @cached_property
    def colour_stems(self) -> dict[str, set[str]]:
        """For each colour, its words and adjectives, less a last vowel that gender may change."""
        stems = {}
        for name, printed in self.colour_words.items():
            others = [*self._printed(name, ADJECTIVE), *self._synonyms.get("colours", {}).get(name, "").split(",")]
            keys = [*printed, *(key for word in others for key in _spellings(word))]
            stems[name] = {re.sub("(?<=..)[aeo]$", "", key) for key in keys}
        return stems

    @cached_property
    def winner_words(self) -> dict[str, str]:
        """The words that the score sheet prints, each with its winner."""
        return {key: side for side in _SIDES for word in self._printed(side) for key in _spellings(word)}

    @cached_property
    def unclear_initials(self) -> list[str]:
        """The initials of machine, human and draw that start a different winner in this language, as M does Mensch."""
        others = ((word[0], other) for word, side in self.winner_words.items() for other in _SIDES if other != side)
        clashes = {initial for initial, other in others if initial == other[0]}
        return sorted(clashes.union(self._synonyms.get("unclear_initials", ())))

    def _printed(self, text: str, context: str = "") -> set[str]:
        """Every way in which a kit may print a message, if it has been translated."""
        translations = self._language.translations
        words = translations.pgettext(context, text) if context else translations.gettext(text)
        if "{" not in CHOICE.sub("", words):
            return set() if words == text else {CHOICE.sub(option, words) for option in (r"\2", r"\3")}
        return set(self._filled(words))

    def _filled(self, words: str) -> Iterator[str]:
        for box, bead, take in product(range(2), repeat=3):
            picks = {"box": box, "boxes": box, "bead": bead, "beads": bead, "take": take, "taken": take}
            with speaking(self._language, {gap: KIT_WORDS[gap][pick] for gap, pick in picks.items()}):
                phrase = filled(words, {"number": ""})
            yield phrase
