"""What the panels share."""

from collections.abc import Callable
from typing import Protocol

from cardwright.app.shell.shell import Shell
from cardwright.editor.documents.document import icon
from cardwright.editor.workbench import Workbench
from cardwright.scene import Cell, MenuItem, Node, Overlay, TextField
from cardwright.scene.bindings import look_up


class Commands(Protocol):
    """What the screen asks of the editor that it belongs to."""

    def save(self) -> bool: ...
    def play(self) -> None: ...
    def leave(self, then: Callable[[], object]) -> None: ...
    def to_launcher(self) -> None: ...
    def ask_about_collisions(self) -> None: ...


def bench_of(node: Node) -> Workbench:
    bench: Workbench = look_up(node, "bench", node.path)
    return bench


def item(text: str, action: Callable[[], object] | None, picture: str, keys: str = "") -> MenuItem:
    return MenuItem(Cell(text, icon=icon(picture), note=keys), action)


def ask_for_text(shell: Shell, title: str, about: str, text: str, verb: str, then: Callable[[str], object]) -> Overlay:
    field = TextField("Answer", text=text)
    dialog = shell.dialogs.ask(title, about, {"Cancel": None, verb: lambda: then(field.text.strip())})
    add_control(dialog, field).grab_focus()
    field.submitted.connect(dialog.close)
    field.submitted.connect(lambda typed: then(typed.strip()))
    return dialog


def add_control(dialog: Node, control: Node) -> Node:
    """Above the buttons."""
    return (box := dialog.get("Box")).add_child(control, len(box.children) - 1)
