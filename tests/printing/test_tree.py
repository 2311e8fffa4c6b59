import pytest
from support import ALL_KITS, ROOT, kit

from kitgen import MachineState, load_kit
from kitgen.canvas.shapes import WHITE, Circle, Group, Line, Rect, Text
from kitgen.canvas.type import CAP_HEIGHT, text_width
from kitgen.documents.job import Job, PrintOptions
from kitgen.documents.poster import poster_pages
from kitgen.learning.events import Count
from kitgen.pictures.boards import Artist
from kitgen.pictures.tree import boxes_in_tree, tree_shapes


def flat(shapes, x=0, y=0, scale=1):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from flat(shape.members(), x + shape.x * scale, y + shape.y * scale, scale * shape.scale)
        else:
            yield shape, x, y, scale


def corners(shape):
    if isinstance(shape, Line):
        return shape.points
    if isinstance(shape, Rect):
        return (shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)
    if isinstance(shape, Circle):
        return [(shape.x + reach, shape.y + reach) for reach in (shape.radius, -shape.radius)]
    width = text_width(shape.text, shape.size, shape.bold)
    left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    return (left, shape.y - shape.size * CAP_HEIGHT), (left + width, shape.y)


def tree(state, size=(270, 165)):
    return tree_shapes(state, Artist(state.kit), *size)


def texts(shapes):
    return [shape for shape, *_ in flat(shapes) if isinstance(shape, Text)]


def cards(shapes, a_kit):
    groups = [shape for shape in shapes if isinstance(shape, Group)]
    return {text.text: group for group in groups for text in texts([group]) if text.text in a_kit.by_id}


def check_layout(a_kit, size):
    shapes = tree(MachineState.new(a_kit), size)
    for shape, x, y, scale in flat(shapes):
        for across, down in corners(shape):
            assert -0.01 <= x + across * scale <= size[0] + 0.01 and -0.01 <= y + down * scale <= size[1] + 0.01
    drawn = cards(shapes, a_kit)
    assert set(drawn) == {box.id for box in boxes_in_tree(a_kit)}
    frames = [(card.x, card.y, card.scale, card.scale * corners(card.shapes[0])[1][1]) for card in drawn.values()]
    for number, (x, y, width, height) in enumerate(frames):
        assert not any(x < a + w and a < x + width and y < b + h and b < y + height for a, b, w, h in frames[:number])
    says_so = any("first turns only" in text.text for text in texts(shapes))
    assert says_so == (len(drawn) < len(a_kit.boxes))
    return len(drawn)


@pytest.mark.parametrize("size", [(320, 160), (182, 125)])
@pytest.mark.parametrize("name", ALL_KITS)
def test_the_tree_keeps_to_its_space_and_says_when_it_is_only_a_part(name, size):
    shown = check_layout(kit(name), size)
    assert shown == {"hexapawn": 24, "hexapawn-37": 37, "nim": 7, "menace": 13}.get(name, shown)


@pytest.mark.parametrize("game", ['game = "two-heaps"', 'game = "nim"\nsticks = 40\nmost_taken = 6'])
def test_a_users_kit_has_a_tree(game, tmp_path, monkeypatch):
    monkeypatch.setenv("KITGEN_GAMES", str(ROOT / "templates" / "examples" / "two_heaps.py"))
    (path := tmp_path / "mine.toml").write_text(f'{game}\nside = "first"\n', encoding="utf-8")
    assert check_layout(load_kit(path), (270, 165))


def test_lines_join_each_move_to_the_boxes_that_can_follow():
    hexapawn = kit("hexapawn")
    shapes = tree(MachineState.new(hexapawn))
    drawn, colours = cards(shapes, hexapawn), {colour.hex: name for name, colour in hexapawn.colours.items()}

    def card_at(x, y):
        return next(name for name, c in drawn.items() if 0 < x - c.x < c.scale and -0.01 < y - c.y < 1.4 * c.scale)

    lines = [shape for shape in shapes if isinstance(shape, Line) and shape.stroke in colours]
    joined = {(card_at(*line.points[0]), colours[line.stroke], card_at(*line.points[-1])) for line in lines}
    game, expected = hexapawn.game, set()
    for box in hexapawn.boxes:
        for colour, move in zip(box.colours, box.moves, strict=True):
            after = game.play(box.position, move, "X")
            replies = [] if game.outcome(after, "O") else game.moves(after, "O")
            following = filter(None, (hexapawn.at(game.play(after, reply, "O")) for reply in replies))
            expected |= {(box.id, colour, found.box.id) for found in following}
    assert joined == expected


def test_what_has_gone_fades_and_counts_show():
    hexapawn = kit("hexapawn")
    new = MachineState.new(hexapawn)
    shapes = tree(new.after(Count("A1", {"red": 7, "green": 0})))
    assert {t.text for t in texts(shapes) if t.text in hexapawn.by_id and t.fill != WHITE} == {"B5"}
    assert any(isinstance(shape, Line) and shape.dash for shape in shapes)
    assert {"×7", "Faded: gone, or out of reach."} <= {text.text for text in texts(shapes)}
    assert not any("×" in text.text or "Faded" in text.text for text in texts(tree(new)))


@pytest.mark.parametrize(("name", "pools"), [("hexapawn", True), ("nim", True), ("menace", False)])
def test_the_poster_is_for_pooling_only_if_it_has_every_move_large_enough(name, pools):
    (page,) = poster_pages(Job(kit(name), PrintOptions(paper="letter")))
    words = " ".join(text.text for text in texts(page.shapes))
    assert page.width > page.height and "A3" in words and ("cross out" in words) == pools
    beads = [
        shape for shape, _, _, scale in flat(page.shapes) if isinstance(shape, Circle) and shape.radius * scale > 2.3
    ]
    assert not pools or len(beads) >= kit(name).beads
