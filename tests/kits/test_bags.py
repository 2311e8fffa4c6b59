"""Mixed bags: the deals, which get glued on, and the kit files and options that name them."""

import json
import math
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FIXTURES, kit

import kitgen
from kitgen.errors import KitgenError
from kitgen.kits.bags import PRESETS, mixed_needed
from kitgen.kits.colour_vision import confusable
from kitgen.kits.colours import NAMED
from kitgen.kits.dealing import Wanted, deal
from kitgen.kits.kit_file import kit_toml
from kitgen.languages.catalogue import speaking, tr
from kitgen.languages.load import load_language

PINNED = json.loads((FIXTURES / "pinned-bags.json").read_text(encoding="utf-8"))
SEVEN = "red,orange,yellow,green,blue,purple,pink"
NINE = f"{SEVEN},black,white"


def counts(a_kit):
    return sorted(Counter(colour for box in a_kit.boxes for colour in box.colours).values())


def sharing(a_kit, *colours):
    return sum(set(colours) <= set(box.colours) for box in a_kit.boxes)


def from_text(text, name="mine.toml", **options):
    Path(name).write_text(text, encoding="utf-8")
    return kitgen.load_kit(name, **options)


@pytest.mark.parametrize("typed", PINNED["deals"])
def test_a_deal_never_changes(typed):
    name, bag = typed.split(" --bag ")
    dealt = kit(name, bag=bag)
    marks = (f"{box.id}:{','.join(dealt.colours[colour].mark for colour in box.colours)}" for box in dealt.boxes)
    assert " ".join(marks) == PINNED["deals"][typed]
    assert [box._replace(colours=()) for box in dealt.boxes] == [box._replace(colours=()) for box in kit(name).boxes]


def test_the_look_alikes_that_deals_depend_on_never_change():
    assert " ".join(map("/".join, confusable(NAMED.values()))) == PINNED["look-alikes"]


@pytest.mark.parametrize(
    ("bag", "fewest", "most", "red_with_green"),
    [("skittles", 11, 11, 0), ("m-and-ms", 8, 11, 0), ("counters", 13, 15, 2)],
)
def test_hexapawns_figures(bag, fewest, most, red_with_green):
    dealt = kit("hexapawn", bag=bag)
    assert (counts(dealt)[0], counts(dealt)[-1], sharing(dealt, "red", "green")) == (fewest, most, red_with_green)
    assert sharing(dealt, "brown", "red") == sharing(dealt, "brown", "green") == 0


@given(st.lists(st.integers(1, 5), min_size=1, max_size=7))
def test_no_deal_keeps_red_from_green_better_or_is_evener(sizes):
    names = PRESETS["skittles"].colours

    def after(tally, hand):
        clashes, totals = tally
        return clashes + ({"red", "green"} <= set(hand)), tuple(
            n + (c in hand) for c, n in zip(names, totals, strict=True)
        )

    def cost(tally):
        return tally[0], sum(total**2 for total in tally[1])

    ours = (0, (0,) * len(names))
    possible = {ours}
    hands = deal([Wanted(1, "abcde"[:size], {}) for size in sizes], [NAMED[name] for name in names])
    for size, hand in zip(sizes, hands, strict=True):
        assert len(set(hand)) == size
        ours = after(ours, hand)
        possible = {after(tally, other) for tally in possible for other in combinations(names, size)}
    assert cost(ours) == min(map(cost, possible))


def test_other_look_alikes_share_only_the_cups_that_need_every_colour():
    dealt = kit("hexapawn", bag="skittles")
    assert sharing(dealt, "orange", "yellow") == 2 and dealt.look_alikes == [("orange", "yellow")]
    assert kit("nim", bag="m-and-ms").look_alikes == [] and kit("hexapawn").look_alikes == [("red", "green")]


@pytest.mark.parametrize("typed", [" Purple, GREEN ,yellow;orange,red", "vert,rouge,jaune,orange,purple", "SKITTLES"])
def test_the_deal_is_the_same_however_the_bag_is_typed(typed):
    assert kit("hexapawn", bag=typed).boxes == kit("hexapawn", bag="skittles").boxes


def test_a_bag_is_written_in_one_way():
    one, other = (kit("nim", bag=bag) for bag in ("tan=#d2b48c,teal=#008080,blue", "blue,Teal=008080,tan=#D2B48C"))
    assert one == other and one.as_typed == "nim --bag blue,tan=#d2b48c,teal=#008080"
    assert kit("nim", bag="M&M's").recipe.bag == "m-and-ms"


def test_the_rule_and_the_starting_beads_leave_the_deal_alone():
    usual, changed = kit("menace-michie", bag=SEVEN), kit("menace-michie", bag=SEVEN, start="1", rewards="1,0,-1")
    assert [box.colours for box in usual.boxes] == [box.colours for box in changed.boxes]


@pytest.mark.parametrize(
    ("parent", "child", "bag"),
    [*(("hexapawn", "hexapawn-37", bag) for bag in PRESETS), ("menace", "menace-quick", NINE)],
)
def test_a_kit_keeps_its_parents_deal(parent, child, bag):
    for box in kit(parent, bag=bag).boxes:
        new = kit(child, bag=bag).by_id[box.id]
        colour_of = dict(zip(new.moves, new.colours, strict=True))
        assert all(colour_of.get(move, colour) == colour for move, colour in zip(box.moves, box.colours, strict=True))


def test_a_merged_menace_needs_only_seven_colours():
    dealt = kit("menace-michie", bag=SEVEN)
    assert set(counts(dealt)) == {155, 156} and not dealt.colours_mean_squares
    assert kit("menace-michie").colours_mean_squares and not kit("hexapawn").colours_mean_squares


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("hexapawn", {"bag": "red,green,blue"}, "hexapawn needs 4"),
        ("hexapawn-37", {"bag": "red"}, "hexapawn-37 needs 4"),
        ("menace", {"bag": SEVEN}, "menace needs 9"),
        ("menace-quick", {"bag": "skittles"}, "menace-quick needs 7"),
        ("hexapawn", {"bag": "skittles", "colours": NINE}, "--bag or --colours, not both"),
        ("hexapawn", {"bag": "skitles"}, "no bag 'skitles'. Did you mean skittles"),
        ("hexapawn", {"bag": "red,gren,blue,pink"}, "no colour 'gren'. Did you mean green"),
        ("hexapawn", {"bag": "red,blue,Red,pink,white"}, "red is given twice"),
        ("hexapawn", {"bag": "skittles,blue"}, "skittles is a whole bag"),
        ("hexapawn", {"bag": " "}, "The bag is empty"),
    ],
)
def test_refusals(name, options, said):
    with pytest.raises(KitgenError, match=said):
        kitgen.load_kit(name, **options)


@pytest.mark.parametrize("bag", [*PRESETS, "teal=#008080,red,blue,pink"])
def test_a_kit_file_and_the_logbook_keep_the_bag(bag, book):
    dealt = kit("hexapawn-37", bag=bag)
    assert from_text(kit_toml(dealt.recipe)) == dealt
    book.new("m", dealt)
    with kitgen.Logbook() as again:
        assert again.get("m").kit == dealt


def test_a_file_has_a_bag_or_colours_and_an_option_replaces_either():
    with pytest.raises(KitgenError, match="`bag` and `colours` can't both be given"):
        from_text('game = "nim"\nbag = "skittles"\ncolours = ["red", "blue"]')
    with pytest.raises(KitgenError, match="`bag` must be a list"):
        from_text('game = "nim"\nbag = 5')
    bagged = kit_toml(kit("hexapawn-37", bag="counters").recipe)
    assert from_text(bagged, colours="red,green,orange,purple").boxes == kit("hexapawn-37").boxes
    assert from_text(bagged, bag="skittles") == kit("hexapawn-37", bag="skittles")


def test_a_file_that_builds_on_a_bagged_one_has_its_bag_unless_it_names_colours():
    from_text(kit_toml(kit("hexapawn", bag="skittles").recipe), "old.toml")
    larger = 'game = "pawns"\nsymmetry = false\nids_from = "old.toml"\n'
    assert from_text(larger).boxes == kit("hexapawn-37", bag="skittles").boxes
    assert from_text(f'{larger}colours = ["red", "green", "orange", "purple"]').boxes == kit("hexapawn-37").boxes


def test_a_preset_names_what_is_in_it():
    counters = kit("hexapawn", bag="counters")
    assert counters.words == ("cup", "counter", "take out", "taken out") and not counters.recipe.edible
    assert kit("nim", bag="skittles").words == kit("hexapawn").words and kit("hexapawn").recipe.edible
    assert from_text('game = "nim"\nbag = "counters"\nbead = "cube"').words[1:] == ("cube", "take out", "taken out")


@pytest.mark.parametrize(
    ("code", "bag_name", "draw", "taken"),
    [
        ("en", "counters", "a counter", "taken out"),
        ("fr", "jetons", "un jeton", "retiré"),
        ("de", "Plättchen", "Plättchen", "herausgenommen"),
        ("es", "fichas", "una ficha", "retirada"),
    ],
)
def test_counters_have_their_own_gender(code, bag_name, draw, taken):
    counters = kit("hexapawn", bag="counters")
    with speaking(load_language(code), counters.words.in_english):
        assert (counters.bag_name, counters.words.gaps["taken"]) == (bag_name, taken)
        assert draw in tr("Draw a {bead}", **counters.words.gaps)


def exact_chance(wanted, colours, bought):
    ways = [Fraction(1)] + [Fraction(0)] * bought
    for least in [*wanted, *[0] * (colours - len(wanted))]:
        ways = [sum(ways[n - got] / math.factorial(got) for got in range(least, n + 1)) for n in range(bought + 1)]
        ways = list(map(Fraction, ways))
    return ways[bought] * math.factorial(bought) / colours**bought


@pytest.mark.parametrize(("wanted", "colours"), [([11] * 5, 5), ([13, 15, 14, 13], 4), ([3, 0, 1], 6), ([1], 2)])
def test_what_to_buy_is_enough_and_at_most_one_too_many(wanted, colours):
    bought = mixed_needed(wanted, colours)
    assert exact_chance(wanted, colours, bought - 2) < 0.9 <= exact_chance(wanted, colours, bought)


def test_what_to_buy_for_a_table_a_class_and_nothing():
    assert [mixed_needed([each] * 5, 5) for each in (11, 11 * 16, 0)] == [90, 1007, 0]
    assert mixed_needed([7], 1) == 7 and mixed_needed([11] * 5, 5, 0.99) > 90
