"""Any mod without code either fails with a sentence, or can be seen and played."""

import io
import random
import zipfile
from functools import cache

import tomli
from hypothesis import note

from cardwright.app.plugins.catalog import SceneCatalog, node_types
from cardwright.desktop.installing import install_zip
from cardwright.loading.discovery.plugins import inspect_zip
from cardwright.loading.discovery.sources import folder_sources
from cardwright.loading.registry import Registry
from cardwright.rules.views.viewer import view_of
from support import ROOT, Desk, start, write_files
from trust.fuzz import (
    JUNK,
    PACKAGES,
    assert_is_ours,
    bounded,
    examples,
    like,
    mutated,
    pick,
    registry_of,
    scrambled,
    toml,
)

MANIFEST = """
id = "trial"
name = "Trial"
version = "1.0.0"
description = "Every table of a manifest."
data_version = 1
requires = { scoundrel = "*", cardwright = ">=0.1" }
after = ["other"]
conflicts = ["rival"]
enabled = true
options = { scoundrel = { max_health = 15 }, last_stand = { max_health = 10 } }
presets.scoundrel.gentle = { description = "For a first game.", max_health = 40 }
content.scoundrel.cards = "cards.toml"
patches = { "res://scoundrel/scenes/table.toml" = "hud.toml", "res://cardwright/scenes/theme.toml" = "theme.toml" }
replace = { "res://scoundrel/assets/cards" = "art", "res://cardwright/assets/logo.svg" = "art/2C.svg" }
variants.last_stand = { extends = "scoundrel", title = "Last Stand", rules = "rules.md", cover = "art/2C.svg" }
"""
FILES = {
    "plugin.toml": MANIFEST,
    "cards.toml": '2C.title = "Rat"',
    "hud.toml": 'node.Motto = { type = "Label", text = "Onward" }',
    "theme.toml": 'colors.gold = "#ffcc00"',
    "rules.md": "# Last Stand\n\nSurvive.",
    "art/2C.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
}
SEEN_SCENES = ("launcher", "cover", "setup", "form_row", "match", "table", "pause", "end", "dialog", "mods", "mod_row")


@cache
def read(path):
    return tomli.loads(path.read_text("utf-8"))


def load(home, game, files):
    """The registry, if the mod loads."""
    note(files)
    registry = registry_of(home, game, files)
    assert game in registry.games
    errors = [plugin.error for plugin in registry.plugins if plugin.error]
    for error in errors:
        assert_is_ours(error)
    return None if errors else registry


def visit(registry, game, moves=4):
    """Go through the screens as a player would, with the mod switched on."""
    desk, chance = Desk(registry), random.Random(0)
    shell, tree = desk.shell, desk.tree
    try:
        shell.open_launcher()
        shell.overlay("mods")
        shell.show_rules(game)
        tree.settle()
        shell.open_game(game)
        tree.settle()
        tree.scene.start()
        tree.settle()
        for overlay in tree.overlays:
            assert_is_ours(overlay.data.get("text", "The curtain is down."))
        if not hasattr(tree.scene, "host"):
            return
        for _ in range(moves):
            desk.table.go_on()
            desk.hands.press("right")
            if legal := [offer.text for offer in desk.table.offers if not offer.reason]:
                desk.table.submit(chance.choice(legal))
            tree.settle()
        tree.scene.pause()
        tree.settle()
        tree.scene.concede()
        tree.scene.show_result()
        tree.settle()
    finally:
        tree.close()


def play_through(registry, game, moves, **details):
    session, chance = start(registry, game, mods=("trial",), **details), random.Random(0)
    for _ in range(moves):
        if not (legal := list(session.match.legal())):
            break
        session.match.play(chance.choice(legal))
    view_of(session.match, 1)


def test_the_undamaged_mod_loads_and_is_played(home):
    visit(registry_of(home, "scoundrel", FILES), "last_stand")
    assert (home / "records.json").exists()


@examples(25)
def test_any_manifest(data):
    whole = pick(data, (True, True, True, False))
    text = toml(mutated(data, tomli.loads(MANIFEST))) if whole else scrambled(data, MANIFEST.encode())
    with bounded() as home:
        if registry := load(home, "scoundrel", FILES | {"plugin.toml": text}):
            visit(registry, pick(data, registry.games), moves=1)


def some_rows(data, file):
    rows = read(file)
    return {name: rows[name] for name in (pick(data, rows), pick(data, rows))}


@examples(8)
def test_any_scoundrel_cards(data):
    rows = some_rows(data, ROOT / "plugins/scoundrel/content/cards.toml")
    rows = mutated(data, {name: row | {"remove": False} for name, row in rows.items()})
    files = {"plugin.toml": 'id = "trial"\ncontent.scoundrel.cards = "rows.toml"', "rows.toml": toml(rows)}
    with bounded() as home:
        if registry := load(home, "scoundrel", files):
            play_through(registry, "scoundrel", 60, options={"max_health": 999})
            visit(registry, "scoundrel")


@examples(6)
def test_any_aethelgard_content(data):
    file = pick(data, sorted((ROOT / "plugins/aethelgard/content").glob("*.toml")))
    rows = some_rows(data, file if read(file) else file.with_stem("cards"))
    table = file.stem if read(file) else "cards"
    rows = mutated(data, {name: row | {"remove": False} for name, row in rows.items()})
    files = {"plugin.toml": f'id = "trial"\ncontent.aethelgard.{table} = "rows.toml"', "rows.toml": toml(rows)}
    with bounded() as home:
        if registry := load(home, "aethelgard", files):
            for hero in registry.ruleset("aethelgard", ["trial"]).options["hero"].choices:
                play_through(registry, "aethelgard", 80, options={"hero": hero})
            visit(registry, "aethelgard")


def some_scene(data, keys):
    """A game, and a file of its own or of the engine's that has one of these keys."""
    game = pick(data, (*PACKAGES, "scoundrel", "scoundrel", "scoundrel"))
    files = {f"res://{game}/scenes/{file.name}": file for file in sorted(PACKAGES[game].folder.glob("scenes/*.toml"))}
    for name in (*SEEN_SCENES, "theme") if game == "scoundrel" else ():
        files[f"res://cardwright/scenes/{name}.toml"] = ROOT / "scenes" / f"{name}.toml"
    target = pick(data, [name for name, file in files.items() if read(file).keys() & keys])
    return game, target, read(files[target])


def try_on(game, table, target, content):
    files = {"plugin.toml": f'id = "trial"\n{table}."{target}" = "own.toml"', "own.toml": toml(content)}
    with bounded() as home:
        if registry := load(home, game, files):
            visit(registry, game)


@examples(8)
def test_any_scene(data):
    game, target, scene = some_scene(data, {"root", "node"})
    try_on(game, "replace", target, mutated(data, scene))


@examples(12)
def test_any_patch(registry, data):
    game, target, _ = some_scene(data, {"root", "node"})
    root = SceneCatalog(registry).library().instantiate(target)
    node = pick(data, [*root.walk()])
    name = pick(data, [*reversed(node.properties), *("remove", "type", "script", "instance", "bind", "on") * 2])
    special = {
        "remove": [True],
        "type": list(node_types()),
        "script": ["", "cardwright.launcher", "cardwright.match", "cardwright.end", "cardwright.inspector"],
        "instance": [f"res://cardwright/scenes/{scene}.toml" for scene in SEEN_SCENES],
        "bind": [{key: path} for key in node.properties for path in ("stats", "me", "game.title", "x?", "{zones}")],
        "on": [{signal: to} for signal in ("pressed", "pointer_entered", "focus_entered") for to in ("", "go_on")],
    }
    change = {name: pick(data, special.get(name) or pick(data, [like(getattr(node, name))] * 3 + [JUNK]))}
    path = "/".join(reversed([above.name for above in node.lineage()][:-1]))
    try_on(game, "patches", target, {"node": {path: change}} if path else {"root": change})


@examples(6)
def test_any_theme(data):
    game, target, theme = some_scene(data, {"colors", "style"})
    if pick(data, (True, False)):
        try_on(game, "replace", target, mutated(data, theme))
    else:
        name = pick(data, theme["style"])
        style = {"font": "text", "font_size": 20, "padding": [0, 0, 0, 0], "radius": 0} | theme["style"][name]
        try_on(game, "patches", target, mutated(data, {"style": {name: style}}))


@examples(50)
def test_any_zip(data):
    files = {f"trial/{name}": content for name, content in FILES.items()}
    odd = ["trial", "trial/art", "trial/plugin.toml/x", "../x", "/x", "C:x", "a\\b", "x" * 300, "a/" * 1500 + "x", "."]
    files |= {pick(data, odd): ""} if pick(data, (False, False, True)) else {}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        method = pick(data, (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA))
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    content = packed.getvalue() if len(files) > len(FILES) else scrambled(data, packed.getvalue())
    with bounded() as home:
        path = write_files(home, {"trial.zip": content}) / "trial.zip"
        install_zip(path)
        for plugin in Registry([PACKAGES["scoundrel"], *folder_sources([home / "mods"])]).plugins:
            assert_is_ours(plugin.error or "It is loaded, whole.")
        assert {entry.name for entry in home.iterdir()} <= {"trial.zip", "mods", "cache", "hangs"}
        assert inspect_zip(path)
