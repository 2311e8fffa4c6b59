"""The server's refusals: those with an HTTP status of their own, and those that the pages show in translation."""

from kitgen.errors import KitgenError
from kitgen.languages.catalogue import tr_later
from kitgen.logbook.remote import ENTERED_DIFFERENTLY, GAME_CHANGED, RECORDED_SINCE, TEACHERS_RULE

JOINING_CLOSED = tr_later("Joining is closed. Ask the teacher to open it.")
TEAM_TAKEN = tr_later("Another device has that team. Choose another, or ask the teacher to free it.")
MACHINE_TAKEN = tr_later(
    "Another device referees this machine. To change, press Enter where kitgen serve is running, choose the machine, "
    "and free it."
)
NO_TEAM_FREE = tr_later("No team is free for a new name. Pick a team from the list, or ask the teacher.")
NO_SUCH_TEAM = tr_later("This class has no team with that number. Ask the teacher to add a team.")
NO_SEAT = tr_later("This device has no team, or the teacher has freed it. Join again.")
CLASS_IS_FULL = tr_later("This class has as many teams as a class can have.")
NUMBER_IN_USE = tr_later("A team has the next number as its name. Rename that team first.")
NOT_A_NAME = tr_later("That can't be a name. Try a shorter or plainer one.")
NAME_IS_A_NUMBER = tr_later("That name looks like another team's number. Choose another.")
NAME_TAKEN = tr_later("Another team has that name or number. Choose another.")
NAME_IN_LOGBOOK = tr_later("Another machine or class has that name. Choose another.")
MACHINES_ARE_REAL = tr_later("The machines here are real, so that can't change them.")
MACHINES_ARE_ON_SCREEN = tr_later("The machines here are on screen, so that can't change them.")
HAS_REAL_GAMES = tr_later("There are real games already, so the machines can't be on screen. Serve a new class.")
HAS_GAMES_ON_SCREEN = tr_later("There are games on screen already, so the machines can't be real. Serve a new class.")
NO_DICE = tr_later("Only a class can play with dice, and only if one loss takes a move away for good.")
TOO_MUCH = tr_later("This device is sending too much at once. Wait a moment, and try again.")
WRONG_CODE = tr_later("That code is wrong, or its lesson has ended.")
TOO_MANY_GUESSES = tr_later("Too many wrong codes have been tried. Wait a minute, and try again.")
NO_LOGBOOK = tr_later("The logbook can't be used just now.")
#: The refusals that the pages translate. The server answers in English, as tablets may differ in language.
FOR_THE_PAGES = (
    *(JOINING_CLOSED, TEAM_TAKEN, NO_TEAM_FREE, NO_SUCH_TEAM, NO_SEAT, CLASS_IS_FULL, NUMBER_IN_USE),
    *(MACHINE_TAKEN, NOT_A_NAME, NAME_IS_A_NUMBER, NAME_TAKEN, NAME_IN_LOGBOOK),
    *(MACHINES_ARE_REAL, MACHINES_ARE_ON_SCREEN, HAS_REAL_GAMES, HAS_GAMES_ON_SCREEN, NO_DICE),
    *(TOO_MUCH, WRONG_CODE, TOO_MANY_GUESSES, NO_LOGBOOK),
    *(GAME_CHANGED, TEACHERS_RULE, RECORDED_SINCE, ENTERED_DIFFERENTLY),
)


class RequestError(KitgenError):
    """A refusal with its own HTTP status. Any other gets 422, or 503 if the logbook can't be used."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
