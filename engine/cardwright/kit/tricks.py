"""Trick-taking: following suit, trumps, and who takes the trick. `wire` gives a game all of it."""

from collections.abc import Iterator, Sequence

from cardwright.kit.playing_cards import SUIT_NAMES, rank_number, suit
from cardwright.kit.turns import RoundBegan, pass_turn, phase, seats_in
from cardwright.kit.zones import hand
from cardwright.protocol.events import Setup, Visibility
from cardwright.protocol.values import Card, Seat, component, event, move
from cardwright.rules.derived import derived
from cardwright.rules.match import Match
from cardwright.rules.state import TABLE
from cardwright.rules.wiring.systems import Rules

__all__ = [
    "PlayCard", "Played", "PlayedOut", "TrickWon", "Tricks", "best_card", "cards_won", "set_trumps", "strength",
    "suit_in_play", "tricks_won", "trumps", "wire",
]  # fmt: skip

TRICK = "trick"


@component
class Tricks:
    """On the table: the trump suit, the suit that can't be led yet, and who took each trick of this round."""

    trumps: str = ""
    unbroken: str = ""
    winners: tuple[Seat, ...] = ()


@move(verb="play", log="{who} plays the {card}.")
class PlayCard:
    """Play a card from your hand to the trick."""

    card: Card


@event
class Played:
    """A card has joined the trick."""

    seat: Seat
    card: Card


@event(log="{seat} takes the trick.")
class TrickWon:
    """A seat takes the trick with this card, and leads to the next."""

    seat: Seat
    card: Card


@event
class TrickOver:
    pass


@event
class PlayedOut:
    """The last trick of the round has been taken. Score it now."""


@derived
def suit_in_play(match: Match, card: Card) -> str:
    """The suit that a card counts as. Modify it for a card such as Euchre's left bower, or for cards of your own."""
    return suit(match, card)


@derived
def strength(match: Match, card: Card) -> int:
    """How a card ranks within its suit. Aces are high."""
    return rank_number(match, card, ace_high=True)


def trumps(match: Match) -> str:
    """The trump suit, or an empty string."""
    return match.get(TABLE, Tricks).trumps


def set_trumps(match: Match, suit: str) -> None:
    """Make a suit trumps until it is set again. An empty string means no trumps."""
    match.update(TABLE, Tricks, trumps=suit)


def tricks_won(match: Match, seat: Seat) -> int:
    """How many tricks a seat has taken in this round."""
    return match.get(TABLE, Tricks).winners.count(seat)


def cards_won(match: Match, seat: Seat) -> tuple[Card, ...]:
    """The cards in the tricks that a seat has taken."""
    return match.cards(f"won_{seat}")


def best_card(match: Match, cards: Sequence[Card]) -> Card:
    """The card that wins among these, of which the first was led. Of two alike, the earlier wins."""
    ranking = {suit_in_play(match, cards[0]): 1, trumps(match) or None: 2}
    return max(cards, key=lambda card: (ranking.get(suit_in_play(match, card), 0), strength(match, card)))


def wire(rules: Rules, *, trumps: str = "", unbroken: str = "", during: str = "") -> None:
    """Give a game the move `PlayCard`, the zones `trick`, `hand_N` and `won_N`, and the stat `tricks`.

    The suit `unbroken` can't be led until one has been played, unless the hand holds nothing else. With `during`,
    cards are played only in that phase. Call this first: the game then adds its stock, deals and scores.
    """

    def lay_out_tricks(match: Match, _: Setup) -> None:
        match.add_zone(TRICK, kind="trick")
        for seat in match.seats:
            match.add_zone(f"hand_{seat}", owner=seat, kind="hand")
            match.add_zone(f"won_{seat}", Visibility.NOBODY, seat, kind="pile")
        match.set(TABLE, Tricks(trumps, unbroken))

    def clear_tricks(match: Match, _: RoundBegan) -> None:
        match.set(TABLE, Tricks(trumps, unbroken))

    def offer_cards(match: Match, seat: Seat) -> Iterator[PlayCard]:
        return map(PlayCard, hand(match, seat) if not during or phase(match) == during else ())

    rules.values(Tricks, PlayCard, Played, TrickWon, TrickOver, PlayedOut)
    rules.on(Setup, lay_out_tricks)
    rules.on(RoundBegan, clear_tricks)
    rules.offer(offer_cards)
    rules.veto(PlayCard, follow_suit, wait_for_the_break)
    rules.on(PlayCard, play_card)
    rules.on(Played, note_voids, break_suit, close_trick)
    rules.on(TrickWon, take_trick)
    rules.on(TrickOver, notice_the_end)
    rules.stat("tricks", tricks_won, per_seat=True)
    rules.fact("trumps", _trumps_name)


def follow_suit(match: Match, play: PlayCard) -> str | None:
    if (trick := match.cards(TRICK)) and (led := suit_in_play(match, trick[0])) != suit_in_play(match, play.card):
        for card in hand(match, match.turn):
            if suit_in_play(match, card) == led:
                return f"You must follow suit, with {SUIT_NAMES.get(led, led)}."
    return None


def wait_for_the_break(match: Match, play: PlayCard) -> str | None:
    barred = match.get(TABLE, Tricks).unbroken
    if not barred or match.cards(TRICK) or suit_in_play(match, play.card) != barred:
        return None
    if all(suit_in_play(match, card) == barred for card in hand(match, match.turn)):
        return None
    return f"You can't lead {SUIT_NAMES.get(barred, barred)} until one has been played."


def play_card(match: Match, play: PlayCard) -> None:
    match.move(play.card, TRICK)
    match.emit(Played(match.mover, play.card))


def note_voids(match: Match, played: Played) -> None:
    """A careful player sees what a card says of the hand that it came from; unless a game has dropped that rule."""
    first, held = match.cards(TRICK)[0], f"hand_{played.seat}"
    led, vetoes = suit_in_play(match, first), [veto.run for veto in match.ruleset.systems("veto", PlayCard)]
    if suit_in_play(match, played.card) != led and follow_suit in vetoes:
        match.announce(held, lambda card: suit_in_play(match, card) == led)
    elif played.card == first and led == match.get(TABLE, Tricks).unbroken and wait_for_the_break in vetoes:
        match.announce(held, lambda card: suit_in_play(match, card) != led)


def break_suit(match: Match, played: Played) -> None:
    if suit_in_play(match, played.card) == match.get(TABLE, Tricks).unbroken:
        match.update(TABLE, Tricks, unbroken="")


def close_trick(match: Match, _: Played) -> None:
    if len(cards := match.cards(TRICK)) < len(seats_in(match)):
        pass_turn(match)
    else:
        best = best_card(match, cards)
        match.emit(TrickWon(match.world.place(best).played_by, best))


def take_trick(match: Match, won: TrickWon) -> None:
    match.move_all(TRICK, f"won_{won.seat}")
    match.update(TABLE, Tricks, winners=(*match.get(TABLE, Tricks).winners, won.seat))
    match.turn = won.seat
    match.defer(TrickOver())


def notice_the_end(match: Match, _: TrickOver) -> None:
    """After the game's own systems for `TrickWon`, which may have drawn more cards."""
    if not hand(match, match.turn):
        match.emit(PlayedOut())


def _trumps_name(match: Match, _: Seat) -> str:
    return SUIT_NAMES.get(trumps(match), trumps(match))
