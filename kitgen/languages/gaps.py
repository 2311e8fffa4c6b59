"""Whether a translation has the right {gaps} for its sentence."""

import re
from collections.abc import Sequence

from kitgen.base.text import listed
from kitgen.errors import nearest
from kitgen.languages.catalogue import CHOICE, KIT_WORDS

_GAP = re.compile(r"\{(\w+)\}")
#: Pairs of gaps that count as one: a translation may have {box} where the English has {boxes}, and the reverse.
_TWINS = {"boxes": "box", "beads": "bead", "taken": "take"}


def _thing(gap: str) -> str:
    return _TWINS.get(gap) or re.sub("coloured$", "colour", gap)


def gaps_in(text: str) -> set[str]:
    return {gap.lower() for gap in _GAP.findall(text)}


def gap_fault(translation: str, english: Sequence[str], needed: set[str], only_choices: bool = False) -> str:
    """What is wrong, or "". `english` has the sentence's forms, and `needed` the gaps that can't be left out."""
    chosen = {found[1].lower() for found in CHOICE.finditer(translation)}
    if odd := sorted(chosen - KIT_WORDS.keys()):
        return f"{{{odd[0]}|…|…}} is no choice. Only {{box|…|…}}, {{bead|…|…}} and {{take|…|…}} are."
    plain = CHOICE.sub("", translation)
    if stray := re.search(r"\{[^{}]{0,30}\}?|\}", _GAP.sub("", plain)):
        return f"Can't read {stray[0]!r}. A gap is written like {{box}}, and a choice like {{box|le|la}}."
    given = set().union(*map(gaps_in, english))
    allowed = set() if only_choices else given | KIT_WORDS.keys() | {f"{g}ed" for g in given if g.endswith("colour")}
    if wrong := sorted(gaps_in(plain) - allowed):
        offer = nearest(wrong[0], allowed, 1) or sorted(given)
        way_out = f"Use {_written(offer, 'or')}, and leave its name in English." if offer else "Take it out."
        return f"It can't have the gap {{{wrong[0]}}}. {way_out}"
    used = set(map(_thing, gaps_in(plain) | chosen))
    missing = sorted(gap for gap in needed if _thing(gap) not in used)
    return f"It lacks {_written(missing, 'and')}." if missing else ""


def _written(gaps: Sequence[str], last_word: str) -> str:
    return listed((f"{{{gap}}}" for gap in gaps), last_word)
