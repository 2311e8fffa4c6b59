"""The team sheet typed as it is printed, with its games running across. It gives the list's games, or is refused."""

import pytest
from openpyxl.styles import Font
from results.test_layouts import games, take, workbook
from support import kit

from kitgen import KitgenError, import_results
from kitgen.languages.catalogue import speaking, tr
from kitgen.languages.load import load_language

NUMBERS, TICKS, EATEN = "Game,1,2,3", "Machine won,,x,|Player won,x,,x", "Eaten,A1 G,,B1 R"
STRIP = f"{NUMBERS}|{TICKS}|{EATEN}"
LATER = "Game,4,5,6,7|Machine won,x,,,|Player won,,x,,|Eaten,,B5 R,,"
OTHER = "Game,1,2|Machine won,x,|Player won,,x|Eaten,,B5 R"
FIRST, SECOND = ["human A1 green", "machine", "human B1 red"], ["machine", "human B5 red"]
BOTH = {"Team 1": FIRST, "Team 2": SECOND}
WHOLE_PAGE = (
    "Team sheet,,,Team 1|Every team's sheet is different. Don't photocopy this one.|"
    "Player: play against the machine.,,Finder: find the picture, and move for the machine.|"
    "Swap jobs after every 4 games.|After each game, shade the winner's bar. Write what was eaten, like B1 P.|"
    f",Games 1 to 3|Challenge,a1-a2|{STRIP}||Challenge,Games 4 to 7|{LATER}|"
    "Look at your bars. Does the machine win more as you go on?|Hexapawn"
)


@pytest.fixture
def group(book):
    return book.new_class("c", kit("hexapawn"), 4)


@pytest.mark.parametrize(
    "text",
    [
        STRIP,
        f"{NUMBERS}|Machine won,no,yes,no|Player won,Y,N,Y|{EATEN}",
        f"{NUMBERS}|Machine won,x,✓,x|Player won,✓,x,✓|Eaten,A1 green,none,b1/r",
        f"{NUMBERS},Total|Machine won,0,1,0,1|Player won,1,0,1,2|{EATEN},2|Total,1,1,1,3",
        f"{NUMBERS}|Machine,FALSE,TRUE,FALSE|A draw|Human,TRUE,FALSE,TRUE|Crossed out,A1 G,-,B1 R",
        f"{NUMBERS}|Winner,Player won,Machine won,us|Taken out,A1 G,,B1 R",
        f"{NUMBERS}|Who won?,h,m,h|Which cup?,A1,,B1|Colour,green,,red",
        f"{NUMBERS}|Eaten,A1 G,none,B1 R",
        f"{NUMBERS},4,5|Challenge,1,1,1,1,2|{TICKS}|{EATEN}|Score,1,2,3|Notes,,machine",
        f"Challenge,1,2,3|{STRIP}",
        f",1,2,3|{TICKS}|{EATEN}",
        f"No.,Game 1,Game 2,Game 3|{TICKS}|{EATEN}",
        "|".join(f",,{line}" for line in STRIP.split("|")),
        f"{STRIP}|Game,4,5|Machine won|Player won|Eaten",
    ],
)
def test_one_sheet(text, group, book):
    take(group, f"Team 3|{text}")
    take(machine := book.new("m", kit("hexapawn")), text)
    assert games(group) == {"Team 3": FIRST} and list(games(machine).values()) == [FIRST]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Team 1|{STRIP}|{LATER}", {"Team 1": FIRST + SECOND}),
        (f"Team 1|{STRIP}|Team sheet,Team 1|{LATER}", {"Team 1": FIRST + SECOND}),
        (f"Team sheet - Team 1|{STRIP}|Team sheet Team 2|{OTHER}", BOTH),
        (f"{WHOLE_PAGE}|{WHOLE_PAGE.replace('Team 1', 'Team 2')}", dict.fromkeys(BOTH, FIRST + SECOND)),
        (f"Team,1|{STRIP}||Team,2|{OTHER}", BOTH),
        (f"Team: Owls|{STRIP}|Team:,Foxes,Names:,Al|{OTHER}", {"Owls": FIRST, "Foxes": SECOND}),
        (f"Team 1,1,2,3|{TICKS}|{EATEN}|Team 2,1,2|Winner,m,h|Eaten,,B5 R", BOTH),
        ("Team 2,Game,1,2|Team 2,Machine won,x|Team 2,Player won,,x|,Eaten,,B5 R", {"Team 2": SECOND}),
        ("Team 1|Game,1,2|Machine won,✓,✓|Game,3|Machine won,x", {"Team 1": ["machine", "machine", "human"]}),
        # These are grids of teams.
        ("Game,1,2|Winners,m,h|Owls,h,m", {"Winners": ["machine", "human"], "Owls": ["human", "machine"]}),
        ("Game,1,2|Owls,h,m|Machine won,0,1", {"Owls": ["human", "machine"]}),
    ],
)
def test_strips_and_teams(text, expected, group):
    take(group, text)
    assert games(group) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{NUMBERS}|Machine won,x,x|Player won,x,,x", "Column B under row 2: More than one winner"),
        (f"{NUMBERS}|Machine won,,shaded|Player won,x,,x", "Column C under row 2: Can't read 'shaded' as a tick"),
        (f"{NUMBERS}|Machine won,,won|Player won,won,,won", "Can't read 'won' as a tick"),
        (f"{NUMBERS}|{TICKS}|Eaten,A1 G,B1 R", "Column C under row 2: The winner is given as machine"),
        (f"{NUMBERS}|Machine won|Player won|{EATEN}", "Shading can't be read"),
        (f"{NUMBERS}|Machine won,,x|Plyer won,x,,x", "row 4 has 'x' with no label that kitgen knows"),
        (f"{NUMBERS}|{TICKS}|,A1 G,,B1 R", "row 5 has 'A1 G' with no label"),
        (f"{NUMBERS}|{TICKS}|Eeten,green A1", "row 5 has 'green A1' with no label"),
        (f"{NUMBERS}|Owls,h,m,h|{EATEN}", "row 3 has 'h' with no label"),
        (f"Game,1,2|{TICKS}|{EATEN}", "no game's number over column D"),
        (f"{STRIP}|Machine won,x|Player won,,x", "row 6 has 'Machine won' under 'Machine won'"),
        (f"{STRIP}|Winner,h,m,m", "row 6 has 'Winner' under 'Machine won'"),
        (f"{STRIP}|Foxes|{OTHER}", "row 7 repeats a game's number"),
        (f"{STRIP}|Team 2|{TICKS}", "row 7 has 'x' with no row like Game,1,2,3"),
        (f"{TICKS}|{EATEN}", "no row like Game,1,2,3"),
        (f"Winner,h,m,h|{EATEN}", "no row like Game,1,2,3"),
        (f"Game,Winner|1,human|Team 2|{OTHER}", "row 3 has 'human' with no row like"),
        ("Game,1,,Game,2|Machine won,x,,Machine won,|Player won,,,Player won,x", "side by side"),
        (f"Team,Owls,Owls,Foxes|{STRIP}", "row 2 names several teams"),
        (f"Team,1,2,3|{TICKS}", "numbers are teams"),
    ],
)
def test_what_is_unsure_is_refused(text, cause, group):
    with pytest.raises(KitgenError, match=cause):
        take(group, f"Team 1|{text}")
    assert not games(group)


def test_a_row_of_ones_own_can_be_named_or_left_out(group):
    text = f"Team 1|{NUMBERS}|Champion,h,m,h|{EATEN}|Checked,x,x,x"
    take(group, text, columns={"winner": "Champion", "ignore": "Checked"})
    assert games(group) == {"Team 1": FIRST}


def test_a_blank_game_is_pointed_out_only_before_a_played_one(group):
    assert not take(group, f"Team 1|{STRIP}|{LATER}").warnings
    assert "game 2 of 'Team 2'" in take(group, f"Team 2|{NUMBERS}|{EATEN}").warnings[0]


def test_draws(book):
    text = "Game,1,2,3|Machine won,x|A draw,,x|Player won,,,x"
    take(machine := book.new("m", kit("menace")), text)
    assert list(games(machine).values()) == [["machine", "draw", "human"]]


def test_a_worksheet_a_team(group):
    book = workbook(Team_1=STRIP, Sheet2=f"Team 2|{OTHER}", Team_3="Game,1,2|Machine won|Player won|Eaten")
    book.save("in.xlsx")
    import_results(group, "in.xlsx")
    assert games(group) == BOTH
    book["Team 1"]["C2"].font = Font(strike=True)
    book.save("in.xlsx")
    with pytest.raises(KitgenError, match="'Team 1', column C under row 1: `winner` is struck through"):
        import_results(group, "in.xlsx")


@pytest.mark.parametrize("code", ["en", "fr", "de", "es"])
@pytest.mark.parametrize(("name", "on_dice"), [("hexapawn", False), ("menace", False), ("hexapawn", True)])
def test_each_languages_sheet(code, name, on_dice, group):
    words = kit(name).words
    with speaking(load_language(code), words.in_english):
        last = tr("Crossed out") if on_dice else tr("{Taken}", **words.gaps)
        lines = [tr("Team {number}", number=2), f"{tr('Challenge')},{tr('Games {first} to {last}', first=1, last=4)}"]
        strip = [f"{tr('Game')},1,2,3", f"{tr('Machine won')},,x", tr("A draw"), f"{tr('Player won')},x,,x"]
    take(group, "|".join([*lines, *strip, f"{last},A1 G,,B1 R", *lines[1:], LATER]))
    assert games(group) == {"Team 2": FIRST + SECOND}


@pytest.mark.parametrize(
    "words",
    [
        "Team: ________,game,challenge,Circle who won,Crossed out,taken out,human,Machine won",
        "Équipe : ________,partie,défi,Entoure le gagnant,Coup barré,retiré,humain,Machine gagnante",
        "Team: ________,Spiel,Auftrag,Sieger einkreisen,Gestrichen,Entfernt,Mensch,Maschine siegt",
        "Equipo: ________,partida,reto,Marca quién ganó,Tachada,eliminada,humano,La máquina ganó",
    ],
)
def test_the_headings_of_released_sheets(words, group):
    """Written out, as they must be read whatever the catalogue comes to say."""
    team, game, challenge, winner, *eaten, human, machine = words.split(",")
    for number, last in enumerate(eaten, 1):
        title = team.replace("________", f"__{number}__")
        take(group, f"{title}|{game},{challenge},{winner},{last}|1,1,{human},A1 G|2,1,{machine},|3,1,{human},B1 R")
    assert list(games(group).values()) == [FIRST, FIRST]
