"""Making moves on a game's real table, by clicks."""

import math

from cardwright.app.main import assemble
from cardwright.app.screens.match import MatchScreen
from cardwright.desktop.platform import Windowless
from cardwright.play.hosting.host import Host
from cardwright.protocol.values import Kind
from cardwright.protocol.views import Offer, Pick
from cardwright.protocol.wire import settle
from cardwright.rules.views.viewer import view_of
from cardwright.scene import Node, Vec
from cardwright.scene.input.pointer import OUTSIDE
from cardwright.table import MoveButton
from cardwright.table.nodes.numbers import NumberPicker
from cardwright.table.picking.gathering import cards_of, gathers
from cardwright.table.picking.selection import Selection
from cardwright.testing.hands import Hands


class Tabletop:
    """The table shows a match from the far end of a wire, and reports the moves chosen on it without playing them."""

    def __init__(self, host: Host, phone: Vec | None = None) -> None:
        """On a `phone` of this size, it taps."""
        shell = assemble(host.session.registry, Windowless())
        self._session, self._tree, self._hands = host.session, shell.tree, Hands(shell.tree)
        self._tree.speed, self._phone = math.inf, phone
        if phone:
            self._tree.resize(phone)
        shell.open_match(host)
        assert isinstance(self._tree.scene, MatchScreen)
        self._screen, self._table = self._tree.scene, self._tree.scene.table
        self._chosen: list[str] = []
        self._table.move_chosen.connect(self._chosen.append)
        self._settle()

    def follow(self) -> None:
        """Show the move that has been made, and then turn the table to the seat that moves next."""
        screen = self._screen
        self._settle()
        if (mover := screen.connection.view.to_move) and mover != screen.viewer:
            screen.listen_to(screen.host.connect(mover))
            screen.show_afresh()
            self._settle()

    def _settle(self) -> None:
        self._tree.settle()
        while self._screen.connection.busy:
            settle(self._screen.connection)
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
            made = self._chosen == [text]
            if not made or self._table.gathered_offers:
                self._table.jump(self._table.view, self._table.offers)
                self._tree.settle()
            if made:
                return True
        return False

    def close(self) -> None:
        self._tree.close()

    def _click_through(self, offer: Offer) -> None:
        table, selection = self._table, Selection(self._table, self._table.chooser)
        picks = table.ways(offer)[0] if table.is_default_table or offer.click else offer.picks
        if gathers(offer) and offer.choosing:
            picks = (*(Pick(Kind.CARD, card) for card in cards_of(offer)), *offer.choosing.picks)
        node: Node | None = None
        for pick in (*picks, None):
            again = node if self._phone else None  # the first tap may only have shown what it would do
            for picker in table.below(NumberPicker):
                if (number := picker.number_of(offer.text)) is not None:
                    picker.choose(number)
            buttons = (b for b in table.below(MoveButton) if b.offer and b.offer.text == offer.text)
            node = next((button for button in buttons if button.shown and button.catches_pointer), None)
            node = node or (selection.node_for(pick) if pick else None)
            node = node or next((zone for zone in table.zones.values() if zone.move == offer.text), again)
            if node is None or self._chosen:
                return
            (self._hands.tap if self._phone else self._hands.click)(node)
