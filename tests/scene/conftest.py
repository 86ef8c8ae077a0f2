import pytest

from cardwright.app.plugins.catalog import node_types
from cardwright.loading.files import folders
from cardwright.loading.files.resources import Resources
from cardwright.scene import Node, SceneTree
from cardwright.scene.files.library import SceneLibrary
from cardwright.testing import Hands
from support import write_files


class Monospace:
    def text_width(self, text, font, size):
        return len(text) * size / 2

    def carets(self, text, font, size):
        return [self.text_width(text[:end], font, size) for end in range(len(text) + 1)]

    def image_size(self, path):
        return 100, 50


@pytest.fixture
def scripts():
    return {}


@pytest.fixture
def tree(tmp_path, scripts):
    (tmp_path / "t").mkdir()
    resources = Resources({"cardwright": folders.engine_data(), "t": tmp_path / "t"})
    tree = SceneTree(SceneLibrary(resources, node_types(), scripts), Monospace())
    tree.change_scene(Node("Main", anchor="fill"))
    yield tree
    tree.close()


@pytest.fixture
def hands(tree):
    return Hands(tree)


@pytest.fixture
def load(tree, tmp_path):
    """Show a scene from its text. Other files are given by name, and reached as res://t/NAME.toml."""

    def load(main, data=None, **others):
        write_files(tmp_path / "t", {f"{name}.toml": text for name, text in {"main": main, **others}.items()})
        scene = tree.change_scene(tree.instantiate("res://t/main.toml", **(data or {})))
        tree.frame(0)
        return scene

    return load
