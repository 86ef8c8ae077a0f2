"""The root of a scene that is shown over another."""

from cardwright.scene.core import prop
from cardwright.scene.events import InputEvent, PointerPressed, is_action
from cardwright.scene.nodes.visuals import Panel
from cardwright.scene.signals import Signal, handler


class Overlay(Panel):
    """Dims what is beneath it. If `dismissable`, the back key or a click outside its content closes it."""

    dismissable: bool = prop(True)
    """Whether Escape, or a click outside it, closes it."""
    fades_in: bool = prop(True)
    """Whether it appears gradually."""
    shortcut: str = prop("")
    """Another action that closes it, such as the one that opened it."""
    anchor = "fill"
    catches_pointer = True

    closed = Signal()
    """The signal that it has closed."""

    def prepare(self) -> None:
        if self.fades_in:
            self.opacity = 0
            self.tween().to("opacity", 1, 0.15)

    @handler
    def close(self) -> None:
        """Remove it, and give the input back to what is beneath."""
        self.free()
        self.closed.emit()

    def react(self, event: InputEvent) -> bool:
        clicked_away = (
            isinstance(event, PointerPressed)
            and self.hovered
            and not any(child.contains(event.position) for child in self.shown_children if child.catches_pointer)
        )
        if self.dismissable and (clicked_away or is_action(event, "back") or is_action(event, self.shortcut)):
            self.close()
            return True
        return False
