"""All that happens in a room, as it is stored. A room is what its events add up to."""

import hashlib

import msgspec


def hashed(secret: str) -> str:
    """Keys and tokens are too long to guess, so they need no salt."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class _Event(msgspec.Struct, frozen=True, tag=True):
    pass


class Opened(_Event, frozen=True):
    game: str
    options: dict[str, str]
    mods: tuple[str, ...]
    players: tuple[str, ...]
    clock: int
    hints: bool
    starts_itself: bool


class Sat(_Event, frozen=True):
    seat: int
    token: str  # hashed
    name: str


class Filled(_Event, frozen=True):
    """Whoever had the seat has it no longer."""

    seat: int
    player: str
    by_choice: bool = False


class Swapped(_Event, frozen=True):
    first: int
    second: int


class AskedForMore(_Event, frozen=True):
    seat: int


class Started(_Event, frozen=True):
    seed: str  # in hexadecimal


class Moved(_Event, frozen=True):
    seat: int
    text: str
    receipt: str = ""  # by which a repeat of its message is known


class Sealed(_Event, frozen=True):
    """A choice that was made before its turn, and waits for it."""

    seat: int
    text: str
    receipt: str


Event = Opened | Sat | Filled | Swapped | AskedForMore | Started | Moved | Sealed
decode = msgspec.json.Decoder[Event](Event).decode
