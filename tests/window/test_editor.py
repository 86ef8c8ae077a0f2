"""The editor in a real window, with no file typed."""

import shutil
from contextlib import contextmanager

import pytest
import tomli

from cardwright.editor.panels.pickers import FilePicker
from cardwright.loading.hooks.importing import mods_set_aside
from cardwright.loading.registry import Registry
from cardwright.table import MoveButton
from editing import PICK, Spots, png
from support import ROOT, Desk, cardwright, registry_with, start, write_files
from xserver import Program


@pytest.fixture
def launch(display, real_home, camera, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(pictures := write_files(tmp_path / "pictures", {"imp.png": png("green")})))
    monkeypatch.setattr(FilePicker, "last_folder", pictures)

    @contextmanager
    def running(*arguments):
        with Program(display, real_home, camera, Registry.discover(), arguments) as program:
            yield program, Spots(program.twin)

    with mods_set_aside():
        yield running


def test_a_scoundrel_mod_is_made_from_the_launcher_and_then_passes_check_and_plays(launch, real_home):
    with launch() as (program, spots):
        twin = program.twin
        twin.shell.open_launcher()
        program.settle()
        program.press_button("Mods", "New mod")
        program.type("Imps")
        choice = twin.get("Game")
        for _ in range(choice.items.index("Scoundrel") - choice.selected):
            program.click(choice)
        program.press_button("Create")
        x, y = spots.on_node("Health")
        program.drag((x, y), (x, y + 60))
        program.click(spots.on_field("tint", PICK))
        program.click(twin.get("good"))
        program.press_button("Cards", "Add row")
        program.type("imp")
        program.press("enter")
        program.press_button("Picture…")
        program.type("imp.png")
        program.press("enter", "ctrl+s", "f5")
        assert twin.table.get("%Health").tint == "good"

    checked = cardwright("check", "imps", CARDWRIGHT_HOME=str(real_home))
    assert checked.returncode == 0 and "Runs code" not in checked.stdout, checked.stdout
    registry = registry_with(real_home / "mods" / "imps")
    desk = Desk(registry).open(start(registry, deck="imp 2C 3C 4C", mods=("imps",)))
    bar, pictures = desk.get("Health"), [draw.picture for draw in desk.card("imp").face.draws]
    assert bar.position[1] > 90 and bar.tint == "good"
    assert png("green") in [picture.path.read_bytes() for picture in pictures if hasattr(picture, "path")]
    desk.hands.click(desk.card("imp"))
    assert desk.moves == ["fight imp"]
    desk.tree.close()


@pytest.mark.long
def test_the_duel_is_given_a_table_of_its_own(launch, real_home, home):
    for each in (home, real_home):
        shutil.copytree(ROOT / "mods" / "duel", each / "mods" / "duel", ignore=shutil.ignore_patterns("__pycache__"))
    with launch("edit", "duel") as (program, spots):
        program.twin.edit(program.twin.shell, "duel")
        program.settle()
        program.press_button("Start from the default table")
        before, (x, y) = spots.node("MyDeck").global_rect, spots.on_node("MyDeck")
        program.drag((x, y), (x - 30, y - 50))
        program.press("ctrl+s")

    folder = real_home / "mods" / "duel"
    assert tomli.loads((folder / "plugin.toml").read_text())["tables"] == {"duel": "scenes/table.toml"}
    registry = registry_with(folder)
    desk = Desk(registry).open(start(registry, "duel", seats=("human", "random")))
    assert desk.table.zones["deck_1"].global_rect.y < before.y - 60
    desk.hands.click(next(button for button in desk.table.below(MoveButton) if button.move == "end"))
    assert desk.moves[0] == "end"
    desk.tree.close()
