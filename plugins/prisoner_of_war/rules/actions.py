"""The five actions. Each is offered widely and then limited, so that every near miss has its reason."""

from collections.abc import Iterator
from itertools import filterfalse, permutations, product, starmap

from cardwright import Card, Match, Seat, Zone
from prisoner_of_war.rules.components import DISCARD, JOKER, Assault, Charged, prisoners, slots
from prisoner_of_war.rules.events import Assaulted, Captured, Routed, Spent, Stacked, Switched, WhichCard
from prisoner_of_war.rules.moves import Attack, Cast, Play, Stack, Stop, Switch, Take
from prisoner_of_war.rules.values import (
    can_cast,
    can_remove,
    held_ranks,
    is_competitive,
    joker_survivors,
    opponents,
    pile_rank,
    pile_ranks,
    power,
    rank,
    rank_row,
    routed,
    slot_of,
    value,
)

# Play


def offer_plays(match: Match, seat: Seat) -> Iterator[Play]:
    ranks, skips = pile_ranks(match), match.may_skip(limit_playing)
    lowest = _lowest_empty(match, seat)
    for card, its in held_ranks(match):
        for slot in slots(seat):
            if not skips or slot == lowest or ranks[slot] == its:
                yield Play(card, slot)


def limit_playing(match: Match, move: Play) -> str | None:
    lying = pile_rank(match, move.slot)
    if lying is None:
        if (lowest := _lowest_empty(match, match.turn)) and move.slot != lowest:
            return f"A new pile goes in your lowest empty slot, which is slot {slot_of(match, lowest).number}."
    elif lying != rank(match, move.card):
        return "A card can join only a pile of its own rank."
    return None


def play(match: Match, move: Play) -> None:
    match.move(move.card, move.slot)
    _uncharge(match, move.slot)


# Stack


def offer_stacks(match: Match, seat: Seat) -> Iterator[Stack]:
    ranks, skips = pile_ranks(match), match.may_skip(limit_stacking)
    for slot, other in permutations(_piles(match, seat), 2):
        if not skips or ranks[slot] == ranks[other]:
            yield Stack(slot, other)


def limit_stacking(match: Match, move: Stack) -> str | None:
    if pile_rank(match, move.slot) != pile_rank(match, move.other):
        return "Only piles of the same rank can be stacked."
    return None


def stack(match: Match, move: Stack) -> None:
    lower, higher = sorted((move.slot, move.other), key=lambda slot: slot_of(match, slot).number)
    match.move_all(higher, lower)
    _uncharge(match, lower, higher)
    cards = match.cards(lower)
    match.emit(Stacked(lower, len(cards), rank_row(match, cards[-1]).plural))


# Switch


def offer_switches(match: Match, seat: Seat) -> Iterator[Switch]:
    ranks, skips = pile_ranks(match), match.may_skip(limit_switching)
    piles = [slot for slot in _piles(match, seat) if not skips or len(match.cards(slot)) == 1]
    for card, its in held_ranks(match):
        for slot in piles:
            if not skips or ranks[slot] != its:
                yield Switch(card, slot)


def limit_switching(match: Match, move: Switch) -> str | None:
    if len(match.cards(move.slot)) > 1:
        return "A card in a stack can't be switched."
    if pile_rank(match, move.slot) == rank(match, move.card):
        return "You can switch only with a single of another rank."
    return None


def switch(match: Match, move: Switch) -> None:
    match.emit(Switched(move.card, match.cards(move.slot)[-1]))


def exchange(match: Match, switched: Switched) -> None:
    held_in, slot = match.zone_of(switched.given), match.zone_of(switched.taken)
    match.move(switched.taken, held_in)
    match.move(switched.given, slot)


# Cast


def offer_casts(match: Match, seat: Seat) -> Iterator[Cast]:
    piles = [slot for other in opponents(match, seat) for slot in _piles(match, other)]
    ranks, skips = pile_ranks(match), match.may_skip(limit_casting, can_cast)
    for card, its in held_ranks(match):
        for slot in piles:
            if not skips or its in (JOKER, ranks[slot]):
                yield Cast(card, slot)


def limit_casting(match: Match, move: Cast) -> str | None:
    if can_cast(match, move.card, match.cards(move.slot)[-1]):
        return None
    return "Only a joker, or a card of the same rank, can be cast at that pile."


def cast(match: Match, move: Cast) -> None:
    match.move(move.card, DISCARD)
    _capture(match, match.cards(move.slot)[-1])


# Attack


def offer_attacks(match: Match, seat: Seat) -> Iterator[Attack]:
    piles = _piles(match, seat)
    if match.may_skip(require_charge):
        piles = [slot for slot in piles if match.find(match.zone(slot), Charged) if len(match.cards(slot)) > 1]
    return starmap(Attack, product(piles, opponents(match, seat) if piles else ()))


def require_charge(match: Match, move: Attack) -> str | None:
    if len(match.cards(move.slot)) < 2:
        return "A single can't attack. Add a card of its rank to make a stack."
    if not match.find(match.zone(move.slot), Charged):
        return "That stack is not charged. It will be at the start of your next turn."
    return None


def require_target(match: Match, move: Attack) -> str | None:
    if pile_rank(match, move.slot) == JOKER:
        if routed(match, move.target):
            return None
        return f"Jokers can attack only a battlefield of {joker_survivors(match) + 1} cards or more."
    attacker, force = match.cards(move.slot)[-1], power(match, move.slot)
    if any(not _out_of_reach(match, attacker, force, card) for card in _tops(match, move.target)):
        return None
    return f"At power {force}, your {rank_row(match, attacker).plural} can take nothing from Seat {move.target}."


def reach(match: Match, seat: Seat) -> dict[Zone, list[Zone]]:
    """For each of a seat's charged stacks, the piles that its attack could begin with."""
    tops = [card for other in opponents(match, seat) for card in _tops(match, other)]
    stacks = {slot: match.cards(slot)[-1] for slot in _piles(match, seat) if match.find(match.zone(slot), Charged)}
    return {
        slot: [match.zone_of(card) for card in tops if not _out_of_reach(match, top, power(match, slot), card)]
        for slot, top in stacks.items()
    }


def attack(match: Match, move: Attack) -> None:
    top = match.cards(move.slot)[-1]
    if rank(match, top) == JOKER:
        match.emit(Routed(move.slot, move.target))
    else:
        match.emit(Assaulted(move.slot, move.target, rank_row(match, top).plural, power(match, move.slot)))


def open_assault(match: Match, assaulted: Assaulted) -> None:
    match.set(match.table, Assault(assaulted.slot, assaulted.target, assaulted.power, left=assaulted.power))


def spend_top(match: Match, begun: Assaulted | Routed) -> None:
    _uncharge(match, begun.slot)
    match.emit(Spent(match.cards(begun.slot)[-1]))


def press_on(match: Match, _: Assaulted | Take) -> None:
    """With nothing left to take, the question has no answer and is skipped."""
    match.ask(match.turn, WhichCard(), f"Take a card: {match.get(match.table, Assault).left} power left")


def offer_targets(match: Match, seat: Seat, _: WhichCard) -> Iterator[Take | Stop]:
    takes = [Take(card) for card in _tops(match, match.get(match.table, Assault).target)]
    yield from takes
    if any(not limit_taking(match, take) for take in takes):
        yield Stop()


def limit_taking(match: Match, move: Take) -> str | None:
    assault = match.get(match.table, Assault)
    return _out_of_reach(match, match.cards(assault.stack)[-1], assault.left, move.card)


def limit_stopping(match: Match, _: Stop) -> str | None:
    return None if match.get(match.table, Assault).taken else "An attack must take at least one card."


def take(match: Match, move: Take) -> None:
    assault = match.get(match.table, Assault)
    match.update(match.table, Assault, left=assault.left - value(match, move.card), taken=assault.taken + 1)
    _capture(match, move.card)


def close_assault(match: Match, _: Assaulted) -> None:
    match.unset(match.table, Assault)


def rout(match: Match, begun: Routed) -> None:
    for card in routed(match, begun.target):
        _capture(match, card)


# Where removed cards go


def remove_card(match: Match, removed: Spent | Captured) -> None:
    slot = match.zone_of(removed.card)
    match.move(removed.card, prisoners(match.turn) if is_competitive(match) else DISCARD)
    if len(match.cards(slot)) < 2:
        _uncharge(match, slot)


def _capture(match: Match, card: Card) -> None:
    slot = match.zone_of(card)
    match.emit(Captured(card, slot_of(match, slot).seat, slot))


def _out_of_reach(match: Match, attacker: Card, force: int, card: Card) -> str | None:
    if not can_remove(match, attacker, card):
        return f"{rank_row(match, attacker).plural.capitalize()} can't remove {rank_row(match, card).plural}."
    if value(match, card) > force:
        return f"That card is worth {value(match, card)}, and the attack has only {force} power left."
    return None


def _uncharge(match: Match, *zones: Zone) -> None:
    for zone in zones:
        match.unset(match.zone(zone), Charged)


def _piles(match: Match, seat: Seat) -> list[Zone]:
    return list(filter(pile_ranks(match).get, slots(seat)))


def _lowest_empty(match: Match, seat: Seat) -> Zone | None:
    return next(filterfalse(pile_ranks(match).get, slots(seat)), None)


def _tops(match: Match, seat: Seat) -> list[Card]:
    return [match.cards(slot)[-1] for slot in _piles(match, seat)]
