"""From clicks, drags and keys to a move. A move is made by picking its arguments in order."""

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick
from cardwright.scene.buttons import Button
from cardwright.scene.events import (
    InputEvent,
    Interrupted,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    is_action,
)
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.table.card import Card
from cardwright.table.controls import DropTarget, MoveButton, SeatArea
from cardwright.table.spread import Spread
from cardwright.table.zones import Hand, Pile, ZoneNode

if TYPE_CHECKING:
    from cardwright.table.table import Table

_DRAG_DISTANCE = 7


def picks_of(node: Node | None) -> list[Pick]:
    """What a node can stand for in a move: a card, else the zone it lies in."""
    if isinstance(node, SeatArea):
        return [Pick(Kind.SEAT, node.seat)] if node.shown else []
    zone = node.parent if isinstance(node, Card) else node
    if not isinstance(zone, ZoneNode) or not zone.shown:
        return []
    card = zone.cards[-1] if isinstance(zone, Pile) and zone.cards else node
    reachable = isinstance(card, Card) and card in zone.reachable
    own = [Pick(Kind.CARD, card.view.handle)] if reachable and isinstance(card, Card) and card.view else []
    return [*own, Pick(Kind.ZONE, zone.zone)]


class Picker:
    def __init__(self, table: "Table") -> None:
        self.picks: tuple[Pick, ...] = ()
        self.hint: Offer | None = None  # with the picks of the way that is marked
        self.focus_misleads = False  # it is hidden, and the pointer is on some other card or move
        self._table = table
        self._picked: list[Node] = []
        self._pressed: Node | None = None
        self._pressed_as: list[Pick] = []
        self._press_at: Vec = (0, 0)
        self._grip: Vec = (0, 0)
        self._doubled = False
        self._dragged: Card | None = None
        self._dropped: Card | None = None
        self._highlighted: tuple[Offer, ...] = ()
        self._seen: object = None
        self._indexed: tuple[object, object] = (None, None)
        self._ways: dict[tuple[tuple[Pick, ...], bool], list[Offer]] = {}
        self._announced: tuple[Pick, ...] = ()

    def on_table(self) -> set[Pick]:
        return {pick for node in self._nodes() for pick in picks_of(node)}

    def node_for(self, pick: Pick) -> Node | None:
        """A card's own node, or a zone's or a seat's."""
        nodes = [node for node in self._nodes() if pick in picks_of(node)]
        return (nodes[-1] if pick.kind is Kind.CARD else nodes[0]) if nodes else None

    @property
    def busy(self) -> bool:
        return bool(self.picks or self._pressed)

    def focus_on(self, node: Node) -> None:
        """A zone's cards take the focus for it."""
        cards = node.reachable if isinstance(node, ZoneNode) else ()
        next((other for other in (node, *reversed(cards)) if other.focusable), node).grab_focus()

    def cancel(self) -> None:
        if self._dragged:
            self._dragged.drop()
        self.picks, self._picked, self._dragged, self._pressed = (), [], None, None

    # Input

    def react(self, event: InputEvent) -> bool:
        tree = self._table.tree
        if isinstance(event, PointerPressed):
            return self._press(event, self._hovered())
        if isinstance(event, PointerMoved) and self._pressed:
            self._drag(event.position)
        elif isinstance(event, PointerReleased) and event.button == "left" and self._pressed:
            node, self._pressed = self._pressed, None
            if self._dragged:
                self._drop(event.position)
            elif self._reaches(node, event.position) and not self._doubled:
                self._tap(node, self._pressed_as)
        elif isinstance(event, Interrupted) or (is_action(event, "back") and self.picks):
            origin = self._picked[0] if self._picked else None
            self.cancel()
            if origin and tree.focus.showing:
                origin.grab_focus()
        elif is_action(event, "accept") and tree.focus.node and picks_of(tree.focus.node):
            node = self._meant(tree.focus.node) or tree.focus.node
            if not self.focus_misleads:
                self._tap(node, _seen_as(node))
        elif is_action(event, "inspect") and picks_of(self._attended()):
            self._inspect(self._attended())
        else:
            return False
        return True

    def _press(self, event: PointerPressed, node: Node | None) -> bool:
        if event.button != "left" and self.busy:
            self.cancel()
        elif event.button != "left":
            self._inspect(node)
        elif node and picks_of(node):
            self._doubled = event.repeat and node in self._picked  # a double click doesn't put it back
            self._pressed, self._pressed_as = node, _seen_as(node)
            self._press_at, center = event.position, node.global_rect.center
            self._grip = (center[0] - event.position[0], center[1] - event.position[1])
        elif node is not self._table.chooser:
            self.cancel()
            self._table._playback.hurry()
        return True

    def _reaches(self, node: Node, point: Vec) -> bool:
        chooser = self._table.chooser
        return node.contains(point) or (chooser.visible and chooser.subject is node and chooser.contains(point))

    def _inspect(self, node: Node | None) -> None:
        zone = node.parent if isinstance(node, Card) else node
        if isinstance(zone, ZoneNode) and zone.stacked and _worth_browsing(zone):
            self._table.browse(zone.zone)
        elif isinstance(node, Card) and node.view and node.view.face_up:
            self._table.enlarge(node.view)

    def _tap(self, node: Node, seen: list[Pick]) -> None:
        self._table._playback.hurry(partial(self._take_tap, node, seen))

    def _take_tap(self, node: Node, seen: list[Pick]) -> None:
        """If the node is no longer what the player saw, skipping the animation was all that the tap did."""
        table = self._table
        if not seen or picks_of(node) != seen:
            table.tree.presses.spend()
            return
        if self._pick(node):
            return
        if self.picks:
            refused, again = self._refusal(node), node in self._picked
            if not refused:
                self.cancel()
                if again or self._pick(node):
                    return
        zone = node.parent if isinstance(node, Card) else node
        if reason := self._refusal(node):
            table.refuse(reason, node)
        elif isinstance(zone, ZoneNode) and (move := _move_of(zone)):
            table.submit(move)
        elif isinstance(zone, ZoneNode) and zone.cards and zone.zone in table.view.zones:
            self._nothing_to_play(node, zone)

    def _nothing_to_play(self, node: Node, zone: ZoneNode) -> None:
        table = self._table
        mine = table.view.zones[zone.zone].owner == table.view.seat
        if node.flying if isinstance(node, Card) else not isinstance(zone, Pile):
            return
        if not zone.stacked and (mine or any(card.glow for card in zone.cards)):
            table.refuse("That card can't be played now." if table.offers else table.why_no_moves(), node)
        elif _worth_browsing(zone):
            table.browse(zone.zone)
        else:
            self._inspect(zone.cards[-1])

    def _pick(self, node: Node) -> bool:
        """Take the node as the next argument, and play the move if that settles it."""
        pick = self._next_pick(node)
        if pick is None:
            return False
        self.picks, self._picked = (*self.picks, pick), [*self._picked, node]
        if offer := self._settled_by(self.picks):
            self._table.submit(offer.text)
        elif self._table.tree.focus.showing:
            last = self._follow_hint()
            self.refresh()
            buttons = sorted(self._table.chooser.buttons, key=lambda button: button.move != self._table.hint)
            targets = [other for other in self._nodes() if other.focusable and self._next_pick(other)]
            self.focus_on(last or next(iter([*buttons, *targets]), node))
            self._table.tree.presses.lead_on()
        return True

    def _follow_hint(self) -> Node | None:
        """Having begun the hinted move, take all but its last step. Returns that, unless it is in the chooser."""
        way = self.hint.picks if self.hint else ()
        while way[: len(self.picks)] == self.picks != way and (node := self.node_for(way[len(self.picks)])):
            picks = way[: len(self.picks) + 1]
            if self._settled_by(picks):
                return node
            self.picks, self._picked = picks, [*self._picked, node]
        return None

    def _drag(self, point: Vec) -> None:
        card = self._pressed
        if self._dragged is None:
            if not isinstance(card, Card) or math.dist(point, self._press_at) < _DRAG_DISTANCE:
                return
            earlier, self.picks = self.picks, ()
            if (pick := self._next_pick(card)) is None or card not in getattr(card.parent, "reachable", ()):
                self.picks = earlier
                return
            self._dragged, self.picks, self._picked = card, (pick,), [card]
        self._dragged.drag_to((point[0] + self._grip[0], point[1] + self._grip[1]))

    def _drop(self, point: Vec) -> None:
        card, target = self._dragged, self._target_at(point)
        offers = self._drops().get(target, []) if target else []
        self._table._playback.hurry(partial(self._take_drop, card, target, offers))

    def _take_drop(self, card: Card | None, target: Node | None, offers: list[Offer]) -> None:
        legal = [offer for offer in offers if not offer.reason]
        self._dragged, self._dropped = None, card
        if picks_of(card) != self._pressed_as:
            self.cancel()
        elif len(legal) == 1 and legal[0].picks == self.picks:
            self._table.submit(legal[0].text)
        elif target and legal:
            self._pick(target)  # or, where several moves end in one place, the chooser asks which
        else:
            self.cancel()
            if offers:
                self._table.refuse(offers[0].reason)
        if not self._table.playing:
            self.return_dropped()

    def return_dropped(self) -> None:
        """A dropped card waits where it fell while its move plays out, and goes back if that didn't move it."""
        if self._dropped and self._dropped.dragged and self._dropped is not self._dragged:
            self._dropped.drop()
        self._dropped = None

    # What could come next

    def _nodes(self) -> list[Node]:
        zones = self._table.zones.values()
        return [*self._table.below(SeatArea), *(node for zone in zones for node in (zone, *zone.cards))]

    def _matching(self, picks: tuple[Pick, ...], *, legal: bool = True) -> list[Offer]:
        """The offers that these picks begin, each with the picks of the way that they do."""
        table = self._table
        if self._indexed[0] is not table.offers or self._indexed[1] is not table.view:  # the view lags as steps play
            self._indexed, self._ways = (table.offers, table.view), {}
            for offer in (replace(o, picks=way) for o in table.offers for way in table.ways(o)):
                for length in range(len(offer.picks) + 1):
                    self._ways.setdefault((offer.picks[:length], not offer.reason), []).append(offer)
        return self._ways.get((picks, legal), [])

    def _settled_by(self, picks: tuple[Pick, ...]) -> Offer | None:
        offers = self._matching(picks)
        return offers[0] if len({offer.text for offer in offers}) == 1 and offers[0].picks == picks else None

    def _next_pick(self, node: Node | None) -> Pick | None:
        return next((pick for pick in picks_of(node) if self._matching((*self.picks, pick))), None)

    def _refusal(self, node: Node) -> str:
        offers = [offer for pick in picks_of(node) for offer in self._matching((*self.picks, pick), legal=False)]
        return offers[0].reason if offers else ""

    def _drops(self) -> dict[Node, list[Offer]]:
        """Where the dragged card can go: a DropTarget, the move's next argument, or the zone the move sends it to."""
        table, drops = self._table, dict[Node, list[Offer]]()
        targets = [target for target in table.below(DropTarget) if target.shown]
        for offer in (*self._matching(self.picks), *self._matching(self.picks, legal=False)):
            following = offer.picks[len(self.picks) :][:1]
            nodes: list[Node] = [n for n in self._nodes() if following and following[0] in picks_of(n)]
            nodes = nodes or [target for target in targets if offer.verb in target.accepts]
            if not nodes and not offer.reason and (preview := table.preview(offer.text)):
                moves = (
                    move for step in preview.steps for move in step.transfers if move.before == self.picks[0].value
                )
                nodes += [table.zones[move.target] for move in moves if move.target in table.zones][:1]
            for node in nodes:
                drops.setdefault(node, []).append(offer)
        return drops

    def _target_at(self, point: Vec) -> Node | None:
        if not self._table.tree.root.contains(point):
            return None
        return next((n for n in reversed(self._drops()) if n is not self._dragged and n.contains(point)), None)

    def _attended(self) -> Node | None:
        tree = self._table.tree
        return tree.focus.node if tree.focus.showing else self._hovered()

    def _hovered(self) -> Node | None:
        node, chooser = self._table.tree.pointer.hovered, self._table.chooser
        on_label = node and (node.freed or chooser in node.lineage()) and chooser.visible and not chooser.asking
        return chooser.subject if on_label else self._meant(node)

    def _meant(self, node: Node | None) -> Node | None:
        """The seat's area that a node lies in, where that can be picked next and the node itself can't."""
        area = next((above for above in node.lineage() if isinstance(above, SeatArea)), None) if node else None
        if area and node and not isinstance(node, Button) and not self._next_pick(node):
            return area if self._next_pick(area) or self._refusal(area) else node
        return node

    # Showing it

    def refresh(self, *, force: bool = False) -> None:
        """Make the glows, the lifted card and the chooser agree with the picks and the pointer."""
        table, attended = self._table, self._attended()
        if any(node.freed for node in self._picked):
            self.cancel()
        over = self._target_at(table.tree.pointer.position) if self._dragged else None
        near = self._picked[-1] if self._picked else attended
        focus, hovered = table.tree.focus, table.tree.pointer.hovered
        pointed = hovered if isinstance(hovered, MoveButton) and not focus.showing else attended
        lit = isinstance(pointed, MoveButton) or self._next_pick(pointed) is not None
        self.focus_misleads = lit and focus.node not in (attended, pointed) and not self.hint
        state = (self.picks, attended, pointed, over, self._dragged, near and near.global_rect)
        if state == self._seen and not force:
            return
        self._seen = state
        drops = self._drops() if self._dragged else {}
        self._glow(drops, over, attended)
        if self.picks != self._announced:
            self._announced = self.picks
            table.picked.emit(self.picks)
        offers = self._fill_chooser(near)
        if isinstance(pointed, MoveButton) and pointed.offer:
            offers = [pointed.offer]
        elif self._dragged:
            offers = drops[over] if over else []
        elif self.picks and (pick := self._next_pick(attended)):
            offers = self._matching((*self.picks, pick))
        highlighted = tuple(offer for offer in offers if not offer.reason)
        if highlighted != self._highlighted or force:
            self._highlighted = highlighted
            table.considered.emit(highlighted)

    def _glow(self, drops: dict[Node, list[Offer]], over: Node | None, attended: Node | None) -> None:
        table, lit = self._table, "target" if self.picks else "legal"
        open_drops = {node: offers[0] for node, offers in drops.items() if not offers[0].reason}
        for target in table.below(DropTarget):
            offer = open_drops.get(target)
            target.glow = ("picked" if target is over else "target") if offer else ""
            target.note = " · ".join(filter(None, (offer.label, table.describe(offer)))) if offer else ""
        for area in table.below(SeatArea):
            area.glow = ("picked" if area in (over, attended) else lit) if self._next_pick(area) else ""
            area.focusable = bool(area.glow)
        for zone in table.zones.values():
            nodes: list[ZoneNode | Card] = [zone, *zone.cards]
            for node in nodes:
                pick = self._next_pick(node)
                mine = pick is not None and (pick.kind is Kind.CARD) == isinstance(node, Card)
                reachable = node is zone or node in zone.reachable
                glow = lit if (mine and reachable) or node in open_drops else ""
                node.glow = "picked" if node in self._picked or (node is over and glow) else glow
                if isinstance(node, Card):
                    face_up = node.view is not None and node.view.face_up
                    node.focusable = reachable and (face_up or pick is not None or bool(zone.move))
                    node.autofocus = node.glow == "legal" or (node.focusable and zone.glow == "legal")
                    raised = node in self._picked or (node is attended and reachable and bool(pick or face_up))
                    node.raise_up(raised, in_front=bool(node.glow) or isinstance(zone, Hand))
            zone.focusable = not zone.cards and bool(zone.glow or zone.move)

    def _fill_chooser(self, near: Node | None) -> list[Offer]:
        """Lists the moves that no further click on the table would make. Returns all that are under thought."""
        chooser, first = self._table.chooser, picks_of(near)
        picks = self.picks or next(((pick,) for pick in first if self._matching((pick,))), tuple(first[:1]))
        offers = [*self._matching(picks), *self._matching(picks, legal=False)] if picks else []
        there = self.on_table() if offers else set()
        listed = {o.text: o for o in offers if o.picks == picks or o.picks[len(picks)] not in there}
        if near and listed and not self._dragged:
            chooser.subject = near
            chooser.open(list(listed.values()), len(picks), _resting_rect(near), asking=bool(self.picks))
        elif chooser.visible:
            chooser.close()
        return offers


def _seen_as(node: Node) -> list[Pick]:
    """What the player takes a node for: nothing yet, while its face is still turning up."""
    turning = isinstance(node, Card) and node.view is not None and node.view.face_up and node.turn <= 0.5
    return [] if turning else picks_of(node)


def _move_of(zone: ZoneNode) -> str:
    return zone.move or (zone.parent.move_of(zone) if isinstance(zone.parent, Spread) else "")


def _worth_browsing(zone: ZoneNode) -> bool:
    return len(zone.cards) > 1 and any(card.view and card.view.face_up for card in zone.cards)


def _resting_rect(node: Node) -> Rect:
    return node.resting_rect.grown(2) if isinstance(node, Card) else node.global_rect
