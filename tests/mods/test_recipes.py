"""The manual's recipes, as a new author would type them in."""

import re
from itertools import combinations

import pytest

from cardwright import Refused
from cardwright.loading.discovery.sources import folder_sources
from cardwright.loading.hooks.importing import mods_set_aside
from cardwright.loading.registry import Registry
from cardwright.table import MoveButton
from cardwright.testing import check_conformance
from support import ROOT, Desk, cardwright, play, start, write_files

FILES = dict(
    re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text("utf-8"), re.S | re.M)
)
GAMES = list(dict.fromkeys(name.partition("/")[0] for name in FILES))


@pytest.fixture(scope="module")
def recipes(tmp_path_factory):
    files = FILES | {f"{game}/plugin.toml": f'id = "{game}"' for game in GAMES}
    return Registry(folder_sources([write_files(tmp_path_factory.mktemp("mods"), files)]))


def sit(recipes, game, *moves, **details):
    seats = ("human", *["random"] * (recipes.games[game].seats - 1))
    return Desk(recipes).open(play(start(recipes, game, seats=seats, **details), *moves))


def buttons(desk):
    return [button.text for button in desk.get("Tray").below(MoveButton)]


@pytest.mark.parametrize("game", GAMES)
def test_each_conforms_and_nothing_on_its_table_overlaps(recipes, game):
    assert check_conformance(game, seeds=[1], most_moves=8, registry=recipes)
    desk = sit(recipes, game)
    nodes = (*desk.get("Spread").shown_children, *desk.get("Tray").below(MoveButton))
    rects = [node.global_rect for node in nodes if node.shown]
    assert not [pair for pair in combinations(rects, 2) if min(pair[0].overlap(pair[1])[2:]) > 1]


def test_three_cards_are_passed_as_one_decision(recipes):
    desk = sit(recipes, "hearts", deck="2C 3C 4C 5C 2D 3D 4D 5D 2H 3H 4H 5H 2S")
    assert buttons(desk) == ["Pass: pick 3"]
    for name in ("2H", "2S", "2C", "2S"):
        desk.hands.click(desk.card(name))
    desk.click("Pass: pick 3 (2 so far)")
    assert desk.moves == [] and "Pick 3 of the cards" in desk.words()
    desk.hands.drag(desk.card("2D"), desk.table.zones["trick"])
    desk.hands.click(desk.card("2S"))
    assert "can't go with those" in desk.words()
    desk.click("Pass 3 cards")
    assert desk.moves[0] == "pass 2C 2D 2H"


def test_by_keyboard_and_after_a_hint(recipes):
    desk = sit(recipes, "hearts")
    desk.hands.press("right", "enter", "right", "enter", "left", "left", "enter", "enter")
    assert desk.moves[0].startswith("pass ")
    desk = sit(recipes, "hearts")
    desk.table.suggest(hint := desk.table.offers[77].text)
    desk.hands.press("enter")
    assert desk.moves[0] == hint


def test_cards_are_typed_in_any_order_and_the_terminal_lists_no_combinations(recipes, home):
    session = start(recipes, "hearts", deck="2C 3C 4C 5C 2D 3D 4D 5D 2H")
    for text in ("pass 2C 2D", "pass 2C 2C 2D", "pass 2C 2D 3C"):
        with pytest.raises(Refused, match="pass with 3 cards of 2C 2D 2H"):
            session.play(text)
    assert play(session, "PASS 2h 2c 2d").history.entries[0].text == "pass 2C 2D 2H"
    write_files(home / "mods" / "hearts", {"__init__.py": FILES["hearts/__init__.py"], "plugin.toml": 'id = "hearts"'})
    out = cardwright("run", "hearts").stdout
    assert "pass and then 3 cards" in out and len(out.splitlines()) < 40


def test_only_cards_that_can_meld_join_and_one_card_can_be_discarded(recipes):
    deck = "7S 2C 7H 3C 7D 4C 8S 5C 9S 6C KD 8C QC 9C 2H 10C 4D JC AH KC 5S 10H"
    desk = sit(recipes, "rummy", "draw stock", deck=deck)
    desk.hands.click(desk.card("KD"))
    assert "Discard" in buttons(desk) and len(desk.moves) == 1
    desk.hands.press("escape")
    desk.hands.click(desk.card("7H"))
    assert {card.view.name for card in desk.table.zones["hand_1"].cards if card.glow == "legal"} == {"7S", "7D"}
    desk.hands.click(desk.card("7S"))
    desk.hands.click(desk.card("7D"))
    desk.click("Meld 3 cards")
    desk.hands.click(desk.card("KD"))
    assert desk.moves[1:3] == ["meld 7S 7H 7D", "discard KD"]


def test_a_range_too_long_to_list_can_be_played_in_full(recipes):
    desk = sit(recipes, "wager")
    legal = desk.session.match.legal()
    assert len(legal) < 120 and {"bet 0", "bet 1000"} <= legal.keys() and "bet 777" not in legal
    desk.hands.type("777")
    desk.hands.press("enter")
    assert desk.moves == ["bet 777"]
    with pytest.raises(Refused, match="bet N, from 0 to"):
        desk.session.play("bet 5000")


def test_a_seat_is_picked_by_its_plate(recipes):
    desk = sit(recipes, "go_fish", deck="7S")
    desk.hands.drag(desk.card("7S"), desk.get("Seat3"))
    assert desk.moves[0] == "ask 7S 3"


@pytest.mark.parametrize("example", ["klondike", "duel", "wilds", "merchants"])
def test_a_new_mod_starts_from_any_example(home, example):
    assert cardwright("new", "mine", "--like", example).returncode == 0
    registry = Registry.discover()
    game, mods = ("mine", ()) if example in registry.games else ("scoundrel", ("mine",))
    assert registry.plugin("mine").state == "loaded" and registry.plugin(example).state == "loaded"
    assert check_conformance(game, mods, seeds=[0], most_moves=2, registry=registry)


def test_an_example_gives_way_to_a_players_own_game(home):
    game = "import cardwright as cw\ncardwright_games = cw.hookimpl(lambda games: games.add(cw.Game('%s', 'Mine')))"
    files = {"spades/__init__.py": game % "spades", "spades/plugin.toml": 'id = "spades"'}
    for name, clash in (("aaa", "duel"), ("zzz", "golf")):
        files |= {f"{name}/__init__.py": game % clash, f"{name}/plugin.toml": f'id = "{name}"'}
    write_files(home / "mods", files)
    with mods_set_aside():  # other tests hold the example's classes
        registry = Registry.discover()
    assert [registry.games[name].title for name in ("spades", "duel", "golf")] == ["Mine"] * 3
    assert not [plugin.error for plugin in registry.plugins if plugin.error]
