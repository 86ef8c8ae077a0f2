"""A program that needs no Python: conda-forge's own, with wheels for that system, and the game.

The file that is clicked is Python under the game's name. A `._pth` file beside it says where all else is, and
`sitecustomize` starts the game when Python is given nothing else to run.
"""

import plistlib
import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from cardwright.authoring.exporting import licences, media, runtime, windows_icon
from cardwright.authoring.exporting.cargo import Cargo
from cardwright.authoring.exporting.output import write_tree
from cardwright.loading.files import folders, sheets
from cardwright.loading.files.names import unportable
from cardwright.loading.files.resources import PICTURES

_PACKAGES = "runtime/packages"
_START = b"from cardwright.desktop.exported import start_if_clicked\n\nstart_if_clicked()\n"
_MODS = b"Put a mod's folder or zip here. A mod that runs code has your rights, so use only those that you trust.\n"


class Program:
    def __init__(self, cargo: Cargo, system: str) -> None:
        self._cargo, self._system, self._runtime = cargo, system, runtime.folder_for(system)
        cargo.refuse_imports(runtime.modules_in(self._runtime), "an exported program")
        name = " ".join(re.sub(r"[^\w -]", "", cargo.edition.title).split())
        is_taken = name.casefold() in ("", "runtime", "mods") or any(unportable([name]))
        self.name = f"Play {name}".strip() if is_taken else name

    def write(self, top: Path) -> None:
        cargo, name = self._cargo, self.name
        folder = top / f"{name}.app/Contents/MacOS" if self._system == "macos" else top
        unused = (
            [] if any(file.suffix.casefold() == ".avif" for file in cargo.files.values()) else ["*_avif*", "libavif*"]
        )
        shutil.copytree(
            self._runtime, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(licences.FILE, *unused)
        )
        program = (folder / runtime.PROGRAM).rename(folder / (name + ".exe" * (self._system == "windows")))
        files = {place: _carried(file) for place, file in cargo.without("web/").items()}
        write_tree(folder / _PACKAGES, files | cargo.edition_file | {"sitecustomize.py": _START})
        runtime.compile_in(folder / _PACKAGES / "cardwright", keep_sources=False)
        for package in cargo.edition.packages:
            runtime.compile_in(folder / _PACKAGES / package.replace(".", "/"), keep_sources=True)
        paths = "".join(f"{line}\n" for line in (*runtime.search_path(self._system), _PACKAGES, "import site"))
        notices = (
            *map(licences.of_library, sorted(distributions(path=[str(folder / _PACKAGES)]), key=lambda d: d.name)),
            ("Python, and the libraries that it uses", (self._runtime / licences.FILE).read_text("utf-8")),
        )
        write_tree(folder, {f"{name}._pth": paths.encode()})
        write_tree(top, {licences.FILE: licences.text(cargo, notices), "mods/README.txt": _MODS})
        if self._system == "windows":
            windows_icon.replace(program, media.icon(cargo, 256))
        elif self._system == "macos":
            self._describe_bundle(folder.parent)
        else:
            write_tree(top, {"icon.png": media.encoded(media.icon(cargo, 256), "PNG")})

    def _describe_bundle(self, contents: Path) -> None:
        about = {
            "CFBundleName": self._cargo.edition.title,
            "CFBundleExecutable": self.name,
            "CFBundleIdentifier": f"cardwright.{self._cargo.edition.id.replace('_', '-')}",
            "CFBundleIconFile": "icon.icns",
            "CFBundlePackageType": "APPL",
            "CFBundleShortVersionString": folders.engine_version(),
            "NSHighResolutionCapable": True,
        }
        icon = media.encoded(media.icon(self._cargo, 512), "ICNS")
        write_tree(contents, {"Info.plist": plistlib.dumps(about), "Resources/icon.icns": icon})


def _carried(file: Path) -> bytes:
    """Without the names and places that programs note in their files."""
    if file.suffix.casefold() in PICTURES:
        return media.without_notes(file)
    return sheets.flattened(file) if file.suffix.casefold() in (".xlsx", ".ods") else file.read_bytes()
