"""The kinds of zone. The default table, the terminal and the bots all go by a zone's kind."""

from typing import Literal, get_args

from cardwright.errors import suggest
from cardwright.protocol.events import Visibility

ZoneKind = Literal["stock", "pile", "hand", "column", "row", "square", "trick", "battlefield"]
"""What a zone is. It decides how the default table lays the zone out, and who sees its cards unless you say."""

ZONE_KINDS: tuple[ZoneKind, ...] = get_args(ZoneKind)


def default_kind(name: str, visibility: Visibility) -> ZoneKind:
    """The kind of a zone that doesn't say."""
    words = name.casefold()
    if visibility is Visibility.NOBODY:
        return "stock"
    if visibility is not Visibility.EVERYONE or "hand" in words:
        return "hand"
    return "pile" if "pile" in words or "discard" in words else "row"


def default_visibility(kind: ZoneKind | None, owner: int | None) -> Visibility:
    if kind is not None and kind not in ZONE_KINDS:
        raise ValueError(f"A zone's kind can't be '{kind}'. {suggest(str(kind), ZONE_KINDS)}")
    if kind == "stock":
        return Visibility.NOBODY
    return Visibility.OWNER if kind == "hand" and owner else Visibility.EVERYONE
