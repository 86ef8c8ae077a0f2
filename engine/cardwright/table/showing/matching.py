"""Matching a table's nodes to the match's zones, moves and stats. Whatever has no node goes to the tray."""

import re
from dataclasses import replace

from cardwright.errors import BadFile, suggest
from cardwright.protocol.patterns import check_patterns
from cardwright.protocol.views import plain
from cardwright.scene import Node, Sound
from cardwright.table.base import TableBase
from cardwright.table.cards.zones import ZoneNode
from cardwright.table.nodes.controls import DropTarget, MoveButton
from cardwright.table.nodes.tray import Tray
from cardwright.table.picking.selection import Selection
from cardwright.table.spread.spread import Spread


def check_names(table: TableBase) -> None:
    """Refuse a scene that names a move or a component which the rules lack."""
    host = table.host
    named: list[tuple[str, list[str]]] = [(table.where("move_icons"), list(table.move_icons))]
    for node in table.walk():
        if isinstance(node, MoveButton | ZoneNode):
            named.append((node.where("move"), node.move.split()[:1]))
        elif isinstance(node, DropTarget):
            named.append((node.where("accepts"), list(node.accepts)))
    for where, verbs in named:
        for verb in verbs:
            if plain(verb) not in map(plain, host.verbs):
                raise BadFile(f"{where}: there is no move '{verb}'. {suggest(verb, host.verbs)}")
    for tag in (key for key in table.faces.keys() - set(host.tags.values()) if "." in key):  # else a card's name
        raise BadFile(f"{table.where('faces')}: there is no component '{tag}'. {suggest(tag, host.tags.values())}")
    check_patterns(table.event_sounds, host.tags, table.where("event_sounds"))
    for path in (path for path in table.event_sounds.values() if path and ":" not in path):
        table.get(path, Sound)


def find_zones(table: TableBase) -> dict[str, ZoneNode]:
    view, declared = table.view, [node for node in table.below(ZoneNode) if not isinstance(node.parent, Spread)]
    for node in declared:
        if node.zone not in view.zones and not node.optional:
            raise BadFile(
                f"{node.where('zone')}: the match has no zone '{node.zone}'. "
                f"{suggest(node.zone, view.zones)} If it may be missing, add optional = true."
            )
    for spread in table.below(Spread):
        spread.adopt(view, {node.zone for node in declared}, table.title)
    nodes = [*(node for node in table.below(ZoneNode) if node.visible), *declared]
    return {node.zone: node for node in nodes if node.zone in view.zones}


def bind_moves(table: TableBase, tray: Tray, selection: Selection, *, steps_remain: bool) -> None:
    """Give the scene's buttons their moves, and the tray whatever is left."""
    view, nodes, own = table.view, table.below(Node), {*tray.walk(), *selection.chooser.walk()}
    buttons = [node for node in nodes if isinstance(node, MoveButton) and node not in own]
    offers = {plain(offer.text): offer for offer in reversed(table.offers)}
    for button in buttons:
        button.offer = offers.get(plain(button.move))
        button.invalidate()
    movers: list[MoveButton | ZoneNode] = [*buttons, *table.zones.values()]
    bound = {plain(node.move) for node in movers if node.shown}
    there, gathering = selection.on_table(), selection.gathering
    in_hand = [*gathering.waiting(), *(o for o in selection.offers if gathering.handles or not o.reason)]
    loose = {
        offer.text: offer
        for offer in in_hand
        # While steps remain, a move's card may simply not have arrived yet.
        if plain(offer.text) not in bound and not (offer.picks and steps_remain)
    }
    no_room = any(spread.is_tableau for spread in table.below(Spread))
    for offer in selection.matching(()):
        if offer.picks and offer.picks[0] in there and (no_room or offer.text not in loose or loose[offer.text].picks):
            loose.pop(offer.text, None)
    expressions = " ".join({binding.expression for node in nodes for binding in node.tree_state.bindings})
    shown = {*table.shown_stats, *re.findall(r"\bstats\.(\w+)", expressions)}
    tray.fill(
        view if table.offers and not re.search(r"\bprompt\b", expressions) else replace(view, prompt=""),
        [stat for stat in view.stats if stat not in shown],
        [zone for zone in view.zones if zone not in table.zones],
        list(loose.values()),
    )
