"""Spades. The kit plays the tricks; this deals, takes the bids and scores. The rules are in rules.md."""

from cardwright import Match, Option, Picking, Seat, Setup, component, kit, move, new_game, pick_number
from cardwright.kit import RoundBegan, tricks, write_score

HANDS = Option("hands", 20, "The most hands that are played.", minimum=1, maximum=100)
TARGET = Option("target", 500, "A team that is ahead with this score wins.", minimum=1)

rules = new_game(seats=4, teams=2, minutes=45, options=(HANDS, TARGET), goal="Take the tricks that your team bids")
tricks.wire(rules, trumps="S", unbroken="S", during="play")
rules.score(kit.sheet_score)


@component
class Contract:
    """On each player: its bid in this hand, once made, and its team's bags."""

    bid: int | None = None
    bags: int = 0


@move(log="{who} bids {tricks}.")
class Bid:
    """Say how many tricks you will take. 0 is nil."""

    tricks: int


def contract(match: Match, seat: Seat) -> Contract:
    return match.find(match.player(seat), Contract) or Contract()


@rules.on(Setup)
def lay_table(match: Match, _: Setup) -> None:
    match.add_zone("stock", kind="stock")
    kit.add_playing_cards(match, "stock")
    match.set(match.table, kit.ScoreSheet())
    kit.next_round(match)


@rules.on(RoundBegan)
def deal(match: Match, _: RoundBegan) -> None:
    kit.gather(match, "stock")
    kit.deal_around(match, "stock", "hand", 13)
    for seat in match.seats:
        match.set(match.player(seat), Contract(bags=contract(match, seat).bags))
    kit.begin_phase(match, "bidding")


@rules.offer()
@kit.during("bidding")
def offer_bids(match: Match, _: Seat) -> Picking:
    return pick_number(Bid, 0, 13)


@rules.on(Bid)
def take_bid(match: Match, bid: Bid) -> None:
    match.update(match.player(match.turn), Contract, bid=bid.tricks)
    if contract(match, kit.pass_turn(match)).bid is not None:
        kit.begin_phase(match, "play")


@rules.on(tricks.PlayedOut)
def score_hand(match: Match, _: tricks.PlayedOut) -> None:
    for team in match.teams:
        bid = sum(contract(match, seat).bid or 0 for seat in team)
        extra = sum(tricks.tricks_won(match, seat) for seat in team) - bid
        penalties, bags = divmod(contract(match, team[0]).bags + max(extra, 0), 10)
        write_score(match, team[0], "Contracts", 10 * bid if extra >= 0 else -10 * bid)
        write_score(match, team[0], "Bags", max(extra, 0) - 100 * penalties)
        for seat in team:
            match.update(match.player(seat), Contract, bags=bags)
            if contract(match, seat).bid == 0:
                write_score(match, seat, "Nil bids", -100 if tricks.tricks_won(match, seat) else 100)


@rules.on(tricks.PlayedOut)
def end_or_deal_again(match: Match, _: tricks.PlayedOut) -> None:
    behind, ahead = sorted((match.score(1), match.score(2)))
    decided = ahead > behind and (ahead >= match.options["target"] or behind <= -200)
    if decided or kit.round_number(match) == match.options["hands"]:
        match.finish(kit.leaders(match) if ahead > behind else [], f"The score is {ahead} to {behind}.")
    else:
        kit.next_round(match)


rules.fact("bid", lambda match, seat: "nil" if (bid := contract(match, seat).bid) == 0 else bid, per_seat=True)
rules.stat("bags", lambda match, seat: contract(match, seat).bags, per_seat=True)
