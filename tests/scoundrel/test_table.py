from itertools import pairwise

import pytest

from cardwright.scene.drawing.canvas import Baked, Image, Text
from support import EXAMPLE_DECK, play, start


@pytest.fixture
def armed(desk, registry):
    return desk.open(play(start(registry, deck=EXAMPLE_DECK), "equip 8D"))


def test_hovering_a_monster_shows_the_damage_either_way(armed):
    armed.hands.hover(armed.card("10C"))
    shown = [(button.text, button.note) for button in armed.table.chooser.buttons]
    assert shown == [("Slay with weapon", "−2 health"), ("Fight bare-handed", "−10 health")]
    assert {"−10 health", "−2 health"} <= set(armed.drawn())
    assert armed.get("Health").forecast == 18


def test_hovering_says_why_the_weapon_is_no_use_and_when_a_blow_is_fatal(desk, registry):
    desk.open(play(start(registry, deck="2D AC AS 3H"), "equip 2D", "slay AC"))
    desk.hands.hover(desk.card("AS"))
    assert [button.note for button in desk.table.chooser.buttons] == ["−14 health: fatal"]
    assert "can't slay anything above 13" in desk.words()


def test_a_second_potion_is_marked_as_wasted(desk, registry):
    desk.open(play(start(registry, deck="2H 3H"), "drink 2H"))
    desk.hands.hover(desk.card("3H"))
    assert [button.note for button in desk.table.chooser.buttons] == ["wasted"]


def test_the_slain_lie_under_the_weapon_with_their_values_showing(armed):
    for name in ("10C", "9S"):
        armed.hands.drag(armed.card(name), armed.get("Armoury"))
    armed.hands.hover((5, 5))
    cards = [armed.card(name) for name in ("10C", "9S", "8D")]
    assert [card.face for card in cards] == [
        d.picture for d in armed.tree.draws if d.picture in [c.face for c in cards]
    ]
    for lower, upper in pairwise(cards):
        assert 35 < upper.global_rect.x - lower.global_rect.x < lower.global_rect.width
    assert "Slays up to 8" in armed.words()
    assert {"hit", "slay"} <= set(armed.sounds)


def test_every_card_has_its_own_picture_and_its_whole_name(desk, registry):
    session = start(registry)
    for card in session.match.cards("dungeon"):
        session.match.reveal(card)
    table = desk.open(session).table
    for seen in (*table.view.zones["dungeon"].cards, *table.view.zones["room"].cards):
        face = table.face_of(seen)
        assert isinstance(face, Baked)
        pictures = [draw.picture for draw in face.draws]
        assert f"{seen.name}.svg" in [picture.path.name for picture in pictures if isinstance(picture, Image)]
        texts = {picture.text: picture.size for picture in pictures if isinstance(picture, Text)}
        assert texts.keys() == {seen.title, str(seen.facts["value"])}
        assert min(texts.values()) * 130 / 250 * 0.75 >= 12, "on the smallest card, in the smallest window"


@pytest.mark.parametrize(("moves", "warns"), [((), True), (("slay KS",), True), (("slay 3S",), False)])
def test_a_weapon_that_would_replace_a_better_one_is_warned_of(desk, registry, moves, warns):
    table = desk.open(play(start(registry, deck="9D 4D KS 3S"), "equip 9D", *moves)).table
    offer = next(offer for offer in table.offers if offer.text == "equip 4D")
    assert (table.warns(offer), table.describe(offer) == "loses a better weapon") == (warns, warns)
