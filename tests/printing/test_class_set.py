import re

import pytest
from support import ALL_KITS, SMALL_KITS, TWO_HEAPS, kit, misplaced_texts, placed_texts

from kitgen import Referee, load_kit
from kitgen.canvas.document import PUPIL
from kitgen.canvas.shapes import Group, Text
from kitgen.documents.class_set import class_set_pages
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.paper_machine import next_boxes
from kitgen.documents.score_sheets import score_sheet_pages
from kitgen.learning.examples import worked_game
from kitgen.pictures.pupil_boards import PupilArtist
from kitgen.pictures.storyboards import ending_frames, game_frames, move_frames
from kitgen.publish.pack import Pack
from kitgen.simulator.deal import deal


def words_on(pages):
    return " ".join(text.words for page in pages for text in placed_texts(page.shapes))


def colours_in(shapes):
    for shape in shapes:
        yield from (
            colours_in(shape.members())
            if isinstance(shape, Group)
            else (getattr(shape, n, "") for n in ("fill", "stroke"))
        )


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("name", "each"), [("hexapawn", 3), ("nim", 3), ("menace", 2), ("menace-centre", 2)])
def test_each_pair_has_its_own_few_pages_in_black_and_white(name, each, paper):
    pages = class_set_pages(Job(kit(name), PrintOptions(paper=paper)))
    assert len(pages) == 15 * each
    for pair in range(15):
        assert all(f"Team {pair + 1} " in words_on([page]) for page in pages[pair * each :][:each])
    assert all(len({c[1:3], c[3:5], c[5:]}) == 1 for page in pages[:each] for c in colours_in(page.shapes) if c)
    assert not re.search(r"\b[a-c][1-3]\b|kitgen", words_on(pages[:each]))
    # Only the footer and the words inside pictures, such as marks and IDs, may be under 12 point.
    small = {
        text.words
        for page in pages[:each]
        for text in placed_texts(page.shapes)
        if text.size < PUPIL - 1e-6 and text.top < page.height - 14
    }
    assert not [words for words in small if re.search("[a-z]{3}", words) and not words.startswith("Take ")]


def test_the_sets_and_the_score_sheets_have_the_simulators_deal(monkeypatch):
    def named(artist, card, *room):
        return [Text(0, 0, f"Challenge for {card.box.id}", 3)]

    monkeypatch.setattr("kitgen.documents.class_set.challenge_pictures", named)
    hexapawn = kit("hexapawn")
    for teams in (6, 15):
        job = Job(hexapawn, PrintOptions(teams=teams))
        for team, (table, sheet) in enumerate(zip(class_set_pages(job)[2::3], score_sheet_pages(job), strict=True)):
            dealt = [str(deal(hexapawn).card(team, game, teams) + 1) for game in range(12)]
            assert re.findall(r"Challenge for (\w+)", words_on([table])) == [
                deal(hexapawn).cards[int(n) - 1].box.id for n in dealt[::4]
            ]
            assert re.findall(r"\b\d+ (\d+) machine", words_on([sheet]))[:24:2] == dealt


@pytest.mark.parametrize("name", ["hexapawn", "hexapawn-19", "hexapawn-first", "nim"])
def test_the_die_is_fair_and_the_next_picture_is_always_one_of_those_named(name):
    a_kit, artist, games = kit(name), PupilArtist(kit(name)), [Referee.start(kit(name))]
    for box in a_kit.boxes:
        faces = [artist.faces(place, len(box.moves)) for place in range(len(box.moves))]
        throws = [face for some in faces for face in some]
        assert len(set(map(len, faces))) == 1 and len(set(throws)) == len(throws) and set(throws) <= {1, 2, 3, 4, 5, 6}
    for game in games:
        games += map(game.move, game.allowed)
        if game.found and not game.ending and game.draws:
            last = a_kit.by_id[game.draws[-1].box]
            assert game.found.box.id in next_boxes(a_kit, last)[last.colours.index(game.draws[-1].colour)]


@pytest.mark.parametrize("name", ALL_KITS)
def test_every_printed_example_can_happen(name, monkeypatch):
    a_kit, artist, shown = kit(name), PupilArtist(kit(name)), []
    monkeypatch.setattr(artist, "with_move", lambda *case: shown.append(case) or [])
    frames = [*move_frames(artist), *ending_frames(artist), *game_frames(artist, False)]
    assert all(a_kit.graph.node_at(position, side) for position, _, side in shown)
    barred = [case for case in shown if case[1] not in a_kit.scope.moves(case[0], case[2])]
    assert len(barred) == sum(frame.caption.startswith("Never") for frame in frames)
    game = Referee.replay(a_kit, worked_game(a_kit).entries)
    assert game.ending.winner == "human"
    if a_kit.rule.last_only:
        box, colour = game.draws[-1]
        assert a_kit.losing_moves[box][a_kit.by_id[box].colours.index(colour)]
        assert f"{box}\xa0{a_kit.colours[colour].mark}." in words_on(score_sheet_pages(Job(a_kit, PrintOptions())))


def test_hexapawns_rules_are_all_pictured():
    artist = PupilArtist(kit("hexapawn"))
    assert [len(frames(artist)) for frames in (move_frames, ending_frames)] == [4, 3]


@pytest.mark.parametrize(
    ("name", "paper"),
    [(name, "letter") for name in [*SMALL_KITS, "two-heaps"]]
    + [(name, "a4") for name in ("hexapawn", "menace", "nim", "menace-centre")],
)
def test_no_text_overflows_or_overlaps(name, paper, monkeypatch, tmp_path):
    if name == "two-heaps":
        monkeypatch.setenv("KITGEN_GAMES", str(TWO_HEAPS))
        (tmp_path / "k.toml").write_text('game = "two-heaps"')
    pack = Pack(load_kit("k.toml") if name == "two-heaps" else kit(name), PrintOptions(paper=paper, teams=2, games=20))
    faults = []
    for document, pages in pack.documents.items():
        for number, page in enumerate(pages[:3] if document in ("index", "labels", "drawers") else pages, 1):
            faults += [(document, number, fault) for fault in misplaced_texts(page)]
    assert not faults
    assert len(pack.documents["start-here"]) == 1
    if name == "two-heaps":
        assert "from one heap" in (words := words_on(pack.documents["class-set"])) and "An example game" in words


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('game = "pawns"\nside = "first"\nanswers = { "a1-a2" = ["c3-c2"] }', "only a move with a tick"),
        ('game = "noughts"\nside = "second"\nopenings = ["b2"]', "only a move with a tick"),
        ('game = "nim"\nside = "second"\nmost_taken = 3\nopenings = ["1", "2"]', "Never play this here"),
        ('game = "noughts"\nopenings = ["b2"]\nrewards = "eat-last"\nstart = 1\nmerge_moves = true', "a draw"),
    ],
)
def test_a_teachers_own_limits_and_rule_reach_the_sheets_without_notation(settings, words, tmp_path):
    (tmp_path / "k.toml").write_text(settings)
    printed = words_on(class_set_pages(Job(load_kit("k.toml"), PrintOptions(teams=1))))
    assert words in printed and not re.search(r"\b[a-c][1-3]\b", printed)
