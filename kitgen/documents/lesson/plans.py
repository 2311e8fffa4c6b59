"""The lesson's plan for each purpose: its stages, and their minutes in lessons of three lengths."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from kitgen.documents.job import Job
from kitgen.documents.purposes import Purpose
from kitgen.documents.team_sheet import games_on_a_sheet
from kitgen.languages.catalogue import number, tr, tr_later
from kitgen.learning.coaching import games_with_coaching, targets

LENGTHS = (30, 50, 60)
#: The stages, in order. slides.md names them too, to say which slides go with which.
STAGES = ("question", "rules", "setting up", "play", "looking back", "worksheet", "talk")
#: The least and the usual minutes for all but the games.
_MINUTES = {"question": (1, 3), "rules": (5, 8), "setting up": (3, 6), "looking back": (3, 8), "talk": (2, 5)}
_WORKSHEET = 8
#: A larger machine meets most of its boxes once at most in a lesson, so its results hardly change.
_MOST_BOXES_TO_SEE_LEARNING = 60
#: A game's minutes, which are estimates. It takes longer when every bead drawn must be dealt with after it.
_EAT_LAST_GAME, _GAME_WITH_REWARDS = 1.5, 2.0


_NAMES = {
    "question": tr_later("The question"),
    "rules": tr_later("The rules"),
    "setting up": tr_later("Setting up"),
    "play": tr_later("The games"),
    "looking back": tr_later("What has it learnt?"),
    "worksheet": tr_later("The worksheet"),
    "talk": tr_later("Talking it over"),
}


class Row(NamedTuple):
    #: From when to when, at each length.
    minutes: list[str]
    name: str
    do: str
    say: str
    slides: str


class Stage(NamedTuple):
    do: str
    say: str


class Plan:
    def __init__(self, job: Job) -> None:
        self._job, kit = job, job.kit
        #: The games that the lesson allows for, or 0 if it just plays as many as it can.
        self.games = 0
        self.minutes_a_game = _EAT_LAST_GAME if kit.rule.last_only else _GAME_WITH_REWARDS
        if job.purpose.has_teams:
            self.games = games_on_a_sheet(kit, job.teams)
        #: With a coach's sheet, the games that it takes in half of all lessons, and in nine out of ten.
        self.coached = games_with_coaching(job.state) if job.purpose is Purpose.CLASS and targets(job.state) else None
        if self.coached:
            self.games = self.coached[0]
        self.learns_slowly = len(kit.boxes) > _MOST_BOXES_TO_SEE_LEARNING

    def minutes(self, length: int) -> dict[str, int]:
        """The games get all that they need before any other stage gets more than its least."""
        spans = dict(_MINUTES)
        if length == LENGTHS[0] or self._job.purpose is Purpose.EXHIBIT:
            del spans["setting up"]
        if not self._job.purpose.has_teams:
            spans["looking back"] = (2, 4)
        minutes = {name: spans[name][0] if name in spans else 0 for name in STAGES}
        # The longest plan gives a coached class what time it can for the unlucky lessons too.
        games = self.coached[1] if self.coached and length == LENGTHS[-1] else self.games
        needed = ceil(games * self.minutes_a_game) or length // 2
        for name in list(spans) * max(usual for _, usual in spans.values()):  # A minute each in turn.
            minutes[name] += minutes[name] < spans[name][1] and sum(minutes.values()) + needed < length
        if length == LENGTHS[-1] and sum(minutes.values()) + needed + _WORKSHEET <= length:
            minutes["worksheet"] = _WORKSHEET
        return minutes | {"play": length - sum(minutes.values())}

    def games_in(self, length: int) -> int:
        return int(self.minutes(length)["play"] / self.minutes_a_game)

    def rows(self, slides: Mapping[str, Sequence[int]]) -> list[Row]:
        """`slides` has the numbers of each stage's slides."""
        columns = []
        for length in LENGTHS:
            spent = self.minutes(length)
            ends = dict(zip(spent, accumulate(spent.values()), strict=True))
            columns.append(
                {name: _span(ends[name] - spent[name], ends[name]) if spent[name] else "" for name in STAGES}
            )
        rows = []
        for name, (do, say) in self._stages().items():
            if any(column[name] for column in columns):
                shown = _span(slides[name][0], slides[name][-1]) if name in slides else ""
                rows.append(Row([column[name] or "–" for column in columns], tr(_NAMES[name]), do, say, shown))
        return rows

    def notes(self) -> list[str]:
        """How long the games take, and which plans are too short for them."""
        notes = [
            tr(
                "These plans allow {seconds} seconds a game. That is an estimate, so keep an eye on the clock.",
                seconds=round(60 * self.minutes_a_game),
            )
        ]
        if self.coached:
            usual, most = self.coached
            takes = tr(
                "In simulation, half of all classes make it unbeatable within {usual} games, and nine in ten within "
                "{most}. If time runs out, show the class the mistakes that are left on the coach's sheet.",
                usual=usual,
                most=most,
            )
            notes.append(takes)
        if not self.games and self.learns_slowly:
            shows = tr(
                "One lesson has room for about {games} games. Expect the {beads} to change, but not yet the results.",
                games=self.games_in(LENGTHS[1]),
                **self._job.words.gaps,
            )
            notes.append(shows)
        if self._job.purpose is not Purpose.EXHIBIT:
            notes.append(tr("For the 30-minute plan, do the setting up before the lesson."))
        notes += [
            tr(
                "{length} minutes have room for {some} of the {all} games, so finish them another day.",
                length=length,
                some=self.games_in(length),
                all=self.games,
            )
            for length in LENGTHS
            if self.games_in(length) < self.games
        ]
        return notes

    def _stages(self) -> dict[str, Stage]:
        play, clean = self._play(), tr("Give a clean {bead} for each that is handed in.", **self._job.words.gaps)
        return {
            "question": Stage(
                tr("Show the first slide, or hold up part of the machine. Take a vote."),
                tr("“There is no computer in here. Could it learn to beat you?”"),
            ),
            "rules": Stage(
                tr("Play one game together, and show what a loss costs the machine."),
                tr("“It doesn't know why it lost. All that changes is what it can pick next time.”"),
            ),
            "setting up": self._setting_up(),
            "play": play._replace(do=play.do + f" {clean}" * self._job.has_food),
            "looking back": self._looking_back(),
            "worksheet": Stage(
                tr("Hand it out. {file} has a page for each age.", file=self._job.place_of("worksheets.pdf")),
                "",
            ),
            "talk": Stage(
                tr("Vote again, discuss, and clear up."),
                tr("“Where is its knowledge kept? Who put it there? Would it be any good at another game?”"),
            ),
        }

    def _setting_up(self) -> Stage:
        gaps = self._job.words.gaps
        if self._job.purpose is Purpose.TABLES:
            return Stage(
                tr(
                    "Each table lays its {beads} on the mat, cuts out the pieces, and shares out the jobs.",
                    **gaps,
                ),
                tr("“One {bead} on every spot. Short of a colour? Swap with another table.”", **gaps),
            )
        if self._job.purpose is Purpose.DICE:
            return Stage(
                tr("Each pair cuts out the pieces, and lays its pages face up."),
                tr("“One of you plays. The other rolls for the machine, and never chooses for it.”"),
            )
        return Stage(
            tr("Hand out the cards and {boxes}. Pick a caller and a scorer.", **gaps)
            + (" " + tr("Each keeper puts in what the card says.")) * self._job.keepers_fill,
            tr("“You are the machine now. You never choose: you only pick a {bead}.”", **gaps),
        )

    def _play(self) -> Stage:
        job, gaps = self._job, self._job.words.gaps
        if job.purpose.has_teams:
            return Stage(
                tr(
                    "Each team plays the {games} games on its sheet, and follows its challenges.",
                    games=self.games,
                ),
                tr("“Play a challenge's move even if it looks risky. You are hunting for the machine's mistakes.”"),
            )
        if self.games:
            return Stage(
                tr(
                    "Challengers come up in turn. The caller finds each {box} in the index, calls its ID, "
                    "and plays the colour's move. "
                    "Steer the challengers with the coach's sheet, or with Coach in referee.html.",
                    **gaps,
                ),
                tr("“Every time that you beat it, it has one mistake fewer.”"),
            )
        return Stage(
            tr(
                "Challengers come up in turn. referee.html or the index names each {box}. To steer the "
                "challengers to its mistakes, use Coach in referee.html, or the challenge cards.",
                **gaps,
            ),
            tr("“Watch the {beads}. What does this game change?”", **gaps),
        )

    def _looking_back(self) -> Stage:
        job, gaps = self._job, self._job.words.gaps
        ask = tr("“No team found every mistake. Can anybody beat it now?”")
        if job.kit.graph.values[0] < 0:
            ask = tr("“It has fewer moves now. Why does it still lose?”")
        if job.purpose is Purpose.TABLES:
            return Stage(
                tr(
                    "Teams call out what was {taken}. Check each against this guide's key, and every table takes that "
                    "{bead} off its mat. Then they play once more.",
                    **gaps,
                ),
                ask,
            )
        if job.purpose is Purpose.DICE:
            return Stage(
                tr(
                    "Pairs call out what they crossed out. Check each against this guide's key, and every pair crosses "
                    "it out. Then they play once more."
                ),
                ask,
            )
        return Stage(
            tr("Tip out {box} {id}, and compare it with a new one.", id=job.kit.boxes[0].id, **gaps),
            tr("“What does it prefer now? Whose games did that?”"),
        )


def _span(first: int, last: int) -> str:
    return number(first) if first == last else f"{number(first)}–{number(last)}"
