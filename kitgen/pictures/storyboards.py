"""Rules and a worked game as small pictures with captions, for the pupils' sheets, the guide and the slides."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from kitgen.canvas.shapes import Shape
from kitgen.canvas.type import lines_of_text
from kitgen.games import BUILT_IN_GAMES, Nim, Pawns
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import colour_word, tr, tr_later
from kitgen.learning.examples import Turn, early_turns, turns_of, worked_game
from kitgen.learning.referee import Referee
from kitgen.pictures.characters import die, icon, machine, placed, player
from kitgen.pictures.machine_cards import faces_for
from kitgen.pictures.props import pencil
from kitgen.pictures.pupil_boards import PupilArtist

#: A built-in game's ways to end, by the reason that it gives.
_ENDINGS = {
    "reached the far row": tr_later("Win: reach the end."),
    "took every pawn": tr_later("Win: take them all."),
    "left the other side no move": tr_later("Win: block them all."),
    "made three in a line": tr_later("Three in a line wins: across, down or corner to corner."),
    "the board is full": tr_later("A full board with no line is a draw."),
    "took the last stick": tr_later("Take the last stick to win."),
}


#: An icon and a sentence.
Step = tuple[Sequence[Shape], str]


class Frame(NamedTuple):
    board: list[Shape]
    caption: str
    #: An icon beside the board.
    badge: Sequence[Shape] = ()


class Picture(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
    #: For somebody who can't see it.
    description: str = ""


def _shown(artist: PupilArtist, turn: Turn) -> list[Shape]:
    return artist.with_move(turn.before.position, turn.move, turn.before.side)


def has_rule_pictures(kit: Kit) -> bool:
    """Whether the rules can be shown as pictures. Only built-in games' can; a user's game prints its sentences."""
    return type(kit.game) in BUILT_IN_GAMES


def move_frames(artist: PupilArtist) -> list[Frame]:
    """How to move, and what is not allowed."""
    kit, game = artist.kit, artist.game
    turns = [turn for turn in early_turns(kit) if not turn.before.machines_turn]
    if isinstance(game, Pawns):
        frames = _pawn_frames(artist, turns)
    elif isinstance(game, Nim):
        lay_out, take, *_ = game.rules
        most = artist.with_move(game.start, game.moves(game.start, game.first)[-1], game.first)
        frames = [Frame(artist.position(game.start), lay_out), Frame(most, take, icon("yes"))]
    else:
        frames = [Frame(_shown(artist, turn), tr("Put a piece on an empty square."), icon("yes")) for turn in turns[:1]]
    return frames + limit_frames(artist)


def limit_frames(artist: PupilArtist) -> list[Frame]:
    """Where the kit limits the human's first move, pictures of the barred moves, or of the allowed ones if fewer."""
    kit, start, frames = artist.kit, Referee.start(artist.kit), []
    for game in map(start.move, start.allowed) if start.machines_turn else [start]:
        legal = [] if game.ending else kit.game.moves(game.position, game.side)
        if not (barred := [move for move in legal if move not in game.allowed]):
            continue
        if len(barred) > len(game.allowed):
            moves, badge, caption = game.allowed, icon("yes"), tr("Here, play only a move with a tick.")
        else:
            moves, badge = barred, icon("no")
            caption = (
                tr("Never move this first.") if game == start and artist.has_pawns else tr("Never play this here.")
            )
        frames += [Frame(artist.with_move(game.position, move, game.side), caption, badge) for move in moves]
    return frames


def _pawn_frames(artist: PupilArtist, turns: list[Turn]) -> list[Frame]:
    def takes(turn: Turn) -> bool:
        return turn.after.position.count(".") > turn.before.position.count(".")

    def blocked(game: Referee) -> list[str]:
        rules, squares = game.kit.game, artist.game.square_names
        rows, ahead = rules.picture(game.position), -1 if game.side == rules.first else 1
        return [
            f"{origin}-{target}"
            for origin, (x, y) in squares.items()
            for target, square in squares.items()
            if square == (x, y + ahead) and (rows[y][x], rows[y + ahead][x]) == (game.side, game.kit.side)
        ]

    frames = [
        Frame(_shown(artist, turn), caption, icon("yes"))
        for wanted, caption in (
            (False, tr("Step forward.")),
            (True, tr("Take diagonally.")),
        )
        for turn in [turn for turn in turns if takes(turn) == wanted][:1]
    ]
    if game := next((turn.before for turn in turns if blocked(turn.before)), None):
        shown = artist.with_move(game.position, blocked(game)[0], game.side)
        frames.append(Frame(shown, tr("Never take straight."), icon("no")))
    return frames


def ending_frames(artist: PupilArtist) -> list[Frame]:
    """Each way for a game to end, from the human's side wherever the kit allows that."""
    examples: dict[str, Turn] = {}
    for turn in sorted(early_turns(artist.kit), key=lambda turn: turn.before.machines_turn):
        if outcome := artist.game.outcome(turn.after.position, turn.after.side):
            examples.setdefault(outcome.reason, turn)
    frames = []
    for reason, caption in _ENDINGS.items():
        if example := examples.get(reason):
            stuck = reason == "left the other side no move"  # Blocking shows only after the move.
            board = artist.position(example.after.position) if stuck else _shown(artist, example)
            won = example.after.ending and example.after.ending.winner != "draw"
            frames.append(Frame(board, tr(caption), icon("win") if won else ()))
    return frames


def game_frames(artist: PupilArtist, way: Literal["boxes", "mat", "dice"]) -> list[Frame]:
    """The worked game, a move a frame, and then what an eat-last machine learns from it."""
    kit, game, frames = artist.kit, worked_game(artist.kit), []
    words, lesson = kit.words.gaps, None
    for turn in turns_of(game):
        before, found = turn.before, turn.before.found
        if not found:
            caption = tr("It has one move.") if before.machines_turn else tr("You move.")
            caption = tr("You move, and win!") if _human_won(turn.after) and not before.machines_turn else caption
            frames.append(
                Frame(_shown(artist, turn), caption, machine(on=kit.recipe.on) if before.machines_turn else player())
            )
            continue
        box, colour = found.box, turn.after.draws[-1].colour
        board = _shown(artist, turn) if artist.is_heap else artist.labels.board(before.position, {colour: turn.move})
        badge: Sequence[Shape] = artist.labels.bead(kit.colours[colour], 0.5, 0.5, 0.46)
        gaps = {"id": box.id, "colour": colour_word(colour), **words}
        caption = (
            tr("It picks {colour} from {id}.", **gaps) if way == "mat" else tr("{Box} {id} gives {colour}.", **gaps)
        )
        last = tr("The {colour} {bead} from {id} is {taken}.", **gaps)
        if way == "dice":
            badge = die(face := faces_for(box, colour)[0])
            caption = tr("Picture {id}: it rolls {face}.", id=box.id, face=face)
            last = tr("Cross out that move under {id}.", id=box.id)
        frames.append(Frame(board, caption, badge))
        lesson = Frame(artist.position(game.position), last, pencil() if way == "dice" else badge)
    return [*frames, lesson] if lesson and kit.rule.last_only and _human_won(game) else frames


def _human_won(game: Referee) -> bool:
    return game.ending is not None and game.ending.winner == "human"


def captions_below(
    artist: PupilArtist,
    frames: Sequence[Frame],
    width: float,
    size: float,
    board: float,
    columns: int,
    tight: bool = False,
) -> Picture:
    """Frames in rows, each board `board` high, with its badge on its left; or, if `tight`, over it."""
    shapes: list[Shape] = []
    step, top, badge = width / columns, 0.0, size * 1.9
    for first in range(0, len(frames), columns):
        heights, top = [], top + (badge + 0.5) * tight
        for place, frame in enumerate(frames[first : first + columns]):
            across, down = artist.size()
            beside = 0 if tight else badge
            wide = min(step - beside - size * 0.7, board * across / down)
            left = place * step + (step - wide + beside) / 2 - size * 0.1
            corner = (
                (left + (wide - badge) / 2, top - badge - 0.5)
                if tight
                else (left - badge - 1, top + (board - badge) / 2)
            )
            shapes += [
                artist.fitted(frame.board, left, top, wide, board),
                placed(frame.badge, *corner, badge),
            ]
            text, height = lines_of_text(
                frame.caption, (place + 0.5) * step, top + board + 1, step - 3, size, anchor="middle"
            )
            shapes += text
            heights.append(height)
        top += board + 1 + max(heights) + size * 0.4
    return Picture(width, top, shapes, " ".join(frame.caption for frame in frames))


def strip(artist: PupilArtist, frames: Sequence[Frame], width: float, size: float, board: float) -> Picture:
    """Frames in as few and as even rows as suit their number."""
    columns = max(1, len(frames)) if len(frames) <= 6 else 4 if len(frames) <= 8 else 6
    return captions_below(artist, frames, width, size, board, columns, columns > 4)


def icon_steps(steps: Sequence[Step], width: float, size: float, columns: int) -> Picture:
    """Sentences in rows, each with its icon on its left."""
    shapes: list[Shape] = []
    step, top, side = width / columns, 0.0, size * 2.5
    for first in range(0, len(steps), columns):
        heights = [side]
        for place, (picture, words) in enumerate(steps[first : first + columns]):
            left, room = place * step + side + 2, step - side - 5
            height = lines_of_text(words, left, top, room, size)[1]
            shapes += [
                placed(picture, place * step, top, side),
                *lines_of_text(words, left, top + max(0, side - height) / 2, room, size)[0],
            ]
            heights.append(height)
        top += max(heights) + size * 0.35
    return Picture(width, top, shapes, " ".join(words for _, words in steps))
