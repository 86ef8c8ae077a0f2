"""All that one seat may know of a match: its view, its offers, and the steps of a move."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from cardwright.errors import as_id
from cardwright.protocol.events import Result, Visibility
from cardwright.protocol.frozen import frozen
from cardwright.protocol.values import Kind

T = TypeVar("T")


@frozen
class EntityView:
    """The components of one entity that a seat may see, by tag. Their `Card` fields hold handles."""

    components: Mapping[str, Any]

    def find(self, kind: type[T]) -> T | None:
        """Its component of this class, or None."""
        return next((found for found in self.components.values() if isinstance(found, kind)), None)


@frozen
class CardView(EntityView):
    """A card under its handle. A face-down one has no name, and a negative handle that only says where it lies."""

    handle: int
    zone: str
    name: str
    title: str
    facts: Mapping[str, Any]
    printed: Mapping[str, Any] = {}
    played_by: int = 0  # in a trick

    @property
    def face_up(self) -> bool:
        """Whether the seat sees its face."""
        return self.handle > 0


@frozen
class ZoneView(EntityView):
    """A zone as one seat sees it."""

    name: str
    owner: int | None
    visibility: Visibility
    cards: tuple[CardView, ...]  # the last is on top
    kind: str = "row"
    sort: str = ""
    fanned: int = 1


@dataclass(frozen=True)
class View:
    """All that one seat may know of a match at one moment."""

    seat: int
    to_move: int | None
    prompt: str
    options: Mapping[str, Any]
    stats: Mapping[str, float]
    facts: Mapping[str, Any]
    zones: Mapping[str, ZoneView]
    table: EntityView
    players: tuple[EntityView, ...]
    entities: tuple[EntityView, ...]
    result: Result | None
    teams: tuple[tuple[int, ...], ...] = ()  # none, if each seat plays for itself

    def card(self, handle: int) -> CardView | None:
        """The card with this handle, if it is anywhere on the table."""
        return self._cards.get(handle)

    @cached_property
    def _cards(self) -> dict[int, CardView]:
        return {card.handle: card for zone in self.zones.values() for card in zone.cards}


class Pick(NamedTuple):
    """One argument of a move; a card is given by its handle."""

    kind: Kind
    """What sort of argument it is."""
    value: Any
    """A card's handle, a zone's name, a seat, a number or a word."""


class Choosing(NamedTuple):
    """A decision with many answers: some cards, or a number. Its move is typed as `stem` and then what is chosen."""

    stem: str
    label: str
    picks: tuple[Pick, ...]  # the move's other arguments
    least: int  # the fewest cards, or the lowest number
    most: int
    step: int = 0  # between numbers; 0 for cards
    cards: tuple[int, ...] = ()
    all_listed: bool = True  # every answer is among the offers


@frozen
class Offer:
    """A move as a seat sees it. One with a `reason` is refused; a `repeat` is legal, but no different from another."""

    text: str
    verb: str
    label: str
    picks: tuple[Pick, ...]
    reason: str = ""
    repeat: bool = False
    choosing: Choosing | None = None  # the decision that it is one answer to
    click: str = ""  # a zone that plays it when clicked
    shortcut: str = ""  # the label of a button that plays it, and goes on to the next move so marked


class Transfer(NamedTuple):
    """A card's move between zones, with its handle before and after; 0 where it lay face down."""

    source: str
    target: str
    before: int
    after: int
    left: int = -1  # its index in each zone; -1 in a hand
    arrived: int = -1


@frozen
class Step:
    """`event` has handles in its `Card` fields, and is None when secret or when an earlier event's systems resume."""

    event: Any | None
    line: str
    transfers: tuple[Transfer, ...]
    view: View


@dataclass(frozen=True)
class Preview:
    """A move's steps up to the first that depends on chance or on something hidden. `complete` if there is none."""

    steps: tuple[Step, ...]
    before: View
    complete: bool

    @property
    def after(self) -> View:
        """The view after the last step that is certain."""
        return self.steps[-1].view if self.steps else self.before

    @property
    def changes(self) -> dict[str, float]:
        """The stats that move, and by how much."""
        was = self.before.stats
        return {key: now - was.get(key, 0) for key, now in self.after.stats.items() if now != was.get(key, 0)}

    def events(self, kind: type[T]) -> list[T]:
        """The events of this class that are certain to happen."""
        return [step.event for step in self.steps if isinstance(step.event, kind)]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A typed move without its differences of case, spacing and hyphens."""
    return " ".join(as_id(text).split())


def view_data(view: View) -> dict[str, Any]:
    """A view as plain data, for JSON and for scenes to bind. A face-down card is null."""
    return {
        "seat": view.seat,
        "prompt": view.prompt,
        "teams": [list(team) for team in view.teams],
        "options": dict(view.options),
        "facts": msgspec.to_builtins(view.facts),
        "zones": {
            name: {
                "owner": zone.owner,
                "kind": zone.kind,
                "count": len(zone.cards),
                "cards": [card_data(card) if card.face_up else None for card in zone.cards],
                "components": _plain([zone])[0],
            }
            for name, zone in view.zones.items()
        },
        "table": _plain([view.table])[0],
        "players": _plain(view.players),
        "entities": _plain(view.entities),
    }


def card_data(card: CardView) -> dict[str, Any]:
    own = {"handle": card.handle, "name": card.name, "title": card.title, "components": _plain([card])[0]}
    return own | msgspec.to_builtins({**card.printed, **card.facts})  # type: ignore[no-any-return]


def _plain(entities: Iterable[EntityView]) -> list[Any]:
    return [msgspec.to_builtins(dict(sorted(entity.components.items()))) for entity in entities]
