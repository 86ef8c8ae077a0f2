"""A seat knows what a careful player would: no less, and no more."""

import random

import pytest

from cardwright import BadCall, Card, Chance, Match, Setup, Visibility, event, kit, move
from cardwright.rules.board import clues
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.steps import Recorder
from cardwright.rules.views.viewer import view_of
from support import Toy


@move(log="{who} gives {card}.")
class Give:
    card: Card


@event
class Giving:
    pass


def table(hands="A B C / D E F / G H I", stock="J K L M"):
    toy = Toy(Give, Giving, seats=3)

    @toy.setup
    def deal(match, _):
        match.add_zone("stock", kind="stock")
        match.add_zone("pile", kind="pile")
        kit.add_seat_zones(match, hand="hand", deck="stock")
        for zone, names in zip(("stock", "hand_1", "hand_2", "hand_3"), (stock, *hands.split("/")), strict=True):
            for name in names.split():
                match.add_card(zone, name)

    toy.rules.offer(lambda match, seat: map(Give, kit.hand(match, seat)), name="offer")
    toy.rules.answer(Giving, lambda match, seat, _: map(Give, kit.hand(match, seat)), name="answer")
    toy.rules.on(Give, lambda match, give: match.move(give.card, f"hand_{match.mover % 3 + 1}"), name="give")
    return toy


def card(match, name, nth=0):
    return [each for zone in match.world.zones for each in match.cards(zone) if match.name(each) == name][nth]


def imagined(match, seat, count=40):
    """For each card, the zones that re-deals put it in."""
    zones = {}
    for number in range(count):
        copy = redeal(match, seat, Chance(number), Match)
        for zone in copy.world.zones:
            for each in copy.cards(zone):
                zones.setdefault(copy.name(each), set()).add(zone)
    return zones


def test_a_card_handed_over_is_remembered_but_not_shown_nor_placed():
    (match := table().start()).play("give A")
    assert imagined(match, 1)["A"] == {"hand_2"} and len(imagined(match, 3)["A"]) > 1
    assert not any(each.face_up for each in view_of(match, 1).zones["hand_2"].cards)
    copies = (redeal(match, 1, Chance(number), Match) for number in range(40))
    assert {copy.index(card(copy, "A")) for copy in copies} == {0, 1, 2, 3}


@pytest.mark.parametrize("given", "AD")
def test_it_is_forgotten_when_any_card_leaves_that_hand_unseen(given):
    (match := table().start()).play("give A")
    match.turn = 2
    match.play(f"give {given}", recorder := Recorder(match, match.seats))
    assert imagined(match, 1)["A"] >= {"hand_2", "hand_3"} and recorder.lines[1] == ["Seat 2 gives a card."]


def test_cards_passed_at_the_same_time_are_all_remembered():
    toy = table()
    toy.rules.on(Setup, lambda match, _: match.ask_all(Giving(), "Pass one"), name="ask")
    match = toy.start()
    for name in "ADG":
        match.play(f"give {name}")
    assert [imagined(match, seat)[name] for seat, name in enumerate("ADG", 1)] == [{"hand_2"}, {"hand_3"}, {"hand_1"}]


def test_a_twin_that_comes_out_is_taken_for_the_remembered_card():
    views = []
    for nth in (0, 1):
        (match := table("A B C / A E F / G H I").start()).play("give A")
        match.move(card(match, "A", nth), "pile")
        views.append((view_of(match, 1), imagined(match, 1)["A"]))
    assert views[0] == views[1] and len(views[0][1]) > 2


def test_whole_hands_and_single_cards_are_followed_through_a_swap():
    match = table("A / D / G H I").start()
    match.swap(card(match, "A"), card(match, "D"))
    assert (imagined(match, 1)["A"], imagined(match, 2)["D"]) == ({"hand_2"}, {"hand_1"})
    match.move_all("hand_3", "hand_1")
    assert imagined(match, 3)["H"] == {"hand_1"}


def test_an_announcement_holds_until_cards_come_that_might_change_it():
    match = table().start()
    assert not match.announce("hand_2", lambda each: match.name(each) in "JKL")
    assert match.announce("hand_3", lambda each: match.name(each) in "GM")
    copies = [redeal(match, 1, Chance(number), Match) for number in range(40)]
    assert all({"G", "M"} & {*map(copy.name, copy.cards("hand_3"))} for copy in copies)
    assert "hand_2" not in imagined(match, 1)["K"]
    match.deal("stock", "hand_2")
    copies = [redeal(match, 1, Chance(number), Match) for number in range(60)]
    assert {sum(copy.name(each) in "JKL" for each in copy.cards("hand_2")) for copy in copies} == {0, 1}


def test_a_hand_that_only_the_others_see_and_a_clue_to_one_card():
    match = table().start()
    match.add_zone("rack", Visibility.OTHERS, 1, kind="hand")
    match.deal("stock", "rack", 2)
    assert [view_of(match, seat).zones["rack"].cards[0].name for seat in (1, 2)] == ["", "M"]
    match.announce(card(match, "M"), lambda each: match.name(each) in "MJ")
    copies = (redeal(match, 1, Chance(number), Match) for number in range(30))
    assert {copy.name(copy.cards("rack")[0]) for copy in copies} == {"M", "J"}


def test_reshuffled_discards_are_in_the_stock_and_in_no_hand():
    match = table().start()
    match.move_all("stock", "pile")
    kit.reshuffle(match, "pile", "stock")
    assert imagined(match, 1)["J"] == {"stock"}


def test_own_decks_stay_apart_with_what_they_gain_until_they_are_mixed():
    match = table(" / / ").start()
    for seat, names in ((2, "NO"), (3, "PQ")):
        kit.add_deck(match, f"deck_{seat}", dict.fromkeys(names, 1))
    match.move(gained := match.deal("stock", "pile")[0], "deck_2")
    match.shuffle("deck_2")
    match.deal("deck_2", "hand_2")
    assert imagined(match, 1)[match.name(gained)] == imagined(match, 1)["N"] == {"deck_2", "hand_2"}
    match.deal("deck_3", "deck_2")
    match.shuffle("deck_2")
    assert "hand_2" in imagined(match, 1)["P"]


def test_what_a_seat_imagines_is_always_possible_and_never_hangs_on_the_truth():
    """After random play, a re-deal must obey every clue, and give the same re-deals as the match that it came from."""
    for seed in range(60):
        match, roll = table().start(), random.Random(seed)
        zones = ["stock", "pile", "hand_1", "hand_2", "hand_3"]
        for _ in range(12):
            source, target = roll.choice(zones), roll.choice(zones)
            names = roll.sample("ABCDEFGHIJKLM", 4)
            if roll.random() < 0.3:
                match.announce(source, lambda each, names=names, match=match: match.name(each) in names)
            elif roll.random() < 0.15:
                match.shuffle("stock")
            elif match.cards(source):
                match.move(roll.choice(match.cards(source)), target)
        copy = redeal(match, 1, Chance(seed), Match)
        for each in (match, copy):
            for clue in clues.told(each.world):
                assert sum(clues.counts(clue, each.name(held)) for held in each.cards(clue.zone)) <= clue.most
        orders = [
            [*map(again.name, sum(map(again.cards, zones), ()))]
            for again in (redeal(each, 1, Chance(0), Match) for each in (match, copy))
        ]
        assert orders[0] == orders[1], seed


def test_places_runs_and_cards_face_down():
    match = table().start()
    match.add_zone("column", kind="column")
    match.deal("stock", "column", face_down=True)
    match.deal("stock", "column", 2)
    match.move(card(match, "J"), "column", at=1)

    def shown(zone):
        return "".join(each.name or "#" for each in view_of(match, 1).zones[zone].cards)

    assert shown("column") == "#JLK"
    match.swap(card(match, "K"), card(match, "M"))
    assert shown("column") == "#JLM" and match.knows(1, card(match, "K"))
    match.turn_down(card(match, "L"))
    match.move_run(card(match, "J"), "pile")
    match.turn_up(card(match, "K"))
    assert (shown("column"), shown("pile")) == ("K", "J#M")


@pytest.mark.parametrize(
    ("name", "visibility", "kind"),
    [
        ("deck", "nobody", "stock"),
        ("mine", "owner", "hand"),
        ("Open_Hand", None, "hand"),
        ("discards", None, "pile"),
        ("shop", None, "row"),
    ],
)
def test_a_zone_that_does_not_say_gets_a_kind(name, visibility, kind):
    (match := table().start()).add_zone(name, visibility, 1)
    assert view_of(match, 1).zones[name].kind == kind


def test_any_shuffle_can_be_staged():
    toy = table()

    @toy.rules.on(Setup)
    def shuffle(match, _):
        for zone in ("stock", "hand_1", "hand_2"):
            match.shuffle(zone)

    def tops(deck):
        match = toy.start(deck=deck.split())
        return "".join(match.name(match.top(zone)) for zone in ("stock", "hand_1", "hand_2"))

    assert (tops("K / B / E"), tops("hand_2: F / L / C")) == ("KBE", "LCF")
    for deck, complaint in (("hnad_2: F", "Did you mean 'hand_2'"), ("K / B / E / Z", "no card of this match")):
        with pytest.raises(BadCall, match=complaint):
            tops(deck)
