"""The settings screen."""

from functools import partial

from cardwright.app.settings import SPEEDS, TEXT_SIZES
from cardwright.app.shell.shell import Dialog
from cardwright.errors import as_title
from cardwright.scene import Button, Choice, InputEvent, KeyPressed, Label, Signal, handler
from cardwright.scene.events import key_title
from cardwright.scene.nodes.buttons import CLICK

_ACTION_TITLES = {
    "card_left": "Move a card left",
    "card_right": "Move a card right",
    "accept": "Choose",
    "back": "Back, or pause",
    "next": "Next control",
    "previous": "Previous control",
}


class SettingsScreen(Dialog):
    def ready(self) -> None:
        self.provide(title="Settings", swapped="")
        for name, values in (("speed", [*SPEEDS]), ("text_size", [*TEXT_SIZES])):
            choice = self.get(f"%{name.title().replace('_', '')}", Choice)
            choice.items = tuple(map(as_title, values))
            choice.selected = values.index(getattr(self.shell.settings.current, name))
        self._buttons: dict[str, Button] = {}
        self._titles: dict[str, str] = {}
        grid = self.get("%Keys")
        for action in self.tree.input_map.defaults:
            plugin = self.shell.registry.loaded.get(action.rpartition(".")[0])
            title = _ACTION_TITLES.get(action, as_title(action))
            title = self._titles[action] = f"{title} ({plugin.manifest.name})" if plugin else title
            grid.add_child(Label(text=title, expand=1))
            self._buttons[action] = grid.add_child(Button(action, style="key", size=(150, 0)))
            self._buttons[action].pressed.connect(partial(self._listen, action, title))
        self._show_keys()

    def _show_keys(self) -> None:
        for action, button in self._buttons.items():
            button.text = ", ".join(map(key_title, self.tree.input_map.keys(action))) or "None"

    def _listen(self, action: str, title: str) -> None:
        catcher = self.shell.overlay("key_catcher", action=title)
        assert isinstance(catcher, KeyCatcher)
        catcher.takes_escape = action == "back"
        catcher.caught.connect(partial(self._rebind, action))

    def _rebind(self, action: str, key: str) -> None:
        rivals = self.tree.input_map.actions(key) - {action}
        self.tree.input_map.rebind(action, key)
        moved = [self._titles[rival] for rival in rivals - self.tree.input_map.actions(key)]
        self.provide(swapped=f"{key_title(key)} was taken from: {', '.join(moved)}. Check its keys." if moved else "")
        self.shell.settings.change(keys=dict(self.tree.input_map.rebound))
        self._show_keys()

    @handler
    def reset_keys(self) -> None:
        self.shell.settings.change(keys={})
        self.provide(swapped="")
        self._show_keys()

    @handler
    def set_speed(self, index: int) -> None:
        self.shell.settings.change(speed=list(SPEEDS)[index])

    @handler
    def set_volume(self, volume: float) -> None:
        self.shell.settings.change(volume=volume)
        self.tree.play_sound(CLICK)

    @handler
    def set_music(self, volume: float) -> None:
        self.shell.settings.change(music=volume)

    @handler
    def set_text_size(self, index: int) -> None:
        self.shell.settings.change(text_size=list(TEXT_SIZES)[index])

    @handler
    def set_high_contrast(self, on: bool) -> None:
        self.shell.settings.change(high_contrast=on)

    @handler
    def set_reduced_motion(self, on: bool) -> None:
        self.shell.settings.change(reduced_motion=on)

    @handler
    def set_four_colour(self, on: bool) -> None:
        self.shell.settings.change(four_colour=on)

    @handler
    def set_full_screen(self, on: bool) -> None:
        self.shell.settings.change(full_screen=on)


class KeyCatcher(Dialog):
    """Holds the focus, so that it is offered each key before any shortcut is."""

    caught = Signal()
    focusable = True
    autofocus = True
    takes_escape = False

    def input(self, event: InputEvent) -> bool:
        if not isinstance(event, KeyPressed):
            return False
        self.close()
        if event.key != "escape" or self.takes_escape:
            self.caught.emit(event.key)
        return True
