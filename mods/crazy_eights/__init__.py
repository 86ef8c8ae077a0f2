"""Crazy Eights: a choice in mid-move.

`match.ask` pauses `Play` between its two systems until a suit is named. The pause is plain data, so saves, undo
and bots need nothing more. There is no scene: this is the default table. The rules are in rules.md.
"""

from collections.abc import Iterator

from cardwright import (
    Card,
    Components,
    Game,
    Games,
    Match,
    Option,
    Seat,
    Setup,
    Systems,
    Visibility,
    component,
    event,
    hookimpl,
    move,
)
from cardwright.kit import SUIT_NAMES, PlayingCard, add_playing_cards, pass_turn

MOST_DRAWS = 5
PENALTIES = {"8": 50, "J": 10, "Q": 10, "K": 10, "A": 10}


@component
class Trend:
    """On the table: the suit to follow, this turn's draws, and the passes in a row since the stock ran out."""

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


def trend(match: Match) -> Trend:
    return match.get(match.table, Trend)


def ranks(match: Match, zone: str) -> list[str]:
    return [match.get(card, PlayingCard).rank for card in match.cards(zone)]


def deal(match: Match, _: Setup) -> None:
    match.add_zone("stock", Visibility.NOBODY)
    match.add_zone("pile")
    add_playing_cards(match, "stock")
    match.shuffle("stock")
    for seat in match.seats:
        match.add_zone(f"hand_{seat}", Visibility.OWNER, owner=seat)
    for seat in [*match.seats] * (7 if len(match.seats) == 2 else 5):
        match.deal("stock", f"hand_{seat}")
    lay(match, next(card for card in reversed(match.cards("stock")) if match.get(card, PlayingCard).rank != "8"))


def lay(match: Match, card: Card) -> None:
    match.move(card, "pile")
    match.set(match.table, Trend(SUIT_NAMES[match.get(card, PlayingCard).suit]))


def offer_turn(match: Match, seat: Seat) -> list[Play | Draw | Pass]:
    return [*map(Play, match.cards(f"hand_{seat}")), Draw(), Pass()]


def must_follow(match: Match, play: Play) -> str | None:
    face, rank = match.get(play.card, PlayingCard), match.get(match.cards("pile")[-1], PlayingCard).rank
    if face.rank in ("8", rank) or SUIT_NAMES[face.suit] == trend(match).suit:
        return None
    return f"Follow with {trend(match).suit}{'' if rank == '8' else f', another {rank}'} or an eight."


def limit_drawing(match: Match, _: Draw) -> str | None:
    if not match.cards("stock"):
        return "The stock is empty."
    return f"You can draw only {MOST_DRAWS} cards a turn." if trend(match).draws == MOST_DRAWS else None


def limit_passing(match: Match, _: Pass) -> str | None:
    return None if limit_drawing(match, Draw()) else "You can pass only when you can't draw."


def play_card(match: Match, play: Play) -> None:
    lay(match, play.card)
    if match.get(play.card, PlayingCard).rank == "8":
        match.ask(match.turn, WhichSuit(), "Which suit must follow?")


def offer_suits(match: Match, seat: Seat, _: WhichSuit) -> list[Name]:
    return [Name(suit) for suit in SUIT_NAMES.values()]


def name_suit(match: Match, name: Name) -> None:
    match.set(match.table, Trend(name.suit))


def draw_card(match: Match, _: Draw) -> None:
    match.deal("stock", f"hand_{match.turn}")
    match.update(match.table, Trend, draws=trend(match).draws + 1)


def count_pass(match: Match, _: Pass) -> None:
    match.update(match.table, Trend, draws=0, passes=0 if match.cards("stock") else trend(match).passes + 1)


def end_turn(match: Match, _: Play | Pass) -> None:
    if not match.cards(f"hand_{match.turn}"):
        finish(match, f"Seat {match.turn} played their last card.")
    elif trend(match).passes > len(match.seats):
        finish(match, "The stock ran out, and everyone passed.")
    else:
        pass_turn(match)


def finish(match: Match, summary: str) -> None:
    for card in (card for seat in match.seats for card in match.cards(f"hand_{seat}")):
        match.reveal(card)
    best = max(map(match.score, match.seats))
    match.finish([seat for seat in match.seats if match.score(seat) == best], summary)


def score_hand(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    yield "Cards in hand", -sum(PENALTIES.get(rank) or int(rank) for rank in ranks(match, f"hand_{seat}"))


def prospects(match: Match, seat: Seat) -> float:
    """Bots shed cards, dear ones first, and keep their eights for when they are stuck."""
    held = sum(3 if rank == "8" else 10 + PENALTIES.get(rank, 0) / 10 for rank in ranks(match, f"hand_{seat}"))
    return 50 * bool(match.result and seat in match.result.winners) - held


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(Trend, Play, Draw, Pass, WhichSuit, Name)


@hookimpl
def cardwright_games(games: Games) -> None:
    games.add(
        Game(
            id="crazy_eights",
            title="Crazy Eights",
            description="Follow the rank or the suit, and be first to empty your hand. Eights are wild.",
            seats="players",
            minutes=5,
            options=(Option("players", 2, "How many play.", minimum=2, maximum=5),),
            rules="rules.md",
            cover="cover.svg",
        )
    )


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = systems.of("crazy_eights")
    rules.on(Setup, deal)
    rules.offer(offer_turn)
    rules.veto(Play, must_follow)
    rules.veto(Draw, limit_drawing)
    rules.veto(Pass, limit_passing)
    rules.on(Play, play_card, end_turn)
    rules.answer(WhichSuit, offer_suits)
    rules.on(Name, name_suit)
    rules.on(Draw, draw_card)
    rules.on(Pass, count_pass, end_turn)
    rules.score(score_hand)
    rules.evaluate(prospects)
    rules.fact("suit", lambda match, _: trend(match).suit)
