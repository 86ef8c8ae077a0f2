"""The launcher's first frame is drawn from what the plugins registered last time."""

import subprocess
import sys

import pytest

from cardwright.app.main import assemble
from cardwright.cli.start import find_plugins
from cardwright.desktop.platform import Windowless
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from support import Desk, write_files

NAMED_BY_THE_WEATHER = """
import os
from cardwright import Game, hookimpl

@hookimpl
def cardwright_games(games):
    games.add(Game("sky", os.environ["WEATHER"]))
"""
FIRST_FRAME = """
import sys
from cardwright.app.main import assemble
from cardwright.cli.start import find_plugins
from cardwright.desktop.platform import Windowless

shell = assemble(find_plugins(mods=True, scenes=True, hurried=True), Windowless())
shell.open_launcher()
shell.tree.frame(0)
print(*(name for name in ("scoundrel", "cardwright.rules.match", "cardwright.table") if name in sys.modules))
"""


@pytest.fixture(autouse=True)
def own_cache(home):
    if (home / "cache").is_symlink():
        (home / "cache").unlink()


def launch():
    return find_plugins(mods=True, scenes=True, hurried=True)


def picture(registry):
    shell = assemble(registry, Windowless())
    shell.open_launcher()
    shell.tree.settle()
    draws = shell.tree.draws
    shell.tree.close()
    return draws


def test_a_second_launch_draws_the_same_launcher_with_no_game_imported_and_then_plays():
    first = launch()
    second = launch()
    assert second.outlines and picture(second) == picture(first)
    assert subprocess.check_output([sys.executable, "-c", FIRST_FRAME], text=True).split() == []
    assert not second.complete()
    setup = MatchSetup("scoundrel", 1, mods=("merchants",))
    assert list(Session.start(second, setup).match.legal()) == list(Session.start(first, setup).match.legal())


def test_a_new_mod_or_a_damaged_outline_is_not_trusted(home):
    launch()
    write_files(home / "mods" / "new", {"plugin.toml": 'id = "new"'})
    registry = launch()
    assert not registry.outlines and "new" in registry.loaded
    file = home / "cache" / "passed-outlines"
    file.write_bytes(file.read_bytes()[:-50])
    assert not launch().outlines


def test_a_plugin_that_registers_something_else_this_time_is_shown_as_it_is_now(home, monkeypatch):
    write_files(home / "mods" / "sky", {"plugin.toml": 'id = "sky"', "__init__.py": NAMED_BY_THE_WEATHER})
    monkeypatch.setenv("WEATHER", "Sunny")
    launch()
    monkeypatch.setenv("WEATHER", "Rainy")
    desk = Desk(launch())
    desk.shell.last_game = "sky"
    desk.shell.open_launcher()
    assert "Sunny" in desk.words()
    desk.shell.finish_loading()
    assert "Rainy" in desk.words() and "Sunny" not in desk.words()
    desk.tree.close()
