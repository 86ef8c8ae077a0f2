"""Controls that are pressed."""

from cardwright.errors import BadFile, suggest
from cardwright.scene.core import prop, self_contained
from cardwright.scene.drawing.canvas import LINE_HEIGHT, Canvas, TextAlign
from cardwright.scene.events import InputEvent, PointerPressed, PointerReleased, is_action
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.signals import Signal
from cardwright.scene.viewport import TOUCH_SIZE

ICONS = "res://cardwright/assets/icons/"
CLICK = "res://cardwright/assets/sounds/click.wav"


@self_contained(callbacks="activate", drawing="state")
class Button(Node):
    """Text or an icon that can be clicked, or pressed with the keyboard."""

    text: str = prop("", "layout")
    """The words on it."""
    icon: str = prop("", "layout", "resource")
    """A picture before the words."""
    text_align: TextAlign = prop("center")
    """Where its words sit: start, center or end."""
    disabled: bool = prop(False)
    """Whether it is dimmed, and ignores presses."""
    shortcut: str = prop("")
    """An input action that presses it."""
    sound: str = prop(CLICK, holds="resource")
    """What it plays when pressed."""
    catches_pointer = True
    focusable = True
    touch_size = TOUCH_SIZE

    pressed = Signal()
    """The signal that it has been pressed."""

    def prepare(self) -> None:
        if self.shortcut and self.shortcut not in (known := self.tree.input_map.defaults):
            where = self.where("shortcut")
            raise BadFile(f"{where}: there is no action '{self.shortcut}'. {suggest(self.shortcut, known)}")

    @property
    def state(self) -> str:
        """The part of its style in use: "hover", "pressed", "disabled", or none."""
        if self.disabled:
            return "disabled"
        return "" if not self.hovered else "pressed" if self.tree.pointer.held is self else "hover"

    def press(self) -> None:
        if not self.disabled:
            if self.sound:
                self.tree.play_sound(self.sound)
            self.activate()

    def activate(self) -> None:
        self.pressed.emit()

    def react(self, event: InputEvent) -> bool:
        if isinstance(event, PointerPressed | PointerReleased) and event.button == "left":
            self.invalidate()
            if isinstance(event, PointerReleased) and self.contains(event.position):
                self.press()
            return True
        if (self.focused and is_action(event, "accept")) or is_action(event, self.shortcut):
            self.press()
            return True
        return False

    def _icon_room(self) -> Vec:
        """The icon's side, and that with the gap after it."""
        side = self.look().font_size * 1.15 if self.icon else 0
        return side, side + (9 if self.icon and self.text else 0)

    def measure(self, width: float) -> Vec:
        style, inside = self.look(), super().measure(width)
        across = self._icon_room()[1] + self.text_width(self.text, style)
        return max(min(across, width), inside[0]), max(style.font_size * LINE_HEIGHT, inside[1])

    def draw(self, canvas: Canvas) -> None:
        style, (side, room) = self.look(self.state), self._icon_room()
        canvas.box(style, self.rect)
        area = self.rect.inset(style.padding)
        spare = max(0, area.width - room - self.text_width(self.text, style))
        left = area.x + {"start": 0, "center": spare / 2, "end": spare}[self.text_align]
        if self.icon:
            canvas.image(self.icon, Rect(left, area.center[1] - side / 2, side, side), style.color)
        canvas.text(self.text, style, Rect(left + room, area.y, area.right - left - room, area.height))


@self_contained()
class Checkbox(Button):
    """A button that is switched on and off."""

    checked: bool = prop(False)
    """Whether it is on."""

    toggled = Signal()
    """The signal that the player has switched it. It gives the new value."""

    def activate(self) -> None:
        self.checked = not self.checked
        self.toggled.emit(self.checked)
        super().activate()

    def measure(self, width: float) -> Vec:
        return min(width, 28 + (12 + self.text_width(self.text, self.look()) if self.text else 0)), 28

    def draw(self, canvas: Canvas) -> None:
        area = self.rect.inset(self.look().padding)
        box = Rect(area.x, area.center[1] - 14, 28, 28)
        canvas.box(self.look("box_hover" if self.hovered else "box"), box)
        if self.checked:
            canvas.image(f"{ICONS}check.svg", box.grown(-3), self.look("box").color)
        canvas.text(self.text, self.look(self.state), area.inset((40, 0, 0, 0)))
