"""What play has made public about hidden cards, such as that a hand has no hearts, kept true as cards move."""

from collections.abc import Iterable

from cardwright.protocol.values import Card, Zone
from cardwright.rules.board.world import MatchWorld
from cardwright.rules.state import TABLE, Clue, Clues, Contents, Identity, Place


def told(world: MatchWorld) -> tuple[Clue, ...]:
    return world.rows[TABLE][Clues].told if Clues in world.rows[TABLE] else ()


def counts(clue: Clue, name: str) -> bool:
    return (name in clue.names) == clue.named


def tell(world: MatchWorld, clue: Clue) -> None:
    if clue not in told(world):
        _keep(world, (*told(world), clue))


def follow(world: MatchWorld, card: Card, source: Zone) -> None:
    """A card has moved. One that not everybody knows might be anything."""
    place, name = world.place(card), world.rows[card][Identity].name
    public, kept = 0 not in place.handles, []
    for clue in told(world):
        change = 0
        if clue.card is None and source != place.zone and clue.zone in (source, place.zone):
            counted = counts(clue, name)
            change = -(public and counted) if clue.zone == source else counted or not public
        if clue.card != card:
            kept.append(Clue(clue.zone, None, clue.names, clue.named, clue.most + change) if change else clue)
    _keep(world, kept)


def forget(world: MatchWorld, zone: Zone) -> None:
    _keep(world, [clue for clue in told(world) if clue.zone != zone])


def before_shuffle(world: MatchWorld, zone: Zone, cards: tuple[Card, ...]) -> None:
    """Clues to single cards are lost. But a stock that is made of cards which all have seen holds no others."""
    rows = world.rows
    if Clues in rows[TABLE]:
        _keep(world, [clue for clue in told(world) if clue.card is None or clue.zone != zone])
    if all(0 not in rows[card][Place].handles for card in cards) and any(
        Place in row and 0 in row[Place].handles for row in rows.values()
    ):
        tell(world, Clue(zone, None, tuple(sorted({rows[card][Identity].name for card in cards})), False, 0))


def _keep(world: MatchWorld, clues: Iterable[Clue]) -> None:
    """Those that still rule something out."""
    rows = world.rows
    kept = [c for c in clues if c.most < (c.card in rows if c.card else len(rows[world.zones[c.zone]][Contents].cards))]
    world.discard(TABLE, Clues)
    if kept:
        world.put(TABLE, Clues(tuple(kept)))
