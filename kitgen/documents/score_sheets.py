"""score-sheets.pdf: a sheet for each team or machine, with headings that `kitgen import` reads."""

from itertools import groupby

from kitgen.canvas.charts import Chart, chart_shapes
from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import RULE, SOFT_INK, TINT, Group, Page, Rect, Shape, segment
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.documents.team_sheet import TeamSheet, games_on_a_sheet
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.examples import move_name, worked_game
from kitgen.pictures.boards import grid
from kitgen.pictures.characters import machine
from kitgen.pictures.colour_key import put_colour_key

_ROWS, _GRIDS = 15, 20
_GAMES_FOR_ONE_MACHINE = 48


def score_sheet_pages(job: Job) -> list[Page]:
    document = job.document(tr("Score sheet"))
    for team in range(job.teams if job.purpose.has_teams else job.machines):
        put_score_sheet(job, document, team)
    return document.pages()


def team_sheet(job: Job) -> TeamSheet:
    blank, teams = job.document(""), job.teams if job.purpose.has_teams else 0
    games = games_on_a_sheet(job.kit, teams) if teams else _GAMES_FOR_ONE_MACHINE
    return TeamSheet(job.pupils, job.purpose, teams, games, blank.width, blank.under_a_banner)


def put_score_sheet(job: Job, document: Document, team: int) -> None:
    kit = job.kit
    name = tr("Team {number}", number=team + 1) if job.purpose.has_teams or job.machines > 1 else ""
    if kit.rule.last_only:
        job.shared(team_sheet).put(document, team, name)
        return
    winners = "  ".join([tr("machine"), tr("draw") if kit.can_draw else "", tr("human")])
    document.banner(tr("Score sheet"), name, machine(on=kit.recipe.on))
    in_grids = job.artist.move_squares == 1
    (_grids if in_grids else _table)(job, document, winners)
    how = tr("Put a dot for each game: up 3 if the machine won, up 1 for a draw, down 1 if it lost.")
    document.paragraph(how, size=PUPIL)
    games, height = _GRIDS if in_grids else 2 * _ROWS, document.room - 0.1
    title = tr("The machine's running score")
    chart = Chart(title, tr("Score"), x_label=tr("Games played"), x_reach=games, y_reach=(-15, 35), when_empty="")
    document.put(chart_shapes(chart, document.width, height, 3.3), height)


def _table(job: Job, document: Document, winners: str) -> None:
    kit = job.kit
    example = " ".join(move_name(kit, draw) for draw in worked_game(kit).draws)
    write = tr("Circle who won, and write every {bead} drawn, like this: {example}.", example=example, **kit.words.gaps)
    document.paragraph(write, size=PUPIL)
    put_colour_key(document, job.artist, PUPIL)
    half, height = document.width / 2 - 2, 9
    edges = [0, 12, 49, half]

    def row(cells: list[str], bold: bool) -> list[Shape]:
        shapes: list[Shape] = [Rect(0, 0, half, height, TINT if bold else "", RULE)]
        for text, start, end in zip(cells, edges, edges[1:], strict=False):
            shapes.append(segment(end, 0, end, height, RULE))
            shapes.append(
                centred((start + end) / 2, height / 2, text, size_to_fit(text, end - start - 2, PUPIL, bold), bold)
            )
        return shapes

    headings = [tr("game"), tr("winner"), tr("beads")]
    document.put([Group(x, 0, row(headings, True)) for x in (0, half + 4)], height)
    for first in range(_ROWS):
        games = ((0, first), (half + 4, first + _ROWS))
        document.put([Group(x, 0, row([str(game + 1), winners, ""], False)) for x, game in games], height)
    document.put([], 2)


def _grids(job: Job, document: Document, winners: str) -> None:
    kit, artist = job.kit, job.artist
    rows = groupby(kit.game.square_names, lambda name: kit.game.square_names[name].row)
    names = "; ".join(" ".join(squares) for _, squares in rows)
    document.paragraph(
        tr("Number the moves in the grid as they are played: 1, 2, 3, … Then circle who won."), size=PUPIL
    )
    width = document.width / 5
    first, *middle, last = filter(None, winners.split("  "))
    lines = [f"{first}  {last}", *middle]

    def draw(game: int) -> list[Shape]:
        return [
            centred(width / 2, 2.6, tr("Game {number}", number=game + 1), PUPIL, True),
            artist.fitted([*grid(*map(int, artist.size))], 4, 5, width - 8, 22),
            *(
                centred(width / 2, 29.6 + 4.4 * n, line, size_to_fit(line, width - 3, PUPIL), fill=SOFT_INK)
                for n, line in enumerate(lines)
            ),
        ]

    document.tiles(range(_GRIDS), draw, 5, 39.5)
    typing = tr("To type a game up, list its squares in order. From the top they are {squares}.", squares=names)
    document.paragraph(typing, size=2.8)


PRINTABLE = Printable(
    Listed(
        "score-sheets.pdf", Use.LESSON, tr_later("Score sheets"), tr_later("Each team's own sheet, for more games.")
    ),
    score_sheet_pages,
    grows_with_the_kit=True,
)
