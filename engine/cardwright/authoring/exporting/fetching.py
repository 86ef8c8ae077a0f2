"""Getting runtimes from their makers' packages, through the usual clients, so that a user's own mirror works."""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from rich.console import Console

from cardwright.errors import CardwrightError
from cardwright.loading.files import folders

# These two go together: msgspec's wheel is for one ABI of Pyodide's.
PYODIDE = ("314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
MSGSPEC = ("0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831")
_WHEEL_TAGS = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")
_NODE, _OLDEST_NODE = "nodejs=22", 20


def cached(name: str, doing: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills the first time."""
    if not (folder := folders.user_cache() / "exports" / name).is_dir():
        print(f"{doing}. This is done once.", file=sys.stderr)
        with Console(stderr=True).status("Working"), folders.drafted(folder) as draft:
            make(draft)
    return folder


def pyodide() -> Path:
    def fetch(draft: Path) -> None:
        npm = shutil.which("npm", path=_node_path()) or "npm"
        _run(
            "Pyodide",
            [npm, "pack", f"pyodide@{PYODIDE[0]}", "--fetch-retries=1", "--fetch-retry-mintimeout=1000"],
            draft,
        )
        with tarfile.open(_verified(draft, PYODIDE[1])) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (draft / Path(member.name).name).write_bytes(file.read())

    return cached(f"pyodide-{PYODIDE[0]}", "Fetching Pyodide, the browser's Python (6 MB)", fetch)


def msgspec_for_pyodide() -> Path:
    def fetch(draft: Path) -> None:
        pip("download", "--no-deps", *_WHEEL_TAGS, "--dest", str(draft), f"msgspec=={MSGSPEC[0]}")
        with zipfile.ZipFile(_verified(draft, MSGSPEC[1])) as wheel:
            wheel.extractall(draft)

    return cached(f"msgspec-{MSGSPEC[0]}", "Fetching msgspec for Pyodide", fetch)


def node(script: Path, *arguments: object) -> subprocess.CompletedProcess[str]:
    command = [shutil.which("node", path=_node_path()) or "node", str(script), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)


def pip(*arguments: str) -> None:
    flags = ("--only-binary=:all:", "--disable-pip-version-check", "--retries=2")
    _run("A Python package", [sys.executable, "-m", "pip", *arguments, *flags], None)


def conda(wanted: list[str], platform: str | None, into: Path, without: Collection[str] = ()) -> dict[str, Path]:
    """Packages of conda-forge's, with all that they need: installed for this machine, or for a `platform` unpacked.

    Returns the folder of each that was unpacked.
    """
    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> dict[str, Path]:
        oldest = (("__glibc", "2.28"), ("__osx", "11.0"), ("__unix", "0"), ("__win", "10"), ("__linux", "4.18"))
        build, virtual = rattler.BuildString("0"), rattler.GenericVirtualPackage
        offered = [virtual(rattler.PackageName(name), rattler.Version(version), build) for name, version in oldest]
        system = rattler.Platform(platform) if platform else rattler.Platform.current()
        records = await rattler.solve(["conda-forge"], wanted, platforms=[system, "noarch"], virtual_packages=offered)
        if not platform:
            await rattler.install(records, into, show_progress=False)
            return {}
        names = {f"{each.name.normalized} {each.version}": each for each in records}
        places = {name: into / name for name in sorted(names) if not name.startswith(tuple(without))}
        for name, place in places.items():
            await download_and_extract(rattler.Client(), names[name].url, place, names[name].sha256)
        return places

    try:
        return asyncio.run(fetch())
    except Exception as error:  # rattler's have no common base
        raise _not_fetched(wanted[0].partition("=")[0].title(), str(error)) from None


def _node_path() -> str:
    """A PATH that has Node: the user's own, or else with one that is fetched."""
    path = os.environ.get("PATH", "")
    if shutil.which("npm") and (own := shutil.which("node")):
        version = subprocess.run([own, "--version"], capture_output=True, text=True).stdout[1:].partition(".")[0]
        if version.isdecimal() and int(version) >= _OLDEST_NODE:
            return path
    folder = cached(_NODE.replace("=", "-"), "Fetching Node, to run Pyodide here", lambda to: conda([_NODE], None, to))
    return os.pathsep.join([str(folder / "bin"), str(folder), path])


def _run(what: str, command: Sequence[str], folder: Path | None) -> None:
    environment = os.environ | ({"PATH": _node_path()} if folder else {})
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace")
    if done.returncode:
        lines = [line for line in done.stderr.splitlines() if line.strip()]
        raise _not_fetched(what, next((line for line in lines if "error" in line.casefold()), "".join(lines[-1:])))


def _not_fetched(what: str, cause: str) -> CardwrightError:
    fix = "If this machine is offline, connect it and try again: only the first export needs the network."
    return CardwrightError(f"{what} could not be fetched. {fix}\n({cause.strip()[:400]})")


def _verified(folder: Path, digest: str) -> Path:
    (file,) = folder.iterdir()
    if hashlib.sha256(file.read_bytes()).hexdigest() != digest:
        raise CardwrightError(f"{file.name} is not as its makers published it. Check your package mirror.")
    return file
