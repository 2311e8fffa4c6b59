"""The page reads kitgen's own files and plain lists as `kitgen import` does, and merges them by the same rules."""

import json
import random
import re
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from results import histories
from support import FIXTURES, ROOT

import kitgen
from kitgen.learning.events import GameRecord
from kitgen.learning.referee import Referee
from kitgen.results.cells import event_cells

CASES = json.loads((FIXTURES / "page-results.json").read_text(encoding="utf-8"))
#: What the tests call in the page. A refusal comes back as {"refused": message}.
HELPERS = """() => {
  const from = (...names) => Object.assign({}, ...names.map((name) => modules[name]));
  window.page = from("core/kit", "core/machine", "core/pooling", "core/events", "results/reading", "results/teams",
    "results/merging", "results/writing", "results/names", "results/games", "state/loading");
  window.orRefused = (work) => {
    try { return work(); } catch (error) {
      if (error instanceof page.Refusal || error instanceof page.Doubt) return { refused: error.message };
      throw error;
    }
  };
  window.read = (name, text) => page.readResults(name, new TextEncoder().encode(text));
  window.load = (teams, ...files) =>
    page.accountsIn(files).reduce((sofar, account) => page.withAccount(sofar, account, "").teams, teams);
}"""

load_kit = cache(kitgen.load_kit)
_numbers = count()


def page_for(browser, target, language=None):
    page = browser.new_page()
    page.set_content(kitgen.web_page(target, language))
    page.evaluate(HELPERS)
    return page


@pytest.fixture(scope="module")
def pages(browser):
    opened = {}
    yield lambda name="hexapawn": opened.get(name) or opened.setdefault(name, page_for(browser, load_kit(name)))
    for page in opened.values():
        page.close()


def on_page(page, data, name="results.csv"):
    """What the page reads and loads, with each team's machine."""
    script = """([name, bytes]) => JSON.stringify(orRefused(() => {
      const file = page.readResults(name, Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
      const teams = load([], file).map((one) => ({ ...one, machine: page.machineOf([...one.real, ...one.screen]) }));
      return { ...file, teams };
    }))"""
    return json.loads(page.evaluate(script, [name, data.decode("latin-1")]))


def imported(book, kit, data, teams=8):
    """A new class with the file in it, or a new machine if the file names no teams. None if it is refused."""
    (path := Path("results.csv")).write_bytes(data)
    target = book.new_class(f"class-{next(_numbers)}", kit, teams)
    try:
        kitgen.import_results(book.get(target.name), path)
    except kitgen.KitgenError as error:
        if "has no `team` column" not in str(error):
            return None
        target = book.new(f"machine-{next(_numbers)}", kit)
        try:
            kitgen.import_results(target, path)
        except kitgen.KitgenError:
            return None
    return book.get(target.name)


def as_event(event):
    cells = {column: text for column, text in event_cells(event, eat_last=True).items() if text}
    numbered = {"number": cells.pop("game")} if "game" in cells else {}
    if not isinstance(event, GameRecord):
        return numbered | cells | ({"removed": True, "simulated": False} if "removed" in cells else {})
    kept = {column: cells[column] for column in ("winner", event.form, "time") if column in cells}
    return numbered | kept | {"simulated": event.simulated}


def contents(state):
    return [list(state.counts(box)) for box in state.kit.boxes]


def machine_named(target, name):
    if len(target.machines) == 1 and not target.machines[0].team:
        return target
    named = [machine for machine in target.machines if machine.team_name == name]
    return named[0] if named else target.machines[int(re.search(r"\d+", name)[0]) - 1]


def assert_same(found, target):
    """Event for event, and bead for bead."""
    assert "refused" not in found
    assert target, "The page took what import refuses."
    unread = {machine.name for machine in target.machines if machine.journal.record()}
    for team in found["teams"]:
        if not (team["real"] or team["screen"]):
            continue
        machine = machine_named(target, team["name"])
        unread.remove(machine.name)
        events = [as_event(entry.event) for entry in machine.journal.record()]
        assert [{k: v for k, v in h.items() if k not in ("id", "was")} for h in team["real"] + team["screen"]] == events
        assert team["machine"]["contents"] == contents(machine.state)
        assert team["machine"]["tracked"] == machine.state.tracked
    assert not unread


def in_brief(state):
    changed = {
        box.id: " ".join(f"{c}={n}" for c, n, was in zip(box.colours, counts, box.start, strict=True) if n != was)
        for box in state.kit.boxes
        if (counts := state.counts(box)) != box.start
    }
    return {"score": list(state.score), "changed": changed} | ({} if state.tracked else {"tracked": False})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_cases(pages, book, case):
    """`page` is why the page alone refuses a file, which only `import` reads."""
    kit, data = case.get("kit", "hexapawn"), case["text"].encode(case.get("encoding", "utf-8"))
    found, target = on_page(pages(kit), data, case.get("file", "results.csv")), imported(book, load_kit(kit), data)
    if "refused" in case:
        assert case["refused"] in found["refused"] and not target
        return
    if "teams" in case:
        assert {name: in_brief(machine_named(target, name).state) for name in case["teams"]} == case["teams"]
    if "page" in case:
        assert case["page"] in found["refused"]
        return
    assert_same(found, target)
    assert case.get("note", "") in "\n".join(found["notes"])


@pytest.mark.parametrize(
    "path",
    sorted(path for folder in ("results", "record", "releases") for path in (FIXTURES / folder).glob("*.[cxo]*")),
    ids=lambda path: path.name,
)
def test_imports_own_files_are_read_alike_or_refused(pages, book, path):
    found = on_page(pages(), path.read_bytes())
    plain = ("foxes", "similar-names", "monday", "monday-grown", "next-monday", "newest-first")
    if path.suffix == ".csv" and (path.parent.name == "releases" or path.stem in plain):
        assert_same(found, imported(book, load_kit("hexapawn"), path.read_bytes()))
    else:
        assert found.get("refused") or "not UTF-8" in found["notes"][0]


def test_limits(pages):
    script = """() => [
      () => read("long.csv", "winner\\n" + "human\\n".repeat(200001)),
      () => read("wide.csv", "winner" + ",".repeat(4e6)),
    ].map(orRefused)"""
    assert all("200,000 rows or 16,384 columns" in one["refused"] for one in pages().evaluate(script))


def test_the_results_code_stays_small():
    """Anything more belongs in the one reader of teachers' sheets, which is Python's."""
    folder = ROOT / "kitgen" / "page" / "scripts" / "results"
    assert sum(path.read_text(encoding="utf-8").count("\n") for path in folder.iterdir()) < 800


def test_a_colour_may_be_typed_in_another_language(open_page):
    screen = open_page(load_kit("hexapawn")).start("Owls")
    for word in ("a1", "a2", "verte", "c1", "c2"):
        screen.type(f"{word}\n")
    assert "Eat the green sweet from cup A1." in screen.spoken


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_typed_colour_is_the_one_that_the_page_shows(open_page, language):
    kit = load_kit("hexapawn", colours="lilac,purple,violet,red")
    Path("page.html").write_text(kitgen.web_page(kit, language), encoding="utf-8")
    (screen := open_page(kit, path="page.html")).fill("name", "1\n")
    for typed in ("a1", "a2", "lila"):
        screen.type(f"{typed}\n")
    assert screen.position() == {"de": "X.X/OX./.OO", "es": "X.X/X../.OO"}[language]


# Writing


def random_game(kit, chance):
    game = Referee.start(kit)
    while not game.ending:
        if game.found and kit.rule.refills and chance.random() < 0.1:
            game = game.refill()
        resigns = game.found and chance.random() < 0.08
        game = game.resign() if resigns else game.move(chance.choice(game.allowed))
    return game.record()


def random_record(kit, chance, games=6):
    """Every kind of event, and every form of game."""
    record = []
    for number in range(1, games + 1):
        game = random_game(kit, chance)._replace(number=number, time=f"2026-12-01T10:00:{number:02}Z")
        form = chance.choice(["moves", "beads", *["eaten"] * kit.rule.last_only])
        record.append(as_event(game._replace(form=form)))
    box = kit.boxes[0]
    record[2:3] = [{"count": f"{box.id} {box.colours[0]}=2"}, {"number": 3, "removed": True, "simulated": False}]
    return [{"id": f"k{chance.getrandbits(48):012x}"} | event for event in record]


@pytest.mark.parametrize(("kit", "name"), [("hexapawn", "=1+1"), ("hexapawn", 'Zoë; "7/8", <3'), ("menace-quick", "3")])
def test_a_teams_file_comes_back(pages, book, kit, name):
    record = random_record(load_kit(kit), random.Random(name))
    record += [{"id": "k000000000001", "rule": "rewards=2,1,-2 empty=refill"}]
    record += [{"id": "k000000000002", "number": 9, "winner": "human", "simulated": False}]
    text = pages(kit).evaluate("([name, record]) => page.teamCsv(name, record)", [name, record])
    assert text.startswith("\ufeffteam,game,winner,moves,beads,eaten,time,simulated,count,id,kit")
    assert text.endswith("\r\n") and "\n=" not in text
    found = on_page(pages(kit), text.encode())
    assert [(team["name"], team["real"]) for team in found["teams"]] == [(name, record)]
    assert not found["notes"]
    assert_same(found, imported(book, load_kit(kit), text.encode()))


def test_a_download_of_a_typed_sheet_adds_nothing_to_its_import(pages, book):
    typed = "team,game,winner,eaten,count\nOwls,1,human,A1 green,\nOwls,,,,A1 red=2\nOwls,2,machine,,\n"
    target = imported(book, load_kit("hexapawn"), typed.encode())
    text = pages().evaluate("(text) => page.teamCsv('Owls', load([], read('a.csv', text))[0].real)", typed)
    assert "rule" not in text  # Or import would give the name to team 1, whatever games that has.
    Path("download.csv").write_bytes(text.encode())
    assert not kitgen.import_results(target, "download.csv").changed


@pytest.mark.parametrize("called", [[], ["A1 green", "B5 red"]])
@pytest.mark.parametrize(
    "names",
    [["1"], ["2", "Team 5", "6"], ["Owls", "Owl", "1 May", "Total"], ["Ants", "4", "0", "1", "2026", "Year 5/6"]],
    ids=str,
)
def test_a_class_file_comes_back(pages, book, names, called):
    kit, chance = load_kit("hexapawn"), random.Random(1)
    teams = [{"name": name, "events": [] if n == 1 else random_record(kit, chance)} for n, name in enumerate(names)]
    script = """([teams, called]) => [
      page.classCsv("-7b", teams, called, []),
      called.reduce(page.afterCall, page.pooled(teams.map((team) => page.machineOf(team.events)))).contents,
    ]"""
    text, pooled = pages().evaluate(script, [teams, called])
    places = len({line.split(",")[0] for line in text.splitlines()[1:]})
    found = on_page(pages(), text.encode())
    assert {team["name"]: team["real"] for team in found["teams"]} == {t["name"]: t["events"] for t in teams}
    assert (found["className"], found["called"]) == ("-7b", called)
    for size in (places, places + 3):
        target = imported(book, kit, text.encode(), teams=size)
        assert_same(found, target)
        assert contents(target.state) == pooled


def test_a_team_may_be_called_after_a_heading(pages):
    script = """() => read("a.csv", page.classCsv("Results", [{ name: "Winners", events: [] }], ["A1 green"], []))"""
    found = pages().evaluate(script)
    assert ([team["name"] for team in found["teams"]], found["called"]) == (["Winners"], ["A1 green"])


def test_an_export_is_read(pages, book):
    target = imported(book, load_kit("hexapawn"), (FIXTURES / "results" / "loose-words.csv").read_bytes())
    kitgen.export_results(target, "export.csv")
    found = on_page(pages(), Path("export.csv").read_bytes())
    assert [team["name"] for team in found["teams"]] == [*"345678", "Foxes", "Owls"]
    assert_same(found, target)


def test_games_that_the_pages_machine_has_played_are_skipped(browser, book):
    old = "game,winner,eaten,count\n1,human,A1 green,\n,,,A1 red=5\n2,machine,,\n"
    page = page_for(browser, imported(book, load_kit("hexapawn"), old.encode()))
    new = f"{old}3,human,A1 red,\n".encode()
    found = on_page(page, new)
    other = on_page(page, new.replace(b"2,machine", b"2,human"))
    page.close()
    assert [game["number"] for game in found["teams"][0]["real"]] == [3]
    assert "up to number 2" in found["notes"][0]
    assert found["teams"][0]["machine"]["contents"] == contents(imported(book, load_kit("hexapawn"), new).state)
    assert "from another machine" in other["refused"]


def test_names_and_single_games(pages):
    script = """() => [
      [["Team 3", "3.0"], ["Owls", " the OWLS!"], ["Straße", "STRASSE"], ["Owls", "Owl"], ["3", "13"]]
        .map(([one, other]) => page.teamKey(one) === page.teamKey(other)),
      ["  Zoë   <3 ", " ", "a\\u202eb"].map((name) => orRefused(() => page.checkedName(name))),
      page.readGame({ eaten: "a1 G" }, page.kit.rule),
    ]"""
    same, (tidied, *refused), game = pages().evaluate(script)
    assert same == [True, True, True, False, False]
    assert tidied == "Zoë <3" and all("printable" in one["refused"] for one in refused)
    assert game == {"winner": "human", "eaten": "A1 green"}


# Merging

WON = "b1-b2 a3-b2 c1-c2 b2-b1"


def merged(page, files):
    """One machine's record in brief after each file in turn, and whether loading them all again changes nothing."""
    script = """(texts) => orRefused(() => {
      const files = texts.map((text) => read("Owls.csv", text));
      const teams = load([], ...files);
      const brief = (one) => one.count ? "count" : one.removed ? "removed"
        : `${one.winner} ${page.eatenText(page.gameOf(one))}`.replace(" none", "");
      return { record: teams.flatMap(({ real }) => real.map(brief)), isSettled: load(teams, ...files) === teams };
    })"""
    return page.evaluate(script, files)


@pytest.mark.parametrize("case", histories.CASES, ids=lambda case: case["about"])
def test_the_merge_cases(pages, case):
    for files in histories.orders_of(case):
        if "refused" in case:
            assert "refused" in merged(pages(), files) and "refused" not in merged(pages(), files[:-1])
        else:
            assert merged(pages(), files) == {"record": case["record"], "isSettled": True}


@pytest.mark.parametrize("form", histories.FORMS)
def test_any_history_in_any_files_gives_the_union(pages, book, form):
    refusals = 0
    for seed in range(25):
        files, record = histories.history(book, form, seed)
        found = merged(pages(), files)
        refusals += "refused" in found
        assert "refused" in found or found == {"record": record, "isSettled": True}, seed
    assert 0 < refusals < 20 if form == "nothing" else not refusals


def test_a_correction_on_the_page_wins_in_the_logbook_and_the_reverse(pages, book):
    (machine := book.new("m", load_kit("hexapawn"))).log(WON)
    machine.log(eaten="A1 green")
    script = """(text) => {
      const [first, second] = load([], read("m.csv", text))[0].real;
      const { corrected } = modules["results/versions"];
      return page.teamCsv("m", [corrected(first, { winner: "human", eaten: "A2 red" }), corrected(second, {})]);
    }"""
    Path("back.csv").write_bytes(pages().evaluate(script, stale := kitgen.export_csv(machine)).encode())
    assert kitgen.import_results(machine, "back.csv").replaced == 2
    assert histories.in_brief(machine) == merged(pages(), [stale, kitgen.export_csv(machine), stale])["record"]
    assert histories.in_brief(machine) == ["human A2 red", "removed"]


def download(team, games, simulated="no", ids=True):
    rows = (f"{team},{n},{WON},2026-12-01T10:00:0{n}Z,{simulated},{f'k{n:012}' * ids}\n" for n in range(1, games + 1))
    return "team,game,moves,time,simulated,id\n" + "".join(rows)


def games_by_team(page, files):
    script = """(files) => load([], ...Object.entries(files).map(([name, text]) => read(name, text)))
      .map(({ name, real, screen }) => [name, real.length, screen.length])"""
    return page.evaluate(script, files)


@pytest.mark.parametrize("ids", [True, False])
def test_a_team_resumed_under_a_new_name_counts_once(pages, ids):
    files = {"a.csv": download("Owls", 2, ids=ids), "b.csv": download("Eagles", 3, ids=ids)}
    assert games_by_team(pages(), files) == [["Owls", 3, 0]]


def test_teams_that_only_played_alike_stay_apart(pages):
    files = {f"{name}.csv": f"time,moves\n10:00,{WON}\n" for name in ("Team 10", "Owls", "2", "Ants")}
    assert [name for name, *_ in games_by_team(pages(), files)] == ["2", "Team 10", "Ants", "Owls"]


def test_simulated_games_neither_join_nor_block_real_ones(pages):
    files = {"a.csv": download("Owls", 5, "yes"), "b.csv": "team,game,winner\nOwls,1,human\nOwls,2,machine\n"}
    assert games_by_team(pages(), files) == [["Owls", 2, 5]]


def test_an_export_in_other_colours_goes_by_its_moves_or_is_refused(pages, book):
    (other := book.new("m", load_kit("hexapawn", colours="green,red,orange,purple"))).log("a1-a2 b3-b2 c1-c2")
    assert merged(pages(), [kitgen.export_csv(other)])["record"] == ["human A1 green"]
    other.log(eaten="A2 red")
    assert "other colours" in merged(pages(), [kitgen.export_csv(other)])["refused"]


def test_saves_keep_their_own_word_for_an_event(pages):
    stored = '{"real":{"happenings":[]},"name":"\\"happening\\":","seat":{"refused":[{"happening":{}}]}}'
    script = """(text) => {
      const { parsedSave, storedName } = modules["state/saves"];
      return [parsedSave(text), ["events", "event", "eventual"].map(storedName)];
    }"""
    opened, names = pages().evaluate(script, stored)
    assert opened == {"real": {"events": []}, "name": '"happening":', "seat": {"refused": [{"event": {}}]}}
    assert names == ["happenings", "happening", "eventual"]
