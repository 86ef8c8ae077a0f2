"""The real program in a real window, with xdotool for hands.

A windowless twin is given the same input. It says where things are, and what the window must come to show.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image, ImageGrab

from cardwright.scene import ScrollBox
from cardwright.scene.events import PointerMoved, Scrolled
from cardwright.scene.viewport import scale_for
from support import Desk

WINDOWS_PYTHON = os.environ.get("WINDOWS_PYTHON")  # from scripts/test-windows
PATIENCE = 180 if WINDOWS_PYTHON else 60


@contextmanager
def xvfb():
    if not sys.platform.startswith("linux"):
        pytest.skip("Xvfb is for Linux")
    assert shutil.which("Xvfb") and shutil.which("xdotool"), "These tests need Xvfb and xdotool: run scripts/test"
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "2600x1480x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server, os.fdopen(reader) as pipe:
        os.close(writer)
        try:
            yield f":{pipe.readline().strip()}"
        finally:
            server.terminate()


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.1)
    return found


class Program:
    title = "Cardwright"

    def __init__(self, display, home, camera, registry, arguments=(), python=sys.executable, cwd=None):
        self.display, self.home, self._camera = display, home, camera
        self._env = os.environ | {"DISPLAY": display, "CARDWRIGHT_HOME": str(home)}
        self.twin, self._last_press = Desk(registry, instant=False), None
        self.xdotool("mousemove", 2599, 1479)
        self.process = self._start(python, ["-m", "cardwright", *arguments], cwd=cwd, stderr=subprocess.PIPE, text=True)

    def _start(self, python, arguments, **details):
        return subprocess.Popen([python, *arguments], env=self._env, **details)

    def __enter__(self):
        def window():
            assert self.is_running(), self.process.stderr.read()
            return self.xdotool("search", "--onlyvisible", "--name", f"^{self.title}$", check=False)

        try:
            self.window = until(window, "the window").split()[0]
        except AssertionError:
            self.process.kill()  # or its window might yet open, in the next test
            raise
        self._place()
        self.xdotool("windowfocus", self.window)
        geometry = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.window).split())
        self.size = (int(geometry["WIDTH"]), int(geometry["HEIGHT"]))
        self.twin.tree.resize(self.size)
        return self

    def is_running(self):
        return self.process.poll() is None

    def _place(self):
        self.xdotool("windowmove", self.window, 0, 0)

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.twin.tree.close()

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self._env, capture_output=True, text=True, check=check).stdout

    def grab(self):
        return ImageGrab.grab((0, 0, *self.size), xdisplay=self.display)

    def settle(self):
        """Wait until the window shows what the twin does."""
        for _ in range(4):  # a timer may start an animation, and that another timer
            self.twin.tree.settle()
            self.twin.tree.frame(0.6)
        expected = self._camera.capture(self.twin.tree.draws, self.size)
        wanted, last = np.asarray(expected, dtype=np.int16), [None]

        def alike():
            assert self.process.poll() is None, self.process.stderr.read()
            last[0] = self.grab()
            return (np.abs(np.asarray(last[0], dtype=np.int16) - wanted) > 24).sum() < 60

        try:
            until(alike, f"the window to match its twin; see the pictures in {self.home}")
        except AssertionError:
            expected.save(self.home / "expected.png")
            (last[0] or expected).save(self.home / "shown.png")
            raise

    def _pixel(self, point):
        """The pixel at a point of the scene, and the point at that pixel's centre."""
        scale = scale_for(self.size)
        pixel = [int(side * scale) for side in point]
        return pixel, tuple((side + 0.5) / scale for side in pixel)

    def scroll_to(self, node):
        box = next((above for above in node.lineage() if isinstance(above, ScrollBox)), None)
        while box and node.global_rect.bottom > box.global_rect.bottom:
            pixel, point = self._pixel((box.global_rect.x + 5, box.global_rect.y + 5))
            self.xdotool("mousemove", *pixel, "click", 5)
            self.twin.hands.send(PointerMoved(point), Scrolled(point, (0, -1)))

    def _pause_before(self, press):
        """Long enough to notice a new dialog, and for a second press not to make a double one."""
        time.sleep(0.7 if press == self._last_press else 0.3)
        self._last_press = press

    def _point(self, target):
        if isinstance(target, tuple):
            return target
        self.scroll_to(target)
        return self.twin.hands.point_on(target)

    def click(self, target, button=1):
        """A node, or a point."""
        pixel, point = self._pixel(self._point(target))
        self._pause_before(pixel)
        self.xdotool("mousemove", *pixel, "click", button)
        self.twin.hands.click(point, "left" if button == 1 else "right")
        self.settle()

    def press_button(self, *texts):
        for text in texts:
            self.click(self.twin.button(text))

    def drag(self, node, target):
        start, first = self._pixel(self._point(node))
        end, last = self._pixel(target if isinstance(target, tuple) else target.global_rect.center)
        halfway = [(one + other) // 2 for one, other in zip(start, end, strict=True)]
        self._pause_before(start)
        self.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *halfway, "mousemove", *end, "mouseup", 1)
        self.twin.hands.drag(first, last)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self._pause_before(key)
            self.xdotool(
                "key",
                "Return"
                if key == "enter"
                else key.title()
                if len(key) > 1 and "+" not in key
                else key.replace("tab", "Tab"),
            )
            self.twin.hands.press(key)
            self.settle()

    def type(self, text):
        self.xdotool("type", text)
        self.twin.hands.type(text)
        self.settle()

    def resize(self, size):
        self.xdotool("mousemove", 9, 99, "sleep", 0.2, "windowsize", self.window, *size, "mousemove", 2599, 1479)
        self.size = size
        self.twin.tree.resize(size)
        self.twin.hands.hover((-9, -9))
        self.settle()

    def begin(self, game, seed):
        """From the launcher to a game's first move."""
        self.click(self.twin.get(game))
        self.press_button("Advanced")
        self.click(self.twin.get("Seed"))
        self.type(str(seed))
        self.press_button("Start")

    def quit(self, button="Quit", status=0, said=""):
        pixel, _ = self._pixel(self.twin.hands.point_on(self.twin.button(button)))
        self._pause_before(pixel)
        self.xdotool("mousemove", *pixel, "click", 1)
        assert self.process.wait(PATIENCE) == status
        stderr = self.process.stderr.read()
        assert said in stderr if said else not stderr


class WineProgram(Program):
    """The same on Windows's Python. Its twin is still Linux's, so the two must look alike."""

    window = None

    def _place(self):
        """With no window manager Wine doesn't notice a move. So the window stays, and the pointer allows for it."""

    def xdotool(self, *arguments, check=True):
        relative = ["mousemove", "--window", self.window] if self.window else ["mousemove"]
        words = [word for argument in arguments for word in (relative if argument == "mousemove" else [argument])]
        return super().xdotool(*words, check=check)

    def _start(self, python, arguments, **details):
        env = self._env | {"CARDWRIGHT_HOME": f"Z:{self.home}"}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        return subprocess.Popen(["wine", WINDOWS_PYTHON, *arguments], env=env, **pipes, **details)

    def grab(self):
        """Wine keeps OpenGL's pixels in a nameless window, inside one that it puts just off the screen."""
        tree = subprocess.check_output(["xwininfo", "-root", "-tree"], env=self._env, text=True)
        found = re.search(r"(0x\w+) .*\n +1 child:\n +(0x\w+) .* {}x{}\+".format(*self.size), tree)
        if not found:
            return Image.new("RGB", self.size)
        self.xdotool("windowmove", int(found[1], 16), 0, 0)
        picture = subprocess.check_output(["gm", "import", "-silent", "-window", found[2], "ppm:-"], env=self._env)
        return Image.open(io.BytesIO(picture)).convert("RGB").crop((0, 0, *self.size))
