"""What goes up a connection, from a seat to its host, and what comes down."""

from typing import Any, NamedTuple

from msgspec import Struct

from cardwright.protocol.views import Transfer

Log = tuple[tuple[str, ...], ...]  # each move's lines
HUMAN = "human"  # in place of a bot's name
SPECTATOR = 0  # in place of a seat
STALLED = "The rules offer no move, although the match is not over. A mod may be at fault."


class _Request(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Play(_Request, frozen=True):
    text: str


class Undo(_Request, frozen=True):
    pass


class Redo(_Request, frozen=True):
    pass


class Concede(_Request, frozen=True):
    pass


class Cheat(_Request, frozen=True):
    event: str  # its tag
    fields: dict[str, Any]


class Ready(_Request, frozen=True):
    """The seat has seen all that has happened, so a bot may move."""


class Forward(_Request, frozen=True):
    """A replay's next move."""


class Seek(_Request, frozen=True):
    """A replay's position after this many moves."""

    moves: int


class AskHint(_Request, frozen=True):
    pass


class AskPreview(_Request, frozen=True):
    text: str


class AskLog(_Request, frozen=True):
    """The log so far, and from now on as it grows."""


class AskDetails(_Request, frozen=True):
    pass


Request = Play | Undo | Redo | Concede | Cheat | Ready | Forward | Seek | AskHint | AskPreview | AskLog | AskDetails


class Welcome(NamedTuple):
    """The first reply: what stays the same for the whole match."""

    game: str
    mods: tuple[str, ...]
    seat: int
    players: tuple[str, ...]  # for each seat, "human" or a bot's name


class Progress(NamedTuple):
    moves: int
    can_undo: bool = False
    can_redo: bool = False
    stalled: bool = False  # the match isn't over, and the rules offer no move
    recorded: int = 0  # a replay's moves,
    playable: int = 0  # how many of them hold under today's rules,
    problem: str = ""  # and what is wrong at the last of those


class ChangedStep(NamedTuple):
    """A `Step`, with the change from the view before in place of its view."""

    event: Any | None
    line: str
    transfers: tuple[Transfer, ...]
    change: Any


class Update(NamedTuple):
    """The match has moved on by these steps; or, with None for them, has jumped, as it does at an undo."""

    steps: tuple[ChangedStep, ...] | None
    view: Any  # the change from the last step's view
    offers: Any  # the change from the last update's
    progress: Progress


class Logged(NamedTuple):
    """The log now has these moves after the first `kept`."""

    kept: int
    moves: Log


class Previewed(NamedTuple):
    text: str
    steps: tuple[ChangedStep, ...]
    complete: bool


class Hint(NamedTuple):
    text: str


class Refusal(NamedTuple):
    reason: str


class Failure(NamedTuple):
    """A plugin's fault. The match is as it was."""

    heading: str
    text: str
    frames: str


class Record(NamedTuple):
    """How one person has fared at a game, with one set of mods and options."""

    game: str
    mods: tuple[str, ...]
    options: dict[str, str]
    played: int
    won: int
    won_assisted: int
    best: float
    best_assisted: bool
    streak: int
    best_streak: int


class Details(NamedTuple):
    """The only reply with the seed in it. A host sends it when it chooses to."""

    seed: int
    code: str
    winnable: bool  # it was dealt as such, and the host can show the win
    record: Record | None  # once the match is over


Reply = Welcome | Update | Logged | Previewed | Hint | Refusal | Failure | Details
