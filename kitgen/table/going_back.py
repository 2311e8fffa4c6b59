"""What to do with the real beads when a game goes back: by an entry, to its start, or from its end."""

from functools import reduce

from kitgen.base.text import listed
from kitgen.learning.events import Count, GameRecord
from kitgen.learning.referee import Referee
from kitgen.learning.state import MachineState
from kitgen.learning.steps import steps_between, surprise_texts


def bead_in_hand(game: Referee) -> list[str]:
    """The referee has asked for a draw, so a bead may be out that it has not been told of."""
    if not game.found:
        return []
    return [f"If you have just drawn from {game.kit.named(game.found.box)}, put that {game.kit.words.bead} back."]


def steps_to_abandon(state: MachineState, game: Referee) -> list[str]:
    beads = listed(f"{colour} in {state.kit.named(box)}" for box, colour in game.draws)
    return [*([f"Put back {beads}."] if beads else []), *_recounts(state, game, since=0)]


def steps_to_undo(state: MachineState, game: Referee, earlier: Referee) -> list[str]:
    """`earlier` is the game without its last entry."""
    kept = len(earlier.draws)
    if game.refilled != earlier.refilled:
        return steps_between(_as_found(state, game), _as_found(state, earlier))
    back = [f"Put {colour} back in {state.kit.named(box)}." for box, colour in game.draws[kept:]]
    return [*back, *_recounts(state, game, since=kept)]


def steps_to_reopen(state: MachineState, game: Referee, earlier: Referee, thinned: list[Count]) -> list[str]:
    """`state` is from before the finished `game`, whose steps have been followed, with any thinning."""
    kit, words = state.kit, state.kit.words
    now = reduce(MachineState.after, thinned, _as_found(state, game).after(game.record()))
    steps = steps_between(now, _as_found(state, earlier))
    if out := listed(f"one {colour} from {kit.named(box)}" for box, colour in earlier.draws):
        which = "each" if earlier.draws[1:] else "it"
        steps.append(f"{'Then take' if steps else 'Take'} {out}, and lay {which} beside its {words.box} again.")
    return steps


def _as_found(state: MachineState, game: Referee) -> MachineState:
    """The boxes as the game shows them to have been: refilled, and each holding the bead that came out of it."""
    for box in map(state.kit.by_id.__getitem__, game.refilled):
        state = state.after(Count(box.id, dict(zip(box.colours, box.start, strict=True))))
    for box_id, colour in state.surprises(GameRecord("human", draws=game.draws)).items():
        state = state.after(Count(box_id, {colour: 1}))
    return state


def _recounts(state: MachineState, game: Referee, since: int) -> list[str]:
    """A confirmed surprise that is never recorded still shows that a box differs from the record."""
    draws = tuple(draw for draw in game.draws[since:] if state.tracked and draw.box not in game.refilled)
    texts = surprise_texts(state, GameRecord("human", draws=draws))
    return [f"{text} Recount it, and use `kitgen count`." for text in texts]
