import pytest

from cardwright import BadFile
from support import Desk, registry_with, start, write_files


def desk_with(tmp_path, root):
    files = {
        "plugin.toml": 'id = "skin"\n[patches]\n"res://scoundrel/scenes/table.toml" = "patch.toml"',
        "patch.toml": 'node."%Room".card_scene = "res://skin/figure.toml"',
        "figure.toml": f'root.type = "{root}"\nnode.Tag = {{ type = "Label", text = "Figure" }}',
    }
    registry = registry_with(write_files(tmp_path / "skin", files))
    return Desk(registry).open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H", mods=("skin",)))


def figures(desk, zone):
    return [card.find("Tag") is not None for card in desk.table.zones[zone].cards]


def test_a_zone_makes_its_cards_from_its_scene_and_they_can_be_played(tmp_path):
    desk = desk_with(tmp_path, "Card")
    assert figures(desk, "room") == [True] * 4 and not any(figures(desk, "dungeon"))
    desk.hands.click(desk.card("2H"))
    assert desk.moves == ["drink 2H"]


def test_an_undo_reuses_no_card_of_another_scene(tmp_path):
    desk = desk_with(tmp_path, "Card")
    desk.table.submit("avoid")
    desk.hands.press("z")
    assert figures(desk, "room") == [True] * 4


def test_a_card_scene_must_be_a_card(tmp_path):
    with pytest.raises(BadFile, match=r'patch\.toml.*card_scene.*type = "Card"'):
        desk_with(tmp_path, "Panel")
