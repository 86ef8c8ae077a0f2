"""Leduc poker: a whole game in one file, with no scene and no bot. The rules are in rules.md."""

from typing import Any

from cardwright import Card, Match, Seat, Setup, component, event, kit, lab, move, new_game

RANKS = ("J", "Q", "K")

rules = new_game(seats=2, minutes=1, goal="Win the pot")


@component
class Betting:
    """On the table: the moves so far, as "crc/r" with a slash between the rounds, and each seat's chips in the pot."""

    heard: str = ""
    bets: tuple[int, int] = (1, 1)


@move
class Call:
    def caption(self, match: Match) -> str:
        return f"Call {max(betting(match).bets) - min(betting(match).bets)}" if owing(match) else "Check"

    def log_line(self, match: Match, said: Any) -> str:
        return f"{said.who} {'calls' if betting(match).heard.endswith(('rc', 'rc/')) else 'checks'}."


@move
class Raise:
    def caption(self, match: Match) -> str:
        return f"{'Raise' if owing(match) else 'Bet'} {raise_size(betting(match))}"

    def log_line(self, match: Match, said: Any) -> str:
        return f"{said.who} {'raises' if betting(match).heard.endswith('rr') else 'bets'} {raise_size(betting(match))}."


@move(log="{who} folds.")
class Fold:
    pass


@event(log="The public card is the {card}.")
class Turned:
    card: Card


def betting(match: Match) -> Betting:
    return match.get(match.table, Betting)


def owing(match: Match) -> bool:
    return match.get(match.table, Betting).heard.endswith("r")


def raise_size(now: Betting) -> int:
    return 4 if "/" in now.heard else 2


@rules.on(Setup)
def lay_table(match: Match, _: Setup) -> None:
    match.add_zone("deck", kind="stock")
    match.add_zone("public_card")
    kit.add_seat_zones(match, hand="hand")
    kit.add_playing_cards(match, "deck", RANKS, suits=("S", "H"))
    match.set(match.table, Betting())


@rules.on(Setup)
def deal(match: Match, _: Setup) -> None:
    match.shuffle("deck")
    kit.deal_around(match, "deck", "hand")


@rules.veto(Raise)
def limit_raises(match: Match, _: Raise) -> str | None:
    return "A round allows only two raises." if betting(match).heard.endswith("rr") else None


@rules.veto(Fold)
def limit_folding(match: Match, _: Fold) -> str | None:
    return None if owing(match) else "You owe nothing, so you can check."


@rules.on(Raise)
def raise_bet(match: Match, _: Raise) -> None:
    now = betting(match)
    (first, second), size = now.bets, raise_size(now)
    bets = (second + size, second) if kit.pass_turn(match) == 2 else (first, first + size)
    match.set(match.table, Betting(now.heard + "r", bets))


@rules.on(Call)
def call(match: Match, _: Call) -> None:
    now = betting(match)
    opens, last_round = now.heard[-1:] in "/", "/" in now.heard
    match.set(match.table, Betting(now.heard + ("c" if opens or last_round else "c/"), (max(now.bets),) * 2))
    match.turn = 2 if opens else 1
    if not opens and last_round:
        show_down(match)
    elif not opens:
        match.emit(Turned(*match.deal("deck", "public_card")))


def show_down(match: Match) -> None:
    cards = match.cards("public_card") + match.cards("hand_1") + match.cards("hand_2")
    kit.reveal_all(match, "hand")
    public, first, second = [RANKS.index(kit.rank(match, card)) for card in cards]
    if first == second:
        match.finish([], "The ranks are equal, so each seat takes its chips back.")
        return
    winner = 1 if (first == public, first) > (second == public, second) else 2
    how = "pairs the public card" if public in (first, second) else f"beats the {match.title(cards[3 - winner])}"
    match.finish([winner], f"The {match.title(cards[winner])} {how}.")


@rules.on(Fold)
def fold(match: Match, _: Fold) -> None:
    match.finish([3 - match.turn], f"Seat {match.turn} folded.")


@rules.score()
def score_chips(match: Match, seat: Seat) -> list[tuple[str, int]]:
    winners, stake = match.result.winners if match.result else (), min(betting(match).bets)
    return [("Chips won", stake) if seat in winners else ("Chips lost", -stake)] if winners else []


def observe(match: Match, seat: Seat) -> list[float]:
    """For PettingZoo, in place of its general encoding: the seat's rank, the public rank, and the moves heard."""
    numbers = [0.0] * 26
    for place, zone in enumerate((f"hand_{seat}", "public_card")):
        for rank in kit.ranks(match, zone):
            numbers[3 * place + RANKS.index(rank)] = 1
    for place, letter in enumerate(betting(match).heard):
        numbers[6 + 2 * place + (letter == "r")] = letter != "/"
    return numbers


rules.offer(lambda match, seat: (Call(), Raise(), Fold()), name="offer_bets")
rules.stat("pot", lambda match: sum(betting(match).bets))
rules.stat("bet", lambda match, seat: betting(match).bets[seat - 1], per_seat=True)
lab.declare_actions(rules, lambda match: ("call", "raise", "fold"))
lab.declare_observation(rules, observe)
