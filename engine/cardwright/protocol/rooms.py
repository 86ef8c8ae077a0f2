"""Online play's messages about a room. They share a socket with those of its match, one to a line."""

import base64
import hashlib
from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardwright.protocol.messages import AskHint, AskLog, AskPreview

VERSION = 1  # of all that goes over the socket
NAME_LENGTH, MOVE_LENGTH = 20, 1000
LONGEST_CLOCK = 7 * 24 * 3600
EMOTES = ("Hello!", "Well played!", "Oops!", "Let me think…", "Thanks!", "Good game!")

Key = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]  # 128 bits
Parting = Literal["for_now", "final", "wrong_call", "no_seat"]  # after the first, coming back may help
Seat = Annotated[int, Meta(ge=1)]


def watch_key(key: str) -> str:
    """Anyone who may play can let others watch, but not the other way round."""
    return base64.urlsafe_b64encode(hashlib.sha256(f"watch {key}".encode()).digest()).decode()[:22]


class _Up(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Open(_Up, frozen=True):
    """Make a room. With a `token`, its maker takes a seat and starts the match; without, it starts once it is full."""

    game: str
    preset: str | None = None
    options: dict[str, str] = {}
    mods: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    clock: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK)] = 0  # seconds a move
    hints: bool = False
    token: Key | None = None
    name: str = ""


class Enter(_Up, frozen=True):
    """Go back to the token's seat; or take a free one, with a name; or else just ask what is played here."""

    key: Key
    token: Key
    name: str = ""


class Watch(_Up, frozen=True):
    key: Key


class Fill(_Up, frozen=True):
    """Give a seat to a bot, or leave it free for a person. `occupant` is whom the sender saw in it."""

    seat: Seat
    player: str
    occupant: str


class Swap(_Up, frozen=True):
    first: Seat
    second: Seat


class Start(_Up, frozen=True):
    """Start the first match, or ask for a later one."""

    match: int


class Leave(_Up, frozen=True):
    pass


class Move(_Up, frozen=True):
    """The move after `at` others. It may be sent again until it is answered. With no text, it concedes."""

    match: int
    at: int
    text: str | None


class Emote(_Up, frozen=True):
    index: Annotated[int, Meta(ge=0, lt=len(EMOTES))]


class AskReplay(_Up, frozen=True):
    pass


class Ping(_Up, frozen=True):
    pass


Greeting = Open | Enter | Watch
Action = Fill | Swap | Start | Leave | Move | Emote | AskReplay | AskPreview | AskLog | AskHint
Up = Greeting | Action | Ping


class _Down(Struct, frozen=True, tag=True):
    pass


class Opened(_Down, frozen=True):
    key: Key


class Playing(_Down, frozen=True):
    """What a client needs to have. `marks` tell plugins' files apart."""

    version: int
    game: str
    mods: tuple[str, ...]
    marks: dict[str, str]


class WhoIsThere(_Down, frozen=True):
    """There is a free seat, for someone who gives a name."""


class Chair(Struct, frozen=True):
    player: str  # "human", or a bot's name
    name: str  # empty, unless a person has the seat
    here: bool
    wants_more: bool  # has asked for a rematch
    may_fill: bool  # the receiver may


class Lobby(_Down, frozen=True):
    you: int  # 0 for a spectator
    leader: int
    chairs: tuple[Chair, ...]
    match: int  # how many have begun
    over: bool
    starts_itself: bool
    clock: int
    hints: bool
    spectators: int
    notice: str  # why the match is held up, or how its rules have changed


class Turn(_Down, frozen=True):
    seats: tuple[int, ...]  # that are waited for
    seconds: float | None  # left on the clock


class Answer(_Down, frozen=True):
    """To a move. With no refusal, it is stored."""

    move: Move
    refusal: str = ""


class Denied(_Down, frozen=True):
    """To anything else that can't be done."""

    reason: str


class Emoted(_Down, frozen=True):
    seat: int
    index: Annotated[int, Meta(ge=0, lt=len(EMOTES))]


class ReplayFile(_Down, frozen=True):
    save: str


class Pong(_Down, frozen=True):
    pass


class Farewell(_Down, frozen=True):
    """The last message on a socket."""

    reason: str
    kind: Parting


Down = Opened | Playing | WhoIsThere | Lobby | Turn | Answer | Denied | Emoted | ReplayFile | Pong | Farewell
