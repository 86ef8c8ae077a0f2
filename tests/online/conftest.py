import shutil

import pytest

from cardwright.loading.discovery.sources import folder_sources
from hosted import Server, postgres
from support import ROOT, TEST_PLUGINS, registry_with


@pytest.fixture(scope="session")
def new_postgres():
    with postgres() as make:
        yield make


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request, tmp_path_factory):
    if request.param == "postgresql":
        return request.getfixturevalue("new_postgres")
    return lambda: tmp_path_factory.mktemp("database") / "rooms.sqlite"


@pytest.fixture(scope="module")
def registry(tmp_path_factory):
    """With the tests' own games, for this module's servers and commands too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDWRIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        mods = tmp_path_factory.mktemp("mods")
        for plugin in (TEST_PLUGINS / "shed", faulty := ROOT / "tests" / "online" / "plugins" / "faulty"):
            shutil.copytree(plugin, mods / plugin.name)
        patch.setenv("CARDWRIGHT_MODS", str(mods))
        yield registry_with(faulty, *(source.folder for source in folder_sources([ROOT / "mods"])))


@pytest.fixture(scope="module")
def server(registry, new_database):
    database = new_database()
    with Server(database, messages=[10**6, 1], away_seconds=0, idle_seconds=0.5) as server:
        server.database = database
        yield server
        assert "Traceback" not in server.said()
