"""Whatever reaches paper comes from the catalogue."""

import ast
import re
import runpy
from pathlib import Path

import pytest
from made_up import english_in, in_made_up, made_up
from support import ALL_KITS, POLICIES, ROOT, kit, text_of

import kitgen
from kitgen import Referee
from kitgen.kits.colours import NAMED
from kitgen.languages.catalogue import all_of, colour_word, millimetres, number, speaking, tr, tr_count
from kitgen.languages.load import load_language
from kitgen.languages.po_files import TEMPLATE, template
from kitgen.learning.referee import ending_text
from kitgen.learning.steps import _STEPS, rule_in_words, step
from kitgen.page.joining import joined_scripts, sentences_in


@pytest.fixture
def in_made_up_words():
    with speaking(made_up()):
        yield


def test_the_catalogue_is_current():
    """`python docs/rebuild.py catalogue` mends it."""
    extracted = runpy.run_path(str(ROOT / "docs" / "rebuild.py"))["catalogue_text"]()
    assert TEMPLATE.read_text(encoding="utf-8") == extracted
    assert "Date" not in extracted.partition("\n\n")[0] and not re.search(r"\.py:\d", extracted)


def test_the_pages_get_every_sentence_that_their_scripts_use():
    scripts = "".join(joined_scripts(entry) for entry in ("offline", "live/join", "live/projector", "live/teacher"))
    for_pages = (m for m in template() if any(path.endswith(".js") for path, _ in m.locations))
    assert sentences_in(scripts) == {m.id if isinstance(m.id, str) else m.id[0] for m in for_pages}


def test_no_english_is_left_in_a_forecasts_graph(in_made_up_words):
    forecast = kitgen.simulate(kit("hexapawn"), "casual", games=2, runs=2, teams=2, cards=True)
    kitgen.graph_forecasts([forecast], Path("f.pdf"))
    assert not english_in(text_of("f.pdf"), "hexapawn casual")


@pytest.mark.parametrize("name", [name for name in ALL_KITS if name.startswith(("hexapawn", "nim", "menace-centre"))])
def test_no_english_is_left_in_endings_steps_or_rules(name, in_made_up_words):
    a_kit = kit(name)
    lines = [Referee(a_kit, node.position, node.side).ending.text for node in a_kit.graph.nodes if node.outcome]
    lines += [step(a_kit, kind, a_kit.boxes[0], "red", 2) for kind in _STEPS]
    for rewards in ("eat-last", "3,1,-1", "0,0,-2", "1,1,1", "0,0,0"):
        lines += [line for empty in POLICIES for line in rule_in_words(a_kit, a_kit.rule.changed(rewards, empty))]
    assert not english_in(" ".join([*lines, *a_kit.limits(), *map(colour_word, NAMED)]))


def test_what_users_wrote_is_left_alone(in_made_up_words):
    assert colour_word("empty") == "empty" != tr("empty")
    assert ending_text("human", "took {all} the gold") == in_made_up("The human wins: they ") + "took {all} the gold."


def test_numbers_and_lists_follow_the_language():
    def sample():
        return number(1234), millimetres(63.5), millimetres(60.0), all_of("abc"), tr_count("{count}!", "{count}?", 1000)

    with speaking(load_language("de")):
        assert sample() == ("1.234", "63,5", "60", "a, b und c", "1.000?")
    with speaking(load_language("es")):
        assert (number(1917), number(12345.5, 1)) == ("1917", "12.345,5")
    assert sample() == ("1,234", "63.5", "60", "a, b and c", "1,000?")


@pytest.mark.parametrize(
    ("code", "cups", "matchboxes"),
    [
        ("fr", ("le bonbon vert ", "gobelet A1"), ("la perle verte", "la boîte A1")),
        ("de", ("das grüne Bonbon", "Becher A1"), ("die grüne Perle", "Schachtel A1")),
        ("es", ("el caramelo verde", "vaso A1"), (" verde", "la caja A1")),
    ],
)
def test_sentences_agree_with_the_kits_words(code, cups, matchboxes):
    for name, parts in (("hexapawn", cups), ("menace", matchboxes)):
        with speaking(load_language(code)):
            said = step(kit(name), "back", kit(name).boxes[0], "green")
        assert all(part in said for part in parts), said


def test_what_follows_an_arabic_name_stays_on_its_right():
    assert tr("{team} (simulated)", team="نجوم") == "نجوم\u200e (simulated)"


def test_no_sentence_hides_in_an_f_string():
    """On Python 3.11, Babel doesn't look inside one, so the sentence would stay English in every language."""
    hidden = [
        f"{path.name}:{call.lineno}"
        for path in (ROOT / "kitgen").rglob("*.py")
        for text in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(text, ast.JoinedStr)
        for call in ast.walk(text)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("tr", "tr_count", "tr_later")
        if isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []
