"""The pooled machine: what a whole class has learnt, in one set of boxes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kitgen.kits.kit import Kit
from kitgen.learning.events import Count, Draw, Event, GameRecord
from kitgen.learning.state import MachineState, Score

#: These stand in a team's place for a class's own calls and games. Files have them, so they are never translated.
CALLED_OUT, WHOLE_CLASS = "Called out", "Whole class (projector)"


class Slip(NamedTuple):
    """A good move was taken away or called out, which no rightly played game can lead to."""

    team: str
    box: str
    colour: str


class Pooled(NamedTuple):
    state: MachineState
    slips: list[Slip]
    #: The teams that could not be pooled, as they learn by another rule.
    left_out: list[str]


def total_score(states: Mapping[str, MachineState]) -> Score:
    return Score(*map(sum, zip(*(state.score for state in states.values()), strict=True)))


def simulated_in_score(states: Iterable[MachineState]) -> int:
    return sum(state.simulated_games - state.training_games for state in states)


def calls_in(events: Sequence[Event]) -> list[Draw]:
    """Each move that a count sets to none, once."""
    counts = ((event.box, event.beads) for event in events if isinstance(event, Count) and not event.is_thinning)
    return list(dict.fromkeys(Draw(box, colour) for box, beads in counts for colour, n in beads.items() if not n))


def games_in(events: Sequence[Event]) -> list[GameRecord]:
    return [event for event in events if isinstance(event, GameRecord)]


def pool(kit: Kit, teams: Mapping[str, MachineState], own: Sequence[Event] = ()) -> Pooled:
    """The teams, then the class's `own` calls, then its own games. Those change the beads, and never the score."""
    pooled = _pool_teams(kit, teams)
    state, slips = pooled.state, list(pooled.slips)
    for box, colour in calls_in(own) if state.rule.last_only else ():
        if kit.losing_moves[box][kit.by_id[box].colours.index(colour)]:
            state = state.after(Count(box, {colour: 0}))
        else:
            slips.append(Slip(CALLED_OUT, box, colour))
    for game in games_in(own):
        state = state.after(game)
    return Pooled(replace(pooled.state, touched=state.touched), slips, pooled.left_out)


def _pool_teams(kit: Kit, teams: Mapping[str, MachineState]) -> Pooled:
    """A team with games that have only a result brings all that is known of its other games."""
    rules = [state.rule for state in teams.values()]
    rule = max(rules, key=rules.count, default=kit.rule)
    left_out = [team for team, state in teams.items() if state.rule.last_only != rule.last_only]
    joined = {team: state for team, state in teams.items() if team not in left_out}
    touched, slips = {}, []
    for box_id in sorted({box for state in joined.values() for box in state.touched}):
        box = kit.by_id[box_id]
        counts = list(box.start)
        for team, state in joined.items():
            if not rule.last_only:
                for slot, change in enumerate(state.earned.get(box_id, ())):
                    counts[slot] += change
                continue
            for slot, left in enumerate(state.counts(box)):
                if kit.losing_moves[box_id][slot]:
                    counts[slot] = min(counts[slot], left)
                elif left < box.start[slot]:
                    slips.append(Slip(team, box_id, box.colours[slot]))
        touched[box_id] = tuple(max(0, count) for count in counts)
    simulated = simulated_in_score(joined.values())
    state = replace(MachineState(kit, rule), touched=touched, score=total_score(joined), simulated_games=simulated)
    return Pooled(state, slips, left_out)
