"""Two copies of the program on one home lose nothing of each other's."""

import json

import pytest

from cardwright.app.screens.saved_games import continue_game, start_match
from cardwright.app.settings import SettingsFile
from cardwright.desktop.storage import DISK
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.play.saving.records import Records
from support import Desk, cardwright, start

POTIONS = "2H 3H 4H 5H 6H 7H 8H"


@pytest.fixture
def other(registry):
    desk = Desk(registry)
    yield desk
    desk.tree.close()


def drinking(desk, registry, *cards):
    start_match(desk.shell, Host(start(registry, deck=POTIONS)))
    desk.tree.settle()
    for card in cards:
        desk.table.submit(f"drink {card}")
        desk.tree.settle()
    desk.shell.autosaver.wait()


def saved_moves(home):
    return {path.name: [text[-2:] for _, text in saves.read(path).moves] for path in (home / "saves").iterdir()}


def test_each_keeps_its_own_match_and_either_can_be_continued(desk, other, registry, home):
    drinking(desk, registry, "2H", "3H")
    drinking(other, registry, "5H")
    desk.table.submit("drink 4H")
    desk.shell.autosaver.wait()
    assert saved_moves(home) == {
        "scoundrel.json": ["2H", "3H", "4H"],
        "scoundrel.previous.json": ["2H", "3H"],
        "scoundrel.2.json": ["5H"],
        "scoundrel.2.previous.json": [],
    }
    other.tree.root.clear()
    desk.click("%Menu", "Quit", "%Continue")
    assert "Game 1: 1 move," in desk.words() and "Game 2: 3 moves," in desk.words()
    assert desk.click("Game 1").moves == ["drink 5H"]
    desk.tree.scene.concede()
    desk.shell.autosaver.wait()
    assert set(saved_moves(home)) == {"scoundrel.json", "scoundrel.previous.json"}


def test_a_match_that_is_open_elsewhere_is_continued_only_once_it_has_been_left(desk, other, registry):
    other.shell.open_launcher()
    drinking(desk, registry, "2H")
    continue_game(other.shell, "scoundrel")
    assert "open in another window" in other.words()
    desk.click("%Menu", "Quit")
    continue_game(other.click("Close").shell, "scoundrel")
    assert other.moves == ["drink 2H"]


def test_two_that_begin_at_once_take_a_slot_each(desk, other, registry, home):
    Autosave(DISK, registry, "scoundrel").prepare(session := start(registry))()
    session.play("avoid")
    Autosave(DISK, registry, "scoundrel").prepare(session)()
    for window in (desk, other):
        start_match(window.shell, Host(start(registry, deck=POTIONS)))
    for window, card in ((desk, "2H"), (other, "3H")):
        window.click("Start new game").table.submit(f"drink {card}")
        window.shell.autosaver.wait()
    assert (saved_moves(home)["scoundrel.json"], saved_moves(home)["scoundrel.2.json"]) == (["2H"], ["3H"])


def test_a_run_cannot_save_over_a_match_that_is_being_played(desk, registry, home):
    drinking(desk, registry, "2H")
    done = cardwright("run", "scoundrel", "--json", "--save", home / "saves" / "scoundrel.json")
    assert (done.returncode, "in use by another copy" in done.stderr) == (2, True)
    assert saved_moves(home)["scoundrel.json"] == ["2H"]


def test_both_windows_settings_and_records_stand(desk, other, registry, home):
    desk.shell.settings.change(volume=0.2, mods={"one": True}, keys={"undo": ("u",)})
    other.shell.settings.change(speed="slow", mods={"two": False})
    desk.shell.settings.change(keys={})
    settings = SettingsFile(DISK).saved
    assert (settings.volume, settings.speed, settings.keys) == (0.2, "slow", {})
    assert settings.mods == {"one": True, "two": False}
    for window in (desk, other):
        window.open(start(registry))
    for window in (desk, other):
        window.tree.scene.concede()
    assert [record.played for record in Records(DISK).summaries()] == [2]
    assert len(json.loads((home / "records.json").read_text())["matches"]) == 2
