"""Mods arriving and changing beside the real program."""

import json
import shutil

import pytest

from cardwright.app.screens.reloading import reload
from cardwright.authoring.scaffold import write_mod
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from support import write_files
from xserver import Program, until

ARMOUR = """
from cardwright import hookimpl
from scoundrel import Damaged

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").alter(Damaged, lambda match, hit: Damaged(hit.amount - {}), name="soften")
"""


def saved(home, game):
    return json.loads((home / "saves" / f"{game}.json").read_text())


def drop(folder, *homes):
    for home in homes:
        shutil.copytree(folder, home / "mods" / folder.name, dirs_exist_ok=True)


@pytest.mark.long
def test_a_game_dropped_in_beside_the_window_is_played(display, home, real_home, camera, tmp_path):
    folder = write_mod(Registry.discover(), "tricks", None).rename(tmp_path / "tricks")
    with Program(display, real_home, camera, Registry.discover()) as program:
        program.twin.shell.open_launcher()
        program.settle()
        drop(folder, home, real_home)
        for _ in range(3):
            program.twin.tree.frame(60)
        program.settle()
        program.click(program.twin.get("tricks"))
        while program.twin.get("Seat2").selected:
            program.click(program.twin.get("Seat2"))
        program.press_button("Advanced")
        program.click(program.twin.get("Seed"))
        program.type("3")
        program.press_button("Start")
        program.press("enter")
        card = program.twin.table.zones["hand_1"].cards[-1]
        name = card.view.name
        program.click(card)
        until(lambda: saved(real_home, "tricks")["moves"] == [[1, f"play {name}"]], "the autosave")


def test_under_dev_the_next_move_obeys_an_edited_system(display, home, real_home, camera, tmp_path):
    folder = write_files(tmp_path / "armour", {"plugin.toml": 'id = "armour"', "__init__.py": ARMOUR.format(1)})
    drop(folder, home, real_home)
    registry = Registry.discover()
    arguments = ["play", "scoundrel", "--dev", "--mod", "armour", "--seed", "1", "--deck", "5C 6C 7C 8C"]
    with Program(display, real_home, camera, registry, arguments) as program:
        setup = MatchSetup("scoundrel", 1, deck=("5C", "6C", "7C", "8C"), mods=("armour",))
        program.twin.shell.open_match(Host(Session.start(registry, setup)))
        program.settle()
        program.click(program.twin.card("5C"))
        before = program.grab()
        drop(write_files(folder, {"__init__.py": ARMOUR.format(6)}), home, real_home)
        until(lambda: program.grab() != before, "the banner")
        reload(program.twin.shell)
        program.settle()
        program.click(program.twin.card("7C"))
        until(lambda: len(saved(real_home, "scoundrel")["moves"]) == 2, "the autosave")
    players = saved(real_home, "scoundrel")["state"]["entities"]["2"]
    assert players["scoundrel.Health"] == {"points": 20 - (5 - 1) - (7 - 6)}
