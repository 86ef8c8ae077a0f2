import json
import shutil
import time

import pytest

from cardwright.app.shell.recovery import Recovery
from cardwright.desktop.storage import DISK
from cardwright.loading.registry import Registry
from cardwright.play.saving.autosave import Autosave
from cardwright.scene.drawing.canvas import Text
from cardwright.table import Card
from playthroughs import SETUPS, moves_of
from support import EXAMPLE_DECK, Desk, play, registry_with, start, write_files


@pytest.fixture
def launcher(desk):
    desk.shell.open_launcher()
    return desk


@pytest.fixture
def in_progress(desk, registry):
    desk.open(start(registry, deck=EXAMPLE_DECK))
    desk.hands.click(desk.card("8D"))
    desk.hands.click(desk.card("9S"))
    desk.click("Slay with weapon")
    return desk


def modded(tmp_path, code, **files):
    files = {f"{name}.toml": text for name, text in files.items()}
    return registry_with(write_files(tmp_path / "odd", {"plugin.toml": 'id = "odd"', "__init__.py": code, **files}))


def test_the_launcher_lists_what_is_registered_and_names_what_failed(tmp_path):
    games = "; ".join(f"games.add(Game('g{number}', 'Z{number}'))" for number in range(4))
    registry = modded(tmp_path, f"from cardwright import *\n@hookimpl\ndef cardwright_games(games): {games}")
    registry.drop("crosses", "It is broken.")
    desk = Desk(registry)
    desk.shell.open_launcher()
    assert [cover.name for cover in desk.get("Covers").children] == [
        "match3_solitaire",
        "prisoner_of_war",
        "ravenstorm",
        "scoundrel",
        "aethelgard",
    ]
    assert "6 more" in desk.words()
    desk.click("%Later")
    assert [cover.name for cover in desk.get("Covers").children] == ["expedition", "shed", "g0", "g1", "g2"]
    desk.click("1 mod failed to load")
    assert "crosses\nFailed\nRuns code\nIt is broken." in desk.words()


def test_set_up_offers_presets_options_and_seed(launcher):
    launcher.click("%scoundrel", *["%Preset"] * 3)
    assert launcher.get("ending").selected == 1
    launcher.click("%max_health")
    launcher.hands.type("0")
    assert "from 1 to 999" in launcher.words() and launcher.button("Start").disabled
    launcher.hands.press("backspace")
    launcher.hands.type("35")
    launcher.click("%Seed")
    launcher.hands.type("42")
    assert "Custom" in launcher.drawn()
    launcher.click("Start")
    setup = launcher.session.setup
    assert (setup.seed, setup.options["max_health"], setup.options["scoring"]) == (42, 35, "health")


def test_set_up_offers_seats_and_mods(tmp_path):
    mod = write_files(tmp_path / "big", {"plugin.toml": 'id = "big"\noptions.shed.players = 4'})
    desk = Desk(registry_with(mod))
    desk.shell.open_game("shed")
    assert "Seat 4" in desk.words()
    desk.click("%Mod_big", "%players", "%Seat3", "Start")
    assert (desk.session.setup.seats, desk.session.setup.mods) == (("human", "casual", "expert"), ())


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        ("scoundrel", {"max_health": 30}, {"max_health": 20}),
        ("aethelgard", {"boss_attack": 8}, {"boss_attack": 15}),
        ("expedition", {"difficulty": "1"}, {"difficulty": "2"}),
        ("ravenstorm", {"opponents": "random"}, {"opponents": "ladder"}),
        ("prisoner_of_war", {"seats": ("human", "casual")}, {"seats": ("human", "expert")}),
    ],
)
def test_the_launcher_starts_on_the_easiest_difficulty_and_keeps_another(registry, home, game, first, second):
    for clicks, expected in (([], first), (["%Difficulty"], second), ([], second)):
        desk = Desk(registry)
        desk.shell.last_game = game
        desk.shell.open_launcher()
        setup = desk.click(*clicks, "Play", "Start").session.setup
        assert {**setup.options, "seats": setup.seats}.items() >= expected.items()
        desk.tree.close()
        shutil.rmtree(home / "saves")


def test_a_difficulty_gives_way_to_a_mod_and_the_launcher_follows_the_set_up_screen(tmp_path):
    mod = write_files(tmp_path / "frail", {"plugin.toml": 'id = "frail"\noptions.scoundrel.max_health = 9'})
    desk = Desk(registry_with(mod))
    desk.shell.open_game("scoundrel")
    assert desk.get("max_health").text == "9"
    assert desk.click("%Mod_frail").get("max_health").text == "30"
    assert desk.click("%Preset", "%Preset", "%Mod_frail").get("max_health").text == "9"
    assert "Difficulty: Hard" in desk.click("Back").drawn()


def test_set_up_folds_its_options_away(desk):
    desk.shell.open_game("match3_solitaire")
    assert "Long swaps" not in desk.words() and "Long swaps" in desk.click("Advanced").words()
    assert desk.click("Start").session.setup.options["long_swaps"] == 8


def test_every_move_is_saved_and_continue_resumes(in_progress):
    desk = in_progress
    desk.click("%Menu", "Quit", "%scoundrel/%Badge")
    assert desk.moves == ["equip 8D", "slay 9S"]
    desk.hands.press("l")
    assert "You attack the Wraith with your weapon. You lose 1 health." in desk.words()


def test_a_new_game_over_an_autosave_asks_first(in_progress, registry):
    desk = in_progress
    desk.click("%Menu", "Quit", "New game", "Start", "Cancel")
    assert len(Autosave(DISK, registry, "scoundrel").load().history.entries) == 2
    desk.click("Start", "Start new game")
    assert Autosave(DISK, registry, "scoundrel").load().history.entries == []


def test_a_damaged_autosave_is_explained_and_the_last_good_one_offered(in_progress, home):
    desk = in_progress
    desk.click("%Menu", "Quit")
    (home / "saves" / "scoundrel.json").write_text('{"cardwright": "sa')
    desk.click("%Continue")
    assert "is damaged" in desk.words()
    desk.click("Open the last good autosave")
    assert desk.moves == ["equip 8D"]


def test_a_save_that_fails_is_reported_once_and_play_goes_on(desk, registry, home):
    (home / "saves").write_text("in the way")
    desk.open(start(registry, deck="2H 3H"))
    assert "could not be saved" in desk.words()
    desk.click("Close")
    desk.hands.click(desk.card("2H"))
    assert (desk.moves, desk.tree.overlays) == (["drink 2H"], [])


def test_restart_concede_and_records(in_progress, registry):
    desk = in_progress
    desk.click("%Menu", "Restart", "Same deal")
    assert (desk.moves, desk.card("8D").view.zone) == ([], "room")
    desk.click("%Menu", "Restart", "New deal", "%Menu", "Concede", "Concede")
    assert {"Defeat", "You conceded.", "Monsters not defeated", "−208"} <= set(desk.words().split("\n"))
    desk.click("Launcher")
    assert not desk.get("Badge").shown
    desk.click("Records")
    assert desk.words().split("\n")[7:14] == ["Scoundrel", "Default", "1", "0", "−208", "0", "0"]


def test_a_win_is_explained_and_marked_if_undo_was_used(desk, registry):
    desk.open(play(start(registry, **SETUPS["default"]), *moves_of("default")[:-1]))
    desk.hands.press("z", "y")
    desk.table.submit(moves_of("default")[-1])
    desk.hands.wait(0.2)
    assert {"Victory", "Monsters defeated", "Best potion left"} <= set(desk.words().split("\n"))
    assert "Won: 1 (1 with help)" in desk.words() and "escape" in desk.sounds


def test_two_people_get_a_curtain_and_no_undo(desk, registry):
    desk.open(start(registry, "shed"))
    desk.click("Show my cards", "Bet 1")
    assert "Pass to Seat 2" in desk.words()
    assert desk.table.view.seat == 1
    desk.hands.press("z", "escape")
    desk.click("Resume")
    desk.click("Show my cards")
    assert {card.view.zone for card in desk.table.below(Card) if card.face} == {"hand_2", "pile"}
    assert not desk.get("Undo").shown and desk.moves == ["bet 1"]


def test_the_next_person_is_told_what_happened_while_they_waited():
    desk = Desk(registry := Registry.discover())
    desk.shell.settings.change(names=["Ann"])
    desk.open(start(registry, "prisoner_of_war", seats=("human", "human")))
    desk.click("Show my cards").table.submit("pick 1")
    desk.hands.wait(1)
    desk.click("Show my cards")
    recap = desk.tree.scene.get("Recap")
    assert recap.shown and recap.text == "Ann picks packet 1."
    desk.hands.wait(10)
    assert not recap.shown


def test_people_and_bots_have_names(desk):
    desk.shell.open_game("shed")
    desk.click("%Names").hands.type("Ann, Bo")
    screen = desk.click("Start").tree.scene
    assert screen.names == ["You", "Fox (Casual)"] and screen.table.host.faces[1].endswith("fox.svg")
    assert screen.with_names("Seat 1 beats seat 2, not seat 12.") == "Ann beats Fox, not seat 12."
    assert desk.open(start(desk.shell.registry, "shed")).tree.scene.names == ["Ann", "Bo"]


def test_a_bot_replies_but_not_while_paused(desk, registry):
    desk.open(start(registry, "shed", seats=("human", "greedy")))
    desk.click("Bet 2", "%Menu")
    assert desk.shell.plugins.bots.wait(60)
    desk.hands.wait(1)
    assert desk.moves == ["bet 2"]
    desk.click("Resume")
    deadline = time.monotonic() + 60
    while len(desk.moves) < 2 and time.monotonic() < deadline:
        desk.hands.wait(0.1)
    assert len(desk.moves) == 2


def test_settings_apply_and_persist(launcher, registry):
    launcher.click("Settings", "%Speed", "%FourColour", "%Volume", "%undo")
    launcher.hands.press("u", "f11")
    again = Desk(registry, instant=False)
    settings = again.shell.settings.current
    assert (settings.speed, settings.four_colour, settings.volume, again.applied.full_screen) == (
        "slow",
        True,
        0.5,
        True,
    )
    assert (again.tree.speed, again.tree.input_map.actions("u")) == (0.6, {"undo"})
    launcher.click("Reset keys")
    assert Desk(registry).tree.input_map.actions("u") == set()


@pytest.mark.parametrize("text", ["", "{", '{"volume": 7}', '{"format": 2}', '{"keys": {"undo": 3}}'])
def test_damaged_settings_are_kept_aside(home, registry, text):
    (home / "settings.json").write_text(text)
    desk = Desk(registry)
    desk.shell.open_launcher()
    Recovery(desk.shell).open_first(lambda shell: shell.open_launcher())
    assert "settings.json.kept-1" in desk.words()
    assert ((home / "settings.json.kept-1").read_text(), desk.shell.settings.current.volume) == (text, 0.7)


def mod_with(wiring):
    head = "from cardwright import *\nfrom scoundrel import *\n@hookimpl\ndef cardwright_systems(systems):"
    return f"{head}\n    rules = systems.of('scoundrel')\n    {wiring}"


def test_a_mod_that_raises_in_play_is_named_and_the_save_is_intact(tmp_path, home):
    registry = modded(tmp_path, mod_with("rules.on(Faced, lambda *_: 1 / 0, name='trip')"))
    desk = Desk(registry).open(start(registry, deck=EXAMPLE_DECK, mods=("odd",)))
    desk.hands.drag(desk.card("8D"), desk.get("Armoury"))
    assert "odd.trip of the plugin odd" in desk.words()
    assert desk.card("8D").view.zone == "room" and not desk.card("8D").dragged
    assert json.loads((home / "saves" / "scoundrel.json").read_text())["moves"] == []


def test_a_stall_is_reported_with_undo_on_offer(tmp_path):
    registry = modded(tmp_path, mod_with("rules.remove('scoundrel.offer_cards')"))
    desk = Desk(registry).open(start(registry, mods=("odd",)))
    desk.click("Avoid room")
    assert "offer no move" in desk.words()
    desk.click("Undo")
    assert desk.moves == []


SCENES_ALONE = """
    from cardwright import Game, hookimpl
    from cardwright.scene import Label, Processor, is_action

    class Greeting(Label):
        def input(self, event):
            if is_action(event, "odd.trip"):
                raise KeyError("tripped")

    class Count(Processor):
        def process(self, seconds):
            self.tree.root.get("Counter").rotation += 1

    @hookimpl
    def cardwright_games(games):
        games.add(Game("odd", "Odd", seats=0))

    @hookimpl
    def cardwright_nodes(nodes):
        nodes.type("Greeting", ".:Greeting")
        nodes.processor(".:Count")

    @hookimpl
    def cardwright_scenes(scenes):
        scenes.table("odd", "main.toml")
        scenes.autoload("Counter", "counter.toml")
        scenes.action("trip", "t")
"""


def test_a_game_of_scenes_alone_with_its_own_type_processor_autoload_and_action(tmp_path):
    desk = Desk(modded(tmp_path, SCENES_ALONE, main='root = { type = "Greeting", text = "Hello" }', counter=""))
    desk.shell.open_launcher()
    desk.click("%Later", "%odd")
    assert desk.words() == "Hello" and desk.tree.root.get("Counter").rotation > 0
    with pytest.raises(KeyError) as raised:
        desk.hands.press("t")
    Recovery(desk.shell).recover(raised.value)
    assert "A script of the plugin odd failed" in desk.words()
    desk.click("Close", "%odd")
    desk.hands.press("escape")
    desk.click("Leave")
    assert desk.get("odd").shown


def every_screen(desk, registry):
    desk.shell.open_launcher()
    yield
    for path in (["Records"], ["Settings"], ["%scoundrel", "Rules"]):
        desk.click(*path)
        yield
        desk.hands.press("escape")
    yield
    desk.open(play(start(registry, deck="AS KS 9D 2C"), "equip 9D", "slay 2C"))
    desk.hands.hover(desk.card("AS"))
    desk.hands.press("l")
    yield
    desk.click("%Menu")
    yield
    desk.click("Concede", "Concede")
    yield


@pytest.mark.parametrize("pixels", [(960, 540), (1024, 768), (3440, 1440)])
def test_no_screen_has_text_cut_short_too_small_or_off_the_window(desk, registry, pixels):
    desk.tree.resize(pixels)
    for _ in every_screen(desk, registry):
        desk.tree.settle()
        texts = [draw for draw in desk.tree.draws if isinstance(draw.picture, Text)]
        assert texts
        for draw in texts:
            left, baseline = draw.rect.x + draw.transform[4], draw.rect.y + draw.transform[5]
            assert draw.picture.size * 0.75 >= 12 and not draw.picture.text.endswith("…"), draw.picture
            assert 0 <= left <= desk.tree.size[0] - draw.rect.width, draw.picture
            assert draw.clip or 12 <= baseline <= desk.tree.size[1], draw.picture


def test_a_closed_overlay_is_no_longer_drawn(launcher):
    launcher.click("Settings", "%undo")
    assert "Click to keep the old one." in launcher.drawn()
    launcher.hands.press("escape")
    assert "Click to keep the old one." not in launcher.drawn()


def test_a_key_tapped_as_the_game_ends_does_not_skip_the_end_screen(desk, registry):
    desk.open(start(registry, deck="AS KS"))
    desk.hands.press(*["enter"] * 6)
    assert "Defeat" in desk.words()
    desk.hands.wait(1.5)
    desk.hands.press("enter")
    assert (desk.moves, desk.tree.overlays) == ([], [])
