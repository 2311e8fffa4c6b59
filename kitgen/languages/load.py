"""Finding a language by its code, its name or its file."""

import os
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from kitgen.base.files import TEMPLATES
from kitgen.base.text import listed
from kitgen.errors import KitgenError, UnknownNameError
from kitgen.languages.catalogue import ENGLISH, Language
from kitgen.languages.codes import NAMES, code_in

FOLDER = TEMPLATES / "languages"

#: A code, a name or a translator's file. None is KITGEN_LANGUAGE, or else English.
LanguageChoice = Language | Path | str | None


def load_language(choice: LanguageChoice = None) -> Language:
    """A language that comes with kitgen, or a translator's file, which is checked now."""
    if isinstance(choice, Language):
        return choice
    if choice is None:
        choice = os.environ.get("KITGEN_LANGUAGE", "").strip() or "en"
    if isinstance(choice, str) and (code := code_in(choice)).partition("_")[0] in NAMES:
        return _shipped(code)
    if (path := Path(choice)).suffix or os.path.isfile(path):  # noqa: PTH113  # Path.is_file raises on a long name.
        from kitgen.languages.po_files import read_language

        return read_language(path)
    names = listed((f"{code} ({english})" for code, (english, _) in NAMES.items()), "or")
    raise UnknownNameError(
        f"There is no language {str(choice)[:80]!r}. For --language or KITGEN_LANGUAGE, choose from {names}, "
        "or name a translator's .po file. `kitgen templates FOLDER --language CODE` starts one."
    )


@cache
def _shipped(code: str) -> Language:
    """From the .mo file that hatch_build.py made, which takes a millisecond to read and needs no Babel."""
    if (base := code.partition("_")[0]) == "en":
        return ENGLISH
    if not (path := FOLDER / f"{base}.mo").exists():
        raise KitgenError(f"{path} is missing. Installing makes it, so in the kitgen folder, run: pip install -e .")
    with path.open("rb") as file:
        return Language(code, GNUTranslations(file), code)


def languages_with(first: Language) -> list[Language]:
    """This one, and then those that come with kitgen, less any that it replaces."""
    return [first, *(_shipped(code) for code in NAMES if code != first.base)]
