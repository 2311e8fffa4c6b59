"""Comparing two accounts of one game, each with the versions that it has had.

kitgen/page/scripts/results/versions.js does the same, and tests/fixtures/merge-cases.json holds both to it.
"""

from collections.abc import Sequence
from typing import Literal

from kitgen.learning.events import Event, GameRecord, RemovedGame
from kitgen.learning.referee import EMPTY
from kitgen.notation.reading import eaten_in

Version = Event | RemovedGame
#: What another account is, beside ours.
Verdict = Literal["same", "fuller", "newer", "stale", "contradiction"]
#: From the least detail to the most.
_FORMS = ("result", "eaten", "beads", "moves")


def detail(version: Version) -> int:
    return _FORMS.index(version.form) if isinstance(version, GameRecord) else 0


def agree(one: Version, other: Version) -> bool:
    """Whether both could be true, compared in as much detail as both have."""
    if not (isinstance(one, GameRecord) and isinstance(other, GameRecord)):
        return type(one) is type(other) and (isinstance(one, RemovedGame) or one == other)
    if (one.winner, one.simulated) != (other.winner, other.simulated):
        return False
    match _FORMS[min(detail(one), detail(other))]:
        case "eaten":
            return eaten_in(one) == eaten_in(other)
        case "beads":
            return one.draws == other.draws
        case "moves":
            return [move for move in one.moves if move != EMPTY] == [move for move in other.moves if move != EMPTY]
    return True


def only_adds_to(new: Version, old: Version) -> bool:
    return agree(new, old) and detail(new) >= detail(old)


def versions_since(ours: Sequence[Version], theirs: Sequence[Version]) -> Sequence[Version]:
    """What `theirs` has become since it was as `ours` is now; nothing, if it never was."""
    left = iter(enumerate(theirs, 1))
    passed = [next((place for place, version in left if agree(version, own)), 0) for own in ours]
    return theirs[passed[-1] :] if all(passed) else ()


def verdict(ours: Sequence[Version], theirs: Sequence[Version]) -> Verdict:
    """Each is a game's versions, oldest first. A correction or a removal wins over the version that it replaced."""
    own, other = ours[-1], theirs[-1]
    if versions_since(ours, theirs):
        return "newer"
    if agree(own, other):
        was_taken_out = any(agree(old, other) and detail(old) > detail(own) for old in ours[:-1])
        return "fuller" if detail(other) > detail(own) and not was_taken_out else "same"
    # An older export says that a game was removed, but not what it had been.
    if versions_since(theirs, ours) or _is_bare_removal(ours):
        return "stale"
    return "newer" if _is_bare_removal(theirs) else "contradiction"


def _is_bare_removal(versions: Sequence[Version]) -> bool:
    return len(versions) == 1 and isinstance(versions[0], RemovedGame)
