"""With real sweets, with dice or on screen; and what the feeds say of the class."""

import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
from support import MACHINE_WINS, kit

from kitgen import KitgenError
from kitgen.logbook.machine import Class
from kitgen.logbook.rooms import Room
from kitgen.serving import feeds, routes
from kitgen.serving.live_class import LiveClass
from kitgen.serving.refusals import HAS_REAL_GAMES, MACHINES_ARE_ON_SCREEN, NO_DICE


@pytest.mark.parametrize(("plays", "kind"), [("real", "real"), ("dice", "real"), ("screen", "screen")])
def test_every_feed_says_how_the_class_plays(plays, kind, serve, room, owls):
    room.teacher.post("settings", plays=plays)
    owls.play("1")
    room = serve()
    said = {"name": "7b", "plays": plays, "kind": kind, "showNames": False, "joining": True}
    for device, route in ((room.door, "teams"), (owls, "feed"), (room.projector, "feed"), (room.teacher, "feed")):
        assert device.get(route).json.items() >= said.items()
    assert owls.events()[0]["simulated"] == (kind == "screen")


def test_dice_and_real_sweets_share_a_record(room, owls):
    owls.play("1")
    for plays in ("dice", "real", "dice"):
        room.teacher.post("settings", plays=plays)
    assert room.teacher.post("settings", 422, plays="screen").error == HAS_REAL_GAMES


def test_dice_need_a_class_with_one_bead_a_move(serve, book):
    assert serve(dice=True).teacher.served()["hasDice"] is True
    book.new("fair", kit("hexapawn"))
    book.new_class("8c", kit("hexapawn", empty="refill"), 2)
    for name in ("fair", "8c"):
        teacher = serve(name, None).teacher
        assert teacher.served()["hasDice"] is False and teacher.post("settings", 422, plays="dice").error == NO_DICE
    with pytest.raises(KitgenError, match="not both"):
        serve(dice=True, on_screen=True)


def test_a_setting_comes_alone_and_with_a_value_that_it_can_have(room):
    before = room.teacher.get("feed").json
    wrong = [{}, {"plays": True}, {"plays": "paper"}, {"joining": "dice"}, {"on_screen": True}, {"hide_names": True}]
    for fields in (*wrong, {"plays": "dice", "joining": False}):
        room.teacher.post("settings", 422, **fields)
    assert room.teacher.get("feed").json == before


def test_a_class_on_screen_has_nothing_to_recount(serve):
    owls, box = serve(on_screen=True).join("Owls"), kit("hexapawn").boxes[0]
    assert owls.post("counts", 422, id="1", count=f"{box.id} {box.colours[0]}=0").error == MACHINES_ARE_ON_SCREEN
    assert owls.events() == []


def test_names_reach_the_room_only_when_the_teacher_shows_them(room, owls):
    for shown in (False, True, False):
        for device, route in ((room.door, "teams"), (room.projector, "feed")):
            assert device.get(route).json["teams"][0]["name"] == ("Owls" if shown else "1")
        assert room.names()[0] == owls.get("feed").json["teams"][0]["name"] == "Owls"
        room.teacher.post("settings", show_names=not shown)


@pytest.mark.parametrize("on_screen", [False, True])
def test_a_room_from_the_last_release(on_screen, serve, book):
    journal = book.new_class("7b", kit("hexapawn"), 2).journal
    codes = {"id": "0a1b2c3d", "join": "bcd234", "projector": "1" * 16, "teacher": "2" * 32}
    rest = {"port": 0, "on_screen": on_screen, "hide_names": False, "joining": False, "seats": {"3" * 64: 2}}
    journal.save_room(json.dumps(codes | rest))
    room = serve()
    feed = room.projector.get("feed").json
    assert (room.door.path, room.projector.path) == ("/bcd234/", f"/{'1' * 16}/")
    assert (feed["plays"], feed["showNames"], feed["joining"]) == ("screen" if on_screen else "real", False, False)
    assert [team["joined"] for team in feed["teams"]] == [False, True]
    room.teacher.get(f"/{codes['teacher']}/status", 404)
    assert codes["teacher"] not in journal.rooms()[journal.id]


def pool_of(group):
    state = group.state
    return {box.id: list(state.counts(box)) for box in group.kit.boxes if state.counts(box) != box.start}


def test_a_team_is_told_what_the_pool_has_learnt(room, owls, book):
    bats = room.join("Bats")
    bats.play("1", moves=MACHINE_WINS)
    assert owls.get("feed").json.items() >= {"pool": {}, "teamCount": 3}.items()
    version = owls.get("feed").json["teams"][0]["version"]
    bats.play("2")
    pool = owls.get(f"feed?since={version}").json["pool"]
    assert pool == pool_of(book.get("7b")) and len(pool) == 1
    book.get("7b").undo()
    assert owls.get("feed").json["pool"] == {}


def test_the_pool_is_worked_out_once_for_each_change(room, owls, monkeypatch):
    asked, state = [], Class.state.fget
    monkeypatch.setattr(Class, "state", property(lambda group: asked.append(1) or state(group)))
    for game_id in "ab":
        owls.play(game_id)
        for _ in range(3):
            owls.get("feed")
    assert len(asked) == 2


def test_nor_twice_for_requests_that_arrive_together_nor_kept_from_a_failed_transaction(book):
    group = book.new_class("7b", kit("hexapawn"), 2)
    live = LiveClass(book, group, Room(), 0)
    with suppress(OSError), group.transaction(write=True):
        live.prepare()
        live.add_game(1, {"id": "1", "winner": "machine"})
        first = live.pooled()
        live.add_game(2, {"id": "1", "winner": "machine"})
        assert live.pooled() is first and first.score == (1, 0, 0)
        raise OSError
    group.team(1).log(winner="human")
    live.prepare()
    assert live.pooled().score == (0, 0, 1)


def test_the_crowd_is_told_when_the_referees_device_is_silent(serve, book, monkeypatch):
    clock = SimpleNamespace(now=routes.time.monotonic() + 1, monotonic=lambda: clock.now)
    for module in (feeds, routes):
        monkeypatch.setattr(module, "time", clock)

    def is_out_of_contact(seconds_later):
        clock.now += seconds_later
        return room.projector.get("feed").json["teams"][0]["isOutOfContact"]

    book.new("fair", kit("hexapawn"))
    room = serve("fair", None)
    assert not is_out_of_contact(60)
    volunteer = room.join("")
    assert [is_out_of_contact(14), is_out_of_contact(2)] == [False, True]
    assert volunteer.get("feed").json.keys().isdisjoint({"pool", "teamCount"})
    assert not is_out_of_contact(0)
    room = serve("fair", None)
    assert [is_out_of_contact(14), is_out_of_contact(2)] == [False, True]
