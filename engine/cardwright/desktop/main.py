"""Running the shell in a window, or drawing it to a picture."""

import itertools
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import DEVNULL

import platformdirs
from PIL import Image

from cardwright.app.main import assemble
from cardwright.app.settings import Settings
from cardwright.app.shell.recovery import Recovery
from cardwright.app.shell.shell import Shell
from cardwright.desktop.platform import Windowless
from cardwright.desktop.sound.audio import Audio
from cardwright.desktop.window.display import Camera, require_display
from cardwright.desktop.window.window import Window
from cardwright.errors import BadFile
from cardwright.loading.discovery import hangs
from cardwright.loading.registry import Registry
from cardwright.loading.startup import starting_up
from cardwright.system.files import write_atomically

Opening = Callable[[Shell], None]


class Desktop(Windowless):
    attended = True

    def __init__(self) -> None:
        self.audio = Audio()
        self.window: Window | None = None

    def play_sound(self, path: Path, volume: float) -> None:
        self.audio.play(path, volume)

    def play_loops(self, volumes: dict[Path, float]) -> None:
        self.audio.music.play(volumes)

    def apply(self, settings: Settings) -> None:
        self.audio.volume = settings.volume
        if self.window:
            self.window.set_full_screen(settings.full_screen)

    def forget_files(self) -> None:
        self.audio.forget_files()
        if self.window:
            self.window.renderer.forget_files()

    def show_folder(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        if sys.platform == "win32":
            os.startfile(folder)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, folder], stdin=DEVNULL, stdout=DEVNULL, start_new_session=True)

    def copy(self, text: str) -> None:
        if self.window:
            self.window.copy(text)

    def browse(self, address: str) -> None:
        import webbrowser

        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def give_file(self, name: str, data: bytes) -> Path:
        first = platformdirs.user_downloads_path() / name
        later = (first.with_stem(f"{first.stem} ({number})") for number in itertools.count(2))
        write_atomically(path := next(path for path in itertools.chain([first], later) if not path.exists()), data)
        return path

    def quit(self) -> None:
        if self.window:
            self.window.quit()


def run_window(registry: Registry, opening: Opening, *, dev: bool = False) -> None:
    with ExitStack() as closing:
        with starting_up():
            require_display()
            desktop = Desktop()
            shell = closing.enter_context(_running(assemble(registry, desktop, dev=dev)))
            window = desktop.window = Window(shell.settings.current.window)
            closing.callback(window.close)
            closing.callback(desktop.audio.close)
            desktop.apply(shell.settings.current)
            window.greet_a_first_launch()
        recovery = Recovery(shell)
        with hangs.watching():
            recovery.open_first(opening)
        window.run(shell.tree, recovery.recover, shell.quit, shell.finish_loading)
        if not shell.settings.current.full_screen and window.size != shell.settings.current.window:
            shell.settings.change(window=window.size)
        shell.autosaver.retry()
        if problem := shell.autosaver.wait():
            raise BadFile(f"The latest moves were not saved. {problem}")


def photograph(registry: Registry, opening: Opening, pixels: tuple[int, int]) -> Image.Image:
    with _running(assemble(registry, Windowless())) as shell:
        shell.tree.resize(pixels)
        opening(shell)
        shell.tree.settle()
        camera = Camera()
        try:
            return camera.capture(shell.tree.draws, pixels, shell.tree.layout)
        finally:
            camera.close()


@contextmanager
def _running(shell: Shell) -> Iterator[Shell]:
    tree = shell.tree
    try:
        yield shell
    except (Exception, SystemExit) as error:
        raise shell.plugins.blame(error) from None
    finally:
        tree.close()
