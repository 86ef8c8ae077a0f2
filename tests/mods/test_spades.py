import json

import pytest

from cardwright import Chance, Match, Refused
from cardwright.kit import RANKS, ScoreSheet, suit
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.viewer import stats_of, view_of
from support import cardwright, play, start

BOTS = ("human", "random", "random", "random")


def by_suit(suits):
    """Each seat is dealt one whole suit."""
    return " ".join(rank + each for rank in RANKS for each in suits)


def play_hand(session, *bids):
    play(session, *(f"bid {bid}" for bid in bids))
    for _ in range(52):
        session.play(next(iter(session.match.legal())))
    return session.match


@pytest.mark.parametrize(
    ("bids", "scores", "bags"),
    [
        ((10, 1, 3, 1), (130, -20), 0),
        ((11, 0, 0, 0), (212, 200), 2),
        ((0, 2, 5, 0), (-42, 80), 8),
        ((2, 1, 1, 1), (-60, -20), 0),
        ((13, 1, 1, 1), (-140, -20), 0),
    ],
)
def test_a_hand_is_scored(registry, bids, scores, bags):
    match = play_hand(start(registry, "spades", deck=by_suit("SHDC")), *bids)
    assert tuple(map(match.score, match.seats)) == scores * 2 and stats_of(match)["bags_3"] == bags
    assert match.to_move == 2 and len(match.cards("hand_1")) == 13


def test_the_match_ends_on_its_options_and_partners_win_together(registry):
    staged = {"deck": by_suit("SHDC")}
    assert play_hand(start(registry, "spades", options={"hands": 1}, **staged), 10, 1, 3, 1).result.winners == (1, 3)
    assert play_hand(start(registry, "spades", options={"target": 130}, **staged), 10, 1, 3, 1).result.winners == (1, 3)
    assert play_hand(start(registry, "spades", **staged), 13, 1, 7, 1).result.scores == (-200, -20, -200, -20)
    level = play_hand(start(registry, "spades", options={"hands": 1}, **staged), 13, 13, 1, 1).result
    assert (level.winners, level.scores) == ((), (-140,) * 4)
    (conceded := start(registry, "spades")).concede(3)
    assert conceded.match.result.winners == (2, 4)


def test_following_suit_and_leading_spades(registry):
    session = play(start(registry, "spades", deck="AS KH 2H 3H 4H 2C"), *["bid 3"] * 4)
    with pytest.raises(Refused, match="can't lead spades"):
        session.play("play AS")
    with pytest.raises(Refused, match="follow suit, with hearts"):
        play(session, "play 4H", "play 2C")
    assert play(session, "play KH", "play 2H", "play 3H").match.to_move == 2


def test_a_later_shuffle_can_be_staged(registry):
    match = play_hand(start(registry, "spades", deck=f"{by_suit('SHDC')} / {by_suit('CDHS')}"), 10, 1, 3, 1)
    assert {suit(match, card) for card in match.cards("hand_2")} == {"C"}


def test_no_redeal_gives_a_seat_a_suit_that_it_has_failed_to_follow(registry):
    checked = 0
    for seed in range(6):
        match, voids = play(start(registry, "spades", seed=seed), *["bid 3"] * 4).match, set()
        for number in range(48):
            seat, trick = match.turn, match.cards("trick")
            match.play(text := Chance(f"{seed}/{number}").choice([*match.legal()]))
            if trick and text[-1] != suit(match, trick[0]):
                voids.add((seat, suit(match, trick[0])))
            for viewer in match.seats:
                copy = redeal(match, viewer, Chance(number), Match)
                assert not [
                    void for void in voids for card in copy.cards(f"hand_{void[0]}") if suit(copy, card) == void[1]
                ]
                checked += len(voids)
    assert checked > 1000


def test_reports_speak_of_teams():
    data = json.loads(cardwright("sim", "spades", "--games", 10, "--seats", "random", "--jobs", 1, "--json").stdout)
    assert data["shared_wins"] == 0 and [team["seats"] for team in data["teams"]] == [[1, 3], [2, 4]]
    assert sum(team["wins"] for team in data["teams"]) + data["draws"] == 10 and "eam" in data["findings"][0]


def test_a_bid_is_a_picker_for_pointer_and_keys(desk, registry):
    desk.open(start(registry, "spades", seats=BOTS))
    assert len(desk.get("Tray").below(type(desk.get("Confirm")))) == 1
    desk.click("+", "+", "+", "−", "Bid 2")
    assert desk.moves == ["bid 2"]
    desk.open(session := start(registry, "spades", seats=BOTS))
    desk.hands.type("12")
    desk.hands.press("left", "enter")
    assert session.history.entries[0].text == "bid 11"


def test_partners_sit_opposite_and_each_card_lies_before_its_player(desk, registry):
    session = play(start(registry, "spades", deck="2H 3H 4H 5H", seats=("random", "random", "random", "human")))
    desk.open(play(session, *["bid 3"] * 4, "play 2H", "play 3H", "play 4H"))
    middle = desk.table.zones["trick"].global_rect.center
    for seat, card, axis, sign in ((1, "2H", 0, -1), (2, "3H", 1, -1), (3, "4H", 0, 1)):
        for node in (desk.get(f"Seat{seat}"), desk.card(card)):
            assert (node.global_rect.center[axis] - middle[axis]) * sign > 30
    assert [desk.get(f"Seat{seat}").tags for seat in (1, 2, 4)] == ["", "Partner", "Dealer"]


def test_a_hand_sorts_itself_and_can_be_rearranged(desk, registry):
    desk.open(start(registry, "spades", deck="AH 5C 6C 7C 2C 8C 9C 10C 2H", seats=BOTS))

    def order():
        desk.tree.settle()
        return [card.view.name for card in sorted(desk.table.zones["hand_1"].cards, key=lambda c: c.global_rect.x)]

    assert (order()[0], order()[-1]) == ("2C", "AH")
    desk.hands.drag(desk.card("AH"), (desk.card("2C").global_rect.x - 10, desk.card("2C").global_rect.center[1]))
    assert order()[:2] == ["AH", "2C"]
    desk.hands.press("up")
    desk.card("AH").grab_focus()
    desk.hands.press("shift+right")
    assert order()[:2] == ["2C", "AH"] and desk.moves == []


def test_the_score_sheet_and_the_end_screen_go_by_team(desk, registry):
    session = start(registry, "spades", deck=by_suit("SHDC"), options={"hands": 1}, seats=BOTS)
    assert view_of(play_hand(session, 10, 1, 3, 1), 1).table.find(ScoreSheet).lines
    desk.open(session).hands.wait(0.2)
    assert "You and Badger (Random)\n130" in desk.words() and desk.words().startswith("Victory")
    desk.click("See the table", "%Scores")
    assert "Round\nUs\nThem\n1\n130\n−20" in desk.words()


def test_a_casual_bot_makes_no_wild_bid(registry):
    for seed in range(8):
        session = start(registry, "spades", seed=seed, seats=("casual",))
        for _ in range(4):
            session.play(move := session.bot_move())
            assert int(move.split()[1]) <= 7
