"""The player's moves, and the events that follow from them."""

from cardwright import Card, event, move


@move(label="Avoid room", log="You avoid the room.")
class Avoid:
    """Send the room under the dungeon, and deal another."""


@move(log="You take up the {card}.")
class Equip:
    """Make a weapon yours, discarding the old one."""

    card: Card


@move(log="")
class Drink:
    """Drink a potion."""

    card: Card


@move(label="Slay with weapon", log="You attack the {card} with your weapon.")
class Slay:
    """Fight a monster with the weapon."""

    card: Card


@move(label="Fight bare-handed", log="You fight the {card} bare-handed.")
class Fight:
    """Fight a monster bare-handed."""

    card: Card


@event
class Entered:
    """The player walks on, and a room is dealt."""

    after_avoiding: bool = False


@event(log="You drink the {card}.")
class Drank:
    """A room's first potion is drunk."""

    card: Card


@event(log="The {card} is wasted: only a room's first potion heals.")
class Spilled:
    """A later potion is discarded."""

    card: Card


@event(log="You regain {amount} health.")
class Healed:
    """Health is about to rise."""

    amount: int


@event(log="You lose {amount} health.")
class Damaged:
    """Health is about to fall."""

    amount: int


@event
class Defeated:
    """The player has survived a monster."""

    card: Card
    armed: bool


@event
class Faced:
    """One of the room's cards has been dealt with."""

    card: Card


@event
class Died:
    """Health is 0 or less."""


@event
class Escaped:
    """No further room can be formed."""
