"""Where things live on this machine. Nothing here depends on the working directory."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VERSION = "0.1.0"
DRAFT = ".cardwright.tmp"  # ends the hidden name of whatever is being written, so that what a kill leaves can be swept
PACKAGE = Path(__file__).resolve().parents[2]


def engine_data() -> Path:
    """The folder that holds the engine's scenes/, assets/ and mods/: inside the wheel, or else the checkout."""
    packed = PACKAGE / "_data"
    return packed if packed.is_dir() else PACKAGE.parent.parent


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A folder to fill, which then becomes `target`, unless another copy of the program has made that first."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".", suffix=DRAFT) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        try:
            draft.rename(target)
        except OSError:
            if not target.is_dir():
                raise


def engine_version() -> str:
    return VERSION


def _home() -> Path | None:
    home = os.environ.get("CARDWRIGHT_HOME")
    return Path(home).expanduser().absolute() if home else None


def _usual(kind: str) -> Path:
    import platformdirs  # the browser has a home, and so needs none

    path: Path = getattr(platformdirs.PlatformDirs("cardwright", appauthor=False), f"user_{kind}_path")
    return path


def user_data() -> Path:
    return _home() or _usual("data")


def user_config() -> Path:
    return _home() or _usual("config")


def user_cache() -> Path:
    home = _home()
    return home / "cache" if home else _usual("cache")


def user_mods() -> Path:
    """An exported program has them beside it."""
    return Path(os.environ.get("CARDWRIGHT_MODS") or user_data() / "mods")


def mod_folders() -> list[Path]:
    return list(dict.fromkeys([engine_data() / "mods", user_mods()]))


def own_mods() -> Path:
    """Where a new mod goes: the checkout's folder, unless Cardwright is installed or has been given a home."""
    return user_mods() if _home() or engine_data().name == "_data" else engine_data() / "mods"
