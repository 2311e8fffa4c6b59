"""The page repeats Python's learning rule, odds and pooling, and must agree with them."""

import random
from pathlib import Path

import pytest
from support import FIXTURES, RULES, any_game, kit

import kitgen
from kitgen import MachineState, Odds
from kitgen.learning.steps import game_steps
from kitgen.notation.reading import read_game

STEPS = """() => {
  const { machineAt } = modules["core/machine"];
  const { gameOf } = modules["core/events"];
  const { gameSteps, stepText } = modules["core/steps"];
  const [, saved] = Object.entries(localStorage).find(([key]) => key.includes("/team/"));
  const events = JSON.parse(saved).screen.happenings;
  return events.map((one, n) => one.count ? [] : gameSteps(machineAt(events, n), gameOf(one)).map(stepText));
}"""
ODDS = "() => ['random', 'worst'].map((kind) => Number(document.getElementById('odds').dataset[kind]))"


@pytest.mark.parametrize(("name", "options"), RULES)
def test_200_games_give_the_same_beads_steps_and_odds_as_python(name, options, open_page, book):
    machine, dice = book.new("m", a_kit := kit(name, **options)), random.Random(1)
    machine.train("perfect", 150, seed=1)
    machine.record([any_game(a_kit, dice, resigning=0.1).record()._replace(simulated=True) for _ in range(50)])
    kitgen.export_results(machine, Path("games.csv"))
    (screen := open_page(a_kit)).load("Load a results file", "games.csv")
    state, steps = MachineState.new(a_kit), []
    for game in machine.journal.events():
        steps.append(game_steps(state, game) if getattr(game, "draws", ()) else [])
        state = state.after(game)
    assert screen.contents() == state.contents()
    assert screen.evaluate(STEPS) == steps
    screen.menu("Look inside")
    assert screen.evaluate(ODDS) == pytest.approx([Odds(state).random, Odds(state).worst], abs=1e-12)


def test_the_page_adds_up_the_teams_rewards_as_python_does(open_page, book):
    group = book.new_class("c", menace := kit("menace-centre"), 3)
    for seed, machine in enumerate(group.machines):
        machine.train(games=20, seed=seed)
    kitgen.export_results(group, Path("class.csv"))
    (screen := open_page(menace, "class").start("7B")).load("Load files", "class.csv")
    assert screen.pooled() == group.state.contents() != MachineState.new(menace).contents()


def test_the_page_pools_eaten_sweets_as_python_does_and_warns_of_the_same_teams(open_page, book):
    kitgen.import_results(group := book.new_class("c", kit("hexapawn"), 8), FIXTURES / "simulated-class.csv")
    group.team(7).record([read_game(group.kit, group.kit.rule, eaten="A1 red")])
    group.team(8).log(eaten="C9 orange")
    group.team(8).log(winner="human")
    Path("class.csv").write_text(kitgen.export_csv(group).replace(",yes,", ",no,"), encoding="utf-8")
    (screen := open_page(group.kit, "class").start("7B")).load("Load files", "class.csv")
    assert screen.pooled() == group.state.contents()
    assert screen.evaluate(ODDS) == pytest.approx([Odds(group.state).random, Odds(group.state).worst])
    warnings = screen.text(".warning")
    assert "Team 7 has removed a good move" in warnings and "Team 8 has games with only a winner" in warnings
    screen.tap("Projector")
    assert "Team" not in screen.text() and "mistake" not in screen.text()
