"""The first page of a pair's set: the rules as pictures, how to work the machine, and one worked game."""

from kitgen.canvas.document import PUPIL, Document
from kitgen.documents.paper_machine import fits_on_paper, last_steps, turn_steps
from kitgen.games import other
from kitgen.languages.catalogue import tr
from kitgen.learning.cards import challenge_cards
from kitgen.learning.steps import rule_in_words
from kitgen.pictures.characters import icon, machine, player
from kitgen.pictures.colour_key import colour_key
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import (
    Picture,
    Step,
    captions_below,
    captions_beside,
    ending_frames,
    game_frames,
    has_rule_pictures,
    icon_steps,
    limit_frames,
    move_frames,
    strip,
)

#: Pictures, each with any heading.
Parts = list[tuple[str, Picture]]


def how_to_play(artist: PupilArtist, width: float, height: float) -> Parts:
    """The page's parts, with the largest boards that fit on one page. If none fit, they stay full size and run on."""
    across, down = artist.size()
    taller = max(1, down / across / 1.5)  # A long thin board needs more height to be read.
    for board in (27, 24, 21, 18):
        if _height(parts := _parts(artist, width, board * taller)) <= height:
            return parts
    return _parts(artist, width, 27 * taller)


def _height(parts: Parts) -> float:
    return sum(picture.height + Document.HEADING * bool(heading) for heading, picture in parts)


def _parts(artist: PupilArtist, width: float, board: float) -> Parts:
    kit, on_paper = artist.kit, fits_on_paper(artist.kit)
    parts = [("", icon_steps(_roles(artist), width, PUPIL, 2))]
    if not has_rule_pictures(kit):
        rules: list[Step] = [(icon("yes"), rule) for rule in kit.game.rules]
        parts.append((tr("The rules"), icon_steps(rules, width, PUPIL, 1)))
        parts.append(("", captions_below(artist, limit_frames(artist), width, PUPIL, board, 4)))
    elif len(moves := move_frames(artist)) + len(endings := ending_frames(artist)) <= 4:
        parts.append(
            (tr("The rules"), captions_below(artist, moves + endings, width, PUPIL, board, len(moves + endings)))
        )
    else:
        parts.append((tr("How to move"), captions_below(artist, moves, width, PUPIL, board, 4)))
        parts.append((tr("How you or the machine can win"), captions_beside(artist, endings, width, PUPIL, board - 2)))
    turn, after = machine_steps(artist)
    parts.append((tr("The machine's turn"), icon_steps(turn, width, PUPIL, 3)))
    parts += [] if on_paper else [("", colour_key(artist.labels, width, PUPIL))]
    parts.append((tr("How the machine learns"), icon_steps(after, width, PUPIL, 3 if on_paper else 2)))
    return [*parts, (tr("An example game"), strip(artist, game_frames(artist, on_paper), width, PUPIL, board))]


def machine_steps(artist: PupilArtist) -> tuple[list[Step], list[Step]]:
    """How to take the machine's turn, and what to do after a game."""
    return (turn_steps(artist), last_steps(artist)) if fits_on_paper(artist.kit) else _real_machine(artist)


def put_parts(document: Document, parts: Parts) -> None:
    """Put the parts on the page, with the spare room shared out between them."""
    gap = max(0.0, min(8, (document.room - _height(parts)) / len(parts) - 0.01))
    for heading, picture in parts:
        if heading:
            document.heading(heading)
        document.put(picture.shapes, picture.height, gap)


def _roles(artist: PupilArtist) -> list[Step]:
    kit = artist.kit
    yours = tr("One of you plays, and goes second.") if kit.machine_starts else tr("One of you plays, and goes first.")
    theirs = (
        tr("The other moves for the machine. Use the page “The machine”.")
        if fits_on_paper(kit)
        else tr("The other moves for the machine.")
    )
    if kit.game.square_names:
        yours += " " + tr("Your pieces are {side}.", side=other(kit.side))
        theirs += " " + tr("Its pieces are {side}.", side=kit.side)
    if challenge_cards(kit):
        yours += " " + tr("Your challenges are on the page “Play here”.")
    return [(player(), yours), (machine(on=kit.recipe.on), theirs)]


def _real_machine(artist: PupilArtist) -> tuple[list[Step], list[Step]]:
    kit = artist.kit
    words, turned = kit.words.gaps, len(kit.scope.symmetries) > 1
    find = tr("1. Find the {box} that shows your board, any way round.", **words)
    move = tr("3. Play that colour's move, turned to match your board.")
    turn: list[Step] = [
        (icon("find"), find if turned else tr("1. Find the {box} that shows your board.", **words)),
        (icon("draw"), tr("2. Take out one {bead}. Don't look! Leave it by the {box}.", **words)),
        (
            artist.move_icon,
            move if turned else tr("3. Play that colour's move."),
        ),
    ]
    lines = rule_in_words(kit, kit.rule)
    faces = [
        machine("happy", kit.recipe.on),
        *[machine("thinking", kit.recipe.on)] * kit.can_draw,
        machine("oops", kit.recipe.on),
    ]
    return turn, list(zip([*faces, icon("draw")], lines, strict=False))
