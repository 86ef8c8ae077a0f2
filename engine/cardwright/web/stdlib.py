"""The rest of the standard library, which a page fetches once it is playable."""

import sys
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder


class _Rest(MetaPathFinder):
    """A package's modules may lie partly here, so it can't simply go on `sys.path`."""

    def __init__(self, archive: str) -> None:
        self._archive = archive

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, ["/".join([self._archive, *name.split(".")[:-1]])])


def add(archive: str) -> None:
    sys.meta_path.append(_Rest(archive))
