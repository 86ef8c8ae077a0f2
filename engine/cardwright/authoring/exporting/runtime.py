"""Python and the libraries for one system, cut down to what a game needs."""

import compileall
import hashlib
import platform
import py_compile
import shutil
import struct
import sys
import tempfile
import zipfile
from importlib.metadata import requires, version
from pathlib import Path

from packaging.requirements import Requirement

from cardwright.authoring.exporting import fetching, licences
from cardwright.loading.files import folders

PROGRAM = "program"
_ZIPPED = "runtime/modules.zip"
_PYTHON = "{}.{}".format(*sys.version_info)  # the author's own, which can compile for it
_CHIP = "aarch64" if platform.machine() in ("aarch64", "arm64") and sys.platform == "linux" else "x86_64"
# Each system as conda names it, and as pip does.
_PLATFORMS = {
    "linux": (f"linux-{_CHIP.removeprefix('x86_')}", [f"manylinux{age}_{_CHIP}" for age in ("_2_28", "_2_27", "2014")]),
    "windows": ("win-64", ["win_amd64"]),
    "macos": ("osx-arm64", ["macosx_13_0_arm64"]),
}
_FOR_AUTHORS = (
    "aiohttp",
    "prometheus-client",
    "psycopg",
    "segno",
    "fpdf2",
    "jinja2",
    "pathspec",
    "pefile",
    "py-rattler",
    "pygal",
    "pytest",
    "rich",
    "tomlkit",
    "typer",
    "watchfiles",
)
_NOT_FETCHED = ("tk", "ncurses", "readline", "ld_impl", "libgomp", "libsqlite", "icu", "tzdata", "ucrt", "pip", "vcomp")
_LEFT_OUT = shutil.ignore_patterns(
    "__pycache__", "test", "tests", "site-packages", "ensurepip", "idlelib", "tkinter", "turtledemo", "lib2to3",
    "pydoc_data", "distutils", "venv", "config-3*", "_test*", "_xx*", "xx*", "_tkinter*", "_curses*", "readline*",
    "_sqlite3*", "*.pdb", "*.a", "*.lib", "*.pyi", "*.pxd", "*.h", "*.c", "bin", "f2py", "direct_url.json",
    "_simd*", "_imagingft*", "libfreetype*", "libharfbuzz*", "libbrotli*", "_ssl*", "_hashlib*",
    "sboms", "README*", "*.rst", "*.orig",
)  # fmt: skip


def folder_for(system: str) -> Path:
    """The libraries are of the versions installed here, which the author has played with."""
    needs = (Requirement(line) for line in requires("cardwright") or ())
    pins = {need.name: f"=={version(need.name)}" for need in needs if not need.marker and need.name not in _FOR_AUTHORS}
    if system == "windows" and sys.version_info < (3, 13):
        pins["numpy"] = "<2"  # which is smaller, and runs under Wine
    # With the plainest linear algebra: the wheel's is a quarter of the whole.
    built = [f"numpy<={pins.pop('numpy')[2:]}", "libblas * *netlib"] if system == "linux" else []
    wanted = [name + pin for name, pin in pins.items()]
    key = hashlib.sha256(f"{wanted}{built}{_PYTHON}".encode() + Path(__file__).read_bytes()).hexdigest()[:12]
    return fetching.cached(
        f"{system}-{key}", f"Fetching Python for {system} (100 MB)", lambda to: _make(system, built, wanted, to)
    )


def search_path(system: str) -> tuple[str, ...]:
    """Where the standard library lies, as Python and its extensions expect."""
    library = f"runtime/lib/python{_PYTHON}"
    places = ("runtime/Lib", "runtime/DLLs") if system == "windows" else (library, f"{library}/lib-dynload")
    return (*places, _ZIPPED)


def compile_in(folder: Path, *, keep_sources: bool) -> None:
    """The bytecode doesn't name the folder that it was made in."""
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    for file in folder.rglob("*.py"):
        is_mods = "/_data/" in file.relative_to(folder.parent).as_posix()
        settings = {"stripdir": folder.parent, "legacy": not keep_sources, "invalidation_mode": unchecked}
        if not is_mods and compileall.compile_file(file, quiet=2, **settings) and not keep_sources:  # type: ignore[arg-type]
            file.unlink()


def _make(system: str, built: list[str], libraries: list[str], folder: Path) -> None:
    (conda_platform, tags), runtime = _PLATFORMS[system], folder / "runtime"
    with tempfile.TemporaryDirectory(dir=folders.user_cache()) as scratch:
        packages = fetching.conda([f"python={_PYTHON}", *built], conda_platform, Path(scratch, "python"), _NOT_FETCHED)
        target = ("--target", f"{scratch}/packages", "--no-compile", "--python-version", _PYTHON)
        fetching.pip("install", *target, *(f"--platform={tag}" for tag in tags), *libraries)
        for wheels in Path(scratch).glob("packages/numpy*") if built else ():  # which another has asked for
            shutil.rmtree(wheels)
        shutil.copytree(f"{scratch}/packages", runtime / "packages", ignore=_LEFT_OUT)
        python = next(place for name, place in packages.items() if name.startswith("python "))
        (_take_windows if system == "windows" else _take_unix)(python, list(packages.values()), folder)
    notices = (licences.of_conda_package(name, place) for name, place in packages.items())
    (folder / licences.FILE).write_text("\n\n".join(f"--- {name} ---\n\n{text}" for name, text in notices), "utf-8")
    compile_in(runtime, keep_sources=False)
    _zip_modules([folder / search_path(system)[0], runtime / "packages"], folder / _ZIPPED)


def _zip_modules(places: list[Path], archive: Path) -> None:
    """Those that are bytecode alone. Python finds its own folder by `os`, and needs `encodings` before it can unzip."""
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for module in (entry for place in places for entry in sorted(place.iterdir())):
            files = [file for file in (module, *sorted(module.rglob("*"))) if file.is_file()]
            if module.stem not in ("os", "encodings") and all(file.suffix in (".pyc", ".typed") for file in files):
                for file in files:
                    zipped.write(file, file.relative_to(module.parent))
                shutil.rmtree(module) if module.is_dir() else module.unlink()


def modules_in(folder: Path) -> set[str]:
    with zipfile.ZipFile(folder / _ZIPPED) as zipped:
        names = [*zipped.namelist(), *(entry.name for entry in (folder / "runtime" / "packages").iterdir()), "numpy"]
    return {name.partition("/")[0].partition(".")[0] for name in names}


def _take_windows(python: Path, packages: list[Path], folder: Path) -> None:
    for name in ("Lib", "DLLs"):
        shutil.copytree(python / name, folder / "runtime" / name, ignore=_LEFT_OUT)
    shutil.copyfile(python / "pythonw.exe", folder / PROGRAM)  # the one with no console
    for file in (
        file for package in packages for pattern in ("*.dll", "Library/bin/*.dll") for file in package.glob(pattern)
    ):
        is_needed_first = file.name.startswith(("python", "vcruntime140", "zlib"))
        shutil.copyfile(file, (folder if is_needed_first else folder / "runtime" / "DLLs") / file.name)


def _take_unix(python: Path, packages: list[Path], folder: Path) -> None:
    library = folder / "runtime" / "lib"
    shutil.copytree(python / "lib" / f"python{_PYTHON}", library / f"python{_PYTHON}", ignore=_LEFT_OUT)
    shutil.copy(python / "bin" / f"python{_PYTHON}", folder / PROGRAM)
    dynamic = library / f"python{_PYTHON}" / "lib-dynload"
    for numpy in (found for package in packages for found in package.glob("lib/*/site-packages/numpy")):
        shutil.copytree(numpy, dynamic / "numpy", ignore=_LEFT_OUT)  # as deep as it was, to find its libraries
    extensions = [*dynamic.rglob("*.so")]
    shared = [file for package in packages for file in package.glob("lib/lib*") if file.is_file()]
    linked = b"".join(map(Path.read_bytes, extensions))
    for _ in range(3):  # and those that they link to
        taken = [file for file in shared if file.name.encode() + b"\0" in linked and "python" not in file.name]
        linked += b"".join(map(Path.read_bytes, taken))
    copies = (Path(shutil.copy(file, library / file.name)) for file in taken)
    for file in (folder / PROGRAM, *extensions, *copies, *(folder / "runtime" / "packages").rglob("*.so")):
        _strip(file)


def _strip(file: Path) -> None:
    """Cut a Linux program's debugging symbols off, which lie after all that is loaded."""
    if not (data := bytearray(file.read_bytes())).startswith(b"\x7fELF\x02\x01"):
        return
    (table,), (size, count) = struct.unpack_from("<Q", data, 32), struct.unpack_from("<HH", data, 54)
    segments = [struct.unpack_from("<8xQ16xQ", data, table + number * size) for number in range(count)]
    data[40:48], data[60:64] = bytes(8), bytes(4)  # it has no table of sections now
    file.write_bytes(data[: max(table + count * size, *map(sum, segments))])
