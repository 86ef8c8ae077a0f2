"""The event queue: depth-first, with pauses for questions."""

from typing import TYPE_CHECKING, Any, Protocol

from cardwright.errors import PluginFault
from cardwright.rules.state import TABLE, Asked, Cause, Frame, Paused, Place, Unsealed
from cardwright.rules.systems import CANCEL, System

if TYPE_CHECKING:
    from cardwright.rules.match import Match

EVENT_LIMIT = 10_000


class Observer(Protocol):
    """Watches events resolve. `begin` and `end` bracket each run of systems; `event` is None when one resumes."""

    def begin(self, event: Any | None, mover: int) -> None: ...
    def calling(self, system: System, event: Any, cause: Cause) -> None: ...
    def moved(self, card: int, before: Place) -> None: ...
    def destroying(self, card: int) -> None: ...
    def end(self) -> None: ...


class EventQueue:
    """Lives for one move. Whatever is left when a question pauses it is stored in the match as plain data."""

    def __init__(self, match: "Match", frames: list[Frame], sealed: tuple[Frame, ...], observer: Observer | None):
        self.observer = observer
        self.current = Cause(None, 0, None)
        self._match = match
        self._frames = frames  # the next to resolve is last
        self._sealed = sealed
        self._emitted: list[Frame] = []
        self._dropped = self._closed = False
        self._last_emitter: System | None = None

    def emit(self, event: object) -> None:
        if not self._closed:
            self._emitted.append(Frame(event, 0, self.current, self.current.mover))

    def defer(self, event: object) -> None:
        if not self._closed:
            self._frames.insert(0, Frame(event, 0, self.current, self.current.mover))

    def close_with(self, event: object) -> None:
        """Resolve only this, whatever is waiting and whatever the current system goes on to emit."""
        self.drop()
        self.emit(event)
        self._closed = True

    def drop(self) -> None:
        self._frames.clear()
        self._emitted.clear()
        self._sealed = ()
        self._dropped = True

    def run(self) -> None:
        for _ in range(EVENT_LIMIT):
            if not self._frames:
                return
            frame = self._frames.pop()
            if type(frame.event) is not Asked:
                self._resolve(frame)
            elif self._pause(frame):
                return
        system = self._last_emitter
        culprit = f"The system {system.name} of the plugin {system.plugin}" if system else "A system"
        if code := getattr(system and system.run, "__code__", None):
            culprit += f" at {code.co_filename}, line {code.co_firstlineno},"
        raise PluginFault(f"{culprit} keeps events going in a loop: one move passed {EVENT_LIMIT:,} of them.")

    def _pause(self, frame: Frame) -> bool:
        """Stop for a question, unless it has no answer."""
        world = self._match._world
        world.put(TABLE, Paused((*self._frames, frame), self._sealed))
        if self._match.moves():
            return True
        world.discard(TABLE, Paused)
        return False

    def _resolve(self, frame: Frame) -> None:
        """Run an event's systems until one of them emits; the rest wait behind what it emitted."""
        event, step, cause, mover = frame
        ruleset, self._dropped, self._closed = self._match.ruleset, False, False
        alterers, systems = ruleset.systems("alter", type(event)), ruleset.systems("on", type(event))
        while step < len(alterers) and event is not CANCEL and not (self._emitted or self._dropped):
            self.current = Cause(event, mover, cause)
            event = self._altered(alterers[step], event)
            step += 1
        if event is CANCEL or self._emitted or self._dropped:
            self._requeue(None if event is CANCEL else Frame(event, step, cause, mover))
            return
        if type(event) is Unsealed and step == len(alterers):
            self._emitted += self._sealed
            self._sealed = ()
        self.current, end = Cause(event, mover, cause), len(alterers) + len(systems)
        if self.observer:
            self.observer.begin(event if step == len(alterers) else None, mover)
        while step < end and not self._dropped:
            self._call(systems[step - len(alterers)], event)
            step += 1
            if self._emitted:
                break
        self._requeue(Frame(event, step, cause, mover) if step < end else None)
        if self.observer:
            self.observer.end()

    def _requeue(self, rest: Frame | None) -> None:
        if rest and not self._dropped:
            self._frames.append(rest)
        self._frames += reversed(self._emitted)
        self._emitted.clear()

    def _call(self, system: System, event: Any) -> Any:
        waiting = len(self._frames)
        if self.observer:
            self.observer.calling(system, event, self.current)
        result = system.run(self._match, event)
        if self._emitted or len(self._frames) > waiting:
            self._last_emitter = system
        return result

    def _altered(self, system: System, event: Any) -> Any:
        changed = self._call(system, event)
        if changed is None or changed is CANCEL:
            return changed or event
        try:
            if type(changed) is not type(event):
                raise TypeError("To swap one event for another, emit the new one and return CANCEL.")
            return self._match._registered(changed)
        except TypeError as error:
            culprit = f"The system {system.name} of the plugin {system.plugin}"
            raise PluginFault(f"{culprit} returned {changed!r} for a {type(event).__name__}. {error}") from None
