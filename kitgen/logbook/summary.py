"""A status in sentences, for the terminal and the report alike."""

from kitgen.languages.catalogue import all_of, colour_word, percentage, tr
from kitgen.logbook.status import ClassStatus, Status


def outlook(status: Status) -> str:
    if not status.odds:
        return tr("Some games have only a result, so the contents are approximate and the odds are not known.")
    if status.odds.unbeatable:
        return tr("It is unbeatable: no sequence of moves can make it lose.")
    return tr(
        "Its chance of losing the next game is {random} against a random player, and {worst} at worst.",
        random=percentage(status.odds.random),
        worst=percentage(status.odds.worst),
    )


def chance_in_brief(status: Status) -> str:
    """The chance of losing to a random player, for a table."""
    if not status.odds:
        return tr("not known")
    return tr("unbeatable") if status.odds.unbeatable else percentage(status.odds.random)


def pooling_notes(status: ClassStatus) -> list[str]:
    """A sentence for each good move that a team took away by mistake, and for the teams not wholly pooled."""
    kit, pooling = status.kit, status.pooling
    names = {team.name: f"{team.name} ({team.team_name})" if team.team_name else team.name for team in status.teams}
    notes = [
        tr(
            "{team} has {taken} {colour} from {box} {id}. That is a good move, so it must have been a slip, "
            "and it stays.",
            **kit.words.gaps,
            team=names[team],
            colour=colour_word(colour),
            id=box,
        )
        for team, box, colour in pooling.slips
    ]
    if gaps := all_of(names[name] for name in status.approximate):
        notes.append(
            tr(
                "Every team is pooled, but not its games with only a result. Those are from: {teams}.",
                teams=gaps,
            )
        )
    if different := all_of(names[name] for name in pooling.left_out):
        notes.append(tr("Left out, because it learns by another rule: {teams}.", teams=different))
    return notes
