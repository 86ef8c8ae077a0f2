import pytest

from cardwright.loading.hooks.importing import mods_set_aside
from editing import Editing


@pytest.fixture(autouse=True)
def own_modules():
    """A working copy's code is imported afresh, which must not leave other tests with two of each class."""
    with mods_set_aside():
        yield


@pytest.fixture
def edit(home):
    """`edit(name, files)` writes a mod, if given its files, and opens it."""
    opened = []

    def start(name="mine", files=None, game="scoundrel"):
        opened.append(Editing(home, name, files, game))
        return opened[-1]

    yield start
    for session in opened:
        session.close()
