"""The pages that pupils play from."""

import random
import re
from collections import Counter
from functools import reduce
from itertools import compress, islice
from math import dist

import pytest
from support import ALL_KITS, every_shape, kit, misplaced_texts, placed_texts, words_on

from kitgen import MachineState, Odds, Opponent, Referee, load_kit, simulate
from kitgen.canvas.document import PUPIL
from kitgen.canvas.shapes import Circle, Group, Text
from kitgen.documents.class_set import sets
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.score_sheets import score_sheet_pages
from kitgen.learning.coaching import games_with_coaching
from kitgen.learning.events import Count
from kitgen.learning.examples import worked_game
from kitgen.learning.opponents import liked_children, machines_move, simulated_games
from kitgen.logbook.origin import Origin
from kitgen.pictures.characters import die
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import ending_frames, game_frames, move_frames
from kitgen.simulator.deal import deal

NOTATION = r"\b[a-c][1-3]\b"


def sets_for(a_kit, purpose=None, **options):
    return sets(Job(a_kit, PrintOptions(purpose=purpose, **options)))


def pages_called(title, pages):
    return [page for page in pages if next(placed_texts(page.shapes)).words == title]


def cards_on(pages, a_kit):
    """The shapes of each box's card, with its ID."""
    groups = (shape for page in pages for shape in every_shape(page.shapes) if isinstance(shape, Group))
    return [
        (part.text, group.members())
        for group in groups
        for part in group.members()
        if isinstance(part, Text) and part.text in a_kit.by_id
    ]


@pytest.fixture
def moves_named(monkeypatch):
    """Each picture of a move is printed as words, which `moves_on` reads."""
    monkeypatch.setattr(
        PupilArtist, "with_move", lambda _, position, move, side: [Text(0, 0, f"<{position} {move}>", 1)]
    )


def moves_on(words):
    return re.findall(r"<(\S+) (\S+)>", words)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("name", "purpose"), [(n, p) for n in ("hexapawn", "nim") for p in ("tables", "dice")])
def test_each_team_has_its_own_numbered_pages_with_no_notation(name, purpose, paper):
    teams = sets_for(kit(name), purpose, paper=paper)
    assert len(teams) == (8 if purpose == "tables" else 15)
    for number, pages in ((1, teams[0]), (len(teams), teams[-1])):
        assert all(set(re.findall(r"Team (\d+)", words_on(page))) == {str(number)} for page in pages)
    assert not re.search(f"{NOTATION}|kitgen", words_on(*teams[0]))


@pytest.mark.parametrize(
    ("purpose", "mono", "is_grey"),
    [("dice", False, True), ("tables", False, False), ("tables", True, True), ("class", True, True)],
)
def test_the_dice_set_and_a_mono_set_are_in_black_and_white(purpose, mono, is_grey):
    shapes = [shape for page in sets_for(kit("hexapawn"), purpose, mono=mono)[0] for shape in every_shape(page.shapes)]
    colours = {getattr(shape, part, "") for shape in shapes for part in ("fill", "stroke")} - {""}
    assert all(c[1:3] == c[3:5] == c[5:] for c in colours) == is_grey


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "purpose"),
    [("hexapawn", "tables"), ("hexapawn", "dice"), ("hexapawn", "class"), ("nim", "tables"), ("menace", "class")],
)
def test_pupils_text_is_twelve_point(name, purpose, paper):
    pages = sets_for(kit(name), purpose, paper=paper)[0]
    for_the_teacher = pages_called("Coach's sheet", pages)
    small = {
        text.words
        for page in pages
        for text in placed_texts(page.shapes)
        if text.size < PUPIL - 1e-6 and text.top < page.height - 14 and page not in for_the_teacher
    }
    # These may be smaller: the footer, notes for the teacher, a graph's axes, and the words inside pictures.
    in_pictures = ["Score", "Games played", "The machine's running score", r"[Tt]ake \d", *kit(name).colours]
    allowed = f"For the teacher|To type a game up|({'|'.join(in_pictures)})$"
    assert [words for words in small if re.search("[a-z]{3}", words) and not re.match(allowed, words)] == []


@pytest.mark.parametrize("purpose", ["tables", "class", "dice"])
@pytest.mark.parametrize("bag", ["skittles", "counters"])
def test_hexapawns_rules_are_one_page_of_at_most_a_hundred_words(purpose, bag):
    hexapawn = kit("hexapawn", bag=bag)
    rules, following, *_ = sets_for(hexapawn, purpose, paper="letter")[0]
    texts = [text.words for text in placed_texts(rules.shapes) if text.top < rules.height - 14]
    names = {"Team 1", *hexapawn.by_id, *(colour.mark for colour in hexapawn.colours.values())}
    words = [word for text in texts if text not in names for word in text.split() if re.search("[A-Za-z]", word)]
    assert 60 < len(words) <= 100
    # Each part of a set starts with its title in large type, so none of the rules has run on to the next page.
    assert next(placed_texts(following.shapes)).size > 7


@pytest.mark.parametrize("teams", [3, 6, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5, *range(7, 17)))])
def test_a_class_that_plays_its_few_sheets_is_unbeatable_in_nine_lessons_of_ten(teams):
    hexapawn, counts = kit("hexapawn"), set()
    for purpose, most in (("tables", 6), ("dice", 5)):
        for paper in ("a4", "letter"):
            printed = sets_for(hexapawn, purpose, teams=teams, paper=paper)
            assert len(printed) == teams and max(map(len, printed)) <= most
            rounds = re.findall(r"Games (\d+) to (\d+)", words_on(*pages_called("Team sheet", printed[-1])))
            games = [game for first, last in rounds for game in range(int(first), int(last) + 1)]
            assert games == list(range(1, len(games) + 1))
            counts.add(len(games))
    (games,) = counts
    # The sheets' length is chosen with seed 1. The closest class, of six, is about 94%, and this is good to ±1%.
    lessons = 2000 if teams < 8 else 400
    assert simulate(hexapawn, "casual", games=games, runs=lessons, teams=teams, cards=True, seed=23).pooled[-1] >= 0.9


@pytest.mark.parametrize(("purpose", "teams", "games"), [("tables", 3, 24), ("tables", 8, 12), ("dice", 15, 12)])
def test_team_sheets_are_numbered_and_have_the_simulators_deal(purpose, teams, games, moves_named):
    job, dealt = Job(kit("hexapawn"), PrintOptions(teams=teams, purpose=purpose)), deal(kit("hexapawn"))
    for team, (pages, spare) in enumerate(zip(sets(job), score_sheet_pages(job), strict=True)):
        cards = [dealt.cards[dealt.card(team, game, teams)] for game in range(0, games, 4)]
        for sheet in (words_on(*pages_called("Team sheet", pages)), words_on(spare)):
            assert sheet.startswith(f"Team sheet Team {team + 1} ")
            rounds = re.split(r"Games \d+ to \d+", sheet)[1:]
            assert list(map(moves_on, rounds)) == [list(card.steps) for card in cards]


@pytest.mark.parametrize(
    ("name", "bag"), [("hexapawn", None), ("hexapawn", "skittles"), ("hexapawn-37", "m-and-ms"), ("nim", None)]
)
def test_the_mat_has_a_spot_for_each_move_in_its_colour_with_room_for_a_sweet(name, bag):
    a_kit = kit(name, bag=bag)
    cards = cards_on(sets_for(a_kit, "tables", paper="letter")[0][1:], a_kit)
    assert sorted(box for box, _ in cards) == sorted(a_kit.by_id)
    for box, (frame, *parts) in cards:
        colours = [a_kit.colours[name] for name in a_kit.by_id[box].colours]
        spots = [part for part in parts if isinstance(part, Circle) and part.fill]
        assert [spot.stroke for spot in spots] == [colour.hex for colour in colours]
        for spot, colour in zip(spots, colours, strict=True):
            near = [part for part in parts if isinstance(part, Text | Circle) and dist(part[:2], spot[:2]) < 18]
            assert {colour.mark, colour.name} <= {
                part.text for part in near if isinstance(part, Text) and dist(part[:2], spot[:2]) < 8
            }
            assert spot.radius > 8 and not set(near) & set(spots) - {spot}
            assert spot.radius < spot.x < frame.width - spot.radius and spot.y < frame.height - spot.radius


@pytest.mark.parametrize("purpose", ["tables", "dice"])
def test_a_trained_machines_lost_moves_are_crossed_out_and_no_others(purpose):
    hexapawn = kit("hexapawn")
    trained = Origin(MachineState.new(hexapawn).after(Count("B3", {"red": 0})))
    new, now = (
        dict(cards_on(sets_for(hexapawn, purpose, origin=origin)[0][1:], hexapawn)) for origin in (None, trained)
    )
    assert [box for box in hexapawn.by_id if new[box] != now[box]] == ["B3"]


@pytest.mark.parametrize("name", ["hexapawn", "hexapawn-19", "hexapawn-first", "nim", "pawns-4x3"])
def test_the_die_gives_each_move_equally_many_faces_and_as_many_as_it_can(name):
    a_kit, faces = kit(name), [tuple(die(face)) for face in range(1, 7)]
    cards = cards_on(pages_called("The machine", sets_for(a_kit, "dice")[0]), a_kit)
    assert sorted(box for box, _ in cards) == sorted(a_kit.by_id)
    for box, (*_, strip) in cards:
        thrown = []
        for part in strip.members():
            if isinstance(part, Text):
                mark = part.text
            elif isinstance(part, Group):
                thrown.append((faces.index(tuple(part.members())), mark))
        marks = [a_kit.colours[colour].mark for colour in a_kit.by_id[box].colours]
        assert len(dict(thrown)) == len(thrown)
        assert Counter(mark for _, mark in thrown) == dict.fromkeys(marks, 6 // len(marks))


@pytest.mark.parametrize(
    ("name", "keepers", "cards"),
    [("hexapawn", None, 24), ("hexapawn", 10, 10), ("hexapawn", 1, 3), ("menace", None, 30), ("menace", 7, 7)],
)
def test_the_keepers_cards_cover_every_box_once_and_each_is_for_one_turn(name, keepers, cards):
    a_kit = kit(name)
    pages = pages_called("Keepers' cards", sets_for(a_kit, "class", teams=keepers)[0])
    headings = [text.words for page in pages for text in placed_texts(page.shapes) if text.size > PUPIL + 1]
    runs = [run.groups() for words in headings if (run := re.fullmatch(r"([A-Z])(\d+)(?: to \1(\d+))?", words))]
    kept = [f"{turn}{n}" for turn, first, last in runs for n in range(int(first), int(last or first) + 1)]
    assert len(runs) == cards and sorted(kept) == sorted(a_kit.by_id)
    assert [fault for page in pages for fault in misplaced_texts(page)] == []


@pytest.mark.parametrize(
    ("name", "trained"),
    [("hexapawn", 0), ("hexapawn", 12), ("nim", 0), pytest.param("hexapawn-19", 0, marks=pytest.mark.slow)],
)
def test_following_the_coachs_sheet_makes_the_machine_unbeatable_in_about_the_games_promised(
    name, trained, moves_named
):
    a_kit, dice = kit(name), random.Random(23)
    start = MachineState.new(a_kit)
    start = reduce(MachineState.after, islice(simulated_games(start, Opponent("perfect"), dice), trained), start)
    colours = {colour.mark: colour.name for colour in a_kit.colours.values()}
    sheet = words_on(*pages_called("Coach's sheet", sets_for(a_kit, "class", origin=Origin(start))[0]))
    rows = re.findall(r"\b([A-Z]\d+) ([A-Za-z ]+) ((?:<.*?> )+)", sheet)
    assert rows and all(start.contents()[box][colours[mark]] for box, marks, _ in rows for mark in marks.split())

    def challengers_move(game, pictures):
        def after(move):
            return a_kit.graph.number(game.move(move).position, a_kit.side)

        for position, move in pictures:
            for turned in a_kit.scope.symmetries:
                if turned.position(position) == game.position:
                    return turned.move(move)
        liked = liked_children(a_kit, "casual", a_kit.graph.number(game.position, game.side))
        return dice.choice([move for move in game.allowed if after(move) in liked])

    def lesson():
        state, games = start, 0
        for box, marks, pictures in rows:
            while any(state.contents()[box][colours[mark]] for mark in marks.split()):
                game, games = Referee.start(a_kit), games + 1
                assert games < 300
                while not game.ending:
                    if game.machines_turn:
                        game = machines_move(state, game, dice)
                    else:
                        game = game.move(challengers_move(game, moves_on(pictures)))
                state = state.after(game.record())
        assert Odds(state).unbeatable
        return games

    counts, (usual, most) = sorted(lesson() for _ in range(150)), games_with_coaching(start)
    assert counts[75] == pytest.approx(usual, rel=0.15) and counts[135] == pytest.approx(most, rel=0.2)


@pytest.mark.parametrize("name", ALL_KITS)
def test_every_printed_example_can_happen(name, monkeypatch):
    a_kit, artist, shown = kit(name), PupilArtist(kit(name)), []
    monkeypatch.setattr(artist, "with_move", lambda *case: shown.append(case) or [])
    frames = [*move_frames(artist), *ending_frames(artist), *game_frames(artist, "boxes")]
    assert all(a_kit.graph.node_at(position, side) for position, _, side in shown)
    barred = [case for case in shown if case[1] not in a_kit.scope.moves(case[0], case[2])]
    assert len(barred) == sum(frame.caption.startswith("Never") for frame in frames)
    game = Referee.replay(a_kit, worked_game(a_kit).entries)
    assert game.ending.winner == "human"
    if a_kit.rule.last_only:
        box, colour = game.draws[-1]
        assert a_kit.losing_moves[box][a_kit.by_id[box].colours.index(colour)]
        sheet = words_on(score_sheet_pages(Job(a_kit, PrintOptions(purpose="exhibit")))[0])
        ((written, mark),) = re.findall(r"([A-Z]\d+)\xa0(\w+)\.", sheet)
        losing = compress(a_kit.by_id[box].colours, a_kit.losing_moves[box])
        assert written == box and mark in [a_kit.colours[name].mark for name in losing]


def test_hexapawns_rules_are_all_pictured():
    artist = PupilArtist(kit("hexapawn"))
    assert [len(frames(artist)) for frames in (move_frames, ending_frames)] == [4, 3]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('game = "pawns"\nside = "first"\nanswers = { "a1-a2" = ["c3-c2"] }', "only a move with a tick"),
        ('game = "noughts"\nside = "second"\nopenings = ["b2"]', "only a move with a tick"),
        ('game = "nim"\nside = "second"\nmost_taken = 3\nopenings = ["1", "2"]', "never play this here"),
        ('game = "noughts"\nopenings = ["b2"]\nrewards = "eat-last"\nstart = 1\nmerge_moves = true', "a draw"),
    ],
)
def test_a_teachers_own_limits_and_rule_reach_the_sheets_without_notation(settings, words, tmp_path):
    (tmp_path / "k.toml").write_text(settings)
    printed = words_on(*sets_for(load_kit("k.toml"), teams=1)[0])
    assert words in printed.lower() and not re.search(NOTATION, printed)
