"""The player's moves, and the events that follow from them. `Play`, `Discard` and a fight's changes are the kit's."""

from typing import Any

from aethelgard.rules.components import HERO
from cardwright import Card, Match, event, move


@move(label="End turn", log="You end your turn.")
class End:
    """Let the enemies act, and start the next round."""


@move(log="You buy {card}.")
class Buy:
    """Add a copy of a card in the shop to your deck."""

    card: Card


@move(usage="UPGRADE")
class Upgrade:
    """Buy the next level of an upgrade."""

    upgrade: str

    def log_line(self, match: Match, said: Any) -> str:
        return f"You gain a level of {match.content('upgrades')[self.upgrade].title}."


@move(label="Leave shop", log="You leave the shop.")
class Leave:
    """Go on to the next room."""


@move(label="Enter the portal", log="You step through the Victory Portal.")
class Enter:
    """Win the run."""


@event(log="Floor {floor}, room {room}.")
class RoomEntered:
    """A combat is laid out."""

    floor: int
    room: int


@event(log="{enemy} bars the way.")
class Appeared:
    """An enemy has taken its place."""

    enemy: Card


@event
class CombatStarted:
    """Once for each combatant, before the first round."""

    who: Card


@event(log="Round {round}.")
class RoundStarted:
    """The hero's turn begins."""

    round: int


@event
class EnemyStep:
    """One enemy's whole turn."""

    enemy: Card


@event
class Upkeep:
    """Lingering harm is dealt: to an enemy as its step begins, and to the hero as the round ends."""

    who: Card


@event
class AbilityUsed:
    """An enemy with an ability gets its chance to use it."""

    enemy: Card


@event
class Attacked:
    """An enemy attacks, or the hero plays an Attack card, which may have no one target."""

    attacker: Card
    target: Card | None

    def log_line(self, match: Match, said: Any) -> str:
        return "" if match.top(HERO) == self.attacker else f"{said.attacker} attacks."


@event
class Stopped:
    """A status keeps an enemy from its "ability" or its "attack"."""

    enemy: Card
    action: str
    status: str

    def log_line(self, match: Match, said: Any) -> str:
        return f"{said.enemy} loses its {said.action} to {match.content('statuses')[self.status].title}."


@event
class RoundEnded:
    """Every enemy has had its step."""


@event(log="The Void closes in.")
class VoidDrained:
    """The combat has gone on too long, and the hero is about to lose HP for it."""

    amount: int


@event(log="{enemy} is slain.")
class Slain:
    """A dead enemy pays its bounty, and leaves."""

    enemy: Card
    bounty: int


@event(log="The room is clear.")
class CombatWon:
    """The last enemy is gone."""


@event(log="The shop opens.")
class ShopOpened:
    """The shop lays out its stock."""


@event(log="The Victory Portal opens.")
class PortalOpened:
    """The last boss is dead."""
