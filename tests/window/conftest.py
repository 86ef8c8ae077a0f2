import pytest

from xserver import xvfb


@pytest.fixture(scope="session")
def display():
    with xvfb() as name:
        yield name


@pytest.fixture
def real_home(home, tmp_path):
    """The program's user folder. The twin has the usual one."""
    folder = tmp_path / "real"
    folder.mkdir()
    (folder / "cache").symlink_to(home / "cache")
    return folder
