from cardwright import Card, Visibility, move
from cardwright.rules.views.steps import Narrator
from support import Toy


@move
class Turn:
    card: Card
    twice: bool

    def log_line(self, match, said):
        return f"{said.who} turns {said.card}{' twice' * self.twice}, of {len(match.cards('pile'))}."


def test_a_method_words_a_line_that_varies_and_names_only_known_cards():
    toy = Toy(Turn, seats=2)

    @toy.setup
    def deal(match, _):
        match.add_zone("pile", Visibility.OWNER, owner=1)
        match.add_card("pile", "key", title="the {Key}")

    toy.rules.offer(lambda match, _: [Turn(match.top("pile"), twice) for twice in (False, True)], name="offer")
    match = toy.start()
    narrator = Narrator(match, [1, 2])
    match.play("turn key true", narrator)
    match.play("turn key false", narrator)
    assert narrator.lines == {
        1: ["Seat 1 turns the {Key} twice, of 1.", "Seat 1 turns the {Key}, of 1."],
        2: ["Seat 1 turns a card twice, of 1.", "Seat 1 turns a card, of 1."],
    }
