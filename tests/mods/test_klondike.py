import pytest

from cardwright import BadCall, Refused
from cardwright.kit import RANKS
from cardwright.play.hosting.host import BotsInProcess
from cardwright.play.saving import saves
from cardwright.rules.views.viewer import offers_to, stats_of, view_of
from support import play, start

CARDS = [rank + suit for rank in ("A", *RANKS[:-1]) for suit in "CDHS"]
DEALT = [(row, column) for row in range(7) for column in range(row, 7)]


def deck(tops="", stock=""):
    """The seven cards that lie face up, and the top of the stock; the rest are any others."""
    rest = iter([card for card in reversed(CARDS) if card not in f"{tops} {stock}".split()])
    return " ".join([tops.split()[row] if row == column else next(rest) for row, column in DEALT] + stock.split())


def easy_deck():
    """Every column and the stock come up in the order that they go home."""
    order = sorted(DEALT, key=lambda place: place[1] - place[0])
    return " ".join([CARDS[order.index(place)] for place in DEALT] + CARDS[28:])


def shown(match, zone):
    return " ".join(card.name or "#" for card in view_of(match, 1).zones[zone].cards)


def test_the_deal_goes_in_rows(registry):
    match = start(registry, "klondike", deck=" ".join(CARDS)).match
    assert [shown(match, f"column_{n}") for n in (1, 2, 3)] == ["AC", "# 2S", "# # 4D"]
    assert [match.name(card) for card in match.cards("column_2")] == ["AD", "2S"]
    assert (len(match.cards("stock")), match.name(match.top("stock"))) == (24, "8C")


def test_drawing_three_and_turning_the_waste_over(registry):
    session = play(start(registry, "klondike", deck=" ".join(CARDS), options={"draw": 3}), "draw")
    assert shown(session.match, "waste") == "8C 8D 8H"
    play(session, *["draw"] * 8)
    assert (shown(session.match, "waste"), len(session.match.cards("stock"))) == ("", 24)
    assert shown(play(session, "draw").match, "waste") == "8C 8D 8H"
    with pytest.raises(BadCall, match="must be 1 or 3"):
        start(registry, "klondike", options={"draw": 2})


def test_runs_kings_and_homes(registry):
    session = start(registry, "klondike", deck=deck("7H 8S 9D AS 2S 3H 4C", "KH"))
    play(session, "move 7H column_2", "move 8S column_3")
    assert shown(session.match, "column_3") == "# # 9D 8S 7H" and "#" not in shown(session.match, "column_2")
    for text, reason in {
        "move 4C column_1": "Only kings can start there",
        "move 2S home_s": "Only the Ace of spades",
        "move 2S column_7": "takes only a card one lower of the other colour",
    }.items():
        with pytest.raises(Refused, match=reason):
            session.play(text)
    play(session, "move AS home_s", "move 2S home_s", "draw", "move KH column_1")
    assert (stats_of(session.match), session.match.score(1)) == ({"home": 2}, 2)
    assert shown(play(session, "move 2S column_6").match, "home_s") == "AS"


def test_a_run_is_dragged_whole_and_a_wrong_drop_says_why(desk, registry):
    desk.open(play(start(registry, "klondike", deck=deck("7H 8S 9D AS 2S 3H 4C")), "move 7H column_2"))
    before = desk.card("7H").global_rect
    desk.hands.drag(desk.card("8S"), desk.card("4C"), release=False)
    assert desk.card("7H").global_rect.x > before.x + 300
    desk.hands.drag(desk.card("4C").global_rect.center, desk.card("4C"))
    desk.tree.settle()
    assert desk.card("7H").global_rect == before
    desk.hands.drag(desk.card("8S"), desk.card("3H"))
    assert "The 3 of hearts takes only" in desk.words()
    desk.hands.drag(desk.card("8S"), desk.card("9D"))
    assert desk.moves[-1] == "move 8S column_3"


def test_a_double_click_and_enter_twice_send_a_card_home(desk, registry):
    desk.open(start(registry, "klondike", deck=deck("AS AH 2D 9C 9S 9H 9D")))
    desk.double_click(desk.card("AS"))
    desk.hands.press("down")
    desk.card("AH").grab_focus()
    desk.hands.press("enter", "enter")
    assert desk.moves == ["move AS home_s", "move AH home_h"]


def test_one_button_plays_the_rest_once_nothing_is_hidden(desk, registry):
    session = start(registry, "klondike", deck=easy_deck())
    while not any(offer.shortcut for offer in offers_to(session.match, 1)):
        session.play(next(text for text in session.match.legal() if "home" in text or text == "draw"))
    assert stats_of(session.match) == {"home": 51}  # the stock's last card has only just been seen
    session = play(start(registry, "klondike", deck=easy_deck()), *["draw"] * 25)
    while not any(offer.shortcut for offer in offers_to(session.match, 1)):
        session.play(next(text for text in session.match.legal() if "home" in text))
    assert stats_of(session.match) == {"home": 27}
    desk.open(session).click("Finish")
    desk.hands.wait(3)
    assert session.match.result.scores == (52,) and session.match.result.winners == (1,)


def test_a_long_column_is_squeezed_to_fit(desk, registry):
    session = start(registry, "klondike")
    for card in session.match.cards("stock")[:12]:
        session.match.move(card, "column_7")
    column = desk.open(session).table.zones["column_7"]
    tops = [card.global_rect.y for card in column.cards]
    assert column.cards[-1].global_rect.bottom <= desk.tree.size[1] and min(map(float.__sub__, tops[7:], tops[6:])) > 20


@pytest.mark.long
def test_a_bot_resigns_and_the_save_says_so(desk, registry):
    session = start(registry, "klondike", seats=("random",), seed=2)
    desk.open(session).tree.scene.host.bots = BotsInProcess()
    while not session.match.result:
        desk.hands.wait(1)
    assert "resigned" in session.match.result.summary and len(desk.moves) < 1000
    assert saves.from_bytes(registry, saves.to_bytes(session)).history.verify(session.match)
