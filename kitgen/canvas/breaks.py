"""Where text may be cut: between the letters that a reader sees, and at the end of a line."""

from functools import cache, lru_cache
from unicodedata import east_asian_width

from uniseg.graphemecluster import GCB, grapheme_cluster_break, grapheme_clusters
from uniseg.linebreak import LineBreak, line_break, line_break_boundaries

_HANGUL = {LineBreak.H2, LineBreak.H3, LineBreak.JL, LineBreak.JV, LineBreak.JT}
#: In Thai and Lao, the vowels that come before their letter, and the signs that come after it.
_LEADING, _TRAILING = "เแโใไເແໂໃໄ", "ะาๅๆฯະາໆ"


def clusters(text: str) -> tuple[str, ...]:
    """Each letter with its marks, each conjunct, and each emoji however many parts it has."""
    # uniseg is slow, and most lines have no letter that could join another.
    return tuple(text if all(map(_stands_alone, text)) else grapheme_clusters(text))


@cache
def _stands_alone(letter: str) -> bool:
    return grapheme_cluster_break(letter) in (GCB.OTHER, GCB.LV, GCB.LVT)


def _is_unspaced(letter: str) -> bool:
    """Chinese and Japanese letters are. Korean's are as wide, but it has spaces between its words."""
    return east_asian_width(letter) in ("W", "F") and line_break(letter) not in _HANGUL


@lru_cache(maxsize=4096)
def pieces(word: str, too_long: bool) -> tuple[str, ...]:
    """A run of text with no spaces, cut where Unicode lets a line end, but never inside a word or a move like a1-a2.

    Thai and its neighbours would need a dictionary, so they are cut between letters, and only if they must be.
    """
    allowed, guess = set(line_break_boundaries(word)), too_long and "\u200b" not in word

    def may_cut(place: int) -> bool:
        before, after = word[place - 1], word[place]
        if line_break(before) == line_break(after) == LineBreak.SA:
            return guess and before not in _LEADING and after not in _TRAILING
        return place in allowed and (before == "\u200b" or _is_unspaced(before) or _is_unspaced(after))

    found, start = [""], 0
    for cluster in clusters(word):
        if start and may_cut(start):
            found.append("")
        found[-1] += cluster
        start += len(cluster)
    return tuple(found)
