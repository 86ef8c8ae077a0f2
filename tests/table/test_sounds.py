"""A scene says which sound an event makes."""

import pytest

from cardwright.authoring.checking import check
from support import Desk, registry_with, start, write_files

WIN, LOSE = (f"res://cardwright/assets/sounds/{name}.wav" for name in ("win", "lose"))


def modded(tmp_path, sounds):
    """Scoundrel's table with sounds for two moves, and a scene that extends it."""
    files = {
        "plugin.toml": 'id = "loud"',
        "__init__.py": "from cardwright import hookimpl\n"
        'cardwright_scenes = hookimpl(lambda scenes: scenes.table("scoundrel", "variant.toml"))',
        "base.toml": 'extends = "res://scoundrel/scenes/table.toml"\n'
        f'root.event_sounds = {{ "scoundrel.Drink" = "{WIN}", "scoundrel.Equip" = "{WIN}" }}',
        "variant.toml": f'extends = "res://loud/base.toml"\n[root.event_sounds]\n{sounds}',
    }
    return registry_with(write_files(tmp_path / "loud", files))


@pytest.mark.parametrize(
    ("sounds", "heard"),
    [
        ("", ["win", "win"]),
        (f'"scoundrel.Equip" = "{LOSE}"', ["win", "lose"]),
        ('"scoundrel.Drink" = ""', ["win"]),
        (f'"scoundrel.Defeated armed=true" = "{LOSE}"\n"scoundrel.Defeated" = "{WIN}"', ["win", "win", "lose"]),
        (f'"scoundrel.Defeated armed=false" = "{LOSE}"', ["win", "win"]),
    ],
)
def test_events_make_the_sounds_that_the_scene_gives_them(tmp_path, sounds, heard):
    registry = modded(tmp_path, sounds)
    desk = Desk(registry).open(start(registry, deck="2H 8D 5C 6C 7C 8C 9C", mods=("loud",)))
    for text in ("drink 2H", "equip 8D", "slay 5C"):
        desk.table.submit(text)
        desk.tree.settle()
    assert [sound for sound in desk.sounds if sound in ("win", "lose")] == heard


@pytest.mark.parametrize(
    ("sounds", "fault"),
    [
        ('"scoundrel.Drank" = "res://loud/gulp.wav"', "gulp.wav"),
        (f'"scoundrel.Drunk" = "{WIN}"', "there is no event 'scoundrel.Drunk'. Did you mean"),
        (f'"scoundrel.Monster" = "{WIN}"', "there is no event 'scoundrel.Monster'"),
        (f'"scoundrel.Defeated arm=true" = "{WIN}"', "has no field 'arm'"),
        (f'"scoundrel.Defeated armed" = "{WIN}"', "gives armed no value"),
    ],
)
def test_check_finds_a_sound_that_could_never_play(tmp_path, sounds, fault):
    registry = modded(tmp_path, sounds)
    plugin = next(plugin for plugin in registry.plugins if plugin.id == "loud")
    assert fault in "".join(finding.fault for finding in check(registry, plugin))
