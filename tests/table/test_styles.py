"""The engine's nodes find their styles in any scene, and `check` finds a style that is missing."""

import re

import pytest

from cardwright.authoring.checking import check
from support import ROOT, Desk, play, registry_with, start, write_files

SEATED = """
    extends = "res://cardwright/scenes/table.toml"
    node.Spread = { type = "Spread", seated = true, anchor = "fill" }
"""
WIRING = 'from cardwright import hookimpl\ncardwright_scenes = hookimpl(lambda scenes: scenes.table("shed", "t.toml"))'


def test_a_seated_spread_works_in_any_table(tmp_path):
    files = {"plugin.toml": 'id = "skin"', "t.toml": SEATED, "__init__.py": WIRING}
    registry = registry_with(write_files(tmp_path / "skin", files))
    desk = Desk(registry).open(
        play(start(registry, "shed", mods=("skin",), seats=("human", "random")), "bet 1", "bet 1")
    )
    assert desk.get("Remark2").shown and desk.get("Remark2").look().fill and desk.get("Seat1").look().fill


def test_the_default_theme_has_every_style_that_the_engine_names(desk):
    files = (path for layer in ("app", "scene", "table") for path in (ROOT / "engine/cardwright" / layer).rglob("*.py"))
    sources = "".join(path.read_text("utf-8") for path in files)
    named = {
        name for pair in re.findall(r'style ?= ?"(\w+)"(?: if .+? else "(\w*)")?', sources) for name in pair if name
    }
    assert {"forecast", "hint_mark"} <= named <= desk.tree.library.theme.styles.keys()


def test_a_mod_that_replaces_the_default_theme_cannot_take_a_style_away(tmp_path):
    manifest = 'id = "skin"\nreplace."res://cardwright/scenes/theme.toml" = "bare.toml"'
    registry = registry_with(
        write_files(tmp_path / "skin", {"plugin.toml": manifest, "bare.toml": "style.Node.font_size = 19"})
    )
    desk = Desk(registry).open(start(registry, mods=("skin",)))
    desk.table.suggest("avoid")
    assert desk.get("Notice").look().font_size == 19 and "Hint: Avoid" in desk.words()


@pytest.mark.parametrize(
    ("line", "fault"), [('style = "speach"', "no style 'speach'. Did you mean 'speech'"), ('color = "glod"', "'gold'")]
)
def test_check_finds_a_missing_style_in_a_scene_that_play_seldom_opens(tmp_path, line, fault):
    files = {
        "plugin.toml": 'id = "skin"',
        "own.toml": "style.mine.font_size = 30",
        "rare.toml": f'root.style = "mine"\nnode.Words = {{ type = "Label", {line} }}',
    }
    registry = registry_with(write_files(tmp_path / "skin", files))
    [finding] = check(registry, registry.plugin("skin"))
    assert "rare.toml" in finding.fault and fault in finding.fault
