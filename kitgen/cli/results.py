"""import, export, graph, report and example."""

from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

import kitgen
from kitgen.cli.options import Book, Name, ResultsFor
from kitgen.cli.terminal import bold, say, warn
from kitgen.files import file_stem
from kitgen.text import counted, listed

if TYPE_CHECKING:
    from kitgen.logbook.machine import Class, Machine

_CHART_COLUMNS, _CHART_ROWS = 60, 10


def import_command(
    name: Name,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="CSV or xlsx files, or a folder of them.")],
    append: Annotated[bool, Option("--append", help="Number the rows on from the last game.")] = False,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Take the teams whose rows are sound.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")] = False,
    results_for: ResultsFor = None,
    book: Book = None,
) -> None:
    """Read games from spreadsheets. Games that are already in the logbook are skipped."""
    paths = [path for given in files for path in (_spreadsheets_in(given) if given.is_dir() else [given])]
    if not paths:
        raise kitgen.KitgenError(f"There is no CSV or xlsx file in {files[0]}.")
    with kitgen.Logbook(book) as logbook:
        target = logbook.get(name)
        done = kitgen.import_results(
            target, *paths, append=append, skip_bad=skip_bad, dry_run=dry_run, results_for=results_for
        )
    teams = f" for {counted(len(done.games), 'team')}" if len(target.machines) > 1 and done.games else ""
    others = f" and {done.other_changes:,} counts or rule changes" if done.other_changes else ""
    say(f"{'Would import' if dry_run else 'Imported'} {counted(sum(done.games.values()), 'game')}{others}{teams}.")
    if done.already_there:
        say(f"Skipped {counted(done.already_there, 'game')} that the logbook already has.")
    for note in done.notes:
        say(note)
    if done.untracked:
        say(f"Some games have only a result, so the contents are approximate for {listed(done.untracked, most=8)}.")
    for warning in (*done.warnings, *done.problems):
        warn(warning)
    if done.left_out:
        say(f"Left out, because of bad rows: {listed(done.left_out)}.")
    say(
        "Nothing was changed."
        if dry_run
        else "Next: `kitgen status`, `graph` or `report`. `kitgen undo` takes it all back."
    )


def _spreadsheets_in(folder: Path) -> list[Path]:
    """Hidden files and Excel's lock files are passed over."""
    return sorted(path for path in folder.glob("[!.~]*") if path.suffix.lower() in (".csv", ".xlsx"))


def export_command(
    name: Name,
    out: Annotated[Path | None, Option(metavar="FILE", help="CSV or xlsx. Default: CSV on standard output.")] = None,
    book: Book = None,
) -> None:
    """Write the games as a spreadsheet; with no games yet, a blank one to fill in."""
    with kitgen.Logbook(book) as logbook:
        target = logbook.get(name)
        if out:
            kitgen.export_results(target, out)
            say(f"Wrote {out}")
        else:
            print(kitgen.export_csv(target), end="")


def graph_command(
    name: Name,
    out: Annotated[Path | None, Option(metavar="FILE", help="PNG, SVG or PDF. Default: a quick chart here.")] = None,
    chart: Annotated[
        str | None, Option(metavar="KIND", help="One large chart: results, score, odds, first-box or teams.")
    ] = None,
    book: Book = None,
) -> None:
    """Draw how a machine or a class has learnt."""
    if chart and not out:
        raise BadParameter("--chart needs --out FILE.")
    with kitgen.Logbook(book) as logbook:
        target = logbook.get(name)
        if out:
            kitgen.graph(target, out, chart)
            say(f"Wrote {out}")
        else:
            _quick_chart(target)


def _quick_chart(target: "Machine | Class") -> None:
    from kitgen.logbook.history import History

    history = History(target)
    print(bold(history.title))
    if not history.games:
        return
    totals = list(accumulate(history.points))
    shown = [
        totals[(n + 1) * len(totals) // min(len(totals), _CHART_COLUMNS) - 1]
        for n in range(min(len(totals), _CHART_COLUMNS))
    ]
    low, width = min(0, *shown), min(3, _CHART_COLUMNS // len(shown))
    step = max(1, -(-round(max(0, *shown) - low) // _CHART_ROWS))
    levels = [round(score / step) for score in shown]
    print("Running score: up 3 for the machine's win, up 1 for a draw, down 1 for a loss")
    for level in range(max(0, *levels), min(0, *levels) - 1, -1):
        line = "".join(
            ("●" if at == level else " " if level else "─").ljust(width, " " if level else "─") for at in levels
        )
        print(f"{level * step:>7,} ┤{line}".rstrip())
    print(f"{'game':>7}  1{f'{len(totals):,}'.rjust((len(shown) - 1) * width) if totals[1:] else ''}")
    which = f"last {_CHART_COLUMNS} " if history.rounds > _CHART_COLUMNS else ""
    print(f"\nThe {which}games (W: the machine won, =: a draw, .: it lost)")
    longest = max(map(len, history.results))
    for team, results in history.results.items():
        marks = "".join({"machine": "W", "draw": "=", "human": "."}[winner] for winner in results[-_CHART_COLUMNS:])
        print(f"  {team:<{longest}}  {marks}")
    say("For the projector, add --out graph.png")


def report_command(
    name: Name,
    out: Annotated[Path | None, Option(metavar="FILE", help="Default: output/NAME-report.pdf.")] = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The paper's size.")] = "a4",
    book: Book = None,
) -> None:
    """Write a short PDF of the lesson: graphs, teams, and what was learnt."""
    with kitgen.Logbook(book) as logbook:
        target = logbook.get(name)
        path = out or Path("output", f"{file_stem(target.name)}-report.pdf")
        kitgen.report(target, path, paper)
    say(f"Wrote {path}")


def example_command(
    out: Annotated[Path, Option(metavar="FILE", help="Where the graph goes.")] = Path("output", "simulated-lesson.png"),
    book: Book = None,
) -> None:
    """Put a simulated class in the logbook and draw its graph, to see what a lesson gives."""
    with kitgen.Logbook(book) as logbook:
        example = kitgen.import_example(logbook)
        kitgen.graph(example, out)
    say(f"Wrote {out}\nNow try `kitgen status {example.name}` and `kitgen report {example.name}`.")
