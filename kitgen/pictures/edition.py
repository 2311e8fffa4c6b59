"""The language and the fonts that something is printed in."""

from collections.abc import Iterator
from contextlib import contextmanager

from kitgen.base.text import listed
from kitgen.canvas.typefaces import FontChoice, Typefaces
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import KIT_WORDS, speaking
from kitgen.languages.load import LanguageChoice, load_language


class Edition:
    """A language and its fonts. A bad one is refused when the Edition is made."""

    def __init__(self, language: LanguageChoice = None, font: FontChoice = None) -> None:
        self.language = load_language(language)
        self._typefaces = Typefaces(font)

    @contextmanager
    def in_use(self, kit: Kit) -> Iterator[None]:
        """Use this language and these fonts inside. Writing pages needs it too, as some shapes are made only then."""
        with speaking(self.language, kit.words.in_english), self._typefaces.in_use():
            yield

    def notes(self, kit: Kit) -> list[str]:
        """What to say once the kit's pages have been drawn."""
        notes = [*self.language.notes, *self._typefaces.notes]
        own = [repr(word) for gap, word in kit.words._asdict().items() if word not in KIT_WORDS[gap]]
        if own and self.language.base != "en":
            notes.append(
                f"The kit's own words ({listed(own)}) print as typed, so the grammar around them may be wrong. To get "
                "it right, take them out of the kit file, and change the words in the file that "
                "`kitgen templates FOLDER --language CODE` writes."
            )
        return notes
