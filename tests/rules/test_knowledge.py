from collections import Counter

import pytest

from cardwright import Card, Chance, Match, Seat, Visibility, component, event, move
from cardwright.bots.decision import decide
from cardwright.protocol.views import view_data
from cardwright.rules.views.preview import preview
from cardwright.rules.views.redeal import redeal
from cardwright.rules.views.steps import Recorder
from cardwright.rules.views.viewer import view_of
from support import Toy, play, start


@component
class Worth:
    points: int


@component(secret=True)
class Plan:
    word: str


@component
class Marked:
    card: Card


@event(log="{seat} hears {word}.", secret=True)
class Whispered:
    seat: Seat
    word: str


@event(log="Found {points}.")
class Found:
    points: int


@move
class Do:
    what: str


ACTIONS = {
    "whisper": lambda match: match.emit(Whispered(2, "swordfish")),
    "roll": lambda match: match.emit(Found(match.chance("dice").between(1, 6))),
    "read": lambda match: match.emit(Found(match.get(match.top("deck"), Worth).points)),
    "flip": lambda match: match.deal("deck", "pile"),
    "safe": lambda match: match.emit(Found(1)),
}


@pytest.fixture
def toy():
    toy = Toy(Worth, Plan, Marked, Whispered, Found, Do, seats=2)

    @toy.setup
    def lay_out(match, _):
        match.add_zone("deck", Visibility.NOBODY)
        match.add_zone("pile")
        for number, name in enumerate("ABCDEFGH"):
            match.add_card("deck", name, Worth(number))
        match.shuffle("deck")
        for seat in match.seats:
            match.add_zone(f"hand_{seat}", Visibility.OWNER, owner=seat)
            match.deal("deck", f"hand_{seat}", 2)

    toy.rules.offer(lambda *_: map(Do, ACTIONS), name="offer")
    toy.rules.on(Do, lambda match, do: ACTIONS[do.what](match), name="do")
    return toy


def shown(match, seat, zone):
    return [card.name for card in view_of(match, seat).zones[zone].cards]


def order(match, zone):
    return "".join(map(match.name, match.cards(zone)))


def test_a_view_is_the_same_whatever_lies_hidden(toy):
    one, other = toy.start(deck=["A", "B", "C", "D", "E"]), toy.start(deck=["A", "B", "H", "G", "F"], seed=9)
    assert view_data(view_of(one, 1)) == view_data(view_of(other, 1))
    assert view_data(view_of(one, 2)) != view_data(view_of(other, 2))
    assert (shown(one, 1, "hand_1"), shown(one, 1, "hand_2")) == (["A", "B"], ["", ""])


@pytest.mark.parametrize("hide", ["hand", "shuffle"])
def test_a_handle_is_reissued_once_its_card_is_lost_from_sight(toy, hide):
    match = toy.start()
    [card] = match.deal("deck", "pile")
    first = view_of(match, 1).zones["pile"].cards[0].handle
    match.move(card, "deck")
    assert match.knows(1, card) and not match.sees(1, card)
    if hide == "hand":  # and another card leaves it, unseen
        match.move(card, "hand_2")
        match.move(match.cards("hand_2")[0], "deck")
    else:
        match.shuffle("deck")
    assert not match.knows(1, card)
    match.move(card, "pile")
    assert view_of(match, 1).zones["pile"].cards[0].handle == first + 1


def test_peek_and_reveal(toy):
    match = toy.start(deck=["A", "B", "C", "D", "E"])
    match.peek(1, match.top("deck"))
    match.reveal(match.top("hand_2"))
    assert [shown(match, seat, "deck")[-1] for seat in match.seats] == ["E", ""]
    assert shown(match, 1, "hand_2") == ["", "D"]


def test_secret_components_reach_only_their_owner_and_no_redeal(toy):
    match = toy.start()
    match.set(match.player(2), Plan("attack"))
    match.set(match.table, Marked(match.top("hand_2")))
    assert [view_of(match, seat).players[1].find(Plan) for seat in match.seats] == [None, Plan("attack")]
    assert view_of(match, 1).table.find(Marked) == Marked(0)
    assert redeal(match, 1, Chance(0), Match).having(Plan) == []
    copy = redeal(match, 1, Chance(0), Match)
    assert copy.get(copy.table, Marked).card == copy.top("hand_2")


def test_a_game_supplies_its_own_redeal(toy):
    toy.rules.redeal(lambda copy, seat: copy.set(copy.player(3 - seat), Plan("guess")), name="guess")
    assert [plan for _, plan in redeal(toy.start(), 1, Chance(0), Match).having(Plan)] == [Plan("guess")]


def test_a_secret_event_leaves_no_step_for_others(toy):
    match = toy.start()
    recorder = Recorder(match, match.seats)
    match.play("do whisper", recorder)
    assert recorder.lines == {1: ["Seat 1: do whisper."], 2: ["Seat 1: do whisper.", "Seat 2 hears swordfish."]}
    assert [step.event for step in recorder.steps[1]] == [Do("whisper")]


def test_the_log_names_a_card_only_to_those_who_know_it(registry):
    session = play(start(registry, "shed", deck="7C 8C 9C 10C JC QC KC AC 7D AS"), "bet 3", "bet 1", "draw")
    assert session.log(1)[1:] == [["Seat 1: bet 3.", "Seat 2: bet."], ["Seat 1: draw.", "Seat 1 draws Ace of spades."]]
    assert session.log(2)[1:] == [["Seat 1: bet.", "Seat 2: bet 1."], ["Seat 1: draw.", "Seat 1 draws a card."]]


def test_a_redeal_depends_only_on_what_the_seat_knows(toy):
    one, other = toy.start(deck=["A", "B", "C", "D", "E"]), toy.start(deck=["A", "B", "H", "G", "F"], seed=9)
    copies = [redeal(match, 1, Chance("same"), Match) for match in (one, other)]
    assert len({(order(c, "hand_1"), order(c, "hand_2"), order(c, "deck"), c.chance("x").seed()) for c in copies}) == 1
    assert order(copies[0], "hand_1") == "AB"
    tops = Counter(order(redeal(one, 1, Chance(number), Match), "hand_2")[0] for number in range(600))
    assert tops.keys() == set("CDEFGH") and min(tops.values()) > 65


def test_a_redeal_keeps_an_avoided_room_in_place(registry):
    match = play(start(registry, deck="AS KS QS JS"), "avoid").match
    for number in range(5):
        copy = redeal(match, 1, Chance(number), Match)
        assert copy.cards("dungeon")[:4] == match.cards("dungeon")[:4]
        assert copy.cards("dungeon") != match.cards("dungeon")


def test_a_redeal_guesses_others_sealed_answers(registry):
    guessed = set()
    for bet in ("bet 1", "bet 3"):
        match = play(start(registry, "shed"), bet).match
        scores = []
        for number in range(20):
            copy = redeal(match, 2, Chance(number), Match)
            copy.play("bet 1")
            scores.append(copy.score(1))
        guessed.add(tuple(scores))
    [scores] = guessed
    assert len(set(scores)) == 3


@pytest.mark.parametrize(
    ("what", "events", "complete"), [("safe", 2, True), ("roll", 0, False), ("read", 0, False), ("flip", 0, False)]
)
def test_a_preview_stops_at_chance_and_at_the_hidden(toy, what, events, complete):
    match = toy.start()
    before, seen = match.snapshot(), preview(match, f"do {what}")
    assert (len(seen.steps), seen.complete) == (events, complete)
    assert match.snapshot() == before


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_hidden_cards_never_change_a_bots_move(registry, bot):
    for seed in range(10):
        match = start(registry, seed=seed).match
        shuffled = redeal(match, 1, Chance(seed), Match)
        think = registry.bots(match.ruleset)[bot]
        assert decide(bot, think, match, seed, 0) == decide(bot, think, shuffled, seed, 0)


def test_greedy_goes_by_the_evaluation_and_by_default_the_score(toy, registry):
    toy.rules.on(Found, lambda match, found: match.set(match.player(1), Worth(1)), name="gain")
    toy.rules.score(lambda match, seat: [("Pile", len(match.cards("pile")))], name="score")
    greedy = registry.bots(registry.ruleset("scoundrel"))["greedy"]
    assert decide("greedy", greedy, toy.start(), 0, 0) == "do flip"
    toy.rules.evaluate(lambda match, seat: bool(match.find(match.player(1), Worth)), name="judge")
    assert {decide("greedy", greedy, toy.start(), seed, 0) for seed in range(30)} == {"do roll", "do read", "do safe"}


def test_a_redeal_keeps_pools_apart(toy):
    match = toy.start()
    odd = [match.add_card("deck", name, pool="odd") for name in "XY"]
    assert {redeal(match, 1, Chance(number), Match).cards("deck")[-2:] for number in range(20)} == {
        tuple(odd),
        tuple(reversed(odd)),
    }


@move(secret=True)
class Hide:
    number: int


@move
class Take:
    cards: tuple[Card, ...]


@component(positional=True)
class Slot:
    number: int


@event(log="{card} burns.")
class Burnt:
    card: Card


def test_a_secret_move_behind_an_open_question_is_guessed_afresh(toy):
    toy.values += (Hide,)
    toy.rules.offer(lambda *_: map(Hide, range(4)), name="hide")
    toy.rules.on(Hide, lambda match, _: match.ask(2, Found(0), "Guess"), name="ask")
    toy.rules.on(Hide, lambda match, hide: match.set(match.player(1), Worth(hide.number)), name="show")
    toy.rules.answer(Found, lambda *_: [Do("safe")], name="guess")
    toy.rules.on(Do, lambda match, _: match.set(match.player(2), Worth(match.cause(Hide).number)), name="recall")

    def guesses(number):
        match = toy.start()
        match.play(f"hide {number}")
        assert preview(match, "do safe").steps == ()
        for seed in range(20):
            copy = redeal(match, 2, Chance(seed), Match)
            copy.play("do safe")
            [guess] = {copy.get(copy.player(seat), Worth).points for seat in copy.seats}
            yield guess

    assert list(guesses(0)) == list(guesses(3)) and set(guesses(0)) == {0, 1, 2, 3}


def test_a_redeal_drops_secrets_on_unknown_cards_and_leaves_positional_components_in_place(toy):
    toy.values += (Slot,)
    match = toy.start()
    match.set(match.top("hand_2"), Plan("trap"), Slot(2))
    for seed in range(5):
        copy = redeal(match, 1, Chance(seed), Match)
        assert (copy.having(Plan), copy.having(Slot)) == ([], [(copy.top("hand_2"), Slot(2))])


def test_several_cards_in_one_field_are_each_spelt_and_hidden_ones_by_place(toy):
    toy.values += (Take,)
    toy.rules.offer(lambda match, _: [Take((match.top("hand_1"), match.top("hand_2")))], name="take")
    assert list(toy.start(deck=["A", "B"]).legal())[-1] == "take B hand_2#2"


def test_a_renamed_and_destroyed_card_is_still_named_to_those_who_knew_it(toy):
    toy.values += (Burnt,)

    @toy.rules.on(Do)
    def burn(match, _):
        match.identify(card := match.top("hand_1"), "Z", title="the scroll")
        match.destroy(card)
        match.emit(Burnt(card))

    match = toy.start()
    match.play("do safe", recorder := Recorder(match, match.seats))
    assert [lines[-1] for lines in recorder.lines.values()] == ["The scroll burns.", "A card burns."]
