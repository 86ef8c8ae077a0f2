"""--dev: saved files reach the running match, and the inspector."""

import pytest

from cardwright.app.screens.saved_games import continue_game
from cardwright.desktop.storage import DISK
from cardwright.play.saving.records import Records
from scoundrel import health
from support import Desk, play, start, watching, write_files

CODE = """
from cardwright import *
from scoundrel import *

@component
class Scars:
    count: int

@event
class SetHealth:
    points: int

def scar(match, _):
    match.set(match.table, Scars((match.find(match.table, Scars) or Scars(0)).count + 1))

def soften(match, damaged):
    return Damaged(damaged.amount - {armour})

def set_health(match, cheat):
    match.set(match.player(1), Health(cheat.points))

@hookimpl
def cardwright_components(components):
    components.add(Scars, SetHealth)

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("scoundrel")
    rules.alter(Damaged, soften)
    rules.on(Damaged, scar)
    rules.stat("scars", lambda match: (match.find(match.table, Scars) or Scars(0)).count)
    rules.on(SetHealth, set_health)
    rules.cheat(SetHealth)
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} 4"/>'
FILES = {
    "plugin.toml": 'id = "armour"\ncontent.scoundrel.cards = "c.toml"\n'
    'patches."res://scoundrel/scenes/table.toml" = "p.toml"',
    "__init__.py": CODE.format(armour=1),
    "c.toml": "",
    "p.toml": 'node."Hud/Motto" = { type = "Label", text = "One" }\n'
    'node."Hud/Crest" = { type = "Sprite", texture = "res://armour/crest.svg" }',
    "crest.svg": SVG.format(4),
}


@pytest.fixture
def desk(home):
    write_files(home / "mods" / "armour", FILES)
    registry = watching(home / "mods")
    desk = Desk(registry, dev=True).open(play(start(registry, deck="5C 6C 7C 8C", mods=("armour",)), "fight 5C"))

    def save(files):
        write_files(home / "mods" / "armour", files)
        for _ in range(2):
            desk.tree.frame(2)
        desk.tree.settle()
        return desk.tree.root.get("Dev/Banner").text

    desk.save = save
    yield desk
    desk.tree.close()


def test_the_next_move_obeys_an_edited_system_and_the_past_stands(desk):
    assert desk.save({"__init__.py": CODE.format(armour=5)}) == "Reloaded __init__.py"
    assert desk.table.view.stats == {"health": 16, "scars": 1}
    desk.hands.click(desk.card("7C"))
    assert desk.table.view.stats == {"health": 14, "scars": 2}
    desk.hands.press("z")
    assert (desk.moves, health(desk.session.match)) == (["fight 5C"], 16)


def test_scenes_pictures_and_cards_reload_and_keep_the_match(desk):
    desk.save({"p.toml": FILES["p.toml"].replace("One", "Two"), "crest.svg": SVG.format(8), "c.toml": "6C.value = 1"})
    assert (desk.get("Motto").text, desk.get("Crest").measure(100)[0]) == ("Two", 8)
    assert (desk.moves, desk.card("6C").view.facts["value"]) == (["fight 5C"], 1)


def test_a_spreadsheet_reloads_and_its_errors_name_the_cell(desk):
    desk.save({"plugin.toml": FILES["plugin.toml"].replace("c.toml", "c.csv"), "c.csv": "id,value\n6C,1"})
    assert desk.save({"c.csv": "id,value\n6C,2"}) == "Reloaded c.csv"
    assert "B2" in desk.save({"c.csv": "id,value\n6C,six"})
    assert (desk.moves, desk.card("6C").view.facts["value"]) == (["fight 5C"], 2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("__init__.py", "def f(:", "SyntaxError"),
        ("__init__.py", CODE.format(armour=1).replace("count", "total"), "armour.Scars"),
        ("p.toml", 'node.A.type = "Lable"', "Did you mean 'Label'"),
        ("p.toml", 'node.A = { type = "Label", bind.text = "stats.helth" }', "Did you mean 'health'"),
        ("c.toml", '6C.value = "six"', "c.toml: 6C.value"),
        ("crest.svg", "<svg", "not valid SVG"),
        ("plugin.toml", "id =", "plugin.toml, line 1"),
    ],
)
def test_a_broken_edit_shows_its_error_over_the_last_good_version(desk, name, content, message):
    assert message in desk.save({name: content})
    desk.hands.click(desk.card("7C"))
    assert (desk.get("Motto").text, desk.table.view.stats) == ("One", {"health": 10, "scars": 2})
    assert desk.save({name: FILES[name] + "\n"}) == f"Reloaded {name}"
    assert desk.moves == ["fight 5C", "fight 7C"]


def inspector(desk, *presses):
    panel = desk.tree.root.get("Dev/Inspector")
    if not panel.visible:
        desk.hands.press("f12")
    for words in presses:
        desk.hands.click(next(node for node in panel.walk() if words in getattr(node, "text", "") and node.shown))
    desk.tree.frame(1)
    return panel, "\n".join(node.text for node in panel.walk() if hasattr(node, "text") and node.shown)


def test_the_inspector_edits_a_nodes_properties_and_refuses_bad_values(desk):
    panel, _ = inspector(desk, "(MatchScreen)", "(DungeonTable)", "Hud  ", "Motto  ")
    for name, typed in (("text", "Onward"), ("position", "[4, 5]"), ("color", "mauve"), ("z", "high")):
        desk.hands.click(panel.get(f"%Properties/{name}"))
        desk.hands.type(typed)
        desk.hands.press("enter")
        assert panel.get("Problem").visible == (name in ("color", "z"))
    motto = desk.get("Motto")
    assert (motto.text, motto.position, motto.color, motto.z) == ("Onward", (4, 5), "", 0)


def test_the_inspector_shows_entities_and_the_systems_behind_each_event(desk):
    assert "scoundrel.Health(points=16)" in inspector(desk, "Entities", "seat 1")[1]
    listed = inspector(desk, "Events")[1]
    assert "Fight(card='5C')\nscoundrel.fight  (from scoundrel)" in listed
    assert (
        "Damaged(amount=5)\naltered by armour.soften  (from armour)\nDamaged(amount=4)\nscoundrel.lose_health" in listed
    )


def test_a_cheat_is_saved_and_undone_and_keeps_the_match_out_of_the_records(home):
    registry = watching(write_files(home / "mods" / "armour", FILES).parent)
    desk = Desk(registry, dev=True).open(start(registry, mods=("armour",)))
    panel, _ = inspector(desk, "Cheats")
    for typed, expected in (("many", 20), ("3", 3)):
        desk.hands.click(panel.get("%points"))
        desk.hands.press("ctrl+a")
        desk.hands.type(typed)
        desk.hands.press("enter")
        assert desk.table.view.stats["health"] == expected
    continue_game(desk.shell, "scoundrel")
    desk.session.play("avoid")
    desk.session.undo()
    assert health(desk.session.match) == 3
    desk.tree.scene.concede()
    assert desk.session.match.result and Records(DISK).summaries() == []


def test_a_cheat_does_nothing_once_its_match_has_been_left(home):
    registry = watching(write_files(home / "mods" / "armour", FILES).parent)
    desk = Desk(registry, dev=True).open(session := start(registry, mods=("armour",)))
    panel, _ = inspector(desk, "Cheats")
    panel.get("%points").text = "3"
    desk.shell.open_launcher()
    panel.get("%Use").pressed.emit()
    assert health(session.match) == 20
