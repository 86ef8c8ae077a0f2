"""Keeping the card nodes in step with a view, so that each card flies from where it was to where it is."""

from collections.abc import Mapping, Sequence

from cardwright.protocol.views import CardView, Transfer, View
from cardwright.table.base import TableBase
from cardwright.table.cards.card import FLIGHT, Card
from cardwright.table.cards.zones import ZoneNode

_STAGGER = 0.09
_LONGEST_STAGGER = 0.7


class Dealer:
    def __init__(self, table: TableBase) -> None:
        self._table = table
        self._dealt = False

    def arrange(self, view: View, transfers: Sequence[Transfer], zones: Mapping[str, ZoneNode]) -> float:
        """Returns how long the cards need to arrive."""
        every = [card for node in self._table.below(ZoneNode) for card in node.cards]
        by_handle = {card.view.handle: card for card in every if card.view and card.view.face_up}
        lying = {name: [*node.cards] for name, node in zones.items()}
        travelled = _follow(transfers, by_handle, lying)

        wanted = {name: view.zones[name].cards for name in zones}
        found = {name: [by_handle.pop(card.handle, None) for card in cards] for name, cards in wanted.items()}
        taken = {card for cards in found.values() for card in cards}
        for name, cards in wanted.items():
            _claim_the_rest(found[name], cards, lying[name], taken, travelled)
        # An undo comes with no transfers, so a card that turned over takes any node that is left over.
        spare = sorted((card for card in every if card not in taken), key=lambda card: not _face_up(card))
        moved: list[tuple[Card, ZoneNode]] = []
        fresh: list[Card] = []
        for name, node in zones.items():
            for index, seen in enumerate(wanted[name]):
                card = found[name][index] or (None if transfers else _donor(spare, seen, node))
                if card is None:
                    card = node.add_card(self._table.back)
                    fresh.append(card)
                elif card.parent is not node:
                    moved.append((card, node))
                found[name][index] = card

        moved.sort(key=lambda pair: travelled.index(pair[0]) if pair[0] in travelled else 0)
        stagger = min(_STAGGER, _LONGEST_STAGGER / max(len(moved), 1))
        for number, (card, node) in enumerate(moved):
            card.delay = number * stagger
            card.hand_over(node, node.card_size)
        for node in self._table.below(ZoneNode):
            shown = zones.get(node.zone) is node
            held = tuple(card for card in found[node.zone] if card) if shown else ()
            for card, seen in zip(held, wanted[node.zone] if shown else (), strict=True):
                card.show_card(seen, self._table.face_of(seen))
            node.zone_view = view.zones[node.zone] if shown else None
            node.hold(held)
        for card in spare:
            card.view, card.catches_pointer, card.focusable = None, False, False
            card.tween().to("opacity", 0, 0.25).call(card.free)
        self._bring_in(fresh, zones, first=not self._dealt)
        self._dealt = self._dealt or bool(fresh)
        if any(card.flying for card in fresh):
            return FLIGHT + _LONGEST_STAGGER / 2
        return FLIGHT * 0.8 + stagger * (len(moved) - 1) if moved else 0

    def _bring_in(self, fresh: list[Card], zones: Mapping[str, ZoneNode], first: bool) -> None:
        """New cards fade in where they lie; at the start, they are dealt from the largest face-down pile."""
        hidden = [node for node in zones.values() if node.cards and not any(map(_face_up, node.cards))]
        deck = max(hidden, key=lambda node: len(node.cards), default=None) if first else None
        dealt = [card for card in fresh if deck and card.parent is not deck]
        self._table.tree.update_geometry()
        for node in zones.values():
            for card, spot in zip(node.cards, node.spots(node.extent), strict=True):
                if card not in fresh:
                    continue
                if deck and card in dealt:
                    x, y = node.to_local(deck.global_rect.center)
                    delay = 0.15 + dealt.index(card) * min(_STAGGER, _LONGEST_STAGGER / len(dealt))
                    card.deal_from((x - node.extent[0] / 2, y - node.extent[1] / 2), deck.card_width, spot, delay)
                else:
                    card.appear_at(spot, fade=not first)


def _face_up(card: Card) -> bool:
    return card.view is not None and card.view.face_up


def _follow(transfers: Sequence[Transfer], by_handle: dict[int, Card], lying: dict[str, list[Card]]) -> list[Card]:
    """Make the transfers among the nodes, and return those that travel."""
    travelled: list[Card] = []
    for source, target, before, after, left, arrived in transfers:
        here = lying.get(source, [])
        if before:
            card = by_handle.pop(before, None)
        elif 0 <= left < len(here):
            card = here[left]
        else:
            card = next((card for card in reversed(here) if card not in by_handle.values()), None)
        if card is None:
            continue
        travelled.append(card)
        if card in here:
            here.remove(card)
        there = lying.setdefault(target, [])
        there.insert(len(there) if arrived < 0 else arrived, card)
        if after:
            by_handle[after] = card
    return travelled


def _claim_the_rest(
    found: list[Card | None],
    cards: Sequence[CardView],
    lying: list[Card],
    taken: set[Card | None],
    travelled: list[Card],
) -> None:
    """Face-down cards take the nodes that lie there, in order. If the zone adds up, so do those that turn."""
    free, missing = [card for card in lying if card not in taken], [i for i, card in enumerate(found) if card is None]
    pairs = zip(free, (cards[index] for index in missing), strict=False)
    if len(free) != len(missing) or any(_face_up(node) and card.face_up for node, card in pairs):
        free = [card for card in free if card in travelled or not _face_up(card)]
        missing = [index for index in missing if not cards[index].face_up]
    for index, card in zip(missing, free, strict=False):
        found[index] = card
        taken.add(card)


def _donor(spare: list[Card], seen: CardView, node: ZoneNode) -> Card | None:
    alike = (card for card in spare if isinstance(card.parent, ZoneNode) and card.parent.card_scene == node.card_scene)
    turned = [card for card in alike if _face_up(card) != seen.face_up or not seen.face_up]
    card = next((card for card in turned if card.parent is node), turned[0] if turned else None)
    if card:
        spare.remove(card)
    return card
