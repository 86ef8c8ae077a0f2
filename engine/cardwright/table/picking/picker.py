"""Turning input into picks."""

import math
from collections.abc import Callable
from functools import partial

from cardwright.protocol.views import Offer, Pick
from cardwright.scene import InputEvent, Interrupted, Node, PointerMoved, PointerPressed, PointerReleased, is_action
from cardwright.scene.geometry import Vec
from cardwright.table.base import TableBase
from cardwright.table.cards.card import Card
from cardwright.table.cards.zones import Pile, Row, ZoneNode
from cardwright.table.nodes.controls import MoveButton
from cardwright.table.picking.highlights import Highlights
from cardwright.table.picking.selection import Selection, focus_on, picks_of

_DRAG_DISTANCE = 7


class Picker:
    def __init__(
        self, table: TableBase, selection: Selection, highlights: Highlights, rebind: Callable[[], None]
    ) -> None:
        self._table, self._selection, self._highlights = table, selection, highlights
        self._rebind = rebind
        self._pressed_as: list[Pick] = []
        self._press_at: Vec = (0, 0)
        self._grip: Vec = (0, 0)
        self._doubled = False
        self._previewed: list[Pick] = []  # what a finger has tapped once

    def react(self, event: InputEvent) -> bool:
        selection = self._selection
        tree = self._table.tree
        if isinstance(event, PointerPressed):
            return self._press(event, selection.hovered())
        if isinstance(event, PointerMoved) and selection.pressed:
            self._drag(event.position)
        elif isinstance(event, PointerReleased) and event.button == "left" and selection.pressed:
            node, selection.pressed = selection.pressed, None
            if selection.dragged:
                self._drop(event.position)
            elif self._doubled:
                self._play_quickest()
            elif self._reaches(node, event.position):
                self._tap(node, self._pressed_as)
        elif is_action(event, "back") and selection.gathering.handles and not selection.picks:
            selection.clear()
            self._rebind()
        elif step := is_action(event, "card_right") - is_action(event, "card_left"):
            card = selection.attended()
            if isinstance(card, Card) and (row := _arrangeable(card)):
                row.rearrange(card, row.place_of(card) + step)
        elif isinstance(event, Interrupted) or (is_action(event, "back") and selection.picks):
            origin = selection.picked[0] if selection.picked else None
            selection.cancel()
            if origin and tree.focus.showing:
                origin.grab_focus()
        elif is_action(event, "accept") and tree.focus.node and picks_of(tree.focus.node):
            node = selection.meant(tree.focus.node) or tree.focus.node
            if not self._table.focus_misleads:
                self._tap(node, _seen_as(node))
        elif is_action(event, "inspect") and picks_of(selection.attended()):
            self._inspect(selection.attended())
        else:
            return False
        return True

    def _press(self, event: PointerPressed, node: Node | None) -> bool:
        selection = self._selection
        if event.button != "left" and selection.busy and not event.touch:
            selection.cancel()
        elif event.button != "left":
            self._inspect(node)
        elif node and picks_of(node):
            self._doubled = event.repeat and node in selection.picked  # a double click doesn't put it back
            selection.pressed, self._pressed_as = node, _seen_as(node)
            self._press_at, center = event.position, node.global_rect.center
            self._grip = (center[0] - event.position[0], center[1] - event.position[1])
        elif node is not selection.chooser:
            self._previewed = []
            selection.cancel()
            self._table.skip_then()
        return True

    def _reaches(self, node: Node, point: Vec) -> bool:
        chooser = self._selection.chooser
        return node.contains(point) or (chooser.visible and chooser.subject is node and chooser.contains(point))

    def _inspect(self, node: Node | None) -> None:
        zone = node.parent if isinstance(node, Card) else node
        if isinstance(zone, ZoneNode) and zone.stacked and _worth_browsing(zone):
            self._table.browse(zone.zone)
        elif isinstance(node, Card) and node.view and node.view.face_up:
            self._table.enlarge(node.view)

    def _tap(self, node: Node, seen: list[Pick]) -> None:
        self._table.skip_then(partial(self._take_tap, node, seen))

    def _take_tap(self, node: Node, seen: list[Pick]) -> None:
        """If the node is no longer what the player saw, skipping the animation was all that the tap did."""
        selection = self._selection
        table = self._table
        if not seen or picks_of(node) != seen:
            table.tree.presses.spend()
            return
        if (not selection.picks and self._gather(node)) or self._preview(node) or self._pick(node):
            return
        if selection.gathering.handles and isinstance(node, Card) and not selection.picks:
            table.refuse("That card can't go with those you have picked.", node)
            return
        if selection.picks:
            refused, again = selection.refusal(node), node in selection.picked
            starts_another = table.is_default_table and any(selection.matching((pick,)) for pick in seen)
            if not refused or starts_another or (again and table.is_default_table):
                selection.cancel()
                if again or self._preview(node) or self._pick(node):
                    return
        zone = node.parent if isinstance(node, Card) else node
        if reason := selection.refusal(node):
            table.refuse(reason, node)
        elif isinstance(zone, ZoneNode) and zone.move:
            table.submit(zone.move)
        elif isinstance(zone, ZoneNode) and zone.cards and zone.zone in table.view.zones:
            self._nothing_to_play(node, zone)

    def _preview(self, node: Node) -> bool:
        """A finger can't hover, so its first tap only shows what the move would do. Returns whether that was all."""
        selection, tree, before = self._selection, self._table.tree, self._previewed
        pick, is_plain = selection.next_pick(node), bool(selection.picks) and self._table.is_default_table
        plays = pick and selection.settled_by((*selection.picks, pick))
        waits = tree.pointer.is_touch and not tree.focus.showing and plays and not is_plain and before != picks_of(node)
        self._previewed = picks_of(node) if waits else []
        return bool(waits)

    def _gather(self, node: Node) -> bool:
        """Add a card to those gathered, or put it back. The keyboard goes on to the button once they are enough."""
        table, gathering = self._table, self._selection.gathering
        if not (gathering.holds(node) or gathering.takes(node)):
            return False
        gathering.toggle(node)
        self._rebind()
        if table.tree.focus.showing and not any(map(gathering.takes, self._selection.nodes())):
            ready = [b for b in table.below(MoveButton) if b.offer in table.gathered_offers and b.state != "disabled"]
            focus_on(ready[0] if ready else node)
            table.tree.presses.lead_on()
        return True

    def _play_quickest(self) -> bool:
        if offer := self._selection.quickest():
            self._table.submit(offer.text)
        return offer is not None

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
        selection = self._selection
        pick = selection.next_pick(node)
        if pick is None:
            return False
        selection.add(pick, node)
        if offer := selection.settled_by(selection.picks):
            self._table.submit(offer.text)
        elif self._table.tree.focus.showing:
            last = self._follow_hint()
            self._highlights.refresh()
            buttons = sorted(selection.chooser.buttons, key=lambda button: button.move != self._table.hinted_move)
            targets = [other for other in selection.nodes() if other.focusable and selection.next_pick(other)]
            if self._table.is_default_table and (quick := selection.quickest()):  # so that Enter again plays it
                targets = [selection.node_for(quick.picks[-1]) or node]
            focus_on(last or next(iter([*buttons, *targets]), node))
            self._table.tree.presses.lead_on()
        return True

    def _follow_hint(self) -> Node | None:
        """Having begun the hinted move, take all but its last step. Returns that, unless it is in the chooser."""
        selection = self._selection
        way = self._table.hinted.picks if self._table.hinted else ()
        while way[: len(selection.picks)] == selection.picks != way and (
            node := selection.node_for(way[len(selection.picks)])
        ):
            picks = way[: len(selection.picks) + 1]
            if selection.settled_by(picks):
                return node
            selection.add(picks[-1], node)
        return None

    def _drag(self, point: Vec) -> None:
        selection = self._selection
        card = selection.pressed
        if selection.dragged is None:
            if not isinstance(card, Card) or math.dist(point, self._press_at) < _DRAG_DISTANCE:
                return
            earlier, selection.picks = selection.picks, ()
            if (pick := self._lifts(card)) is None or not isinstance(zone := card.parent, ZoneNode):
                selection.picks = earlier
                return
            selection.dragged, selection.picks, selection.picked = card, (pick,), [card]
            card.followers = zone.carried_with(card)
        selection.dragged.drag_to((point[0] + self._grip[0], point[1] + self._grip[1]))

    def _lifts(self, card: Card) -> Pick | None:
        """On the default table a card lifts even if it has nowhere to go, to be told why or to be rearranged."""
        selection, picks = self._selection, picks_of(card)
        if card not in getattr(card.parent, "reachable", ()):
            return None
        is_tried = self._table.is_default_table and selection.matching((picks[0],), legal=False)
        if is_tried or _arrangeable(card) or selection.gathering.takes(card) or selection.gathering.holds(card):
            return picks[0]
        return selection.next_pick(card)

    def _drop(self, point: Vec) -> None:
        selection = self._selection
        card, target = selection.dragged, selection.target_at(point)
        offers = selection.drops().get(target, []) if target else []
        self._table.skip_then(partial(self._take_drop, card, target, offers, point))

    def _take_drop(self, card: Card | None, target: Node | None, offers: list[Offer], point: Vec) -> None:
        selection = self._selection
        legal = [offer for offer in offers if not offer.reason]
        selection.dragged, selection.dropped = None, card
        if picks_of(card) != self._pressed_as:
            selection.cancel()
        elif (
            card
            and not legal
            and (row := _arrangeable(card))
            and row.global_rect.grown(row.card_width / 2).contains(point)
        ):
            selection.cancel()
            x = card.global_rect.center[0]
            row.rearrange(card, sum(other.resting_rect.center[0] < x for other in row.cards if other is not card))
        elif card and not legal and selection.gathering.takes(card) and self._table.tree.root.contains(point):
            selection.cancel()
            self._gather(card)
        elif len(legal) == 1 and legal[0].picks == selection.picks:
            self._table.submit(legal[0].text)
        elif target and legal:
            self._pick(target)  # or, where several moves end in one place, the chooser asks which
        else:
            selection.cancel()
            if offers:
                self._table.refuse(offers[0].reason)
        if not self._table.playing:
            selection.return_dropped()


def _seen_as(node: Node) -> list[Pick]:
    """What the player takes a node for: nothing yet, while its face is still turning up."""
    turning = isinstance(node, Card) and node.view is not None and node.view.face_up and node.turn <= 0.5
    return [] if turning else picks_of(node)


def _arrangeable(card: Card) -> Row | None:
    row = card.parent
    return row if isinstance(row, Row) and row.arrangeable and card in row.cards and len(row.cards) > 1 else None


def _worth_browsing(zone: ZoneNode) -> bool:
    return len(zone.cards) > 1 and any(card.view and card.view.face_up for card in zone.cards)
