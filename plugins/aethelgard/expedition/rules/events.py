"""The moves and events that Expedition adds."""

from typing import Any

from cardwright import Card, Match, event, move


@move(usage="LANE", label="Go to lane", log="")
class Go:
    """Enter one of the next rooms on the map."""

    lane: int


@move(usage="CARD")
class Take:
    """Add one of a reward's cards to your deck."""

    card: str  # its id, so that the lab counts taking it apart from playing it

    def log_line(self, match: Match, said: Any) -> str:
        return f"You take {match.content('cards')[self.card].title}."


@move(label="Move on", log="You move on.")
class Onward:
    """Pass up a reward, or leave a shop or an event."""


@move(log="You rest.")
class Rest:
    """Regain HP at a campfire."""


@move(label="Upgrade", log="You upgrade {card}.")
class Forge:
    """Upgrade a card of your deck."""

    card: Card


@move(label="Remove", log="You remove {card} from your deck.")
class Purge:
    """Remove a card from your deck."""

    card: Card


@move(label="Pay to remove a card", log="You pay to have a card removed.")
class Cleanse:
    """Pay a shop to remove a card."""


@move(usage="CHOICE", log="")
class Choose:
    """Make one of an event's choices."""

    choice: str


@event(log="You reach floor {floor}.")
class FloorReached:
    """A floor's map is drawn."""

    floor: int


@event
class Arrived:
    """The hero is at the door of a room of this kind."""

    kind: str


@event
class EventMet:
    """An event lays out its choices."""

    name: str

    def log_line(self, match: Match, said: Any) -> str:
        return f"{match.content('events')[self.name].title}."


@event
class Chosen:
    """An event's choice is made, and is about to take effect."""

    outcome: str

    def log_line(self, match: Match, said: Any) -> str:
        return self.outcome


@event(log="You gain the relic {relic}.")
class Found:
    """The hero has a new relic."""

    who: Card
    relic: Card


@event(log="{card} joins your deck.")
class Burdened:
    """An enemy or an event has given the hero a card."""

    card: Card


@event
class Rested:
    """The hero has slept at a campfire."""

    who: Card


@event
class Prevailed:
    """The hero has won a combat."""

    who: Card


@event
class Felled:
    """The hero has slain an enemy."""

    who: Card


@event
class Struck:
    """An attack has landed, even if it was blocked."""

    who: Card
    by: Card | None


@event(log="{enemy} uses {title}.")
class Schemed:
    """An enemy does the part of its move that is no attack."""

    enemy: Card
    title: str
