"""The playtest lab. `cardwright sim` and `compare` drive most of it; what is here is for training agents."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from cardwright.lab.training.encoding import declare_actions, declare_observation

if TYPE_CHECKING:
    from cardwright.lab.training.environment import CardwrightEnv
    from cardwright.loading.registry import Registry

__all__ = ["declare_actions", "declare_observation", "env"]


def env(
    game: str,
    mods: Iterable[str] = (),
    *,
    preset: str | None = None,
    options: Mapping[str, object] | None = None,
    reward: Literal["win", "score"] = "win",
    max_actions: int | None = None,
    max_moves: int = 5000,
    render_mode: Literal["ansi", "human"] | None = None,
    registry: "Registry | None" = None,
) -> "CardwrightEnv":
    """Any game as a PettingZoo AEC environment with action masks. Needs the `pettingzoo` extra."""
    from cardwright.lab.extras import require

    require("pettingzoo", "pettingzoo", "A PettingZoo environment")
    from cardwright.lab.training.environment import CardwrightEnv
    from cardwright.loading.registry import Registry

    ruleset = (registry or Registry.discover()).ruleset(game, mods)
    values = ruleset.resolve_options(preset, options or {})
    return CardwrightEnv(ruleset, values, reward, max_actions, max_moves, render_mode)
