"""count."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

import kitgen
from kitgen.base.text import listed, sentence
from kitgen.cli.options import Book, Fonts, Language, MachineName, Paper
from kitgen.cli.terminal import quoted, say, say_notes
from kitgen.learning.steps import beads_in_words, steps_between, twins_in_words
from kitgen.learning.thinning import thinnings_due
from kitgen.logbook.book import Logbook
from kitgen.logbook.machine import Machine

_MOST_SHOWN = 12


def count_command(
    name: MachineName,
    box: Annotated[str, Argument(metavar="[BOX]", help="A box's ID or code.", show_default=False)] = "",
    beads: Annotated[
        list[str] | None, Argument(metavar="[COLOUR=N]...", help="Other colours stay as they are.")
    ] = None,
    sheet: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write a blank count sheet: PDF to write on, or CSV or xlsx to type in."),
    ] = None,
    typed_up: Annotated[
        Path | None, Option("--from", metavar="FILE", help="Take all the counts on a sheet that has been typed up.")
    ] = None,
    thin: Annotated[bool, Option("--thin", help="Say what to take out of full boxes, and record that.")] = False,
    done: Annotated[bool, Option("--done", help="Declare the recorded contents right again.")] = False,
    reset: Annotated[bool, Option("--reset", help="Set every box back to new; the score stays.")] = False,
    paper: Paper = "a4",
    book: Book = None,
    language: Language = None,
    font: Fonts = None,
) -> None:
    """Set a box, or all of them, to what is really in it."""
    if sum(map(bool, (box or done, sheet, typed_up, thin, reset))) != 1:
        raise BadParameter(
            "Give a box and its counts, such as B3 red=2; or one of --sheet, --from, --thin, --done and --reset."
        )
    with Logbook(book) as logbook:
        machine = logbook.machine(name)
        kit = machine.kit
        if box:
            before, counted_box = machine.state, kit.box(box)
            state = machine.count(box, " ".join(beads or ()), language)
            held, was = (beads_in_words(counted_box, one.counts(counted_box)) for one in (state, before))
            say(f"{sentence(kit.named(counted_box))} now holds {held}.{f' The record had {was}.' * (was != held)}")
            for twins in twins_in_words(kit, counted_box, counted_box.colours):
                say(twins, "  ")
            if state.recount and not done:
                say(f"Still to recount: {listed(state.recount)}.")
        if done:
            say(f"The contents count as exact again: {kit.words.of_beads(machine.count_done().beads)}.")
        if sheet:
            notes = kitgen.count_sheet(machine, sheet, paper, language=language, font=font)
            say(f"Wrote {sheet}")
            say_notes(notes)
        if typed_up:
            _take_sheet(machine, typed_up, language)
        if thin:
            for step in machine.thin() or [f"No {kit.words.box} is known to be getting full."]:
                say(step)
        if reset:
            steps = steps_between(machine.state, machine.reset())
            say(f"Every {kit.words.box} is recorded as new.{' To match the record:' if steps else ''}")
            for step in steps:
                say(step, "  ")


def _take_sheet(machine: Machine, path: Path, language: str | None) -> None:
    kit, before = machine.kit, machine.state
    counts, after = kitgen.import_counts(machine, path, language), machine.state
    changed = [box for box in kit.boxes if before.counts(box) != after.counts(box)]
    say(f"Counted {kit.words.of_boxes(len(counts))}, of which {len(changed):,} differed from the record.")
    if others := len(kit.boxes) - len(counts):
        say(f"The other {others:,} had no numbers, and stay as recorded. For an empty one, type a 0.")
    for box in changed if len(changed) <= _MOST_SHOWN else ():
        now, was = (beads_in_words(box, state.counts(box)) for state in (after, before))
        say(f"{sentence(kit.named(box))} holds {now}, and not {was}.", "  ")
    say(f"The machine has {kit.words.of_beads(after.beads)}. To take this back: kitgen undo {quoted(machine.name)}")
    if full := thinnings_due(after, kit.boxes):
        say(f"{kit.words.of_boxes(len(full))} may overflow. To thin: kitgen count {quoted(machine.name)} --thin")
