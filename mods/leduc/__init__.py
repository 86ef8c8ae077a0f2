"""Leduc poker: a whole game in one file.

There is no scene and no bot here. The default table lays out the zones and the stats and makes a button of each
move, and the engine's bots play from the score. The rules are in rules.md.
"""

from collections.abc import Iterator

from cardwright import (
    Card,
    Components,
    Game,
    Games,
    Match,
    Seat,
    Setup,
    Systems,
    Visibility,
    component,
    event,
    hookimpl,
    move,
)
from cardwright.kit import RANKS, PlayingCard, add_playing_cards, pass_turn


@component
class Bet:
    """On a player: all that they have put in the pot."""

    chips: int = 1


@component
class Betting:
    """On the table: each round's moves so far, which everyone has heard."""

    rounds: tuple[tuple[str, ...], ...] = ((),)


@move(log="")
class Call:
    def caption(self, match: Match) -> str:
        return f"Call {owed(match)}" if owed(match) else "Check"


@move(log="")
class Raise:
    def caption(self, match: Match) -> str:
        return f"{'Raise' if owed(match) else 'Bet'} {raise_size(match)}"


@move(log="{who} folds.")
class Fold:
    pass


@event(log="{who} {words}.")
class Staked:
    chips: int
    words: str


@event(log="The public card is the {card}.")
class Turned:
    card: Card


def bet(match: Match, seat: Seat) -> int:
    return match.get(match.player(seat), Bet).chips


def pot(match: Match) -> int:
    return bet(match, 1) + bet(match, 2)


def owed(match: Match) -> int:
    return abs(bet(match, 1) - bet(match, 2))


def raise_size(match: Match) -> int:
    return 4 if match.cards("public_card") else 2


def deal(match: Match, _: Setup) -> None:
    match.add_zone("deck", Visibility.NOBODY)
    match.add_zone("public_card")
    add_playing_cards(match, "deck", ranks=("J", "Q", "K"), suits=("S", "H"))
    match.shuffle("deck")
    match.set(match.table, Betting())
    for seat in match.seats:
        match.set(match.player(seat), Bet())
        match.add_zone(f"hand_{seat}", Visibility.OWNER, owner=seat)
        match.deal("deck", f"hand_{seat}")


def offer_bets(match: Match, _: Seat) -> list[Call | Raise | Fold]:
    return [Call(), Raise(), Fold()]


def limit_raises(match: Match, _: Raise) -> str | None:
    return "A round allows only two raises." if match.get(match.table, Betting).rounds[-1].count("raise") == 2 else None


def limit_folding(match: Match, _: Fold) -> str | None:
    return None if owed(match) else "You owe nothing, so you can check."


def call(match: Match, _: Call) -> None:
    match.emit(Staked(owed(match), f"calls {owed(match)}" if owed(match) else "checks"))


def raise_bet(match: Match, _: Raise) -> None:
    size = raise_size(match)
    match.emit(Staked(owed(match) + size, f"raises {size}" if owed(match) else f"bets {size}"))


def pay(match: Match, staked: Staked) -> None:
    match.set(match.player(match.turn), Bet(bet(match, match.turn) + staked.chips))
    *earlier, current = match.get(match.table, Betting).rounds
    match.set(match.table, Betting((*earlier, (*current, "raise" if match.cause(Raise) else "call"))))
    pass_turn(match)


def close_round(match: Match, _: Call) -> None:
    rounds = match.get(match.table, Betting).rounds
    if len(rounds[-1]) == 1:
        return
    if len(rounds) == 2:
        show_down(match)
        return
    match.set(match.table, Betting((*rounds, ())))
    match.turn = 1
    match.emit(Turned(*match.deal("deck", "public_card")))


def show_down(match: Match) -> None:
    cards = [match.cards(zone)[0] for zone in ("public_card", "hand_1", "hand_2")]
    for card in cards:
        match.reveal(card)
    public, *ranks = (match.get(card, PlayingCard).rank for card in cards)
    if ranks[0] == ranks[1]:
        match.finish([], "The ranks are equal, so each seat takes its chips back.")
        return
    winner = max(match.seats, key=lambda seat: (ranks[seat - 1] == public, RANKS.index(ranks[seat - 1])))
    how = "pairs the public card" if ranks[winner - 1] == public else f"beats the {match.title(cards[3 - winner])}"
    match.finish([winner], f"The {match.title(cards[winner])} {how}, and takes the pot of {pot(match)}.")


def fold(match: Match, _: Fold) -> None:
    match.finish([3 - match.turn], f"Seat {match.turn} folded, and gave up the pot of {pot(match)}.")


def score_chips(match: Match, seat: Seat) -> Iterator[tuple[str, int]]:
    for winner in match.result.winners if match.result else ():
        yield ("Chips won", bet(match, 3 - seat)) if seat == winner else ("Chips lost", -bet(match, seat))


@hookimpl
def cardwright_components(components: Components) -> None:
    components.add(Bet, Betting, Call, Raise, Fold, Staked, Turned)


@hookimpl
def cardwright_games(games: Games) -> None:
    about = "Poker with six cards: one for you, one to share, and two rounds in which to bluff."
    games.add(Game("leduc", "Leduc Poker", about, seats=2, minutes=1, rules="rules.md", cover="cover.svg"))


@hookimpl
def cardwright_systems(systems: Systems) -> None:
    rules = systems.of("leduc")
    rules.on(Setup, deal)
    rules.offer(offer_bets)
    rules.veto(Raise, limit_raises)
    rules.veto(Fold, limit_folding)
    rules.on(Call, call, close_round)
    rules.on(Raise, raise_bet)
    rules.on(Staked, pay)
    rules.on(Fold, fold)
    rules.score(score_chips)
    rules.stat("pot", pot)
    rules.stat("bet", bet, per_seat=True)
