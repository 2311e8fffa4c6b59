"""class-set.pdf: all that pupils play from. For teams, it has a set for each; otherwise one set for the room."""

from kitgen.canvas.shapes import Page
from kitgen.documents.board import BoardPage
from kitgen.documents.challenge_cards import put_challenge_cards
from kitgen.documents.job import Job
from kitgen.documents.keepers import put_coach_sheet, put_keeper_cards
from kitgen.documents.mat import Mat
from kitgen.documents.paper_machine import PaperMachine
from kitgen.documents.printable import Listed, Printable, Use
from kitgen.documents.purposes import Purpose
from kitgen.documents.rules_page import RulesPage
from kitgen.documents.score_sheets import put_score_sheet, team_sheet
from kitgen.languages.catalogue import tr, tr_later
from kitgen.learning.coaching import targets


def sets(job: Job) -> list[list[Page]]:
    """Each team's pages, or the room's."""
    blank, pupils = job.document(tr("Class set")), job.pupils
    size = blank.width, blank.under_a_banner
    rules, board = RulesPage(pupils, job.purpose, *size), BoardPage(pupils, *size)
    if not job.purpose.has_teams:
        rules.put(blank, "")
        board.put(blank, "")
        if job.purpose is Purpose.CLASS:
            put_score_sheet(job, blank, 0)
            if left := targets(job.state):
                put_coach_sheet(blank, pupils, left)
            else:
                put_challenge_cards(blank, pupils)
            put_keeper_cards(blank, job.state, pupils, job.teams)
        return [blank.pages()]
    machine = (Mat if job.purpose is Purpose.TABLES else PaperMachine)(job.state, pupils, *size)
    made = []
    for number in range(job.teams):
        team = tr("Team {number}", number=number + 1)
        document = job.document(team)
        for part in (rules, machine, board):
            part.put(document, team)
        job.shared(team_sheet).put(document, number, team)
        made.append(document.pages())
    return made


PRINTABLE = Printable(
    Listed("class-set.pdf", Use.LESSON, tr_later("Class set"), tr_later("All that pupils play from.")),
    lambda job: [page for pages in job.shared(sets) for page in pages],
)
