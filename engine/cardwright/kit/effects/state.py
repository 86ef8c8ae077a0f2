"""What a combatant is made of. It is a card, so that it can be clicked, dropped on, and named in the log."""

from dataclasses import dataclass

from cardwright.kit.effects.data import RESOURCES, Trigger
from cardwright.protocol.values import Card, Seat, Zone, component
from cardwright.rules.derived import derived, remembered
from cardwright.rules.match import Match


@component
class Combatant:
    """Combatants of different sides are enemies. Moves spell one by its `position`."""

    side: str
    position: int = 1


@component
class Health:
    """A combatant's health now, and the most that it can have."""

    points: int
    most: int


@component
class Statuses:
    """A combatant's statuses."""

    held: tuple[tuple[str, int], ...] = ()  # each status with its stacks, oldest first


@component
class Resources:
    """What a combatant holds of each resource."""

    held: tuple[tuple[str, int], ...] = ()


@component
class Deck:
    """On a combatant that plays cards: who chooses for it, what it pays in, and its zones."""

    seat: Seat
    currency: str
    draw: Zone = "draw"
    hand: Zone = "hand"
    played: Zone = "discard"
    discard: Zone = "discard"
    hand_limit: int = 10
    battlefield: Zone = ""
    creature_limit: int = 7


@component
class Creature:
    """On a card in play, which fights for its `leader`. A `token`, made by an effect, vanishes when it leaves."""

    leader: Card
    attack: int
    fresh: bool = True  # it has arrived since its leader's turn began
    has_attacked: bool = False
    token: bool = False


@dataclass(frozen=True)
class Held:
    """A trigger with its counts. `status` is set if it comes and goes with one."""

    trigger: Trigger
    title: str = ""
    status: str = ""
    heard: int = 0
    waited: int = 0


@component
class Triggers:
    """They hear the moments of `owner`, and act for it; with none, for each combatant whose moment comes."""

    held: tuple[Held, ...] = ()
    owner: Card | None = None


def add_combatant(
    match: Match, zone: Zone, name: str, *components: object, side: str, health: int, title: str = ""
) -> Card:
    """A new combatant at full health, placed after the others of its side. `components` are set last."""
    combatant = match.add_card(zone, name, *combatant_parts(match, side, health), title=title)
    match.set(combatant, *components)
    return combatant


def combatant_parts(match: Match, side: str, health: int) -> tuple[object, ...]:
    position = 1 + max((other.position for _, other in match.having(Combatant) if other.side == side), default=0)
    return Combatant(side, position), Health(health, health), Statuses(), Resources()


def leader_of(match: Match, who: Card) -> Card:
    """The hero that a creature fights for. Any other combatant is its own leader."""
    creature = match.find(who, Creature)
    return creature.leader if creature else who


def friends_of(match: Match, who: Card) -> tuple[Card, ...]:
    """The living combatants of a combatant's own side, itself included, oldest first."""
    side = match.get(who, Combatant).side
    return tuple(other for other, its in match.having(Combatant) if its.side == side and is_alive(match, other))


def holder_of(match: Match, card: Card) -> Card | None:
    """The combatant whose hand a card is in."""
    return _holders(match).get(match.zone_of(card))


@remembered
def _holders(match: Match) -> dict[Zone, Card]:
    return {deck.hand: who for who, deck in reversed(match.having(Deck))}


def health(match: Match, who: Card) -> int:
    """0 for one that has been destroyed."""
    found = match.find(who, Health)
    return found.points if found else 0


def is_alive(match: Match, who: Card) -> bool:
    """Whether a combatant has any health left."""
    return health(match, who) > 0


@derived
def enemies_of(match: Match, who: Card) -> tuple[Card, ...]:
    """The living combatants of other sides, oldest first."""
    side = match.get(who, Combatant).side
    return tuple(other for other, its in match.having(Combatant) if its.side != side and is_alive(match, other))


def statuses(match: Match, who: Card) -> dict[str, int]:
    """A combatant's statuses, each with its stacks."""
    found = match.find(who, Statuses)
    return dict(found.held) if found else {}


def stacks(match: Match, who: Card, status: str) -> int:
    """How many stacks of a status a combatant has; 0 if none."""
    return statuses(match, who).get(status, 0)


def resource(match: Match, who: Card, name: str) -> int:
    """How much of a resource a combatant holds."""
    found = match.find(who, Resources)
    return dict(found.held).get(name, 0) if found else 0


@derived
def resource_limit(match: Match, who: Card, name: str) -> int | None:
    """The most of a resource that a combatant can hold, or None. Mods can modify it."""
    most: int | None = match.content(RESOURCES)[name].most
    return most


def set_resource(match: Match, who: Card, name: str, amount: int) -> None:
    """With no event, and kept between 0 and the limit."""
    limit = resource_limit(match, who, name)
    held = dict(match.get(who, Resources).held) | {name: max(0, amount if limit is None else min(amount, limit))}
    match.set(who, Resources(tuple(held.items())))
