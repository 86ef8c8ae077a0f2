"""Checking the styles and colours in all of a plugin's scenes, even those that only a rare event opens."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardwright.app.plugins.catalog import SceneCatalog
from cardwright.errors import BadFile
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files.reading import read_toml
from cardwright.loading.files.resources import ENGINE, PREFIX
from cardwright.loading.registry import Registry
from cardwright.scene import Node
from cardwright.scene.drawing.theme import WHITE, Theme
from cardwright.scene.upkeep.members import check_looks


def faults_in_looks(registry: Registry, plugin: Plugin) -> Iterator[str]:
    """A script may put a scene under any theme, so a name is refused only if no theme in play has it."""
    own, folder = plugin.contribution, plugin.source.folder
    assert own
    games = (registry.maker(link).id for game in (*own.games, *own.touched_games) for link in registry.lineage(game))
    others = (name for name in (*own.restyled, *plugin.manifest.after) if name in registry.loaded)
    in_play = registry.with_requirements([plugin.id, *others, *games])
    library, theme = SceneCatalog(registry).library(in_play), Theme()
    folders = [library.resources.locate(f"{PREFIX}{ENGINE}/scenes")]
    folders += (registry.loaded[name].source.folder for name in in_play)
    for file in (file for folder in folders for file in _toml_files(folder).values()):
        for key, names, value in (("style", theme.styles, {}), ("colors", theme.colors, WHITE)):
            if isinstance(file.get(key), dict):
                names.update(dict.fromkeys(file[key], value))
    scenes = [name for name, file in _toml_files(folder).items() if file.keys() & {"extends", "root", "node"}]
    nodes: list[Node] = []
    for resource in (*(f"{PREFIX}{plugin.id}/{name}" for name in scenes), *(target for target, _ in own.patches)):
        with suppress(BadFile):  # a patch, or a part that only makes sense inside another scene
            nodes += library.instantiate(resource).walk()
    yield from dict.fromkeys(fault for node in nodes if (fault := _fault(node, theme)))


def _toml_files(folder: Path) -> dict[str, dict[str, Any]]:
    found = {}
    for file in files_in(folder):
        with suppress(BadFile):  # reported with the other files
            if file.suffix.casefold() == ".toml":
                found[file.relative_to(folder).as_posix()] = read_toml(file)
    return found


def _fault(node: Node, theme: Theme) -> str:
    try:
        check_looks(node, theme)
    except BadFile as error:
        return str(error)
    return ""
