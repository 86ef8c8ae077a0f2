"""Views: all that one seat may know of a match, and nothing else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from cardwright.errors import PluginFault
from cardwright.rules.board import opens, owner_of
from cardwright.rules.match import Match
from cardwright.rules.offers import spell
from cardwright.rules.ruleset import ENGINE_TAGS
from cardwright.rules.state import TABLE, Identity, Paused, Place, Result
from cardwright.rules.systems import System
from cardwright.rules.values import Kind, arguments_of, map_cards, shape_of

T = TypeVar("T")


@dataclass(frozen=True)
class EntityView:
    """The components of one entity that a seat may see, by tag. Their `Card` fields hold handles."""

    components: Mapping[str, Any]

    def find(self, kind: type[T]) -> T | None:
        return next((found for found in self.components.values() if isinstance(found, kind)), None)


@dataclass(frozen=True)
class CardView(EntityView):
    """A card under its handle. A face-down one has no name, and a negative handle that only says where it lies."""

    handle: int
    zone: str
    name: str
    title: str
    facts: Mapping[str, Any]

    @property
    def face_up(self) -> bool:
        return self.handle > 0


@dataclass(frozen=True)
class ZoneView(EntityView):
    name: str
    owner: int | None
    visibility: str
    cards: tuple[CardView, ...]  # the last is on top


@dataclass(frozen=True)
class View:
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

    def card(self, handle: int) -> CardView | None:
        return self._cards.get(handle)

    @cached_property
    def _cards(self) -> dict[int, CardView]:
        return {card.handle: card for zone in self.zones.values() for card in zone.cards}


class Pick(NamedTuple):
    """One argument of a move; a card is given by its handle."""

    kind: Kind
    value: Any


@dataclass(frozen=True)
class Offer:
    """A move as a seat sees it. One with a `reason` is refused."""

    text: str
    verb: str
    label: str
    picks: tuple[Pick, ...]
    reason: str = ""


def view_of(match: Match, seat: int, *, open_cards: bool = False) -> View:
    """With `open_cards`, for a replay, every card is face up and its entity is its handle."""
    with match.guarded():
        return _Viewer(match, seat, open_cards).view()


def offers_to(match: Match, seat: int) -> tuple[Offer, ...]:
    """The seat's moves, legal ones first; none unless it is to move."""
    if match.to_move != seat:
        return ()
    with match.guarded():
        viewer = _Viewer(match, seat)
        legal = (viewer.offer(move, text) for text, move in match.spellings().items())
        return (*legal, *(viewer.offer(move, spell(match, move), reason) for move, reason in match.vetoed()))


def stats_of(match: Match) -> dict[str, float]:
    stats: dict[str, float] = {}
    for system in match.ruleset.systems("stat"):
        if system.per_seat:
            stats |= {f"{system.key}_{seat}": _published(system, int | float, match, seat) for seat in match.seats}
        else:
            stats[system.key] = _published(system, int | float, match)
    return stats


def _published(system: System, kind: Any, *arguments: object) -> Any:
    value = system.run(*arguments)
    try:
        fits = type(value) is int or (isinstance(value, kind) and bool(msgspec.json.encode(value)))
    except TypeError:
        fits = False
    if not fits:
        needed = "plain data" if kind is object else "a number"
        raise PluginFault(f"The system {system.name} of the plugin {system.plugin} gave {value!r}, not {needed}.")
    return value


@lru_cache(maxsize=8192)
def _face_down(handle: int, zone: str) -> CardView:
    return CardView({}, handle, zone, "", "", {})


class _Viewer:
    def __init__(self, match: Match, seat: int, open_cards: bool = False) -> None:
        self.match, self.seat, self._open = match, seat, open_cards
        self.handles: dict[int, int] = {}
        self._card_facts = match.ruleset.systems("card_fact")
        rows, handles = match._rows, self.handles
        for zone in match._zones:
            in_sight = opens(match._info(zone), seat)
            for card in match.cards(zone):
                place = rows[card][Place]
                shown = in_sight or seat in place.shown_to
                handles[card] = card if open_cards else place.handles[seat - 1] if shown else -1 - len(handles)

    def view(self) -> View:
        match, seat = self.match, self.seat
        paused = match.find(TABLE, Paused)
        taken = {*self.handles, *match._zones.values(), *range(TABLE, TABLE + len(match.seats) + 1)}
        return View(
            seat=seat,
            to_move=match.to_move,
            prompt=paused.asked.prompt if paused and paused.asked.seat == seat else "",
            options=match.options,
            stats=stats_of(match),
            facts={system.key: _published(system, object, match, seat) for system in match.ruleset.systems("fact")},
            zones={name: self.zone(name) for name in match._zones},
            table=EntityView(self.components(TABLE)),
            players=tuple(EntityView(self.components(match.player(other))) for other in match.seats),
            entities=tuple(
                EntityView(seen) for entity in sorted(match._rows.keys() - taken) if (seen := self.components(entity))
            ),
            result=match.result,
        )

    def zone(self, name: str) -> ZoneView:
        info = self.match._info(name)
        handles = self.handles
        cards = tuple(
            [
                self.card(card, name) if handles[card] > 0 else _face_down(handles[card], name)
                for card in self.match.cards(name)
            ]
        )
        return ZoneView(self.components(self.match.zone(name)), name, info.owner, info.visibility, cards)

    def card(self, card: int, zone: str) -> CardView:
        facts = {s.key: _published(s, object, self.match, card) for s in self._card_facts}
        facts = {key: fact for key, fact in facts.items() if fact is not None}
        name, title = (identity := self.match._rows[card][Identity]).name, identity.title
        return CardView(self.components(card), self.handles[card], zone, name, title or name, facts)

    def components(self, entity: int) -> dict[str, Any]:
        return {
            self.match.ruleset.tags[kind]: map_cards(value, self._named)
            for kind, value in self.match._rows[entity].items()
            if kind not in ENGINE_TAGS
            and kind is not Paused
            and (not shape_of(kind).secret or self._open or owner_of(self.match, entity) == self.seat)
        }

    def _named(self, card: int) -> int:
        """A face-down card's place would betray it to a seat that sees it named in a component."""
        return max(self.handles.get(card, 0), 0)

    def offer(self, move: object, text: str, reason: str = "") -> Offer:
        shape, seen = shape_of(move), map_cards(move, self.handles.__getitem__)
        picks = tuple(Pick(*argument) for argument in arguments_of(seen))
        label = str(move.caption(self.match)) if hasattr(move, "caption") else shape.label
        return Offer(text, shape.verb, label, picks, reason)


def view_data(view: View) -> dict[str, Any]:
    """A view as plain data, for JSON and for scenes to bind. A face-down card is null."""
    return {
        "seat": view.seat,
        "prompt": view.prompt,
        "options": dict(view.options),
        "facts": msgspec.to_builtins(view.facts),
        "zones": {
            name: {
                "owner": zone.owner,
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
    return own | msgspec.to_builtins(card.facts)  # type: ignore[no-any-return]


def _plain(entities: Iterable[EntityView]) -> list[Any]:
    return [msgspec.to_builtins(dict(sorted(entity.components.items()))) for entity in entities]
