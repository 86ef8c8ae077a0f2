"""What a run is made of: content rows, components, moves and events."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from cardwright import Card, Match, RowOf, component, event, move
from cardwright.kit import effects

# Between fights the hero's cards lie face up in DECK. DRAW, HAND and DISCARD are the kit's own names.
HERO, FOES, DECK, DRAW, HAND, DISCARD, REWARD = "hero", "foes", "deck", "draw", "hand", "discard", "reward"
MANA = "mana"


@dataclass(frozen=True, kw_only=True)
class CardRow(effects.CardRow):
    description: str = ""  # left out, the kit words the effects
    starting: effects.Amount = 0  # copies in the first deck
    found: str = ""  # "cache" or "fight"


@dataclass(frozen=True, kw_only=True)
class MonsterRow:
    title: str
    art: str
    attack: effects.Effect
    health: effects.Count = 20


@dataclass(frozen=True, kw_only=True)
class PackRow:
    title: str
    members: Annotated[tuple[Annotated[str, RowOf("monsters")], ...], Meta(min_length=1, max_length=3)]
    columns: tuple[int, ...] = ()  # one pack starts near each
    lord: bool = False  # it keeps to the throne, and beating it wins


TABLES = {
    "cards": CardRow,
    "monsters": MonsterRow,
    "packs": PackRow,
    "statuses": effects.StatusRow,
    "resources": effects.ResourceRow,
}


@dataclass(frozen=True)
class Roamer:
    """A pack on the map."""

    number: int
    pack: str
    spot: int
    hunting: bool = False


@component
class Spell:
    """On each of the hero's cards, which tells it from a combatant."""


@component(secret=True)
class World:
    """On the table, which has no owner, so that nobody sees it: the map as it really is."""

    tiles: str
    roamers: tuple[Roamer, ...]


@component
class Sight:
    """On the table: the tiles that the hero has seen, and the packs now in sight."""

    tiles: str
    roamers: tuple[Roamer, ...] = ()


@component
class Journey:
    """On the table."""

    spot: int
    daylight: int
    caches: int = 0
    slain: tuple[str, ...] = ()


@component
class Fight:
    """On the table, while there is one."""

    roamer: Roamer


@move(log="You go {direction}.", usage="north|south|east|west")
class Go:
    direction: str


@move(log="You keep still.")
class Wait:
    pass


@move(label="End turn", log="You end your turn.")
class End:
    pass


@move(log="You add {card} to your deck.")
class Take:
    card: Card


@move(label="Take none", log="You take nothing.")
class Leave:
    pass


@event
class Choosing:
    """The question that `Take` and `Leave` answer."""


@event(log="You open a cache.")
class Opened:
    pass


@event(log="You drink the spring dry.")
class Drank:
    pass


@event(log="You face {title}.")
class Met:
    roamer: Roamer
    title: str


@event(log="{monster} attacks.")
class Attacked:
    monster: Card


@event(log="You win the fight.")
class Won:
    roamer: Roamer


def hero(match: Match) -> Card:
    return match.cards(HERO)[0]


def journey(match: Match) -> Journey:
    return match.get(match.table, Journey)
