import random
import shutil

import pytest

from cardwright.editor.documents.scene import SceneDocument
from cardwright.editor.documents.scene_edits import SceneEdits
from cardwright.editor.project import Project
from cardwright.editor.workbench import Workbench
from cardwright.loading.discovery.sources import Source, installed_sources
from cardwright.loading.registry import Registry
from cardwright.scene.events import FilesDropped, Scrolled
from editing import PICK, REVERT, contents, png
from support import ROOT, Desk, write_files

PATCH = "patches/scoundrel/table.toml"
HEALTH = "Board/Hero/Status/Health"
PLUGINS = sorted(path.parent for top in ("plugins", "mods") for path in (ROOT / top).glob("*/plugin.toml"))


@pytest.mark.parametrize(
    "folder", [f for f in PLUGINS if any(f.glob("scenes/*")) or f.name == "frozen_crypt"], ids=lambda f: f.name
)
def test_every_scene_opens_and_saves_unchanged(folder, tmp_path):
    """The engine's own are opened from the first plugin."""
    copy = shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
    games = [source for source in installed_sources() if source.package != folder.name]
    registry = Registry([*games, Source(copy, folder.name * (folder.parent.name == "plugins"))], already_checked=games)
    desk = Desk(registry)
    bench = Workbench(Project(registry, registry.plugin(folder.name), desk))
    scenes = [name for name in bench.project.resources((".toml",)) if "/scenes/" in name]
    wanted = {folder.name, {"scoundrel": "cardwright", "frozen_crypt": "scoundrel"}.get(folder.name)}
    for scene in (name for name in scenes if name.split("/")[2] in wanted):
        assert bench.open(scene) and not bench.problem, (scene, bench.problem)
        assert bench.document.fields() and (bench.preview.root or not isinstance(bench.document, SceneDocument))
    bench.draft.save()
    assert contents(copy) == contents(folder) and not bench.draft.done
    bench.close()
    desk.tree.close()


def shape(flat):
    """Each node's children in order."""
    return {path: [other[-1] for other in flat if other and other[:-1] == path] for path in flat}


def expected_after(before, path, target, ahead="", keep=False):
    """The shape with a node moved, copied or, with no target, gone."""
    after = {at: list(names) for at, names in before.items() if keep or at[: len(path)] != path}
    if not keep:
        after[path[:-1]].remove(path[-1])
    if target:
        after |= {target + at[len(path) :]: list(names) for at, names in before.items() if at[: len(path)] == path}
        after[target[:-1]].insert([*after[target[:-1]], ""].index(ahead), target[-1])
    return after


@pytest.mark.parametrize("own", [False, True], ids=["a patch", "its own file"])
@pytest.mark.parametrize("seed", range(2))
def test_random_edits_do_what_they_say_and_undoing_them_restores_every_byte(edit, seed, own):
    table = (ROOT / "plugins/scoundrel/scenes/table.toml").read_bytes().replace(b"\n", b"\r\n")
    editor, chance = edit(files={"table.toml": table}), random.Random(seed)
    project, draft, original = editor.bench.project, editor.bench.draft, contents(editor.folder)
    resource = "res://mine/table.toml" if own else "res://scoundrel/scenes/table.toml"
    for number in range(40):
        edits = SceneEdits(project, resource)
        before, (path, other) = shape(edits.flat), chance.sample([path for path in edits.flat if path], 2)
        kind, parent = chance.choice("sadrmmox"), other[:-1]
        following = [*before[path[:-1]], ""][before[path[:-1]].index(path[-1]) + 1]
        if kind in "mo" and (parent := path[:-1] if kind == "o" else parent)[: len(path)] == path:
            continue
        with draft.change(kind):
            if kind == "s":
                edits.set(path, {("position",): [number, 2], ("upright", "z"): number})
                expected = before
            elif kind == "a":
                new = edits.add(path, "Label", {"type": "Label"})
                expected = before | {path: [*before[path], new[-1]], new: []}
            elif kind == "d":
                expected = expected_after(before, path, edits.duplicate(path), keep=True)
            elif kind == "r":
                expected = expected_after(before, path, edits.rename(path, f"Node {number}"), following)
            elif kind == "x":
                edits.delete(path)
                expected = expected_after(before, path, None)
            else:
                ahead = chance.choice([name for name in (*before[parent], "") if (*parent, name) != path])
                expected = expected_after(before, path, edits.move(path, parent, ahead), ahead)
        project.forget(rules=False)
        assert shape(project.library.entries(resource)) == expected, (number, kind, path)
        if kind == "s":
            assert project.library.entries(resource)[path].values["position"].value == [number, 2]
        if number == 20:
            draft.save()
    edited = contents(draft.folder)
    while draft.undo():
        pass
    draft.save()
    assert contents(editor.folder) == original != edited
    while draft.redo():
        pass
    assert contents(draft.folder) == edited


def test_a_drag_writes_a_patch_that_leaves_phones_alone_and_can_be_reverted(edit):
    editor, game = edit(), contents(ROOT / "plugins/scoundrel")
    editor.click("%Snap")
    before, (x, y) = editor.node("Health").global_rect, editor.on_node("Health")
    editor.hands.drag((x, y), (x + 40 * editor.screen.viewport.magnification, y))
    assert editor.toml(PATCH) == {"node": {HEALTH: {"position": [40, 0], "phone": {"position": [0, 0]}}}}
    editor.bench.rebuild()
    assert editor.node("Health").global_rect == before._replace(x=before.x + 40)
    assert (editor.field("position").source.name, editor.field("size").source.name) == ("table.toml", "hero.toml")
    editor.hands.press("ctrl+s")
    assert contents(editor.folder).keys() == {"plugin.toml", PATCH} and contents(ROOT / "plugins/scoundrel") == game
    editor.hands.click(editor.on_field("position", REVERT))
    assert editor.toml(PATCH) == {} and editor.node("Health").global_rect == before


def test_resizing_snapping_anchors_zoom_and_the_phone_layout(edit):
    editor = edit()
    viewport = editor.screen.viewport
    editor.select("Hero")
    hero, armoury = editor.node("Hero").global_rect, editor.node("Armoury").global_rect
    editor.hands.send(Scrolled(editor.on_node("Hero"), (0, 2)))
    assert viewport.magnification > 0.7 and viewport.to_stage(editor.on_node("Hero")) == pytest.approx(hero.center)
    grip = viewport.to_global(viewport._grip(editor.node("Hero"), (1, 0)))
    editor.hands.drag(grip, (grip[0] + (armoury.x - hero.right - 3) * viewport.magnification, grip[1]))
    hero = hero._replace(width=armoury.x - hero.x)
    assert editor.node("Hero").global_rect == hero
    editor.hands.click(editor.on_field("anchor", PICK))
    editor.click("%bottom_right")
    assert (editor.node("Hero").anchor, editor.node("Hero").global_rect) == ("bottom_right", hero)
    editor.click("%Upright")
    editor.set("opacity", "0.5")
    assert (
        editor.toml(PATCH)["node"]["Board/Hero"]["upright"] == {"opacity": 0.5} and editor.node("Hero").opacity == 0.5
    )
    editor.click("%Wide")
    assert editor.node("Hero").opacity == 1


def test_nodes_are_added_bound_connected_moved_and_deleted(edit):
    editor = edit()
    editor.select("Board")
    editor.click("%Add")
    editor.choose("Label")
    editor.pick("text", "stats.health")
    editor.pick("style", "total")
    editor.hands.click(editor.on_field("color", PICK))
    editor.click("%blood")
    editor.hands.press("f2")
    editor.enter("Life")
    editor.pick("pointer_entered", "Board/Guide:hide")
    assert (editor.node("Life").text, editor.node("Life").color) == ("20", "blood")
    view, place = editor.screen.outline.get("Items"), editor.node("Life").global_rect
    editor.hands.drag(editor.on_item(view, "Life"), editor.on_item(view, "Hero"))
    assert editor.node("Life").parent.name == "Hero"
    assert editor.node("Life").global_rect == pytest.approx(place, abs=1)
    editor.hands.press("ctrl+d", "delete")
    editor.click("%Instance")
    editor.choose("button.toml")
    nodes = editor.toml(PATCH)["node"]
    assert nodes.keys() == {"Board/Hero/Life", "Board/Hero/Button"}
    assert nodes["Board/Hero/Life"]["on"] == {"pointer_entered": "Board/Guide:hide"}


def test_an_edit_that_would_break_the_game_is_refused(edit):
    editor = edit()
    editor.select("Room")
    for name, text, why in (("card_width", "wide", "must be a number"), ("zone", "rom", "Did you mean 'room'")):
        editor.set(name, text)
        assert why in editor.status and not (editor.bench.problem or editor.bench.draft.unsaved)
    editor.select("Slain")
    editor.hands.press("delete")
    assert "Slain" in editor.status and editor.node("Slain") and not editor.bench.draft.unsaved


def test_a_mods_own_node_type_is_offered_with_its_properties(edit):
    code = """
        from cardwright import hookimpl
        from cardwright.scene import Node, prop

        class Dial(Node):
            ticks: int = prop(12)
            "How many marks it has."

        @hookimpl
        def cardwright_nodes(nodes):
            nodes.type("Dial", ".:Dial")
    """
    editor = edit(files={"__init__.py": code})
    editor.hands.press("ctrl+a")
    editor.choose("Dial")
    editor.set("ticks", "5")
    assert (editor.node("Dial").ticks, editor.field("ticks").about) == (5, "How many marks it has.")


def test_a_reskin_changes_a_colour_a_style_a_picture_and_an_option(edit, tmp_path):
    editor, picture = edit(), write_files(tmp_path, {"My Wall.PNG": png()}) / "My Wall.PNG"
    editor.hands.send(FilesDropped((picture,), editor.on_node("Portrait")))
    editor.bench.open("res://scoundrel/assets/backdrop.svg")
    editor.hands.send(FilesDropped((picture,)))
    editor.click("Theme")
    editor.set("torch", "#00ff00")
    editor.hands.click(editor.on_item(editor.screen.outline.get("Items"), "plaque"))
    editor.set("radius", "3")
    editor.click("Options")
    editor.set("max_health", "0")
    assert "max_health" in editor.status
    editor.set("max_health", "33")
    editor.click("Scene")
    assert editor.node("Portrait").texture == "res://mine/art/my_wall.png"
    assert editor.bench.stage.resources.path(editor.node("Backdrop").texture).read_bytes() == png()
    assert (editor.node("Hero").color_of("torch"), editor.node("Hero").look().radius) == ((0, 1, 0, 1), 3)
    assert editor.node("Health").value == 33


def test_one_key_plays_from_the_moment_on_show_and_returns_and_nothing_is_saved(edit, home):
    editor = edit()
    editor.click("%Seed")
    editor.enter("7")
    editor.screen.get("%Moment").choose(3)
    editor.hands.wait(0.4)
    editor.select("Guide")
    editor.set("z", "9")
    editor.hands.press("f5")
    session = editor.desk.session
    assert (session.setup.seed, len(editor.desk.moves), editor.desk.get("Guide").z) == (7, 3, 9)
    editor.desk.table.submit(next(iter(session.match.legal())))
    editor.tree.settle()
    assert len(editor.desk.moves) == 4
    editor.hands.press("f5", "ctrl+z")
    assert editor.node("Guide").z == 0 and not (home / "saves").exists()


def test_closing_asks_and_a_crash_loses_nothing(edit):
    editor = edit()
    editor.select("Guide")
    editor.set("z", "9")
    editor.close()
    editor = edit()
    assert "recovered" in editor.status and editor.node("Guide").z == 9
    editor.desk.shell.quit()
    editor.click("Cancel")
    assert not editor.desk.has_quit
    editor.desk.shell.quit()
    editor.click("Save")
    assert editor.desk.has_quit and "z = 9" in (editor.folder / PATCH).read_text()


def test_a_broken_file_opens_with_its_error_and_changes_on_disk_are_followed(edit):
    manifest = 'id = "mine"\n[patches]\n"res://scoundrel/scenes/table.toml" = "hud.toml"\n'
    editor = edit(files={"plugin.toml": manifest, "hud.toml": "[node.Board]\nz = = 1\n"})
    assert "hud.toml, line 2" in editor.desk.words()
    write_files(editor.folder, {"hud.toml": "[node.Board]\nzed = 1\n"})
    editor.hands.wait(0.6)
    assert "no property 'zed'" in editor.desk.words()
    editor.select("Board")
    editor.hands.click(editor.on_field("zed", REVERT))
    assert not editor.bench.problem
    write_files(editor.folder, {"hud.toml": "[node.Board]\nz = 4\n"})
    editor.hands.wait(0.6)
    editor.click("Take the file on disk")
    assert editor.node("Board").z == 4


@pytest.mark.parametrize("files", [{"plugin.toml": "id = mine"}, {"__init__.py": "1 / 0"}], ids=["manifest", "code"])
def test_a_plugin_that_cannot_load_opens_with_its_error(edit, files):
    editor = edit(files=files)
    for tab in ("Cards", "Theme", "Options", "Scene"):
        editor.click(tab)
        assert f"{next(iter(files))}, line 1" in editor.desk.words()
    editor.select("Guide")
    editor.set("z", "9")
    assert not editor.bench.draft.unsaved and "mend" in editor.status.casefold()


@pytest.mark.parametrize("game", ["duel", "spades", "klondike"])
def test_the_default_table_is_written_out_as_it_looks_from_every_seat(edit, game):
    editor = edit(game=game)
    editor.click("Start from the default table")
    bench = editor.bench
    assert (bench.problem, bench.document.resource) == ("", "res://mine/scenes/table.toml")
    near = {}
    for seat in range(1, bench.sample.seats + 1):
        bench.sample.seat = seat
        bench.rebuild()
        table = bench.stage.table
        shown = {name: node for name, node in table.zones.items() if node.cards}
        assert shown and all(node.parent is table for node in shown.values())
        hand = table.zones.get(f"hand_{bench.sample.seat}")
        assert hand is None or near.setdefault("hand", hand.global_rect) == hand.global_rect
