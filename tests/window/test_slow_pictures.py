import time

import numpy as np

from cardwright.loading.registry import Registry
from support import start, write_files
from xserver import Program, until

STALLS = """
    import os
    import time
    from pathlib import Path

    from cardwright.desktop.drawing.baking import Baker

    bake = Baker.bake

    def stalled(*arguments):
        while Path(os.environ["CARDWRIGHT_HOME"], "stall").exists():
            time.sleep(0.02)
        return bake(*arguments)

    Baker.bake = stalled
"""


def test_the_table_stays_whole_while_a_card_is_being_made(display, real_home, camera):
    write_files(real_home / "mods" / "stalls", {"plugin.toml": 'id = "stalls"', "__init__.py": STALLS})
    with Program(display, real_home, camera, Registry.discover(), ("play", "scoundrel", "--seed", "1")) as program:
        program.twin.open(start(program.twin.shell.registry))
        program.settle()
        table = np.asarray(program.grab(), dtype=np.int16)

        (real_home / "stall").touch()
        program.xdotool("key", "a")  # avoids the room, so that four new faces are needed

        def line_shows():
            now = np.asarray(program.grab(), dtype=np.int16)
            assert np.abs(now - table)[-300:, :300].mean() < 1, "the table has gone"
            return now[2, 20, 0] > 180

        assert until(line_shows, "progress along the top")
        time.sleep(0.5)
        assert line_shows()
        (real_home / "stall").unlink()
        program.twin.hands.press("a")
        program.settle()
