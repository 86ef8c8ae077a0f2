"""Every game and menu on a phone: all can be tapped, and nothing is too small or off the screen."""

import random

import pytest

from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.protocol import messages
from cardwright.protocol.setup import MatchSetup
from cardwright.testing.tabletop import Tabletop
from support import Desk, too_small_or_off_screen, write_files

SIZES = {"upright": (390, 660), "sideways": (750, 390)}  # the least that each layout is made for
GAMES = "scoundrel match3_solitaire ravenstorm prisoner_of_war aethelgard klondike spades duel golf leduc wilds"


@pytest.fixture(scope="module")
def everything():
    return Registry.discover(trusting=True)


@pytest.mark.parametrize("layout", SIZES)
@pytest.mark.parametrize("game", GAMES.split())
def test_a_game_is_played_by_taps(everything, game, layout):
    seats = ("human",) * len(Host.start(everything, MatchSetup(game, 5)).setup.seats)
    host, dice = Host.start(everything, MatchSetup(game, 5, seats=seats)), random.Random(1)
    top = Tabletop(host, SIZES[layout])
    assert top._tree.layout == layout
    for _ in range(6):
        if host.session.match.to_move:
            assert too_small_or_off_screen(top._tree) == []
            move = dice.choice([*host.session.match.legal()])
            assert top.can_make(move), move
            top._screen.connection.send(messages.Play(move))
            top.follow()
            top._table.go_on()
    top.close()


@pytest.mark.parametrize("layout", SIZES)
def test_the_menus(everything, layout):
    desk = Desk(everything)
    shell, tree = desk.shell, desk.tree
    tree.resize(SIZES[layout])
    steps = [
        shell.open_launcher,
        *(lambda name=name: shell.overlay(name) for name in ("settings", "records", "mods")),
        lambda: shell.open_game("aethelgard"),
        lambda: shell.show_rules("aethelgard"),
        lambda: shell.dialogs.ask(
            "Sure?", "Words " * 400, dict.fromkeys(["Cancel", "Continue that game", "Start anew"])
        ),
        lambda: shell.open_match(Host.start(everything, MatchSetup("scoundrel", 1))),
        lambda: tree.scene.pause(),
        lambda: (tree.scene.concede(), tree.settle(), tree.scene.show_result()),
        lambda: tree.active_layer.replay(),
    ]
    for step in steps:
        step()
        tree.settle()
        assert (tree.layout, too_small_or_off_screen(tree)) == (layout, [])
    tree.close()


@pytest.mark.parametrize("layout", SIZES)
@pytest.mark.parametrize("scene", ["launcher", "title"])
def test_the_first_screen_fits_with_a_game_to_continue(desk, monkeypatch, scene, layout):
    monkeypatch.setattr(type(desk.shell.plugins), "games", [desk.shell.registry.games["aethelgard"]])
    monkeypatch.setattr(type(desk.shell.plugins), "has_title_screen", scene == "title")
    desk.tree.resize(SIZES[layout])
    desk.shell.open_match(Host.start(desk.shell.registry, MatchSetup("aethelgard", 1)))
    desk.shell.open_launcher()
    desk.tree.settle()
    assert desk.get("Continue").shown and too_small_or_off_screen(desk.tree) == []


def test_a_tap_previews_a_second_plays_and_turning_the_phone_between_them_loses_nothing(desk):
    desk.tree.resize(SIZES["upright"])
    desk.shell.open_match(host := Host.start(desk.shell.registry, MatchSetup("scoundrel", 1, deck=("5C", "6D"))))
    desk.tree.settle()
    table = desk.tree.scene.table
    monster = table.zones["room"].cards[0]
    desk.hands.tap(monster)
    assert not host.session.history.entries and [button.note for button in table.chooser.buttons] == ["−5 health"]
    desk.tree.resize(SIZES["sideways"])
    desk.tree.settle()
    desk.hands.tap(monster)
    assert [entry.text for entry in host.session.history.entries] == ["fight 5C"]
    desk.tree.settle()
    desk.hands.tap(table.zones["room"].cards[0], seconds=0.6)
    assert desk.tree.active_layer.name == "CardZoom" and len(host.session.history.entries) == 1


def test_a_table_with_no_upright_layout_asks_to_be_turned(home):
    scene = 'extends = "res://scoundrel/scenes/table.toml"\n[node.Mine]\ntype = "Label"\ntext = "Mine"'
    code = "from cardwright import hookimpl\n@hookimpl\ndef cardwright_scenes(scenes):\n"
    code += "    scenes.table('scoundrel', 'table.toml')"
    write_files(home / "mods" / "old", {"plugin.toml": 'id = "old"', "table.toml": scene, "__init__.py": code})
    desk = Desk(Registry.discover(trusting=True))
    desk.tree.resize(SIZES["upright"])
    desk.shell.open_match(Host.start(desk.shell.registry, MatchSetup("scoundrel", 1, mods=("old",))))
    assert desk.tree.root.find("Turn") and desk.tree.layout == "wide"
    desk.tree.resize(SIZES["sideways"])
    assert not desk.tree.root.find("Turn") and desk.tree.size[1] == 720
    desk.tree.resize(SIZES["upright"])
    desk.shell.open_launcher()
    assert not desk.tree.root.find("Turn") and desk.tree.layout == "upright"
    desk.tree.close()
