"""Exports by an installed wheel, outside the checkout. They fetch a good deal, so scripts/test-exports runs them."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from browser import Tab, chromium, new_context, served
from cardwright.loading.registry import Registry
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from support import write_files
from xserver import Program, WineProgram, until

pytestmark = pytest.mark.skipif(not os.environ.get("EVERY_EXPORT"), reason="scripts/test-exports runs it")
ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    """With no Node or Python of the user's own on the path, and nothing fetched yet."""
    top = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", top, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", top / "venv"], check=True)
    subprocess.run([top / "venv/bin/pip", "install", "--quiet", *top.glob("*.whl")], check=True)
    (top / "bin").mkdir()
    for tool in ("sh", "env"):
        (top / "bin" / tool).symlink_to(f"/usr/bin/{tool}")
    environment = os.environ | {"CARDWRIGHT_HOME": str(top / "home"), "PATH": str(top / "bin")}

    def run(game, system, name):
        command = [top / "venv/bin/cardwright", "export", game, "--to", system, "--out", top / name]
        subprocess.run(command, check=True, cwd=top, env=environment)
        return top / name

    return run


def exported(kind):
    class Exported(kind):
        title = "Prisoner of War"

        def _start(self, python, arguments, **details):
            """As a double click would."""
            home = f"Z:{self.home}" if kind is WineProgram else str(self.home)
            env = self._env | {"CARDWRIGHT_HOME": home} | ({} if kind is WineProgram else {"PATH": ""})
            command = ["wine", "start", "/wait", "/unix", python] if kind is WineProgram else [python]
            return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **details)

        def is_running(self):
            return kind is WineProgram or super().is_running()  # there, Python starts again as another process

    return Exported


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_a_program_draws_its_table_and_its_bots_play(export, display, real_home, camera, system):
    folder = export("prisoner_of_war", system, f"für {system}")
    files = [file for file in folder.rglob("*") if file.is_file()]
    assert system != "linux" or sum(file.stat().st_size for file in files) < 100e6
    assert not [file for file in files if os.fsencode(folder.parent) in file.read_bytes()]
    assert all(name in (folder / "LICENSES.txt").read_text("utf-8") for name in ("numpy", "pyglet", "Cinzel", "python"))
    write_files(folder / "mods" / "beside", {"plugin.toml": 'id = "beside"'})

    session = Session.start(Registry.discover(), MatchSetup("prisoner_of_war", 3), "expert")
    kind, name = (Program, "Prisoner of War") if system == "linux" else (WineProgram, "Prisoner of War.exe")
    save = real_home / "saves" / "prisoner_of_war.json"
    session.play(next(iter(session.match.legal())))
    write_files(save.parent, {save.name: saves.to_bytes(session)})
    with exported(kind)(display, real_home, camera, session.registry, python=folder / name) as program:
        until(lambda: not program.grab().getcolors(3000), "the title screen")
        program.xdotool("mousemove", 5, 5, "sleep", 1, "key", "Return")  # Continue
        while session.bot_to_move:
            session.play(session.bot_move())
        wanted = [entry.text for entry in session.history.entries]
        until(lambda: [text for _, text in json.loads(save.read_text())["moves"]] == wanted, "the bots' moves")
        program.xdotool("sleep", 3)
        program.grab().save(Path(os.environ.get("PICTURES", real_home), f"{system}.png"))
        if system == "windows":
            subprocess.run(["wineserver", "--kill"], check=True)


def test_a_site_plays(export):
    with served(export("klondike", "web", "site")) as address, chromium() as browser:
        tab = Tab(new_context(browser), f"{address}#play=klondike&seed=1")
        tab.wait_for_turn()
        tab.play(tab.moves[0])
        assert tab.errors == []


def test_a_mac_s_zip_holds_an_app_that_may_be_run(export):
    with zipfile.ZipFile(export("scoundrel", "macos", "mac.zip")) as archive:
        program = archive.getinfo("Scoundrel/Scoundrel.app/Contents/MacOS/Scoundrel")
        assert program.external_attr >> 16 & 0o100 and archive.read(program).startswith(b"\xcf\xfa\xed\xfe")
