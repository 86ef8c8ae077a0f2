"""The events that wait while a move is resolved."""

from typing import Any, Protocol

from msgspec import Struct

from cardwright.rules.state import Link, Place
from cardwright.rules.wiring.systems import System

Waiting = tuple[Any, int, Link | None, int]  # a Frame, as a plain tuple, which is much quicker to make


class Observer(Protocol):
    """Watches events resolve. `begin` and `end` bracket each run of systems; `event` is None when one resumes."""

    def snapshot(self) -> Any:
        """The match's `Snapshot`. One who keeps track of its changes can make that quicker than it can."""

    def begin(self, event: Any | None, mover: int) -> None: ...
    def calling(self, system: System, event: Any, cause: Link) -> None: ...
    def moved(self, card: int, before: Place, index: int) -> None: ...
    def destroying(self, card: int) -> None: ...
    def end(self) -> None: ...


class EventQueue(Struct, eq=False, gc=False):
    """Lives for one move. Whatever is left when a question pauses it is stored in the match as plain data."""

    frames: list[Waiting]  # the next to resolve is last
    sealed: tuple[Waiting, ...]
    observer: Observer | None
    current: Link = (None, 1, None)
    emitted: list[Waiting] = []
    dropped: bool = False
    closed: bool = False
    running: System | None = None
    last_emitter: System | None = None
    handed: tuple[int, ...] = ()  # the cards that other seats have seen go into a hand during this move
    watched: tuple[tuple[Any, System | None], ...] = ()

    @property
    def is_untouched(self) -> bool:
        return not (self.frames or self.emitted or self.dropped)

    def emit(self, event: object) -> None:
        if not self.closed:
            self.emitted.append((event, 0, self.current, self.current[1]))
            self.last_emitter = self.running

    def defer(self, event: object) -> None:
        if not self.closed:
            self.frames.insert(0, (event, 0, self.current, self.current[1]))
            self.last_emitter = self.running

    def close_with(self, event: object | None) -> None:
        """Resolve only this, whatever is waiting and whatever the current system goes on to emit."""
        self.drop()
        if event is not None:
            self.emit(event)
        self.closed = True

    def drop(self) -> None:
        self.frames.clear()
        self.emitted.clear()
        self.sealed = ()
        self.dropped = True
