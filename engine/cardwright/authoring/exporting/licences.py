"""The licences of what an export bundles, as one text."""

import re
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution
from pathlib import Path

from cardwright.authoring.exporting.cargo import DATA, Cargo
from cardwright.loading.files.reading import read_text

FILE = "LICENSES.txt"
Notice = tuple[str, str]
_NAMES = re.compile(r"(?i)licen[cs]e|copying|^notice|^ofl|^credits")


def text(cargo: Cargo, notices: Iterable[Notice]) -> bytes:
    parts = (f"{'=' * 79}\n{name}\n{'=' * 79}\n\n{words.strip()}\n" for name, words in (*_own(cargo), *notices))
    return "\n".join([f"{cargo.edition.title} is made with Cardwright, and includes the following.\n", *parts]).encode()


def of_library(library: Distribution) -> Notice:
    files = (Path(str(file.locate())) for file in library.files or () if _NAMES.search(str(file)))
    stated = library.metadata.get_all("License-Expression") or library.metadata.get_all("License") or []
    return f"{library.name} {library.version}", _joined(files) or "\n".join(stated)


def of_conda_package(name: str, folder: Path) -> Notice:
    return name, _joined(sorted((folder / "info" / "licenses").rglob("*"))) or "See its page at conda-forge."


def of_pyodide(version: str) -> Iterator[Notice]:
    """Its package has no licence files."""
    yield (
        f"Pyodide {version}",
        (
            "Under the Mozilla Public License 2.0, which is at https://mozilla.org/MPL/2.0/. It is unchanged.\n"
            "Its source, and the licences of the libraries in it, are at https://github.com/pyodide/pyodide."
        ),
    )
    own = _joined([Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sysconfig.get_path("data"), "LICENSE.txt")])
    yield "Python", own or "Under the Python Software Foundation's licence, at https://docs.python.org/3/license.html."


def _own(cargo: Cargo) -> Iterator[Notice]:
    for plugin in cargo.plugins:
        manifest, folder = plugin.manifest, plugin.source.folder
        games = (game for game in cargo.games if game.designer and cargo.registry.maker(game.id) is plugin)
        files = (file for file in cargo.files.values() if file.is_relative_to(folder) and _NAMES.search(file.name))
        credits = (f"{game.title} was designed by {game.designer}." for game in games)
        if words := "\n".join(
            filter(None, (*credits, manifest.author, manifest.license, manifest.url, _joined(files)))
        ):
            yield manifest.name, words
    yield "DejaVu Sans", read_text(cargo.files[f"{DATA}/assets/fonts/DejaVu-LICENSE.txt"])


def _joined(files: Iterable[Path]) -> str:
    texts = (file for file in files if file.is_file() and file.suffix not in (".py", ".pyc", ".png", ".svg"))
    return "\n\n".join(dict.fromkeys(map(read_text, texts)))
