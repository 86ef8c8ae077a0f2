"""Showing what can be picked: the glows, the lifted card and the chooser."""

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick
from cardwright.scene import Node, Rect
from cardwright.table.base import TableBase
from cardwright.table.cards.card import Card
from cardwright.table.cards.shapes import Column
from cardwright.table.cards.zones import Hand, ZoneNode
from cardwright.table.nodes.controls import DropTarget, MoveButton, SeatArea
from cardwright.table.picking.selection import Selection, picks_of

_DIMMED = "#b9bfbc"  # a card that can't be played, in a hand where others can


class Highlights:
    def __init__(self, table: TableBase, selection: Selection) -> None:
        self._table, self._selection = table, selection
        self._highlighted: tuple[Offer, ...] = ()
        self._announced: tuple[Pick, ...] = ()
        self._seen: object = None

    def refresh(self, *, force: bool = False) -> None:
        """Make the glows, the lifted card and the chooser agree with the picks and the pointer."""
        selection = self._selection
        table, attended = self._table, selection.attended()
        if any(node.freed for node in selection.picked):
            selection.cancel()
        over = selection.target_at(table.tree.pointer.position) if selection.dragged else None
        near = selection.picked[-1] if selection.picked else attended
        focus, hovered = table.tree.focus, table.tree.pointer.hovered
        pointed = hovered if isinstance(hovered, MoveButton) and not focus.showing else attended
        gathers = selection.gathering.takes(pointed) or selection.gathering.holds(pointed)
        lit = isinstance(pointed, MoveButton) or selection.next_pick(pointed) is not None or gathers
        self._table.focus_misleads = lit and focus.node not in (attended, pointed) and not self._table.hinted
        state = (
            selection.picks,
            selection.gathering.handles,
            attended,
            pointed,
            over,
            selection.dragged,
            near and near.global_rect,
        )
        if state == self._seen and not force:
            return
        self._seen = state
        seen = attended.view if isinstance(attended, Card) and not selection.picks else None
        table.looked_at.emit(seen, bool(seen and attended and attended.global_rect.x < table.extent[0] / 4))
        drops = selection.drops() if selection.dragged else {}
        self._glow(drops, over, attended)
        if selection.picks != self._announced:
            self._announced = selection.picks
            table.picked.emit(selection.picks)
        offers = self._fill_chooser(near)
        if isinstance(pointed, MoveButton) and pointed.offer:
            offers = [pointed.offer]
        elif selection.dragged:
            offers = drops[over] if over else []
        elif selection.picks and (pick := selection.next_pick(attended)):
            offers = selection.matching((*selection.picks, pick))
        highlighted = tuple(offer for offer in offers if not offer.reason)
        if highlighted != self._highlighted or force:
            self._highlighted = highlighted
            table.considered.emit(highlighted)

    def _glow(self, drops: dict[Node, list[Offer]], over: Node | None, attended: Node | None) -> None:
        selection = self._selection
        table, lit = self._table, "target" if selection.picks else "legal"
        open_drops = {node: offers[0] for node, offers in drops.items() if not offers[0].reason}
        for target in table.below(DropTarget):
            offer = open_drops.get(target)
            target.glow = ("picked" if target is over else "target") if offer else ""
            target.note = " · ".join(filter(None, (offer.label, table.describe(offer)))) if offer else ""
        for area in table.below(SeatArea):
            area.glow = ("picked" if area in (over, attended) else lit) if selection.next_pick(area) else ""
            area.focusable = bool(area.glow)
        for zone in table.zones.values():
            nodes: list[ZoneNode | Card] = [zone, *zone.cards]
            for node in nodes:
                pick = selection.next_pick(node)
                mine = pick is not None and (pick.kind is Kind.CARD) == isinstance(node, Card)
                reachable = node is zone or node in zone.reachable
                dropped_on = node in open_drops and (mine or not pick or not table.is_default_table)
                gathered, gathers = selection.gathering.holds(node), selection.gathering.takes(node)
                glow = lit if (mine and reachable) or dropped_on or gathers else ""
                chosen = gathered or node in selection.picked
                aimed_at = node is over or (node is zone and isinstance(over, Card) and over.parent is zone and mine)
                node.glow = "picked" if chosen or (aimed_at and glow) else glow
                if isinstance(node, Card):
                    face_up = node.view is not None and node.view.face_up
                    for_zone = (pick is not None or bool(zone.move)) and (
                        node is zone.cards[-1] or not table.is_default_table
                    )
                    node.focusable = reachable and (face_up or mine or gathers or gathered or for_zone)
                    node.autofocus = node.glow == "legal" or (node.focusable and zone.glow == "legal")
                    raised = chosen or (node is attended and reachable and bool(pick or face_up or gathers))
                    in_front = (bool(node.glow) or isinstance(zone, Hand)) and not isinstance(zone, Column)
                    node.raise_up(raised, in_front=in_front and (node is attended or not gathered), high=gathered)
            if table.is_default_table:
                some_glow = isinstance(zone, Hand) and not selection.picks and any(card.glow for card in zone.cards)
                for card in zone.cards:
                    card.tint = _DIMMED if some_glow and not card.glow else "#ffffff"
            zone.focusable = not zone.cards and bool(zone.glow or zone.move)

    def _fill_chooser(self, near: Node | None) -> list[Offer]:
        """Lists the moves that no further click on the table would make. Returns all that are under thought."""
        selection = self._selection
        chooser, first = selection.chooser, [] if selection.gathering.takes(near) else picks_of(near)
        picks = selection.picks or next(((pick,) for pick in first if selection.matching((pick,))), tuple(first[:1]))
        offers = [*selection.matching(picks), *selection.matching(picks, legal=False)] if picks else []
        there = selection.on_table() if offers else set()
        listed = {o.text: o for o in offers if o.picks == picks or o.picks[len(picks)] not in there}
        if self._table.is_default_table and not selection.picks and len(self._table.view.players) == 1:
            listed = {text: o for text, o in listed.items() if not o.click}  # it would cover the next pile
        is_read = isinstance(near, Card) and not selection.picks and near.small_print
        if near and (listed or is_read) and not selection.dragged:
            chooser.subject = near
            chooser.open(list(listed.values()), len(picks), _resting_rect(near), asking=bool(selection.picks))
        elif chooser.visible:
            chooser.close()
        return offers


def _resting_rect(node: Node) -> Rect:
    return node.resting_rect.grown(2) if isinstance(node, Card) else node.global_rect
