import pytest

from editing import Editing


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
