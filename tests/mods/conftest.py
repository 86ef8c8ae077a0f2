import importlib

import pytest

from cardwright.loading.discovery.sources import folder_sources
from support import ROOT, registry_with


@pytest.fixture(scope="package")
def registry():
    return registry_with(*(source.folder for source in folder_sources([ROOT / "mods"])))


@pytest.fixture
def module(registry):
    """A mod's module, as the loader imported it."""
    return lambda name: importlib.import_module(f"cardwright_mods.{name}")
