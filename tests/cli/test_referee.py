import os
import re

import pytest
from support import HUMAN_WINS, KITGEN, ROOT, SMALL_KITS, kit

from kitgen import Referee
from kitgen.kits.scan_words import scan_words


@pytest.fixture
def terminal(run):
    """The referee in a real pseudo-terminal."""
    pexpect = pytest.importorskip("pexpect", reason="Windows has no pseudo-terminals")
    run("new demo --kit hexapawn")

    def start(*options, **environment):
        usual = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS")}
        env = usual | {"TERM": "xterm"} | environment
        child = pexpect.spawn(KITGEN[0], [*KITGEN[1:], "referee", "demo", *options], env=env, encoding="utf-8")
        child.expect("> $")
        return child

    return start


def answer(child, *entries):
    shown = ""
    for entry in entries:
        child.sendline(entry)
        child.expect(r"\n(\x1b\[\?2004h)?[a-z ]+> $")
        shown += child.before + child.after
    return shown


def test_the_manuals_transcript_is_real(terminal):
    transcript = re.search(r"```text\n(.*?)```", (ROOT / "docs" / "results.md").read_text(encoding="utf-8"), re.DOTALL)[
        1
    ]
    child = terminal(NO_COLOR="1")
    shown = child.before + child.after + answer(child, *re.findall(r"^\w+> (.+)", transcript, re.MULTILINE))
    assert transcript.partition("\n")[2] in re.sub(r"\r|\x1b\[\?\d+[hl]", "", shown)


def test_a_refused_entry_is_asked_for_again_and_history_works(terminal):
    child = terminal()
    assert "48;5;" in answer(child, "a1 a2")
    assert "red, green and orange" in answer(child, "blue")
    assert "no 'blue' sweet" in answer(child, "\x1b[A")
    assert "c1-b2" in answer(child, "ren\x1b[D\x1b[D\x1b[Dg\x1b[Ce")


def test_a_surprise_is_a_slip_or_real(terminal, run):
    run("count demo A1 green=0")
    child = terminal()
    assert "no green sweet" in answer(child, "a1-a2", "green")
    assert "slip" in answer(child, "slip")
    assert "Recount it" in answer(child, "green", "real", "c1-c2")
    assert run("status demo --json").json["recount"] == ["A1"]


@pytest.mark.parametrize("leave", [lambda child: (child.sendintr(), child.wait()), lambda child: child.close()])
def test_ctrl_c_and_a_closed_terminal_keep_the_game(leave, terminal):
    answer(child := terminal(), "a1-a2", "green")
    leave(child)
    child = terminal()
    assert "Resuming the unfinished game: a1-a2 b3-b2" in child.before
    assert "The human wins" in answer(child, "c1-c2")


def test_a_pipe_stops_at_the_bad_line_and_keeps_all_before_it(run):
    run("new m --kit hexapawn")
    assert "Line 7: " in run("referee m", stdin="\n".join([*HUMAN_WINS.split(), "b1-b2", "blue", "red"]), status=1).err
    assert run("status m --json").json["lost"] == 1 and "open cup A2" in run("referee m").out


def test_undo_abandon_and_help(run):
    run("new m --kit hexapawn")
    out = run("referee m --coach", stdin="a1\nundo\na1-a2\ngreen\nc1-c2\nundo\nhelp\nabandon\nquit\na1-a2\n").out
    for words in (
        "Coach: play b1-b2",
        "Forgot a1",
        "reopened game 1",
        "put in 1 green",
        "Put back green in cup A1",
        "one entry a line",
    ):
        assert words in out
    assert run("status m --json").json["games"] == 0 and "Resuming" not in run("referee m").out


@pytest.mark.parametrize("name", SMALL_KITS)
def test_the_scan_card_plays_a_whole_game(name, run):
    codes, game, scans = scan_words(kit(name)), Referee.start(kit(name)), []
    while not game.ending:
        if game.found:
            scans += [game.found.box.code, codes[game.found.box.colours[-1]]]
            game = game.draw(game.found.box.colours[-1])
        else:
            scans += [codes[part].lower() for part in game.allowed[0].split("-")]
            game = game.move(game.allowed[0])
    run(f"new m --kit {name}")
    assert game.ending.text in run("referee m", stdin="\n".join(scans)).out
    assert " ".join(game.entries) in run("export m").out


def test_the_wrong_box_is_named_with_the_right_one(run):
    run("new m --kit hexapawn")
    err = run("referee m", stdin=f"a1-a2\n{kit('hexapawn').by_id['A2'].code}\n", status=1).err
    assert "That is cup A2. The right one is cup A1." in err


def test_empty_refills_or_resigns_and_a_forced_move_takes_an_empty_line(run):
    run("new m --kit menace-centre")
    out = run("referee m", stdin="\na3\nempty\nb3\n").out
    assert "only move is b2" in out and "refill it with 1 orange" in out
    run("new dead --kit hexapawn-first")
    run("count dead A1 red=0 green=0")
    assert "has died" in run("referee dead", stdin="empty\n").out
    assert "has died" in run("play dead --yes").out and run("status dead --json").json["simulated_games"] == 1


def test_the_moment_of_becoming_unbeatable_is_announced(run):
    run("new m --kit nim")
    for box, losing in kit("nim").losing_moves.items():
        colours = [colour for colour, loses in zip(kit("nim").by_id[box].colours, losing, strict=True) if loses]
        if colours and box != "C2":
            run(f"count m {box}", *(f"{colour}=0" for colour in colours))
    assert "now unbeatable" in run("referee m", stdin="2\n2\n1\n1\n1\n1\n").out


def test_play_draws_the_beads_and_marks_the_games(run):
    run("new m --kit nim")
    assert "and draws" in run("play m --seed 1", stdin="1\n" * 12).out
    status = run("status m --json").json
    assert status["games"] == status["simulated_games"] > 1
    run("log m --winner machine")
    assert "--yes" in run("play m", status=1).err and "--yes" in run("train m", status=1).err
