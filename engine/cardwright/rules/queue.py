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
    def moved(self, card: int, before: Place) -> None: ...
    def end(self) -> None: ...


class EventQueue:
    """Lives for one move. Whatever is left when a question pauses it is stored in the match as plain data."""

    def __init__(self, match: "Match", frames: list[Frame], sealed: tuple[Frame, ...], observer: Observer | None):
        self.observer = observer
        self.current = Cause(None, None)
        self.mover = 0
        self._match = match
        self._frames = frames  # the next to resolve is last
        self._sealed = sealed
        self._emitted: list[Frame] = []
        self._dropped = False
        self._last_emitter: System | None = None

    def emit(self, event: object) -> None:
        self._emitted.append(Frame(event, 0, self.current, self.mover))

    def defer(self, event: object) -> None:
        self._frames.insert(0, Frame(event, 0, self.current, self.mover))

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
        event, step, cause, self.mover = frame
        self._dropped = False
        if step == 0 and (event := self._altered(event, cause)) is CANCEL:
            self._frames += reversed(self._emitted)
            self._emitted.clear()
            return
        if type(event) is Unsealed:
            self._emitted += self._sealed
            self._sealed = ()
        self.current = Cause(event, cause)
        if self.observer:
            self.observer.begin(None if step else event, self.mover)
        systems = self._match.ruleset.systems("on", type(event))
        while step < len(systems) and not self._dropped:
            waiting = len(self._frames)
            systems[step].run(self._match, event)
            if self._emitted or len(self._frames) > waiting:
                self._last_emitter = systems[step]
            step += 1
            if self._emitted:
                break
        if step < len(systems) and not self._dropped:
            self._frames.append(Frame(event, step, cause, self.mover))
        self._frames += reversed(self._emitted)
        self._emitted.clear()
        if self.observer:
            self.observer.end()

    def _altered(self, event: Any, cause: Cause | None) -> Any:
        for system in self._match.ruleset.systems("alter", type(event)):
            self.current = Cause(event, cause)
            changed = system.run(self._match, event)
            if self._emitted:
                self._last_emitter = system
            if changed is CANCEL or self._dropped:
                return CANCEL
            if changed is not None and type(changed) is not type(event):
                raise PluginFault(
                    f"The system {system.name} of the plugin {system.plugin} returned {changed!r} for a "
                    f"{type(event).__name__}. To swap one event for another, emit the new one and return CANCEL."
                )
            event = event if changed is None else changed
        return event
