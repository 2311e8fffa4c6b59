import pytest
from support import ALL_KITS, ROOT, kit

from kitgen.canvas.shapes import Group, Qr, Text
from kitgen.documents.exhibit import exhibit_pages
from kitgen.documents.job import Job, PrintOptions


def flat(shapes):
    for shape in shapes:
        yield from flat(shape.members()) if isinstance(shape, Group) else [shape]


def words(page):
    return " ".join(shape.text for shape in flat(page.shapes) if isinstance(shape, Text))


def pages(a_kit, **options):
    return exhibit_pages(Job(a_kit, PrintOptions(**options)))


def test_cups_have_no_exhibit():
    assert pages(kit("hexapawn")) == pages(kit("menace"), on="cup") == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ALL_KITS)
def test_each_part_has_a_page_and_the_map_has_every_box_once(name, paper):
    a_kit = kit(name)
    poster, card, *cabinet, checklists = pages(a_kit, on="matchbox", paper=paper)
    assert f"Can you beat {len(a_kit.boxes):,} matchboxes?" in words(poster)
    assert "one minute" in words(card) and "walks off" in words(card) and "kitgen" not in words(card)
    codes = [] if a_kit.recipe.is_adopted else [True]
    assert [shape.text in a_kit.by_code for shape in flat(card.shapes) if isinstance(shape, Qr)] == codes
    assert sorted(word for page in cabinet for word in words(page).split() if word in a_kit.by_id) == sorted(
        a_kit.by_id
    )
    assert len(cabinet) == 1 or len(a_kit.boxes) > 304
    assert "Packing up" in words(checklists) and "Games so far" in words(checklists)


@pytest.mark.parametrize(
    ("name", "options", "said", "unsaid"),
    [
        (
            "menace",
            {},
            ["with 3 more", "with 1 more", "If A1 is now empty", "gives up", "turned or mirrored"],
            "starting",
        ),
        ("menace-centre", {}, ["with 6 more", "starting beads again", "start only as shown"], "gives up"),
        (
            "menace",
            {"rewards": "2,0,-3", "empty": "keep-last"},
            ["−3", "and 2 more", "in a matchbox always"],
            "gives up",
        ),
        ("menace-second", {"rewards": "3,1,0"}, ["visitor goes first", "plays O"], "Take out"),
        ("hexapawn-19", {}, ["Eat the last sweet", "is mirrored"], "A draw"),
        ("hexapawn", {}, ["wrong move"], "mirrored"),
    ],
)
def test_the_card_has_the_kits_own_rule(name, options, said, unsaid):
    card = words(pages(kit(name, **options), on="matchbox")[1])
    assert [phrase for phrase in said if phrase not in card] == [] and unsaid not in card


@pytest.mark.parametrize("button", ["Download results", "Load a results file", "Continue", "Look inside", "Abandon"])
def test_the_buttons_that_it_names_are_on_the_browser_page(button):
    assert f"“{button}”" in " ".join(map(words, pages(kit("menace"))))
    scripts = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "kitgen" / "page" / "scripts").rglob("*.js"))
    assert f'tr("{button}' in scripts
