"""Changes to the deck: upgrading cards, and removing them."""

from collections.abc import Iterator

from aethelgard.expedition.rules.components import Fleeting, Journey, Phase, Upgraded
from aethelgard.expedition.rules.events import Forge, Purge
from aethelgard.expedition.rules.rows import ForgingRow
from aethelgard.expedition.rules.values import begin, journey, phase, rarity
from aethelgard.rules.components import DECK
from cardwright import Card, Match, Seat
from cardwright.kit.effects import Effect


def forging(match: Match, name: str) -> ForgingRow | None:
    """A card with no row of its own, such as a mod's, costs 1 less. A curse, or one that is free, stays as it is."""
    row: ForgingRow | None = match.content("forging").get(name)
    cost = match.content("cards")[name].cost
    return row or (ForgingRow(cost=cost - 1) if cost and not rarity(match, name).cursed else None)


def forged_cost(match: Match, cost: int, card: Card) -> int:
    row = match.find(card, Upgraded) and forging(match, match.name(card))
    return row.cost if row and row.cost is not None else cost


def forged_effects(match: Match, effects: tuple[Effect, ...], card: Card) -> tuple[Effect, ...]:
    row = match.find(card, Upgraded) and forging(match, match.name(card))
    return row.effects if row and row.effects else effects


def can_forge(match: Match, card: Card) -> bool:
    return not match.find(card, Upgraded) and forging(match, match.name(card)) is not None


def upgrade(match: Match, card: Card) -> None:
    if can_forge(match, card):
        match.set(card, Upgraded())
        match.identify(card, match.name(card), title=f"{match.title(card)}+")


def candidates(match: Match, pick: Phase) -> list[Card]:
    """The last card can't be removed."""
    deck = match.cards(DECK)
    return [card for card in deck if (len(deck) > 1 if pick is Phase.PURGE else can_forge(match, card))]


def ask_for(match: Match, *picks: Phase) -> None:
    """Any pick that has no card to fall on is dropped."""
    match.update(match.table, Journey, picks=tuple(pick for pick in picks if candidates(match, pick)))


def offer_picks(match: Match, _: Seat) -> Iterator[Forge | Purge]:
    if (now := phase(match)) in (Phase.FORGE, Phase.REST):
        yield from map(Forge, candidates(match, Phase.FORGE))
    elif now is Phase.PURGE:
        yield from map(Purge, candidates(match, now))


def forge(match: Match, move: Forge) -> None:
    upgrade(match, move.card)


def purge(match: Match, move: Purge) -> None:
    match.destroy(move.card)


def end_pick(match: Match, _: Forge | Purge) -> None:
    if phase(match) is Phase.REST:
        begin(match, Phase.MAP)
    ask_for(match, *journey(match).picks[1:])


def drop_fleeting(match: Match, _: object) -> None:
    for card in [card for card, _ in match.having(Fleeting)]:
        match.destroy(card)
