"""challenge-cards.pdf: every card on one sheet, so that a team needs nothing cut out or passed round."""

from kitgen.drawing.shapes import INK, SOFT_INK, Page, Rect, Shape, Text
from kitgen.drawing.type import centred, size_to_fit
from kitgen.learning.cards import GAMES_A_CARD, challenge_cards
from kitgen.printing.job import Job


def challenge_card_pages(job: Job) -> list[Page]:
    kit, artist = job.kit, job.artist
    if not (cards := challenge_cards(kit)):
        return []
    document = job.document("Challenge cards")
    document.title("Challenge cards", kit.title)
    way = " (any way round)" if len(kit.scope.symmetries) > 1 else ""
    document.paragraph(
        f"Each card leads to a {kit.words.box} that hides a mistake. Whenever the board looks like one on your "
        f"card{way}, play the move shown. At all other times, try to win. Start with the card that has your team's "
        f"number, and move on to the next after every {GAMES_A_CARD} games. After card {len(cards)} comes card 1, so "
        f"team {len(cards) + 1} starts with card 1.",
        size=3.2,
    )
    width, height = document.width / 2, min(48, document.room / ((len(cards) + 1) // 2))
    step = (width - 6) / 4

    def draw(number: int) -> list[Shape]:
        card = cards[number]
        aim = f"Aim for {kit.named(card.box)}"
        shapes: list[Shape] = [
            Rect(0.8, 0.8, width - 1.6, height - 1.6, "", INK, 0.3, 2),
            Text(3.5, 5.8, f"Card {number + 1}", 4, True),
            Text(width - 3.5, 5.8, aim, size_to_fit(aim, width - 30, 3.2), anchor="end", fill=SOFT_INK),
        ]
        room = min(height - 15, artist.height_for(step - 2))
        for place, (position, move) in enumerate(card.steps):
            drawn = artist.board(position, {"": move}) if artist.move_squares else artist.position(position)
            words = f"play {move}" if artist.move_squares else kit.game.describe(move)
            shapes.append(artist.fitted(drawn, 4 + place * step, 8, step - 2, room))
            shapes.append(
                centred(3 + (place + 0.5) * step, room + 10.8, words, size_to_fit(words, step - 1.5, 3, True), True)
            )
        if len(card.steps) < 4:
            x, then = 3 + (len(card.steps) + 0.5) * step, "then try" if card.steps else "Just try"
            shapes += [centred(x, 6 + room / 2, then, 3.2), centred(x, 10.2 + room / 2, "to win", 3.2)]
        return shapes

    document.tiles(range(len(cards)), draw, 2, height)
    return document.pages()
