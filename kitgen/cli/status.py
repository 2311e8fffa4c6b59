"""status."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from kitgen.base.text import counted, listed, sentence
from kitgen.cli.options import Book, Json, Name
from kitgen.cli.terminal import bold, say, show_json, show_table
from kitgen.learning.pooling import simulated_in_score
from kitgen.learning.state import MachineState, Score
from kitgen.learning.steps import beads_in_words, death_text
from kitgen.logbook.book import Logbook
from kitgen.logbook.status import ClassStatus, Status
from kitgen.logbook.summary import chance_in_brief, outlook, own_record_note, pooling_notes, training_note

_MOST_CHANGES = 12


def status_command(
    name: Name,
    full: Annotated[bool, Option("--full", help="List what every box should hold, for a stock-take.")] = False,
    as_json: Json = False,
    book: Book = None,
) -> None:
    """Show the score, the contents, what has been learnt and what to recount."""
    with Logbook(book) as logbook:
        status = logbook.get(name).status()
    if as_json:
        show_json(status.to_json())
        return
    state = _show_class(status) if isinstance(status, ClassStatus) else _show_machine(status)
    if full:
        print(bold("\nStock-take" + ("" if state.tracked else " (approximate)")))
        rows = [(box.id, sum(counts := state.counts(box)), beads_in_words(box, counts)) for box in state.kit.boxes]
        show_table([(sentence(state.kit.words.box), "Total", "Holds"), *rows], "  ")


def _score_line(score: Score, states: Sequence[MachineState]) -> str:
    simulated = simulated_in_score(states)
    line = f"{counted(score.games, 'game')}: {score}." + (f" Simulated: {simulated:,} of them." if simulated else "")
    return f"{line} {training_note(sum(state.training_games for state in states))}".strip()


def _show_outlook(status: Status) -> None:
    say(death_text(status.state) if status.state.died and status.odds else outlook(status))
    if (lines := status.losing_lines) and not status.state.died:
        print("The likeliest games that still beat it:", *(f"  {line}" for line in lines), sep="\n")


def _show_machine(status: Status) -> MachineState:
    state = status.state
    kit, words = state.kit, state.kit.words
    print(bold(f"{status.name}{f' ({status.team_name})' if status.team_name else ''}: {kit.title_with_bag}"))
    say(_score_line(state.score, [state]))
    say(f"{'' if state.tracked else 'About '}{words.of_beads(state.beads)}; it had {kit.beads:,} when new.")
    if empty := state.empty_boxes:
        say(f"Empty {words.boxes}: {listed((box.id for box in empty), most=30)}.")
    _show_outlook(status)
    changes = {box: [now - new for now, new in zip(state.counts(box), box.start, strict=True)] for box in kit.boxes}
    changed = sorted((box for box in changes if any(changes[box])), key=lambda box: -sum(map(abs, changes[box])))
    if changed:
        most = f", most of all these (--full lists every {words.box})" if changed[_MOST_CHANGES:] else ""
        say(f"Changed since new: {words.of_boxes(len(changed))}{most}.")
    for box in sorted(changed[:_MOST_CHANGES], key=kit.boxes.index):
        moved = ", ".join(f"{colour} {n:+,}" for colour, n in zip(box.colours, changes[box], strict=True) if n)
        say(f"{sentence(kit.named(box))}: {moved}", "  ")
    if recount := status.recount:
        say(f"{sentence(words.boxes)} to recount: {listed(recount)}. Use `kitgen count NAME BOX red=2 …`.")
    if not state.tracked:
        say("When the contents are right again, run `kitgen count NAME --done`.")
    return state


def _show_class(status: ClassStatus) -> MachineState:
    kit, pooled = status.kit, status.pooling.state
    print(bold(f"{status.name}: {kit.title_with_bag}, {counted(len(status.teams), 'team')}"))
    say(_score_line(status.score, [team.state for team in status.teams]))
    rows = [
        (
            number,
            team.team_name,
            team.state.score.games,
            *team.state.score,
            chance_in_brief(team),
            " ".join(team.state.recount[:5]),
        )
        for number, team in enumerate(status.teams, 1)
    ]
    show_table([("Team", "Name", "Games", "Won", "Drawn", "Lost", "Chance of losing", "Recount"), *rows], "  ")
    print(bold(f"\nThe pooled machine has {kit.words.of_beads(pooled.beads)}, from {kit.beads:,}."))
    if status.own:
        say(own_record_note(status.own))
    _show_outlook(status.pooled)
    if pooled.rule.last_only and pooled.beads < kit.beads:
        print(f"To build it from a new machine, {kit.words.take} these:")
        for box in kit.boxes:
            if any(gone := tuple(new - now for new, now in zip(box.start, pooled.counts(box), strict=True))):
                print(f"  {sentence(kit.named(box))}: {beads_in_words(box, gone)}")
    elif pooled.touched and not pooled.rule.last_only:
        say("To build it, add --full for its contents, or print them with `kitgen print --from NAME`.")
    for note in pooling_notes(status):
        say(note)
    return pooled
