from pathlib import Path

import pytest
from support import FIXTURES, SMALL_KITS, kit

from kitgen import KitgenError, copy_kit, load_kit
from kitgen.kits.kit_file import kit_toml

TEXT = 'title = "Zoë\'s café"\ngame = "nim"\nsticks = 10\nside = "first"\nrewards = [2, 0, -1]\n'


def written(text, encoding="utf-8", name="mine.toml"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize("name", SMALL_KITS)
def test_a_copy_is_the_same_kit(name):
    copy_kit(kit(name), Path("copy.toml"))
    assert load_kit("copy.toml").boxes == kit(name).boxes
    assert load_kit("copy.toml").rule == kit(name).rule
    with pytest.raises(KitgenError, match="already there"):
        copy_kit(kit(name), Path("copy.toml"))


def test_a_kit_file_of_format_1_opens():
    assert load_kit(FIXTURES / "kit-format-1.toml").boxes == kit("hexapawn").boxes


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT, "utf-8-sig"),
        (TEXT, "utf-16"),
        (TEXT, "cp1252"),
        (TEXT.replace("\n", "\r\n"), "utf-8"),
        (TEXT.replace("\n", "\r"), "utf-8"),
        (TEXT.replace(' "', " “").replace('"\n', "”\n").replace("-1", "–1"), "utf-8"),
        (TEXT.replace("sticks", "Sticks").replace("nim", "Nim"), "utf-8"),
    ],
)
def test_whatever_editor_saved_it(text, encoding):
    clean = load_kit(written(TEXT))
    assert load_kit(written(text, encoding)) == clean and clean.title == "Zoë's café"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TEXT + "simmetry = true", "'simmetry'. Did you mean symmetry"),
        (TEXT + "width = 4", "no key 'width'"),
        (TEXT + 'symmetry = "yes"', "`symmetry` must be true or false"),
        (TEXT + 'openings = ["5"]', "`openings`, 5 is not legal"),
        (TEXT + "start = 1.5", "`start` takes whole numbers"),
        (TEXT + "colours = 3", "`colours` must be a list"),
        (TEXT + "format = 2", "newer kitgen"),
        (TEXT + 'ids_from = "menace"', "another game"),
        (TEXT + 'ids_from = "mine.toml"', "circle"),
        (TEXT + "empty = refill", "line 6.*empty = refill"),
        ('game = "pwans"', "Did you mean pawns"),
        ("", "`game` is missing"),
        ("{\\rtf1 game}", "not plain text"),
        pytest.param("#" * 100_001, "100 kB", id="too big"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(KitgenError, match=words):
        load_kit(written(text))


def test_ids_taken_from_a_file_outlive_it():
    written('game = "pawns"\nsymmetry = false\nopenings = ["c1-c2"]', name="right.toml")
    whole = load_kit(written('game = "pawns"\nsymmetry = false\nids_from = "right.toml"'))
    assert whole.by_id["A1"].position == "XXX/..O/OO."
    Path("right.toml").unlink()
    assert load_kit(written(kit_toml(whole.recipe))).boxes == whole.boxes
