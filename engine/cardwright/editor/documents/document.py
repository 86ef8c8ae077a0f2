"""What the tree and the inspector show of a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from cardwright.editor.project import Project
from cardwright.loading.files import folders
from cardwright.scene import Cell, TreeItem

ICONS = "res://cardwright/assets/editor/"


def icon(name: str) -> str:
    return f"{ICONS}{name}.svg"


@dataclass(frozen=True)
class Field:
    """One line of the inspector."""

    section: str
    name: str
    kind: Any
    value: Any
    write: Callable[[Any], None]  # None takes the plugin's own value away
    source: Path | None = None  # the file that gives it, unless it is a default
    own: bool = False
    about: str = ""
    holds: str = "value"  # or a color, picture, sound or scene
    choices: Callable[[], Sequence[Cell]] = tuple  # besides those of its kind
    bind: Callable[[str], None] | None = None
    binding: str = ""
    bring_in: Callable[[Path], None] | None = None  # takes a file from outside, where it isn't simply to be named


class Document:
    tab: ClassVar[str]
    heading: ClassVar[str]

    def __init__(self, project: Project, resource: str) -> None:
        self.project, self.resource = project, resource
        self.key: Any = None  # of the item that is selected

    def outline(self) -> list[TreeItem]:
        raise NotImplementedError

    def fields(self) -> list[Field]:
        """Those of the selected item."""
        return []

    @property
    def title(self) -> str:
        return self.resource.removeprefix("res://")

    @property
    def is_own(self) -> bool:
        return self.resource.startswith(self.project.resource(""))

    def is_engines(self, path: Path) -> bool:
        return path.is_relative_to(folders.engine_data() / "scenes")
