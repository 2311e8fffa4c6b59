"""A made-up language with longer, accented words, to show what does not come from the catalogue or does not fit."""

import re
import tempfile
from functools import cache
from pathlib import Path

from kitgen.languages.catalogue import KIT_WORD
from kitgen.languages.load import load_language
from kitgen.languages.po_files import new_catalogue
from kitgen.languages.writing import po_text, with_every_sentence

#: No plain letter is left, so any that shows is English.
_ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķłɱñóþɋřšţúʋŵẋýžÁƁÇÐÉƑĜĤÍĴĶŁḾÑÓÞǪŘŠŢÚṼŴẊÝŽ"
)


def in_made_up(text):
    """Each word grows by about a third."""

    def word(found):
        return found[0] if "{" in found[0] else found[0].translate(_ACCENTED) + "ëñïç"[: (len(found[0]) + 1) // 3]

    return re.sub(r"\{\w+\}|[A-Za-z]+", word, text)


def made_up_text():
    """A translator's file. Each sentence makes a choice, as any may."""
    catalogue = with_every_sentence(new_catalogue("nl", "nplurals=2; plural=(n != 1);"))
    for message in catalogue:
        choice = "" if message.context == KIT_WORD else "{box||}{bead||}{take||}"
        if message.pluralizable:
            message.string = tuple(in_made_up(form) + choice for form in message.id)
        elif message.id:
            message.string = in_made_up(message.id).replace("{colour} {bead}", "{coloured} {bead}") + choice
    return po_text(catalogue, "nl")


@cache
def made_up():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "made-up.po")).write_text(made_up_text(), encoding="utf-8")
        return load_language(path)


def english_in(text, *names):
    """Marks, IDs, files' names and `names` are not English."""
    words = re.findall(r"[A-Za-z]{3,}", re.sub(r"(extras/)?[\w-]+\.(pdf|csv|html|pptx|toml)\b", "", text))
    return set(words) - set(re.findall("[A-Za-z]+", " ".join(names)))
