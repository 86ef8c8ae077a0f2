"""The `deal` fixture. pytest loads this in every project, so it lies outside the engine, which it imports on use."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from cardwright.testing import Deal

_IMPORT = re.compile(rb"(from|import) +cardwright|cardwright_(components|games|systems|bots|nodes|scenes)")


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A mod is no package to pytest, which would import it a second time under its bare name."""
    return pytest.Dir.from_parent(parent, path=path) if _has_manifest(path) and _uses_cardwright(path) else None


@pytest.fixture
def deal(request: pytest.FixtureRequest) -> "Callable[..., Deal]":
    """`deal(game, deck)` starts a match with those cards on top, and with the mod that the test lies in."""
    from cardwright.authoring.pytest_plugin import dealer

    return dealer(next(filter(_has_manifest, request.path.parents), None))


def _has_manifest(folder: Path) -> bool:
    try:
        return any(entry.name.casefold() == "plugin.toml" for entry in folder.iterdir())
    except OSError:
        return False


def _uses_cardwright(folder: Path) -> bool:
    """Other programs' plugins have a plugin.toml too."""
    try:
        return any(_IMPORT.search(file.read_bytes()) for file in folder.glob("*.py"))
    except OSError:
        return False
