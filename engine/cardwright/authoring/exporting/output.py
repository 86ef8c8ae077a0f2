"""Putting an export where it was asked for. It replaces an earlier export there, and nothing else."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from cardwright.authoring.mod_files import EXPORT_MARK
from cardwright.errors import BadCall
from cardwright.loading.files import folders

_COMMENT = b"Exported by Cardwright"
_PLAYERS = "mods"  # a folder whose contents outlast a new export


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def is_zip(out: Path) -> bool:
    return out.suffix.casefold() == ".zip" and not out.is_dir()


def check(out: Path) -> None:
    """Before any work is done."""
    if out.is_file() and not (is_zip(out) and _is_our_zip(out)):
        raise BadCall(f"--out can't be '{out}', which is a file, and no earlier export. Give a folder or a new .zip.")
    if out.is_dir() and not (out / EXPORT_MARK).exists() and any(not p.name.startswith(".") for p in out.iterdir()):
        raise BadCall(f"--out can't be '{out}', which holds files, and no earlier export. Give a new or empty folder.")


@contextmanager
def delivered(out: Path, wrapper: str = "") -> Iterator[Path]:
    """A folder to fill. In a zip, its files go inside `wrapper`."""
    (near := out if out.is_dir() else out.parent).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=near, prefix=".", suffix=folders.DRAFT) as scratch:
        (draft := Path(scratch, "new")).mkdir()
        yield draft
        if is_zip(out):
            _zip(draft, Path(scratch, "new.zip"), wrapper).replace(out)
        else:
            _swap(draft, out, Path(scratch))


def _zip(folder: Path, target: Path, wrapper: str) -> Path:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _COMMENT
        for file in sorted(file for file in folder.rglob("*") if file.is_file()):
            entry = zipfile.ZipInfo(Path(wrapper, file.relative_to(folder)).as_posix())
            data = file.read_bytes()
            is_program = data.startswith((b"\x7fELF", b"\xcf\xfa\xed\xfe"))  # Windows can't tell by its mode
            entry.create_system, entry.external_attr = 3, (0o100755 if is_program else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return target


def _is_our_zip(path: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return archive.comment == _COMMENT
    return False


def _swap(draft: Path, out: Path, scrap: Path) -> None:
    """The mark lists what the last export put at the top."""
    out.mkdir(exist_ok=True)
    old, new = set[str](), {entry.name for entry in draft.iterdir()}
    with suppress(OSError, ValueError, TypeError):
        old = set(json.loads((out / EXPORT_MARK).read_bytes()))
    present = {entry.name for entry in out.iterdir()}
    if theirs := (new & present) - old:
        raise BadCall(f"{out / min(theirs)} is in the export's way, and is no part of the last one. Move it.")
    (out / EXPORT_MARK).write_text(json.dumps(sorted(old | new)))
    for name in (old & present) - {_PLAYERS}:
        (out / name).rename(scrap / f"old {name}")
    for name in new - ({_PLAYERS} & present):
        shutil.move(draft / name, out / name)
    (out / EXPORT_MARK).write_text(json.dumps(sorted(new)))
