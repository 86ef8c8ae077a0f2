import ctypes
import gc
import random
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardwright.protocol import setup
from support import Desk, registry_with

if sys.platform == "win32":
    collect_ignore = ["trust/test_kills.py", "window", "web/test_site.py", "online"]  # they need Linux's programs
    # Wine starts its desktop at the first such call. If a command made that, the desktop would keep its pipes open.
    ctypes.windll.user32.GetDesktopWindow()


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every module and test
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, tmp_path_factory, monkeypatch):
    """Each test has its own user folder, but for the rasters, which are slow to make."""
    folder, cache = tmp_path / "home", tmp_path_factory.getbasetemp() / "cache"
    folder.mkdir()
    cache.mkdir(exist_ok=True)
    if sys.platform == "win32":
        monkeypatch.setattr(Path, "symlink_to", lambda *_, **__: pytest.skip("links need special rights on Windows"))
    else:
        (folder / "cache").symlink_to(cache)
    monkeypatch.setenv("CARDWRIGHT_HOME", str(folder))
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")  # a sound device on every machine, and a silent one
    return folder


@pytest.fixture(autouse=True)
def same_deals(request, monkeypatch):
    """A test that starts a match with no seed gets the same ones in every run."""
    monkeypatch.setattr(setup, "secrets", SimpleNamespace(randbelow=random.Random(request.node.name).randrange))


@pytest.fixture(scope="session")
def registry():
    return registry_with()


@pytest.fixture
def desk(registry):
    desk = Desk(registry)
    yield desk
    desk.tree.close()


@pytest.fixture(scope="session")
def camera(tmp_path_factory):
    from cardwright.desktop.window.display import Camera

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DISPLAY", raising=False)
        patch.setenv("CARDWRIGHT_HOME", str(tmp_path_factory.getbasetemp()))
        camera = Camera()
    yield camera
    camera.close()
