"""The moves of a fight, and all that happens in one. An event's own systems make the change that it tells of."""

from typing import Any

from cardwright.kit.effects.data import RESOURCES, STATUSES, Effect, Origin
from cardwright.kit.effects.state import Combatant, holder_of
from cardwright.protocol.values import Card, event, move
from cardwright.rules.match import Match


@move(usage="CARD [TARGET]", log="")
class Play:
    """Pay for a card and resolve its effects. Its target is an enemy's position, `self`, or `ally` and a position."""

    card: Card
    target: Card | None = None

    def words(self, match: Match) -> list[object]:
        if not self.target:
            return [match.name(self.card)]
        target, holder = match.get(self.target, Combatant), holder_of(match, self.card)
        if holder is None or target.side != match.get(holder, Combatant).side:
            return [match.name(self.card), target.position]
        return [match.name(self.card), *(["self"] if self.target == holder else ["ally", target.position])]


@move(log="{card} is discarded.")
class Discard:
    """Give up a card from your hand, when an effect asks for one."""

    card: Card


@event
class Discarding:
    """The question that `Discard` answers."""

    who: Card


@event
class TurnStarted:
    """Emitted by the game."""

    who: Card


@event
class TurnEnded:
    """Emitted by the game."""

    who: Card


@event
class CardPlayed:
    """A card has been paid for."""

    who: Card
    card: Card
    target: Card | None = None

    def log_line(self, _: Match, said: Any) -> str:
        return f"{said.who} plays {said.card}" + (f" on {said.target}." if self.target else ".")


@event
class Triggered:
    """A trigger fires."""

    holder: Card
    title: str
    effects: tuple[Effect, ...]
    origin: Origin

    def log_line(self, _: Match, said: Any) -> str:
        return f"{said.title} takes effect." if self.title and not self.origin.status else ""


@event
class Resolving:
    """One effect finds its targets and its amount."""

    effect: Effect
    origin: Origin


@event
class Hit:
    """Damage is on its way, and has yet to meet the target's guards. A `direct` hit passes those against attacks."""

    source: Card | None
    target: Card
    amount: int
    direct: bool = False
    status: str = ""  # the one that deals it


@event
class Guarded:
    """A status stops some of a hit, at a cost of `spent` stacks."""

    target: Card
    status: str
    amount: int
    spent: int

    def log_line(self, match: Match, said: Any) -> str:
        return f"{said.target}'s {match.content(STATUSES)[self.status].title} stops {said.amount} damage."


@event
class Damaged:
    """Health falls, and nothing guards against it any more."""

    source: Card | None
    target: Card
    amount: int
    status: str = ""

    def log_line(self, match: Match, said: Any) -> str:
        cause = f" to {match.content(STATUSES)[self.status].title}" if self.status else ""
        return f"{said.target} loses {said.amount} HP{cause}."


@event(log="{target} regains {amount} HP.")
class Healed:
    """Health rises."""

    target: Card
    amount: int


@event
class Died:
    """A combatant's health has reached 0. The game decides what becomes of it."""

    target: Card
    source: Card | None = None


@event
class StatusGained:
    """Stacks of a status are added."""

    target: Card
    status: str
    stacks: int = 1

    def log_line(self, match: Match, said: Any) -> str:
        count = f"{said.stacks} " if match.content(STATUSES)[self.status].stacks else ""
        return f"{said.target} gains {count}{match.content(STATUSES)[self.status].title}."


@event
class StatusLost:
    """Stacks of a status are removed, or it runs out."""

    target: Card
    status: str
    stacks: int


@event
class Resisted:
    """A status is not gained, because another prevents it."""

    target: Card
    status: str
    by: str

    def log_line(self, match: Match, said: Any) -> str:
        rows = match.content(STATUSES)
        return f"{said.target} gains no {rows[self.status].title}: it has {rows[self.by].title}."


@event
class Gained:
    """A resource rises."""

    target: Card
    resource: str
    amount: int

    def log_line(self, match: Match, said: Any) -> str:
        return f"{said.target} gains {said.amount} {match.content(RESOURCES)[self.resource].title}."


@event
class Spent:
    """A resource falls."""

    target: Card
    resource: str
    amount: int


@event
class Drawing:
    """A combatant draws one card, if there is one and its hand has room."""

    who: Card


@event(log="{who} draws {card}.")
class Drew:
    """A card has been drawn."""

    who: Card
    card: Card


@event(log="{who}'s discards are shuffled into a new draw pile.")
class Reshuffled:
    """The discard pile replaces an empty draw pile."""

    who: Card
