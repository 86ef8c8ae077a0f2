"""Importing plugins' code: once, and afresh when it has changed."""

import importlib
import importlib.util
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import stamps_under
from cardwright.loading.files.resources import find_entry

MODS_PACKAGE = "cardwright_mods"
_imported: dict[str, object] = {}  # each package, and the stamps of the files that it came from
_edited: set[str] = {MODS_PACKAGE}  # top-level packages whose bytecode can't be trusted by its time


def package_of(plugin: Plugin) -> str:
    return plugin.source.package or f"{MODS_PACKAGE}.{plugin.id}"


def forget_changed(plugins: Sequence[Plugin]) -> None:
    """Unload the plugins whose code has changed since it was imported, and their dependants. In load order."""
    current = {plugin.id: _stamps(plugin) for plugin in plugins if plugin.has_code}
    stale = {p.id for p in plugins if p.id in current and _imported.get(package_of(p), current[p.id]) != current[p.id]}
    # A mod may import an installed game without requiring it.
    every_mod = any(plugin.source.package for plugin in plugins if plugin.id in stale)
    for plugin in plugins:
        if plugin.id in stale or stale & plugin.manifest.requires.keys() or (every_mod and not plugin.source.package):
            stale.add(plugin.id)
            _unload(package_of(plugin))
        if plugin.id in current:
            _imported[package_of(plugin)] = current[plugin.id]
    importlib.invalidate_caches()


@contextmanager
def undone_on_failure() -> Iterator[None]:
    """Put plugins' modules back if the block raises, so that the registry they were imported for stays whole."""
    imported, modules = dict(_imported), dict(sys.modules)
    try:
        yield
    except BaseException:
        _restore(imported, modules)
        raise


@contextmanager
def mods_set_aside() -> Iterator[None]:
    """Within the block no mod has been imported yet. Afterwards, all is as it was."""
    imported, modules = dict(_imported), dict(sys.modules)
    for package in [name for name in modules if name.rpartition(".")[0] == MODS_PACKAGE]:
        _unload(package)
    try:
        yield
    finally:
        _restore(imported, modules)


def _restore(imported: dict[str, object], modules: dict[str, ModuleType]) -> None:
    for package in list(_imported):
        _unload(package)
        sys.modules.update({name: module for name, module in modules.items() if _within(name, package)})
        parent, _, last = package.rpartition(".")
        if package in modules and parent:
            setattr(sys.modules[parent], last, modules[package])
    _imported.clear()
    _imported.update(imported)


def import_plugin(plugin: Plugin) -> ModuleType:
    package = package_of(plugin)
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
    if plugin.source.package or package in sys.modules:
        return importlib.import_module(package)
    init = str(find_entry(plugin.source.folder, "__init__.py"))
    spec = importlib.util.spec_from_file_location(
        package, init, loader=_Loader(package, init), submodule_search_locations=[str(plugin.source.folder)]
    )
    assert spec and spec.loader
    parent = sys.modules.setdefault(MODS_PACKAGE, ModuleType(MODS_PACKAGE))
    parent.__path__ = []
    module = sys.modules[package] = importlib.util.module_from_spec(spec)
    setattr(parent, plugin.id, module)
    try:
        spec.loader.exec_module(module)
    except BaseException:
        _unload(package)
        raise
    return module


def _stamps(plugin: Plugin) -> object:
    return stamps_under([plugin.source.folder], ending=".py")


def _within(name: str, package: str) -> bool:
    return f"{name}.".startswith(f"{package}.")


def _unload(package: str) -> None:
    _edited.add(package.partition(".")[0])
    for name in [name for name in sys.modules if _within(name, package)]:
        del sys.modules[name]
    parent, _, last = package.rpartition(".")
    if parent in sys.modules:
        vars(sys.modules[parent]).pop(last, None)


class _Loader(SourceFileLoader):
    def path_stats(self, path: str) -> dict[str, int]:
        """Bytecode is checked against whole seconds, and would miss a quick edit. A checksum takes the time's place."""
        source = Path(path).read_bytes()
        return {"mtime": zlib.crc32(source), "size": len(source)}


class _Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.partition(".")[0] in _edited else None
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None
