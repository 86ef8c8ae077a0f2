"""Offered moves, and their text form."""

from typing import Any

from cardwright.errors import PluginFault
from cardwright.protocol.events import Result
from cardwright.protocol.values import Kind, arguments_of
from cardwright.rules.board.zones import Board
from cardwright.rules.state import TABLE, Paused, Turn

Offers = tuple[tuple[Any, ...], list[tuple[Any, object]]]  # the legal moves, and those vetoed with their reasons


def gather(match: Board) -> Offers:
    table, ruleset = match.world.rows[TABLE], match.ruleset
    if Result in table:
        return (), []
    if paused := Paused in table:
        asked = table[Paused].asked
        systems, seat = ruleset.systems("offer", type(asked.question)), asked.seat
    else:
        systems, seat = ruleset.offering, table[Turn].seat
    legal, vetoed, known, checking = [], [], ruleset.vetoes, match.world.checking
    for system in systems:
        veto = None  # a fault is blamed on whichever of these two is running
        for move in (system.run(match, seat, asked.question) if paused else system.run(match, seat)) or ():
            vetoes = known.get(type(move))
            if vetoes is None or checking:
                veto = None
                match.validated(move)
                if vetoes is None:  # withdrawn by a mod
                    continue
            for veto in vetoes:
                if reason := veto.run(match, move):
                    if reason is True:
                        raise PluginFault(f"{veto.described} returned True. Return the reason, for players to read.")
                    vetoed.append((move, reason))
                    break
            else:
                legal.append(move)
    return tuple(legal), vetoed


def spell(match: Board, move: Any) -> str:
    """A move's text form. A card that the mover can't see is spelt by its place, as `hand_2#1`."""
    shape = move.__cardwright__
    if shape.words:
        return " ".join([shape.verb, *map(str, shape.words(move, match))])
    if not shape.kinds:
        return shape.verb  # type: ignore[no-any-return]
    words = [shape.verb]
    for kind, value in arguments_of(move):
        if kind is not Kind.CARD:
            words.append(str(value))
        elif match.sees(match.to_move or 0, value):
            words.append(match.name(value))
        else:
            zone = match.zone_of(value)
            words.append(f"{zone}#{match.cards(zone).index(value) + 1}")
    return " ".join(words)
