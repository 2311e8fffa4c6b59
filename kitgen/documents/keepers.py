"""For a class that is the machine: a card for each keeper, and the teacher's sheet for steering the challengers."""

from itertools import pairwise

from kitgen.canvas.document import PUPIL, Document
from kitgen.canvas.shapes import INK, RULE, SOFT_INK, Group, Line, Rect, Shape, Text, segment
from kitgen.canvas.type import lines_of_text, size_to_fit
from kitgen.games import other
from kitgen.kits.kit import Box, Kit
from kitgen.languages.catalogue import tr
from kitgen.learning.coaching import Target
from kitgen.learning.state import MachineState
from kitgen.learning.steps import beads_in_words, rule_in_words
from kitgen.pictures.characters import icon, machine
from kitgen.pictures.props import child, shaken
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import Step, icon_steps

_CARDS_A_PAGE = 3
#: The room on the left of a keeper's card for its picture, and of a coach's row for its tick boxes.
_LEFT, _TICKS = 56, 44


def runs(kit: Kit, keepers: int) -> list[list[Box]]:
    """Each keeper's boxes. They are all for one turn, so that nobody has two beads out at once."""
    turns = [sorted(boxes, key=lambda box: (len(box.id), box.id)) for boxes in kit.turns.values()]
    shares = [1] * len(turns)
    for _ in range(min(keepers, len(kit.boxes)) - len(turns)):
        shares[max(range(len(turns)), key=lambda turn: len(turns[turn]) / shares[turn])] += 1
    return [
        boxes[start:end]
        for boxes, share in zip(turns, shares, strict=True)
        for start, end in pairwise(len(boxes) * n // share for n in range(share + 1))
    ]


def put_keeper_cards(document: Document, state: MachineState, pupils: PupilArtist, keepers: int) -> None:
    height = document.under_a_banner / _CARDS_A_PAGE - 0.01
    accent = pupils.labels.accent
    steps = icon_steps(_what_to_do(pupils.kit), document.width - _LEFT - 3, PUPIL, 1)
    what_to_do = [Group(0, 0, steps.shapes, scale := min(1, (height - 5) / steps.height))]
    cut = Line(((0, 0), (document.width, 0)), SOFT_INK, 0.25, dash=(1.6, 1.2))
    for place, run in enumerate(runs(pupils.kit, keepers)):
        if not place % _CARDS_A_PAGE:
            document.banner(tr("Keepers' cards"), tr("Cut along the lines"), icon("cut"), accent)
        card = [
            cut,
            *_boxes(state, pupils, run, height),
            Group(_LEFT + 3, (height - steps.height * scale) / 2, what_to_do),
        ]
        document.put([*card, Group(0, height, [cut])], height)


def _what_to_do(kit: Kit) -> list[Step]:
    gaps, on = kit.words.gaps, kit.recipe.on
    *results, empty = rule_in_words(kit, kit.rule)
    if kit.rule.last_only:
        results = [
            tr("Machine lost, and you were the last to pick? {Take} your {bead}.", **gaps),
            tr("If not, put it back."),
        ]
        if kit.recipe.edible:
            results[0] = tr(
                "Machine lost, and you were the last to pick? Hand your {bead} in, and eat a clean one.", **gaps
            )
    if kit.rule.empty == "resign":
        empty = tr("Your {box} is empty? Call out “I give up!” The machine has lost.", **gaps)
    return [
        (shaken(on), tr("When your {box} is called, stand up. Shake it. Pick one {bead}, eyes shut.", **gaps)),
        (child(2), tr("Call out its colour. Keep it out until the game ends.")),
        (machine("thinking", on), " ".join(results)),
        (machine("oops", on), empty),
    ]


def _boxes(state: MachineState, pupils: PupilArtist, run: list[Box], height: float) -> list[Shape]:
    """Whose card it is, with the first box's picture; and for a single box, what goes in it."""
    artist, first, gaps = pupils.labels, run[0], pupils.kit.words.gaps
    name = tr("{first} to {last}", first=first.id, last=run[-1].id) if run[1:] else first.id
    under = tr("Each {box} has its own picture. This is {id}.", id=first.id, **gaps)
    if not run[1:]:
        under = tr("First put in {contents}.", contents=beads_in_words(first, state.counts(first)))
    text, tall = lines_of_text(under, _LEFT / 2, 0, _LEFT - 3, PUPIL, anchor="middle")
    return [
        Text(_LEFT / 2, 12.5, name, size_to_fit(name, _LEFT - 4, 11, True), True, "middle"),
        artist.fitted(artist.label_board(first), 5, 16, _LEFT - 10, height - 21 - tall),
        Group(0, height - 3.5 - tall, text),
    ]


def put_coach_sheet(document: Document, pupils: PupilArtist, targets: list[Target]) -> None:
    kit, width = pupils.kit, document.width
    accent, gaps = pupils.labels.accent, kit.words.gaps
    document.banner(tr("Coach's sheet"), tr("For the teacher"), machine("thinking", kit.recipe.on), accent)
    advice = tr(
        "Use the first row that has an empty tick box. Whenever the game is the same as any one of its pictures, tell "
        "the challenger that move. Otherwise let them choose. Tick each {bead} on the left when it has been {taken}, "
        "in whatever game. When all are ticked, nobody can beat the machine.",
        **gaps,
    )
    if kit.ways_round > 1:
        advice += " " + tr("A picture may be mirrored or turned.")
    document.paragraph(advice)
    height = max(24.0, min(40, document.room / len(targets) - 0.01))
    step = min(36, (width - _TICKS) / max(len(target.steps) for target in targets))
    for target in targets:
        document.put(_row(pupils, target, width, height, step), height)


def _row(pupils: PupilArtist, target: Target, width: float, height: float, step: float) -> list[Shape]:
    kit = pupils.kit
    shapes: list[Shape] = [segment(0, 0, width, 0, RULE, 0.3), Text(0, height / 2 + 2.5, target.box.id, 7, True)]
    line = min(9, (height - 2) / len(target.colours))
    for place, name in enumerate(target.colours):
        y = height / 2 + (place - (len(target.colours) - 1) / 2) * line
        shapes += [
            *pupils.labels.bead(kit.colours[name], 22, y, line * 0.42),
            Rect(29, y - 2.8, 5.6, 5.6, "", INK, 0.4, 1),
        ]
    for place, (position, move) in enumerate(target.steps):
        board = pupils.with_move(position, move, other(kit.side))
        shapes.append(pupils.fitted(board, _TICKS + place * step, 1.6, step - 3, height - 3.2))
    return shapes
