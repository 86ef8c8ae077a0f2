"""What an export carries of Cardwright and of the plugins, laid out as they are when installed."""

import ast
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from cardwright.app.plugins.validation import drop_faulty
from cardwright.authoring.packing import checked_contents
from cardwright.desktop.pictures.images import check_image
from cardwright.errors import BadCall, BadFile
from cardwright.loading import edition
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files import folders
from cardwright.loading.hooks.importing import MODS_PACKAGE
from cardwright.loading.marks import is_test, plugin_mark
from cardwright.loading.registry import Registry
from cardwright.protocol.game import Game

DATA = "cardwright/_data"
_FOR_AUTHORS = (
    "authoring/",
    "cli/",
    "editor/",
    "server/",
    "testing/",
    "lab/learning/",
    "lab/reports/",
    "lab/results/",
    "lab/workers/",
)


@dataclass(frozen=True)
class Cargo:
    registry: Registry
    games: list[Game]
    plugins: list[Plugin]
    edition: edition.Edition
    files: dict[str, Path]  # by their places among the installed packages

    @property
    def description(self) -> str:
        return self.games[0].description if len(self.games) == 1 else ", ".join(game.title for game in self.games)

    @property
    def edition_file(self) -> dict[str, bytes]:
        return {f"{DATA}/{edition.FILE}": msgspec.json.encode(self.edition)}

    def without(self, *layers: str) -> dict[str, Path]:
        left_out = tuple(f"cardwright/{layer}" for layer in layers)
        return {name: file for name, file in self.files.items() if not name.startswith(left_out)}

    def is_plugins(self, name: str) -> bool:
        return name.startswith(f"{DATA}/mods/") or not name.startswith("cardwright/")

    def imports(self) -> dict[str, str]:
        """Each module that the plugins can't do without, and a place that imports it."""
        code = (file for name, file in self.files.items() if self.is_plugins(name) and name.endswith(".py"))
        return {module: f"{file}, line {line}" for file in code for module, line in imports_in(file)}

    def refuse_imports(self, libraries: Collection[str], lacker: str) -> None:
        known = {"cardwright", MODS_PACKAGE, *self.edition.packages, *libraries, *sys.stdlib_module_names}
        for module, place in self.imports().items():
            if module.partition(".")[0] not in known:
                raise lacking(module, place, lacker)


def lacking(module: str, place: str, lacker: str) -> BadFile:
    return BadFile(f"{place} imports {module}, which {lacker} lacks. Do without it, or catch the ImportError.")


def load(registry: Registry, games: Sequence[str], mods: Sequence[str], out: Path, *, served: bool = False) -> Cargo:
    chosen = list({(game := registry.game(typed)).id: game for typed in games}.values())
    named = [registry.plugin(typed) for typed in mods]
    for mod in named:
        registry.refuse_failed(mod.id)
        if not any(mod in registry.mods_for(game.id) or mod.id in registry.needed(game.id) for game in chosen):
            raise BadCall(f"--mod {mod.id} changes none of these games. Leave it out, or export its game too.")
    wanted = [*(name for game in chosen for name in registry.needed(game.id)), *(mod.id for mod in named)]
    plugins = [registry.loaded[name] for name in registry.with_requirements(wanted)]
    drop_faulty(registry, check_image, [plugin for plugin in plugins if not plugin.source.package])
    for plugin in plugins:
        registry.refuse_failed(plugin.id)
    for game in () if served else chosen:  # there, mods that conflict are never on together
        registry.ruleset(game.id, [mod.id for mod in named if mod in registry.mods_for(game.id)])
    ids, alone = [game.id for game in chosen], chosen[0] if len(chosen) == 1 else None
    own = edition.Edition(
        "-".join(sorted(ids)),
        alone.title if alone else edition.Edition().title,
        (alone and alone.cover) or edition.Edition().icon,
        tuple(plugin.source.package for plugin in plugins if plugin.source.package),
        tuple(game for game in registry.games if game not in ids and registry.maker(game) in plugins),
        () if served else tuple(mod.id for mod in named),
        {plugin.id: plugin_mark(plugin) for plugin in plugins},
        served,
    )
    files = dict(_engine_files())
    for plugin in plugins:
        files |= _plugin_files(registry, plugin, out)
    return Cargo(registry, chosen, plugins, own, files)


def _engine_files() -> Iterator[tuple[str, Path]]:
    for file in files_in(folders.PACKAGE):
        if not (name := file.relative_to(folders.PACKAGE).as_posix()).startswith(("_data/", *_FOR_AUTHORS)):
            yield f"cardwright/{name}", file
    for file in (file for folder in ("scenes", "assets") for file in files_in(folders.engine_data() / folder)):
        if file.parent.name != "editor":
            yield f"{DATA}/{file.relative_to(folders.engine_data()).as_posix()}", file


def _plugin_files(registry: Registry, plugin: Plugin, out: Path) -> Iterator[tuple[str, Path]]:
    home = plugin.source.package.replace(".", "/") or f"{DATA}/mods/{plugin.id}"
    for file, why in checked_contents(registry, plugin, out).items():
        name = file.relative_to(plugin.source.folder).as_posix()
        if not (why or is_test(name)):
            yield f"{home}/{name}", file


def imports_in(file: Path) -> Iterator[tuple[str, int]]:
    """Not those for a type checker alone, nor those whose failure is caught."""
    waiting: list[ast.AST] = [ast.parse(file.read_bytes(), file)]
    while waiting:
        match node := waiting.pop():
            case ast.Import(names):
                yield from ((alias.name, node.lineno) for alias in names)
            case ast.ImportFrom(module=str(module), level=0):
                yield module, node.lineno
            case ast.If(test, _, others) if "TYPE_CHECKING" in (text := ast.unparse(test)) or "__main__" in text:
                waiting += others
            case ast.Try(_, handlers) if any(map(_catches_imports, handlers)):
                waiting += (*handlers, *node.finalbody)
            case _:
                waiting += (child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr))


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    return handler.type is not None and bool(re.search("ImportError|ModuleNotFoundError", ast.unparse(handler.type)))
