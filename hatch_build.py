"""Compiles kitgen's translations whenever it is built or installed, so that no .mo file is kept in git."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):  # type: ignore[type-arg]  # Their number varies by version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Each goes beside its .po file, where an editable install reads it and a wheel takes it from.
        for path in Path(self.root, "templates", "languages").glob("*.po"):
            with path.open("rb") as typed, path.with_suffix(".mo").open("wb") as compiled:
                write_mo(compiled, read_po(typed, abort_invalid=True))
