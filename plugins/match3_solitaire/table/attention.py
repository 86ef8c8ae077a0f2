"""What the player has in mind, and the words for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardwright import Offer, View, Zone
from match3_solitaire.rules.grid import PLACES, STOCK
from match3_solitaire.rules.values import Pair, suit_word


@dataclass(frozen=True)
class Plan:
    """A claim, with what the view says of it."""

    place: Zone
    suit: str
    donor: Zone | None
    odd: Zone | None
    cost: int

    @staticmethod
    def of(offer: Offer, view: View) -> "Plan | None":
        pairs: Mapping[Zone, Pair] = view.facts["pairs"]
        if offer.verb != "claim" or (pair := pairs.get(offer.picks[0].value)) is None:
            return None
        donor = offer.picks[1].value if len(offer.picks) > 1 else None
        return Plan(offer.picks[0].value, pair.suit, donor, pair.odd, pair.donors.get(donor or "", 0))


@dataclass(frozen=True)
class Attention:
    subject: Zone | None = None  # what has been picked, or else what is pointed at
    picked: bool = False
    plans: tuple[Plan, ...] = ()  # the subject's
    favoured: tuple[Plan, ...] = ()  # those of them that one more pick, where the player points, would make

    @property
    def lit_places(self) -> list[Zone]:
        return [self.subject] if self.subject and self.subject in PLACES else [plan.place for plan in self.favoured]


def attention_of(
    picks: tuple[Zone, ...], place: Zone | None, legal: tuple[Plan, ...], considered: tuple[Plan, ...]
) -> Attention:
    """`place` is the empty one pointed at, if any, and `considered` is what the table has narrowed `legal` to."""
    if not picks:
        return Attention(place or (considered[0].donor if considered else None), False, considered)
    plans = tuple(plan for plan in legal if picks[0] in (plan.place, plan.donor))
    narrowed = len(considered) < len(plans) or len(plans) == 1 or len(picks) > 1
    return Attention(picks[0], True, plans, considered if narrowed else ())


def advice(attention: Attention, view: View) -> tuple[str, str]:
    """A heading, and a sentence or two."""
    subject, plans = attention.subject, attention.plans
    if view.result:
        return "Solved" if view.result.winners else "The end", view.result.summary
    if len(attention.favoured) == 1:
        return _outcome(attention.favoured[0], view)
    if attention.favoured:
        return "Choose the place", f"This swap completes {_either(attention.favoured)}."
    if subject and subject in PLACES:
        return _lane(subject, attention, view)
    if plans:
        ask = "Choose the place, or the ringed card." if attention.picked else "Drag it there, or click it."
        return "It can be swapped in", f"It completes {_either(plans)}. {ask}"
    stock = "" if view.zones[STOCK].cards else " The stock is gone, so gaps will stay."
    return "Choose a lit place", f"Each takes three of a suit from the lane it points at.{stock}"


def card_in(cell: Zone, view: View) -> str:
    return f"the {cards[0].title}" if (cards := view.zones[cell].cards) else "a card"


def _outcome(plan: Plan, view: View) -> tuple[str, str]:
    fills = f"fill {plan.place} with {suit_word(plan.suit)}s."
    if plan.donor is None:
        return f"{plan.place} is ready", f"No swap is needed to {fills}"
    heading = "Short swap: free" if not plan.cost else f"Long swap: {plan.cost} token{'s' * (plan.cost > 1)}"
    return heading, f"Swap in {card_in(plan.donor, view)}, and {fills}"


def _lane(place: Zone, attention: Attention, view: View) -> tuple[str, str]:
    pair: Pair | None = view.facts["pairs"].get(place)
    if pair is None:
        return f"{place} has no pair", "Its lane needs two cards of one suit before it can be claimed."
    if pair.odd is None:
        return _outcome(Plan(place, pair.suit, None, None, 0), view)
    if attention.plans:
        ask = "Choose a marked card." if attention.picked else "Choose it, then a marked card."
    else:
        ask = "None is within reach." if pair.donors else "The grid has no other."
    return f"{place} is one short", f"It needs a third {suit_word(pair.suit)}. {ask}"


def _either(plans: tuple[Plan, ...]) -> str:
    *others, last = dict.fromkeys(plan.place for plan in plans)
    return f"{', '.join(others)} or {last}" if others else last
