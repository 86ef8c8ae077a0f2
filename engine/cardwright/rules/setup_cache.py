"""What every deal shares: the match after its first set-up systems that neither roll nor emit. Playouts start there."""

from collections.abc import Callable, Mapping
from typing import Any

from cardwright.errors import BadCall
from cardwright.protocol.events import Setup
from cardwright.rules.board.queue import EventQueue
from cardwright.rules.board.sight import Board
from cardwright.rules.board.world import MatchWorld
from cardwright.rules.state import TABLE, Dice
from cardwright.rules.wiring.ruleset import Ruleset

Options = Mapping[str, Any]
Opening = tuple[MatchWorld, range, int]  # the seats, and how many of the systems have run


def shared_opening(ruleset: Ruleset, options: Options, blank: Callable[[Ruleset, Options], Board]) -> Opening:
    known = ruleset.openings
    if (key := None if options is ruleset.defaults else tuple(options.items())) not in known:
        known[key] = _lay_out(blank(ruleset, options))
    return known[key]  # type: ignore[no-any-return]


def _lay_out(match: Board) -> Opening:
    altering, systems = match.ruleset.handlers.get(Setup, (0, ()))
    world, step = match.world.copy(), 0
    for system in systems if not altering else ():
        queue = match.world.queue = EventQueue([], (), None)
        with match.guarded((BadCall,)):
            system.run(match, Setup())
        if match.get(TABLE, Dice).counters or not queue.is_untouched:
            break
        world, step = match.world.copy(), step + 1
    return world, match.seats, step
