"""Inputs that once got past the checks, each with the words that it gets now."""

import json

import pytest

from cardwright import BadFile
from cardwright.app.plugins.validation import drop_faulty
from cardwright.app.screens.saved_games import continue_game
from cardwright.app.shell.recovery import Recovery
from cardwright.desktop.pictures.images import check_image
from cardwright.desktop.storage import DISK
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.table import Table
from support import Desk, play, start, watching, write_files
from trust.fuzz import PACKAGES, registry_of

TABLE = "res://scoundrel/scenes/table.toml"
LONG = "9" * 5000
VARIANT = 'variants.v = {{ extends = "scoundrel", title = "V", {} }}'
FLOORS = "\n".join(f"{floor}.remove = true" for floor in ("gatehouse", "crypts", "abyss"))


def changing(table, target):
    return f'{table}."{target}" = "own.toml"'


def content(game, table):
    return f'content.{game}.{table} = "own.toml"'


@pytest.mark.parametrize(
    ("manifest", "own", "words"),
    [
        (f'version = "{LONG}"', "", 'Write it like "1.0.0"'),
        (f'requires.scoundrel = ">={LONG}"', "", "requires.scoundrel can't be '>=999"),
        ('enabled = "false"', "", "enabled can't be 'false'. Write it without the quotes."),
        ("```", "", "line 2: Invalid statement. Remove the lines of ```"),
        ('requires."\uff53\uff43\uff4f\uff55\uff4e\uff44\uff52\uff45\uff4c" = "*"', "", "Did you mean 'scoundrel'?"),
        (VARIANT.format('cover = "own.toml"'), "", "the cover of v can't be res://trial/own.toml"),
        (VARIANT.format('rules = "res://cardwright/assets/sounds/win.wav"'), "", "Give a file of: .md"),
        (content("scoundrel", "cards"), '2C.value = "3"', "2C.value can't be '3'. Write it without the quotes."),
        (content("scoundrel", "cards"), '2C.value = "1000"', "It must be a whole number from 0 to 999."),
        (content("aethelgard", "floors"), f"crypts.rooms = {[1] * 2001}", "longer than the limit of 2,000"),
        (content("aethelgard", "floors"), FLOORS, "own.toml: No floor is left"),
        (content("aethelgard", "resources"), "gold.remove = true", "neither row can be removed"),
        (content("aethelgard", "heroes"), 'bastion.back = ""', "own.toml: bastion.back can't be empty"),
        (changing("replace", TABLE), "", "where a Table is needed"),
        (changing("replace", "res://cardwright/scenes/cover.toml"), "", "where a Cover is needed"),
        (changing("replace", "res://cardwright/scenes/setup.toml"), "", "where a SetupScreen is needed"),
        (changing("patches", TABLE), 'node.X.script = "cardwright.match"', "it adds the screen MatchScreen"),
        (
            changing("patches", TABLE),
            'node.X.instance = "res://cardwright/scenes/end.toml"',
            "it adds the screen EndScreen",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_the_mod_fails_with_the_cause(home, manifest, own, words):
    game = next((game for game in PACKAGES if game in manifest), "scoundrel")
    registry = registry_of(home, game, {"plugin.toml": f'id = "trial"\n{manifest}', "own.toml": own})
    assert words in registry.plugin("trial").error
    assert game in registry.games


def desk_with(home, manifest, own):
    write_files(home / "mods" / "trial", {"plugin.toml": f'id = "trial"\nname = "Trial"\n{manifest}', "own.toml": own})
    registry = watching(home / "mods")
    drop_faulty(registry, check_image)
    return Desk(registry)


def test_a_mod_that_breaks_a_file_other_than_its_own_is_named(home):
    desk = desk_with(home, changing("replace", "res://scoundrel/scenes/theme.toml"), 'colors.torch = "#ffffff"')
    Recovery(desk.shell).open_first(lambda shell: shell.open_match(Host(start(shell.registry, mods=("trial",)))))
    assert "The mod trial changes this screen" in desk.words()


def test_a_mod_whose_theme_leaves_styles_out_keeps_the_engines(home):
    desk = desk_with(home, changing("replace", "res://cardwright/scenes/theme.toml"), 'colors.gold = "#ffffff"')
    Recovery(desk.shell).open_first(lambda shell: shell.open_launcher())
    assert (desk.shell.registry.plugin("trial").error, desk.tree.overlays) == ("", [])
    assert "Scoundrel" in desk.words()


def test_a_mod_that_breaks_the_dialog_in_which_faults_are_told_is_left_out(home):
    desk = desk_with(home, changing("patches", "res://cardwright/scenes/message.toml"), 'node."%Buttons".remove = true')
    Recovery(desk.shell).recover(BadFile("Something else is wrong."))
    assert "needs a node '%Buttons'" in desk.shell.registry.plugin("trial").error
    assert "Something went wrong" in desk.words()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"winners": []', '"winners": [9]', "its result doesn't fit its seats"),
        ('"scores": [', '"scores": [1, ', "its result doesn't fit its seats"),
        ('"owner": null', '"owner": 9', "a zone in it belongs to no seat"),
        ('[1, "(concede)"]', '[9, "(concede)"]', "a move in it is by no seat"),
    ],
)
def test_a_save_that_names_a_seat_it_lacks_is_damaged(registry, home, old, new, words):
    session = start(registry)
    session.concede(1)
    (home / "save.json").write_text(json.dumps(json.loads(saves.to_bytes(session))).replace(old, new))
    with pytest.raises(BadFile, match=f"is damaged: {words}"):
        saves.load(registry, home / "save.json")


def test_the_last_good_autosave_is_offered_for_one_that_trips_up_the_table(registry, desk, monkeypatch):
    session, autosave = start(registry), Autosave(DISK, registry, "scoundrel")
    autosave.prepare(session)()
    autosave.prepare(play(session, "avoid"))()
    desk.shell.open_launcher()
    with monkeypatch.context() as patch:
        patch.setattr(Table, "seat", lambda *_: 1 / 0)
        continue_game(desk.shell, "scoundrel")
    desk.click("Open the last good autosave")
    assert desk.moves == []
