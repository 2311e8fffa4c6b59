"""setup.pdf: what to buy, what goes in each box, and the rules on one page."""

from collections import Counter
from functools import partial

from kitgen.canvas.document import TICK_BOX, Cell, Document
from kitgen.canvas.shapes import INK, RULE, Group, Page, Rect, Shape, Text, segment
from kitgen.canvas.type import CAP_HEIGHT, size_to_fit, text_width
from kitgen.documents.job import Job
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.documents.purposes import Purpose
from kitgen.documents.shopping import Shopping, safety
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import all_of, colour_word, number, tr, tr_count, tr_later
from kitgen.learning.steps import rule_in_words
from kitgen.learning.thinning import BEAD_MM
from kitgen.pictures.colour_key import put_colour_key
from kitgen.pictures.labels import label

_MOST_JARS_NAMED = 30


def setup_pages(job: Job) -> list[Page]:
    document = job.document(tr("Setting up"))
    _shopping_list(job, document)
    _fill_list(job, document)
    _rules(job, document)
    return document.pages()


def _say_if_approximate(job: Job, document: Document) -> None:
    if not job.state.tracked:
        document.paragraph(
            tr("Some games have only a result, so the real {boxes} may hold other {beads}.", **job.words.gaps),
            tr("These counts are approximate."),
        )


def _shopping_list(job: Job, document: Document) -> None:
    gaps, shopping = job.words.gaps, job.shared(Shopping)
    document.title(tr("Shopping list"), job.kit.title)
    document.heading(tr("{Beads}, for real machines", **gaps))
    _say_if_approximate(job, document)
    _bead_table(job, document, shopping.filling, shopping.spares)
    document.heading(tr("One real machine"))
    document.items(_for_machines(job, 1), TICK_BOX)
    if job.machines > 1:
        document.heading(tr_count("A machine for {count} team", "A machine for each of {count} teams", job.machines))
        if job.purpose is Purpose.TABLES:
            document.paragraph(tr("With the mat, a table needs only its {beads} and one cup.", **gaps))
        document.items(_for_machines(job, job.machines), TICK_BOX)
    document.heading(tr("Safety"))
    document.paragraph(safety(job))


def _bead_table(job: Job, document: Document, filling: Counter[str], spares: Counter[str]) -> None:
    gaps = job.words.gaps
    headings = ["", tr("Colour")]
    if spares:
        headings += [
            tr("To fill one machine"),
            tr_count("Spares for {count} game", "Spares for {count} games", job.games),
        ]
    headings.append(tr("For one machine"))
    if job.machines > 1:
        headings.append(tr("For {teams} machines", teams=job.machines))

    def numbers(fill: int, spare: int) -> list[Cell]:
        counts = [fill, spare, fill + spare] if spares else [fill]
        return [number(count) for count in counts + [(fill + spare) * job.machines] * (job.machines > 1)]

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
    if job.on == "matchbox" and not job.kit.recipe.edible:
        advice = tr(
            "Buy {beads} that are about {size} mm across and all the same size and shape, so that nobody can pick a "
            "colour by touch.",
            **gaps,
            size=BEAD_MM,
        )
    document.paragraph(advice)
    if (pairs := job.kit.look_alikes) and not job.kit.recipe.is_adopted:
        alike = all_of(tr("{one} with {another}", one=colour_word(a), another=colour_word(b)) for a, b in pairs)
        document.paragraph(
            tr(
                "Colour-blind pupils may mix up {colours}. The labels give each colour a letter, but {beads} don't "
                "have one. The paper tokens in board.pdf do.",
                **gaps,
                colours=alike,
            )
        )


def _for_machines(job: Job, machines: int) -> list[str]:
    gaps, shopping = job.words.gaps, job.shared(Shopping)
    overflowing, count = shopping.overflowing, shopping.beads * machines
    beads = tr_count(
        "{count} {bead}, in the colour in the table.", "{count} {beads}, in the colours in the table.", count, **gaps
    )
    if job.kit.recipe.bag:
        beads = shopping.mixed_in_words(machines) + " " + tr("That allows for an uneven mix of colours.")
    things = [beads, *[shopping.clean_in_words(machines)] * bool(shopping.clean)]
    things += [shopping.boxes_in_words(len(job.kit.boxes) * machines)] * (machines > 1 or not job.kit.recipe.is_adopted)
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
            + " "
            + tr("With the referee page you need none, as it says when to thin a {box}.", **gaps)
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
    return [*things, *[labels] * (machines > 1 or not job.kit.recipe.labels), board]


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
    gaps, twins = kit.words.gaps, kit.ways_round
    find = [tr("Find the {box} whose label shows the board.", **gaps)]
    if kit.letters_are_turns:
        find.append(tr("On the machine's first turn, look at the letter A. On its second, look at B, and so on."))
        find += [tr("If the board isn't there, try an earlier letter.")] * _some_boards_come_late(kit)
    move = [tr("Make the move that has that colour on the label.")]
    if kit.recipe.colour_key:
        move = [tr("The key gives that colour's square on the label. Play there.")]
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


def _example_label(job: Job, document: Document) -> None:
    kit, stock = job.kit, job.stock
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


def _rules(job: Job, document: Document) -> None:
    kit = job.kit
    document.title(tr("How to play, and how it learns"), kit.title)
    document.heading(tr("The game: {game}", game=kit.game.title))
    document.items(rules_of_play(kit), "•", 3.9)
    document.heading(tr("The machine's turn"))
    document.items(playing_steps(kit), size=3.9)
    if kit.recipe.colour_key:
        document.heading(tr("The colour key"))
        document.put([job.artist.fitted(job.artist.board(kit.game.start, kit.recipe.colour_key), 7, 2, 45, 45)], 49)
    else:
        _example_label(job, document)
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
        # Each colour has a column of its own, so that one colour can be dealt into every box in a single pass.
        colours = [name for name in kit.colours if any(name in box.colours for box in boxes)]
        columns = max(1, int(document.width // (left + 4 + step * len(colours))))
        entry = partial(_fill_entry, job, colours, left, step, same, document.width / columns)
        document.tiles(boxes, entry, columns, 6.4)


def _fill_entry(
    job: Job, colours: list[str], left: float, step: float, same: bool, width: float, box: Box
) -> list[Shape]:
    shapes: list[Shape] = [
        Rect(0.1, 1.4, 3.6, 3.6, "", INK, 0.25),
        Text(5.2, 3.2 + 3.3 * CAP_HEIGHT / 2, box.id, 3.3, True),
        segment(0, 6.4, width - 3, 6.4, "#dddddd", 0.15),
    ]
    held = [(name, count) for name, count in zip(box.colours, job.state.counts(box), strict=True) if count]
    for name, count in held:
        x = left + (colours.index(name) + 1) * step - 3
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
