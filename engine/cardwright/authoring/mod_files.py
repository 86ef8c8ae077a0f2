"""Which files in a mod's folder are part of the mod, and why each of the others is not."""

import re
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from cardwright.errors import BadFile
from cardwright.loading.discovery.archives import is_junk
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.files.reading import read_text

EXPORT_MARK = ".cardwright-export"
# As in a .gitignore, and matched against lower-case names.
_PRIVATE = {
    "may hold secrets": "*.env *.env.* *.pem *.key *.p12 *.pfx *.kdbx id_rsa* id_ecdsa* id_ed25519* "
    "secret.json secrets.json secrets.y*ml secrets.txt credentials credentials.* passwords.txt token.txt",
    "installed packages or build output": "venv/ node_modules/ site-packages/ *.egg-info/ /build/ /dist/ *.pyc",
    "a backup or a temporary file": r"*.bak *.bak.* *.backup *.old *.orig *.rej *.tmp *.swp *~ \#*# backup/ backups/",
    "a report or a log": "*.log *-replays/ htmlcov/",
}
_SPECS = {reason: GitIgnoreSpec.from_lines(patterns.split()) for reason, patterns in _PRIVATE.items()}
_LAB_OUTPUT = re.compile(rb': playtest report</title>|^\xef\xbb\xbf"match","seed","variant"')
_Ignores = list[tuple[Path, GitIgnoreSpec]]  # each with its folder, the outermost first


def contents(plugin: Plugin) -> dict[Path, str]:
    """Each file of the mod, with no reason; and each file or whole folder that is left out, with the reason."""
    root = plugin.source.folder.resolve()
    repository = next((folder for folder in root.parents if (folder / ".git").exists()), None)
    outer = [folder for folder in reversed(root.parents) if repository and folder.is_relative_to(repository)]
    ignores = [ignore for folder in outer for ignore in _ignores_in(folder)]
    if (root / ".git").exists() or _is_ignored(root / plugin.manifest_path.name, ignores):
        ignores = []  # that repository is not the mod's
    return {plugin.source.folder / path.relative_to(root): why for path, why in _walk(root, root, ignores, plugin.id)}


def _walk(root: Path, folder: Path, ignores: _Ignores, plugin: str) -> Iterator[tuple[Path, str]]:
    ignores = ignores + _ignores_in(folder)
    for path in sorted(folder.iterdir()):
        ignored = _is_ignored(path, ignores)
        if is_junk(path.name):
            yield path, "hidden, or made by the system"
        elif why := "in .gitignore" if ignored else _why_private(root, path, plugin) if ignored is None else "":
            yield path, why
        elif path.is_dir() and not path.is_symlink():
            yield from _walk(root, path, ignores, plugin)
        else:
            yield path, ""


def _ignores_in(folder: Path) -> _Ignores:
    if not (file := folder / ".gitignore").is_file():
        return []
    try:
        return [(folder, GitIgnoreSpec.from_lines(read_text(file).split("\n")))]
    except ValueError as error:
        raise BadFile(f"{file}: {error}. Correct that line.") from None


def _is_ignored(path: Path, ignores: _Ignores) -> bool | None:
    """None if no line matches it, and False if a `!` line keeps it."""
    verdicts = (spec.check_file(_relative(path, folder)).include for folder, spec in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), None)


def _why_private(root: Path, path: Path, plugin: str) -> str:
    name = _relative(path, root).casefold()
    if (path / "pyvenv.cfg").exists() or (path / "conda-meta").exists():
        return "a virtual environment"
    if (path / EXPORT_MARK).exists():
        return "an export"
    if re.fullmatch(rf"(.*/)?{plugin}(-\d.*)?( \(\d+\))?\.zip", name):
        return "an earlier pack"
    if path.suffix.casefold() in (".html", ".htm", ".csv") and path.is_file():
        with path.open("rb") as file:
            if _LAB_OUTPUT.search(file.read(2000)):
                return "a report or a log"
    # By its own name, so that all of a folder that a `!` line keeps goes in.
    own = name if "/" not in name.rstrip("/") else f"x/{_relative(path, path.parent).casefold()}"
    return next((reason for reason, spec in _SPECS.items() if spec.match_file(own)), "")


def _relative(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix() + "/" * path.is_dir()
