"""`--deck`: shuffles that put named cards on top.

Its words are in parts, with `/` between them. A part that opens with a zone's name and a colon is for that zone's next
shuffle. The others are for the rest of the shuffles, in turn.
"""

import re
from collections.abc import Mapping, Sequence

from cardwright.errors import BadCall, as_id, suggest
from cardwright.protocol.values import Card, Zone


def stages(words: Sequence[str]) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word == "/" or (zone_named([word]) and parts[-1]):
            parts.append([])
        if word != "/":
            parts[-1].append(word)
    return parts


def zone_named(part: Sequence[str]) -> str:
    return part[0].removesuffix(":") if part and re.fullmatch(r"[\w.-]+:", part[0]) else ""


def next_stage(words: Sequence[str], zone: Zone) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names for this shuffle of a zone, and the words that are left."""
    parts = stages(words)
    labels = [as_id(zone_named(part)) for part in parts]
    label = next((label for label in (as_id(zone), "") if label in labels), None)
    own = [] if label is None else parts.pop(labels.index(label))[bool(label) :]
    return tuple(own), tuple(word for part in parts for word in ("/", *part))[1:]


def staged(order: list[Card], wanted: Sequence[str], names: Mapping[Card, str], zone: Zone) -> list[Card]:
    """`order`, with the first of `wanted` last, and so on top."""
    rest, top = order.copy(), list[Card]()
    for name in wanted:
        alike = [card for card in order if names[card].casefold() == name.casefold()]
        if not alike:
            raise BadCall(
                f"--deck names '{name}', which is not in the {zone}. {suggest(name, names.values(), most=60)}"
            )
        if (card := next((card for card in alike if card not in top), None)) is None:
            raise BadCall(f"--deck names {name} more often than the {zone} holds it. Leave one out.")
        rest.remove(card)
        top.append(card)
    return rest + top[::-1]
