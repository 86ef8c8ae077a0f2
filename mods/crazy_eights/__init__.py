"""Crazy Eights, with a choice in mid-move: `match.ask` pauses `Play` until a suit is named. See rules.md."""

from collections.abc import Iterator

from cardwright import Card, Match, Option, Seat, Setup, component, event, kit, move, new_game
from cardwright.kit import SUIT_NAMES, PlayingCard

PENALTIES = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 10}

PLAYERS = Option("players", 2, "How many play.", minimum=2, maximum=5)
rules = new_game(seats="players", minutes=5, options=(PLAYERS,), goal="Be first to empty your hand")


@component
class Trend:
    """On the table: what to follow, this turn's draws, and the passes in a row since the stock ran out."""

    rank: str
    suit: str
    draws: int = 0
    passes: int = 0


@move(log="{who} plays the {card}.")
class Play:
    card: Card


@move(log="{who} draws a card.")
class Draw:
    pass


@move(log="{who} passes.")
class Pass:
    pass


@event
class WhichSuit:
    """The question that an eight puts."""


@move(log="{who} names {suit}.", usage="C|D|H|S")
class Name:
    suit: str

    def words(self, match: Match) -> list[str]:
        return [self.suit[0].upper()]


def lay_table(match: Match, _: Setup) -> None:
    match.add_zone("stock", kind="stock")
    match.add_zone("pile", kind="pile")
    kit.add_seat_zones(match, hand="hand")
    kit.add_playing_cards(match, "stock")


def deal(match: Match, _: Setup) -> None:
    match.shuffle("stock")
    kit.deal_around(match, "stock", "hand", 7 if len(match.seats) == 2 else 5)
    play_card(match, Play(next(c for c in reversed(match.cards("stock")) if kit.rank(match, c) != "8")))


def offer_turn(match: Match, seat: Seat) -> Iterator[Play | Draw | Pass]:
    trend = match.get(match.table, Trend)
    for card in match.cards(f"hand_{seat}"):
        face = match.get(card, PlayingCard)
        if face.suit == trend.suit or face.rank == trend.rank or face.rank == "8":
            yield Play(card)
    yield Draw() if trend.draws < 5 and match.cards("stock") else Pass()


def explain(match: Match, words: list[str]) -> str | None:
    trend = match.get(match.table, Trend)
    reasons = {
        "play": f"Follow with {SUIT_NAMES[trend.suit]}{f', another {trend.rank}' * (trend.rank != '8')} or an eight.",
        "draw": "You can draw only 5 cards a turn." if match.cards("stock") else "The stock is empty.",
        "pass": "You can pass only when you can't draw.",
    }
    return None if isinstance(match.moves()[0], Name) else reasons.get(words[0])


def play_card(match: Match, play: Play) -> None:
    face = match.get(play.card, PlayingCard)
    match.move(play.card, "pile")
    match.set(match.table, Trend(face.rank, face.suit))
    if face.rank == "8":
        match.ask(match.turn, WhichSuit(), "Which suit must follow?")


def name_suit(match: Match, name: Name) -> None:
    match.set(match.table, Trend("8", name.suit[0].upper()))


def draw_card(match: Match, _: Draw) -> None:
    match.deal("stock", f"hand_{match.turn}")
    match.update(match.table, Trend, draws=match.get(match.table, Trend).draws + 1, passes=0)


def count_pass(match: Match, _: Pass) -> None:
    passes = 0 if match.cards("stock") else match.get(match.table, Trend).passes + 1
    match.update(match.table, Trend, draws=0, passes=passes)


def end_turn(match: Match, _: Play | Pass) -> None:
    holding = kit.hand(match, match.turn)
    if holding and match.get(match.table, Trend).passes <= len(match.seats):
        kit.pass_turn(match)
    else:
        kit.reveal_all(match, "hand")
        why = "The stock ran out, and everyone passed." if holding else f"Seat {match.turn} played their last card."
        match.finish(kit.leaders(match), why)


def score_hand(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    yield "Cards in hand", -sum(PENALTIES.get(rank) or int(rank) for rank in kit.ranks(match, f"hand_{seat}"))


def prospects(match: Match, seat: Seat) -> float:
    """Bots shed cards, dear ones first, and keep their eights for when they are stuck."""
    held = sum(3 if rank == "8" else 10 + PENALTIES.get(rank, 0) / 10 for rank in kit.ranks(match, f"hand_{seat}"))
    return 50 * bool(match.result and seat in match.result.winners) - held


rules.on(Setup, lay_table, deal)
rules.offer(offer_turn)
rules.explain(explain)
rules.on(Play, play_card, end_turn)
rules.answer(WhichSuit, lambda *_: map(Name, SUIT_NAMES.values()), name="offer_suits")
rules.on(Name, name_suit)
rules.on(Draw, draw_card)
rules.on(Pass, count_pass, end_turn)
rules.score(score_hand)
rules.evaluate(prospects)
rules.fact("suit", lambda match, _: SUIT_NAMES[match.get(match.table, Trend).suit])
