"""A view as text: the game's own diagram, then each stat and zone that the diagram left unread."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

import msgspec
from rich.table import Table
from rich.text import Text

from cardwright.errors import as_title
from cardwright.protocol.events import Visibility
from cardwright.protocol.values import Kind
from cardwright.protocol.views import CardView, Offer, View, ZoneView
from cardwright.rules.wiring.ruleset import Ruleset

T = TypeVar("T")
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


def diagram(ruleset: Ruleset, view: View) -> Table:
    grid, stats, zones = Table.grid(padding=(0, 2)), _Noting(view.stats), _Noting(view.zones)
    try:
        for system in ruleset.systems("diagram"):
            for label, text in system.run(replace(view, stats=stats, zones=zones)):
                grid.add_row(Text(label, "dim"), Text(text, "bold"))
    except (Exception, SystemExit) as error:
        raise ruleset.blame(error) from None
    for name, value in stats.unread.items():
        grid.add_row(Text(as_title(name), "dim"), Text(f"{value:.15g}", "bold"))
    for zone in zones.unread.values():
        grid.add_row(Text(as_title(zone.name), "dim"), _zone(zone, view.seat))
    return grid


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


def _zone(zone: ZoneView, seat: int) -> Text:
    face_up = [card for card in zone.cards if card.face_up]
    if zone.visibility == Visibility.NOBODY and face_up and len(zone.cards) > 1:  # the rules have shown where they lie
        parts = [Text("From the top:", "dim")]
        for is_up, run in groupby(reversed(zone.cards), lambda card: card.face_up):
            cards = [_card(card, titled=len(face_up) == 1) for card in run]
            parts += cards if is_up else [Text(f"({len(cards)} face down)", "dim")]
        return Text(" ").join(parts)
    shown = face_up if zone.owner == seat or len(face_up) <= _LISTED_CARDS else face_up[-3:]
    parts = [_card(card, titled=len(shown) <= 5) for card in shown]
    if len(shown) < len(face_up):
        parts.insert(0, Text(f"{len(face_up) - len(shown)} more, then", "dim"))
    if hidden := len(zone.cards) - len(face_up):
        parts.append(Text(f"{hidden} face down", "dim"))
    return Text("   ").join(parts) if parts else Text("-", "dim")


def _card(card: CardView, titled: bool) -> Text:
    face = card.components.get("cardwright.PlayingCard")
    name = Text(card.name, "bold red" if face and face.suit in ("D", "H") else "bold")
    return name + Text(
        f" {card.title}" if titled and card.title not in (card.name, face and face.title) else "", "not bold default"
    )
