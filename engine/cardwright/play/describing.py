"""A view as text: the game's own diagram, then each stat and zone that the diagram left unread."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

import msgspec

from cardwright.errors import as_title
from cardwright.kit import ScoreSheet
from cardwright.kit.showing import progress, score_rows, shown_order
from cardwright.protocol.events import Visibility
from cardwright.protocol.faces import CORNERS, card_notes, shown_face
from cardwright.protocol.values import Kind
from cardwright.protocol.views import CardView, Offer, View, ZoneView
from cardwright.rules.wiring.ruleset import Ruleset

T = TypeVar("T")
Words = list[tuple[str, str]]  # pieces of text, each with a terminal's style
_LISTED_CARDS = 8


class _Noting(Mapping[str, T]):
    def __init__(self, items: Mapping[str, T]) -> None:
        self._items, self.unread = items, dict(items)

    def __getitem__(self, name: str) -> T:
        self.unread.pop(name, None)
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)


def describe(ruleset: Ruleset, view: View, *, spoken: bool = False) -> list[tuple[str, Words]]:
    """Rows, each with its label. If they are to be `spoken`, cards go by their titles."""
    stats, zones = _Noting(view.stats), _Noting(view.zones)
    try:
        noting = replace(view, stats=stats, zones=zones)
        rows = [(label, text) for system in ruleset.systems("diagram") for label, text in system.run(noting)]
    except (Exception, SystemExit) as error:
        raise ruleset.blame(error) from None
    numbers = {name: f"{value:.15g}" for name, value in stats.unread.items()}
    if not ruleset.systems("diagram"):
        numbers = _by_seat(numbers | dict(_about(view)), len(view.players))
    rows += ((as_title(name), text) for name, text in numbers.items())
    listed = ((as_title(zone.name), _zone(zone, view.seat, spoken)) for zone in zones.unread.values())
    return [*((label, [(text, "bold")]) for label, text in rows), *listed]


def told_apart(view: View, offer: Offer) -> str:
    """Where a move's cards lie and what state they are in, for when another move has the same words."""
    cards = (card for pick in offer.picks if pick.kind is Kind.CARD and (card := view.card(pick.value)))
    return "; ".join(_whereabouts(view, card) for card in cards)


def _whereabouts(view: View, card: CardView) -> str:
    parts = [f"{as_title(card.zone).lower()} {view.zones[card.zone].cards.index(card) + 1}"]
    for tag, component in card.components.items():
        values = (str(value) for value in msgspec.to_builtins(component).values())
        parts.append(" ".join([tag.rpartition(".")[2], *values]))
    return ", ".join(parts)


def _by_seat(rows: dict[str, str], seats: int) -> dict[str, str]:
    """With more than two seats, `bid_1` to `bid_4` share a row."""
    joined = {}
    for name, text in rows.items():
        names = [f"{name.rpartition('_')[0]}_{seat}" for seat in range(1, seats + 1)]
        if seats > 2 and name in names and rows.keys() >= {*names}:
            joined[name.rpartition("_")[0]] = "   ".join(f"{seat}: {rows[each]}" for seat, each in enumerate(names, 1))
        else:
            joined[name] = text
    return joined


def _about(view: View) -> Iterator[tuple[str, str]]:
    """What the default table shows besides the stats."""
    for name, fact in view.facts.items():
        if isinstance(fact, str | int | float | None) and fact != "":
            yield name, "-" if fact is None else str(fact)
    yield from progress(view).items()
    if view.teams:
        yield "Teams", " against ".join("+".join(map(str, team)) for team in view.teams)
    if sheet := view.table.find(ScoreSheet):
        headings, *_, totals = score_rows(sheet, view)
        yield "Score", ", ".join(f"{name} {total}" for name, total in zip(headings[1:], totals[1:], strict=True))


def _zone(zone: ZoneView, seat: int, spoken: bool) -> Words:
    def card(seen: CardView, *, titled: bool = False) -> Words:
        return [(f"{seen.title if seen.face_up else 'face down'},", "")] if spoken else _card(seen, titled)

    def joined(gap: str, parts: Iterable[Words]) -> Words:
        pieces = [piece for part in parts for piece in ((gap, ""), *part)][1:]
        return pieces or _dim("empty" if spoken else "-")

    face_up = [each for index in shown_order(zone) if (each := zone.cards[index]).face_up]
    backs = [_dim(f"{hidden} face down")] if (hidden := len(zone.cards) - len(face_up)) else []
    if zone.kind not in ("stock", "pile") and any(map(_details, face_up)):
        return joined("\n", [*([*card(c, titled=True), (f"  {_details(c)}", "")] for c in face_up), *backs])
    if zone.kind == "trick":
        return joined("   ", (_dim(f"seat {each.played_by}: ") + card(each) for each in zone.cards))
    if zone.kind in ("column", "square") or (zone.kind == "row" and hidden):
        return joined(" ", map(card, zone.cards))
    if zone.visibility == Visibility.NOBODY and face_up and len(zone.cards) > 1:  # the rules have shown where they lie
        parts = [_dim("From the top:")]
        for is_up, run in groupby(reversed(zone.cards), lambda each: each.face_up):
            cards = [card(each, titled=len(face_up) == 1) for each in run]
            parts += cards if is_up else [_dim(f"({len(cards)} face down)")]
        return joined(" ", parts)
    whole = zone.kind == "hand" or (zone.owner == seat and zone.kind != "pile")
    shown = face_up if whole or len(face_up) <= _LISTED_CARDS else face_up[-3:]
    more = [_dim(f"{len(face_up) - len(shown)} more, then")] * (len(shown) < len(face_up))
    return joined("   ", [*more, *(card(each, titled=len(shown) <= 5) for each in shown), *backs])


def _dim(text: str) -> Words:
    return [(text, "dim")]


def _details(card: CardView) -> str:
    """The numbers and the text of its default face."""
    face = shown_face(card)
    numbers = ", ".join(f"{key} {face[key]}" for key in CORNERS if face.get(key, "") != "")
    return "  ".join(filter(None, (numbers and f"({numbers})", "; ".join(card_notes(card).splitlines()))))


def _card(card: CardView, titled: bool) -> Words:
    if not card.face_up:
        return _dim("#")
    face = card.components.get("cardwright.PlayingCard")
    title = f" {card.title}" if titled and card.title not in (card.name, face and face.title) else ""
    return [(card.name, "bold red" if face and face.suit in ("D", "H") else "bold"), (title, "")]
