"""Whatever reaches paper comes from the catalogue."""

import re
import runpy
from gettext import NullTranslations
from pathlib import Path

import pytest
from made_up import MadeUp, english_in
from support import ALL_KITS, HUMAN_WINS, POLICIES, ROOT, kit, text_of

import kitgen
from kitgen import Referee
from kitgen.catalogue import all_of, colour_word, millimetres, number, speaking, tr, tr_count
from kitgen.drawing.pdf import pdf_bytes
from kitgen.kits.colours import NAMED
from kitgen.learning.referee import ending_text
from kitgen.learning.steps import _STEPS, rule_in_words, step
from kitgen.printing.board import board_pages
from kitgen.printing.index import index_pages
from kitgen.printing.job import Job, PrintOptions
from kitgen.printing.scan_card import scan_card_pages
from kitgen.printing.setup import setup_pages
from kitgen.printing.sheets import drawer_pages, label_pages, printer_test_pages


@pytest.fixture(scope="module")
def extracted():
    return runpy.run_path(str(ROOT / "docs" / "rebuild.py"))["catalogue_text"]()


@pytest.fixture
def in_greek(extracted):
    with speaking(MadeUp(extracted), "el"):
        yield


def test_the_catalogue_is_current(extracted):
    """`python docs/rebuild.py catalogue` mends it."""
    assert (ROOT / "templates" / "text" / "kitgen.pot").read_text(encoding="utf-8") == extracted
    assert "Date" not in extracted.partition("\n\n")[0] and not re.search(r"\.py:\d", extracted)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hexapawn", {"teams": 3, "stock": "L7160"}),
        ("hexapawn-19", {}),
        ("menace-centre", {"games": 100, "teams": 2}),
        ("nim", {"on": "matchbox"}),
    ],
)
def test_no_english_is_left_in_the_documents(name, options, in_greek):
    job = Job(kit(name), PrintOptions(**options))
    documents = (setup_pages, board_pages, index_pages, scan_card_pages, label_pages, drawer_pages, printer_test_pages)
    text = text_of(pdf_bytes([page for pages in documents for page in pages(job)], ""))
    assert "σηοππινγ λιστ" in text and not english_in(text, job.kit)


def test_no_english_is_left_in_a_report_or_a_graph(book, in_greek):
    group = book.new_class("c", kit("hexapawn"), 5)
    group.machines[0].log(HUMAN_WINS)
    group.machines[1].log(eaten="A1 red")
    group.machines[2].log(winner="human")
    group.machines[3].train(games=2, seed=1)
    group.machines[4].change_rule("3,1,-1")
    machine = book.new("m", kit("menace-centre"))
    for target in (group, machine):
        kitgen.report(target, Path("r.pdf"))
        assert not english_in(text_of("r.pdf"), target.kit)
    forecast = kitgen.simulate(group.kit, "casual", games=2, runs=2, teams=2, cards=True)
    kitgen.graph_forecasts([forecast], Path("f.pdf"))
    assert not english_in(text_of("f.pdf"), group.kit, "casual")


@pytest.mark.parametrize("name", [name for name in ALL_KITS if name.startswith(("hexapawn", "nim", "menace-centre"))])
def test_no_english_is_left_in_endings_steps_or_rules(name, in_greek):
    a_kit = kit(name)
    lines = [Referee(a_kit, node.position, node.side).ending.text for node in a_kit.graph.nodes if node.outcome]
    lines += [step(a_kit, kind, a_kit.boxes[0], "red", 2) for kind in _STEPS]
    for rewards in ("eat-last", "3,1,-1", "0,0,-2", "1,1,1", "0,0,0"):
        lines += [line for empty in POLICIES for line in rule_in_words(a_kit, a_kit.rule.changed(rewards, empty))]
    assert not english_in(" ".join([*lines, *a_kit.limits(), *map(colour_word, NAMED)]), a_kit)


def test_what_users_wrote_is_left_alone(in_greek):
    assert colour_word("empty") == "empty" != tr("empty")
    assert ending_text("human", "took {all} the gold") == "τηε ηθμαν ςινσ: τηευ took {all} the gold."


def test_numbers_and_lists_follow_the_language():
    def sample():
        return number(1234), millimetres(63.5), millimetres(60.0), all_of("abc"), tr_count("{count}!", "{count}?", 1000)

    with speaking(NullTranslations(), "de"):
        assert sample() == ("1.234", "63,5", "60", "a, b und c", "1.000?")
    assert sample() == ("1,234", "63.5", "60", "a, b and c", "1,000?")
