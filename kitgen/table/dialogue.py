"""The referee at the table: it takes one entry at a time, and says what to show. It does no I/O of its own."""

import random
from typing import NamedTuple

from kitgen.base.text import folded, listed, sentence
from kitgen.errors import IllegalMoveError, KitgenError, UnreadableError
from kitgen.games import GridGame
from kitgen.kits.codes import looks_like_code
from kitgen.kits.scan_words import scan_words
from kitgen.languages.foreign import foreign_colours, typed_in
from kitgen.languages.load import LanguageChoice, load_language
from kitgen.learning.events import Count, GameRecord
from kitgen.learning.opponents import machines_move
from kitgen.learning.referee import EMPTY, RESIGN, Referee
from kitgen.learning.steps import step, surprise_texts, twin_note
from kitgen.logbook.machine import AlreadyRecordedError, Logged, Machine
from kitgen.logbook.record import new_id
from kitgen.notation.reading import bead_word
from kitgen.table.going_back import bead_in_hand, steps_to_abandon, steps_to_reopen, steps_to_undo


class Reply(NamedTuple):
    """What came of an entry."""

    note: str = ""
    #: The entry contradicts the record in this way, and waits for `Table.confirm`.
    surprise: str = ""
    #: The game that the entry ended, and what recording it did.
    finished: tuple[Referee, Logged] | None = None


class Table:
    """Games on a real machine. The game in progress is saved after every entry. Colours may be in `language` too."""

    def __init__(self, machine: Machine, language: LanguageChoice = None) -> None:
        self.machine, self.kit, self._language = machine, machine.kit, load_language(language)
        self._game_id = new_id()
        self.game = self._resume()
        #: A pawn's first square, when the second is still to come.
        self.first_square = ""
        self._scanned = {code: word for word, code in scan_words(self.kit).items()}
        self._doubted: Referee | None = None

    def _resume(self) -> Referee:
        self._game_id, entries = self.machine.journal.draft()
        return Referee.replay(self.kit, entries)

    def _keep(self, game: Referee) -> Logged | None:
        try:
            logged = self.machine.keep(game, self._game_id)
        except AlreadyRecordedError:
            self.game = self._resume()
            raise
        if logged or not game.entries:
            self._game_id = new_id()
        return logged

    def word(self, text: str) -> str:
        """A typed or scanned entry as a plain word."""
        return self._scanned.get(folded(text).upper(), folded(text))

    def enter(self, text: str) -> Reply:
        """A move, a colour, a box's code, `empty`, `undo` or `abandon`. A refusal changes nothing."""
        with typed_in(self._language):
            return self._enter(self.word(text))

    def _enter(self, word: str) -> Reply:
        game = self.game
        first_square, self.first_square, self._doubted = self.first_square, "", None
        if word == "undo":
            return Reply(f"Forgot {first_square}.") if first_square else self._undo()
        if word == "abandon":
            return Reply(" ".join(["Game abandoned, and not scored.", *self._abandon()]))
        if (
            looks_like_code(word.upper())
            and word not in self.kit.colours
            and not foreign_colours(word, self.kit.colours)
        ):
            self.first_square = first_square
            return self._check_box(word)
        if not word:
            self.first_square = first_square
            return self._go_to(game.move(game.allowed[0])) if game.machines_turn and not game.found else Reply()
        if (after := self._read(word, first_square)) is None:
            return Reply(f"From {self.first_square} to where?")
        if surprise := self._surprise(after):
            self._doubted = after
            return Reply(surprise=surprise)
        return self._go_to(after)

    def _abandon(self) -> list[str]:
        """Returns the steps. A box that was refilled in this game stays refilled."""
        steps = [*bead_in_hand(self.game), *steps_to_abandon(self.machine.state, self.game)]
        refilled = [self.kit.by_id[box] for box in self.game.refilled]
        with self.machine.transaction(write=True):
            self._go_to(Referee.start(self.kit))
            for box in refilled:
                self.machine.count(box.id, dict(zip(box.colours, box.start, strict=True)))
        return steps

    def confirm(self) -> Reply:
        """Accept the entry that the last reply called a surprise, as it is what really happened."""
        if not (after := self._doubted):
            raise KitgenError("There is nothing to confirm.")
        self._doubted = None
        return self._go_to(after)

    def _go_to(self, game: Referee) -> Reply:
        refilled = game.entries[-1:] == (EMPTY,) and len(game.entries) > len(self.game.entries)
        logged, note = self._keep(game), twin_note(self.game, game)
        self.game = Referee.start(self.kit) if logged else game
        if refilled and game.found:
            return Reply(f"{step(self.kit, 'refill', game.found.box)} Then draw.")
        return Reply(note, finished=(game, logged) if logged else None)

    def _read(self, word: str, first_square: str) -> Referee | None:
        game, rules = self.game, self.kit.game
        if game.found and word not in game.allowed:
            word = bead_word(self.kit, word) or word
        if word in (EMPTY, RESIGN):
            return game.refill() if word == EMPTY and self.machine.state.rule.refills else game.resign()
        squares = rules.read_squares(word) if isinstance(rules, GridGame) else []
        if len(squares) == 1 and len(rules.squares_of(game.allowed[0])) == 2:
            if first_square:
                return game.move(f"{first_square}-{squares[0]}")
            if not any(move.startswith(f"{squares[0]}-") for move in game.allowed):
                raise IllegalMoveError(f"No move starts from {squares[0]}. Play {listed(game.allowed, 'or')}.")
            self.first_square = squares[0]
            return None
        try:
            move = rules.read_move(word)
        except UnreadableError as error:
            if not game.found:
                raise UnreadableError(f"{error} You can play {listed(game.allowed, 'or')}.") from error
            return game.draw(word)
        # A game whose moves are free text accepts `red` as a move, so a word that is no allowed move is a colour.
        return game.draw(word) if game.found and move.isalpha() and move not in game.allowed else game.move(move)

    def _surprise(self, after: Referee) -> str:
        """How the newest entry alone contradicts the record."""
        if not (found := self.game.found):
            return ""
        state = self.machine.state
        if not state.tracked or found.box.id in self.game.refilled:
            return ""
        draws = after.draws[len(self.game.draws) :]
        entry = GameRecord("human", draws=draws, resigned_at=() if draws else (found.box.id,))
        return " ".join(surprise_texts(state, entry))

    def _check_box(self, code: str) -> Reply:
        scanned, found = self.kit.box(code), self.game.found
        if not found:
            whose = "This move needs" if self.game.machines_turn else "It is the human's turn, which needs"
            raise IllegalMoveError(f"That is {self.kit.named(scanned)}. {whose} no {self.kit.words.box}.")
        if scanned != found.box:
            raise IllegalMoveError(f"That is {self.kit.named(scanned)}. The right one is {self.kit.named(found.box)}.")
        return Reply(f"{sentence(self.kit.named(scanned))} is the right one.")

    def _undo(self) -> Reply:
        was = self.game
        if entries := was.entries:
            self._go_to(Referee.replay(self.kit, entries[:-1]))
            steps = steps_to_undo(self.machine.state, was, self.game)
            return Reply(" ".join([f"Took back {entries[-1]}.", *bead_in_hand(was), *steps]))
        # The last entry ended a game, so that game is opened again just before it.
        with self.machine.transaction(write=True):
            done = self.machine.journal.changes().done
            last = done[-1].steps if done else []
            thinned = [step.what for step in last if isinstance(step.what, Count)]
            is_one_game = len(last) == len(thinned) + 1 and not (last[0].replaces or last[0].precedes)
            game = last[0].what if is_one_game else None
            if not isinstance(game, GameRecord) or not game.moves or game.simulated:
                raise KitgenError("No entry is left to undo here. `kitgen undo` takes back earlier changes.")
            undone = self.machine.undo()
            self._game_id = last[0].id
            self._go_to(Referee.replay(self.kit, game.moves[:-1]))
        steps = steps_to_reopen(self.machine.state, Referee.replay(self.kit, game.moves), self.game, thinned)
        return Reply(
            "\n".join([f"Took back {game.moves[-1]}, and reopened {undone.what}.", *bead_in_hand(was), *steps])
        )


class Screen(Table):
    """Games with no kit to hand: the program draws the beads, and the games are marked simulated."""

    def __init__(self, machine: Machine, seed: int | None = None) -> None:
        super().__init__(machine, "en")  # Nobody types a colour.
        self._dice = random.Random(seed)

    def _resume(self) -> Referee:
        return Referee.start(self.kit)  # An unfinished game at the real table is left for the real table.

    def _keep(self, game: Referee) -> Logged | None:
        return self.machine.record([game.record()._replace(simulated=True)]) if game.ending else None

    def machines_turn(self) -> Reply:
        """Draw a bead for the machine, and play its move."""
        before = self.game
        after = machines_move(self.machine.state, before, self._dice)
        note = f"The machine plays {after.entries[-1]}."
        if before.found:
            drawn = "nothing" if after.resigned else f"{after.draws[-1].colour}: {after.entries[-1]}"
            note = f"The machine opens {self.kit.named(before.found.box)} and draws {drawn}."
        return self._go_to(after)._replace(note=note)

    def _undo(self) -> Reply:
        """Take back the human's last move, together with the machine's reply to it."""
        entries = self.game.entries
        if len(entries) < 2:
            raise KitgenError("No move of yours is left to undo. `kitgen undo` takes back a finished game.")
        self.game = Referee.replay(self.kit, entries[:-2])
        return Reply(f"Took back {entries[-2]} and the machine's reply.")

    def _abandon(self) -> list[str]:
        self.game = Referee.start(self.kit)
        return []
