"""The event queue: depth-first, with pauses for questions."""

from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct

from cardwright.errors import PluginFault
from cardwright.rules.esper_calls import enter, leave
from cardwright.rules.state import TABLE, Asked, Frame, Link, Paused, Place, Unsealed
from cardwright.rules.systems import CANCEL, System

if TYPE_CHECKING:
    from cardwright.rules.match import Match

EVENT_LIMIT = 10_000
_WATCHED_FROM = EVENT_LIMIT - 200
Waiting = tuple[Any, int, Link | None, int]  # a Frame, as a plain tuple, which is much quicker to make
_UNHANDLED: tuple[int, tuple[System, ...]] = (0, ())


class Observer(Protocol):
    """Watches events resolve. `begin` and `end` bracket each run of systems; `event` is None when one resumes."""

    def begin(self, event: Any | None, mover: int) -> None: ...
    def calling(self, system: System, event: Any, cause: Link) -> None: ...
    def moved(self, card: int, before: Place) -> None: ...
    def destroying(self, card: int) -> None: ...
    def end(self) -> None: ...


class EventQueue(Struct, eq=False):
    """Lives for one move. Whatever is left when a question pauses it is stored in the match as plain data."""

    frames: list[Waiting]  # the next to resolve is last
    _sealed: tuple[Waiting, ...]
    observer: Observer | None
    current: Link = (None, 1, None)
    emitted: list[Waiting] = []
    _dropped: bool = False
    _closed: bool = False
    _running: System | None = None
    _last_emitter: System | None = None
    _watched: tuple[tuple[Any, System | None], ...] = ()

    @property
    def is_untouched(self) -> bool:
        return not (self.frames or self.emitted or self._dropped)

    def emit(self, event: object) -> None:
        if not self._closed:
            self.emitted.append((event, 0, self.current, self.current[1]))
            self._last_emitter = self._running

    def defer(self, event: object) -> None:
        if not self._closed:
            self.frames.insert(0, (event, 0, self.current, self.current[1]))
            self._last_emitter = self._running

    def close_with(self, event: object | None) -> None:
        """Resolve only this, whatever is waiting and whatever the current system goes on to emit."""
        self.drop()
        if event is not None:
            self.emit(event)
        self._closed = True

    def drop(self) -> None:
        self.frames.clear()
        self.emitted.clear()
        self._sealed = ()
        self._dropped = True

    def run(self, match: "Match") -> None:
        """Run each event's systems until one of them emits; the rest wait behind what it emitted."""
        frames, emitted, observer, handlers = self.frames, self.emitted, self.observer, match.ruleset.handlers
        match._queue, outer, resolved = self, enter(match), 0
        try:
            while frames:
                if (resolved := resolved + 1) > _WATCHED_FROM:
                    self._watch(match, resolved)
                event, step, cause, mover = frames.pop()
                if (kind := type(event)) is Asked:
                    if self._pause(match, (event, step, cause, mover)):
                        return
                    continue
                self._dropped = self._closed = False
                altering, systems = handlers.get(kind, _UNHANDLED)
                if step < altering:
                    event, step = self._alter(match, systems[:altering], (event, step, cause, mover)), altering
                    if event is None:
                        continue
                if kind is Unsealed and step == altering:
                    emitted += self._sealed
                    self._sealed = ()
                self.current = (event, mover, cause)
                if observer:
                    observer.begin(event if step == altering else None, mover)
                for system in systems[step:] if step else systems:
                    if observer:
                        observer.calling(system, event, self.current)
                    self._running = system
                    if (returned := system.run(match, event)) is not None:
                        check_unreturned(system, returned)
                    step += 1
                    if emitted or self._dropped:
                        if step < len(systems) and not self._dropped:
                            frames.append((event, step, cause, mover))
                        break
                while emitted:
                    frames.append(emitted.pop())
                if observer:
                    observer.end()
        finally:
            match._queue = None
            if outer:
                leave(outer)

    def _alter(self, match: "Match", alterers: tuple[System, ...], frame: Waiting) -> Any:
        """The event as it will take effect; or None if it is cancelled, or must wait behind what was emitted."""
        event, step, cause, mover = frame
        for system in alterers[step:]:
            self.current, self._running = (event, mover, cause), system
            if self.observer:
                self.observer.calling(system, event, self.current)
            event, step = _altered(match, system, event), step + 1
            if event is CANCEL or self.emitted or self._dropped:
                if event is not CANCEL and not self._dropped:
                    self.frames.append((event, step, cause, mover))
                while self.emitted:
                    self.frames.append(self.emitted.pop())
                return None
        return event

    def _pause(self, match: "Match", frame: Waiting) -> bool:
        """Stop for a question, unless it has no answer."""
        match._world.put(TABLE, Paused(tuple(map(_stored, (*self.frames, frame))), tuple(map(_stored, self._sealed))))
        if match.moves():
            return True
        match._world.discard(TABLE, Paused)
        return False

    def _watch(self, match: "Match", resolved: int) -> None:
        """Note the last events before the limit, and who emitted them: they show whose loop it is."""
        self._watched += ((self.frames[-1][0], self._last_emitter),)
        if resolved > EVENT_LIMIT:
            events, emitters = zip(*self._watched, strict=True)
            culprit = match.ruleset.blame_loop(events, list(filter(None, emitters)))
            raise PluginFault(f"{culprit} keeps events going in a loop: one move passed {EVENT_LIMIT:,} of them.")


def check_unreturned(system: System, returned: object) -> None:
    """What an `on` system returns is ignored, so an event returned there is a slip."""
    shape = getattr(returned, "__cardwright__", None)
    if returned is CANCEL or (shape and shape.role != "component"):
        fix = "Use rules.alter to change or cancel an event, or match.emit to raise one."
        raise PluginFault(f"{system.described} returned {returned!r}, which would be ignored. {fix}")


def _stored(frame: Waiting) -> Frame:
    return frame if isinstance(frame, Frame) else Frame(*frame)


def _altered(match: "Match", system: System, event: Any) -> Any:
    changed = system.run(match, event)
    if changed is None or changed is CANCEL:
        return changed or event
    try:
        if type(changed) is not type(event):
            raise TypeError("To swap one event for another, emit the new one and return CANCEL.")
        return match._registered(changed)
    except TypeError as error:
        raise PluginFault(f"{system.described} returned {changed!r} for a {type(event).__name__}. {error}") from None
