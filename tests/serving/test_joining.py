"""Taking a team, giving it back, and a class that grows."""

import pytest
from serving.devices import Device
from support import HUMAN_WINS, kit

from kitgen import KitgenError
from kitgen.serving import refusals

KEY = "0123456789abcdef" * 2


def joined(room):
    return [team["team"] for team in room.door.get("teams").json["teams"] if team["joined"]]


def test_the_number_comes_first_and_a_name_is_optional(room):
    assert [room.join("Owls", team=3).team, room.join(" ", team=1).team] == [3, 1]
    assert room.door.get("teams").json["teams"] == [
        {"team": 1, "name": "1", "joined": True},
        {"team": 2, "name": "2", "joined": False},
        {"team": 3, "name": "3", "joined": True},
    ]
    assert room.door.post("teams", 409, team=3, name="Bats").error == refusals.TEAM_TAKEN
    assert room.join("Team 2", team=2).team == 2 and room.names() == ["1", "2", "Owls"]


@pytest.mark.parametrize(
    "fields", [{"team": 17}, {"team": 4, "name": "Owls"}, {"team": 0}, {"name": "Team 17"}, {"name": "7b/4"}]
)
def test_a_number_past_the_class_renames_nothing(fields, room):
    assert room.door.post("teams", 409, **fields).error == refusals.NO_SUCH_TEAM
    assert room.names() == ["1", "2", "3"] and not joined(room)


def test_a_bad_or_taken_name_seats_nobody(room, owls):
    for name, why in (
        (" oWLS", refusals.NAME_TAKEN),
        ("7b/Owls", refusals.NAME_TAKEN),
        ("Team 3", refusals.NAME_IS_A_NUMBER),
        ("17", refusals.NAME_IS_A_NUMBER),
        ("x" * 61, refusals.NOT_A_NAME),
        ("a\x00", refusals.NOT_A_NAME),
    ):
        assert room.door.post("teams", 422, team=2, name=name).error == why and why in refusals.FOR_THE_PAGES
    assert room.names() == ["Owls", "2", "3"] and joined(room) == [1]


def test_a_device_whose_answer_was_lost_finds_its_seat(room):
    def yours(key=KEY):
        return Device(room.door.address, key).get("teams").json.get("yours")

    assert yours() is None
    tablet = room.join(team=2, key=KEY)
    room.teacher.post("settings", joining=False)
    assert yours() == {"team": 2, "token": tablet.token} == room.door.post("teams", 201, team=2, key=KEY).json
    assert yours(KEY[::-1]) is None and yours("") is None
    tablet.post("leave")
    assert yours() is None


def test_a_wrong_pick_is_given_back_and_leaves_nothing(room, book):
    tablet = room.join("Owls", team=1)
    tablet.post("leave")
    assert tablet.post("leave", 401).error == refusals.NO_SEAT
    assert room.names() == ["1", "2", "3"] and not joined(room)
    with pytest.raises(KitgenError, match="nothing to undo"):
        book.get("7b").undo()
    room.join("Owls", team=2)
    assert room.names() == ["1", "Owls", "3"]


def test_a_name_goes_when_the_only_game_was_removed(room, owls):
    owls.play("1")
    room.teacher.post("games", team=1, game=1)
    room.teacher.post("teams", team=1, free=True)
    assert room.names()[0] == "1"


def test_freeing_all_drops_only_the_names_that_devices_gave_to_teams_with_no_games(serve, book):
    book.new_class("7b", kit("hexapawn"), 6, ["Given"])
    room = serve()
    tablets = [room.join(f"Mine {letter}", team=team) for team, letter in enumerate("abcdef", 1)]
    tablets[1].play("1")
    room.teacher.post("teams", team=3, name="Polite")
    room.teacher.post("teams", team=4, name="Mine d")
    book.rename("7b/5", "Typed")
    room = serve()
    room.teacher.post("teams", free_all=True)
    assert room.names() == ["Given", "Mine b", "Polite", "Mine d", "Typed", "6"] and not joined(room)
    for tablet in tablets:
        tablet.get("feed", 401)
    room.join("Rude", team=3)
    assert room.names()[2] == "Polite" and room.games()[1] == 1


def test_the_teacher_adds_a_team(room, owls):
    assert room.teacher.post("teams", add=True).json == {"team": 4}
    room.join(team=4).play("1")
    assert room.games() == [0, 0, 0, 1] and owls.get("feed").json["teamCount"] == 4
    for fields in ({"add": False}, {"free_all": False}, {"add": True, "free_all": True}):
        room.teacher.post("teams", 422, **fields)
    assert joined(room) == [1, 4]


def test_a_class_that_another_program_has_grown(room, book):
    book.add_teams("7b", 199)
    room.join(team=199)
    assert room.teacher.post("teams", add=True).json == {"team": 200}
    assert room.teacher.post("teams", 422, add=True).error == refusals.CLASS_IS_FULL


def test_a_team_that_is_named_like_the_new_number_must_be_renamed_first(room, book):
    book.rename("7b/1", "Team 4")
    assert room.teacher.post("teams", 422, add=True).error == refusals.NUMBER_IN_USE
    with pytest.raises(KitgenError, match="7b/1 is called 'Team 4'"):
        book.add_teams("7b", 9)
    room.teacher.post("teams", team=1, name="Owls")
    assert room.teacher.post("teams", add=True).json == {"team": 4}


def test_new_teams_start_new_under_the_rule_that_the_class_has_now(book):
    group = book.new_class("7b", kit("hexapawn"), 2)
    group.team(1).log(HUMAN_WINS)
    rule = group.change_rule(rewards="1,0,-1")
    grown = book.add_teams("7B", 3)
    assert (grown.team(3).state.rule, grown.team(3).state.touched) == (rule, {})
    assert not grown.status().pooling.left_out and len(book.add_teams("7b", 3).machines) == 3


def test_what_cannot_grow(book):
    book.new_class("7b", kit("hexapawn"), 2)
    book.new("7b/4", kit("hexapawn"))
    for name, total, words in (
        ("7b", 1, "shrink"),
        ("7b", 201, "200"),
        ("7b/1", 2, "one machine"),
        ("7b", 4, "in use"),
    ):
        with pytest.raises(KitgenError, match=words):
            book.add_teams(name, total)
    assert len(book.get("7b").machines) == 2
