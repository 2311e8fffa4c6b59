"""The built-in kits' titles and descriptions in translation. A user's own print as typed."""

import re

from kitgen.kits.recipe import Words
from kitgen.languages.catalogue import KIT_NAME, filled, translated


def as_message(text: str, words: Words) -> tuple[str, dict[str, str]]:
    """A title as a catalogue message, and the values for its gaps.

    The `4×3` in `Pawns 4×3` and the `19 cups` in `Hexapawn with 19 cups` become gaps, as both can vary.
    """
    found = re.search(rf"(?P<size>\d+×\d+)|(?P<number>\d+) {re.escape(words.boxes)}\b", text)
    if not found:
        return text, {}
    gap = "{size}" if found["size"] else "{number} {boxes}"
    return text.replace(found[0], gap), found.groupdict("")


def printed_text(text: str, words: Words) -> str:
    message, gaps = as_message(text, words)
    translation = translated(message, KIT_NAME)
    return text if translation == message else filled(translation, words.gaps | gaps)
