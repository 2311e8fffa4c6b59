"""referee and play: the dialogue at the table."""

import io
import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from kitgen.base.text import listed, sentence
from kitgen.cli.label_check import show_label_to_check
from kitgen.cli.options import AlsoRead, Book, MachineName, Seed, Yes
from kitgen.cli.record import show_logged
from kitgen.cli.terminal import asking_before_mixing, bold, say
from kitgen.cli.text_boards import show_board, show_label, show_moves
from kitgen.errors import KitgenError, LogbookError
from kitgen.languages.catalogue import filled, percentage
from kitgen.learning.odds import Odds
from kitgen.learning.steps import death_text
from kitgen.logbook.book import Logbook
from kitgen.table.dialogue import Reply, Screen, Table
from kitgen.table.going_back import bead_in_hand

Coach = Annotated[bool, Option("--coach", help="Suggest the human's move that teaches the machine most.")]

_HELP = """Type or scan one entry a line.
  The human's turn: the move, such as {move}.
  The machine's turn: the colour drawn, the move made, or empty. Scanning a label checks it.
  undo takes back one entry.
  abandon drops this game: all {beads} go back, and nothing is scored.
  quit stops. An unfinished game is kept, and resumes next time."""
_SCREEN_HELP = "Type your move, such as {move}; or undo, abandon or quit. The program draws the {beads}."


def referee_command(
    name: MachineName, coach: Coach = False, yes: Yes = False, book: Book = None, language: AlsoRead = None
) -> None:
    """Referee games on a real machine, move by move."""
    with Logbook(book) as logbook:
        machine = logbook.machine(name)
        asking_before_mixing(machine.check_takes_real_games, yes)
        _Dialogue(Table(machine, language), coach).run()


def play_command(
    name: MachineName, coach: Coach = False, seed: Seed = None, yes: Yes = False, book: Book = None
) -> None:
    """Play a machine on screen. The program draws the beads, and the games are marked simulated."""
    with Logbook(book) as logbook:
        machine = logbook.machine(name)
        asking_before_mixing(machine.check_mixing, yes)
        _Dialogue(Screen(machine, seed), coach).run()


class _Dialogue:
    def __init__(self, table: Table, coach: bool) -> None:
        self.table, self.kit, self.coach = table, table.kit, coach
        self.on_screen = isinstance(table, Screen)
        self.at_terminal = sys.stdin.isatty()
        self.lines_read = 0

    def run(self) -> None:
        if self.at_terminal:
            with suppress(ImportError):  # Windows has none; its console has arrow keys and history built in.
                import readline  # noqa: F401
        elif isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
        machine = self.table.machine
        say(f"{machine.name}: {self.kit.title_with_bag}. Type help for help, or quit to stop.")
        if not (self.on_screen or machine.state.real_games or self.table.game.entries):
            show_label_to_check(self.kit)
        if self.table.game.entries:
            say(f"Resuming the unfinished game: {' '.join(self.table.game.entries)}")
        if machine.state.died:
            say(death_text(machine.state))
        try:
            while self._take_turn():
                pass
        except (EOFError, KeyboardInterrupt):
            print()
        for step in [] if self.on_screen else bead_in_hand(self.table.game):
            say(step)
        if self.table.game.entries and not self.on_screen:
            say("The unfinished game is kept, and resumes next time.")

    def _read(self, prompt: str) -> str:
        self.lines_read += 1
        text = input(prompt if self.at_terminal else "")
        if not self.at_terminal:
            print(prompt + text)
        return text

    def _take_turn(self) -> bool:
        """Show the turn, and take entries until it is over. False means stop."""
        table, game = self.table, self.table.game
        if isinstance(table, Screen) and game.machines_turn:
            self._show(reply := table.machines_turn())
            # A machine that loses before the human has moved would go on doing so for ever.
            return not (reply.finished and len(reply.finished[0].entries) == 1)
        prompt = self._show_turn()
        while table.game is game:
            word = table.word(text := self._read(prompt))
            if word in ("quit", "exit", "q"):
                return False
            if word in ("help", "?"):
                example = self.kit.scope.moves(self.kit.game.start, self.kit.game.first)[0]
                print((_SCREEN_HELP if self.on_screen else _HELP).format(move=example, beads=self.kit.words.beads))
                continue
            try:
                self._show(self._settled(table.enter(text), word))
            except KitgenError as error:
                if not self.at_terminal:
                    raise KitgenError(f"Line {self.lines_read}: {error} Everything before it is kept.") from error
                say(f"{error}{' Then enter it again.' if isinstance(error, LogbookError) else ''}")
        return True

    def _settled(self, reply: Reply, word: str) -> Reply:
        """Ask about a surprise. Nobody is there to ask on a pipe, so it is taken as real, as `log` does."""
        if not reply.surprise:
            return reply
        if self.at_terminal:
            say(f"{reply.surprise} Is that a slip, or real? (The same entry again means real.)")
            if self.table.word(self._read("slip or real> ")) not in ("real", "r", "yes", "y", word):
                return Reply("Taken as a slip. Try again.")
        return self.table.confirm()

    def _show(self, reply: Reply) -> None:
        if reply.note:
            say(reply.note)
        if reply.finished:
            game, logged = reply.finished
            print()
            show_board(self.kit, game.position)
            ending = game.ending.text if game.ending else ""
            show_logged(logged, f"Game {logged.games[0].number}. {ending}")

    def _show_turn(self) -> str:
        """Returns the prompt."""
        kit, game, state = self.kit, self.table.game, self.table.machine.state
        print("" if game.entries else bold(f"\nGame {state.last_number + 1}"))
        show_board(kit, game.position, game.found)
        if found := game.found:
            print(
                bold(
                    filled("Machine: open {name} and draw a {bead}.", {"name": kit.named(found.box), **kit.words.gaps})
                )
            )
            if kit.recipe.scroggs or (kit.recipe.labels and found.position != found.box.position):
                show_label(kit, found.box)
            is_refilled = found.box.id in game.refilled
            counts = found.box.start if is_refilled else state.drawable(found.box)
            show_moves(kit, found, counts, "" if state.tracked else "about ")
            if not (is_refilled or any(state.counts(found.box))):
                then = "Type empty to refill it" if state.rule.refills else "If so, type empty, and the machine resigns"
                say(f"{sentence(kit.named(found.box))} should be empty. {then}.")
            return "colour> "
        if game.machines_turn:
            print(bold(f"Machine: its only move is {game.allowed[0]}, so there is no {kit.words.box}. Press Enter."))
            return "move> "
        say(f"Human{f' ({game.side})' if kit.game.square_names else ''}: play {listed(game.allowed, 'or')}.")
        if self.coach:
            moves, chance = Odds(state).coach_moves(game)
            advice = f"play {moves[0]}; the machine's chance of losing is then {percentage(chance)}."
            say(f"Coach: {advice if chance else 'no move can beat the machine from here.'}")
        return "move> "
