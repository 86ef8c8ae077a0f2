"""The engine's side of the `deal` fixture, which `pytest_cardwright` declares."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pytest

from cardwright.authoring.checking import registry_around
from cardwright.loading.registry import Registry
from cardwright.play.session import Session
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.setup import MatchSetup
from cardwright.testing import Deal


def dealer(folder: Path | None) -> Callable[..., Deal]:
    """A function that starts matches, with the mod in this folder if there is one."""
    registry, own = registry_around(folder) if folder else (Registry.discover(), [])
    for plugin in own:
        if plugin.error:
            pytest.fail(plugin.error, pytrace=False)

    def start(
        game: str,
        deck: str = "",
        *,
        seed: int = 0,
        mods: Iterable[str] | None = None,
        preset: str | None = None,
        **options: object,
    ) -> Deal:
        if mods is None:
            mods = [plugin.id for plugin in own if plugin in registry.mods_for(registry.game(game).id)]
        own_options = {f"{plugin.id}.{name}": name for plugin in own for name in options}
        known = registry.ruleset(game, mods := tuple(mods)).options
        named = {short: full for full, short in own_options.items() if full in known}
        given = {named.get(name, name): value for name, value in options.items()}
        return Deal(Session.start(registry, MatchSetup(game, seed, preset, given, (HUMAN,), tuple(deck.split()), mods)))

    return start
