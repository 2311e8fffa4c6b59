"""Which colour each mark stands for. The marks are the same in every language, so most can't be guessed."""

from kitgen.canvas.document import Document
from kitgen.canvas.shapes import Shape, Text
from kitgen.canvas.type import CAP_HEIGHT, text_width
from kitgen.languages.catalogue import colour_word, tr
from kitgen.pictures.boards import Artist
from kitgen.pictures.storyboards import Picture


def colour_key(artist: Artist, width: float, size: float) -> Picture:
    """Each bead with its word, after a short heading, in as few lines as fit."""
    lead, radius, line = tr("Colours:"), size * 0.68, size * 1.6
    middle = line / 2
    shapes: list[Shape] = [Text(0, middle + size * CAP_HEIGHT / 2, lead, size, True)]
    x = widest = text_width(lead, size, True) + size * 0.7
    left = x if x < width / 6 else 0
    for name, colour in artist.kit.colours.items():
        word = colour_word(name)
        wide = 2 * radius + size * 0.3 + text_width(word, size)
        if x > left and x + wide > width:
            x, middle = left, middle + line
        shapes += artist.bead(colour, x + radius, middle, radius)
        shapes.append(Text(x + 2 * radius + size * 0.3, middle + size * CAP_HEIGHT / 2, word, size))
        x, widest = x + wide + size, max(widest, x + wide)
    return Picture(widest, middle + line / 2, shapes)


def put_colour_key(document: Document, artist: Artist, size: float) -> None:
    key = colour_key(artist, document.width, size)
    document.put(key.shapes, key.height, 1.5)
