"""Games against the pooled machine, which belong to the class and to no team."""

import pytest
from serving.devices import Device
from support import HUMAN_WINS, MACHINE_WINS, kit


@pytest.mark.parametrize("plays", ["real", "dice", "screen"])
def test_a_game_is_simulated_and_stored_once_in_the_classs_own_record(plays, room, book):
    room.teacher.post("settings", plays=plays)
    finale = room.finale()
    for _ in range(2):
        assert finale.play("a", moves=HUMAN_WINS, simulated=False, time="2025-01-02T10:00").json == {"warnings": []}
    (game,) = book.get("7b").own.journal.events()
    assert (" ".join(game.moves), game.simulated, game.time) == (HUMAN_WINS, True, "2025-01-02T10:00")
    assert room.games() == [0, 0, 0]
    room.teacher.post("settings", plays="real" if plays == "screen" else "screen")


def test_the_feeds_give_the_classs_own_events_when_they_change(room, owls):
    def own(since):
        news = [device.get(f"feed?since={since}").json.get("own") for device in (room.projector, room.teacher)]
        assert news[0] == news[1]
        return news[0]

    finale, first = room.finale(), room.projector.get("feed").json
    assert first["own"] == []
    owls.play("k0123456789ab", moves=HUMAN_WINS, time="noon")
    assert own(first["version"]) is None
    finale.play("k0123456789ab", moves=HUMAN_WINS, time="noon")
    assert own(first["version"]) == [owls.events()[0] | {"simulated": True}]
    version = room.projector.get("feed").json["version"]
    assert own(version) is None
    finale.post("undo", id="k0123456789ab")
    assert own(version) == [] and room.games() == [1, 0, 0]


def test_undo_holds_whichever_arrives_first_and_takes_back_only_the_finales_games(room, book):
    finale, own = room.finale(), book.get("7b").own
    own.log(MACHINE_WINS)
    finale.post("undo", id="late")
    finale.play("late")
    finale.post("undo", 422, id=room.projector.get("feed").json["own"][0]["id"])
    assert own.state.score == (1, 0, 0)


def test_its_secret_allows_nothing_else(room):
    finale = room.finale()
    for route in ("", "feed", "status", "teams", "results.csv"):
        finale.get(route, 404)
    for route in ("teams", "settings", "counts", "leave"):
        finale.post(route, 404)
    finale.play("1", 422, moves="a1-a3")
    finale.post("games", 422, moves=HUMAN_WINS)


def test_a_flood_is_refused(clock, room):
    finale = room.finale()
    assert [finale.post("undo", None).status for _ in range(301)] == [*[422] * 300, 429]
    clock.now += 1
    finale.play("1")


def test_only_the_teacher_and_the_laptops_own_window_have_its_secret(room, owls):
    secret = room.finale().path.strip("/")
    assert room.windows.projector == f"{room.projector.address}#key={secret}" and len(secret) == 32
    for device in (owls, room.projector):
        assert secret.encode() not in device.get().body + device.get("feed").body


def test_a_lone_machine_has_no_finale(serve, book):
    book.new("fair", kit("hexapawn"))
    room = serve("fair", None)
    assert room.teacher.served()["finale"] == "" and room.windows.projector == room.projector.address
    assert "own" not in room.projector.get("feed").json
    for path in ("//games", "/finale/games"):
        Device(room.door.address).post(path, 404, id="1", moves=HUMAN_WINS)
