"""Results in French, German, Spanish or a translator's language give the machine that English ones do."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from results.foreign import COLOURS, DUTCH_SHEET, LISTS, LOST, OTHER_LAYOUTS, WINNERS, WON, as_saved, dutch
from serving.devices import Room
from support import kit, text_of

import kitgen
from kitgen import KitgenError, import_results
from kitgen.kits.colours import NAMED, colour_meant
from kitgen.languages.catalogue import COLOUR_WORDS, colour_word, speaking, tr
from kitgen.languages.load import load_language
from kitgen.notation.winners import read_winner

SHIPPED = ["fr", "de", "es"]


@pytest.fixture
def group(book):
    return book.new_class("c", kit("hexapawn"), 4)


def take(target, text, **options):
    Path("in.csv").write_bytes(as_saved(text))
    import_results(target, "in.csv", **options)
    return {
        machine.label: [" ".join([game.winner, *(word for draw in game.draws for word in draw)]) for game in played]
        for machine in target.machines
        if (played := machine.journal.events())
    }


def typed_up(a_kit, code, folder, page):
    """A sheet in the words and the layout of a page that is really printed."""
    printed = text_of(next(folder.rglob(f"{page}.pdf")))
    with speaking(load_language(code), a_kit.words.in_english):
        team, machine, human = tr("Team {number}", number=2), tr("machine"), tr("human")
        red, green = colour_word("red"), colour_word("green")
        if a_kit.rule.last_only:
            last = tr("{Taken}", **a_kit.words.gaps)
            last = last if last.lower() in printed.lower() else tr("Crossed out")
            words = [tr("Game"), tr("Machine won"), tr("Player won"), last]
            rows = map(";".join, zip(words, ["1;2;3", ";x", "x", f"A1 {green}"], strict=True))
        else:
            words = [tr("game"), tr("winner"), tr("beads", **a_kit.words.gaps)]
            rows = [";".join(words), f"1;{human};A1 {green}", f"2;{machine};A1 {red} B3 {red}", f"3;{machine} {human};"]
    assert [word for word in words if " ".join(word.split()).lower() not in printed.lower()] == []
    return "|".join([team, *rows])


@pytest.mark.parametrize(("rewards", "pages"), [(None, ["score-sheets", "class-set"]), ("3,1,-1", ["score-sheets"])])
@pytest.mark.slow
def test_printed_sheets_go_straight_in(rewards, pages, book):
    a_kit, results = kit("hexapawn", rewards=rewards), []
    for code in ("en", *SHIPPED):
        kitgen.print_pack(a_kit, code, language=code, teams=2)
        for page in pages:
            group = book.new_class(f"{code}-{page}", a_kit, 2)
            games = take(group, typed_up(a_kit, code, Path(code, a_kit.name), page))
            results.append((games, group.machines[1].state))
    assert len(results[0][0]["Team 2"]) == 2
    assert results == [results[0]] * len(results)


@pytest.mark.parametrize(("text", "expected"), LISTS + OTHER_LAYOUTS, ids=range(len(LISTS + OTHER_LAYOUTS)))
def test_sheets(text, expected, group):
    if isinstance(expected, str):
        with pytest.raises(KitgenError, match=expected):
            take(group, text)
    else:
        assert take(group, text) == expected


def test_a_numbered_name_in_another_language_stays_a_name(book, group):
    book.rename("c/1", "Gruppe 3")
    games = take(book.get("c"), "team;winner|Gruppe 3;human|Gruppe 1;machine")
    assert games == {"Gruppe 3": ["human"], "Gruppe 1": [WON]}
    kitgen.export_results(book.get("c"), Path("out.csv"))
    import_results(copy := book.new_class("d", kit("hexapawn"), 4), "out.csv")
    assert [machine.label for machine in copy.machines] == ["Gruppe 3", "Gruppe 1", "Team 3", "Team 4"]


def test_a_growing_sheet_goes_on_by_numbers(group):
    assert take(group, "Gruppe;Sieger|Gruppe 2;Mensch") == {"Team 2": ["human"]}
    with pytest.raises(KitgenError, match="numbered 1 to 4"):
        take(group, "Gruppe;Sieger|Gruppe 2;Mensch|Eulen;Mensch")


@pytest.mark.parametrize(("winner", "texts"), WINNERS.items(), ids=map(str, WINNERS))
def test_winners(winner, texts):
    def read(text):
        try:
            return read_winner(text, kit("menace"))
        except KitgenError:
            return None

    assert {text: read(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), winner)


def test_a_bare_result_needs_to_be_told_whose_it_is():
    results = [read_winner(text, kit("menace"), "human") for text in ("gagné", "verloren", "ganada")]
    assert results == ["human", "machine", "human"]


@pytest.mark.parametrize(("colours", "name", "words"), COLOURS)
def test_colours(colours, name, words):
    def read(word):
        try:
            return colour_meant(word, kit("hexapawn", colours=colours).recipe.colours) or None
        except KitgenError:
            return None

    assert {word: read(word) for word in words.split()} == dict.fromkeys(words.split(), name)


@pytest.mark.parametrize("code", SHIPPED)
def test_every_printed_colour_reads_back(code):
    """Except that French violet and German lila are purple, which English takes for violet and lilac."""
    with speaking(load_language(code)):
        for name in COLOUR_WORDS:
            others = [colour for colour in NAMED.values() if name != "purple" or colour.name not in ("violet", "lilac")]
            assert colour_meant(colour_word(name), others) == name


@pytest.mark.parametrize(("sheet", "other"), [("Mangé|A1 violet", "violet"), ("gegessen|A1 lila", "lilac")])
def test_a_colour_that_english_would_misread_is_refused(sheet, other, book):
    machine = book.new("m", kit("hexapawn", colours=f"purple,{other},red,blue"))
    with pytest.raises(KitgenError, match=re.escape("purple (P) or")):
        take(machine, sheet)


def test_a_kits_colours_may_be_named_in_any_language():
    assert list(kit("hexapawn", colours="rot,grün,azul,jaune").colours) == ["red", "green", "blue", "yellow"]
    with pytest.raises(KitgenError, match="could be purple or lilac"):
        kit("hexapawn", colours="rot,grün,blau,lila")


def test_commands_read_other_languages_and_answer_in_english(run):
    run("new m --kit hexapawn")
    assert "Eat the green sweet from cup A1" in run('log m --eaten "Becher A1 grün" --winner wir').out
    assert "Recorded 2 games" in run('log m --winners "máquina Maschine"').out
    assert "Now: " in run('correct m 1 --eaten "A1 (rouge)"').out
    assert "2 green" in run("count m A1 verde=2").out
    run("new t --kit hexapawn --colours violet,red,blue,green")
    assert "so the machine resigns" in run("referee t", stdin="a1-a2\nviolette\nb1-b2\nleer\n").out


def test_a_translators_file(group, run, monkeypatch):
    with pytest.raises(KitgenError):
        take(group, DUTCH_SHEET)
    assert take(group, DUTCH_SHEET, language=dutch()) == {"Team 2": [LOST, WON]}
    assert "Skipped 2 games" in run("import c in.csv --language nl.po").out
    run("log c/1 --winner mens", status=1)
    run("log c/1 --winner mens --language nl.po")
    monkeypatch.setenv("KITGEN_LANGUAGE", "nl.po")
    for line in ('correct c/1 1 --eaten "A1 groen"', "count c/1 A1 rood=2", 'log c/1 --winners "automaat Mensch"'):
        run(line)
    assert "resigns" in run("referee c/3", stdin="a1-a2\nrood\nb1-b2\nleeg\n").out
    assert "no language 'klingon'" in run("log c/1 --winner human --language klingon", status=1).err


def test_the_server_reads_its_language():
    with kitgen.Server("7b", kit("hexapawn"), 3, host="127.0.0.1", port=0, language=dutch()) as server:
        tablet = Room(server.addresses._asdict()).join("Ploeg 3")
        tablet.play("1", winner="mens", eaten="A1 groen")
        tablet.play("2", winner="la machine a gagné", eaten="rien")
        assert (tablet.team, [game["eaten"] for game in tablet.events()]) == (3, ["A1 green", "none"])


@pytest.mark.parametrize(("words", "language", "tables"), [("A1 G", "nl.po", 0), ("A1 grün", "de", 1)])
def test_log_loads_no_more_than_it_needs(words, language, tables, run, monkeypatch):
    run("new m --kit hexapawn")
    dutch()
    monkeypatch.setenv("KITGEN_LANGUAGE", language)
    script = f"""import sys, atexit, kitgen.cli, kitgen.languages.glossary as glossary
atexit.register(lambda: print("babel" in sys.modules, glossary._synonyms.cache_info().currsize))
kitgen.cli.main(["log", "m", "--winner", "human", "--eaten", {words!r}])"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines()[-1] == f"False {tables}"
