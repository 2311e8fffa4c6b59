"""The text inside QR codes. Labels are glued on for years, so nothing here may ever change.

A box's code is the game's letter, its settings, the machine's side, the position's number and a check letter.
A scan-card code is B, a number made from the word that it stands for, and a check letter.
"""

import zlib
from dataclasses import astuple

from kitgen.errors import LimitError
from kitgen.games import BUILT_IN_GAMES, Game, X

#: The letters that US, French and German keyboards all have in the same place.
ALPHABET = "BCDEFGHIJKLNOPRSTUVX"
_BASE = len(ALPHABET)
_WORD_LETTER = "B"
_MOST_LETTERS = 20  # What 21 × 21 modules hold at level M.
_FEWEST_LETTERS = 6


def _letters(number: int, width: int) -> str:
    letters = ""
    while number or len(letters) < width:
        number, digit = divmod(number, _BASE)
        letters = ALPHABET[digit] + letters
    return letters


def _check_letter(body: str) -> str:
    """Luhn's check in base 20: it catches any one wrong letter, and nearly any swap of neighbours."""
    total = 0
    for place, letter in enumerate(reversed(body)):
        total += sum(divmod(ALPHABET.index(letter) * (2 - place % 2), _BASE))
    return ALPHABET[-total % _BASE]


def game_prefix(game: Game) -> str:
    """What the codes of all this game's labels start with."""
    if type(game) in BUILT_IN_GAMES:
        # Only a board's size changes what a position means: 5 sticks are 5 sticks in any Nim.
        return game.code_letter + "".join(ALPHABET[n] for n in astuple(game) if game.square_names)
    return game.code_letter + _letters(zlib.crc32(f"{game.name}{astuple(game)}".encode()) % _BASE**3, 3)


def box_code(prefix: str, side: str, position_number: int) -> str:
    body = prefix + ("X" if side == X else "O") + _letters(position_number, 4)
    if len(body) >= _MOST_LETTERS:
        raise LimitError("This board has too many squares for a label's QR code. Choose a smaller one.")
    return body + _check_letter(body)


def word_code(word: str) -> str:
    """The scan-card code for a square, a move, a colour or a command."""
    body = _WORD_LETTER + _letters(zlib.crc32(word.encode()) % _BASE**6, 6)
    return body + _check_letter(body)


def looks_like_code(text: str) -> bool:
    """Whether upper-case text has a code's letters and length, whatever its check letter says."""
    starts_right = text[:1] in {
        _WORD_LETTER,
        Game.code_letter,
        *(game.code_letter for game in BUILT_IN_GAMES),
    }
    return starts_right and _FEWEST_LETTERS < len(text) <= _MOST_LETTERS and set(text) <= set(ALPHABET)


def why_foreign(code: str, game: Game) -> str:
    """Why a code belongs to no box of a kit for this game."""
    if _check_letter(code[:-1]) != code[-1]:
        return f"The code {code} was misread: its check letter is wrong. Scan it again."
    if code.startswith(game_prefix(game)):
        return f"{code} is a label from another kit for {game.title}."
    if code[0] == _WORD_LETTER:
        return f"{code} is from a scan card, and is not one of this kit's labels."
    names = {kind.code_letter: kind().title for kind in BUILT_IN_GAMES}
    which = "another size of board" if code[0] == game.code_letter != "V" else names.get(code[0], "a user's own")
    return f"{code} is a label from another game ({which}), not from {game.title}."
