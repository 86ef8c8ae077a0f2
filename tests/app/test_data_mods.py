"""A mod without code does nothing that is the player's to do, and is named for the faults that it causes."""

import pytest

from cardwright import PluginFault
from cardwright.app.plugins.validation import drop_faulty
from cardwright.app.shell.recovery import Recovery
from cardwright.bots.decision import decide
from cardwright.desktop.pictures.images import check_image
from support import ROOT, Desk, registry_with, start, write_files

ENGINE = "res://cardwright/scenes"
TABLE = "res://scoundrel/scenes/table.toml"
TIMER = 'node.T = {{ type = "Timer", seconds = 0.1, autostart = true, on.timeout = "{}" }}'


def with_mod(folder, manifest, **files):
    files = {f"{name}.toml": text for name, text in files.items()}
    registry = registry_with(write_files(folder / "skin", {"plugin.toml": f'id = "skin"\n{manifest}', **files}))
    drop_faulty(registry, check_image, [registry.plugin("skin")])
    return registry


@pytest.mark.parametrize(
    ("target", "patch"),
    [
        (f"{ENGINE}/launcher.toml", TIMER.format("quit")),
        (f"{ENGINE}/launcher.toml", TIMER.format("free")),
        (f"{ENGINE}/launcher.toml", 'node.B = { type = "Button", autofocus = true, on.focus_entered = "quit" }'),
        (f"{ENGINE}/launcher.toml", 'root.on.pointer_entered = "quit"'),
        (f"{ENGINE}/settings.toml", TIMER.format("reset_keys")),
        (f"{ENGINE}/match.toml", TIMER.format("undo")),
        (f"{ENGINE}/end.toml", 'node.FocusLater.on.timeout = "new_deal"'),
        (f"{ENGINE}/curtain.toml", TIMER.format("close")),
        ("res://aethelgard/scenes/table.toml", 'root.on.picked = "play_aimed"'),
    ],
)
def test_it_cannot_act_for_the_player(tmp_path, target, patch):
    error = with_mod(tmp_path, f'patches."{target}" = "p.toml"', p=patch).plugin("skin").error
    assert "without the player asking" in error and "p.toml" in error


def test_nor_through_a_folder_that_it_lays_over_the_engines(tmp_path):
    launcher = TIMER.format("quit").replace("node.T", "[node]\nT") + '\n[root]\nscript = "cardwright.launcher"'
    write_files(tmp_path / "skin", {"own/launcher.toml": launcher})
    assert "without the player asking" in with_mod(tmp_path, f'replace."{ENGINE}" = "own"').plugin("skin").error


def test_it_can_add_buttons_animate_and_copy_a_games_scene(tmp_path):
    patch = f"""
        node.Hello = {{ type = "Label", text = "Hello" }}
        node.Bye = {{ type = "Button", text = "Bye", on.pressed = "quit" }}
        {TIMER.format("Hello:hide")}
    """
    manifest = f'patches."{ENGINE}/launcher.toml" = "p.toml"\nreplace."{TABLE}" = "t.toml"'
    desk = Desk(with_mod(tmp_path, manifest, p=patch, t=(ROOT / "plugins/scoundrel/scenes/table.toml").read_text()))
    desk.shell.open_launcher()
    desk.tree.frame(1)
    assert "Hello" not in desk.words() and not desk.has_quit
    desk.click("Bye")
    assert desk.has_quit


def test_a_trigger_that_loops_is_the_mods_and_not_a_bystanders(tmp_path):
    hurt = '{ behaviour = "heal", amount = 9 }, { behaviour = "damage", amount = 9, target = "self" }'
    own = {
        "plugin.toml": 'id = "echo"\ncontent.aethelgard = { statuses = "s.toml", cards = "c.toml" }',
        "s.toml": f'echo.title = "Echo"\necho.triggers = [{{ on = "damaged", effects = [{hurt}] }}]',
        "c.toml": f'BA-A03.effects = [{{ behaviour = "apply", status = "echo", target = "self" }}, {hurt}]',
    }
    other = {"plugin.toml": 'id = "other"\ncontent.aethelgard.cards = "c.toml"', "c.toml": 'BA-A03.title = "Schlag"'}
    registry = registry_with(write_files(tmp_path / "a", own), write_files(tmp_path / "b", other))
    session = start(registry, "aethelgard", "BA-A03", mods=("echo", "other"))
    with pytest.raises(PluginFault, match=r"^The mod echo, in statuses.echo\b.* keeps events going in a loop"):
        session.play("play BA-A03")


@pytest.mark.parametrize(
    ("manifest", "content", "told"),
    [
        (f'patches."{TABLE}" = "p.toml"', 'node."%Health".remove = true', "The mod skin changes this screen"),
        (f'patches."{TABLE}" = "p.toml"', 'node.L = { type = "Label", bind.text = "nil" }', "The mod skin has a fault"),
        (f'patches."{TABLE}" = "p.toml"', 'root.theme = ""', "The mod skin changes this screen"),
    ],
)
def test_a_patch_that_breaks_the_games_screen_is_the_mods(tmp_path, manifest, content, told):
    registry = with_mod(tmp_path, manifest, p=content)
    desk = Desk(registry)
    Recovery(desk.shell).open_first(lambda _: desk.open(start(registry, mods=("skin",))))
    assert told in desk.words() and "plugin scoundrel" not in desk.words()


GAME = """
    from dataclasses import dataclass
    from cardwright import *

    @dataclass(frozen=True)
    class Pie:
        slices: int

    def share(match, event):
        for pie in match.content("pies").values():
            match.options["guests"] // pie.slices
        1 // (match.options["guests"] - 1)

    cardwright_games = hookimpl(lambda games: games.add(Game("pies", "Pies", options=(Option("guests", 2, ""),))))

    @hookimpl
    def cardwright_systems(systems):
        systems.of("pies").content("pies", "pies.toml", Pie)
        systems.of("pies").on(Setup, share)
"""


@pytest.mark.parametrize(
    ("change", "culprit"),
    [
        ('content.pies.pies = "p.toml"', "The mod skin, in pies.plum, holds"),
        ("options.pies.guests = 1", "The mod skin, by its changes"),
    ],
)
def test_a_row_or_an_option_that_trips_the_games_code_is_the_mods(tmp_path, change, culprit):
    game = {"plugin.toml": 'id = "pies"', "__init__.py": GAME, "pies.toml": "plum.slices = 4"}
    mod = {"plugin.toml": f'id = "skin"\n{change}', "p.toml": "apple.slices = 3\nplum.slices = 0"}
    registry = registry_with(write_files(tmp_path / "a", game), write_files(tmp_path / "b", mod))
    with pytest.raises(PluginFault, match=f"^{culprit}.*ZeroDivisionError"):
        start(registry, "pies", mods=("skin",))


def test_removing_a_row_that_the_game_needs_is_the_mods_fault(tmp_path):
    registry = with_mod(tmp_path, 'content.aethelgard.cards = "c.toml"', c="BA-A01.remove = true")
    assert registry.plugin("skin").error.startswith("The mod skin changes something that the game needs.")


def test_a_bot_that_fails_under_a_mod_names_it(tmp_path):
    match = start(with_mod(tmp_path, "options.scoundrel.max_health = 9"), mods=("skin",)).match
    with pytest.raises(PluginFault, match="The bot expert, with the mod skin in play, failed"):
        decide("expert", lambda decision: 1 / 0, match, 1, 0)
