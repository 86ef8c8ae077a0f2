"""A turn from its draw to its end, and how rounds and matches finish."""

from collections.abc import Iterator

from cardwright import Match, Seat, kit
from cardwright.kit import pass_turn, seats_in
from prisoner_of_war.rules.components import DISCARD, DRAW, Charged, Orders, Round, Tally, hand, slots
from prisoner_of_war.rules.events import (
    Acted,
    Captured,
    Drew,
    Eliminated,
    Readied,
    Reshuffled,
    RoundBegan,
    RoundEnded,
    Scored,
    Tallied,
    TurnBegan,
    TurnEnded,
)
from prisoner_of_war.rules.moves import Attack, Cast, End
from prisoner_of_war.rules.scoring import prisoner_points
from prisoner_of_war.rules.values import actions_per_turn, battlefield, draw_pile, hand_size, is_competitive

# The start of a turn


def give_orders(match: Match, began: TurnBegan) -> None:
    match.turn = began.seat
    match.set(match.table, Orders(actions_per_turn(match, began.seat)))


def refill_hand(match: Match, began: TurnBegan) -> None:
    seat = began.seat
    wanted = hand_size(match, seat) - len(match.cards(hand(seat)))
    at_once = min(wanted, len(match.cards(draw_pile(match, seat))))
    later = 0 if is_competitive(match) else min(wanted - at_once, len(match.cards(DISCARD)))
    if at_once > 0:
        match.emit(Drew(seat, at_once))
    if later > 0:
        match.emit(Reshuffled())
        match.emit(Drew(seat, later))


def draw(match: Match, drew: Drew) -> None:
    match.deal(draw_pile(match, drew.seat), hand(drew.seat), drew.count)


def reshuffle(match: Match, _: Reshuffled) -> None:
    kit.reshuffle(match, DISCARD, DRAW, "reshuffle")


def ready_stacks(match: Match, began: TurnBegan) -> None:
    for slot in slots(began.seat):
        if len(match.cards(slot)) > 1 and not match.find(match.zone(slot), Charged):
            match.emit(Readied(slot))


def charge(match: Match, readied: Readied) -> None:
    match.set(match.zone(readied.slot), Charged())


# Its end


def complete_action(match: Match, _: object) -> None:
    match.emit(Acted())


def break_quiet(match: Match, _: Cast | Attack) -> None:
    match.update(match.table, Orders, quiet=False)


def count_action(match: Match, _: Acted) -> None:
    actions, left = match.get(match.table, Orders).actions - 1, seats_in(match)
    match.update(match.table, Orders, actions=actions)
    if len(left) == 1:
        match.emit(RoundEnded(_round(match).number, left[0], f"Seat {left[0]} holds the last battlefield."))
    elif actions <= 0:
        match.emit(TurnEnded(match.turn))


def offer_end(match: Match, _: Seat) -> Iterator[End]:
    yield End()


def end_turn(match: Match, _: End) -> None:
    match.emit(TurnEnded(match.turn))


def count_turn(match: Match, _: TurnEnded) -> None:
    before, quiet = _round(match), match.get(match.table, Orders).quiet
    match.update(match.table, Round, turns=before.turns + 1, quiet_turns=before.quiet_turns + 1 if quiet else 0)


def next_turn(match: Match, _: TurnEnded) -> None:
    now, left = _round(match), seats_in(match)
    if now.quiet_turns >= match.options["quiet_turns"] * len(left):
        match.emit(RoundEnded(now.number, None, f"Stalemate: {now.quiet_turns} turns with no cast and no attack."))
    elif now.turns >= match.options["turn_limit"] * len(match.seats):
        match.emit(RoundEnded(now.number, None, f"Stalemate: the limit of {now.turns} turns is reached."))
    else:
        match.emit(TurnBegan(pass_turn(match)))


# The end of a round


def check_battlefield(match: Match, captured: Captured) -> None:
    if not battlefield(match, captured.seat):
        match.emit(Eliminated(captured.seat))


def eliminate(match: Match, eliminated: Eliminated) -> None:
    kit.eliminate(match, eliminated.seat)
    match.move_all(hand(eliminated.seat), DISCARD)


def count_prisoners(match: Match, ended: RoundEnded) -> None:
    match.unset(match.table, Orders)
    for seat in match.seats if is_competitive(match) else ():
        match.emit(Scored(seat, prisoner_points(match, seat), ended.number))


def bank(match: Match, scored: Scored) -> None:
    player = match.player(scored.seat)
    match.set(player, Tally((*match.get(player, Tally).rounds, scored.points)))


def conclude(match: Match, ended: RoundEnded) -> None:
    if not is_competitive(match):
        match.finish([ended.survivor] if ended.survivor else [], ended.reason)
    elif ended.number < match.options["rounds"]:
        match.emit(Tallied(ended.number))
    else:
        winners = kit.leaders(match)
        *others, last = map(str, winners)
        names = f"Seats {', '.join(others)} and {last} each" if others else f"Seat {last}"
        match.finish(winners, f"{names} took the richest haul of prisoners: {match.score(winners[0]):g} points.")


def next_round(match: Match, _: Tallied) -> None:
    kit.next_round(match, Round, RoundBegan)


def _round(match: Match) -> Round:
    return match.get(match.table, Round)
