"""new, machines, rename and archive."""

from typing import Annotated

from typer import Argument, Option

import kitgen
from kitgen.base.text import counted
from kitgen.cli.label_check import show_label_to_check
from kitgen.cli.options import Bag, Book, Colours, Empty, Name, Rewards, Start
from kitgen.cli.terminal import quoted, say, show_table
from kitgen.learning.pooling import total_score
from kitgen.logbook.book import Logbook
from kitgen.logbook.machine import Class, Machine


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
    bag: Bag = None,
) -> None:
    """Start a machine, or a class of them, in the logbook."""
    kit = kitgen.load_kit(kit_name, start=start, rewards=rewards, empty=empty, colours=colours, bag=bag)
    size = f"{kit.title_with_bag}, {kit.words.of_boxes(len(kit.boxes))} and {kit.words.of_beads(kit.beads)}"
    with Logbook(book) as logbook:
        if teams is None and not names:
            machine = logbook.new(name, kit)
            say(f"Started {machine.name}: {size}.")
            show_label_to_check(kit)
            if kit.recipe.is_adopted:
                say(f"If it has {kit.words.beads} in it: kitgen count {quoted(machine.name)} --sheet count.xlsx")
            say(f"Next: kitgen referee {quoted(machine.name)}")
        else:
            group = logbook.new_class(name, kit, teams, [team for team in names.split(",") if team.strip()])
            say(f"Started the class {group.name}: {counted(len(group.machines), 'team')}, each with {size}.")
            show_label_to_check(kit)
            say(f"Next, for a sheet to fill in and import: kitgen export {quoted(group.name)} --out results.xlsx")
        _say_where(logbook)


def machines_command(
    archived: Annotated[bool, Option("--archived", help="List the archived ones instead.")] = False,
    book: Book = None,
) -> None:
    """List the machines and classes in the logbook."""
    with Logbook(book) as logbook:
        rows = []
        for entry in logbook.machines(archived):
            states = {machine.name: machine.state for machine in entry.machines}
            score, simulated = total_score(states), sum(state.simulated_games for state in states.values())
            teams = len(states) if isinstance(entry, Class) else ""
            rows.append((entry.name, entry.kit.as_typed, teams, score.games, *score, simulated or ""))
        if rows:
            show_table([("Name", "Kit", "Teams", "Games", "Won", "Drawn", "Lost", "Simulated"), *rows])
        elif archived:
            say("Nothing is archived.")
        hidden = [] if archived else logbook.machines(archived=True)
        if hidden:
            say(f"Archived, and not shown: {len(hidden):,}. `kitgen machines --archived` lists them.")
        elif not (rows or archived):
            say("There are no machines yet. Start one with: kitgen new NAME --kit hexapawn")
        _say_where(logbook)


def rename_command(
    name: Name,
    new: Annotated[str, Argument(metavar="NEW", help="The new name. For a team, its number takes its name away.")],
    book: Book = None,
) -> None:
    """Rename a machine, a class or a team."""
    with Logbook(book) as logbook:
        old = logbook.get(name)
        was = old.label if isinstance(old, Machine) else old.name
        renamed = logbook.rename(name, new)
        now = renamed.label if isinstance(renamed, Machine) else renamed.name
    if now == was:
        say(f"It is called {now} already. Nothing was changed.")
        return
    which = f"{renamed.name} ({was})" if renamed.name == old.name else was
    say(f"Renamed {which} to {now}. To take that back: kitgen undo {quoted(renamed.name)}")


def archive_command(
    name: Annotated[str, Argument(metavar="NAME", help="A machine or a class.")],
    restore: Annotated[bool, Option("--restore", help="Show it in `machines` again.")] = False,
    book: Book = None,
) -> None:
    """Hide a machine or a class from `machines`. Nothing is deleted."""
    with Logbook(book) as logbook:
        changed, name = logbook.archive(name, restore), logbook.get(name).name
    if not changed:
        say(f"{name} is {'not archived' if restore else 'archived already'}. Nothing was changed.")
    elif restore:
        say(f"{name} is back in `kitgen machines`.")
    else:
        say(f"Archived {name}, with all its games. To bring it back: kitgen archive {quoted(name)} --restore")


def _say_where(logbook: Logbook) -> None:
    # Windows moves what the Microsoft Store's Python saves, and only the resolved path shows where.
    say(f"The logbook is {logbook.path.resolve()}")
