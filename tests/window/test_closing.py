import errno
import json
import os
import resource
import subprocess
import sys

import pytest

from cardwright.desktop.storage import DISK
from cardwright.errors import BadFile
from cardwright.loading.registry import Registry
from support import start
from xserver import Program

CLOSES_TWICE = """
import pyglet

from cardwright.desktop.main import run_window
from cardwright.app.shell.shell import Shell
from cardwright.loading.registry import Registry

answers = [lambda _: print("declined"), Shell.quit]

def close(_):
    [window] = pyglet.app.windows
    print("closing")
    window.dispatch_event("on_close")

def opening(shell):
    shell.open_launcher()
    pyglet.clock.schedule_interval(close, 0.3)

Shell.quit = lambda shell: answers.pop(0)(shell)
run_window(Registry.discover(), opening)
"""


def test_the_close_button_asks_the_shell_which_may_decline(display, real_home):
    env = os.environ | {"DISPLAY": display, "CARDWRIGHT_HOME": str(real_home)}
    done = subprocess.run([sys.executable, "-c", CLOSES_TWICE], env=env, capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.returncode) == (["closing", "declined", "closing"], 0)
    assert json.loads((real_home / "settings.json").read_text())["window"]


@pytest.mark.long
def test_a_full_disk_is_shown_and_quitting_unsaved_asks_and_exits_with_1(display, real_home, camera, monkeypatch):
    def full(*_, **__):
        # The program's own words, which name its own folder.
        reason = f"{os.strerror(errno.EFBIG)}. Whatever it held is still there."
        raise BadFile(f"{real_home / 'saves' / 'scoundrel.json'} can't be written: {reason}")

    arguments = ("play", "scoundrel", "--seed", "1", "--deck", "2H 3H")
    with Program(display, real_home, camera, Registry.discover(), arguments) as program:
        program.twin.open(start(program.twin.shell.registry, deck="2H 3H"))
        program.settle()
        resource.prlimit(program.process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        monkeypatch.setattr(DISK, "write", full)
        program.click(program.twin.card("2H"))
        program.press_button("Close")
        program.press("escape")
        program.press_button("Quit", "Quit")
        program.quit("Quit anyway", status=1, said="The latest moves were not saved")
    assert json.loads((real_home / "saves" / "scoundrel.json").read_text())["moves"] == []
