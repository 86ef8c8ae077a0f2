"""Sealed choices, which the rules ask for in turn and which people at their own screens can make at once."""

from cardwright.rules.match import Match
from cardwright.rules.state import TABLE, Asked, Paused


def answers_given(match: Match) -> int:
    paused = match.find(TABLE, Paused)
    return len(paused.sealed) if paused else 0


def asked_later(match: Match) -> dict[int, Match]:
    """For each seat whose sealed choice is to follow this one, a copy of the match in which it is asked now."""
    paused, copies = match.find(TABLE, Paused), dict[int, Match]()
    for index, frame in reversed([*enumerate(paused.queue)] if paused else []):
        if not (paused and type(frame.event) is Asked and frame.event.sealed):
            break
        if frame.event.seat not in (match.to_move, *copies):
            copy = copies[frame.event.seat] = match.copy()
            copy.world.put(TABLE, paused._replace(queue=(*paused.queue[:index], *paused.queue[index + 1 :], frame)))
    return {seat: copy for seat, copy in copies.items() if copy.legal()}
