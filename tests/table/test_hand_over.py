from cardwright.rules.views.viewer import view_of
from cardwright.table import Card
from support import Desk, start


def test_the_cards_are_not_dealt_again_when_the_table_turns_to_another_seat(registry):
    desk = Desk(registry, instant=False).open(start(registry, "shed", seats=("human", "random")))
    desk.table.jump(view_of(desk.session.match, 2), ())
    cards = [card for card in desk.table.below(Card) if card.view]
    assert any(card.view.face_up for card in cards)
    assert not any(card.flying for card in cards)
    desk.tree.close()
