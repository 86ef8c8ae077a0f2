import json
import os
import subprocess
import sys

CLOSES_TWICE = """
import pyglet

from cardwright.app.main import run_window
from cardwright.app.shell import Shell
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
