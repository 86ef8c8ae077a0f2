"""A static site. Every file but those at its top is named by what it holds, so that no cache can go stale."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import jinja2

from cardwright.authoring.exporting import bytecode, fetching, licences, media
from cardwright.authoring.exporting.cargo import Cargo
from cardwright.desktop.pictures.images import natural_size
from cardwright.desktop.text import fonts
from cardwright.loading.discovery.sources import files_in
from cardwright.loading.files import folders, sheets
from cardwright.loading.files.reading import decode_text
from cardwright.loading.files.resources import PICTURES, SOUNDS

_LIBRARIES = {  # each package's module, and its distribution
    "esper": "esper", "markdown_it": "markdown-it-py", "mdurl": "mdurl", "packaging": "packaging",
    "pluggy": "pluggy", "tomli": "tomli",
}  # fmt: skip
MODULES = (*_LIBRARIES, "msgspec")
_FONT_PACKAGES = ("fontpkg-alegreya-sans", "fontpkg-cinzel")
_TEXTS = (".toml", ".md", ".csv", ".tsv")
_INSTALLED = "/lib/python3.14/site-packages"
_PAGE = folders.PACKAGE / "web" / "page"


class Site:
    """`address` is where it will be published, if that is known."""

    def __init__(self, cargo: Cargo, address: str = "") -> None:
        cargo.refuse_imports(MODULES, "the browser")
        self.files: dict[str, bytes] = {}
        self._cargo, self._index = (
            cargo,
            dict[str, Any](fonts={}, pictures={}, sounds={}, served=cargo.edition.is_served),
        )
        self._add_fonts()
        unused = ("desktop/", "web/page/", "app/dev/", *(() if cargo.edition.is_served else ("app/online/",)))
        packages = {name: self._carried(name, file) for name, file in cargo.without(*unused).items()}
        self._libraries = _LIBRARIES | ({"segno": "segno"} if cargo.edition.is_served else {})  # for QR codes
        self._add_python(packages | cargo.edition_file | dict(_library_files(self._libraries)))
        self._add_page(address.rstrip("/") + "/" if address else "")

    def _add(self, folder: str, suffix: str, data: bytes) -> str:
        self.files[name := f"{folder}/{_digest(data)}{suffix}"] = data
        return name

    def _add_packed(self, data: bytes) -> tuple[str, int]:
        """Not as .gz, which some hosts unpack on the way."""
        return self._add("data", ".bin", packed := gzip.compress(data, 8, mtime=0)), len(packed)

    def _add_fonts(self) -> None:
        for name, face in fonts.THEME_FONTS.items():
            self._index["fonts"][name] = self._add_packed(media.font(fonts.primary(face).path)), face.weight
        symbols = media.font(fonts.family(fonts.SYMBOLS)[0].path, only_symbols=True)
        self._index["fonts"]["symbols"] = self._add_packed(symbols), 400

    def _carried(self, name: str, file: Path) -> bytes:
        """What Python finds in a file. What the browser fetches for itself is empty there."""
        suffix, path = file.suffix.casefold(), f"{_INSTALLED}/{name}"
        if suffix in PICTURES:
            self._index["pictures"][path] = self._add("media", *media.picture(file)), *natural_size(file)
        elif suffix in SOUNDS:
            self._index["sounds"][path] = self._add("media", *media.sound(file))
        elif suffix in fonts.SUFFIXES:
            if self._cargo.is_plugins(name):
                self._index["fonts"][path] = self._add_packed(file.read_bytes()), 400
        elif suffix in _TEXTS:
            return decode_text(file.read_bytes()).replace("\0", "").replace("\ufffd", "?").encode()
        else:
            return sheets.flattened(file) if sheets.is_sheet(file) else file.read_bytes()
        return b""

    def _add_python(self, packages: Mapping[str, bytes]) -> None:
        runtime, (code, stdlib, rest) = fetching.pyodide(), bytecode.compiled(self._cargo, packages, self._libraries)
        names = sorted(code)
        pack = b"".join(
            [json.dumps([(name, len(code[name])) for name in names]).encode(), b"\n", *map(code.__getitem__, names)]
        )
        packs = {"wasm": (runtime / "pyodide.asm.wasm").read_bytes(), "stdlib": stdlib, "code": pack, "rest": rest}
        packs |= {"loader": (runtime / "pyodide.mjs").read_bytes(), "glue": (runtime / "pyodide.asm.mjs").read_bytes()}
        self._index |= {key: self._add_packed(data) for key, data in packs.items()}
        lock = {"info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
        self._index["lock"] = lock

    def _add_page(self, address: str) -> None:
        cargo, title = self._cargo, self._cargo.edition.title
        own = {file.name: file.read_bytes() for file in sorted(_PAGE.iterdir()) if file.suffix in (".js", ".css")}
        offline, own["site.json"] = own.pop("offline.js"), json.dumps(self._index).encode()
        app = f"app-{_digest(b''.join(own.values()))}"
        self.files |= {f"{app}/{name}": data for name, data in own.items()}
        icons = {side: self._add("media", ".png", media.encoded(media.icon(cargo, side), "PNG")) for side in (192, 512)}
        manifest = {
            "name": title,
            "short_name": title,
            "description": cargo.description,
            "start_url": ".",
            "scope": ".",
            "display": "standalone",
            "background_color": "#0d0a12",
            "theme_color": "#0d0a12",
            "icons": [{"src": name, "sizes": f"{side}x{side}", "type": "image/png"} for side, name in icons.items()],
        }
        page = jinja2.Template((_PAGE / "index.html").read_text("utf-8"), autoescape=True).render(
            title=title,
            description=cargo.description,
            address=address,
            app=app,
            scripts=[name for name in self.files if name.endswith(".js") and not name.endswith("worker.js")],
            icon=icons[192],
            cover=self._add("media", *media.picture(media.cover(cargo))),
            preview=self._add("media", *media.preview(cargo)),
        )
        self.files |= {"index.html": page.encode(), "manifest.json": json.dumps(manifest).encode()}
        kept = {"version": _digest(f"{sorted(self.files)}{page}".encode()), "files": sorted(self.files)}
        self.files["offline.js"] = f"const KEPT = {json.dumps(kept)};\n".encode() + offline
        libraries = (*map(distribution, (*self._libraries.values(), *_FONT_PACKAGES, "msgspec")),)
        notices = (*licences.of_pyodide(fetching.PYODIDE[0]), *map(licences.of_library, libraries))
        self.files[licences.FILE] = licences.text(cargo, notices)


def _library_files(modules: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The pure ones as they are installed here, without any compiled twins."""
    for module in modules:
        folder = Path(import_module(module).__path__[0])
        for file in (file for file in files_in(folder) if file.suffix == ".py"):
            yield file.relative_to(folder.parent).as_posix(), file.read_bytes()
    for file in (fetching.msgspec_for_pyodide() / "msgspec").iterdir():
        if file.suffix in (".py", ".so"):
            yield f"msgspec/{file.name}", file.read_bytes()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
