from cardwright import Kind, Pick
from support import Desk, play, start


def test_ways_are_asked_for_again_once_the_view_has_caught_up_with_the_offers(registry):
    desk = Desk(registry, instant=False).open(play(start(registry, deck="2D 3D 4D 5D"), "equip 2D", "equip 3D"))
    table = desk.table

    def ways(offer):
        dealt = offer.text == "equip 5D" and len(table.view.zones["room"].cards) == 4
        return [(Pick(Kind.ZONE, "dungeon"),)] if dealt else [offer.picks]

    table.ways = ways
    table.submit("equip 4D")
    table.tree.settle()
    desk.hands.click(table.zones["dungeon"])
    assert desk.moves[-1] == "equip 5D"
    desk.tree.close()
