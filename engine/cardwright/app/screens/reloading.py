"""Taking up changed files in a running window, and coming back to the same screen."""

from collections.abc import Sequence
from pathlib import Path

from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.app.plugins.validation import CheckPicture, drop_faulty
from cardwright.app.screens.match import MatchScreen
from cardwright.app.screens.setup import SetupScreen
from cardwright.app.shell.shell import Shell
from cardwright.errors import BadFile
from cardwright.loading.discovery.sources import Source
from cardwright.loading.files import folders
from cardwright.loading.files.resources import PICTURES
from cardwright.loading.hooks.importing import undone_on_failure
from cardwright.loading.registry import Registry
from cardwright.play.hosting.reloading import carry_over


def reload(shell: Shell, changed: Sequence[Path] = ()) -> None:
    """If the game that is open can't go on with the new files, this raises, and the old version stays."""
    scene, before = shell.tree.scene, shell.plugins.catalog
    library, host = shell.tree.library, scene.host if isinstance(scene, MatchScreen) else None
    game = shell.last_game if host or shell.game_without_match or isinstance(scene, SetupScreen) else ""
    in_play = host.ruleset.plugins if host else [shell.registry.maker(game).id] if game else []
    if shell.watch:
        changed = [*changed, *shell.watch.catch_up()]
    with undone_on_failure():
        untouched = _untouched(shell.registry, changed)
        registry = shell.registry.refreshed(untouched)
        check_picture = shell.platform.check_picture
        edited = (p for p in registry.loaded.values() if p.source not in untouched and not p.source.package)
        drop_faulty(registry, check_picture, edited)
        if game:
            _require_whole(registry, check_picture, in_play, changed)
        carried = host and carry_over(host, registry)
        try:
            shell.equip(SceneCatalog(registry))
            if carried:
                shell.open_match(carried)
            elif game:
                shell.open_game(registry.game(game).id)
            else:
                arrived = [name for name in registry.games if name not in before.registry.games]
                shell.last_game = arrived[0] if arrived else shell.last_game
                shell.open_launcher()
        except BaseException:
            shell.equip(before)
            shell.tree.use(library)
            raise
    if any(path.suffix.casefold() not in (".py", ".toml", ".md") for path in changed):
        shell.platform.forget_files()
    if shell.watch:
        shell.watch.follow(registry)


def _untouched(registry: Registry, changed: Sequence[Path]) -> set[Source]:
    """The loaded plugins that needn't be checked again: no changed file is in them, or in one that they build on."""
    homes = {name: plugin.source.shown for name, plugin in registry.loaded.items()}
    edited = {name for name, home in homes.items() if any(path.is_relative_to(home) for path in changed)}
    if any(path.is_relative_to(folders.engine_data() / part) for path in changed for part in ("scenes", "assets")):
        return set()
    games = (game for game in registry.games if registry.maker(game).id in edited)
    edited.update(mod.id for game in list(games) for mod in registry.mods_for(game))
    return {p.source for name, p in registry.loaded.items() if edited.isdisjoint(registry.with_requirements([name]))}


def _require_whole(
    registry: Registry, check_picture: CheckPicture, plugins: Sequence[str], changed: Sequence[Path]
) -> None:
    found = [registry.plugin(name) for name in plugins]
    drop_faulty(registry, check_picture, (plugin for plugin in found if plugin.source.package))
    for plugin in found:
        if plugin.error:
            raise BadFile(plugin.error)
    for path in changed:
        if path.suffix.casefold() in PICTURES and path.exists():
            check_picture(path)
