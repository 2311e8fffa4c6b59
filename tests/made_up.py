"""A made-up language, to show what does not come from the catalogue."""

import io
import re
from gettext import NullTranslations

from babel.messages.pofile import read_po

GREEK = str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβψδεφγηιξκλμνοπϑρστθωςχυζ")


class MadeUp(NullTranslations):
    """Writes in Greek letters. Like a real translator, it knows only the sentences that were extracted."""

    def __init__(self, catalogue):
        super().__init__()
        self.known = {message.id for message in read_po(io.StringIO(catalogue))}

    def gettext(self, message):
        return self._greek(message) if message in self.known else message

    def ngettext(self, one, many, count):
        text = one if count == 1 else many
        return self._greek(text) if (one, many) in self.known else text

    def _greek(self, text):
        return re.sub(
            r"\{\w+\}|\w+", lambda part: part[0] if "{" in part[0] else part[0].lower().translate(GREEK), text
        )


def english_in(text, a_kit, *names):
    """A kit's title and words are its file's to give, and marks and names are not English."""
    own = " ".join([a_kit.title, *a_kit.words.gaps.values(), *names]).lower()
    return set(re.findall(r"[a-z]{3,}", text.lower())) - set(re.findall(r"[a-z]+", own))
