"""score-sheets.pdf: a sheet a team, with the same columns that `kitgen import` reads."""

from itertools import groupby

from kitgen.canvas.charts import Chart, chart_shapes
from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, TINT, Group, Page, Rect, Shape, Text, segment
from kitgen.canvas.type import centred, size_to_fit
from kitgen.documents.job import Job
from kitgen.documents.paper_machine import fits_on_paper
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import all_of, number, tr, tr_later
from kitgen.learning.cards import GAMES_A_CARD
from kitgen.learning.examples import move_name, worked_game
from kitgen.pictures.boards import grid
from kitgen.pictures.characters import machine
from kitgen.pictures.colour_key import put_colour_key
from kitgen.simulator.deal import deal

_ROWS, _GRIDS = 15, 20


def score_sheet_pages(job: Job) -> list[Page]:
    kit, document = job.kit, job.document(tr("Score sheet"))
    winners = "  ".join([tr("machine"), tr("draw") if kit.can_draw else "", tr("human")])
    in_grids = job.artist.move_squares == 1 and not kit.rule.last_only
    dealt = deal(kit)
    for team in range(job.teams):
        name = tr("Team {number}", number=team + 1) if job.teams > 1 else tr("Team: ________")
        document.banner(tr("Score sheet"), name, machine(on=kit.recipe.on))
        if in_grids:
            if dealt.cards:
                numbers = (number(dealt.card(team, game, job.teams) + 1) for game in range(0, _GRIDS, GAMES_A_CARD))
                line = tr(
                    "Your challenges, for {count} games each: {numbers}.", count=GAMES_A_CARD, numbers=all_of(numbers)
                )
                document.paragraph(line, size=PUPIL)
            _grids(job, document, winners)
        else:
            cards = [str(dealt.card(team, game, job.teams) + 1) if dealt.cards else "" for game in range(2 * _ROWS)]
            _table(job, document, winners, cards)
        if kit.rule.last_only:
            title, label, reach = tr("Does the machine lose less often?"), tr("Games it has lost so far"), (0, 14)
            how = tr("Put a dot for each game. Go up 1 if the machine lost. Join the dots.")
        else:
            title, label, reach = tr("The machine's running score"), tr("Score"), (-15, 35)
            how = tr("Put a dot for each game: up 3 if the machine won, up 1 for a draw, down 1 if it lost.")
        document.paragraph(how, size=PUPIL)
        games, height = _GRIDS if in_grids else 2 * _ROWS, document.room - 0.1
        chart = Chart(title, label, x_label=tr("Games played"), x_reach=games, y_reach=reach, when_empty="")
        document.put(chart_shapes(chart, document.width, height, 3.3), height)
    return document.pages()


def _what_to_write(kit: Kit) -> str:
    draws = worked_game(kit).draws[-1 if kit.rule.last_only else 0 :]
    example = " ".join(move_name(kit, draw) for draw in draws)
    if fits_on_paper(kit):
        return tr(
            "Circle who won. If the machine lost, write the move that you take out or cross out, like this: {example}.",
            example=example,
        )
    if kit.rule.last_only:
        return tr(
            "Circle who won. If the machine lost, write which {bead} was {taken}, like this: {example}.",
            example=example,
            **kit.words.gaps,
        )
    return tr("Circle who won, and write every {bead} drawn, like this: {example}.", example=example, **kit.words.gaps)


def _table(job: Job, document: Document, winners: str, cards: list[str]) -> None:
    kit = job.kit
    document.paragraph(_what_to_write(kit), size=PUPIL)
    put_colour_key(document, job.artist, PUPIL)
    half, height = document.width / 2 - 2, 9
    edges = [0, 12, 31, 68, half]

    def row(cells: list[str], bold: bool) -> list[Shape]:
        shapes: list[Shape] = [Rect(0, 0, half, height, TINT if bold else "", RULE)]
        for text, start, end in zip(cells, edges, edges[1:], strict=False):
            shapes.append(segment(end, 0, end, height, RULE))
            shapes.append(
                centred((start + end) / 2, height / 2, text, size_to_fit(text, end - start - 2, PUPIL, bold), bold)
            )
        return shapes

    headings = [tr("game"), tr("challenge"), tr("winner"), tr("taken out") if kit.rule.last_only else tr("beads")]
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
        tr("Number the moves in the grid as they are played: 1, 2, 3, … Then circle who won."), size=PUPIL
    )
    width = document.width / 5

    def draw(game: int) -> list[Shape]:
        return [
            Text(4, 3.6, tr("Game {number}", number=game + 1), 3.2, True, fill=INK),
            artist.fitted([*grid(*map(int, artist.size))], 4, 5, width - 8, 26),
            centred(width / 2, 34, winners, size_to_fit(winners, width - 6, 3), fill=SOFT_INK),
        ]

    document.tiles(range(_GRIDS), draw, 5, 36.5)
    typing = tr("To type a game up, list its squares in order. From the top they are {squares}.", squares=names)
    document.paragraph(typing, size=2.8)


PRINTABLE = Printable(
    Listed(
        "score-sheets.pdf", Use.LESSON, tr_later("Score sheets"), tr_later("A sheet for each team, for a longer run.")
    ),
    score_sheet_pages,
    grows_with_the_kit=True,
)
