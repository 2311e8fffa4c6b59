"""The server's refusals: those with an HTTP status of their own, and those that the pages show in translation."""

from kitgen.errors import KitgenError
from kitgen.languages.catalogue import tr_later
from kitgen.logbook.remote import ENTERED_DIFFERENTLY, GAME_CHANGED, RECORDED_SINCE, TEACHERS_RULE

JOINING_CLOSED = tr_later("Joining is closed. Ask the teacher to open it.")
TEAM_TAKEN = tr_later("Another device has that team. Choose another, or ask the teacher to free it.")
NO_TEAM_FREE = tr_later("No team is free for a new name. Pick a team from the list, or ask the teacher.")
NAME_TAKEN = tr_later("Another team has that name or number. Choose another.")
MACHINES_ARE_REAL = tr_later("The machines here are real, so that can't change them.")
MACHINES_ARE_ON_SCREEN = tr_later("The machines here are on screen, so that can't change them.")
HAS_REAL_GAMES = tr_later("There are real games already, so the machines can't be on screen. Serve a new class.")
HAS_GAMES_ON_SCREEN = tr_later("There are games on screen already, so the machines can't be real. Serve a new class.")
NO_LOGBOOK = tr_later("The logbook can't be used just now.")
#: The refusals that the pages translate. The server answers in English, as tablets may differ in language.
FOR_THE_PAGES = (
    *(JOINING_CLOSED, TEAM_TAKEN, NO_TEAM_FREE, NAME_TAKEN, GAME_CHANGED, MACHINES_ARE_REAL, MACHINES_ARE_ON_SCREEN),
    *(HAS_REAL_GAMES, HAS_GAMES_ON_SCREEN, NO_LOGBOOK, TEACHERS_RULE, RECORDED_SINCE, ENTERED_DIFFERENTLY),
)


class RequestError(KitgenError):
    """A refusal with its own HTTP status. Any other gets 422, or 503 if the logbook can't be used."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
