"""What the processes on one database tell each other. None of it is stored."""

from msgspec import Struct


class _News(Struct, frozen=True, tag=True):
    process: str
    room: str


class Changed(_News, frozen=True):
    number: int


class Present(_News, frozen=True):
    """Who is connected to that process. It is said again every so often, since a process may die."""

    seats: tuple[int, ...]
    spectators: int
    asking: bool = False  # for the others'


class Emoted(_News, frozen=True):
    seat: int
    index: int


News = Changed | Present | Emoted
REPEAT_SECONDS = 10
