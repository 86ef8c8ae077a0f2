"""Offered moves, their text form, and the reasons for refusing one."""

from difflib import get_close_matches
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cardwright.errors import PluginFault, as_id, suggest
from cardwright.rules.state import TABLE, Paused, Result, Turn
from cardwright.rules.values import Kind, arguments_of

if TYPE_CHECKING:
    from cardwright.rules.match import Match


Offers = tuple[tuple[Any, ...], list[tuple[Any, object]]]  # the legal moves, and those vetoed with their reasons


def gather(match: "Match") -> Offers:
    table, ruleset = match._rows[TABLE], match.ruleset
    if Result in table:
        return (), []
    if paused := Paused in table:
        asked = table[Paused].asked
        systems, seat = ruleset.systems("offer", type(asked.question)), asked.seat
    else:
        systems, seat = ruleset.offering, table[Turn].seat
    legal, vetoed, known = [], [], ruleset.vetoes
    for system in systems:
        veto = None  # a fault is blamed on whichever of these two is running
        for move in (system.run(match, seat, asked.question) if paused else system.run(match, seat)) or ():
            vetoes = known.get(type(move))
            if vetoes is None or match._checking:
                veto = None
                match._registered(move)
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


def spell(match: "Match", move: Any) -> str:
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


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A typed move without its differences of case, spacing and hyphens."""
    return " ".join(as_id(text).split())


def explain(match: "Match", text: str) -> str:
    """Why `text` is not a legal move. Built from the offers and the game's own reasons, never from hidden cards."""
    if match.result:
        return "The match is over."
    typed = plain(text)
    for move, reason in match.vetoed():
        if plain(spell(match, move)) == typed:
            return reason
    legal = list(match.legal())
    if not legal:
        return "The rules offer no move here, although the match is not over."
    choices = f"You can play: {', '.join(legal[:12])}{', ...' if len(legal) > 12 else '.'}"
    if not typed:
        return f"That line holds no move. {choices}"
    with match.guarded():
        for system in match.ruleset.systems("explain"):
            if reason := system.run(match, typed.split()):
                return str(reason)
    verb, _, arguments = typed.partition(" ")
    verbs = [shape.verb for shape in match.ruleset.shapes("move")]
    shown = " ".join(text.split())[:80]
    if verb not in map(plain, verbs):
        close = get_close_matches(verb[:100], verbs, n=1)
        return f"There is no move '{shown}'. {suggest(verb, verbs) if close else choices}"
    if others := [other for other in legal if arguments and plain(other).partition(" ")[2] == arguments]:
        return f"You can't {shown}. Did you mean '{' or '.join(others)}'?"
    return f"You can't {shown} now. {choices}"
