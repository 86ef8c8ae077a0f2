"""What a match holds besides its cards."""

from cardwright import component


@component
class LongSwaps:
    """On the player."""

    left: int
