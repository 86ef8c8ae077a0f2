"""What the expert weighs: the armies, what their stacks could take, and how the hand fits them."""

from typing import NamedTuple

from cardwright import Card, Match, Seat
from prisoner_of_war.rules.components import JOKER, Assault, hand, slots
from prisoner_of_war.rules.values import can_remove, is_competitive, joker_survivors, opponents, rank, value

_HIGH = ("10", "J", "Q", "K", "A", JOKER)


class _Pile(NamedTuple):
    worth: int  # of each card
    rank: str
    height: int
    top: Card


def features(match: Match, seat: Seat) -> dict[str, float]:
    """Of several rivals, the next to play is the one that is looked at closely."""
    rivals = sorted(opponents(match, seat), key=lambda other: (other - seat) % len(match.seats))
    own, rival = _army(match, seat), _army(match, rivals[0]) if rivals else []
    found: dict[str, float] = {"rivals": len(rivals)}
    for side, army, enemy in (("own", own, rival), ("rival", rival, own)):
        found[f"{side} cards"] = sum([pile.height for pile in army])
        found[f"{side} piles"] = len(army)
        found[f"{side} worth"] = sum([pile.height * pile.worth for pile in army])
        found[f"{side} stack power"] = sum([pile.height * pile.worth for pile in army if pile.height > 1])
        found[f"{side} merges"] = len(army) - len({pile.rank for pile in army})
        best, second, *_ = [
            *sorted([_haul(match, pile, enemy) for pile in army if pile.height > 1], reverse=True),
            0,
            0,
        ]
        targets = sum([pile.height for pile in enemy])
        found[f"{side} best haul"], found[f"{side} next haul"] = best, second
        found[f"{side} hauls would leave"] = max(targets - best - second, 0)
        found[f"{side} hauls are lethal"] = best + second >= targets
        found |= {f"{side} has {pile.rank}": True for pile in army if pile.height > 1 or pile.rank in _HIGH}
    if match.turn == seat and (assault := match.find(match.table, Assault)) and (top := match.top(assault.stack)):
        target = _army(match, assault.target)
        found["haul under way"] = haul = _haul(match, _Pile(assault.left, "", 1, top), target)
        found["haul under way is lethal"] = haul >= sum([pile.height for pile in target])
    held = [(rank(match, card), value(match, card)) for card in match.cards(hand(seat)) if match.knows(seat, card)]
    fielded, facing = {pile.rank for pile in own}, {pile.rank for pile in rival}
    found["reinforcements"] = sum([worth for its, worth in held if its in fielded])
    found["casts"] = sum([its in facing or its == JOKER for its, _ in held])
    found["held"], found["held worth"] = len(held), sum([worth for _, worth in held])
    found["pairs held"] = len(held) - len({its for its, _ in held})
    found["jokers held"] = sum([its == JOKER for its, _ in held])
    if is_competitive(match):
        found["lead"] = match.score(seat) - max([match.score(other) for other in match.seats if other != seat])
    return found


def _army(match: Match, seat: Seat) -> list[_Pile]:
    """The cheapest first."""
    piles = filter(None, map(match.cards, slots(seat)))
    return sorted([_Pile(value(match, cards[-1]), rank(match, cards[-1]), len(cards), cards[-1]) for cards in piles])


def _haul(match: Match, stack: _Pile, enemy: list[_Pile]) -> int:
    """Roughly how many cards a stack could take."""
    if stack.rank == JOKER:
        return max(sum([pile.height for pile in enemy]) - joker_survivors(match), 0)
    left, count = stack.worth * stack.height, 0
    for pile in enemy:
        if pile.worth <= left and can_remove(match, stack.top, pile.top):
            taken = min(pile.height, left // max(pile.worth, 1))
            left, count = left - taken * pile.worth, count + taken
    return count
