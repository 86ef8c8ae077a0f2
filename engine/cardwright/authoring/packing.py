"""`cardwright pack`: a mod as one zip."""

import io
import shutil
import tempfile
import zipfile
from pathlib import Path

from cardwright.app.plugins.validation import drop_faulty
from cardwright.authoring.mod_files import contents
from cardwright.desktop.pictures.images import check_image
from cardwright.errors import BadCall, BadFile
from cardwright.loading.discovery.archives import ENTRY_LIMIT, SIZE_LIMIT
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.discovery.sources import Source
from cardwright.loading.files import folders
from cardwright.loading.files.names import unportable
from cardwright.loading.hooks.importing import mods_set_aside
from cardwright.loading.registry import Registry
from cardwright.system.files import write_atomically


def pack(registry: Registry, plugin: Plugin, out: Path | None) -> tuple[Path, dict[Path, str]]:
    """The zip, and the mod's `contents`. The same files always give the same bytes."""
    if plugin.error:
        raise BadFile(f"{plugin.id} doesn't load, so it isn't packed. {plugin.error}")
    if plugin.source.package:
        raise BadCall(f"{plugin.id} is an installed package, which is shared through pip. Only a mod can be packed.")
    name = f"{plugin.id}-{plugin.manifest.version}.zip" if plugin.manifest.version != "0" else f"{plugin.id}.zip"
    here = Path.cwd()
    for mods in folders.mod_folders():  # where it would be loaded as a second copy
        here = mods.parent if here.is_relative_to(mods) else here
    target = (here / name if out is None else out / name if out.is_dir() else out).absolute()
    if target.suffix.casefold() != ".zip" or (target.exists() and not zipfile.is_zipfile(target)):
        raise BadCall(f"--out can't be '{target}': it must end in .zip, and overwrite nothing but a zip.")
    folder, found = plugin.source.folder, checked_contents(registry, plugin, target)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for file in (path for path, why in found.items() if not why):
            entry = zipfile.ZipInfo(f"{plugin.id}/{file.relative_to(folder).as_posix()}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    write_atomically(target, data.getvalue())
    return target, found


def checked_contents(registry: Registry, plugin: Plugin, target: Path) -> dict[Path, str]:
    """Its `contents`, once they are known to be whole and fit to travel. `target` is where they are going."""
    folder, target = plugin.source.folder, target.resolve()
    found = {
        path: "the zip itself" if path.resolve().is_relative_to(target) else why
        for path, why in contents(plugin).items()
    }
    files = [path for path, why in found.items() if not why]
    for sentence in unportable(file.relative_to(folder).as_posix() for file in files):
        raise BadFile(f"{folder} isn't packed: {sentence}")
    for file in files:
        if not file.is_file() or not file.resolve().is_relative_to(folder.resolve()):
            raise BadFile(f"{file} is a link that a zip can't carry. Copy what it leads to into the mod.")
    if len(files) > ENTRY_LIMIT or sum(file.stat().st_size for file in files) > SIZE_LIMIT:
        raise BadFile(f"{folder} is past a zip's limit of {ENTRY_LIMIT:,} files and {SIZE_LIMIT // 1024**2} MB.")
    if not plugin.source.package and (error := _error_once_packed(registry, plugin, files)):
        raise BadFile(
            f"{plugin.id} isn't packed, since it wouldn't load without the files that are left out. To keep one, "
            f"put a line such as !folder/file in {folder / '.gitignore'}. {error}"
        )
    return found


def _error_once_packed(registry: Registry, plugin: Plugin, files: list[Path]) -> str:
    with tempfile.TemporaryDirectory() as scratch, mods_set_aside():
        copy = Source(Path(scratch, plugin.id))
        for file in files:
            (place := copy.folder / file.relative_to(plugin.source.folder)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, place)
        others = [other for other in registry.loaded.values() if other is not plugin]
        sources = [other.source for other in others]
        trial = Registry([*sources, copy], already_checked=sources)
        packed = next(other for other in trial.plugins if other.source == copy)
        drop_faulty(trial, check_image, [packed])
        return packed.error.replace(str(copy.folder), str(plugin.source.folder))
