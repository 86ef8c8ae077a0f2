from collections import Counter

import pytest

from cardwright import Refused
from cardwright.scene.drawing.canvas import Image
from scoundrel import health, value
from support import play, start

MODS = ("merchants",)


def test_eight_traders_join_the_dungeon_only_while_the_mod_is_on(registry):
    def cards(mods):
        match = start(registry, mods=mods).match
        return Counter(map(match.name, match.cards("dungeon") + match.cards("room")))

    assert sorted((cards(MODS) - cards(())).elements()) == ["JD", "JH", "KD", "KH", "QD", "QH", "X", "X"]


def test_sharpening_adds_up_counts_as_facing_and_leaves_the_wear(registry):
    session = play(start(registry, deck="5D KH JD 10C AS 2C 3C", mods=MODS), "equip 5D", "sharpen KH", "slay 10C")
    match = play(session, "sharpen JD").match
    assert (health(match), value(match, match.top("weapon")), len(match.cards("room"))) == (18, 9, 3)
    with pytest.raises(Refused, match="above 9"):
        session.play("slay AS")


@pytest.mark.parametrize(("monster", "after"), [("AC", 6 + 7), ("2C", 20)])
def test_a_merchant_pays_the_sharpened_power_and_is_no_potion(registry, monster, after):
    session = start(registry, deck=f"5D QD {monster} X 2H", mods=MODS)
    match = play(session, "equip 5D", "sharpen QD", f"fight {monster}", "sell X").match
    assert (health(match), match.cards("weapon")) == (after, ())
    assert health(play(session, "drink 2H").match) == min(after + 2, 20)


def test_with_no_weapon_one_can_only_walk_on(registry):
    session = start(registry, deck="X JH 2C 3C", mods=MODS)
    for text in ("sell X", "sharpen JH"):
        with pytest.raises(Refused, match="no weapon"):
            session.play(text)
    assert len(play(session, "dismiss X", "dismiss JH").match.cards("discard")) == 2


def test_the_table_gains_a_ledger_faces_drops_and_sounds(desk, registry):
    desk.open(play(start(registry, deck="8D KD X 10C", mods=MODS), "equip 8D"))
    pictures = [draw.picture.path for draw in desk.card("KD").face.draws if isinstance(draw.picture, Image)]
    assert pictures[0].parts[-4:] == ("merchants", "assets", "cards", "KD.svg")
    desk.hands.drag(desk.card("KD"), desk.get("Armoury"))
    assert {"Sharpened +3", "Smiths: 5", "Merchants: 2"} <= set(desk.drawn())
    desk.hands.click(desk.card("X"))
    desk.click("Sell your weapon")
    assert {"anvil", "coins"} <= set(desk.sounds) and not desk.get("Tray").visible
