"""The Platform: all that the app asks of the machine. It is handed the tree's draw list, and sends the tree input."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from cardwright.app.settings import Settings
from cardwright.loading.discovery.plugins import Plugin
from cardwright.loading.registry import Registry
from cardwright.play.hosting.thinking import BotRunner
from cardwright.play.saving.storage import Storage
from cardwright.scene.drawing.canvas import Metrics

if TYPE_CHECKING:
    from cardwright.play.online.client import Socket


class OwnServer(Protocol):
    def close(self) -> None: ...

    def address(self) -> str:
        """Empty until it is ready. Raises if it has failed."""


class Editor(Protocol):
    def show(self) -> None: ...
    def leave(self, then: Callable[[], object]) -> None: ...


class Watch(Protocol):
    def follow(self, registry: Registry) -> None: ...
    def close(self) -> None: ...

    def changes(self) -> list[Path]:
        """The plugins' files that have changed since the last were reported, once they have settled."""

    def catch_up(self) -> list[Path]:
        """The same, settled or not. Call it just before reading them."""


class Platform:
    """Where a method does nothing here, a machine may do without it."""

    attended: bool  # if not, the app only shows things, for a screenshot or a check: nothing is played or written
    metrics: Metrics
    storage: Storage
    address: str = ""  # of the page
    is_page: bool = False  # in a browser, where there is no mods folder and nothing to quit

    def bots(self, registry: Registry) -> BotRunner:
        raise NotImplementedError

    def watch(self, registry: Registry, *, everything: bool) -> Watch | None:
        return None

    def dial(self, address: str) -> "Socket":
        raise NotImplementedError

    def serve(self, registry: Registry, *, everywhere: bool) -> OwnServer:
        raise NotImplementedError

    def copy(self, text: str) -> None: ...
    def browse(self, address: str) -> None: ...

    def call_back(self, words: str) -> None:
        """Show these in the title, for a player who is looking elsewhere. Empty takes them away."""

    def use_plugins(self, folders: Iterable[Path]) -> None: ...
    def forget_files(self) -> None: ...
    def check_picture(self, path: Path) -> None: ...
    def play_sound(self, path: Path, volume: float) -> None: ...
    def play_loops(self, volumes: dict[Path, float]) -> None: ...
    def apply(self, settings: Settings) -> None: ...
    def show_folder(self, folder: Path) -> None: ...
    def install(self, path: Path) -> None: ...
    def switch(self, plugin: Plugin, on: bool) -> None: ...
    def quit(self) -> None: ...

    def edit(self, shell: Any, plugin: str = "") -> None:
        """Open the editor on a plugin, or else on a new mod."""

    def share_deal(self, code: str) -> None:
        """Copy the deal on the screen to the clipboard, as its code or as a link."""
        self.copy(code)

    def set_link(self, link: str) -> None:
        """Note the deal on the screen, if any."""

    def give_file(self, name: str, data: bytes) -> Path | None:
        """Put a file among the player's downloads. Returns where, if that is known."""

    def ask_for_file(self) -> None:
        """The file that is picked comes as one dropped on the window."""
