"""Choosing a move. Each is made on the real rules, so a mod's effects count; the model plays on from there."""

import math
from collections.abc import Collection
from contextlib import suppress
from heapq import nlargest

from cardwright import Card, Decision, Match, PluginFault
from scoundrel.expert.judgement import judge
from scoundrel.expert.model import (
    MONSTER,
    OTHER,
    POTION,
    UNUSED,
    WEAPON,
    Dungeon,
    Piece,
    Position,
    Terms,
    enter,
    escaped,
    exits,
)
from scoundrel.rules import components
from scoundrel.rules.events import Avoid, Drink, Equip, Fight, Slay
from scoundrel.rules.values import health, max_health, room_size, value, weapon_reach

_WON, _LOST = 1e6, -1e6
_BEAM_WIDTHS = (1, 4, 16)
_ROLES = {components.Monster: MONSTER, components.Weapon: WEAPON, components.Potion: POTION}
_OWN_MOVES = (Avoid, Drink, Equip, Fight, Slay)


def expert(decision: Decision) -> str:
    if len(decision.legal) == 1:
        return decision.legal[0]
    worth = dict.fromkeys(decision.legal, -math.inf)
    ends: dict[Position, str] = {}
    with decision.redeal() as match:
        terms, start, room = terms_of(match), match.snapshot(), match.cards(components.ROOM)
        known = {card for card in room + match.cards(components.DUNGEON) if match.knows(decision.seat, card)}
        in_order = known.issuperset(match.cards(components.DUNGEON))
        position = read(match, known)
        # A mod's move comes last, and counts only if it changes something: otherwise it could be chosen for ever.
        legal = sorted(match.legal().items(), key=lambda pair: not isinstance(pair[1], _OWN_MOVES))
        for text, move in (pair for pair in legal if pair[0] in worth):
            with suppress(PluginFault), match.guarded():  # it is reported if the move is ever really made
                match.advance(move)
                if match.result:
                    worth[text] = (2 * _WON if match.result.winners else 2 * _LOST) + match.score(decision.seat)
                elif isinstance(move, _OWN_MOVES) or read(match, known) != position:
                    worth[text] = _LOST + health(match)
                    for end in _ends(match, terms, room, known):
                        ends.setdefault(end, text)
            match.restore(start)
    for end, text in ends.items():
        worth[text] = max(worth[text], _worth(end, terms))
    best = max((text for text, _ in legal if text in worth), key=worth.__getitem__, default=decision.legal[0])
    return (in_order and worth[best] < _WON and _solve(ends, terms)) or best


def terms_of(match: Match) -> Terms:
    slays_equal, full_clear = match.options["weapon_rule"] == "lower_or_equal", match.options["ending"] == "full_clear"
    return Terms(max_health(match), room_size(match), slays_equal, full_clear)


def read(match: Match, known: Collection[Card], undealt: tuple[Card, ...] = ()) -> Position:
    """The position, with the room's `undealt` cards put back on the dungeon."""
    cards = undealt + match.cards(components.DUNGEON)[::-1]
    unknown = max((depth for depth, card in enumerate(cards, 1) if card not in known), default=0)
    pieces = [_piece(match, card) for card in cards]
    room, weapon, reach = match.get(match.table, components.Room), match.top(components.WEAPON), weapon_reach(match)
    return Position(
        room=tuple(_piece(match, card) for card in match.cards(components.ROOM) if card not in undealt),
        dungeon=Dungeon((*sorted(pieces[:unknown]), *pieces[unknown:]), unknown),
        health=health(match),
        weapon=0 if weapon is None else max(value(match, weapon), 0),
        reach=0 if weapon is None else UNUSED if reach is None else reach,
        drunk=room.potions > 0,
        may_avoid=not (room.after_avoiding or room.faced) and len(match.cards(components.ROOM)) >= room_size(match),
    )


def _piece(match: Match, card: Card) -> Piece:
    role = next((role for kind, role in _ROLES.items() if match.find(card, kind)), OTHER)
    return Piece(role, max(value(match, card), 0))


def _ends(match: Match, terms: Terms, room_before: tuple[Card, ...], known: Collection[Card]) -> list[Position]:
    """Where the room can end, after a move. If the move ended it, the next room is a guess, and so is put back."""
    room, cards = match.get(match.table, components.Room), match.cards(components.ROOM)
    if room.faced or cards == room_before:
        return exits(read(match, known)._replace(may_avoid=False), terms)
    return [read(match, known, tuple(card for card in cards if room.after_avoiding or card not in room_before))]


def _worth(end: Position, terms: Terms) -> float:
    return _WON + end.health if escaped(end, terms) else judge(end, terms)


def _solve(ends: dict[Position, str], terms: Terms) -> str | None:
    """The first move of a win through a dungeon whose order is known, by beam searches that widen until one does."""
    worth: dict[Position, float] = {}
    following: dict[Position, list[Position]] = {}
    for width in _BEAM_WIDTHS:
        lines = ends  # from where a line has got to, to its first move
        while lines:
            worth |= {end: _worth(end, terms) for end in lines if end not in worth}
            beam = nlargest(width, lines, key=worth.__getitem__)
            if escaped(beam[0], terms):
                return lines[beam[0]]
            following |= {end: exits(enter(end, terms), terms) for end in beam if end not in following}
            lines = {after: lines[end] for end in reversed(beam) for after in following[end]}
    return None
