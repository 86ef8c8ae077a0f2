"""Making moves on a game's real table, by clicks."""

import math

from cardwright.app.assembly import assemble
from cardwright.app.match_screen import MatchScreen
from cardwright.play.session import Session, Steps
from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick
from cardwright.rules.views.viewer import offers_to, view_of
from cardwright.scene.node import Node
from cardwright.scene.pointer import OUTSIDE
from cardwright.table.controls import MoveButton, SeatArea
from cardwright.testing.hands import Hands


class Tabletop:
    """The table shows the session, and reports the moves chosen on it without playing them."""

    def __init__(self, session: Session) -> None:
        shell = assemble(session.registry)
        self._session, self._tree, self._hands = session, shell.tree, Hands(shell.tree)
        self._tree.speed = math.inf
        shell.open_match(session)
        assert isinstance(self._tree.scene, MatchScreen)
        self._table = self._tree.scene.table
        self._chosen: list[str] = []
        self._table.move_chosen.connect(self._chosen.append)
        self._tree.settle()

    def follow(self, steps: Steps) -> None:
        """Play a move's steps, and then turn the table to the seat that moves next."""
        match, seat = self._session.match, self._table.view.seat
        self._table.play(steps[seat], view_of(match, seat), offers_to(match, seat))
        self._tree.settle()
        if (mover := match.to_move) and mover != seat:
            self._table.jump(view_of(match, mover), offers_to(match, mover))
            self._tree.settle()

    def disagreement(self) -> str:
        """How the cards on the table differ from the match, if they do."""
        view = view_of(self._session.match, self._table.view.seat)
        for name, node in self._table.zones.items():
            if tuple(card.view for card in node.cards) != view.zones[name].cards:
                return f"the table shows other cards in {name} than the match has"
        return ""

    def can_make(self, text: str) -> bool:
        for offer in (offer for offer in self._table.offers if offer.text == text):
            self._chosen.clear()
            try:
                self._click_through(offer)
            except LookupError:  # one of its nodes is covered
                self._chosen.clear()
            self._hands.hover(OUTSIDE)
            if self._chosen == [text]:
                return True
            self._table.jump(self._table.view, self._table.offers)
        return False

    def close(self) -> None:
        self._tree.close()

    def _click_through(self, offer: Offer) -> None:
        for pick in (*offer.picks, None):
            buttons = (b for b in self._table.below(MoveButton) if b.offer and b.offer.text == offer.text)
            node: Node | None = next((button for button in buttons if button.shown and button.catches_pointer), None)
            node = node or (self._node_for(pick) if pick else None)
            node = node or next((zone for zone in self._table.zones.values() if zone.move == offer.text), None)
            if node is None or self._chosen:
                return
            self._hands.click(node)

    def _node_for(self, pick: Pick) -> Node | None:
        if pick.kind is Kind.CARD:
            return self._table.card_node(pick.value)
        if pick.kind is Kind.SEAT:
            return next((area for area in self._table.below(SeatArea) if area.seat == pick.value), None)
        return self._table.zones.get(pick.value) if pick.kind is Kind.ZONE else None
