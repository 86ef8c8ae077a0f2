"""Running the shell in a page. page/main.js calls it, and all that passes between them is JSON."""

import gc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from cardwright.app.main import assemble
from cardwright.app.shell.recovery import Recovery
from cardwright.app.shell.shell import Shell
from cardwright.errors import CardwrightError
from cardwright.loading.edition import edition
from cardwright.play.online.links import is_rooms, read_link
from cardwright.scene import TextField, events
from cardwright.web import drawing
from cardwright.web.bots import registry
from cardwright.web.bridge import Bridge
from cardwright.web.platform import Browser

_JOB_SECONDS = 0.006  # of a frame, in which it starts further pieces of work
_READ_EVERY = 0.3
_OVERTAKEN = "It was opened in another tab, and is saved there. Choose Continue to bring it back here."


class App:
    def __init__(self, bridge: Bridge, size: str, link: str) -> None:
        self._browser = Browser(bridge)
        self.shell = assemble(registry(), self._browser)
        self._tree, self._recovery, self._sender = self.shell.tree, Recovery(self.shell), drawing.Sender()
        self._tree.resize(*msgspec.json.decode(size))
        self._recovery.open_first(partial(_follow, link=link))
        self._read_at, self._read_of, self._unread = 0.0, object(), False
        self.easings = msgspec.json.encode(drawing.easings()).decode()
        gc.freeze()
        gc.enable()

    def frame(self, seconds: float, messages: str) -> str:
        """Take the page's messages, and let time pass. Returns what to draw, and when to call again."""
        tree, news = self._tree, dict[str, Any]()
        tree.jobs.deadline = time.perf_counter() + _JOB_SECONDS
        try:
            self._give_way()
            for kind, *details in msgspec.json.decode(messages):
                self._take(kind, details)
            if changed := tree.frame(seconds):
                self._unread = True
            if changed or tree.figures.changed:
                news = self._sender.changes(tree.figures)
            return self._told(news)
        except (Exception, SystemExit) as error:
            self._recovery.recover(error)
            return msgspec.json.encode(news | {"scale": tree.scale, "wait": 0}).decode()

    def _told(self, news: dict[str, Any]) -> str:
        """Reading the screen out costs more than a frame, so it waits for a rest, or for new moves or a new layer."""
        tree, now = self._tree, time.perf_counter()
        wait, layer = tree.next_frame_in(), tree.active_layer
        table = getattr(layer, "table", None)
        subject = layer, table and (table.offers, table.playing)  # a move's last step may change nothing that is drawn
        if subject != self._read_of or (self._unread and (wait != 0 or now > self._read_at + _READ_EVERY)):
            from cardwright.web import reading

            self._read_at, self._read_of, self._unread = now, subject, False
            news["reading"] = reading.read(self.shell)
        return msgspec.json.encode(news | {"scale": tree.scale, "wait": wait}).decode()

    def _give_way(self) -> None:
        if self._browser.storage.is_overtaken:
            self.shell.autosaver.abandon()
            self.shell.open_launcher()
            self.shell.dialogs.ask("This game has gone on elsewhere", _OVERTAKEN, {"Close": None})

    def _take(self, kind: str, details: list[Any]) -> None:
        tree = self._tree
        if kind in _EVENTS:
            late, *rest = details
            tree.send(_EVENTS[kind](*rest), late)
        elif kind == "resize":
            tree.resize(*details)
        elif kind == "link":
            _follow(self.shell, *details)
        elif kind == "full_screen":
            self.shell.settings.change(full_screen=details[0])
        elif kind == "field" and isinstance(field := tree.focus.node, TextField):
            field.mirror(*details)
        elif kind == "act":
            from cardwright.web import reading

            reading.act(self.shell, *details)
        self._unread = True


def _follow(shell: Shell, link: str) -> None:
    try:
        if is_rooms(link) and edition().is_served:
            from cardwright.app.online.entering import follow

            follow(shell, read_link(f"{shell.platform.address}#{link}"))
        elif "play=" in link:
            from cardwright.app.screens.saved_games import open_link

            open_link(shell, link)
        else:
            shell.open_launcher()
    except CardwrightError as error:
        shell.open_launcher()
        shell.dialogs.report("That link can't be followed", error)


_EVENTS: dict[str, Callable[..., events.InputEvent]] = {
    "touch": lambda x, y, phase: events.Touched((x, y), phase),
    "move": lambda x, y: events.PointerMoved((x, y)),
    "press": lambda x, y, button: events.PointerPressed((x, y), button),
    "release": lambda x, y, button: events.PointerReleased((x, y), button),
    "scroll": lambda x, y, across, up: events.Scrolled((x, y), (across, up)),
    "key": events.KeyPressed,
    "key_up": events.KeyReleased,
    "text": events.TextTyped,
    "interrupt": events.Interrupted,
    "file": lambda path: events.FilesDropped((Path(path),)),
}
