"""What a save holds."""

from typing import Annotated, Any, Literal

import msgspec

from cardwright.rules import codec


class SaveData(msgspec.Struct):
    cardwright: Literal["save"]
    format: Annotated[int, msgspec.Meta(ge=1)]
    game: str
    plugins: dict[str, int]  # each with its data version
    mods: list[str]
    seed: int
    options: dict[str, Any]
    deck: list[str]
    seats: list[str]
    moves: list[tuple[int, str]]
    opening: codec.StateData
    state: codec.StateData
    assisted: bool = False
    record_id: str = ""
    proof: tuple[str, ...] = ()
    versions: dict[str, str] = {}  # the plugins' own, to say which has changed if the save can't be read
    rows: dict[str, list[str]] = {}  # each content table's ids, to say which have gone since
    since: tuple[int, codec.StateData] | None = None  # the moves made, and the state, when the rules last changed
