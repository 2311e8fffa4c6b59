"""One pack, one purpose: what `print --for` writes, and what it says."""

import math
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from support import (
    PURPOSES,
    SMALL_KITS,
    TWO_HEAPS,
    files_in,
    kit,
    misplaced_texts,
    page_texts,
    slide_texts,
    text_of,
    words_on,
)

import kitgen
from kitgen.canvas.shapes import Circle
from kitgen.documents.job import Job, PrintOptions
from kitgen.kits.kit_file import kit_toml
from kitgen.logbook.origin import origin_of
from kitgen.pictures.boards import Artist
from kitgen.pictures.machine_cards import mat_card
from kitgen.publish.pack import Pack

NOT_FOR_TEAMS = ["class", "exhibit"]
#: The purposes that suit each built-in kit.
SUITING = {name: PURPOSES if name.startswith(("hexapawn", "nim")) else NOT_FOR_TEAMS for name in SMALL_KITS}
SUITING |= {"pawns-4x3": PURPOSES[1:], "pawns-4x4": ["exhibit"]}


@pytest.fixture
def skittles(shared_pack):
    return lambda purpose: shared_pack("hexapawn", bag="skittles", purpose=purpose)


def said_in(path):
    return " ".join(slide_texts(path)) if path.suffix == ".pptx" else text_of(path)


def mentions(words, paths):
    return {
        (path.name, found[0])
        for path in paths
        for found in re.finditer(rf"(?:\S+ )?\b(?:{words})\b(?: \S+)?", said_in(path), re.IGNORECASE)
    }


def layout_faults(pack):
    """The long documents' pages are all alike, and so are teams' sets."""
    most = {"index": 3, "labels": 3, "drawers": 3, "score-sheets": 3, "class-set": 16}
    return [
        (name, number, fault)
        for name, pages in pack.documents.items()
        for number, page in enumerate(pages[: most.get(name)], 1)
        for fault in misplaced_texts(page)
    ] + [("start-here", "too long")] * (len(pack.documents["start-here"]) > 1)


@pytest.mark.parametrize(
    ("name", "rule", "on", "purpose"),
    [
        ("hexapawn", {}, None, "tables"),
        ("nim", {}, None, "tables"),
        ("hexapawn", {}, "matchbox", "exhibit"),
        ("menace", {}, None, "exhibit"),
        ("menace", {}, "cup", "class"),
        ("hexapawn", {"rewards": "3,1,-1"}, None, "class"),
    ],
)
def test_cups_are_for_tables_if_they_can_be_and_matchboxes_for_an_exhibit(name, rule, on, purpose):
    assert Job(kit(name, **rule), PrintOptions(on=on)).purpose == purpose


@pytest.mark.parametrize("name", SUITING)
def test_a_purpose_that_does_not_suit_the_kit_is_refused_naming_those_that_do(name, run):
    for purpose in PURPOSES:
        if purpose in SUITING[name]:
            assert Job(kit(name), PrintOptions(purpose=f" {purpose.title()}")).purpose == purpose
        else:
            error = run(f"print {name} --for {purpose}", status=1).err
            assert re.findall(r"--for\s+(\w+)", error) == [purpose, *SUITING[name]]
    assert not Path("output").exists()


@pytest.mark.parametrize("rule", ["--start 2", "--rewards 1,0,-1", "--empty refill"])
@pytest.mark.parametrize("purpose", ["tables", "dice"])
def test_a_mat_or_a_die_is_refused_for_a_rule_that_it_cannot_keep(purpose, rule, run):
    error = run(f"print hexapawn --for {purpose} {rule}", status=1).err
    assert re.findall(r"--for\s+(\w+)", error) == [purpose, *NOT_FOR_TEAMS] and not Path("output").exists()


def test_a_purpose_alone_prints_hexapawn(run):
    run("print --for class --only A1")
    assert list(files_in("output")) == ["hexapawn/reprint.pdf"]


@pytest.mark.parametrize("purpose", [*PURPOSES, "menace"])
def test_the_top_of_a_pack_has_at_most_eight_entries_and_the_start_page_names_only_what_is_there(
    purpose, skittles, shared_pack
):
    folder = shared_pack("menace") if purpose == "menace" else skittles(purpose)
    top = {path.name for path in folder.glob("[!.]*")}
    assert len(top) <= 8 and {"start-here.pdf", "labels.pdf", "kit.toml", "referee.html", "extras"} < top
    (start,) = page_texts(folder / "start-here.pdf")
    named = set(re.findall(r"[\w/-]+\.(?:pdf|pptx|html|toml)", start))
    assert len(named) > 3 and named <= files_in(folder).keys()
    lengths = re.findall(r"(\S+\.pdf) \((\d+) pages?\)", start)
    assert lengths and lengths == [(name, str(len(pypdfium2.PdfDocument(folder / name)))) for name, _ in lengths]


def test_the_start_page_says_what_to_buy_and_print_for_28_pupils(skittles):
    start, pages = text_of(skittles("tables") / "start-here.pdf"), page_texts(skittles("tables") / "class-set.pdf")
    tables, sweets, grams, last = map(int, re.search(r"to 28 (\d+) (\d+)\D+(\d+) g pages 1 to (\d+)", start).groups())
    assert (tables, last) == (7, 42) and "Team sheet Team 7" in pages[last - 1] and "Team 8" in pages[last]
    mixed, clean = (int(re.search(rf"(\d+) {kind} sweets", start)[1]) for kind in ("mixed", "more"))
    assert sweets == tables * (mixed + clean) and sweets < grams < sweets * 1.2
    assert re.findall(r"(\d+) (?:red|orange|yellow|green|purple)", start) == ["11"] * 5
    # Nine handfuls in ten fill the mat, and a table can't win more sweets than it plays games.
    handfuls = np.random.default_rng(23).multinomial(mixed, [0.2] * 5, 20_000)
    assert 0.89 < (handfuls.min(axis=1) >= 11).mean() < 0.95 and clean == 12


def test_the_start_page_says_what_to_print_for_14_pairs(skittles):
    last = int(re.search(r"to 28 14 pages 1 to (\d+)", text_of(skittles("dice") / "start-here.pdf"))[1])
    pages = page_texts(skittles("dice") / "class-set.pdf")
    assert "Team sheet Team 14" in pages[last - 1] and "Team 15" in pages[last]


@pytest.mark.parametrize("purpose", PURPOSES)
def test_every_sheet_names_the_bag(purpose, skittles):
    # The printer's test page has no colours.
    paths = [path for path in skittles(purpose).rglob("*.pdf") if path.name != "test-page.pdf"]
    unnamed = [(path.name, n) for path in paths for n, page in enumerate(page_texts(path)) if "Skittles" not in page]
    assert len(paths) > 12 and unnamed == []
    assert "Skittles" in slide_texts(next(skittles(purpose).rglob("slides.pptx")))[0]


@pytest.mark.parametrize("purpose", ["tables", *(pytest.param(one, marks=pytest.mark.slow) for one in PURPOSES[1:])])
def test_a_pack_for_counters_never_speaks_of_eating(purpose, shared_pack, skittles):
    food = "eat(?!-last)|eats|eaten|eating|ate|sweets?"
    paths = [*shared_pack("hexapawn", bag="counters", purpose=purpose).rglob("*.p[dp]*")]
    assert len(paths) > 13 and mentions(food, paths) == set()
    assert mentions(food, skittles(purpose).rglob("setup.pdf"))


@pytest.mark.parametrize(
    ("purpose", "own", "others"),
    [
        ("tables", "mat", "die|dice|rolls?|pairs?(?! and check)|keepers?"),
        ("class", "keepers?", "die|dice|rolls?|mat|team sheets?"),
        ("dice", "die", "sweets?|cups?|eat|eaten|mat|keepers?"),
    ],
)
def test_the_guide_the_slides_and_the_pupils_pages_speak_only_of_their_own_way_of_playing(
    purpose, own, others, skittles
):
    names = ["start-here.pdf", "class-set.pdf", "lesson.pdf", "slides.pptx", "extras/worksheets.pdf"]
    paths = [skittles(purpose) / name for name in names]
    assert mentions(others, paths) == set() != mentions(own, paths)


@pytest.mark.parametrize(
    ("name", "purpose", "paper"),
    [
        *(("hexapawn", purpose, paper) for purpose in PURPOSES for paper in ("a4", "letter")),
        *((name, None, "a4") for name in ("nim", "menace")),
    ],
)
def test_no_text_overflows_or_overlaps(name, purpose, paper):
    a_kit = kit(name, bag="skittles" if paper == "letter" else None)
    assert layout_faults(Pack(a_kit, PrintOptions(paper=paper, purpose=purpose, games=20))) == []


def check_it_prints(a_kit, documents=None, **options):
    """Nothing is out of place, and the finished PDFs have all their ink inside the page. Gives them as pictures."""
    pack = Pack(a_kit, PrintOptions(games=20, **options))
    assert layout_faults(pack) == []
    sheets = []
    for written in pack.write(Path("output")):
        if written.sheets and (not documents or written.paths[0].stem in documents):
            for page in list(pypdfium2.PdfDocument(written.paths[0]))[:16]:
                sheets.append(np.array(page.render(scale=2 * 25.4 / 72).to_pil().convert("RGB")))
                sheet = sheets[-1].copy()
                assert sheet[9:-9, 9:-9].min() < 120
                sheet[9:-9, 9:-9] = 255
                assert sheet.min() == 255, written.paths
    return pack, sheets


@pytest.mark.slow
@pytest.mark.parametrize(("name", "purpose"), [(name, purpose) for name in SMALL_KITS for purpose in SUITING[name]])
def test_every_kit_prints_for_every_purpose_that_suits_it(name, purpose):
    # The other documents hardly depend on the purpose, so they are looked at once.
    documents = None if purpose == "exhibit" else ("start-here", "lesson", "class-set")
    teams = 2 if purpose == "exhibit" else None if purpose == "class" else 6
    check_it_prints(kit(name), documents, purpose=purpose, teams=teams, paper="a4" if len(name) % 2 else "letter")


@pytest.mark.slow
@pytest.mark.parametrize("purpose", PURPOSES)
def test_a_trained_machine_prints_in_black_and_white_for_every_purpose(purpose, book):
    (machine := book.new("m", kit("hexapawn", bag="skittles"))).train(games=40, seed=1)
    assert machine.state.beads < 55
    _, sheets = check_it_prints(machine.kit, purpose=purpose, mono=True, origin=origin_of(machine), teams=3)
    assert [number for number, sheet in enumerate(sheets) if np.ptp(sheet, axis=2).max() > 8] == []


@pytest.mark.parametrize("purpose", ["tables", *(pytest.param(one, marks=pytest.mark.slow) for one in PURPOSES[1:])])
def test_a_users_own_game_prints_for_every_purpose(purpose, monkeypatch):
    monkeypatch.setenv("KITGEN_GAMES", str(TWO_HEAPS))
    Path("k.toml").write_text('game = "two-heaps"')
    pack, _ = check_it_prints(kitgen.load_kit("k.toml"), purpose=purpose, teams=2, paper="letter")
    assert "from one heap" in words_on(*pack.documents["class-set"])


def test_six_spots_on_a_card_do_not_cover_each_other():
    Path("six.toml").write_text('game = "nim"\nsticks = 9\nmost_taken = 6\nside = "second"\nrewards = "eat-last"')
    six = kitgen.load_kit("six.toml")
    box = max(six.boxes, key=lambda box: len(box.moves))
    middles = {shape[:2] for shape in mat_card(Artist(six), box, (), 91, 60) if isinstance(shape, Circle)}
    assert len(middles) == 6 and min(math.dist(*pair) for pair in combinations(middles, 2)) > 19


def test_nobody_is_told_to_eat_a_cube():
    Path("cubes.toml").write_text('game = "pawns"\nbag = ["red", "blue", "pink", "white"]\nbead = "cube"')
    cubes = kitgen.load_kit("cubes.toml")
    assert (cubes.words.take, cubes.words.taken, cubes.recipe.edible) == ("take out", "taken out", False)


def test_a_machine_with_several_beads_a_move_gets_no_mat(run):
    run("new m --kit hexapawn --rewards 3,1,-1")
    run("train m --games 30 --seed 1")
    run("rule m --rewards eat-last --empty resign")
    assert "--for class" in run("print --from m --for tables", status=1).err


def test_labels_are_not_built_on_those_of_another_bag(run):
    Path("mine.toml").write_text(kit_toml(kit("hexapawn", bag="skittles").recipe))
    assert "same bag" in run("print hexapawn-37 --beyond mine.toml", status=1).err


def test_a_reprint_in_the_old_colours_is_cleared_away(run, already_printed):
    folder = already_printed("nim")
    run("print nim --only A1")
    assert (folder / "reprint.pdf").exists()
    assert "This pack is --for tables" in run("print nim --bag counters").out
    assert not (folder / "reprint.pdf").exists()


def test_a_site_can_be_for_dice(run):
    run("site public nim --for dice")
    assert "A die, a pencil" in text_of("public/nim/start-here.pdf")
