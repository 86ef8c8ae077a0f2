"""What a machine in a cluster is sent, and its check that it will play by the same code."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import BadFile, CardwrightError
from cardwright.lab.workers.worker import Briefing
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import Source, files_in, installed_sources
from cardwright.loading.files.folders import PACKAGE, drafted, engine_version
from cardwright.loading.marks import digest
from cardwright.loading.registry import Registry

_MOST_BYTES = 256 * 1024 * 1024

Files = tuple[tuple[str, bytes], ...]


class Bundle(NamedTuple):
    """Folder mods travel whole. The engine and installed plugins must be there already, so only their marks do."""

    briefing: Briefing
    engine: str
    packages: tuple[tuple[str, str], ...]
    mods: tuple[Files, ...]


def pack(registry: Registry, briefing: Briefing) -> Bundle:
    sources = [plugin.source for plugin in _needed(registry, briefing)]
    packages = tuple((source.package, mark_of(source.folder)) for source in sources if source.package)
    mods = tuple(_read(source.folder) for source in sources if not source.package)
    return Bundle(briefing._replace(sources=()), mark_of(PACKAGE, (".py",)), packages, mods)


def unpack(bundle: Bundle, into: Path) -> Briefing:
    if mark_of(PACKAGE, (".py",)) != bundle.engine:
        raise CardwrightError(
            f"It has another build of Cardwright {engine_version()} than this machine. Install the same one on both."
        )
    installed, sources = {source.package: source for source in installed_sources()}, []
    for package, mark in bundle.packages:
        if package not in installed:
            raise CardwrightError(f"It lacks the plugin {package}. Install it there.")
        if mark_of(installed[package].folder) != mark:
            raise CardwrightError(f"It has another version of the plugin {package}. Install the same one on both.")
        sources.append(installed[package])
    return bundle.briefing._replace(sources=(*sources, *(Source(_write(files, into)) for files in bundle.mods)))


def _needed(registry: Registry, briefing: Briefing) -> list[Plugin]:
    """The plugins in play, and those without which they wouldn't load. No other mod leaves this machine."""
    needed, waiting = dict[str, Plugin](), [name for names in briefing.plugins for name in names]
    while waiting:
        if (name := waiting.pop()) in registry.loaded and name not in needed:
            needed[name] = registry.loaded[name]
            [contribution] = registry.applied([name])
            games = [g for game in (*contribution.games, *contribution.touched_games) for g in registry.lineage(game)]
            waiting += (*needed[name].manifest.requires, *contribution.restyled, *(registry.maker(g).id for g in games))
    return [needed[name] for name in sorted(needed)]


def _files(folder: Path) -> Iterator[tuple[str, Path]]:
    root = folder.resolve()
    for path in files_in(root):
        if path.is_file() and path.resolve().is_relative_to(root):
            yield path.relative_to(root).as_posix(), path


def _read(folder: Path) -> Files:
    files = list(_files(folder))
    if sum(path.stat().st_size for _, path in files) > _MOST_BYTES:
        raise BadFile(f"{folder} holds over {_MOST_BYTES >> 20} MB, too much to send to a cluster. Move some out.")
    return tuple((name, path.read_bytes()) for name, path in files)


def _write(files: Files, into: Path) -> Path:
    """Under its content's hash, so that an edited mod is never mistaken for the one sent before."""
    folder = into / digest(files)
    if not folder.is_dir():
        with drafted(folder) as draft:
            for name, content in files:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
    return folder


def mark_of(folder: Path, suffixes: tuple[str, ...] = (".py", ".toml")) -> str:
    code = ((name, path) for name, path in _files(folder) if name.endswith(suffixes) and not name.startswith("_data/"))
    return digest(tuple((name, path.read_bytes().replace(b"\r\n", b"\n")) for name, path in code))
