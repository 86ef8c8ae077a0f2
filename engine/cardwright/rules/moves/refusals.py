"""Why a typed move is refused."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

from cardwright.errors import suggest
from cardwright.protocol.views import plain
from cardwright.rules.board.sight import Board
from cardwright.rules.moves.offers import spell


def explain(match: Board, text: str, legal: Sequence[str], vetoed: Iterable[tuple[Any, str]]) -> str:
    """Built from the offers and the game's own reasons, never from hidden cards."""
    if match.result:
        return "The match is over."
    typed = plain(text)
    for move, reason in vetoed:
        if plain(spell(match, move)) == typed:
            return reason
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
