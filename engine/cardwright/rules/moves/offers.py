"""Offered moves, and their text form."""

from typing import Any

from cardwright.errors import PluginFault
from cardwright.protocol.events import Result
from cardwright.protocol.values import Kind
from cardwright.rules.board.sight import Board
from cardwright.rules.moves.picking import Picking, card_word
from cardwright.rules.state import TABLE, Paused, Turn

_CARD = Kind.CARD  # an enum's members are slow to look up
Pickings = tuple[tuple[Picking, list[Any]], ...]  # each with its legal answers
Offers = tuple[tuple[Any, ...], list[tuple[Any, object]], Pickings]  # legal moves, and vetoed ones with their reasons


def gather(match: Board, *, first: bool = False) -> Offers:
    """With `first`, it may stop at the first legal move."""
    table, ruleset = match.world.rows[TABLE], match.ruleset
    if Result in table:
        return (), [], ()
    if paused := Paused in table:
        asked = table[Paused].asked
        systems, seat = ruleset.systems("offer", type(asked.question)), asked.seat
    else:
        systems, seat = ruleset.offering, table[Turn].seat
    legal, vetoed, world = [], [], match.world
    pickings: Pickings = ()
    checking = world.checking
    for system in systems:
        veto, world.vetoes = None, ruleset.vetoes  # a fault is blamed on whichever of these two is running
        for move in (system.run(match, seat, asked.question) if paused else system.run(match, seat)) or ():
            vetoes = world.vetoes.get(type(move))
            if vetoes is None or checking:
                veto = None
                if type(move) is Picking:
                    if answers := [answer for answer in move.answers() if not refusal(match, answer)]:
                        legal += answers
                        pickings += ((move, answers),)
                    continue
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
                if first:
                    return (move,), [], ()
    return tuple(legal), vetoed, pickings


def refusal(match: Board, move: object) -> str:
    """Why one of a picking's answers is refused, if it is."""
    if (vetoes := match.ruleset.vetoes.get(type(match.validated(move)))) is None:
        return "A mod has taken that move away."
    return next((str(reason) for veto in vetoes if (reason := veto.run(match, move))), "")


def spell(match: Board, move: Any) -> str:
    """A move's text form. A card that the mover can't see is spelt by its place, as `hand_2#1`."""
    shape = move.__cardwright__
    if shape.words:
        return " ".join([shape.verb, *map(str, shape.words(move, match))])
    text: str = shape.verb
    for name, kind in shape.kinds.items():
        field = getattr(move, name)
        for value in field if type(field) is tuple else (field,):
            if value is not None:
                text = f"{text} {card_word(match, value) if kind is _CARD else value!s}"
    return text
