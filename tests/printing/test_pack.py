import filecmp
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pptx import Presentation
from support import ROOT, files_in, kit, text_of

import kitgen
from kitgen.canvas.shapes import Group, Text
from kitgen.documents.index import index_pages
from kitgen.documents.job import Job, PrintOptions
from kitgen.kits.colour_vision import confusable
from kitgen.kits.colours import NAMED
from kitgen.publish.pack import EVERY_FILE

PACKS = ROOT / "docs" / "packs"
READY_MADE = runpy.run_path(str(ROOT / "docs" / "rebuild.py"))["READY_MADE"]
COMMON = {"labels", "setup", "board", "index", "scan-card", "test-page", "lesson", "challenge-cards", "score-sheets"}
COMMON |= {"start-here", "class-set", "worksheets", "certificate", "poster"}


@pytest.mark.slow
def test_both_default_packs_and_the_same_bytes_again(run, shared_pack):
    Path("output/menace").mkdir(parents=True)
    Path("output/menace/mine.txt").write_text("keep")
    assert "hexapawn/start-here.pdf" in run("print").out.splitlines()[-1].replace("\\", "/")
    for name, extra in (("hexapawn", {"paper-machine"}), ("menace", {"drawers", "exhibit"})):
        placed = files_in(shared_pack(name))
        files = {Path(place).name: data for place, data in placed.items()}
        assert set(files) >= {f"{stem}.pdf" for stem in COMMON | extra} | {"slides.pptx", "kit.toml", "referee.html"}
        left_out = {f"{stem}.pdf" for stem in {"paper-machine", "drawers", "exhibit"} - extra}
        assert set(files) == {one.file for one in EVERY_FILE} - left_out
        assert all(Path("output", name, place).read_bytes() == data for place, data in placed.items())
        assert b"/PrintScaling /None" in files["labels.pdf"] and len(files["labels.pdf"]) < 500_000
        assert not any(b"Helvetica" in data for data in files.values()) and len(files["referee.html"]) < 1_000_000
        assert kitgen.load_kit(shared_pack(name) / "kit.toml").boxes == kit(name).boxes
    assert Path("output/menace/mine.txt").read_text() == "keep"
    assert "13 missing boards" in text_of("output/hexapawn/lesson.pdf")


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.members())
        elif isinstance(shape, Text):
            yield shape.text


def test_the_index_has_every_board_and_its_keys_give_the_right_colours():
    menace = kit("menace")
    pages = index_pages(Job(menace, PrintOptions()))
    words = [word for page in pages for word in texts(page.shapes)]
    entries = [(word, words[n + 1]) for n, word in enumerate(words) if word in menace.by_id]
    keys = {str(n): words[words.index(f"Key {n}") + 1 :][:9] for n in range(1, 9)}
    boards = sorted(menace.boards(), key=lambda f: (-f.position.count("."), ["XO./".index(c) for c in f.position]))
    assert len(entries) == 2201
    for found, (box_id, key) in zip(boards, entries, strict=True):
        mark_at = dict(zip(menace.game.square_names, keys[key], strict=True))
        assert box_id == found.box.id
        assert all(mark_at[square] == menace.colours[colour].mark for colour, square in found.moves.items())


def test_shopping_list_times_teams_with_spares_and_jars(run):
    run("print hexapawn menace-centre --teams 15 --games 100")
    assert "All colours 55 825" in text_of("output/hexapawn/extras/setup.pdf")
    assert re.search(
        r"Spares for 100 games.*jars, for the matchboxes that may overflow: B7",
        text_of("output/menace-centre/setup.pdf"),
    )
    assert len(pypdfium2.PdfDocument("output/hexapawn/extras/score-sheets.pdf")) == 15


def test_the_fill_list_of_a_trained_machine(run):
    run("new m --kit nim")
    run("count m A1 red=0 blue=77")
    run("print --from m")
    assert re.search(r"88 beads, as the machine stands now.*A1 (77 B|B 77)", text_of("output/nim/extras/setup.pdf"))


def test_print_pack_takes_the_commands_rule_options_and_its_machine(run, book):
    run("new m --kit nim")
    run("log m --winner machine")
    run("print --from m --out by-command")
    kitgen.print_pack("nim", "by-call", contents=book.machine("m"))
    assert filecmp.cmp("by-command/nim/referee.html", "by-call/nim/referee.html", shallow=False)
    kitgen.print_pack("nim", rewards="3,1,-1", colours="pink,white")
    printed = kitgen.load_kit("output/nim/kit.toml")
    assert (printed.rule.rewards, list(printed.colours)) == ((3, 1, -1), ["pink", "white"])
    with pytest.raises(kitgen.KitgenError, match="leave out rewards"):
        kitgen.print_pack("nim", contents=book.machine("m"), rewards="3,1,-1")


def test_only_and_beyond(run):
    run("print hexapawn --only a1,B3")
    assert [path.name for path in Path("output/hexapawn").glob("[!.]*")] == ["reprint.pdf"]
    assert re.findall(r"[A-C]\d+", text_of("output/hexapawn/reprint.pdf")) == ["A1", "B3"]
    run("print hexapawn-37 --beyond hexapawn")
    assert len(ids := re.findall(r"[A-C]\d+", text_of("output/hexapawn-37/labels.pdf"))) == 14 and "A2" in ids
    assert len(Job(kit("menace-quick"), PrintOptions(beyond=kit("menace-centre"))).boxes) == 304 - 85


@pytest.mark.slow
def test_png_svg_mono_and_users_text(run):
    Path("k.toml").write_text('name = "../up"\ntitle = "Zoë & Łukasz <b>3"\ngame = "nim"', encoding="utf-8")
    for kind in ("pdf", "svg", "png --mono"):
        run(f"print k.toml --teams 1 --format {kind}")
    assert "Zoë & Łukasz <b>3" in text_of("output/up/extras/setup.pdf")
    assert "Zoë & Łukasz <b>3" in "".join(ElementTree.parse("output/up/extras/index.svg").getroot().itertext())
    assert "Zoë &amp; Łukasz &lt;b&gt;3" in Path("output/up/referee.html").read_text(encoding="utf-8")
    picture = np.array(Image.open("output/up/labels.png").convert("RGB"), dtype=int)
    assert picture.shape[0] > 3000 and np.ptp(picture, axis=2).max() < 8


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--stock L7160 --paper letter", "A4 stock"),
        ("--stock L7610", "Did you mean"),
        ("--stock L7160 --drawer-stock 5167", "Letter stock"),
        ("--only B33", "Did you mean B3"),
        ("--skip 12", "0 to 11"),
        ("--nudge 1", "2 lengths"),
        ("--box-size 20x15x10", "too small"),
        ("--teams 201", "1 to 200"),
        ("--format doc", "pdf"),
        ("--for table", "Did you mean tables"),
        ("--beyond hexapawn-37 --only A1", "no label"),
        ("pawns-4x4", "--yes"),
    ],
)
def test_refusals_write_nothing(options, words, run):
    assert words in run(f"print hexapawn {options}", status=1).err
    assert not Path("output").exists()


def test_own_stock_and_lesson_text(run):
    run("templates .")
    Path("lesson.md").write_text("# For 7b\nWe have {box_count} {boxes} & <b>more</b>.\n[rules]\n", encoding="utf-16")
    run("print nim --stock my-stock.toml --lesson lesson.md")
    assert "We have 7 cups & <b>more</b>." in text_of("output/nim/lesson.pdf")
    Path("lesson.md").write_text("# For 7b\n\n{box_cuont}\n")
    assert "line 3" in (err := run("print nim --lesson lesson.md", status=1).err) and "box_count" in err
    Path("my-stock.toml").write_text(Path("my-stock.toml").read_text().replace("rows = 7", "rows = 8"))
    assert "run off the page" in run("print nim --stock my-stock.toml", status=1).err


def test_colour_blind_note():
    assert confusable(NAMED[name] for name in ("red", "green", "blue", "white")) == [("red", "green")]


def deck_text(path):
    return [shape.text for slide in Presentation(path).slides for shape in slide.shapes if shape.has_text_frame]


def test_only_what_a_teacher_needs_for_tomorrow_is_kept_ready_made():
    kept = [path for path in PACKS.rglob("*") if path.is_file() and path.name != "README.md"]
    assert set(kept) == {PACKS / folder / file for folder, (_, files) in READY_MADE.items() for file in files}
    assert sum(path.stat().st_size for path in kept) < 5_000_000


@pytest.mark.slow
@pytest.mark.parametrize("place", READY_MADE)
def test_the_ready_made_packs_match_the_kits(place, shared_pack):
    """Compared as pictures, since bytes change with reportlab's version. `python docs/rebuild.py` mends them."""
    folder, (options, files) = PACKS / place, READY_MADE[place]
    for path, stored in ((shared_pack(folder.name, **options) / file, folder / file) for file in files):
        if path.suffix == ".pptx":
            assert deck_text(path) == deck_text(stored)
            continue
        if path.suffix != ".pdf":
            assert filecmp.cmp(path, stored, shallow=False)
            continue
        assert text_of(path) == text_of(stored)
        for pages in zip(pypdfium2.PdfDocument(path), pypdfium2.PdfDocument(stored), strict=True):
            new, kept = (np.array(page.render(scale=1).to_pil(), dtype=int) for page in pages)
            assert np.abs(new - kept).max() < 60
