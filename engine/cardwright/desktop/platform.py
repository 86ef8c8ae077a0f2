"""This machine as a Platform, with no window: for screenshots, checks and tests. `main.py` adds the window."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.app.platform import OwnServer, Platform
from cardwright.desktop.bot_process import BotProcess
from cardwright.desktop.hosting import ServerProcess
from cardwright.desktop.installing import install_zip
from cardwright.desktop.pictures.images import Metrics, check_image, natural_size
from cardwright.desktop.storage import DISK
from cardwright.desktop.text import shaping
from cardwright.desktop.watching import Watch
from cardwright.loading.discovery.switches import switch
from cardwright.loading.registry import Registry

if TYPE_CHECKING:
    from cardwright.play.online.client import Socket


class Windowless(Platform):
    attended, metrics, storage = False, Metrics(), DISK
    bots, watch = staticmethod(BotProcess), staticmethod(Watch)
    check_picture, install, switch = staticmethod(check_image), staticmethod(install_zip), staticmethod(switch)

    def dial(self, address: str) -> "Socket":
        from cardwright.system.sockets import WebSocket  # the launcher needn't wait for asyncio

        return WebSocket(address)

    def serve(self, registry: Registry, *, everywhere: bool) -> OwnServer:
        return ServerProcess(registry, everywhere=everywhere)

    def edit(self, shell: Any, plugin: str = "") -> None:
        from cardwright.editor.main import edit  # an exported program lacks it

        edit(shell, plugin)

    def use_plugins(self, folders: Iterable[Path]) -> None:
        shaping.use_plugins(folders)
        natural_size.cache_clear()
