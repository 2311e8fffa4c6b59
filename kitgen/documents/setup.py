"""setup.pdf: what to buy, what goes in each box, and the rules on one page."""

from collections import Counter
from functools import partial

from kitgen.canvas.document import Cell, Document
from kitgen.canvas.shapes import INK, RULE, Group, Page, Rect, Shape, Text, segment
from kitgen.canvas.type import CAP_HEIGHT, size_to_fit, text_width
from kitgen.documents.job import Job
from kitgen.documents.paper_machine import fits_on_paper
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.kits.colour_vision import confusable
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import all_of, colour_word, millimetres, number, tr, tr_count, tr_later
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.colour_key import put_colour_key
from kitgen.pictures.labels import label
from kitgen.simulator.forecast import BEAD_MM, MATCHBOX_MM, capacity
from kitgen.simulator.run import simulate

# Enough simulated games for steady figures, and few enough that printing stays quick.
_SIMULATED_GAMES = 44_000
_MOST_RUNS = 200
_MOST_JARS_NAMED = 30


def setup_pages(job: Job) -> list[Page]:
    document = job.document(tr("Setting up"))
    _shopping_list(job, document)
    _fill_list(job, document)
    _rules(job, document)
    return document.pages()


def _needs(job: Job) -> tuple[dict[str, int], dict[str, int]]:
    """Spare beads by colour, and the boxes that overflow, against whichever opponent needs more."""
    spares: Counter[str] = Counter()
    overflowing: Counter[str] = Counter()
    if max(job.state.rule.rewards) > 0:
        runs = max(1, min(_MOST_RUNS, _SIMULATED_GAMES // job.games))
        for opponent in ("random", "casual"):
            forecast = simulate(job.state, opponent, games=job.games, runs=runs)
            spares |= Counter(forecast.spares)
            overflowing |= Counter(forecast.overflowing(capacity(job.on, job.box_size)))
    return spares, {box.id: overflowing[box.id] for box in job.kit.boxes if box.id in overflowing}


def _say_if_approximate(job: Job, document: Document) -> None:
    if not job.state.tracked:
        document.paragraph(
            tr("Some games have only a result, so the real {boxes} may hold other {beads}.", **job.words.gaps),
            tr("These counts are approximate."),
        )


def _shopping_list(job: Job, document: Document) -> None:
    gaps, teams = job.words.gaps, job.teams
    spares, overflowing = _needs(job)
    beads = job.state.beads + sum(spares.values())
    document.title(tr("Shopping list"), job.kit.title)
    if fits_on_paper(job.kit) or teams > 1:
        document.paragraph(tr("There is a list for each way of running it. You need only one of them."))
    if fits_on_paper(job.kit):
        document.heading(tr_count("A paper lesson, for {count} pair", "A paper lesson, for {count} pairs", job.pairs))
        document.items(_for_paper(job), "☐")
    document.heading(tr("{Beads}, for real machines", **gaps))
    _say_if_approximate(job, document)
    _bead_table(job, document, spares)
    document.heading(tr("One real machine"))
    document.items(_for_machines(job, 1, beads, overflowing), "☐")
    if teams > 1:
        document.heading(tr_count("A machine for {count} team", "A machine for each of {count} teams", teams))
        document.items(_for_machines(job, teams, beads, overflowing), "☐")
    document.heading(tr("Safety"))
    document.paragraph(
        tr(
            "Small {beads} can choke young children. If you use sweets, check for allergies and diets first, and "
            "hand out fresh ones to eat: those in the machine get handled. Paper tokens avoid both risks.",
            **gaps,
        )
    )


def _for_paper(job: Job) -> list[str]:
    return [
        tr_count(
            "{count} die, {count} pencil and {count} pair of scissors.",
            "{count} dice, {count} pencils and {count} pairs of scissors.",
            job.pairs,
        ),
        tr("class-set.pdf, printed once, on one side. You need no {boxes} and no {beads}.", **job.words.gaps),
    ]


def _bead_table(job: Job, document: Document, spares: dict[str, int]) -> None:
    gaps = job.words.gaps
    filling: Counter[str] = Counter()
    for beads in job.state.contents().values():
        filling.update(beads)
    headings = ["", tr("Colour")]
    if spares:
        headings += [
            tr("To fill one machine"),
            tr_count("Spares for {count} game", "Spares for {count} games", job.games),
        ]
    headings.append(tr("To buy for one"))
    if job.teams > 1:
        headings.append(tr("To buy for {teams}", teams=job.teams))

    def numbers(fill: int, spare: int) -> list[Cell]:
        counts = [fill, spare, fill + spare] if spares else [fill]
        return [number(count) for count in counts + [(fill + spare) * job.teams] * (job.teams > 1)]

    rows: list[list[Cell]] = [
        [[*job.artist.bead(colour, 2.6, 0, 2.6)], colour_word(name), *numbers(filling[name], spares.get(name, 0))]
        for name, colour in job.kit.colours.items()
    ]
    rows.append(["", tr("All colours"), *numbers(filling.total(), sum(spares.values()))])
    document.table(headings, rows, [1.3, 4, *[6] * (len(headings) - 2)], 2)
    if spares:
        document.paragraph(
            tr(
                "The spares are enough of each colour in nine simulated runs out of ten, against random or casual "
                "players."
            )
        )
    advice = tr("Buy {beads} that are all the same size and shape, so that nobody can pick a colour by touch.", **gaps)
    if job.on == "matchbox":
        advice = tr(
            "Buy {beads} that are about {size} mm across and all the same size and shape, so that nobody can pick a "
            "colour by touch.",
            **gaps,
            size=BEAD_MM,
        )
    document.paragraph(advice)
    if pairs := confusable(job.kit.colours.values()):
        alike = all_of(tr("{one} with {another}", one=colour_word(a), another=colour_word(b)) for a, b in pairs)
        document.paragraph(
            tr(
                "Colour-blind pupils may mix up {colours}. The labels give each colour a letter, but {beads} don't "
                "have one. The paper tokens in board.pdf do.",
                **gaps,
                colours=alike,
            )
        )


def _for_machines(job: Job, machines: int, beads: int, overflowing: dict[str, int]) -> list[str]:
    """`beads` and `overflowing` are for one machine."""
    gaps = job.words.gaps
    things = [
        tr_count(
            "{count} {bead}, in the colour in the table.",
            "{count} {beads}, in the colours in the table.",
            beads * machines,
            **gaps,
        ),
        _boxes_to_buy(job, len(job.kit.boxes) * machines),
    ]
    if overflowing:
        fullest = [tr("{id} (up to {most})", id=box, most=most) for box, most in overflowing.items()]
        if more := len(fullest[_MOST_JARS_NAMED:]):
            fullest[_MOST_JARS_NAMED:] = [tr("{number} more", number=more)]
        things.append(
            tr_count(
                "{count} jar, for the {box} that may overflow: {ids}.",
                "{count} jars, for the {boxes} that may overflow: {ids}.",
                len(overflowing) * machines,
                **gaps,
                ids=all_of(fullest),
            )
        )
    if job.stock.sticky:
        labels = tr_count(
            "The labels, printed once on {stock} sticky sheets.",
            "The labels, printed {count} times on {stock} sticky sheets.",
            machines,
            stock=job.stock.name,
        )
    else:
        labels = tr_count(
            "The labels, printed once on one side, with scissors and glue or tape.",
            "The labels, printed {count} times on one side, with scissors and glue or tape.",
            machines,
        )
    board = tr_count(
        "The board and pieces from board.pdf. It also has paper tokens, to use in place of {beads}.",
        "The board and pieces from board.pdf, printed {count} times.",
        machines,
        **gaps,
    )
    return [*things, labels, board]


def _boxes_to_buy(job: Job, count: int) -> str:
    gaps = job.words.gaps
    if job.on == "cup":
        return tr_count(
            "{count} {box} that nobody can see through.", "{count} {boxes} that nobody can see through.", count, **gaps
        )
    size = " × ".join(map(millimetres, job.box_size or MATCHBOX_MM))
    return tr_count(
        "{count} {box} of about {size} mm.", "{count} {boxes} of about {size} mm.", count, **gaps, size=size
    )


def _some_boards_come_late(kit: Kit) -> bool:
    """Can a board come up on more than one turn? Its box has the letter of the earliest."""
    seen: set[int] = set()
    now = {0}
    while now and not now & seen & kit.box_nodes.keys():
        seen |= now
        now = {child for node in now for child in kit.graph.nodes[node].children}
    return bool(now)


def playing_steps(kit: Kit) -> list[str]:
    """How to take the machine's turn."""
    gaps, twins = kit.words.gaps, len(kit.scope.symmetries)
    find = [
        tr("Find the {box} whose label shows the board.", **gaps),
        tr("On the machine's first turn, look at the letter A. On its second, look at B, and so on."),
    ]
    if _some_boards_come_late(kit):
        find.append(tr("If the board isn't there, try an earlier letter."))
    move = [tr("Make the move that has that colour on the label.")]
    if twins == 2:
        find.append(tr("The label may show the board mirrored; index.pdf has every board as it stands."))
        move.append(tr("If the label is mirrored, so is the move."))
    elif twins > 2:
        find.append(tr("The label may show the board turned or mirrored; index.pdf has every board as it stands."))
        move.append(tr("If the label is turned or mirrored, so is the move."))
    draw = tr("Shake it, and take out one {bead} without looking. Leave it beside the {box}.", **gaps)
    steps = [" ".join(find), draw, " ".join(move)]
    if not kit.scope.box_for_one_move:
        steps.append(tr("A turn with only one move has no {box}. Just make it.", **gaps))
    return steps


def rules_of_play(kit: Kit) -> list[str]:
    if not kit.game.square_names:
        who_starts = tr("The machine goes first.") if kit.machine_starts else tr("The machine goes second.")
    elif kit.machine_starts:
        who_starts = tr("The machine plays {side} and goes first.", side=kit.side)
    else:
        who_starts = tr("The machine plays {side} and goes second.", side=kit.side)
    return [*kit.game.rules, " ".join([who_starts, *kit.limits()])]


def _rules(job: Job, document: Document) -> None:
    kit, stock = job.kit, job.stock
    document.title(tr("How to play, and how it learns"), kit.title)
    document.heading(tr("The game: {game}", game=kit.game.title))
    document.items(rules_of_play(kit), "•", 3.9)
    document.heading(tr("The machine's turn"))
    document.items(playing_steps(kit), size=3.9)
    example = next((box for box in kit.boxes if box.position != kit.game.start), kit.boxes[0])
    scale = min(1.3, 52 / stock.label_height, 75 / stock.label_width)
    outline = Rect(0, 0, stock.label_width, stock.label_height, "", RULE, 0.2, 2)
    shapes: list[Shape] = [Group(7, 2, [outline, *label(job.artist, example, job.layout)], scale)]
    left, step = 17 + stock.label_width * scale, min(7.5, stock.label_height * scale / len(example.moves))
    for place, (name, move) in enumerate(zip(example.colours, example.moves, strict=True)):
        y = 2 + (place + 0.5) * step
        text = tr("{colour}: {move}", colour=colour_word(name), move=kit.game.describe(move))
        shapes += job.artist.bead(kit.colours[name], left, y, step * 0.4)
        shapes.append(Text(left + 5, y + 1.3, text, size_to_fit(text, document.width - left - 5, 3.6)))
    document.put(shapes, stock.label_height * scale + 4)
    document.heading(tr("After the game"))
    document.items(rule_in_words(kit, job.state.rule), "•", 3.9)


def _what_fills(job: Job) -> str:
    beads, gaps = job.state.beads, job.words.gaps
    if not job.options.origin:
        return tr_count("{count} {bead}, for a new machine", "{count} {beads}, for a new machine", beads, **gaps)
    if not job.state.tracked:
        return tr_count("{count} {bead}, as last known", "{count} {beads}, as last known", beads, **gaps)
    return tr_count(
        "{count} {bead}, as the machine stands now", "{count} {beads}, as the machine stands now", beads, **gaps
    )


def _fill_list(job: Job, document: Document) -> None:
    kit, gaps = job.kit, job.words.gaps
    # A short list shares a page with the shopping list, but is not split over two.
    document.title(tr("Fill list"), _what_fills(job), new_page=len(kit.boxes) > 40 or document.room < 110)
    _say_if_approximate(job, document)
    put_colour_key(document, job.artist, 3.2)
    for turn, boxes in kit.turns.items():
        counts = {count for box in boxes for count in job.state.counts(box)}
        if same := len(counts) == 1:
            heading = tr_count(
                "Turn {turn}, {count} {box}: {each} of each colour shown",
                "Turn {turn}, {count} {boxes}: {each} of each colour shown",
                len(boxes),
                **gaps,
                turn=turn,
                each=max(counts),
            )
        else:
            heading = tr_count(
                "Turn {turn}, {count} {box}", "Turn {turn}, {count} {boxes}", len(boxes), **gaps, turn=turn
            )
        document.heading(heading)
        step = 5.4 if same else 8.2 + text_width(str(max(counts)), 3.1)
        left = 7.5 + max(text_width(box.id, 3.3, True) for box in boxes)
        columns = max(1, int(document.width // (left + 4 + step * max(len(box.moves) for box in boxes))))
        document.tiles(boxes, partial(_fill_entry, job, left, step, same, document.width / columns), columns, 6.4)


def _fill_entry(job: Job, left: float, step: float, same: bool, width: float, box: Box) -> list[Shape]:
    shapes: list[Shape] = [
        Rect(0.1, 1.4, 3.6, 3.6, "", INK, 0.25),
        Text(5.2, 3.2 + 3.3 * CAP_HEIGHT / 2, box.id, 3.3, True),
        segment(0, 6.4, width - 3, 6.4, "#dddddd", 0.15),
    ]
    held = [(name, count) for name, count in zip(box.colours, job.state.counts(box), strict=True) if count]
    for place, (name, count) in enumerate(held):
        x = left + (place + 1) * step - 3
        shapes += job.artist.bead(job.kit.colours[name], x, 3.2, 2.4)
        shapes += [] if same else [Text(x - 2.9, 4.3, str(count), 3.1, anchor="end")]
    return shapes if held else [*shapes, Text(left, 4.3, tr("empty"), 3.1)]


PRINTABLE = Printable(
    Listed(
        "setup.pdf",
        Use.BUILDING,
        tr_later("Setting up"),
        tr_later("What to buy, the rules, and what goes in each {box}."),
    ),
    setup_pages,
    grows_with_the_kit=True,
)
