"""The picks made so far, and what could be picked next."""

from dataclasses import replace

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick
from cardwright.scene import Button, Node, Vec
from cardwright.table.base import TableBase
from cardwright.table.cards.card import Card
from cardwright.table.cards.zones import Pile, ZoneNode
from cardwright.table.nodes.chooser import Chooser
from cardwright.table.nodes.controls import DropTarget, SeatArea
from cardwright.table.picking.gathering import Gathering, gathers


def picks_of(node: Node | None) -> list[Pick]:
    """What a node can stand for in a move: a card, else the zone it lies in."""
    if isinstance(node, SeatArea):
        return [Pick(Kind.SEAT, node.seat)] if node.shown else []
    zone = node.parent if isinstance(node, Card) else node
    if not isinstance(zone, ZoneNode) or not zone.shown:
        return []
    card = zone.cards[-1] if isinstance(zone, Pile) and zone.stacked and zone.cards else node
    reachable = isinstance(card, Card) and card in zone.reachable
    own = [Pick(Kind.CARD, card.view.handle)] if reachable and isinstance(card, Card) and card.view else []
    return [*own, Pick(Kind.ZONE, zone.zone)]


def focus_on(node: Node) -> None:
    """A zone's cards take the focus for it."""
    cards = node.reachable if isinstance(node, ZoneNode) else ()
    next((other for other in (node, *reversed(cards)) if other.focusable), node).grab_focus()


class Selection:
    def __init__(self, table: TableBase, chooser: Chooser) -> None:
        self.chooser = chooser
        self.picks: tuple[Pick, ...] = ()
        self.picked: list[Node] = []
        self.pressed: Node | None = None
        self.dragged: Card | None = None
        self.dropped: Card | None = None
        self.gathering = Gathering(table)
        self._table = table
        self._indexed: tuple[object, object] = (None, None)
        self._ways: dict[tuple[tuple[Pick, ...], bool], list[Offer]] = {}

    @property
    def busy(self) -> bool:
        return bool(self.picks or self.pressed)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The moves that are made by picking their arguments."""
        return self._table.gathered_offers or tuple(offer for offer in self._table.offers if not gathers(offer))

    def add(self, pick: Pick, node: Node) -> None:
        self.picks, self.picked = (*self.picks, pick), [*self.picked, node]

    def cancel(self) -> None:
        if self.dragged:
            self.dragged.drop()
        self.picks, self.picked, self.dragged, self.pressed = (), [], None, None

    def clear(self) -> None:
        """Put back the gathered cards too."""
        self.cancel()
        self.gathering.take([])

    def return_dropped(self) -> None:
        """A dropped card waits where it fell while its move plays out, and goes back if that didn't move it."""
        if self.dropped and (self.dropped.dragged or self.dropped.followers) and self.dropped is not self.dragged:
            self.dropped.drop()
        self.dropped = None

    def on_table(self) -> set[Pick]:
        return {pick for node in self.nodes() for pick in picks_of(node)}

    def node_for(self, pick: Pick) -> Node | None:
        """A card's own node, or a zone's or a seat's."""
        nodes = [node for node in self.nodes() if pick in picks_of(node)]
        return (nodes[-1] if pick.kind is Kind.CARD else nodes[0]) if nodes else None

    def nodes(self) -> list[Node]:
        zones = self._table.zones.values()
        return [*self._table.below(SeatArea), *(node for zone in zones for node in (zone, *zone.cards))]

    def matching(self, picks: tuple[Pick, ...], *, legal: bool = True) -> list[Offer]:
        """The offers that these picks begin, each with the picks of the way that they do."""
        table = self._table
        offers = table.gathered_offers or table.offers
        if self._indexed[0] is not offers or self._indexed[1] is not table.view:  # the view lags as steps play
            self._indexed, self._ways = (offers, table.view), {}
            for offer in (replace(o, picks=way) for o in self.offers for way in table.ways(o)):
                for length in range(len(offer.picks) + 1):
                    self._ways.setdefault((offer.picks[:length], not offer.reason), []).append(offer)
        return self._ways.get((picks, legal), [])

    def settled_by(self, picks: tuple[Pick, ...]) -> Offer | None:
        offers = self.matching(picks)
        return offers[0] if len({offer.text for offer in offers}) == 1 and offers[0].picks == picks else None

    def next_pick(self, node: Node | None) -> Pick | None:
        return next((pick for pick in picks_of(node) if self.matching((*self.picks, pick))), None)

    def refusal(self, node: Node) -> str:
        offers = [offer for pick in picks_of(node) for offer in self.matching((*self.picks, pick), legal=False)]
        if self._table.is_default_table and not self.picks and len({offer.reason for offer in offers}) > 1:
            return "That card has nowhere to go."
        return offers[0].reason if offers else ""

    def quickest(self) -> Offer | None:
        """What a double click does with the picked card: the first move to a pile, or else its only move."""
        offers, zones = self.matching(self.picks) if self._table.is_default_table else [], self._table.view.zones
        moving = [offer for offer in offers if [pick.kind for pick in offer.picks] == [Kind.CARD, Kind.ZONE]]
        home = [offer for offer in moving if zones[offer.picks[1].value].kind == "pile"]
        return next(iter(home or (moving if len(offers) == 1 else ())), None)

    def drops(self) -> dict[Node, list[Offer]]:
        """Where the dragged card can go: a DropTarget, the move's next argument, or the zone the move sends it to."""
        table, drops = self._table, dict[Node, list[Offer]]()
        targets = [target for target in table.below(DropTarget) if target.shown]
        standing: dict[Pick, list[Node]] = {}
        for node in self.nodes():
            for pick in picks_of(node):
                standing.setdefault(pick, []).append(node)
        for offer in (*self.matching(self.picks), *self.matching(self.picks, legal=False)):
            following = offer.picks[len(self.picks) :][:1]
            nodes = [*standing.get(following[0], ())] if following else []
            nodes = nodes or [target for target in targets if offer.verb in target.accepts]
            if not nodes and not offer.reason and (preview := table.preview(offer.text)):
                moves = (m for step in preview.steps for m in step.transfers if m.before == self.picks[0].value)
                nodes += [table.zones[move.target] for move in moves if move.target in table.zones][:1]
            for node in nodes:
                drops.setdefault(node, []).append(offer)
        return drops

    def target_at(self, point: Vec) -> Node | None:
        if not self._table.tree.root.contains(point):
            return None
        held = (self.dragged, *self.dragged.followers) if self.dragged else ()
        drops = {node: offers for node, offers in self.drops().items() if node not in held}
        under = [node for node in reversed(drops) if node.contains(point)]
        if self.dragged and self._table.is_default_table and not under:  # it is enough that the card lies over it
            under = [n for n in drops if not drops[n][0].reason and n.contains(self.dragged.global_rect.center)]
        return next(iter(under), None)

    def attended(self) -> Node | None:
        tree = self._table.tree
        return tree.focus.node if tree.focus.showing else self.hovered()

    def hovered(self) -> Node | None:
        node, chooser = self._table.tree.pointer.hovered, self.chooser
        on_label = node and (node.freed or chooser in node.lineage()) and chooser.visible and not chooser.asking
        return chooser.subject if on_label else self.meant(node)

    def meant(self, node: Node | None) -> Node | None:
        """The seat's area that a node lies in, where that can be picked next and the node itself can't."""
        area = next((above for above in node.lineage() if isinstance(above, SeatArea)), None) if node else None
        if area and node and not isinstance(node, Button) and not self.next_pick(node):
            return area if self.next_pick(area) or self.refusal(area) else node
        return node
