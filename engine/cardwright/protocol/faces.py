"""What a card shows on the default face and in the terminal: its row's fields, and over those its facts."""

from typing import Any

from cardwright.errors import as_title
from cardwright.protocol.views import CardView

CORNERS = ("cost", "points", "attack", "health")
PRINTED = ("title", "face", "art", "type", "text", *CORNERS)


def shown_face(card: CardView) -> dict[str, Any]:
    return {**card.printed, **card.facts}


def card_notes(card: CardView) -> str:
    """Its text; or, for a card with none, its other facts."""
    if "text" in (face := shown_face(card)):
        return str(face["text"])
    return "\n".join(f"{as_title(key)}: {fact}" for key, fact in card.facts.items() if key not in PRINTED)
