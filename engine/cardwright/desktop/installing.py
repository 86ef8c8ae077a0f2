"""Putting a zipped mod in the user's mods folder."""

import itertools
import shutil
from pathlib import Path

from cardwright.errors import BadFile
from cardwright.loading.files import folders


def install_zip(path: Path) -> None:
    """Copy it in under a name that is free, unless the same zip is there already."""
    names = (f"{path.stem.lstrip('.')}{f' ({number})' * (number > 1)}.zip" for number in itertools.count(1))
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        targets = (_folder() / name for name in names)
        target = next(t for t in targets if not t.exists() or (t.is_file() and t.read_bytes() == path.read_bytes()))
        if not target.exists():
            draft = target.with_name(f".{target.name}{folders.DRAFT}")
            try:
                Path(shutil.copyfile(path, draft)).replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"{path.name} can't be copied to {_folder()}: {error.strerror}.") from None


def _folder() -> Path:
    return folders.user_mods()
