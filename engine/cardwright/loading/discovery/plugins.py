"""Reading plugins' manifests, and putting them in load order."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from cardwright.errors import BadFile
from cardwright.loading.contribution import Contribution
from cardwright.loading.discovery.manifest import Manifest, read_manifest
from cardwright.loading.discovery.sources import MANIFEST, Source, files_in, sources_at, stamps
from cardwright.loading.files import folders
from cardwright.loading.files.resources import find_entry

_CODE = (".py", ".pyw", ".pyc", ".pyd", ".so")


@dataclass
class Plugin:
    source: Source
    manifest: Manifest
    error: str = ""
    contribution: Contribution | None = None
    needs_one_off: bool = False  # it builds on a plugin that is switched off

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def manifest_path(self) -> Path:
        return find_entry(self.source.folder, MANIFEST) or self.source.folder / MANIFEST

    @property
    def state(self) -> str:
        """One of loaded, off, hung and failed."""
        return self.source.held or ("off" if self.needs_one_off else "failed" if self.error else "loaded")

    @property
    def faulty(self) -> bool:
        return self.state in ("hung", "failed")

    @property
    def is_example(self) -> bool:
        """An example gives way, without a word, to a player's own mod or game of the same id."""
        return self.source.shown.is_relative_to(folders.engine_data() / "mods")

    @property
    def has_code(self) -> bool:
        """Whether loading it imports Python."""
        return bool(self.source.package or find_entry(self.source.folder, "__init__.py"))

    @property
    def may_run_code(self) -> bool:
        """Whether it holds any Python at all, such as the tests that `check` runs."""
        return self.has_code or any(file.suffix.casefold() in _CODE for file in files_in(self.source.folder))

    def is_named_in(self, text: str) -> bool:
        """Whether the text holds the path of one of its files."""
        return any(f"{folder}{os.sep}" in text for folder in (self.source.folder, self.source.folder.resolve()))

    def fail(self, error: object) -> None:
        self.error, self.contribution = self.as_the_user_knows_it(str(error)), None

    def as_the_user_knows_it(self, message: str) -> str:
        """The message, with a zipped mod's files named in the zip and not in the cache."""
        above = (self.source.folder, *self.source.folder.parents) if self.source.archive else ()
        for root in (folder for folder in above if folder.parent == folders.user_cache() / "mods"):
            for spelling in (root.resolve(), root):
                message = message.replace(str(spelling), str(self.source.archive))
        return message


def inspect_zip(path: Path) -> list[Plugin]:
    """The plugins in a zip, with none of their code run."""
    if path.suffix.casefold() != ".zip" or not path.is_file():
        mods = folders.user_mods()
        raise BadFile(f"{path.name} is not a zip. Drop a zipped mod here, or put a mod's folder in {mods}.")
    plugins = [read_plugin(source) for source in sources_at(path)]
    for plugin in plugins:
        if plugin.error:
            raise BadFile(plugin.error)
    return plugins


def read_plugins(sources: Iterable[Source]) -> list[Plugin]:
    """Plugins in load order: dependencies, then `after`, then id. Those that already have an error come last."""
    plugins = [read_plugin(source) for source in sources]
    own = {plugin.id for plugin in plugins if not (plugin.is_example or plugin.source.package)}
    plugins = [plugin for plugin in plugins if not (plugin.is_example and plugin.id in own)]
    chosen: dict[str, Plugin] = {}
    for plugin in sorted((plugin for plugin in plugins if not plugin.error), key=_newness, reverse=True):
        if (newest := chosen.setdefault(plugin.id, plugin)) is not plugin:
            plugin.fail(
                f"{plugin.source.shown} is a second copy of {plugin.id}; the one in {newest.source.shown} "
                f"(version {newest.manifest.version}) is used. Remove one of them."
            )
    return [*_in_order(chosen), *(plugin for plugin in plugins if plugin.error)]


def read_plugin(source: Source) -> Plugin:
    name = source.archive.stem if source.archive else source.folder.name
    plugin = Plugin(source, Manifest(name, name))
    try:
        if not source.problem or source.held:
            path = plugin.manifest_path
            if path.exists() and not path.resolve().is_relative_to(source.folder.resolve()):
                raise BadFile(f"{path} links out of its plugin, which is refused. Copy the file into the plugin.")
            plugin.manifest = read_manifest(path)
        if source.problem:
            raise BadFile(source.problem)
    except (BadFile, OSError) as error:
        plugin.fail(error)
    return plugin


def _newness(plugin: Plugin) -> tuple[object, ...]:
    """The higher version; then an installed package; a folder, not a zip; the one changed last."""
    source = plugin.source
    changed = [time for _, time in stamps([source.archive or plugin.manifest_path]).values()]
    return Version(plugin.manifest.version), bool(source.package), not source.archive, changed


def loaded_before(name: str, plugins: Mapping[str, Plugin]) -> set[str]:
    """A plugin, and all that it asks to follow, directly or through others."""
    found, waiting = set(), [name]
    while waiting:
        if (name := waiting.pop()) in plugins and name not in found:
            found.add(name)
            waiting += (*plugins[name].manifest.requires, *plugins[name].manifest.after)
    return found


def _in_order(plugins: dict[str, Plugin]) -> list[Plugin]:
    waiting, ordered = dict(sorted(plugins.items())), []
    while waiting:
        free = [plugin for plugin in waiting.values() if not waiting.keys() & plugin.manifest.requires.keys()]
        if not free:
            for plugin in waiting.values():
                needs = ", ".join(sorted(waiting.keys() & plugin.manifest.requires.keys()))
                plugin.fail(f"{plugin.id} requires {needs}, whose requirements go round in a loop. Remove one of them.")
            break
        # `after` is a wish, and gives way only where it would make a loop.
        met = (plugin for plugin in free if not waiting.keys() & set(plugin.manifest.after))
        looped = (p for p in free if all(p.id in loaded_before(n, waiting) for n in p.manifest.after if n in waiting))
        first = next(met, None) or next(looped, free[0])
        ordered.append(waiting.pop(first.id))
    return ordered
