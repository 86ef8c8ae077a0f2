import os
from collections import Counter
from pathlib import Path

import pytest

from cardwright import BadCall, Refused
from cardwright.rules.views.viewer import stats_of, view_of
from prisoner_of_war import DISCARD, DRAW, Assault, Charged, Orders, Out, Round, deck, hand, prisoners, rank, slots
from prisoner_of_war.rules.terminal import diagram
from support import play, registry_with, start, write_files

GAME = "prisoner_of_war"
DECK = "2C 3C 4C 5C 6C 7C 8C 9C 10C JC 2D 3D 4D 5D 6D 7D 8D 9D 10D JD"


def ranks(session, zone, between=" "):
    return between.join(rank(session.match, card) for card in session.match.cards(zone))


def field(session, seat):
    return " ".join(ranks(session, slot, ",") or "-" for slot in slots(seat))


def legal(session, verb=""):
    return sorted(text for text in session.match.legal() if text.startswith(verb))


def charged(session, seat=1):
    match = session.match
    return [number for number, slot in enumerate(slots(seat), 1) if match.find(match.zone(slot), Charged)]


def on_table(session, kind):
    return session.match.find(session.match.table, kind)


# The worked examples


def test_an_attack_takes_card_by_card_and_ends_by_itself(position):
    session = play(position("5,5,5 9", "4,4 7 J A 10"), "attack 1 2")
    assert on_table(session, Assault).left == 15
    assert legal(session) == ["take 1", "take 2", "take 4", "take 5"]
    assert on_table(play(session, "take 2"), Assault).left == 8
    assert legal(session) == ["stop", "take 1"]
    play(session, "take 1", "take 1")
    assert (field(session, 1), field(session, 2), charged(session)) == ("5,5 9 - - -", "- - J A 10", [])
    assert (on_table(session, Orders).actions, on_table(session, Assault), session.match.to_move) == (1, None, 1)
    assert ranks(session, DISCARD) == "5 7 4 4"


def test_a_face_takes_its_own_rank_and_below(position):
    session = play(position("Q,Q 3", "K Q J A 2"), "attack 1 2")
    assert on_table(session, Assault).power == 20
    assert legal(session) == ["take 2", "take 3", "take 4", "take 5"]
    play(session, "take 2", "take 3")
    assert (field(session, 1), field(session, 2)) == ("Q 3 - - -", "K - - A 2")


def test_who_may_attack(position):
    assert legal(position("K,K A,A J,J 10,10", "K Q"), "attack") == ["attack 1 2", "attack 2 2"]


def test_playing_and_stacking_spend_the_charge(position):
    session = play(position("8,8 6 6", "2 3 4", holding="8"), "play 8 1")
    assert legal(session, "attack") == []
    session = play(position("8,8 6 6", "2 3 4", holding="8"), "stack 2 3")
    assert (field(session, 1), legal(session, "attack")) == ("8,8 6,6 - - -", ["attack 1 2"])


def test_jokers_leave_the_two_strongest(position):
    session = play(position("X,X", "9,9,9 K A Q,Q 2"), "attack 1 2")
    assert (field(session, 1), field(session, 2)) == ("X - - - -", "- K - Q -")
    assert on_table(session, Orders).actions == 1
    assert legal(position("X,X", "9 K"), "attack") == []


def test_two_casts_win(position):
    result = play(position("2", "K,K", holding="K X"), "cast K 2 1", "cast X 2 1").match.result
    assert (result.winners, result.scores) == ((1,), (1, 0))


def test_switching(position):
    session = position("2 3 4,4 5 6", "J Q K", holding="9")
    assert legal(session) == ["end", "switch 9 1", "switch 9 2", "switch 9 4", "switch 9 5"]
    play(session, "switch 9 1")
    assert (field(session, 1), ranks(session, hand(1))) == ("9 3 4,4 5 6", "2")


def test_prisoners(position):
    session = position("7,7", "K 9 5 3", holding="K", mode="competitive")
    play(session, "cast K 2 1", "attack 1 2", "take 2", "take 3")
    assert (ranks(session, DISCARD), ranks(session, prisoners(1))) == ("K", "K 7 9 5")
    assert (session.match.score(1), field(session, 2)) == (31, "- - - 3 -")


# Setting up


@pytest.mark.parametrize("players", [2, 3, 8])
def test_the_draft_snakes_and_shows_nothing_until_it_is_over(registry, players):
    session, pickers = start(registry, GAME, options={"players": players}), []
    match = session.match
    assert len(match.cards(DRAW)) == 54 * (players - 1) - 10 * players
    for number in range(1, 2 * players + 1):
        assert not any(card.face_up for zone in view_of(match, 1).zones.values() for card in zone.cards)
        assert list(match.legal()) == [f"pick {left}" for left in range(number, 2 * players + 1)]
        pickers.append(match.to_move)
        session.play(f"pick {number}")
    assert pickers == [*range(1, players + 1), *range(players, 0, -1)]
    seen = [name for name, zone in view_of(match, 1).zones.items() if any(card.face_up for card in zone.cards)]
    assert seen == ["packet_1", f"packet_{2 * players}"]


def test_battlefields_are_sealed_and_count_packets_in_the_order_picked(registry):
    session = play(start(registry, GAME, DECK), "pick 3", "pick 1", "pick 4", "pick 2")
    other = play(start(registry, GAME, DECK), "pick 3", "pick 1", "pick 4", "pick 2", "battlefield 2")
    play(session, "battlefield 1")
    assert view_of(session.match, 2) == view_of(other.match, 2)
    assert stats_of(session.match) == {"cards_1": 0, "cards_2": 0}
    play(session, "battlefield 2")
    assert (field(session, 1), ranks(session, hand(1))) == ("2 3 4 5 6", "7 8 9 10 J")
    assert [session.match.name(session.match.top(slot)) for slot in slots(2)] == ["7D", "8D", "9D", "10D", "JD"]
    assert (stats_of(session.match), session.match.to_move) == ({"cards_1": 5, "cards_2": 5}, 1)


@pytest.mark.parametrize("options", [{"draft": "skip"}, {"mode": "competitive"}])
def test_with_no_draft_seat_1_gets_the_first_ten_cards(registry, options):
    session = start(registry, GAME, "5C 5D X 9S X 2C 3C 4C 6C 7C", options=options)
    play(session, "battlefield 1", "battlefield 1")
    assert (field(session, 1), ranks(session, hand(1))) == ("5 5 X 9 X", "2 3 4 6 7")


@pytest.mark.parametrize(
    ("options", "allowed"),
    [({"players": 9}, "from 2 to 8"), ({"rounds": 0}, "1 or more"), ({"mode": "duel"}, "standard or competitive")],
)
def test_a_bad_option_names_its_range(registry, options, allowed):
    with pytest.raises(BadCall, match=allowed):
        start(registry, GAME, options=options)


# Turns


def test_equal_ranks_are_listed_once_and_a_new_pile_takes_the_lowest_slot(position):
    session = position("- 5 - 5", "5 X", holding="5 5 X")
    assert legal(session, "play") == ["play 5 1", "play 5 2", "play 5 4", "play X 1"]
    assert legal(session, "cast") == ["cast 5 2 1", "cast X 2 1", "cast X 2 2"]
    assert legal(session, "stack") == ["stack 2 4"]


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["play 9 1"], "pile of its own rank"),
        (["play 9 5"], "lowest empty slot, which is slot 4"),
        (["stack 1 2"], "same rank"),
        (["switch 9 1"], "in a stack"),
        (["switch 3 2"], "another rank"),
        (["cast 9 2 1"], "Only a joker"),
        (["attack 2 2"], "A single can't attack"),
        (["attack 3 2"], "At power 4, your twos can take nothing from Seat 2"),
        (["play 4 1", "attack 1 2"], "not charged"),
        (["play 9S 4"], "without its suit. You hold: 9 3 4"),
        (["play 9"], "Type it as: play RANK SLOT"),
        (["play 9 6"], "from 1 to 5"),
        (["stack 2 1"], "the lower first"),
        (["switch 9 4"], "Your slot 4 is empty"),
        (["cast 9 1 1"], "still in: seat 2"),
        (["cast 9 2 5"], "Seat 2’s slot 5 is empty"),
        (["take 1"], "No attack is under way"),
        (["attack 1 2", "end"], "Finish the attack first: take 3"),
        (["attack 1 2", "take 4"], "Seat 2’s slot 4 is empty"),
        (["attack 1 2", "stop"], "at least one card"),
        (["attack 1 2", "take 1"], "Fours can't remove kings"),
        (["attack 1 2", "take 2"], "worth 10, and the attack has only 8"),
    ],
)
def test_a_refusal_gives_its_reason(position, moves, reason):
    session = play(position("4,4 3 2,2", "K A 7", holding="9 3 4"), *moves[:-1])
    with pytest.raises(Refused, match=reason):
        session.play(moves[-1])


def test_stopping_loses_the_rest_and_the_second_action_ends_the_turn(position):
    session = play(position("9,9 8,8", "2,2,2 3,3"), "attack 1 2", "take 1", "stop")
    assert (field(session, 2), charged(session), charged(session, 2)) == ("2,2 3,3 - - -", [2], [])
    play(session, "attack 2 2", "take 2", "stop")
    assert (session.match.to_move, charged(session, 2), len(session.match.cards(hand(2)))) == (2, [1], 5)


@pytest.mark.parametrize(
    ("before", "after"),
    [("K K,K K", "- K,K - - -"), ("Q Q Q", "Q Q - - -"), ("10 X A J", "- - A J -"), ("10 X 9,9 A", "- X - A -")],
)
def test_a_joker_attack_breaks_ties_by_height_and_then_by_slot(position, before, after):
    assert field(play(position("X,X", before), "attack 1 2"), 2) == after


@pytest.mark.parametrize(("in_pile", "discarded", "held", "left"), [(2, 9, 5, 6), (5, 9, 5, 0), (1, 2, 3, 0)])
def test_the_discards_are_reshuffled_only_when_a_card_is_needed(position, in_pile, discarded, held, left):
    session = position("2", "3")
    match = session.match
    match.deal(DRAW, DISCARD, discarded)
    for card in match.cards(DRAW)[in_pile:]:
        match.destroy(card)
    play(session, "end")
    assert (len(match.cards(hand(2))), len(match.cards(DRAW))) == (held, left)
    assert len(match.cards(DISCARD)) == (discarded if in_pile == 5 else 0)


def test_a_seat_that_is_out_discards_its_hand_and_is_passed_over(position):
    session = position("9,9", "4", "5", holding="4")
    match = session.match
    match.deal(DRAW, hand(2), 5)
    play(session, "cast 4 2 1")
    assert (match.find(match.player(2), Out), len(match.cards(DISCARD)), match.result) == (Out(), 7, None)
    assert legal(session, "attack") == ["attack 1 3"]
    assert play(session, "end").match.to_move == 3


def test_quiet_turns_are_counted_against_those_still_in_and_start_again_at_a_cast(position):
    session = play(position("9", "4", "5", holding="4", quiet_turns=2), "end", "end", "end", "cast 4 2 1", "end")
    assert play(session, "end", "end", "end").match.result is None
    result = play(session, "end").match.result
    assert (result.winners, result.scores) == ((), (0, 0, 0))


def test_the_turn_limit_is_counted_against_those_who_started(position):
    session = play(position("9", "4", "5", holding="4", turn_limit=2), "cast 4 2 1", *["end"] * 5)
    assert session.match.result is None
    assert "limit of 6 turns" in play(session, "end").match.result.summary


# Competitive mode


def test_each_round_has_fresh_decks_and_the_next_seat_starts(position):
    session = play(position("7,7", "9", mode="competitive", rounds=2, quiet_turns=1), "attack 1 2", "take 1")
    match = session.match
    assert (on_table(session, Round), match.score(1), legal(session)) == (
        Round(2),
        16,
        ["battlefield 1", "battlefield 2"],
    )
    for seat in match.seats:
        zones = (deck(seat), f"packet_{2 * seat - 1}", f"packet_{2 * seat}")
        names = Counter(match.name(card) for zone in zones for card in match.cards(zone))
        assert (len(names), names.total(), names["X"]) == (53, 54, 2)
    assert play(session, "battlefield 1", "battlefield 1").match.to_move == 2
    result = play(session, "end", "end").match.result
    assert (result.winners, result.lines[0]) == ((1,), (("Round 1", 16), ("Round 2", 0)))


def test_a_seat_that_is_out_still_scores_and_can_win(position):
    session = position("3", "K,K,K", holding="K", mode="competitive", rounds=1)
    match = play(session, "cast K 2 1").match
    match.move(next(card for card in match.cards(deck(2)) if rank(match, card) == "3"), hand(2))
    result = play(session, "end", "cast 3 1 1").match.result
    assert (result.winners, result.scores) == ((1,), (10, 3))


def test_a_deck_is_never_refilled_and_equal_totals_share_the_win(position):
    session = position("3", "4", mode="competitive", rounds=1, quiet_turns=1)
    session.match.deal(deck(2), DISCARD, 51)
    assert len(play(session, "end").match.cards(hand(2))) == 2
    result = play(session, "end").match.result
    assert (result.winners, result.summary) == (
        (1, 2),
        "Seats 1 and 2 each took the richest haul of prisoners: 0 points.",
    )


# Mods and text


def test_a_mod_bends_ranks_and_power(position, tmp_path):
    code = """
        from cardwright import hookimpl
        from prisoner_of_war import power

        @hookimpl
        def cardwright_systems(systems):
            rules = systems.of("prisoner_of_war")
            rules.content("ranks", "ranks.toml")
            rules.modify(power, lambda match, force, slot: force + 6, name="zeal")
    """
    files = {"plugin.toml": 'id = "zeal"', "__init__.py": code, "ranks.toml": "2.spares = []"}
    modded = registry_with(write_files(tmp_path / "zeal", files))
    session = play(position("2,2", "K", registry=modded, mods=("zeal",)), "attack 1 2", "take 1")
    assert session.match.result.winners == (1,)


def test_the_terminal_shows_charge_actions_and_power(position):
    session = play(position("5,5,5 9,9", "4,4 7 J", holding="K X"), "attack 1 2", "take 2")
    assert dict(diagram(view_of(session.match, 1))) == {
        "Slot": "1     2     3     4     5     (* is charged)",
        "Seat 1 (you)": "5,5   9,9*  -     -     -     4 fielded, 2 in hand",
        "Seat 2": "4,4   -     J     -     -     3 fielded, 0 in hand",
        "Your hand": "K X",
        "Draw pile": "43",
        "Discards": "2",
        "Actions left": "2",
        "Attack": "on seat 2, with 8 of 15 power left",
    }


@pytest.mark.parametrize(
    ("name", "options"), [("standard", {}), ("competitive", {"mode": "competitive", "players": 3, "rounds": 2})]
)
def test_playthrough(registry, name, options):
    """After a deliberate change of rules, UPDATE_PLAYTHROUGHS=1 rewrites the text, for the diff to show."""
    path, session, lines = Path(__file__).with_name(f"{name}.txt"), start(registry, GAME, options=options), []
    match = session.match
    for line in path.read_text().splitlines():
        match.play(text := line.partition("|")[0].strip())
        ending = [f"scores {' '.join(map(str, match.result.scores))}"] if match.result else []
        lines.append(" | ".join([f"{text:<13}", *(field(session, seat) for seat in match.seats), *ending]) + "\n")
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text("".join(lines))
    assert "".join(lines) == path.read_text()
    assert match.result.winners
