import pytest

from lab.tools import small_registry


@pytest.fixture(scope="session")
def toys():
    return small_registry()
