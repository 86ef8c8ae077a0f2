"""What a bot is given."""

from collections.abc import Callable
from functools import cached_property

from cardwright.bots.planning import is_tableau
from cardwright.bots.trail import Trail
from cardwright.errors import PluginFault, Refused, fault
from cardwright.protocol.views import View
from cardwright.rules.chance import Chance
from cardwright.rules.match import Match
from cardwright.rules.views.redeal import Redealer
from cardwright.rules.views.viewer import view_of

RESIGN = "(resign)"  # no game's move can be spelt like this


class Decision:
    """One seat's choice among `legal`. A bot is a function of this, which returns one of those texts."""

    def __init__(self, match: Match, chance: Chance, trail: Trail | None = None) -> None:
        self.seat, self.seats, self.ruleset = match.to_move or 0, match.seats, match.ruleset
        self.trail = trail or Trail()
        self.legal = tuple(match.legal())
        self.chance = chance
        self._match = match

    @cached_property
    def view(self) -> View:
        """What the seat sees of the match."""
        return view_of(self._match, self.seat)

    def redeal(self) -> Match:
        """A match to try moves on: it agrees with what this seat knows, and invents the rest anew each time."""
        return self.redealer.deal(self.chance, Match)

    @cached_property
    def is_tableau(self) -> bool:
        return is_tableau(self._match)

    @property
    def is_of_a_number(self) -> bool:
        return any(picking.step for picking, _ in self._match.pickings())

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(self._match.spellings())

    @cached_property
    def redealer(self) -> Redealer:
        return Redealer(self._match, self.seat)


Bot = Callable[[Decision], str]


def decide(name: str, bot: Bot, match: Match, seed: int, move_number: int, trail: Trail | None = None) -> str:
    """A bot's move. Its chance is its own, and the same whenever the match comes to this point."""
    if trail:
        trail.arrive(match, move_number)
    decision = Decision(match, Chance(Chance(f"{seed}/bot/{move_number}").seed()), trail)
    try:
        choice = bot(decision)
    except PluginFault:
        raise
    except (Exception, SystemExit) as error:
        mods = " and ".join(match.ruleset.changers)  # a game's own bot may not expect their changes
        raise fault(f"The bot {name}, with the mod {mods} in play," if mods else f"The bot {name}", error) from None
    if choice == RESIGN and len(match.seats) == 1:
        return RESIGN
    try:
        return choice if type(choice) is str and choice in decision.legal else match.parse(str(choice))[0]
    except Refused as refusal:
        raise PluginFault(f"The bot {name} chose {choice!r}, which is refused. {refusal}") from None
