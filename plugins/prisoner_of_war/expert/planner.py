"""Planning the rest of a turn."""

from collections.abc import Callable, Iterable

from prisoner_of_war.expert.model import Model, Position, Words, size

_STEPS = 700  # the positions that one plan may judge, besides those after its first move
_DUELS = 2100  # each position is judged against every rival, so a full table allows fewer


def plan(
    model: Model, worth: Callable[[Position], float], openings: Iterable[tuple[Words, Position]], may_follow: bool
) -> tuple[float, Words, Position]:
    """The best opening, with the worth and the position that it leads to if another action `may_follow`."""
    judged = sorted(((worth(after), words, after) for words, after in openings), key=lambda line: -line[0])
    best, steps, seen = judged[0], 0, set[Position]()
    for _, words, after in judged if may_follow else ():
        if steps >= min(_STEPS, _DUELS / len(after.rivals)):
            break
        if words == ("end",) or not any(map(size, after.rivals)):
            continue
        for _, final in model.actions(after):
            if final not in seen:
                seen.add(final)
                steps += 1
                if (merit := worth(final)) > best[0]:
                    best = (merit, words, final)
    return best
