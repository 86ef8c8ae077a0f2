"""The mod manager, and mods arriving while the launcher is open."""

import json

import pytest

from cardwright.app.shell.recovery import Recovery
from cardwright.scene.events import FilesDropped
from scoundrel import health
from support import Desk, cardwright, start, watching, write_files, write_zip

HARDY = 'id = "hardy"\nname = "Hardy"\nversion = "1.2"\nrequires.scoundrel = ">=1"\noptions.scoundrel.max_health = 30'
GAME = {
    "plugin.toml": 'id = "mine"',
    "__init__.py": "from cardwright import *\n"
    "cardwright_games = hookimpl(lambda games: games.add(Game('mine', 'My Game', extends='scoundrel')))",
}


@pytest.fixture
def folder(home):
    return home / "mods"


def launcher(folder):
    desk = Desk(watching(folder))
    desk.shell.open_launcher()
    desk.tree.settle()
    return desk


def let_it_look(desk):
    for _ in range(3):
        desk.tree.frame(60)


def test_a_mod_dropped_in_appears_and_one_taken_out_goes(folder):
    desk = launcher(folder)
    write_zip(folder / "mine.zip", GAME)
    let_it_look(desk)
    assert "My Game" in desk.words()
    (folder / "mine.zip").unlink()
    let_it_look(desk)
    assert "My Game" not in desk.words()


def test_the_manager_describes_each_mod_and_its_switch_lasts(folder):
    write_files(folder / "hardy", {"plugin.toml": HARDY})
    write_files(folder / "mine", GAME)
    write_files(folder / "broken", {"plugin.toml": "id = \u201cbroken\u201d"})
    desk = launcher(folder)
    desk.click("1 mod failed to load")
    for words in (
        "Hardy\n1.2\nLoaded",
        "Changes Scoundrel  ·  Requires scoundrel >=1  ·  Runs no code",
        "Adds My Game  ·  Runs code",
        "straight quotes",
    ):
        assert words in desk.words()
    desk.hands.click(desk.get("mine").get("Folder"))
    desk.click("Open mods folder")
    assert desk.folders == [folder / "mine", folder]
    desk.hands.click(desk.get("mine").get("Switch"))
    assert "mine\nOff" in desk.words()
    assert "mine" not in desk.shell.registry.games and "mine" not in watching(folder).games
    desk.hands.click(desk.get("mine").get("Switch"))
    assert "mine" in desk.shell.registry.games


def test_a_change_is_a_switch_on_the_set_up_screen_which_remembers(folder):
    write_files(folder / "hardy", {"plugin.toml": HARDY})
    write_files(folder / "frail", {"plugin.toml": 'id = "frail"\nenabled = false\noptions.scoundrel.max_health = 9'})
    desk = launcher(folder)
    desk.click("Play")
    assert (desk.get("Mod_hardy").checked, desk.get("Mod_frail").checked) == (True, False)
    desk.click("%Mod_frail")
    assert "both change the option max_health" in desk.words()
    desk.click("%Mod_hardy")
    desk = launcher(folder)
    desk.click("Play", "Start")
    assert (desk.session.setup.mods, health(desk.session.match)) == (("frail",), 9)


def test_a_dropped_zip_is_installed_after_asking_if_it_has_code(folder, tmp_path):
    desk = launcher(folder)
    coded, plain = write_zip(tmp_path / "a" / "m.zip", GAME), write_zip(tmp_path / "m.zip", {"plugin.toml": HARDY})
    desk.hands.send(FilesDropped((coded,)))
    assert "run with your rights" in desk.words()
    desk.click("Cancel")
    assert not folder.exists()
    desk.hands.send(FilesDropped((coded,)))
    desk.click("Install")
    for _ in range(2):
        desk.hands.send(FilesDropped((plain,)))
    assert {"mine", "hardy"} <= desk.shell.registry.loaded.keys()
    assert sorted(path.name for path in folder.iterdir()) == ["m (2).zip", "m.zip"]
    desk.hands.send(FilesDropped((write_files(tmp_path, {"cat.png": ""}) / "cat.png",)))
    assert "cat.png is not a zip" in desk.words()


def test_a_mod_that_breaks_the_launcher_itself_is_left_out(folder):
    patch = 'patches."res://cardwright/scenes/launcher.toml" = "p.toml"'
    write_files(folder / "vandal", {"plugin.toml": f'id = "vandal"\n{patch}', "p.toml": 'node."%Covers".remove = true'})
    desk = Desk(watching(folder))
    Recovery(desk.shell).open_first(lambda shell: shell.open_launcher())
    assert "vandal" not in desk.shell.registry.loaded
    assert desk.tree.scene.find("%scoundrel")


def test_a_hint_marks_the_experts_move_and_the_win_counts_as_helped(registry):
    desk = Desk(registry).open(start(registry, "shed", seats=("human", "random")))
    desk.hands.press("h")
    desk.shell.plugins.bots.wait(60)
    desk.tree.frame(1)
    offer = next(offer for offer in desk.table.offers if offer.text == desk.session.bot_move("expert"))
    assert f"Hint: {desk.table.label(offer)}" in desk.words()
    [marked] = desk.get("Marks").nodes
    desk.hands.click(marked)
    assert (desk.moves, desk.session.assisted) == ([offer.text], True)
    assert "Hint" not in desk.words() and not desk.get("Marks").nodes
    desk.tree.close()


def test_a_game_with_a_cover_can_be_switched_off_from_under_the_launcher(folder):
    desk = launcher(folder)
    desk.shell.overlay("mods")
    desk.hands.click(desk.get("scoundrel").get("Switch"))
    desk.tree.settle()
    assert not desk.shell.registry.games
    assert "Off" in desk.words()


@pytest.mark.parametrize("name", ["tests/test_it.py", "tests/conftest.py", "tools/helper.pyc"])
def test_python_anywhere_in_a_mod_counts_as_code(folder, tmp_path, name):
    desk = launcher(folder)
    desk.hands.send(FilesDropped((write_zip(tmp_path / "m.zip", {"plugin.toml": HARDY, name: ""}),)))
    assert "run with your rights" in desk.words()
    desk.click("Install")
    assert "Requires scoundrel >=1  ·  Runs code" in desk.words()


def test_a_plugin_that_is_switched_off_is_off_and_so_are_those_that_build_on_it(folder):
    write_files(folder / "hardy", {"plugin.toml": HARDY})
    write_files(folder / "frail", {"plugin.toml": 'id = "frail"\noptions.scoundrel.max_health = 9'})
    write_files(folder / "frailer", {"plugin.toml": 'id = "frailer"\nrequires.frail = "*"'})
    write_files(folder / "mine", GAME)
    desk = launcher(folder)
    desk.shell.overlay("mods")
    desk.hands.click(desk.get("scoundrel").get("Switch"))
    assert "Failed" not in desk.words() and "hardy requires scoundrel, which is switched off" in desk.words()
    done = cardwright("list", "--json")
    states = {plugin["id"]: (plugin["state"], plugin["error"]) for plugin in json.loads(done.stdout)["plugins"]}
    assert {states[name] for name in ("scoundrel", "hardy", "frail", "frailer", "mine")} == {("off", None)}
    assert done.stderr == ""
