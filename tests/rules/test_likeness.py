from dataclasses import replace

import pytest

from cardwright import Card, Visibility, component, event, move
from cardwright.bots import greedy, search
from cardwright.bots.decision import decide
from cardwright.play.describing import told_apart
from cardwright.protocol.views import Transfer
from cardwright.rules.views.steps import Recorder
from cardwright.rules.views.viewer import offers_to, view_of
from support import Toy


@component
class Health:
    points: int


@component
class Suit:
    name: str


@component(secret=True)
class Trap:
    armed: bool


@component
class Marked:
    card: Card


@event
class Which:
    but: Card


@move
class Hit:
    card: Card


@move
class Bite:
    card: Card
    other: Card


@move(ignoring=[Suit])
class Lay:
    card: Card

    def words(self, match):
        return [match.name(self.card)[0]]


@move
class Cast:
    card: Card
    power: int

    def words(self, match):
        return [match.name(self.card)]


def wolves(*states, zone="field", offer=lambda cards: map(Hit, cards), then=lambda match, cards: None, **details):
    toy = Toy(Health, Suit, Trap, Marked, Which, Hit, Bite, Lay, Cast, seats=2)

    @toy.setup
    def lay_out(match, _):
        match.add_zone(zone, **details)
        then(match, [match.add_card(zone, *state) for state in states])

    toy.rules.offer(lambda match, seat: offer(match.cards(zone)), name="offer")
    return toy


def legal(toy):
    return list(toy.start().legal())


WOLF, HURT, BEAR = ("wolf", Health(9)), ("wolf", Health(3)), ("bear",)


@pytest.mark.parametrize(
    ("states", "expected"),
    [
        ((WOLF, HURT), ["hit wolf", "hit wolf #2"]),
        ((WOLF, WOLF, HURT), ["hit wolf", "hit wolf #3"]),
        ((WOLF, ("wolf",)), ["hit wolf", "hit wolf #2"]),
        ((WOLF, WOLF), ["hit wolf"]),
        ((WOLF, BEAR, WOLF), ["hit wolf", "hit bear", "hit wolf #2"]),
    ],
)
def test_cards_of_one_name_are_one_choice_only_when_they_are_alike(states, expected):
    assert legal(wolves(*states)) == expected


@pytest.mark.parametrize("details", [{"zone": "hand"}, {"zone": "held", "visibility": Visibility.OWNER, "owner": 1}])
def test_the_order_of_a_hand_makes_no_difference(details):
    assert legal(wolves(WOLF, BEAR, WOLF, HURT, **details)) == ["hit wolf", "hit bear", "hit wolf #3"]


def test_a_secret_tells_cards_apart_only_for_its_owner():
    traps = [("wolf", Trap(True)), ("wolf", Trap(False))]
    assert legal(wolves(*traps, owner=1)) == ["hit wolf", "hit wolf #2"]
    assert legal(wolves(*traps, owner=2)) == ["hit wolf"]


def test_zones_titles_facts_and_marks_tell_cards_apart():
    def move_one(match, cards):
        match.add_zone("den")
        match.move(cards[1], "den")

    apart = [
        wolves(WOLF, WOLF, then=move_one, offer=lambda cards: [Hit(cards[0]), Hit(cards[0] + 1)]),
        wolves(WOLF, WOLF, then=lambda match, cards: match.identify(cards[1], "wolf", title="Alpha")),
        wolves(WOLF, WOLF, then=lambda match, cards: match.set(match.player(2), Marked(cards[1]))),
        asked := wolves(WOLF, WOLF, then=lambda match, cards: match.ask(1, Which(cards[0]), "Which?")),
        priced := wolves(WOLF, WOLF, zone="hand"),
    ]
    asked.rules.answer(Which, lambda match, *_: map(Hit, match.cards("field")), name="answers")
    priced.rules.card_fact("cost", lambda match, card: {"gold": match.cards("hand").index(card)})
    assert [legal(toy) for toy in apart] == [["hit wolf", "hit wolf #2"]] * len(apart)


def test_a_mark_on_a_hidden_card_tells_nothing():
    def lay_trap(match, cards):
        match.add_zone("traps", Visibility.NOBODY)
        match.add_card("traps", "pit", Marked(cards[1]))

    assert legal(wolves(WOLF, WOLF, then=lay_trap)) == ["hit wolf"]


def test_a_move_on_one_card_twice_is_not_a_move_on_two():
    toy = wolves(WOLF, WOLF, offer=lambda cards: [Bite(card, other) for card in cards for other in cards])
    assert legal(toy) == ["bite wolf wolf", "bite wolf wolf #2"]


def test_a_move_that_spells_itself_merges_only_what_it_says_it_ignores():
    fives = [("5H", Suit("hearts")), ("5S", Suit("spades")), ("5C", Suit("clubs"), Health(1))]
    assert legal(wolves(*fives, offer=lambda cards: map(Lay, cards))) == ["lay 5", "lay 5 #3"]
    assert legal(wolves(WOLF, offer=lambda cards: [Cast(*cards, 1), Cast(*cards, 2)])) == ["cast wolf", "cast wolf #2"]


@pytest.mark.parametrize("bot", [greedy, search])
def test_bots_find_the_card_that_wins(bot):
    toy = wolves(WOLF, WOLF, HURT)
    toy.rules.on(Hit, lambda match, hit: match.finish([1 if match.get(hit.card, Health) == HURT[1] else 2]), name="hit")
    match = toy.start()
    match.play(decide("bot", bot, match, 1, 0))
    assert match.result.winners == (1,)


def test_the_terminal_says_which_card_each_means():
    match = wolves(WOLF, BEAR, HURT).start()
    told = [told_apart(view_of(match, 1), offer) for offer in offers_to(match, 1)]
    assert told == ["field 1, Health 9", "field 2", "field 3, Health 3"]


def spies(action, second=("spy",)):
    """Seat 1 has been shown the first spy and the guard in seat 2's hand. `action` is given the chosen card."""
    toy = Toy(Health, Hit, seats=3)

    @toy.setup
    def lay_out(match, _):
        match.add_zone("hand_1", Visibility.OWNER, owner=1)
        match.add_zone("hand_2", Visibility.OWNER, owner=2)
        match.add_zone("played")
        match.peek(1, match.add_card("hand_2", "spy"))
        match.peek(1, match.add_card("hand_2", "guard"))
        match.add_card("hand_2", *second)
        match.turn = 2

    toy.rules.offer(lambda match, seat: map(Hit, match.cards("hand_2")), name="offer")
    toy.rules.on(Hit, lambda match, hit: action(match, hit.card), name="act")
    return toy.start()


@pytest.mark.parametrize(
    "action",
    [
        lambda match, card: match.move(card, "played"),
        lambda match, card: match.move(card, "hand_1"),
        lambda match, card: match.reveal(card),
    ],
    ids=["played", "handed over", "revealed"],
)
def test_a_seat_cannot_tell_which_of_two_alike_cards_came_out_of_a_hand(action):
    seen = []
    for text in ("hit spy", "hit spy #2"):
        match = spies(action)
        match.play(text, recorder := Recorder(match, [1]))
        seen.append([replace(step, event=None, line="") for step in recorder.steps[1]])
        assert sum(match.knows(1, card) for card in match.cards("hand_2") if match.name(card) == "spy") == (
            len(match.cards("hand_2")) - 2
        )
    assert seen[0] == seen[1]


def test_a_card_that_looks_different_leaves_the_shown_one_in_sight():
    match = spies(lambda match, card: match.move(card, "played"), second=("spy", Health(1)))
    match.play("hit spy #2", recorder := Recorder(match, [1]))
    assert [card.name for card in view_of(match, 1).zones["hand_2"].cards] == ["spy", "guard"]
    assert recorder.steps[1][0].transfers == (Transfer("hand_2", "played", 0, 3, arrived=0),)


def test_a_whole_hand_can_be_revealed():
    match = spies(lambda match, _: [match.reveal(card) for card in reversed(match.cards("hand_2"))])
    match.play("hit guard")
    for seat in match.seats:
        cards = view_of(match, seat).zones["hand_2"].cards
        assert [card.name for card in cards] == ["spy", "guard", "spy"]
        assert len({card.handle for card in cards}) == 3
