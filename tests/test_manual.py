import re
import shlex
from dataclasses import fields

from cardwright import Bots, Components, Game, Games, Nodes, Rules, Scenes, Systems, scene, table
from cardwright.app.plugins.catalog import node_types
from cardwright.loading.discovery.manifest import Manifest
from cardwright.loading.hooks import specs as hooks
from cardwright.rules.views.preview import preview
from cardwright.testing import check_conformance
from support import ROOT, Desk, cardwright, play, registry_with, start, watching, write_files

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_rules_pages_game_conforms(tmp_path):
    files = {"plugin.toml": 'id = "high_card"', "__init__.py": blocks("rules.md", "python")[0]}
    assert check_conformance("high_card", registry=registry_with(write_files(tmp_path / "mod", files))) == 10


def test_the_scenes_pages_table_plays(tmp_path):
    files = {
        "plugin.toml": 'id = "bare"',
        "table.toml": blocks("scenes.md", "toml")[0],
        "__init__.py": "from cardwright import hookimpl\n"
        'cardwright_scenes = hookimpl(lambda scenes: scenes.table("scoundrel", "table.toml"))',
    }
    registry = registry_with(write_files(tmp_path / "mod", files))
    desk = Desk(registry).open(start(registry, mods=("bare",)))
    desk.click("Avoid room")
    assert (desk.moves, desk.get("Health").value) == (["avoid"], 20)


def test_every_node_type_and_property_is_in_the_reference():
    text = "".join((ROOT / "docs" / page).read_text() for page in ("scenes.md", "table.md"))
    exported = {name: getattr(module, name) for module in (scene, table) for name in module.__all__}
    nodes = {name for name, cls in exported.items() if isinstance(cls, type) and issubclass(cls, scene.Node)}
    assert nodes - {"ZoneNode", "Menu", "Popup"} == node_types().keys()
    names = {name for kind in node_types() for name in (kind, *exported[kind].properties)}
    assert {name for name in names if f"`{name}`" not in text} == set()


def test_links_lead_somewhere():
    for page in PAGES:
        for path, _, heading in (link.partition("#") for link in re.findall(r"\]\((?!http)(.*?)\)", page.read_text())):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not heading or f"# {heading}\n".replace("-", " ") in target.read_text().lower().replace("-", " "), (
                page.name,
                heading,
            )


def follow(page, folder):
    """Write a tutorial's files and run its commands, in order. `play` is checked as a screenshot."""
    steps = re.findall(
        r"(?:^(Add to )?`(\S+)`:\n\n)?```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S | re.M
    )
    for adding, name, language, body in steps:
        if name:
            write_files(folder, {name: ((folder / name).read_text() + "\n\n" if adding else "") + body})
            continue
        assert language == "sh", f"{page} has a block that is neither a file nor commands"
        for _, command, *arguments in map(shlex.split, body.splitlines()):
            if command == "play":
                command, arguments = "screenshot", [*(a for a in arguments if a != "--dev"), "--out", "play.png"]
            done = cardwright(command, *arguments, cwd=folder.parent)
            assert done.returncode == 0 and "Warning" not in done.stderr, (command, done.stdout, done.stderr)
            assert command != "check" or "its tests: 1 passed" in done.stdout


def test_the_first_mod(home):
    follow("first-mod.md", home / "mods")
    session = play(start(watching(home / "mods"), deck="AS 10H", mods=("cursed",)), "fight AS")
    assert preview(session.match, "drink 10H").changes == {"health": 7}


def test_the_new_game_and_its_table(home):
    for page in ("new-game.md", "godot.md"):
        follow(page, home / "mods")
    assert len([line for block in blocks("new-game.md", "python")[:3] for line in block.splitlines() if line]) <= 100
    registry = watching(home / "mods")
    desk = Desk(registry, instant=False).open(
        start(registry, "ninety_nine", deck="2S 3S KS", seats=("human", "random"))
    )
    desk.hands.click(desk.card("KS"))
    desk.hands.wait(0.7)
    assert {"99", "Ninety-nine!"} <= set(desk.words().splitlines())
    desk.tree.close()


def test_the_manifest_reference_loads_and_names_every_key(tmp_path):
    files = {"plugin.toml": blocks("plugins.md", "toml")[0], "cards.toml": "", "hud.toml": "", "art/2C.png": ""}
    files["table.toml"] = 'extends = "res://cardwright/scenes/default_table.toml"'
    registry = watching(write_files(tmp_path / "mods" / "gloom", files).parent)
    assert registry.ruleset("last_stand").options["max_health"].default == 10
    text = (ROOT / "docs" / "plugins.md").read_text()
    assert [f.name for f in (*fields(Manifest), *fields(Game)) if f"`{f.name}`" not in text] == []


def test_the_references_name_every_hook_and_method():
    text = "".join((ROOT / "docs" / page).read_text() for page in ("plugins.md", "rules.md", "lab.md"))
    methods = (name for cls in (Components, Games, Systems, Bots, Nodes, Scenes, Rules) for name in vars(cls))
    names = [name for name in (*methods, *vars(hooks)) if name.startswith("cardwright_") or name not in vars(hooks)]
    assert [name for name in names if not name.startswith("_") and f"`{name}(" not in text] == []
