"""A whole lesson with no terminal: classes, score sheets, files, calls and the projector."""

from pathlib import Path

import pytest
from support import FIXTURES, HUMAN_WINS, MACHINE_WINS, kit
from web.screen import LAPTOP, PHONE, PROJECTOR, SMALL_PROJECTOR

import kitgen
from kitgen import MachineState, Odds
from kitgen.learning.pooling import pool
from kitgen.notation.reading import draws_text, eaten_in

HEXAPAWN = kit("hexapawn")
LESSON = FIXTURES / "simulated-class.csv"
LOSING = [
    (box.id, colour)
    for box in HEXAPAWN.boxes
    for colour, loses in zip(box.colours, HEXAPAWN.losing_moves[box.id], strict=True)
    if loses
]
BEAD_ON_TILE = """([box, slot]) => {
  const bead = document.querySelectorAll(`[data-box=${box}] .small-target`)[slot];
  const { x, y, width, height } = bead.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""


def call(screen, box, colour):
    screen.tap(f"Cup {box}.", f"{colour}:")
    return screen.text(".note")


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_paper_sheets_are_tapped_in_and_the_classs_file_imports(size, open_page, book):
    screen = open_page(HEXAPAWN, "class", size).start("7B")
    screen.tap("Score sheets", "Game 1: the machine", "Game 3: the human", "B5 red", "Game 2: the human", "A1 orange")
    screen.tap("Game 4: the machine", "Clear game 4", "Next team", "Game 1: the human", "C9 green", "Undo")
    assert screen.text(".note") == "Took back the change to game 1 of team 2." and not screen.overflowing()
    screen.reload()
    screen.tap("Game 12: the human", "A2 red", "Projector")
    call(screen, "A1", "green")
    screen.tap("Class")
    assert "not downloaded" in screen.text(".status")
    kitgen.import_results(group := book.new_class("c", HEXAPAWN, 3), screen.download(button="Download the class"))
    assert "not downloaded" not in screen.text(".status")
    assert [tuple(machine.state.score) for machine in group.machines] == [(1, 0, 2), (0, 0, 1), (0, 0, 0)]
    assert screen.pooled() == group.state.contents() and group.state.beads == 51


def test_a_menace_sheet_is_tapped_in_move_by_move(open_page, book):
    screen = open_page(menace := kit("menace-centre"), "class").start("7B")
    screen.tap("Score sheets", "Game 1: a draw", "Close")
    assert "Team 1 has games with only a winner" in screen.text(".warning")
    screen.tap("Team 1", "Add moves")
    for square in (moves := "b2 a3 a1 c3 b3 b1 a2 c2 c1").split():
        screen.touch(*screen.square(square))
    screen.tap("Save")
    (machine := book.new("m", menace)).log(moves)
    assert screen.pooled() == machine.state.contents()


def test_several_classes_are_kept_downloaded_deleted_and_loaded(open_page):
    screen = open_page(HEXAPAWN, "class").start("7B")
    assert "added 20 games" in screen.load("Load files", LESSON)
    screen.tap("Projector")
    call(screen, "C9", "orange")
    screen.tap("Class")
    first, file = screen.pooled(), screen.download("7b.csv", "Download the class")
    screen.menu("Change class")
    screen.start("7b")
    assert "already saved" in screen.text(".note")
    screen.reload()
    screen.start("8C")
    assert "another class, “7B”" in screen.load("Load files", file)
    assert screen.pooled() == MachineState.new(HEXAPAWN).contents() != first
    screen.menu("Change class")
    screen.tap("Delete 7B", "Cancel", "Delete 7B", "Delete")
    assert "7B" not in screen.text()
    screen.load("Load a class file", file)
    assert (screen.text("h2"), screen.pooled(), screen.text(".unkept")) == ("7B", first, "")


def test_a_removed_team_and_a_replaced_game_can_be_brought_back(open_page):
    screen = open_page(HEXAPAWN, "class").start("7B")
    screen.load("Load files", LESSON)
    whole = screen.text(".teams")
    screen.tap("Team 2", "Remove team")
    assert "Team 2" not in screen.text(".teams")
    screen.tap("Undo")
    Path("short.csv").write_text(f"team,game,moves\n1,1,{MACHINE_WINS}\n", encoding="utf-8")
    screen.load("Load files", "short.csv", answer="The same games")
    screen.tap("OK")
    assert screen.text(".teams") != whole
    screen.tap("Undo")
    assert screen.text(".teams") == whole


def test_every_refusal_has_a_line_of_its_own_and_sound_files_go_in(open_page):
    for number in range(3):
        Path(f"{number}.csv").write_text(
            f"team,winner\nOwls,{'machine' if number == 1 else 'draw'}\n", encoding="utf-8"
        )
    screen = open_page(HEXAPAWN, "class").start("7B")
    said = screen.load("Load files", "0.csv", "1.csv", "2.csv")
    assert said.startswith("Loaded into 7B 0.csv") and "2.csv" in said and "Owls: added 1 game" in said


def test_teams_downloads_pool_as_import_pools_them_and_simulated_games_stay_apart(open_page, run):
    names = ["<img src=x onerror=alert(1)>", "=1+1", 'Zoë, "Ł"']
    screen = open_page(HEXAPAWN)
    for number, name in enumerate(names):
        screen.start(name).play(HUMAN_WINS)
        screen.download(f"teams/{number}.csv")
        screen.menu("Change team")
    screen.tap("Continue Zoë", "On screen", "Menu", "Look inside", "Play 100 games")
    simulated = screen.download("simulated.csv")
    screen.tap("Class")
    screen.start("7B").load("Load files", simulated, *sorted(Path("teams").iterdir()))
    run("new c --kit hexapawn --teams 3")
    run("import c teams")
    status = run("status c --json").json
    assert [team["team_name"] for team in status["teams"]] == names and all(name in screen.text() for name in names)
    assert screen.pooled() == status["pooled"]["boxes"]
    screen.tap("Games on screen")
    assert screen.pooled() != status["pooled"]["boxes"] and "100 games" in screen.text(".teams")


@pytest.mark.parametrize("size", [SMALL_PROJECTOR, (1280, 720), PROJECTOR])
@pytest.mark.parametrize("name", ["hexapawn", "hexapawn-37"])
def test_the_projector_has_every_cup_the_graph_and_the_state_on_one_screen(name, size, open_page):
    screen = open_page(kit(name), "projector", size).start("W" * 60)
    seen = """() => [...document.querySelectorAll(".tile, .chart, h2")].map((part) => {
      const { top, bottom, right, height } = part.getBoundingClientRect();
      return [top, height, bottom <= innerHeight && right <= innerWidth];
    })"""
    before = screen.evaluate(seen)
    assert len(before) == len(screen.kit.boxes) + 2 and all(fits for *_, fits in before)
    assert min(height for _, height, _ in before[2:]) > size[1] / 11
    call(screen, "A1", "green")
    assert screen.evaluate(seen)[1:] == before[1:] and not screen.overflowing()
    assert "worst" not in screen.text() and "best moves" not in screen.text()


def test_calls_stay_called_and_the_last_is_an_event_and_then_the_class_plays_it(open_page):
    teacher = open_page(HEXAPAWN, "class", LAPTOP).start("7B")
    teacher.load("Load files", LESSON)
    screen = open_page(HEXAPAWN, "projector", PROJECTOR)
    assert screen.text("h2") == "2 ways left to beat it"
    call(screen, "A1", "red")
    assert "keeps it" in screen.text(".dialog") and "team" not in screen.text(".dialog")
    screen.tap("OK")
    assert "gone already" in call(screen, "A1", "green")
    left = [(box, colour) for box, colour in LOSING if screen.tiles()[box][colour]]
    screen.touch(*screen.evaluate(BEAD_ON_TILE, [left[0][0], HEXAPAWN.by_id[left[0][0]].colours.index(left[0][1])]))
    assert "gone already" in call(screen, *left[0])
    screen.tap(f"Cup {left[0][0]}.", "Put back")
    assert screen.text(".changed").startswith(f"Cup {left[0][0]}.") and screen.tiles()[left[0][0]][left[0][1]] == 1
    while screen.text("h2") != "Unbeatable!":
        call(screen, *(final := left.pop(0)))
    assert f"{final[1]} in cup {final[0]}" in screen.text("#moment") and "Unbeatable!" in screen.spoken
    assert screen.evaluate("() => document.querySelector('.chart svg').getAttribute('aria-label')").endswith("0 now.")
    assert "Unbeatable!" in screen.text(".celebration")
    teacher.wait_until("() => document.getElementById('odds').dataset.worst === '0'")
    screen.tap("Play this machine")
    screen.play("a1-a2")
    screen.tap("Draw a sweet")
    screen.reload()
    assert screen.text("h2") == "It drew red"


def test_the_game_at_which_the_class_became_unbeatable_is_the_true_one(open_page, book):
    group = book.new_class("c", HEXAPAWN, 3)
    for seed, machine in enumerate(group.machines):
        machine.train("random", 100, seed=seed)
    states, games = {machine.name: MachineState.new(HEXAPAWN) for machine in group.machines}, 0
    while not Odds(pool(HEXAPAWN, states).state).unbeatable:
        states = {m.name: states[m.name].after(m.journal.events()[games]) for m in group.machines}
        games += 1
    kitgen.export_results(group, Path("class.csv"))
    screen = open_page(HEXAPAWN, "projector")
    screen.load("Load a class file", "class.csv")
    assert screen.text("#moment") == f"It got there after {games} games each."
    assert "simulated" in screen.text(".name")


def test_a_paper_sheet_is_real_whichever_games_are_pooled(open_page):
    Path("in.csv").write_text(f"team,moves,simulated\nOwls,{HUMAN_WINS},yes\n", encoding="utf-8")
    (screen := open_page(HEXAPAWN, "class").start("7B")).load("Load files", "in.csv")
    screen.tap("Add a team", "Game 1: the human", "A2 red")
    assert "A2 red,,no," in screen.download(button="Download the class").read_text(encoding="utf-8")


def test_a_call_never_goes_into_a_class_that_another_window_has_opened(open_page):
    first = open_page(HEXAPAWN, "class").start("7A")
    second = open_page(HEXAPAWN, "class").start("7B")
    first.tap("Show the pooled", "Cup A2")
    assert first.text(".dialog") and first.evaluate("() => document.querySelector('.name').textContent") == "7A"
    second.tap("Score sheets")
    first.wait_until("() => !document.querySelector('.dialog')")
    assert first.text(".name") == "7B"


def test_a_team_refereed_in_this_browser_joins_the_class_with_no_file(open_page):
    (screen := open_page(HEXAPAWN).start("Bats")).play(HUMAN_WINS)
    screen.tap("Class")
    screen.start("7B").tap("From this browser: Bats", "OK")
    assert screen.pooled()["B5"]["red"] == 0


def refereed(screen, name, *games):
    screen.start(name)
    for moves in games:
        screen.play(moves)
        screen.tap("Next game")
    return screen


def test_an_earlier_download_takes_nothing_away_and_a_mended_sheet_stays_mended(open_page):
    (screen := refereed(open_page(HEXAPAWN), "3", HUMAN_WINS)).download("early.csv")
    screen.play(MACHINE_WINS)
    screen.download("late.csv")
    screen.menu("Change team")
    assert "Team 3: no new games" in screen.load("Load a results file", "early.csv")
    screen.tap("Class")
    screen.start("7B").load("Load files", "late.csv", "early.csv")
    screen.tap("Team 3", "Game 1: the machine")
    assert "moves are dropped" in screen.text(".dialog")
    screen.tap("Cancel", "Game 1: the human", "B5 red")
    assert screen.text("#score") == "Machine won 1, lost 1" and not screen.text(".dialog")
    screen.tap("Game 1: the machine", "Change it", "Clear game 2", "Game 3: the machine", "Close")
    assert "2 games stay as they were corrected" in screen.load("Load files", "late.csv")
    assert screen.text("#score") == "Machine won 2, lost 0"


@pytest.mark.parametrize(
    ("choice", "teams"),
    [
        ("Another team", ["Owls1 game, machine lost 1", "Owls (2)1 game, machine lost 0"]),
        ("More games", ["Owls2 games, machine lost 1"]),
        ("The same games", ["Owls1 game, machine lost 0"]),
        ("Leave it out", ["Owls1 game, machine lost 1"]),
    ],
)
def test_another_tablets_team_of_the_same_name_is_asked_about(choice, teams, open_page):
    for number, moves in enumerate((HUMAN_WINS, MACHINE_WINS)):
        text = f"team,game,moves,time,id\nOwls,1,{moves},2026-03-02T10:0{number}:00Z,k{number:012}\n"
        Path(f"{number}.csv").write_text(text, encoding="utf-8")
    (screen := open_page(HEXAPAWN, "class").start("7B")).load("Load files", "0.csv")
    assert "has games here already" in screen.load("Load files", "1.csv", answer=choice)
    screen.tap("OK")
    assert screen.text(".team") == " ".join(teams)
    if choice != "Leave it out":
        assert screen.load("Load files", "1.csv").startswith("Nothing new")


def test_teams_files_with_no_class_name_are_asked_for_one(open_page):
    Path("1.csv").write_text("team,winner\n1,human\n", encoding="utf-8")
    screen = open_page(HEXAPAWN, "class")
    assert "Which class" in screen.load("Load a class file", "1.csv", answer="Save")
    assert "Type a name" in screen.text(".note")
    screen.fill("new name", "7C\n")
    screen.tap("OK")
    assert (screen.text("h2"), screen.text("#score")) == ("7C", "Machine won 0, lost 1")


def test_a_team_belongs_to_a_class(open_page):
    (screen := refereed(open_page(HEXAPAWN), "1", HUMAN_WINS)).tap("Class")
    screen.start("7B").tap("From this browser: Team 1", "OK", "Menu", "Change class", "Referee", "Menu", "Change team")
    screen.start("Team 1").tap("Continue Team 1")
    screen.play(MACHINE_WINS)
    screen.tap("Class")
    assert "Has games in 7B" in screen.start("7C").text(".teams")
    screen.tap("From this browser: Team 1", "Add only its other games", "OK")
    assert screen.text("#score") == "Machine won 1, lost 0"
    screen.tap("Referee", "Menu", "Change team")
    screen.start("1").tap("Start a new Team 1")
    assert screen.text("#score") == "Machine won 0, lost 0"


def test_a_number_is_one_team_however_it_is_written(open_page):
    Path("3.csv").write_text("team,winner\nTeam 3,human\n", encoding="utf-8")
    (screen := open_page(HEXAPAWN)).load("Load a results file", "3.csv")
    screen.menu("Change team")
    assert "already saved" in screen.start("3").text(".note")


def test_a_call_outlasts_the_sheet_and_a_gap_puts_back_no_sweet(open_page):
    screen = open_page(HEXAPAWN, "class").start("7B")
    screen.tap("Score sheets", "Game 1: the human", "B5 red", "Projector")
    call(screen, "B5", "red")
    screen.tap("Class", "Game 1: the human", "A2 red", "Game 2: the human", "A2 red")
    assert "gone in another game too" in screen.text(".note")
    screen.tap("Game 2: the human", "Not known")
    pooled = screen.pooled()
    assert (pooled["B5"]["red"], pooled["A2"]["red"]) == (0, 0)


def test_a_renamed_team_and_a_second_lesson_that_grows_double_nothing(open_page):
    screen = open_page(HEXAPAWN, "class").start("7B")
    for name, winners in {"a": "human human", "b": "machine human", "c": "machine human human"}.items():
        Path(f"{name}.csv").write_text("team,winner\n" + "".join(f"1,{winner}\n" for winner in winners.split()))
    screen.load("Load files", "a.csv")
    screen.tap("Team 1", "Rename team")
    screen.fill("new name", "Owls\n")
    screen.tap("Close")
    assert screen.load("Load files", "a.csv").startswith("Nothing new")
    for name in ("b.csv", "c.csv"):
        screen.load("Load files", name, answer="More games")
        screen.tap("OK")
    assert screen.text(".team .name") == "Owls" and screen.text("#score") == "Machine won 1, lost 4"


def typed_as_printed(number, played):
    lines = [f"Team {number}"]
    for band in (played[:12], played[12:]):
        lines += [
            ",".join(["Game", *(str(game.number) for game in band)]),
            ",".join(["Machine won", *("x" * (game.winner == "machine") for game in band)]),
            ",".join(["Player won", *("x" * (game.winner == "human") for game in band)]),
            ",".join(["Eaten", *(draws_text(eaten_in(game)) for game in band)]),
        ]
    return "\n".join(lines)


def test_team_sheets_give_one_pool_and_graph_whether_tapped_in_or_typed(open_page, book):
    skittles = kitgen.load_kit("hexapawn", bag="skittles")
    real, typed = (book.new_class(name, skittles, 3) for name in ("real", "typed"))
    sheets = {}
    for number, machine in enumerate(real.machines, 1):
        machine.train(games=14, seed=number)
        sheets[number] = machine.journal.events()
    Path("sheets.csv").write_text("\n".join(typed_as_printed(*sheet) for sheet in sheets.items()), encoding="utf-8")
    kitgen.import_results(typed, "sheets.csv")
    screen = open_page(skittles, "class", LAPTOP).start("7B")
    for number, played in sheets.items():
        screen.tap("Next team" if number > 1 else "Score sheets")
        for game in played:
            screen.tap(f"Game {game.number}: the {game.winner}", *(" ".join(draw) for draw in eaten_in(game)))
    assert screen.pooled() == typed.state.contents() == real.state.contents()
    line = "() => document.querySelector('.chart polyline').getAttribute('points')"
    screen.tap("Projector")
    tapped = screen.evaluate(line)
    kitgen.export_results(typed, Path("class.csv"))
    (screen := open_page(skittles, "class", LAPTOP).start("7C")).load("Load files", "class.csv")
    screen.tap("Projector")
    assert screen.evaluate(line) == tapped and len(tapped.split()) > 2


def test_another_kits_file_is_refused_in_one_plain_line(open_page, book):
    book.new("m", kit("menace")).train(games=3, seed=1)
    kitgen.export_results(book.get("m"), "m.csv")
    screen = open_page(kit("hexapawn"), "class").start("7B")
    screen.choose_files("Load files", "m.csv")
    assert (
        screen.text(".warning p")
        == "m.csv: It is for “menace”, and this page is for “hexapawn”. Use the other kit's page."
    )
