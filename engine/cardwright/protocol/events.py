"""The engine's own events, and the values that every match has."""

import enum

from cardwright.protocol.values import Card, Seat, Zone, component, event


class Visibility(enum.StrEnum):
    """Who sees the faces of the cards in a zone."""

    EVERYONE = "everyone"
    """All seats see them."""
    OWNER = "owner"
    """Only the zone's owner does."""
    NOBODY = "nobody"
    """They lie face down."""
    OTHERS = "others"
    """Every seat sees them but the owner, as in Hanabi."""


@component
class Result:
    """How a match ended. `winners` is empty for a solo loss or a draw; `lines` explain each seat's score."""

    winners: tuple[Seat, ...]
    scores: tuple[int | float, ...] = ()
    lines: tuple[tuple[tuple[str, int | float], ...], ...] = ()
    summary: str = ""


@event
class Setup:
    """The first event of every match."""


@event
class Moved:
    """A card has changed zones."""

    card: Card
    source: Zone
    target: Zone


@event
class Shuffled:
    """A zone has been shuffled."""

    zone: Zone


@event
class Finished:
    """The last event of every match."""


@event
class Unsealed:
    """Every seat has chosen, and their sealed moves are about to take effect."""
