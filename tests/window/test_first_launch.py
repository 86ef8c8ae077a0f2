import os
import subprocess
import sys

import numpy as np
from PIL import ImageGrab

from xserver import until

WAITS_BEFORE_ITS_SCENE = """
from cardwright.desktop.main import run_window
from cardwright.loading.registry import Registry

def opening(shell):
    input("opening\\n")
    shell.open_launcher()

run_window(Registry.discover(), opening)
"""


def test_a_first_launch_shows_progress_before_its_scene_is_made(display, tmp_path):
    def lit_pixels():
        return (np.asarray(ImageGrab.grab(xdisplay=display).convert("L")) > 100).sum()

    env = os.environ | {"DISPLAY": display, "CARDWRIGHT_HOME": str(tmp_path / "new")}
    command = [sys.executable, "-c", WAITS_BEFORE_ITS_SCENE]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        try:
            assert program.stdout.readline() == "opening\n"
            title_and_bar = until(lit_pixels, "the progress screen")
            print(file=program.stdin, flush=True)
            assert until(lambda: lit_pixels() > 5 * title_and_bar, "the launcher")
        finally:
            program.kill()
