"""A status in sentences, for the terminal and the report alike."""

from kitgen.logbook.status import ClassStatus, Status
from kitgen.text import listed, percent


def outlook(status: Status) -> str:
    if not status.odds:
        return "Some games have only a result, so the contents are approximate and the odds are not known."
    if status.odds.unbeatable:
        return "It is unbeatable: no sequence of moves can make it lose."
    return (
        f"Its chance of losing the next game is {percent(status.odds.random)} against a random player, "
        f"and {percent(status.odds.worst)} at worst."
    )


def chance_in_brief(status: Status) -> str:
    """The chance of losing to a random player, for a table."""
    return "not known" if not status.odds else "unbeatable" if status.odds.unbeatable else percent(status.odds.random)


def pooling_notes(status: ClassStatus) -> list[str]:
    """Slips and teams left out."""
    kit, pooling = status.kit, status.pooling
    names = {team.name: f"{team.name} ({team.team_name})" if team.team_name else team.name for team in status.teams}
    notes = [
        f"{names[team]} has {kit.words.taken} {colour} from {kit.named(box)}. That is a good move, so it must have "
        "been a slip, and it stays."
        for team, box, colour in pooling.slips
    ]
    for reason in dict.fromkeys(pooling.left_out.values()):
        teams = (names[team] for team, why in pooling.left_out.items() if why == reason)
        notes.append(f"Left out, because {reason}: {listed(teams)}.")
    return notes
