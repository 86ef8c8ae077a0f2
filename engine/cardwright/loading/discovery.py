"""Finding plugins, and putting them in load order."""

import importlib.metadata
import importlib.util
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from cardwright.errors import BadFile
from cardwright.loading.manifest import Manifest, read_manifest
from cardwright.loading.registrars import Contribution
from cardwright.loading.resources import find_entry


@dataclass(frozen=True)
class Source:
    """A plugin's folder. An installed one also has the name of its package."""

    folder: Path
    package: str = ""


@dataclass
class Plugin:
    source: Source
    manifest: Manifest
    error: str = ""
    contribution: Contribution | None = None

    @property
    def id(self) -> str:
        return self.manifest.id

    def fail(self, error: object) -> None:
        self.error, self.contribution = str(error), None


def installed_sources() -> Iterator[Source]:
    """The packages in the `cardwright` entry-point group, the bundled games among them."""
    for module in sorted({point.module for point in importlib.metadata.entry_points(group="cardwright")}):
        try:
            spec = importlib.util.find_spec(module)
        except ImportError:
            spec = None
        yield Source(Path(spec.origin).parent if spec and spec.origin else Path(module), module)


def folder_sources(folders: Iterable[Path]) -> Iterator[Source]:
    for folder in folders:
        for entry in sorted(folder.iterdir()) if folder.is_dir() else ():
            if entry.is_dir() and not entry.name.startswith((".", "__")):
                yield Source(entry)


def read_plugins(sources: Iterable[Source]) -> list[Plugin]:
    """Plugins in load order: dependencies, then `after`, then id. Those that already have an error come last."""
    plugins = [_read(source) for source in sources]
    chosen: dict[str, Plugin] = {}
    for plugin in sorted((p for p in plugins if not p.error), key=lambda p: Version(p.manifest.version), reverse=True):
        if (newest := chosen.setdefault(plugin.id, plugin)) is not plugin:
            plugin.fail(
                f"{plugin.source.folder} is a second copy of {plugin.id}; the one in {newest.source.folder} "
                f"(version {newest.manifest.version}) is used. Remove one of them."
            )
    return [*_in_order(chosen), *(plugin for plugin in plugins if plugin.error)]


def _read(source: Source) -> Plugin:
    try:
        path = find_entry(source.folder, "plugin.toml")
        if path is None:
            raise BadFile(f'{source.folder} has no plugin.toml. Add one that holds at least: id = "my_mod"')
        return Plugin(source, read_manifest(path))
    except (BadFile, OSError) as error:
        return Plugin(source, Manifest(source.folder.name, source.folder.name), str(error))


def _in_order(plugins: dict[str, Plugin]) -> list[Plugin]:
    waiting, ordered = dict(sorted(plugins.items())), []
    while waiting:
        free = [plugin for plugin in waiting.values() if not waiting.keys() & plugin.manifest.requires.keys()]
        if not free:
            for plugin in waiting.values():
                needs = ", ".join(sorted(waiting.keys() & plugin.manifest.requires.keys()))
                plugin.fail(f"{plugin.id} requires {needs}, whose requirements go round in a loop. Remove one of them.")
            break
        # `after` is a wish, and gives way where it would make a loop.
        first = next((plugin for plugin in free if not waiting.keys() & set(plugin.manifest.after)), free[0])
        ordered.append(waiting.pop(first.id))
    return ordered
