"""Resolving a move's events: depth-first, with pauses for questions."""

from typing import Any

from cardwright.errors import PluginFault
from cardwright.protocol.events import Unsealed
from cardwright.rules.board.esper_calls import enter, entered, leave
from cardwright.rules.board.queue import EventQueue, Waiting
from cardwright.rules.moves.position import Position
from cardwright.rules.state import TABLE, Asked, Frame, Paused
from cardwright.rules.wiring.systems import CANCEL, System

EVENT_LIMIT = 10_000
_WATCHED = 200
_WATCHED_FROM = EVENT_LIMIT - _WATCHED
_UNHANDLED: tuple[int, tuple[System, ...]] = (0, ())


def resolve(match: Position, queue: EventQueue) -> None:
    """Run each event's systems until one of them emits; the rest wait behind what it emitted."""
    frames, emitted, observer, handlers = queue.frames, queue.emitted, queue.observer, match.ruleset.handlers
    world, outer, resolved = match.world, entered.match is not match and enter(match), 0
    world.queue = queue
    try:
        while frames:
            if (resolved := resolved + 1) > _WATCHED_FROM:
                _watch(match, queue)
            event, step, cause, mover = frames.pop()
            if (kind := type(event)) is Asked:
                if _pause(match, queue, (event, step, cause, mover)):
                    return
                continue
            queue.dropped = queue.closed = False
            altering, systems = handlers.get(kind, _UNHANDLED)
            if step < altering:
                event, step = _alter(match, queue, systems[:altering], (event, step, cause, mover)), altering
                if event is None:
                    continue
            if kind is Unsealed and step == altering:
                emitted += queue.sealed
                queue.sealed = ()
            queue.current = (event, mover, cause)
            if observer:
                observer.begin(event if step == altering else None, mover)
            for system in systems[step:] if step else systems:
                if observer:
                    observer.calling(system, event, queue.current)
                queue.running = system
                if (returned := system.run(match, event)) is not None:
                    _check_unreturned(system, returned)
                step += 1
                if emitted or queue.dropped:
                    if step < len(systems) and not queue.dropped:
                        frames.append((event, step, cause, mover))
                    break
            while emitted:
                frames.append(emitted.pop())
            if observer:
                observer.end()
    finally:
        world.queue = None
        if outer:
            leave(outer)


def _alter(match: Position, queue: EventQueue, alterers: tuple[System, ...], frame: Waiting) -> Any:
    """The event as it will take effect; or None if it is cancelled, or must wait behind what was emitted."""
    event, step, cause, mover = frame
    for system in alterers[step:]:
        queue.current, queue.running = (event, mover, cause), system
        if queue.observer:
            queue.observer.calling(system, event, queue.current)
        event, step = _altered(match, system, event), step + 1
        if event is CANCEL or queue.emitted or queue.dropped:
            if event is not CANCEL and not queue.dropped:
                queue.frames.append((event, step, cause, mover))
            while queue.emitted:
                queue.frames.append(queue.emitted.pop())
            return None
    return event


def _pause(match: Position, queue: EventQueue, frame: Waiting) -> bool:
    """Stop for a question, unless it has no answer."""
    match.world.put(TABLE, Paused(tuple(map(_shared, (*queue.frames, frame))), tuple(map(_shared, queue.sealed))))
    if match.moves():
        return True
    match.world.discard(TABLE, Paused)
    return False


def _watch(match: Position, queue: EventQueue) -> None:
    """Note the last events before the limit, and who emitted them: they show whose loop it is."""
    queue.watched += ((queue.frames[-1][0], queue.last_emitter),)
    if len(queue.watched) > _WATCHED:
        events, emitters = zip(*queue.watched, strict=True)
        culprit = match.ruleset.blame_loop(events, list(filter(None, emitters)))
        raise PluginFault(f"{culprit} keeps events going in a loop: one move passed {EVENT_LIMIT:,} of them.")


def _check_unreturned(system: System, returned: object) -> None:
    """What an `on` system returns is ignored, so an event returned there is a slip."""
    shape = getattr(returned, "__cardwright__", None)
    if returned is CANCEL or (shape and shape.role != "component"):
        fix = "Use rules.alter to change or cancel an event, or match.emit to raise one."
        raise PluginFault(f"{system.described} returned {returned!r}, which would be ignored. {fix}")


def _shared(frame: Waiting) -> Frame:
    return frame if isinstance(frame, Frame) else Frame(*frame)


def _altered(match: Position, system: System, event: Any) -> Any:
    changed = system.run(match, event)
    if changed is None or changed is CANCEL:
        return changed or event
    try:
        if type(changed) is not type(event):
            raise TypeError("To swap one event for another, emit the new one and return CANCEL.")
        return match.validated(changed)
    except TypeError as error:
        raise PluginFault(f"{system.described} returned {changed!r} for a {type(event).__name__}. {error}") from None
