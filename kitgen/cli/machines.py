"""new, machines, log, undo, count and rule."""

from typing import Annotated

from typer import Argument, BadParameter, Option

import kitgen
from kitgen.cli.options import Book, Colours, Empty, Name, ResultsFor, Rewards, Start
from kitgen.cli.terminal import bold, say, show_table, warn
from kitgen.learning.pooling import total_score
from kitgen.learning.reading import split_words
from kitgen.learning.referee import Referee
from kitgen.learning.steps import beads_in_words, death_text, rule_in_words, steps_between
from kitgen.logbook.book import Logbook
from kitgen.logbook.machine import Class, Logged
from kitgen.text import counted, listed, sentence


def new_command(
    name: Annotated[str, Argument(metavar="NAME", help="What to call the machine or the class.")],
    kit_name: Annotated[
        str, Option("--kit", metavar="KIT", help="A kit's name, or a kit file such as a pack's kit.toml.")
    ],
    teams: Annotated[int | None, Option(metavar="N", help="Start a class of N machines: NAME/1, NAME/2, ….")] = None,
    names: Annotated[str, Option(metavar="Owls,Foxes,…", help="The teams' own names, in order.")] = "",
    book: Book = None,
    start: Start = None,
    rewards: Rewards = None,
    empty: Empty = None,
    colours: Colours = None,
) -> None:
    """Start a machine, or a class of them, in the logbook."""
    kit = kitgen.load_kit(kit_name, start=start, rewards=rewards, empty=empty, colours=colours)
    size = f"{kit.title}, {kit.words.of_boxes(len(kit.boxes))} and {kit.words.of_beads(kit.beads)}"
    with Logbook(book) as logbook:
        if teams is None and not names:
            name = logbook.new(name, kit).name
            say(f"Started {name}: {size}.\nNext: kitgen referee {_quoted(name)}")
        else:
            group = logbook.new_class(name, kit, teams, [team for team in names.split(",") if team.strip()])
            say(f"Started the class {group.name}: {counted(len(group.machines), 'team')}, each with {size}.")
            say(f"Next, for a sheet to fill in and import: kitgen export {_quoted(group.name)} --out results.xlsx")
        say(f"The logbook is {logbook.path}")


def _quoted(name: str) -> str:
    return f'"{name}"' if " " in name else name


def machines_command(book: Book = None) -> None:
    """List the machines and classes in the logbook."""
    with Logbook(book) as logbook:
        rows = []
        for entry in logbook.machines():
            states = {machine.name: machine.state for machine in entry.machines}
            score, simulated = total_score(states), sum(state.simulated_games for state in states.values())
            teams = len(states) if isinstance(entry, Class) else ""
            rows.append((entry.name, entry.kit.name, teams, score.games, *score, simulated or ""))
        if rows:
            show_table([("Name", "Kit", "Teams", "Games", "Won", "Drawn", "Lost", "Simulated"), *rows])
        else:
            say("There are no machines yet. Start one with: kitgen new NAME --kit hexapawn")
        say(f"The logbook is {logbook.path}")


def show_logged(logged: Logged, headline: str, steps: bool = True) -> None:
    """Who won, what to do with the beads, and anything that has just come about."""
    before, after, words = logged.before, logged.after, logged.after.kit.words
    print(bold(headline))
    for step in logged.steps if steps else ():
        say(step, "  ")
    print(f"The machine so far: {logged.score}.")
    for warning in logged.warnings:
        warn(f"{warning} Recount it, and use `kitgen count`.")
    if before.tracked and not after.tracked:
        say(f"A result alone doesn't say which {words.beads} moved, so the contents are now approximate.")
    if logged.became_unbeatable:
        print(bold("The machine is now unbeatable!"))
    if after.died and after.tracked:
        say(death_text(after.kit))


def log_command(
    name: Name,
    moves: Annotated[str, Option(metavar='"a1-a2 b3-b2 …"', help="Every move; the last may be resign.")] = "",
    beads: Annotated[str, Option(metavar='"A1 red B3 green"', help="The beads left beside the boxes.")] = "",
    eaten: Annotated[str, Option(metavar='"B3 green"', help="The sweet eaten, or none (eat-last only).")] = "",
    winner: Annotated[str, Option(metavar="WHO", help="machine, human or draw.")] = "",
    winners: Annotated[str, Option(metavar='"human machine …"', help="Several results alone.")] = "",
    results_for: ResultsFor = None,
    book: Book = None,
) -> None:
    """Record a finished game from its moves, its beads or its result."""
    if bool(winners) == bool(moves or beads or eaten or winner):
        raise BadParameter("Give --moves, --beads, --eaten or --winner; or --winners by itself.")
    with Logbook(book) as logbook:
        machine = logbook.machine(name)
        if winners:
            logged = machine.log_winners(split_words(winners), results_for)
        else:
            logged = machine.log(moves, beads, winner, eaten, results_for)
    game = logged.games[-1]
    if len(logged.games) > 1:
        headline = f"Recorded {counted(len(logged.games), 'game')}."
    elif ending := Referee.replay(machine.kit, game.moves).ending:
        headline = f"Game {game.number}. {ending.text}"
    else:
        headline = f"Game {game.number}. {'A draw' if game.winner == 'draw' else f'The {game.winner} wins'}."
    show_logged(logged, headline)


def undo_command(name: Name, book: Book = None) -> None:
    """Take back the last game, count, rule change or whole import."""
    with Logbook(book) as logbook:
        target = logbook.get(name)
        undone = target.undo()
    say(f"Took back {undone.what}.")
    for step in undone.steps or [f"No {target.kit.words.beads} need to move."]:
        say(step, "  ")


def count_command(
    name: Name,
    box: Annotated[str, Argument(metavar="[BOX]", help="A box's ID or code.", show_default=False)] = "",
    beads: Annotated[
        list[str] | None, Argument(metavar="[COLOUR=N]...", help="Other colours stay as they are.")
    ] = None,
    done: Annotated[bool, Option("--done", help="Declare the recorded contents right again.")] = False,
    reset: Annotated[bool, Option("--reset", help="Set every box back to new; the score stays.")] = False,
    book: Book = None,
) -> None:
    """Set a box to what is really in it."""
    if bool(box or done) == reset:
        raise BadParameter("Give a box and its counts, such as B3 red=2 green=0; or --done; or --reset by itself.")
    with Logbook(book) as logbook:
        machine = logbook.machine(name)
        kit = machine.kit
        if box:
            state, counted_box = machine.count(box, " ".join(beads or ())), kit.box(box)
            held = beads_in_words(counted_box, state.counts(counted_box))
            say(f"{sentence(kit.named(counted_box))} now holds {held}.")
            if state.recount and not done:
                say(f"Still to recount: {listed(state.recount)}.")
        if done:
            say(f"The contents count as exact again: {kit.words.of_beads(machine.count_done().beads)}.")
        if reset:
            steps = steps_between(machine.state, machine.reset())
            say(f"Every {kit.words.box} is recorded as new.{' To match the record:' if steps else ''}")
            for step in steps:
                say(step, "  ")


def rule_command(name: Name, rewards: Rewards = None, empty: Empty = None, book: Book = None) -> None:
    """Show the learning rule, or change it for games from now on."""
    with Logbook(book) as logbook:
        target = logbook.get(name)
        changing = rewards is not None or empty is not None
        rule = target.change_rule(rewards, empty) if changing else target.state.rule
    print(bold(f"{'From now on' if changing else 'The rule'}: --rewards {rule.rewards_text} --empty {rule.empty}"))
    for line in rule_in_words(target.kit, rule):
        say(line, "  ")
