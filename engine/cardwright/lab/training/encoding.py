"""How a game's moves and views become numbers: as it declares, or else in a way that fits any game."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from cardwright.protocol.views import View, plain, view_data
from cardwright.rules.match import Match
from cardwright.rules.views.viewer import view_of
from cardwright.rules.wiring.ruleset import Ruleset
from cardwright.rules.wiring.systems import Rules
from cardwright.rules.wiring.vocabulary import Vocabulary

Lister = Callable[[Match], Iterable[str]]
Observer = Callable[[Match, int], Iterable[float]]

HASHED_FEATURES = 2048
_ACTIONS = Vocabulary[Lister]("actions")
_OBSERVATION = Vocabulary[Observer]("observation")


def declare_actions(rules: Rules, system: Lister) -> None:
    """`system(match)`, given a new match, yields the text of every move that can ever be legal, whatever the deal.

    Each text then keeps one action number. A mod's own come after the game's.
    """
    rules.define(_ACTIONS, system.__name__, system)


def declare_observation(rules: Rules, system: Observer) -> None:
    """`system(match, seat)` yields the numbers that an agent sees: always as many, and only what its seat may know.

    A mod's own come after the game's.
    """
    rules.define(_OBSERVATION, system.__name__, system)


def declared_actions(match: Match) -> list[str]:
    actions: dict[str, str] = {}
    with match.guarded():
        for system in match.ruleset.systems("define", _ACTIONS):
            for text in system.run(match):
                actions.setdefault(plain(text), text)
    return list(actions.values())


def observers(ruleset: Ruleset) -> list[Observer]:
    return [system.run for system in ruleset.systems("define", _OBSERVATION)]


def hashed_observation(match: Match, seat: int, indexed: Sequence[str]) -> list[float]:
    """`indexed` are the moves that have no action number of their own, which an agent must be told apart."""
    view = view_of(match, seat)
    hashed = [0.0] * HASHED_FEATURES
    for name, amount in _features(view, indexed):
        hashed[zlib.crc32(name.encode(errors="replace")) % HASHED_FEATURES] += amount
    seats = [float(each == marked) for marked in (seat, view.to_move) for each in match.seats]
    return [*seats, *view.stats.values(), *hashed]


def _features(view: View, indexed: Sequence[str]) -> Iterator[tuple[str, float]]:
    data = view_data(view)
    for part in ("prompt", "facts", "table", "players", "entities"):
        yield from _leaves(part, data[part])
    for name, zone in data["zones"].items():
        yield from _leaves(name, {"count": zone["count"], "components": zone["components"]})
        for card in filter(None, zone["cards"]):
            yield f"{name}/holds/{card['name']}", 1
            yield from _leaves(f"{name}/cards", {key: card[key] for key in card.keys() - {"handle", "name", "title"}})
        if zone["cards"] and (top := zone["cards"][-1]):
            yield f"{name}/top/{top['name']}", 1
    for slot, text in enumerate(indexed):
        for place, word in enumerate(text.split()):
            yield f"action/{slot}/{place}/{word}", 1


def _leaves(path: str, value: Any) -> Iterator[tuple[str, float]]:
    """A number counts for itself under its path, and a text for 1 under its path and itself."""
    if isinstance(value, dict):
        yield path, 1
        for key in sorted(value, key=str):
            yield from _leaves(f"{path}/{key}", value[key])
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _leaves(f"{path}/{index}", item)
    elif isinstance(value, int | float):
        yield path, value
    elif value:
        yield f"{path}={value}", 1
