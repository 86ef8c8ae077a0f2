"""The `deal` fixture. pytest loads this in every project, so the engine is imported only when it is used."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cardwright.testing import Deal


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A mod is no package to pytest, which would import it a second time under its bare name."""
    return pytest.Dir.from_parent(parent, path=path) if _is_plugin(path) else None


@pytest.fixture
def deal(request: pytest.FixtureRequest) -> "Callable[..., Deal]":
    """`deal(game, deck)` starts a match with those cards on top, and with the mod that the test lies in."""
    from cardwright.authoring.checking import registry_around
    from cardwright.loading.registry import Registry
    from cardwright.play.session import Session
    from cardwright.play.setup import HUMAN, MatchSetup
    from cardwright.testing import Deal

    folder = next(filter(_is_plugin, request.path.parents), None)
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


def _is_plugin(folder: Path) -> bool:
    try:
        return any(entry.name.casefold() == "plugin.toml" for entry in folder.iterdir())
    except OSError:
        return False
