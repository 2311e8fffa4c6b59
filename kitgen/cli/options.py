"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

START_HELP = "Beads that each move starts with: one number, or one for each turn."
REWARDS_HELP = "Beads to add after a win, a draw and a loss; or eat-last, where a loss costs the last bead."
EMPTY_HELP = "What to do about an empty box: resign, keep-first, keep-last or refill."

KitName = Annotated[str, Argument(metavar="KIT", help="A kit's name (see `kitgen kits`), or a kit file.")]
KitNames = Annotated[
    list[str] | None,
    Argument(
        metavar="[KIT]...", help="Kits or kit files. Default: hexapawn and menace, or with --bag or --for, hexapawn."
    ),
]
Name = Annotated[str, Argument(metavar="NAME", help="A machine, a class, or a team such as 7b/1.")]
MachineName = Annotated[str, Argument(metavar="NAME", help="A machine, or a team such as 7b/1.")]
Book = Annotated[
    Path | None, Option(metavar="FILE", help="The logbook. Default: KITGEN_BOOK, or else one in your data folder.")
]
Json = Annotated[bool, Option("--json", help="Write JSON alone.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Go ahead without asking.")]
ByDay = Annotated[bool, Option("--by-day", help="Show each day's results side by side.")]
Paper = Annotated[str, Option(metavar="a4|letter", help="The paper's size.")]
Seed = Annotated[int | None, Option(metavar="N", min=0, help="The same seed gives the same games.")]
ResultsFor = Annotated[
    Literal["machine", "human"] | None, Option(case_sensitive=False, help="Whose result a bare W, L, win or lost is.")
]
Start = Annotated[str | None, Option(metavar="4,3,2,1", help=START_HELP)]
Rewards = Annotated[str | None, Option(metavar="3,1,-1", help=REWARDS_HELP)]
Empty = Annotated[str | None, Option(metavar="POLICY", help=EMPTY_HELP)]
Colours = Annotated[
    str | None, Option("--colours", "--colors", metavar="red,blue,…", help="Your colours, by name or name=#rrggbb.")
]
Bag = Annotated[
    str | None,
    Option(
        metavar="PRESET|COLOURS",
        help="Deal a mixed bag evenly over the moves: skittles, m-and-ms, counters, or its colours.",
    ),
]
Language = Annotated[
    str | None,
    Option(metavar="CODE|FILE", help="en, fr, de, es, or a translator's file. Default: KITGEN_LANGUAGE, or else en."),
]
AlsoRead = Annotated[
    str | None,
    Option("--language", metavar="FILE", help="Also read a translator's words. en, fr, de and es are always read."),
]
Fonts = Annotated[
    list[Path] | None, Option("--font", metavar="FILE", help="A font for letters that ours lacks, such as Chinese.")
]
For = Annotated[
    str | None,
    Option(
        "--for",
        metavar="tables|class|dice|exhibit",
        help="A machine on each table, the class as the machine, pairs with a die, or a stall. "
        "Default: tables for cups, and exhibit for matchboxes.",
    ),
]
