"""`--deck`: a shuffle that puts named cards on top."""

from collections.abc import Mapping, Sequence

from cardwright.errors import BadCall, suggest
from cardwright.protocol.values import Card, Zone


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
