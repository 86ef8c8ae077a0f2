"""Making a seat's view and offers, with all that it may know and nothing else."""

import weakref
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, compress, count
from operator import not_
from typing import Any

import msgspec

from cardwright.errors import PluginFault
from cardwright.protocol.events import Result
from cardwright.protocol.messages import SPECTATOR
from cardwright.protocol.values import Kind, arguments_of, shape_of
from cardwright.protocol.views import CardView, Choosing, EntityView, Offer, Pick, View, ZoneView
from cardwright.rules.board.world import Rows, Snapshot, copied, differing
from cardwright.rules.match import Match
from cardwright.rules.moves.offers import spell
from cardwright.rules.moves.picking import Picking
from cardwright.rules.state import TABLE, Contents, Identity, Paused, Place, ZoneInfo
from cardwright.rules.views.public import NoSeat, Onlooker, SeatWasUsed
from cardwright.rules.wiring.ruleset import ENGINE_TAGS
from cardwright.rules.wiring.systems import System

_ZONE_SIZE = 100_000
_CARD = Kind.CARD  # an enum's members are slow to look up


def view_of(match: Match, seat: int, *, open_cards: bool = False) -> View:
    """With `open_cards`, for a replay, every card is face up and its entity is its handle."""
    return _Viewer(match, seat, open_cards).view()


def open_card(match: Match, card: int) -> CardView:
    """One card of a view with `open_cards`, without the cost of the rest."""
    with match.guarded():
        return _Viewer(match, 1, True).card_alone(card)


def offers_to(match: Match, seat: int) -> tuple[Offer, ...]:
    """The seat's moves, legal ones first; none unless it is to move."""
    return _Viewer(match, seat).offers() if match.to_move == seat else ()


class Sights(dict[int, "_Viewer"]):
    """The views of a match as it goes on. Each shares with the one before it whatever has not changed.

    Its viewers work only for as long as it is kept.
    """

    def __init__(self, match: Match, open_cards: bool = False) -> None:
        self.onlooker, self._match, self._open = Onlooker(), match, open_cards
        self._seen, self._zones, self._version = Rows(), list[str](), -1

    def look(self) -> None:
        """Tell each viewer what has changed."""
        if self._version == (world := self._match.world).version:
            return
        rows, seen, self._version = world.rows, self._seen, world.version
        is_alike = rows.keys() == seen.keys() and [*world.zones] == self._zones
        for entity in (changed := differing(rows, seen) if is_alike else []):
            is_alike &= rows[entity].get(ZoneInfo) is seen[entity].get(ZoneInfo)
            seen[entity] = rows[entity].copy()
        if not is_alike:
            self._seen, self._zones = copied(rows), [*world.zones]
        for viewer in self.values():
            viewer.changed = viewer.changed.union(changed) if is_alike and viewer.changed is not None else None

    def snapshot(self) -> Snapshot:
        """It shares the rows that were last looked at, which are replaced and never changed."""
        self.look()
        return Snapshot(self._seen.copy(), self._match.world.next_entity)

    def __missing__(self, seat: int) -> "_Viewer":
        match, own = self._match, weakref.proxy(self)  # so that a match is freed as soon as it is dropped
        self[seat] = _PublicViewer(match, own) if seat == SPECTATOR else _Viewer(match, seat, self._open, own)
        return self[seat]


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


@lru_cache(maxsize=1024)
def _backs(zone: str, number: int, bits: int) -> tuple[CardView, ...]:
    """A face-down card's handle tells only its place, and stays the same while other zones change."""
    return tuple(CardView({}, -1 - number * _ZONE_SIZE - index, zone, "", "", {}) for index in range(1 << bits))


class _Viewer:
    def __init__(self, match: Match, seat: int, open_cards: bool = False, sights: Sights | None = None) -> None:
        self.match, self.seat, self._open, self._sights = match, seat, open_cards, sights
        self._insider = seat  # whose secrets are shown
        self._card_facts = match.ruleset.systems("card_fact")
        self._facts = [
            (system, each, f"{system.key}_{each}" if system.per_seat else system.key)
            for system in match.ruleset.systems("fact")
            for each in (match.seats if system.per_seat else (seat,))
        ]
        self._teams = teams if len(teams := match.teams) < len(match.seats) else ()
        self.changed: set[int] | None = None  # the entities, since it last looked; None if anything may have
        self._hidden: dict[int, int] = {}  # handles, for the face-down cards that offers name
        self._seen_at = self._viewed_at = -1

    def _catch_up(self) -> None:
        """Forget what was made of the rows that have changed, and find the handles of those that are cards."""
        if self._seen_at == (world := self.match.world).version:
            return
        rows, self._seen_at, self._hidden = world.rows, world.version, {}
        if self._sights is not None:
            self._sights.look()
        changed, self.changed = self.changed, set() if self._sights is not None else None
        cards = []
        for entity in changed or ():
            if Place in (row := rows[entity]):
                cards.append(entity)
                self._cards.pop(entity, None)
                self._zones.pop(row[Place].zone, None)
            elif ZoneInfo in row:
                self._zones.pop(row[ZoneInfo].name, None)
            else:
                self._entities.pop(entity, None)
        if changed is None:
            cards = [*chain.from_iterable(map(self.match.cards, world.zones))]
            self._numbers = {name: number for number, name in enumerate(world.zones)}
            self._handles: dict[int, int] = {}  # of the cards in sight
            self._cards: dict[int, CardView] = {}  # those that name no other card
            self._entities: dict[int, EntityView] = {}  # likewise
            self._zones: dict[str, ZoneView] = {}  # those that only a change to their own rows could change
            others = (entity for entity, row in rows.items() if Place not in row and ZoneInfo not in row)
            self._others = sorted(entity for entity in others if entity > TABLE + len(self.match.seats))
        self._find_handles(cards)

    def _find_handles(self, cards: list[int]) -> None:
        world, seat = self.match.world, self.seat
        for card in cards:
            place = world.rows[card][Place]
            if handle := card if self._open else world.shows(place, seat) and place.handles[seat - 1]:
                self._handles[card] = handle
            else:
                self._handles.pop(card, None)

    def _handle(self, card: int) -> int:
        if card in self._handles:
            return self._handles[card]
        if card not in self._hidden:
            held = self.match.cards(zone := self.match.zone_of(card))
            self._hidden.update(zip(held, count(-1 - self._numbers[zone] * _ZONE_SIZE, -1), strict=False))
        return self._hidden[card]

    def view(self) -> View:
        if self._viewed_at != (version := self.match.world.version):
            with self.match.guarded():
                self._catch_up()
                self._view, self._viewed_at = self._fresh_view(), version
        return self._view

    def _fresh_view(self) -> View:
        match, kept, table = self.match, self._entities.get, self.match.world.rows[TABLE]
        prompt = table[Paused].asked.prompt if Paused in table and table[Paused].asked.seat == self._insider else ""
        stats, facts, zones, players, others = stats_of(match), {}, {}, [], []
        for system, seat, key in self._facts:
            facts[key] = self.fact(system, seat)
        for name in match.world.zones:
            zones[name] = self._zones.get(name) or self.zone(name)
        for entity in range(TABLE, TABLE + len(match.seats) + 1):
            players.append(kept(entity) or self.entity(entity))
        for entity in self._others:
            if (seen := kept(entity) or self.entity(entity)).components:
                others.append(seen)
        rest = zones, players.pop(0), (*players,), (*others,), table.get(Result), self._teams
        return View(self.seat, match.to_move, prompt, match.options, stats, facts, *rest)

    def offers(self) -> tuple[Offer, ...]:
        match, seat = self.match, self._insider
        if match.to_move != seat:
            return ()
        with match.guarded():
            self._catch_up()
            distinct = match.legal()
            marks: dict[object, dict[str, Any]] = {}
            for decision, answers in match.pickings():
                marks |= dict.fromkeys(answers, {"choosing": self.choosing(decision)})  # noqa: RUF024 - never changed
            for system in match.ruleset.systems("shortcut"):
                if move := system.run(match, seat):
                    marks[move] = marks.get(move, {}) | {"shortcut": system.key}
            offers = []
            for text, move in (distinct if len(distinct) == len(match.moves()) else match.spellings()).items():
                offer = self.offer(move, text, repeat=text not in distinct)
                offers.append(replace(offer, **marks[move]) if marks and move in marks else offer)
            for move, reason in match.vetoed():
                offers.append(self.offer(move, spell(match, move), reason))
            return (*offers,)

    def fact(self, system: System, seat: int) -> Any:
        return _published(system, object, self.match, seat)

    def entity(self, entity: int) -> EntityView:
        self._is_settled = True
        seen = EntityView(self.components(entity))
        if self._is_settled:
            self._entities[entity] = seen
        return seen

    def zone(self, name: str) -> ZoneView:
        world, handles, self._is_settled = self.match.world, self._handles, not self._card_facts
        row, kept = world.rows[entity := world.zones[name]], ({} if self._card_facts else self._cards).get
        info, held = row[ZoneInfo], row[Contents].cards
        cards = _backs(name, self._numbers[name], len(held).bit_length())[: len(held)]
        if not handles.keys().isdisjoint(held):
            made: list[Any] = [*map(kept, held)]
            for at in compress(count(), map(not_, made)):
                made[at] = self.card(held[at], name) if held[at] in handles else cards[at]
            cards = (*made,)
        if info.kind == "trick":
            cards = (*(replace(seen, played_by=world.place(c).played_by) for seen, c in zip(cards, held, strict=True)),)
        components = self.components(entity) if len(row) > 2 else {}
        zone = ZoneView(components, name, info.owner, info.visibility, cards, info.kind, info.sort, info.fanned)
        if self._is_settled:
            self._zones[name] = zone
        return zone

    def card(self, card: int, zone: str) -> CardView:
        match = self.match
        facts = {s.key: fact for s in self._card_facts if (fact := _published(s, object, match, card)) is not None}
        if (kept := self._cards.get(card)) and kept.facts == facts:
            return kept
        printed = match.ruleset.printed(name := match.world.rows[card][Identity].name)
        was_settled, self._is_settled = self._is_settled, True
        seen = CardView(self.components(card), self._handles[card], zone, name, match.title(card), facts, printed)
        if self._is_settled:
            self._cards[card] = seen
        self._is_settled &= was_settled
        return seen

    def card_alone(self, card: int) -> CardView:
        self._catch_up()
        self._is_settled = False
        return self.card(card, self.match.world.place(card).zone)

    def components(self, entity: int) -> dict[str, Any]:
        match, seen = self.match, {}
        for kind, value in match.world.rows[entity].items():
            if kind not in ENGINE_TAGS and kind is not Paused:
                shape = shape_of(kind)
                if not shape.secret or self._open or match.world.owner_of(entity) == self._insider:
                    seen[match.ruleset.tags[kind]] = shape.mapper(value, self._named) if shape.mapper else value
        return seen

    def _named(self, card: int) -> int:
        """A face-down card's place would betray it to a seat that sees it named in a component."""
        self._is_settled = False  # what is being made now depends on another card
        return self._handles.get(card, 0)

    def offer(self, move: object, text: str, reason: str = "", *, repeat: bool = False) -> Offer:
        shape, picks = shape_of(move), self._picks(arguments_of(move))
        label = str(move.caption(self.match)) if hasattr(move, "caption") else shape.label
        click = shape.click.replace("{seat}", str(self.seat))
        if click:
            self.match.zone(click)
        return Offer(text, shape.verb, label, picks, reason, repeat, click=click)

    def _picks(self, arguments: Iterable[tuple[Kind, Any]]) -> tuple[Pick, ...]:
        return (*[Pick(kind, self._handle(value) if kind is _CARD else value) for kind, value in arguments],)

    def choosing(self, decision: Picking) -> Choosing:
        cards, label = tuple(map(self._handle, decision.cards)), shape_of(decision.move).label
        span = decision.least, decision.most, decision.step
        return Choosing(
            decision.stem(self.match), label, self._picks(decision.arguments), *span, cards, decision.all_listed
        )


class _PublicViewer(_Viewer):
    """From behind seat 1, since a table must be laid out for some seat."""

    def __init__(self, match: Match, sights: Sights) -> None:
        super().__init__(match, 1, sights=sights)
        self._insider, self._onlooker = int(len(match.seats) == 1), sights.onlooker

    def _find_handles(self, cards: list[int]) -> None:
        """In the order that they lie, since the order of their entities is a secret."""
        match = self.match
        for card in chain.from_iterable(match.cards(zone) for zone in match.world.zones if zone not in self._zones):
            handle = self._onlooker.handle(match.world, card, match.world.place(card))
            if self._handles.pop(card, 0) != handle:
                self._cards.pop(card, None)
            if handle:
                self._handles[card] = handle

    def offers(self) -> tuple[Offer, ...]:
        return ()

    def fact(self, system: System, seat: int) -> Any:
        if system.per_seat or self._insider:
            return super().fact(system, seat)
        with suppress(SeatWasUsed, Exception):
            return _published(system, object, self.match, NoSeat())
        return None
