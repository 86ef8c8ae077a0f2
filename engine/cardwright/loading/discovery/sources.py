"""Where plugins are found: installed packages, and whatever people put in a mods folder."""

import importlib.util
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.discovery.archives import is_junk, unpack
from cardwright.loading.edition import edition
from cardwright.loading.files.resources import find_entry

MANIFEST = "plugin.toml"
_WRAPPERS = 3  # folders that a mod may be wrapped in
_FIXES = {
    r".*\.(rar|7z|tar|gz|tgz|bz2|xz)": "is an archive that can't be read. Unpack it here, or pack it as a zip.",
    r".*\.(part|partial|crdownload|download)": "has not finished downloading. Wait for it, or download it again.",
    r".*\.pyw?": f"is a loose Python file. Put it in a folder as __init__.py, with a {MANIFEST} beside it.",
    r"plugin\.toml.*": "lies loose in the mods folder. Put it, with the mod's other files, in a folder of their own.",
    r".*\.toml": f"is a loose file. A mod is a folder, and its manifest is called {MANIFEST}.",
}


@dataclass(frozen=True)
class Source:
    """A plugin's folder. An installed one also has the name of its package."""

    folder: Path
    package: str = ""
    archive: Path | None = None  # the zip that it was unpacked from
    problem: str = ""  # why it mustn't be loaded
    held: str = ""  # "off" or "hung", where the problem is not a fault in its files

    @property
    def shown(self) -> Path:
        """Where the user put it."""
        return self.archive or self.folder


def installed_sources() -> Iterator[Source]:
    """The packages in the `cardwright` entry-point group, the bundled games among them."""
    for module in edition().packages if edition().id else _entry_points():
        try:
            spec = importlib.util.find_spec(module)
        except (ImportError, ValueError):
            spec = None
        if spec and spec.origin:
            yield Source(Path(spec.origin).parent, module)
        else:
            yield Source(Path(module), module, problem=f"The package {module} can't be found. Install it again.")


def _entry_points() -> list[str]:
    from importlib.metadata import entry_points  # slow to import, and an export has its list

    return sorted({point.module for point in entry_points(group="cardwright")})


def folder_sources(folders: Iterable[Path]) -> Iterator[Source]:
    for folder in folders:
        try:
            entries = _entries(folder) if folder.is_dir() else []
        except OSError as error:
            yield Source(folder, problem=f"{folder} can't be read: {error.strerror}.")
            continue
        for entry in entries:
            yield from sources_at(entry)


def sources_at(entry: Path) -> list[Source]:
    """The plugins in one folder or zip; or a source that says what is wrong with it; or none, for a stray file."""
    archive = entry if entry.suffix.casefold() == ".zip" and entry.is_file() else None
    try:
        if entry.is_symlink() and not entry.exists():
            raise BadFile(f"{entry} is a link that leads nowhere. Mend it, or remove it.")
        if not archive and not entry.is_dir():
            for pattern, fix in _FIXES.items():
                if re.fullmatch(pattern, entry.name, re.IGNORECASE):
                    raise BadFile(f"{entry} {fix}")
            return []
        root = unpack(archive) if archive else entry
        if found := list(_plugin_folders(root, _WRAPPERS)):
            return [Source(folder, archive=archive) for folder in found]
        if archive or any(files_in(root)):
            raise BadFile(f"{entry} has no {MANIFEST}. {_missing_manifest_fix(root)}")
    except BadFile as error:
        return [Source(entry, archive=archive, problem=str(error))]
    except OSError as error:
        return [Source(entry, archive=archive, problem=f"{entry} can't be read: {error.strerror}.")]
    return []


def files_in(folder: Path) -> Iterator[Path]:
    """A plugin's files, in order, without junk. Links to folders are listed, and not followed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_junk(name))
        links = [name for name in folders if os.path.islink(os.path.join(parent, name))]  # noqa: PTH114, PTH118
        yield from (Path(parent, name) for name in sorted(files + links) if not is_junk(name))


def stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """Each file's size and time, by which a change is noticed."""
    found = {}
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        found[path] = (status.st_size, status.st_mtime_ns)
    return found


def stamps_under(roots: Iterable[Path], ending: str = "") -> dict[str, tuple[int, int]]:
    """The same for every file in some folders. It is quick enough to call several times a second."""
    found, waiting = {}, list(dict.fromkeys(map(str, roots)))
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if is_junk(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                elif entry.name.endswith(ending):
                    with suppress(OSError):
                        status = entry.stat()
                        found[entry.path] = (status.st_size, status.st_mtime_ns)
    return found


def _entries(folder: Path) -> list[Path]:
    return [entry for entry in sorted(folder.iterdir()) if not is_junk(entry.name)]


def _plugin_folders(folder: Path, depth: int) -> Iterator[Path]:
    if find_entry(folder, MANIFEST):
        yield folder
    elif depth:
        for entry in _entries(folder):
            if entry.is_dir() and not entry.is_symlink():
                yield from _plugin_folders(entry, depth - 1)


def _missing_manifest_fix(folder: Path) -> str:
    for file in files_in(folder):
        name = file.name.casefold()
        if name == MANIFEST:
            return f"There is one more than {_WRAPPERS} folders deep: move its folder up."
        if re.match(r"(plugins?|mod|manifest)\W.*(toml|txt|tml)|plugin$", name):
            return f"Rename {file.name} to {MANIFEST}; a file manager may be hiding the end of its name."
        if name.endswith(".zip"):
            return f"Move {file.name} out of it, into the mods folder."
    return 'Add one that holds at least: id = "my_mod"'
