"""What the window's benchmarks share: a display, a user folder, Arcade, and the form of their lines. Linux only."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

HERE = Path(__file__).parent
CACHE = platformdirs.user_cache_path("cardwright-benchmarks")
ARCADE = "arcade==3.3.3"
ABOUT_ARCADE = f"""Arcade pins its own libraries, so it runs in another environment. Set ARCADE_PYTHON to that
environment's interpreter, or else {ARCADE} is installed under the user's cache folder on first use."""


def parser(about: str | None, *, arcade: bool = False) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=about, epilog=ABOUT_ARCADE if arcade else None)
    arguments.add_argument("--quick", action="store_true", help="a short, rough run")
    return arguments


@contextmanager
def desktop() -> Iterator[Path]:
    """An empty user folder, and a display if there is none, for the programs started meanwhile."""
    with tempfile.TemporaryDirectory() as home, _display():
        os.environ["CARDWRIGHT_HOME"] = home
        # An installed program has its bytecode, whatever this shell says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(CACHE / "bytecode")
        yield Path(home)


@contextmanager
def _display() -> Iterator[None]:
    if os.environ.get("DISPLAY"):
        yield
        return
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server, os.fdopen(reader) as pipe:
        os.close(writer)
        try:
            os.environ["DISPLAY"] = f":{pipe.readline().strip()}"
            yield
        finally:
            del os.environ["DISPLAY"]
            server.terminate()


def arcade_python() -> str:
    if given := os.environ.get("ARCADE_PYTHON"):
        return given
    folder = CACHE / ARCADE.replace("==", "-")
    python, done = folder / "bin" / "python", folder / "installed"
    if not done.exists():
        print(f"Installing {ARCADE} in {folder}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", ARCADE], check=True, stdout=sys.stderr)
        done.touch()
    return str(python)


def ask(script: str, *arguments: object, python: str = sys.executable) -> Any:
    """Run one of the scripts here in a new process, and read the JSON that it prints last."""
    done = subprocess.run([python, HERE / script, *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def bundled_games() -> list[str]:
    from cardwright.loading.discovery.sources import installed_sources
    from cardwright.loading.registry import Registry

    return sorted(game.id for game in Registry(installed_sources()).games.values() if game.seats != 0)


def family(process: int) -> list[int]:
    """A process, and then those that it has started."""
    children = (path.read_text().split() for path in Path(f"/proc/{process}/task").glob("*/children"))
    return [process, *(int(child) for some in children for child in some)]


def memory(process: int) -> str:
    """What is resident of a process, and what its helpers, which draw SVG and think for bots, add to that."""

    def megabytes(process: int, field: str) -> float:
        return int(Path(f"/proc/{process}/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    helpers = sum(megabytes(helper, "RssAnon") for helper in family(process)[1:])
    resident, libraries = megabytes(process, "VmRSS"), megabytes(process, "RssFile")
    return f"{resident:.0f} MB, of which {libraries:.0f} is shared libraries; helpers {helpers:.0f} more"


def compare(work: str, ours: Sequence[float], peer: Sequence[float], must: float) -> None:
    """From each round's seconds. The least of each is the one that other programs disturbed least."""
    mine, theirs = min(ours), min(peer)
    figures = f"ours {mine * 1000:.2f} ms, peer {theirs * 1000:.2f} ms, ratio {mine / theirs:.2f}"
    print(f"{work}: {figures} (must reach {must:g})", flush=True)


def limit(work: str, figure: str, most: str) -> None:
    print(f"{work}: {figure} (limit {most})", flush=True)
