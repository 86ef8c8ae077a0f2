"""The kits for solitaires, tricks and melds, in the ways that the examples don't use them."""

import random
from itertools import combinations

import pytest

from cardwright import Setup, kit
from cardwright.kit import PlayingCard, melds, solitaire, tricks
from cardwright.kit.solitaire import Build
from support import Toy


def laid(toy, **zones):
    def lay_out(match, _):
        for zone, names in zones.items():
            if zone not in match.world.zones:
                match.add_zone(zone, kind="column")
            for name in names.split():
                match.add_card(zone, name, PlayingCard.named(name))

    toy.rules.on(Setup, lay_out)
    return toy.start()


@pytest.mark.parametrize(
    ("build", "cards", "lifted"),
    [
        (Build(-1, "any", lifts="suit_run"), "9S 8H 7H", "7H 8H"),
        (Build(-1, "alternate", lifts="run"), "9S 8H 7S", "7S 8H 9S"),
        (Build(-1, "alternate", lifts="run"), "KD 2C 8H 7S", "7S 8H"),
        (Build(-1, "alternate", lifts="any"), "KD 2C", "2C KD"),
        (Build(-1, "same", lifts="run", wraps=True), "AS KS", "KS AS"),
        (Build(-1, lifts="none"), "9S", ""),
    ],
)
def test_what_can_be_lifted(build, cards, lifted):
    toy = Toy(solitaire.Move, solitaire.Uncovered)
    solitaire.wire(toy.rules, {"a": build, "b": Build(lifts="any")})
    assert [text.split()[1] for text in laid(toy, a=cards, b="").legal()] == lifted.split()


def test_building_either_way_round_the_corner():
    fitting = [
        rank for rank in kit.RANKS if Build((1, -1), wraps=True).fits(PlayingCard(rank, "S"), PlayingCard("K", "H"))
    ]
    assert fitting == ["Q", "A"]
    with pytest.raises(ValueError, match="Did you mean 'alternate'"):
        Build(-1, "alternating")


def test_a_bower_follows_and_wins_as_a_trump():
    toy = Toy(
        tricks.Tricks, tricks.PlayCard, tricks.Played, tricks.TrickWon, tricks.TrickOver, tricks.PlayedOut, seats=2
    )
    tricks.wire(toy.rules, trumps="H")
    toy.rules.modify(tricks.suit_in_play, lambda match, suit, card: "H" if match.name(card) == "JD" else suit, name="a")
    toy.rules.modify(tricks.strength, lambda match, rank, card: 20 if match.name(card) == "JD" else rank, name="b")
    (match := laid(toy, hand_1="AH 2C", hand_2="JD AD")).play("play AH")
    assert list(match.legal()) == ["play JD"]
    match.play("play JD")
    assert (match.turn, tricks.tricks_won(match, 2), len(tricks.cards_won(match, 2))) == (2, 1, 2)


@pytest.mark.parametrize(
    ("cards", "low", "high"),
    [
        ("AS 2S 3S", 1, 1),
        ("QS KS AS", 0, 1),
        ("KS AS 2S", 0, 0),
        ("5H X 7H", 1, 1),
        ("5H 5H 6H", 0, 0),
        ("X X X", 0, 0),
    ],
)
def test_runs(cards, low, high):
    held = (match := laid(Toy(), a=cards)).cards("a")
    assert (melds.is_run(match, held), melds.is_run(match, held, ace_high=True)) == (low, high)


def test_the_melds_found_are_those_that_trying_every_group_finds():
    roll, deck = random.Random(3), [rank + suit for rank in "A23QK" for suit in "SH"] * 2 + ["X", "X"]
    for number in range(40):
        held = (match := laid(Toy(), a=" ".join(roll.sample(deck, 8)))).cards("a")
        groups = (some for size in range(3, 9) for some in combinations(held, size))
        wanted = {frozenset(some) for some in groups if melds.is_meld(match, some, ace_high=number % 2)}
        assert {frozenset(meld) for meld in melds.find_melds(match, held, ace_high=number % 2)} == wanted


def test_the_best_melds_leave_the_least():
    held = (match := laid(Toy(), a="7S 7H 7D 8S 9S 2C")).cards("a")
    laid_down, left = melds.best_melds(match, held, lambda card: kit.rank_number(match, card))
    assert [[*map(match.name, cards)] for cards in (*laid_down, left)] == [["7S", "8S", "9S"], ["7H", "7D", "2C"]]
