"""Making a seat's view and offers, with all that it may know and nothing else."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import Any

import msgspec

from cardwright.errors import PluginFault
from cardwright.protocol.values import Kind, arguments_of, map_cards, shape_of
from cardwright.protocol.views import CardView, Choosing, EntityView, Offer, Pick, View, ZoneView
from cardwright.rules.board.world import opens
from cardwright.rules.match import Match
from cardwright.rules.moves.offers import spell
from cardwright.rules.moves.picking import Picking
from cardwright.rules.state import TABLE, Identity, Paused, Place
from cardwright.rules.views.public import NoSeat, Onlooker, SeatWasUsed
from cardwright.rules.wiring.ruleset import ENGINE_TAGS
from cardwright.rules.wiring.systems import System

_ZONE_SIZE = 100_000


def view_of(match: Match, seat: int, *, open_cards: bool = False) -> View:
    """With `open_cards`, for a replay, every card is face up and its entity is its handle."""
    with match.guarded():
        return _Viewer(match, seat, open_cards).view()


def public_view(match: Match, onlooker: Onlooker) -> View:
    """From behind seat 1, since a table must be laid out for some seat."""
    with match.guarded():
        return _PublicViewer(match, onlooker).view()


def offers_to(match: Match, seat: int) -> tuple[Offer, ...]:
    """The seat's moves, legal ones first; none unless it is to move."""
    if match.to_move != seat:
        return ()
    with match.guarded():
        viewer = _Viewer(match, seat)
        distinct = match.legal()
        marks: dict[object, dict[str, Any]] = {}
        for decision, answers in match.pickings():
            marks |= dict.fromkeys(answers, {"choosing": viewer.choosing(decision)})  # noqa: RUF024 - never changed
        for system in match.ruleset.systems("shortcut"):
            if move := system.run(match, seat):
                marks[move] = marks.get(move, {}) | {"shortcut": system.key}
        legal = []
        for text, move in match.spellings().items():
            offer = viewer.offer(move, text, repeat=text not in distinct)
            legal.append(replace(offer, **marks[move]) if marks and move in marks else offer)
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
        self._insider = seat  # whose secrets are shown
        self.handles: dict[int, int] = {}
        self._card_facts = match.ruleset.systems("card_fact")
        rows, handles = match.world.rows, self.handles
        for number, zone in enumerate(match.world.zones):
            in_sight = opens(match.world.info(zone), seat)
            # A face-down card's handle tells only its place, and stays the same while other zones change.
            for hidden, card in zip(count(-1 - number * _ZONE_SIZE, -1), match.cards(zone), strict=False):
                place = rows[card][Place]
                shown = (in_sight and not place.face_down) or seat in place.shown_to
                handles[card] = card if open_cards else place.handles[seat - 1] if shown else hidden

    def view(self) -> View:
        match, seat = self.match, self.seat
        paused = match.find(TABLE, Paused)
        taken = {*self.handles, *match.world.zones.values(), *range(TABLE, TABLE + len(match.seats) + 1)}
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
            zones={name: self.zone(name) for name in match.world.zones},
            table=EntityView(self.components(TABLE)),
            players=tuple(EntityView(self.components(match.player(other))) for other in match.seats),
            entities=tuple(
                EntityView(seen)
                for entity in sorted(match.world.rows.keys() - taken)
                if (seen := self.components(entity))
            ),
            result=match.result,
            teams=match.teams if len(match.teams) < len(match.seats) else (),
        )

    def fact(self, system: System, seat: int) -> Any:
        return _published(system, object, self.match, seat)

    def zone(self, name: str) -> ZoneView:
        info = self.match.world.info(name)
        handles = self.handles
        cards = tuple(
            [
                self.card(card, name) if handles[card] > 0 else _face_down(handles[card], name)
                for card in self.match.cards(name)
            ]
        )
        if info.kind == "trick":
            players = (self.match.world.place(card).played_by for card in self.match.cards(name))
            cards = tuple(replace(card, played_by=seat) for card, seat in zip(cards, players, strict=True))
        components = self.components(self.match.zone(name))
        return ZoneView(components, name, info.owner, info.visibility, cards, info.kind, info.sort, info.fanned)

    def card(self, card: int, zone: str) -> CardView:
        facts = {s.key: _published(s, object, self.match, card) for s in self._card_facts}
        facts = {key: fact for key, fact in facts.items() if fact is not None}
        name = self.match.world.rows[card][Identity].name
        printed = self.match.ruleset.printed(name)
        return CardView(self.components(card), self.handles[card], zone, name, self.match.title(card), facts, printed)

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
        return max(self.handles.get(card, 0), 0)

    def offer(self, move: object, text: str, reason: str = "", *, repeat: bool = False) -> Offer:
        shape, seen = shape_of(move), map_cards(move, self.handles.__getitem__)
        picks = tuple(Pick(*argument) for argument in arguments_of(seen))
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
    def __init__(self, match: Match, onlooker: Onlooker) -> None:
        super().__init__(match, 1)
        self._insider, world = int(len(match.seats) == 1), match.world
        for number, zone in enumerate(world.zones):
            for hidden, card in zip(count(-1 - number * _ZONE_SIZE, -1), match.cards(zone), strict=False):
                self.handles[card] = onlooker.handle(world, card, world.place(card)) or hidden

    def fact(self, system: System, seat: int) -> Any:
        if system.per_seat or self._insider:
            return super().fact(system, seat)
        with suppress(SeatWasUsed, Exception):
            return _published(system, object, self.match, NoSeat())
        return None
