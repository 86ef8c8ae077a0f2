"""The engine's own components, and the queue as a paused match stores it."""

from typing import Any, NamedTuple

from cardwright.protocol.events import Finished, Moved, Result, Setup, Shuffled, Unsealed, Visibility
from cardwright.protocol.frozen import frozen
from cardwright.protocol.values import Card, Seat, Zone, component

TABLE = 1  # the entity for whatever belongs to the whole match; seat N is entity TABLE + N


@component
class Identity:
    name: str
    title: str = ""
    pool: str = ""


@component(positional=True)
class Place:
    """Where a card lies and who knows it: per seat, its handle, or 0 if that seat can't tell which card it is."""

    zone: Zone
    handles: tuple[int, ...]
    shown_to: tuple[Seat, ...] = ()
    deck: int = 0  # the seat whose own deck it is known to be from
    face_down: bool = False
    played_by: int = 0  # in a trick
    glancing: tuple[Seat, ...] = ()  # those of `shown_to` who see it only until they move


@component
class ZoneInfo:
    name: Zone
    visibility: Visibility
    owner: Seat | None = None
    kind: str = ""
    sort: str = ""
    fanned: int = 1


@component
class Contents:
    cards: tuple[Card, ...] = ()  # bottom first


@component
class Handles:
    """The last handle issued to each seat."""

    issued: tuple[int, ...]


@component
class Glances:
    """The seats that are having a brief look at some card."""

    seats: tuple[Seat, ...]


@frozen
class Clue:
    """At most `most` cards of a zone, or this one card of it, have one of `names`; or have none, if not `named`."""

    zone: Zone
    card: Card | None
    names: tuple[str, ...]
    named: bool
    most: int


@component
class Clues:
    """What everyone has been told about hidden cards."""

    told: tuple[Clue, ...]


@component
class Dice:
    seed: int
    counters: tuple[tuple[str, int], ...] = ()


@component
class Staged:
    names: tuple[str, ...]


@component
class Turn:
    seat: Seat


Link = tuple[Any, int, Any]  # a Cause, as the plain tuple that a running queue makes


class Cause(NamedTuple):
    event: Any
    mover: int
    parent: "Cause | None"

    @staticmethod
    def links(cause: "Link | None") -> list[tuple[Any, int]]:
        """A chain as a list of events and their movers, the nearest cause first."""
        links = []
        while cause:
            happened, mover, cause = cause
            links.append((happened, mover))
        return links

    @staticmethod
    def chain(links: list[tuple[Any, int]]) -> "Cause | None":
        cause = None
        for happened, mover in reversed(links):
            cause = Cause(happened, mover, cause)
        return cause


class Asked(NamedTuple):
    """A queue entry that pauses the queue until `seat` answers."""

    seat: int
    question: Any
    prompt: str
    sealed: bool


class Frame(NamedTuple):
    """An event waiting in the queue, of whose systems `step` have run: first those that alter it, then the rest."""

    event: Any
    step: int
    cause: Link | None
    mover: int


class Paused(NamedTuple):
    """The queue while a question is open, which is its last frame; and the sealed answers given so far."""

    queue: tuple[Frame, ...]
    sealed: tuple[Frame, ...]

    @property
    def asked(self) -> Asked:
        asked: Asked = self.queue[-1].event
        return asked


BOOKKEEPING = (Identity, Place, ZoneInfo, Contents, Handles, Glances, Clues, Dice, Staged, Turn, Result)
EVENTS = (Setup, Moved, Shuffled, Unsealed, Finished)
