"""Making a seat's view and offers, with all that it may know and nothing else."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

import msgspec

from cardwright.errors import PluginFault
from cardwright.protocol.messages import SPECTATOR
from cardwright.protocol.values import Kind, arguments_of, map_cards, shape_of
from cardwright.protocol.views import CardView, Choosing, EntityView, Offer, Pick, View, ZoneView
from cardwright.rules.board.world import Rows, Snapshot, copied, differing, opens
from cardwright.rules.match import Match
from cardwright.rules.moves.offers import spell
from cardwright.rules.moves.picking import Picking
from cardwright.rules.state import TABLE, Contents, Identity, Paused, Place, ZoneInfo
from cardwright.rules.views.public import NoSeat, Onlooker, SeatWasUsed
from cardwright.rules.wiring.ruleset import ENGINE_TAGS
from cardwright.rules.wiring.systems import System

_ZONE_SIZE = 100_000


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
    """The views of a match as it goes on. Each shares with the one before it whatever has not changed."""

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
        match = self._match
        self[seat] = _PublicViewer(match, self) if seat == SPECTATOR else _Viewer(match, seat, self._open, self)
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


@lru_cache(maxsize=8192)
def _face_down(handle: int, zone: str) -> CardView:
    return CardView({}, handle, zone, "", "", {})


class _Viewer:
    def __init__(self, match: Match, seat: int, open_cards: bool = False, sights: Sights | None = None) -> None:
        self.match, self.seat, self._open, self._sights = match, seat, open_cards, sights
        self._insider = seat  # whose secrets are shown
        self._card_facts = match.ruleset.systems("card_fact")
        self.changed: set[int] | None = None  # the entities, since it last looked; None if anything may have
        self._seen_at = self._viewed_at = -1

    def _catch_up(self) -> None:
        """Forget what was made of the rows that have changed, and find the handles in their zones."""
        if self._seen_at == (world := self.match.world).version:
            return
        rows, touched, self._seen_at = world.rows, set[str](), world.version
        if self._sights is not None:
            self._sights.look()
        changed, self.changed = self.changed, set() if self._sights is not None else None
        for entity in changed or ():
            if Place in (row := rows[entity]):
                touched.add(row[Place].zone)
                self._cards.pop(entity, None)
            elif ZoneInfo in row:
                touched.add(row[ZoneInfo].name)
            else:
                self._entities.pop(entity, None)
        is_alike = changed is not None
        if not is_alike:
            self._numbers = {name: number for number, name in enumerate(world.zones)}
            self.handles: dict[int, int] = {}
            self._cards: dict[int, CardView] = {}  # those that name no other card
            self._entities: dict[int, EntityView] = {}  # likewise
            self._zones: dict[str, ZoneView] = {}  # those that only a change to their own rows could change
            others = (entity for entity, row in rows.items() if Place not in row and ZoneInfo not in row)
            self._others = sorted(entity for entity in others if entity > TABLE + len(self.match.seats))
        for zone in sorted(touched, key=self._numbers.__getitem__) if is_alike else world.zones:
            self._zones.pop(zone, None)
            # A face-down card's handle tells only its place, and stays the same while other zones change.
            hidden = count(-1 - self._numbers[zone] * _ZONE_SIZE, -1)
            self._find_handles(zone, zip(rows[world.zones[zone]][Contents].cards, hidden, strict=False))

    def _find_handles(self, zone: str, cards: Iterable[tuple[int, int]]) -> None:
        rows, handles, seat, is_open = self.match.world.rows, self.handles, self.seat, self._open
        in_sight = opens(self.match.world.info(zone), seat)
        for card, hidden in cards:
            place = rows[card][Place]
            shown = (in_sight and not place.face_down) or seat in place.shown_to
            handles[card] = card if is_open else place.handles[seat - 1] if shown else hidden

    def view(self) -> View:
        if self._viewed_at != (version := self.match.world.version):
            with self.match.guarded():
                self._catch_up()
                self._view, self._viewed_at = self._fresh_view(), version
        return self._view

    def _fresh_view(self) -> View:
        match, seat, kept, zones = self.match, self.seat, self._entities.get, self._zones
        paused, teams = match.find(TABLE, Paused), match.teams
        return View(
            seat=seat,
            to_move=match.to_move,
            prompt=paused.asked.prompt if paused and paused.asked.seat == self._insider else "",
            options=match.options,
            stats=stats_of(match),
            facts={
                f"{system.key}_{each}" if system.per_seat else system.key: self.fact(system, each)
                for system in match.ruleset.systems("fact")
                for each in (match.seats if system.per_seat else (seat,))
            },
            zones={name: zones.get(name) or self.zone(name) for name in match.world.zones},
            table=kept(TABLE) or self.entity(TABLE),
            players=tuple([kept(TABLE + other) or self.entity(TABLE + other) for other in match.seats]),
            entities=tuple([seen for each in self._others if (seen := kept(each) or self.entity(each)).components]),
            result=match.result,
            teams=teams if len(teams) < len(match.seats) else (),
        )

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
            legal = []
            for text, move in match.spellings().items():
                offer = self.offer(move, text, repeat=text not in distinct)
                legal.append(replace(offer, **marks[move]) if marks and move in marks else offer)
            return (*legal, *(self.offer(move, spell(match, move), reason) for move, reason in match.vetoed()))

    def fact(self, system: System, seat: int) -> Any:
        return _published(system, object, self.match, seat)

    def entity(self, entity: int) -> EntityView:
        self._is_settled = True
        seen = EntityView(self.components(entity))
        if self._is_settled:
            self._entities[entity] = seen
        return seen

    def zone(self, name: str) -> ZoneView:
        world, handles, self._is_settled = self.match.world, self.handles, not self._card_facts
        row, kept = world.rows[entity := world.zones[name]], ({} if self._card_facts else self._cards).get
        info, held = row[ZoneInfo], row[Contents].cards
        cards = [kept(c) or (self.card(c, name) if handles[c] > 0 else _face_down(handles[c], name)) for c in held]
        if info.kind == "trick":
            cards = [replace(seen, played_by=world.place(c).played_by) for seen, c in zip(cards, held, strict=True)]
        components = self.components(entity)
        zone = ZoneView(components, name, info.owner, info.visibility, (*cards,), info.kind, info.sort, info.fanned)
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
        seen = CardView(self.components(card), self.handles[card], zone, name, match.title(card), facts, printed)
        if self._is_settled:
            self._cards[card] = seen
        self._is_settled &= was_settled
        return seen

    def card_alone(self, card: int) -> CardView:
        self._catch_up()
        self._is_settled = False
        return self.card(card, self.match.world.place(card).zone)

    def components(self, entity: int) -> dict[str, Any]:
        return {
            self.match.ruleset.tags[kind]: map_cards(value, self._named)
            for kind, value in self.match.world.rows[entity].items()
            if kind not in ENGINE_TAGS
            and kind is not Paused
            and (not shape_of(kind).secret or self._open or self.match.world.owner_of(entity) == self._insider)
        }

    def _named(self, card: int) -> int:
        """A face-down card's place would betray it to a seat that sees it named in a component."""
        self._is_settled = False  # what is being made now depends on another card
        return max(self.handles.get(card, 0), 0)

    def offer(self, move: object, text: str, reason: str = "", *, repeat: bool = False) -> Offer:
        shape, seen = shape_of(move), map_cards(move, self.handles.__getitem__)
        picks = tuple(map(Pick._make, arguments_of(seen)))
        label = str(move.caption(self.match)) if hasattr(move, "caption") else shape.label
        click = shape.click.replace("{seat}", str(self.seat))
        if click:
            self.match.zone(click)
        return Offer(text, shape.verb, label, picks, reason, repeat, click=click)

    def choosing(self, decision: Picking) -> Choosing:
        picks = (Pick(kind, self.handles[value] if kind is Kind.CARD else value) for kind, value in decision.arguments)
        cards, label = tuple(map(self.handles.__getitem__, decision.cards)), shape_of(decision.move).label
        span = decision.least, decision.most, decision.step
        return Choosing(decision.stem(self.match), label, tuple(picks), *span, cards, decision.all_listed)


class _PublicViewer(_Viewer):
    """From behind seat 1, since a table must be laid out for some seat."""

    def __init__(self, match: Match, sights: Sights) -> None:
        super().__init__(match, 1, sights=sights)
        self._insider, self._onlooker = int(len(match.seats) == 1), sights.onlooker

    def _find_handles(self, zone: str, cards: Iterable[tuple[int, int]]) -> None:
        for card, hidden in cards:
            handle = self._onlooker.handle(self.match.world, card, self.match.world.place(card)) or hidden
            if self.handles.get(card) != handle:
                self.handles[card] = handle
                self._cards.pop(card, None)

    def offers(self) -> tuple[Offer, ...]:
        return ()

    def fact(self, system: System, seat: int) -> Any:
        if system.per_seat or self._insider:
            return super().fact(system, seat)
        with suppress(SeatWasUsed, Exception):
            return _published(system, object, self.match, NoSeat())
        return None
