"""score-sheets.pdf: a sheet a team, with the same columns that `kitgen import` reads."""

from dataclasses import replace
from itertools import groupby

from kitgen.drawing.boards import grid
from kitgen.drawing.charts import Chart, chart_shapes
from kitgen.drawing.shapes import INK, RULE, SOFT_INK, TINT, Group, Page, Rect, Shape, Text, segment
from kitgen.drawing.type import centred, size_to_fit
from kitgen.learning.cards import card_for, challenge_cards
from kitgen.printing.document import Document
from kitgen.printing.job import Job

_ROWS, _GRIDS = 15, 20


def score_sheet_pages(job: Job) -> list[Page]:
    kit, document = job.kit, job.document("Score sheet")
    winners = "machine  draw  human" if kit.can_draw else "machine    human"
    in_grids = job.artist.move_squares == 1 and not kit.rule.last_only
    cards = len(challenge_cards(kit)) if job.teams > 1 else 0
    for team in range(job.teams):
        document.title(
            f"Team {team + 1}" if job.teams > 1 else "Score sheet",
            "Team: ____  " * (job.teams == 1) + "Names: " + "_" * 22,
        )
        if in_grids:
            _grids(job, document, winners)
        else:
            _table(
                job,
                document,
                winners,
                [str(card_for(team, game, cards) + 1) if cards else "" for game in range(2 * _ROWS)],
            )
        if kit.rule.last_only:
            chart = Chart("Does the machine lose less often?", "Games it has lost so far", y_reach=(0, 14))
        else:
            note = "Go up 3 when the machine wins, up 1 for a draw, and down 1 when it loses."
            chart = Chart("The machine's running score", "Score", y_reach=(-15, 35), note=note)
        height = document.room - 2
        chart = replace(chart, x_reach=_GRIDS if in_grids else 2 * _ROWS, when_empty="")
        document.put([Group(0, 2, chart_shapes(chart, document.width, height, 3.3))], height)
    return document.pages()


def _table(job: Job, document: Document, winners: str, cards: list[str]) -> None:
    kit, words = job.kit, job.words
    example = f"{kit.boxes[-1].id} {kit.boxes[-1].colours[0]}"
    what = (
        f"If the machine lost, write which {words.bead} was {words.taken}"
        if kit.rule.last_only
        else f"Write every {words.bead} drawn"
    )
    document.paragraph(f"After each game, ring who won. {what}, like this: {example}.")
    half, height = document.width / 2 - 2, 8.2
    edges = [0, 11, 21, 56, half]

    def row(cells: list[str], bold: bool) -> list[Shape]:
        shapes: list[Shape] = [Rect(0, 0, half, height, TINT if bold else "", RULE)]
        for text, start, end in zip(cells, edges, edges[1:], strict=False):
            shapes.append(segment(end, 0, end, height, RULE))
            shapes.append(
                centred((start + end) / 2, height / 2, text, size_to_fit(text, end - start - 2, 3.2, bold), bold)
            )
        return shapes

    headings = ["game", "card", "winner", "eaten" if kit.rule.last_only else "beads"]
    document.put([Group(x, 0, row(headings, True)) for x in (0, half + 4)], height)
    for first in range(_ROWS):
        games = ((0, first), (half + 4, first + _ROWS))
        document.put([Group(x, 0, row([str(game + 1), cards[game], winners, ""], False)) for x, game in games], height)
    document.put([], 2)


def _grids(job: Job, document: Document, winners: str) -> None:
    kit, artist = job.kit, job.artist
    rows = groupby(kit.game.square_names, lambda name: kit.game.square_names[name].row)
    names = "; ".join(" ".join(squares) for _, squares in rows)
    document.paragraph(
        "Number the moves in the grid as they are played (1, 2, 3, …), then ring who won. To type a game up, list its "
        f"squares in that order. From the top they are {names}."
    )
    width = document.width / 5

    def draw(game: int) -> list[Shape]:
        return [
            Text(4, 3.6, f"Game {game + 1}", 3.2, True, fill=INK),
            artist.fitted([*grid(*map(int, artist.size))], 4, 5, width - 8, 26),
            centred(width / 2, 34, winners, size_to_fit(winners, width - 6, 3), fill=SOFT_INK),
        ]

    document.tiles(range(_GRIDS), draw, 5, 39)
