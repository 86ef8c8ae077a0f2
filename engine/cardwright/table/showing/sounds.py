"""Which sound an event makes, by a table's `event_sounds`."""

from collections.abc import Mapping

from cardwright.protocol.patterns import fits


def sound_of(event: object, tag: str, sounds: Mapping[str, str], seat: int) -> str:
    """Of the patterns that fit, the one with most conditions wins, and then the last."""
    fitting = [pattern for pattern in reversed([*sounds]) if fits(pattern, event, tag, seat)]
    return sounds[max(fitting, key=lambda pattern: len(pattern.split()))] if fitting else ""
