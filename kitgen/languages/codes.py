"""Languages' codes and names."""

import re

from kitgen.base.text import folded, sentence
from kitgen.languages.catalogue import Language

#: The languages that come with kitgen: each one's name in English, and in itself.
NAMES = {
    "en": ("English", "English"),
    "fr": ("French", "Français"),
    "de": ("German", "Deutsch"),
    "es": ("Spanish", "Español"),
}
#: `fr`, `pt-BR`, `zh_Hant_TW`, or a system's `de_AT.UTF-8`.
_CODE = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]{2,4}){0,2})(?:\.utf-?8)?")
_WITHOUT_ACCENTS = str.maketrans("çñ", "cn")


def code_in(text: str) -> str:
    """Babel's code for a typed code or a shipped language's name, or "" if it is neither."""
    word = folded(text).translate(_WITHOUT_ACCENTS)
    for code, names in NAMES.items():
        if word in (code, *(folded(name).translate(_WITHOUT_ACCENTS) for name in names)):
            return code
    if not (found := _CODE.fullmatch(word)):
        return ""
    from babel import Locale, UnknownLocaleError

    parts = re.split("[-_]", found[1])
    # A region that Babel doesn't know still has the language's usual formats.
    for candidate in (parts, parts[:1]):
        try:
            return str(Locale.parse("_".join(candidate)))
        except (ValueError, UnknownLocaleError):
            continue
    return ""


def own_name(language: Language) -> str:
    """Such as `Deutsch`, for a menu."""
    if names := NAMES.get(language.base):
        return names[1]
    from babel import Locale

    is_known = language.formats == language.code
    return sentence((is_known and Locale.parse(language.code).get_display_name()) or language.tag)
