"""Questions and errors, shown over whatever is on the screen."""

import sys
from collections.abc import Callable, Mapping

from cardwright.errors import CardwrightError
from cardwright.scene import Button, Overlay, SceneTree

Choices = Mapping[str, Callable[[], object] | None]


class Dialogs:
    def __init__(self, tree: SceneTree) -> None:
        self._tree = tree

    def ask(self, title: str, text: str, choices: Choices, safe: str = "") -> Overlay:
        """A dialog with a button for each choice. The `safe` one, or the first, has the focus; the last stands out."""
        dialog = self._tree.instantiate("res://cardwright/scenes/message.toml", title=title, text=text)
        assert isinstance(dialog, Overlay)
        for number, (label, action) in enumerate(choices.items(), 1):
            style = "primary" if number == len(choices) else ""
            button = Button(label, text=label, style=style, autofocus=label == (safe or next(iter(choices))))
            dialog.get("%Buttons").add_child(button).pressed.connect(dialog.close)
            if action:
                button.pressed.connect(action)
        self._tree.push_overlay(dialog)
        return dialog

    def report(self, title: str, error: CardwrightError, choices: Choices | None = None) -> None:
        print(f"{getattr(error, 'frames', '')}{error}", file=sys.stderr)
        self.ask(title, str(error), choices or {"Close": None})
