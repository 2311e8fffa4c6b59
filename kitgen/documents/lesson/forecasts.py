"""Tables of what a lesson will bring, from simulations."""

from typing import NamedTuple

from kitgen.documents.team_sheet import games_on_a_sheet
from kitgen.kits.kit import Kit
from kitgen.languages.catalogue import number, percentage, tr, tr_count
from kitgen.simulator.deal import GAMES_A_SET
from kitgen.simulator.run import games_to_allow, simulate

_BOXES_SIMULATED = 150_000
_MOST_GAMES, _ENOUGH = 96, 0.9


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def _lessons(kit: Kit, pairs: int) -> int:
    return max(30, min(1000, _BOXES_SIMULATED // pairs // len(kit.boxes)))


def _unbeatable_after(kit: Kit, opponent: str, pairs: int, cards: bool, games: list[int]) -> list[float]:
    """The share of lessons in which the pooled machine is unbeatable after so many games each."""
    if pairs > 1:
        forecast = simulate(kit, opponent, games=games[-1], runs=_lessons(kit, pairs), teams=pairs, cards=cards)
        return [forecast.pooled_after(each) for each in games]
    return [simulate(kit, opponent, games=each, runs=_lessons(kit, 1), cards=cards).unbeatable_share for each in games]


def class_forecast(kit: Kit, teams: int) -> Table:
    games = [games_on_a_sheet(kit, teams) * share // 6 for share in (2, 4, 6, 10)]
    ways = [(tr("only try to win"), "casual", False), (tr("play at random"), "random", False)]
    rows = [
        [name, *(percentage(min(share, 0.999)) for share in _unbeatable_after(kit, opponent, teams, cards, games))]
        for name, opponent, cards in [*ways, (tr("follow their challenges"), "casual", True)]
    ]
    return Table([tr("If the teams…"), *(tr("{count} games each", count=each) for each in games)], rows)


def small_groups(kit: Kit) -> Table:
    """The games to allow, in whole sets, for nine lessons in ten to end with an unbeatable machine."""
    needed = []
    for pairs in range(1, 7):
        games = games_to_allow(kit, pairs, _lessons(kit, pairs), _ENOUGH, GAMES_A_SET, _MOST_GAMES)
        needed.append(tr("over {count}", count=_MOST_GAMES) if games is None else number(games))
    headings = [*(tr_count("{count} pair", "{count} pairs", pairs) for pairs in range(1, 6)), tr("6 or more")]
    return Table([tr("In a group of"), *headings], [[tr("games each"), *needed]])


def machine_forecast(kit: Kit) -> Table:
    rows, blocks = [], (20, 40, 60)
    players = {"casual": tr("try to win"), "random": tr("play at random"), "perfect": tr("play perfectly")}
    for opponent, name in players.items():
        lost = simulate(kit, opponent, games=blocks[-1], runs=200).history[:, -1].mean(axis=1)
        rows.append([name, *(number(lost[end] - lost[end - 20], 1) for end in blocks)])
    return Table(
        [tr("If the players…"), *(tr("Games {first}–{last}", first=end - 19, last=end) for end in blocks)], rows
    )
