"""Zipped mods. Each is unpacked once, into a cache folder named for its content."""

import hashlib
import io
import shutil
import stat
import zipfile
import zlib
from contextlib import suppress
from lzma import LZMAError
from pathlib import Path, PureWindowsPath

from cardwright.errors import BadFile
from cardwright.loading.files import folders
from cardwright.loading.files.names import unportable
from cardwright.loading.files.reading import read_bytes

SIZE_LIMIT = 256 * 1024 * 1024  # packed, and unpacked
ENTRY_LIMIT = 10_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, ValueError, OverflowError)
_UTF8_NAME = 0x800


def is_junk(name: str) -> bool:
    """What file managers, editors and Python leave about."""
    folded = name.casefold()
    if name.startswith((".", "~$")) or folded.endswith(":zone.identifier"):
        return True
    return folded in ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r")


def unpack(path: Path) -> Path:
    data = read_bytes(path, SIZE_LIMIT)
    target = folders.user_cache() / "mods" / hashlib.sha256(data).hexdigest()[:24]
    if target.is_dir():
        return target
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _members(archive, path)
            with folders.drafted(target) as staged:
                for member, parts in members:
                    staged.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, staged.joinpath(*parts).open("wb") as file:
                        shutil.copyfileobj(packed, file)
    except _DAMAGE:
        raise BadFile(f"{path} is not a whole zip. If it has finished copying, download or pack it again.") from None
    except (RuntimeError, NotImplementedError):
        raise BadFile(f"{path} needs a password or an unusual method. Unpack it into the mods folder.") from None
    except OSError as error:
        raise BadFile(f"{path} can't be unpacked: {error.strerror or error}. Unpack it into the mods folder.") from None
    return target


def _members(archive: zipfile.ZipFile, path: Path) -> list[tuple[zipfile.ZipInfo, list[str]]]:
    entries = archive.infolist()
    if len(entries) > ENTRY_LIMIT:
        raise BadFile(f"{path} holds more than the limit of {ENTRY_LIMIT:,} files.")
    if sum(entry.file_size for entry in entries) > SIZE_LIMIT:  # zipfile reads no more than an entry declares
        raise BadFile(f"{path} unpacks to more than the limit of {SIZE_LIMIT // 1024**2} MB.")
    members = []
    for entry in entries:
        name = entry.filename
        if not entry.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                name = name.encode("cp437").decode()
        parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]
        leaves = ".." in parts or name.startswith(("/", "\\")) or any(PureWindowsPath(part).drive for part in parts)
        if leaves or stat.S_ISLNK(entry.external_attr >> 16):
            raise BadFile(f"{path} holds '{name[:200]}', a path or link that leaves the mod, so it is refused.")
        if parts and not name.endswith(("/", "\\")) and not any(map(is_junk, parts)):
            members.append((entry, parts))
    for sentence in unportable("/".join(parts) for _, parts in members):
        raise BadFile(f"{path} is refused: {sentence}")
    return members
