"""Where text may be cut: between the letters that a reader sees, and at the end of a line."""

from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import LineBreak, line_break, line_break_boundaries

#: Korean has spaces between its words, so they stay whole.
_HANGUL = {LineBreak.H2, LineBreak.H3, LineBreak.JL, LineBreak.JV, LineBreak.JT}
#: In Thai and Lao, the vowels that come before their letter, and the signs that come after it.
_LEADING, _TRAILING = "เแโใไເແໂໃໄ", "ะาๅๆฯະາໆ"


def clusters(text: str) -> list[str]:
    """Each letter with its marks, each conjunct, and each emoji however many parts it has."""
    return list(grapheme_clusters(text))


def pieces(word: str, too_long: bool) -> list[str]:
    """A word with no spaces, cut wherever Unicode lets a line end.

    Thai and its neighbours would need a dictionary, so they are cut between letters, and only if they must be.
    """
    allowed, guess = set(line_break_boundaries(word)), too_long and "\u200b" not in word

    def may_cut(place: int) -> bool:
        before, after = word[place - 1], word[place]
        kinds = {line_break(before), line_break(after)}
        if kinds == {LineBreak.SA}:
            return guess and before not in _LEADING and after not in _TRAILING
        return place in allowed and not kinds <= _HANGUL

    found, start = [""], 0
    for cluster in clusters(word):
        if start and may_cut(start):
            found.append("")
        found[-1] += cluster
        start += len(cluster)
    return found
