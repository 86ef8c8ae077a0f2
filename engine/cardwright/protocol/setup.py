"""What a match is started from. Its seed is in no message until the host gives it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardwright.protocol.messages import Welcome


def new_seed() -> int:
    return secrets.randbelow(1_000_000_000)


@dataclass(frozen=True)
class MatchSetup:
    game: str
    seed: int = field(default_factory=new_seed)
    preset: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    seats: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    mods: tuple[str, ...] = ()

    def welcome(self, seat: int) -> Welcome:
        return Welcome(self.game, self.mods, seat, self.seats)
