"""Running a simulation in batches, so that more runs take more time but no more memory."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from kitgen.base.limits import MAX_GAMES_A_RUN, MAX_GAMES_IN_ALL, MAX_TEAMS, check_range, check_seed, whole
from kitgen.errors import KitgenError, LimitError
from kitgen.kits.kit import Kit
from kitgen.learning.opponents import Opponent
from kitgen.learning.players import OpponentChoice, Player, name_of, player_for
from kitgen.learning.state import HasState, MachineChoice, MachineState, even_moments, state_of
from kitgen.simulator.batch import Batch
from kitgen.simulator.deal import deal
from kitgen.simulator.forecast import RESULTS, Forecast, Spread
from kitgen.simulator.intervals import mean_interval, share_interval
from kitgen.simulator.long_runs import FewMachines, FewPairs
from kitgen.simulator.tables import LOST, Ints, KitTables

_BATCH = 10_000
_BATCH_SLOTS = 28_000_000
_FEW = 12
_WATCHED = 300
_SAMPLED = 2500
_ODDS_AT_ONCE = 250
_RESULTS_AT_ONCE = 100_000
_MOST_MOMENTS = 220

Engine = Batch | FewMachines | FewPairs


def check_size(games: int, runs: int, teams: int = 1, seed: int = 1) -> tuple[int, int, int, int]:
    """Returns them as plain ints."""
    games, runs, teams, seed = map(whole, ("`games`", "`runs`", "`teams`", "`seed`"), (games, runs, teams, seed))
    check_range("games in a run", games, MAX_GAMES_A_RUN)
    check_range("runs", runs, MAX_GAMES_IN_ALL)
    check_range("teams", teams, MAX_TEAMS)
    if games * runs * teams > MAX_GAMES_IN_ALL:
        raise LimitError(
            f"That is {games * runs * teams:,} games in all, and the limit is {MAX_GAMES_IN_ALL:,}. "
            "Ask for fewer runs or games."
        )
    check_seed(seed)
    return games, runs, teams, seed


def check_cards(player: Player) -> None:
    if not isinstance(player, Opponent):
        raise KitgenError(f"{name_of(player)} can't follow challenge cards. Use them with casual, random or perfect.")
    if player.style == "coach":
        raise KitgenError("The coach needs no challenge cards. Use them with casual, random or perfect.")


def simulate(
    machine: MachineChoice,
    opponent: OpponentChoice = "random",
    *,
    games: int = 220,
    runs: int = 1000,
    seed: int = 1,
    skill: float | None = None,
    teams: int = 1,
    cards: bool = False,
    progress: Callable[[int], None] = lambda games: None,
) -> Forecast:
    """Train `runs` simulated machines for `games` games each, and sum up what happens.

    `machine` is a kit, its name or its file; or a machine, a class or a state to go on from, which is not changed.
    `opponent` is "random", "casual", "perfect" or "coach"; a kit or machine for the other side, which learns too;
    or a function from a position and its legal moves to a move. With `teams`, each run is a whole class.
    `progress` is told how many more games have been played.
    """
    games, runs, teams, seed = check_size(games, runs, teams, seed)
    state = state_of(machine)
    player = player_for(state.kit, opponent, skill)
    if cards:
        check_cards(player)
    kit, tables, machines = state.kit, KitTables(state.kit), runs * teams
    moments = even_moments(games, _MOST_MOMENTS)
    # Histograms over all machines: how many won, drew and lost so many, or were unbeatable after so many.
    tallies = np.zeros((len(RESULTS) + 1, games + 1), dtype=np.int64)
    pooled = np.zeros(len(moments))
    sample: tuple[Ints, Ints, Ints] | None = None
    died = rivals_died = 0
    for batch in _batches(tables, state, player, machines, games, seed, teams, cards):
        scores = np.zeros((len(RESULTS), batch.size), dtype=np.int32)
        history = np.zeros((len(moments), len(RESULTS), 0 if sample else min(batch.size, _SAMPLED)), dtype=np.int32)
        last_loss = np.zeros(batch.size, dtype=np.int32)
        for moment, (played, until) in enumerate(pairwise([0, *moments])):
            if until:
                _play(batch, range(played + 1, until + 1), scores, last_loss, progress)
                history[moment] = scores[:, : history.shape[2]]
            if isinstance(batch, Batch) and teams > 1:
                pooled[moment] += tables.unbeatable(pooled_counts(batch, state)).sum()
        for result in range(len(RESULTS)):
            np.add.at(tallies[result], scores[result], 1)
        for first in range(0, batch.size, _ODDS_AT_ONCE):
            some = slice(first, first + _ODDS_AT_ONCE)
            counts = batch.counts(some)
            # An unbeatable machine stays so, and it became so at its last loss.
            np.add.at(tallies[-1], last_loss[some][tables.unbeatable(counts)], 1)
            died += int(tables.died(counts).sum())
            if batch.rival:
                rivals_died += int(batch.rival.tables.died(batch.rival.counts(some)).sum())
        sample = sample or (history, np.array(batch.spares), np.array(batch.fullest))
        del batch
    assert sample is not None
    spares, fullest = (np.quantile(part, 0.9, axis=0, method="higher").tolist() for part in sample[1:])
    intervals = {name: mean_interval(tallies[n].tolist()) for n, name in enumerate(RESULTS)}
    intervals |= {
        "unbeatable": share_interval(int(tallies[-1].sum()), machines),
        "died": share_interval(died, machines),
    }
    if isinstance(player, MachineState):
        intervals["opponent_died"] = share_interval(rivals_died, machines)
    if teams > 1:
        intervals["pooled_unbeatable"] = share_interval(int(pooled[-1]), runs)
    return Forecast(
        kit=state.kit_in_force,
        opponent=name_of(player),
        games=games,
        runs=runs,
        seed=seed,
        teams=teams,
        cards=cards,
        mean={name: float(tallies[n] @ np.arange(games + 1)) / machines for n, name in enumerate(RESULTS)},
        spread={name: Spread.of(tallies[n], machines) for n, name in enumerate(RESULTS)},
        unbeatable_share=int(tallies[-1].sum()) / machines,
        games_until_unbeatable=Spread.of(tallies[-1], machines),
        died=died / machines,
        spares=dict(zip(kit.colours, spares, strict=True)),
        fullest=dict(zip(kit.by_id, fullest, strict=True)),
        moments=moments,
        history=sample[0],
        pooled=(pooled / runs).tolist() if teams > 1 else [],
        intervals=intervals,
        opponent_died=rivals_died / machines if isinstance(player, MachineState) else None,
        label=kit.name,
        machine=machine.name if isinstance(machine, HasState) else "",
        rival=player.kit_in_force if isinstance(player, MachineState) else None,
    )


def games_to_allow(kit: Kit, teams: int, runs: int, share: float, step: int, most: int) -> int | None:
    """The games each, in steps, until so many pooled machines are unbeatable; casual players follow the cards."""
    tables, state = KitTables(kit), MachineState.new(kit)
    batches = list(_batches(tables, state, Opponent("casual"), runs * teams, most, 1, teams, True))
    for games in range(step, most + 1, step):
        unbeatable = 0
        for batch in batches:
            assert isinstance(batch, Batch)
            batch.play(step)
            unbeatable += int(tables.unbeatable(pooled_counts(batch, state) if teams > 1 else batch.counts()).sum())
        if unbeatable >= share * runs:
            return games
    return None


def _play(batch: Engine, games: range, scores: Ints, last_loss: Ints, progress: Callable[[int], None]) -> None:
    """Play the games with these numbers, and add their results to each machine's tallies."""
    at_once = max(1, _RESULTS_AT_ONCE // batch.size)
    for first in range(0, len(games), at_once):
        numbers = np.array(games[first : first + at_once], dtype=np.int32)
        results = batch.play(len(numbers))
        for result in range(len(RESULTS)):
            scores[result] += (results == result).sum(axis=0, dtype=np.int32)
        np.maximum(last_loss, ((results == LOST) * numbers[:, None]).max(axis=0), out=last_loss)
        progress(results.size)


def _batches(
    tables: KitTables,
    state: MachineState,
    opponent: Player,
    machines: int,
    games: int,
    seed: int,
    teams: int,
    cards: bool,
) -> Iterator[Engine]:
    is_coach = isinstance(opponent, Opponent) and opponent.style == "coach"
    if machines <= _FEW and teams == 1 and not cards and not is_coach:
        if isinstance(opponent, Opponent):
            yield FewMachines(tables, state, opponent, machines, seed)
            return
        if isinstance(opponent, MachineState):
            yield FewPairs(tables, state, opponent, machines, seed)
            return
    # Freeing one large block teaches glibc to keep freed memory. Otherwise it hands each game's working
    # arrays back to the system, and fetching them again takes a quarter of the time.
    np.empty(16_000_000, dtype=np.int8)
    slots = tables.start.size
    if isinstance(opponent, MachineState):
        slots += sum(len(box.moves) for box in opponent.kit.boxes)
    most = min(_ODDS_AT_ONCE if is_coach else _BATCH, _BATCH_SLOTS // slots)
    size = max(1, most if teams == 1 else min(most // teams, _ODDS_AT_ONCE)) * teams
    dice, dealt = np.random.Generator(np.random.SFC64(seed)), deal(state.kit) if cards else None
    for done in range(0, machines, size):
        here = min(size, machines - done)
        yield Batch(tables, state, opponent, here, games, dice, 0 if done else min(here, _WATCHED), teams, dealt)


def pooled_counts(batch: Batch, state: MachineState) -> Ints:
    """Each class's pooled machine. Simulated teams make no slips."""
    if state.rule.last_only:
        counts: Ints = batch.counts().reshape(batch.boxes, batch.slots, -1, batch.teams).min(axis=3)
    else:
        counts = np.maximum(0, batch.first + batch.earned[:, :-1, :-1]).transpose(1, 2, 0)
    empty = counts.sum(axis=1, keepdims=True) == 0
    return np.where(empty & state.rule.refills, batch.tables.start[:, :, None], counts)
