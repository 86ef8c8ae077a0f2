import shutil

import pytest

from cardwright.scene import Label
from cardwright.scene.drawing.canvas import Image, Text
from cardwright.table import Card
from support import ROOT, Desk, play, registry_with, start, write_files

ASSETS = ROOT / "plugins/aethelgard/assets"
ASSASSIN = "SH-U04 SH-U04 SH-U04 SH-U04"


def run(registry, deck="", room="", *moves, mods=(), gold=0, **options):
    session = start(registry, "aethelgard", deck, options=options, mods=mods)
    if room:
        session.cheat("aethelgard.JumpToRoom", {"room": room})
    if gold:
        session.cheat("aethelgard.SetGold", {"gold": gold})
    return play(session, *moves)


def near_the_end(registry, room, **options):
    """The next Assassinate wins the room."""
    session = run(registry, ASSASSIN, room, hero="shroud", boss_attack=0, **options)
    while True:
        session.cheat("aethelgard.SetEnergy", {"energy": 5})
        with session.match.copy() as trial:
            trial.play("play SH-U04 1")
            if not trial.cards("enemies"):
                return session
        session.cheat("aethelgard.GiveCard", {"card": "SH-U04"})
        session.play("play SH-U04 1")


@pytest.fixture
def shop(desk, registry):
    return desk.open(play(near_the_end(registry, "", gold=7), "play SH-U04 1"))


@pytest.fixture
def animated(registry):
    desk = Desk(registry, instant=False)
    yield desk
    desk.tree.close()


def card(desk, name, zone="hand"):
    return next(node for node in desk.table.zones[zone].cards if node.view.name == name)


def fighters(desk):
    return [*desk.table.zones["hero"].cards, *desk.table.zones["enemies"].cards]


def files(draws):
    return {"/".join(draw.picture.path.parts[-2:]) for draw in draws if isinstance(draw.picture, Image)}


def texts(face):
    return [draw.picture for draw in face.draws if isinstance(draw.picture, Text)]


def labels(node):
    return [label.text for label in node.below(Label) if label.shown]


def for_sale(desk):
    return [node.view.name for node in desk.table.zones["shop"].cards if node.shown]


def test_a_card_is_aimed_by_click_drag_or_the_play_button(desk, registry):
    desk.open(run(registry, "BA-A03 BA-A03 BA-A03 BA-D01", "1-2"))
    _, first, second = fighters(desk)
    assert desk.get("Play").disabled and desk.get("OpenShop").disabled
    desk.hands.click(card(desk, "BA-A03"))
    assert (first.glow, second.glow) == ("target", "target")
    desk.hands.click(second)
    desk.hands.drag(card(desk, "BA-A03"), second)
    desk.hands.click(card(desk, "BA-A03"))
    desk.click("Play")
    desk.hands.drag(card(desk, "BA-D01"), desk.get("Hero"))
    assert desk.moves[1:] == ["play BA-A03 2", "play BA-A03 2", "play BA-A03 1", "play BA-D01"]
    assert {"18/20", "16/20"} <= set(desk.drawn())


def test_cards_glow_by_type_and_dim_when_unaffordable(desk, registry):
    desk.open(run(registry, "BA-A03 BA-D01 BA-U03 BA-A04"))
    glows = [card(desk, name) for name in ("BA-A03", "BA-D01", "BA-U03")]
    shades = [node.color_of(node.look(node.glow).shadow) for node in glows]
    assert shades == [glows[0].color_of(color) for color in ("#C62828", "#2F6FD0", "#8E44AD")]
    assert (card(desk, "BA-A04").glow, card(desk, "BA-A04").tint, glows[0].tint) == ("", "unaffordable", "#ffffff")


def test_hovering_forecasts_and_explains(desk, registry):
    desk.open(run(registry, "WI-A02", hero="wither"))
    hero, enemy = fighters(desk)
    desk.hands.hover(card(desk, "WI-A02"))
    assert (enemy.get("%Health").forecast, desk.get("EnergyPips").forecast) == (16, 2)
    assert "then the Burn drops by 1" in desk.words()
    desk.hands.hover(desk.get("EndTurn"))
    assert hero.get("%Health").forecast == 27
    assert "You will lose 3 HP" in desk.words() and "Burn" not in desk.words()


def test_a_stunned_enemy_has_its_attack_struck_out(desk, registry):
    desk.open(run(registry, "BA-D04", "1-2", "play BA-D04 2"))
    hero, first, second = fighters(desk)
    assert (first.get("%Strike").shown, second.get("%Strike").shown) == (False, True)
    assert labels(second.get("Intent")) == ["3", "Stun"]
    assert second.get("%Statuses").children[0].tooltip.startswith("Stun: No ability")
    assert labels(hero.get("%Statuses")) == ["3"]


def test_the_boss_bar_and_the_void_warning_show_only_when_due(desk, registry):
    desk.open(run(registry, void_round=5))
    assert not desk.get("BossHealth").shown and "Void" not in desk.words()
    desk.hands.press("e")
    assert "drains you in 3 rounds" in desk.words()
    desk.open(run(registry, "", "3-4"))
    assert desk.get("BossHealth").shown and desk.get("BossHealth").text.split()[-1] == "40/80"


def test_the_discard_is_chosen_from_the_hand(desk, registry):
    desk.open(run(registry, "BA-D02 BA-A04", "", "play BA-D02"))
    assert "discard" in desk.get("Prompt").text and card(desk, "BA-A04").tint == "#ffffff"
    desk.hands.click(card(desk, "BA-A04"))
    assert desk.moves[-1] == "discard BA-A04" and not desk.get("Prompt").shown


def test_a_blow_changes_both_frames_and_then_all_is_still(animated, registry):
    desk, seen = animated.open(run(registry, "BA-A03", "2-4")), set()
    for move in ("play BA-A03 1", "end"):
        desk.table.submit(move)
        while desk.table.playing:
            desk.hands.wait(0.1)
            seen |= files(desk.tree.draws) | set(desk.drawn())
    assert {"heroes/bastion_attack.svg", "enemies/corrupted_hurt.svg", "heroes/bastion_hit.svg", "−2", "−20"} <= seen
    assert {"strike", "wound"} <= set(desk.sounds)
    desk.tree.settle()
    assert {"heroes/bastion_idle.svg", "enemies/corrupted_idle.svg"} <= files(desk.tree.draws)


def test_the_deck_browser_is_the_same_whatever_the_draw_order(desk, registry):
    shown = []
    for rest in ("WI-A01 SH-A01 BA-A01 SH-A01", "SH-A01 SH-A01 BA-A01 WI-A01"):
        desk.open(run(registry, f"BA-A01 BA-A02 BA-A03 BA-A04 {rest}"))
        desk.hands.press("d")
        shown.append((desk.words(), [node.face for node in desk.tree.active_layer.below(Card)]))
    assert shown[0] == shown[1] and len(shown[0][1]) == 6
    assert "×2 · 1 to draw" in shown[0][0] and "×2 · 2 to draw" in shown[0][0]


def test_the_shop_filters_sells_and_upgrades(shop):
    assert len(for_sale(shop)) == 35 and "Slow, Phantom, Blur or Vengeance" in shop.words()
    shop.click("Wither", "Defense")
    assert for_sale(shop) == ["WI-D01", "WI-D02", "WI-D03", "WI-D04"] and not shop.get("Tray").shown
    shop.hands.drag(card(shop, "WI-D01", "shop"), shop.get("Footer"))
    assert "Own 1" in shop.drawn()
    shop.hands.click(shop.get("Upgrades").children[0])
    assert shop.moves[-2:] == ["buy WI-D01", "upgrade vitality"]
    shop.click("Affordable")
    assert for_sale(shop) == [] and shop.get("Bare").shown
    shop.table.suggest("leave")
    assert len(for_sale(shop)) == 35


def test_the_focus_starts_on_the_top_shelf_and_returns_to_the_hand(shop):
    assert (shop.tree.focus.node.view.name, shop.get("Stock").scroll) == ("SH-A01", 0)
    shop.click("Leave shop")
    assert shop.tree.focus.node in shop.table.zones["hand"].cards


def test_undo_crosses_between_the_shop_and_the_fights(shop):
    shop.click("Leave shop")
    for key, stage, foes in (("z", "Shop", 0), ("z", "Combat", 1), ("y", "Shop", 0), ("y", "Combat", 2)):
        shop.hands.press(key)
        assert shop.get(stage).shown
        assert sum(node.get("Body").shown for node in fighters(shop)[1:]) == foes


def test_every_card_has_its_picture_its_frame_and_legible_words(shop):
    for seen in shop.table.view.zones["shop"].cards:
        face = shop.table.face_of(seen)
        assert {f"illustrations/{seen.name}.svg", f"frames/{seen.facts['hero']}.svg"} <= files(face.draws)
        cost, kind, title, *lines = texts(face)
        assert (cost.text, kind.text.lower(), title.text) == (str(seen.facts["cost"]), seen.facts["type"], seen.title)
        assert " ".join(line.text for line in lines) == seen.facts["text"] and len(lines) <= 4
        assert min(text.size for text in texts(face)) * 150 / 250 * 0.75 >= 12, "in the smallest window"


def test_a_boss_falls_to_the_map_and_then_the_shop(desk, registry):
    desk.open(near_the_end(registry, "1-4")).table.submit("play SH-U04 1")
    assert "Floor Cleared" in desk.words() and "The Corrupted" in desk.words()
    desk.hands.press("enter")
    assert desk.get("Shop").shown and desk.moves[-1] == "play SH-U04 1"


def test_the_portal_ends_the_run(desk, registry):
    desk.open(play(near_the_end(registry, "3-4"), "play SH-U04 1"))
    assert "assets/portal.svg" in files(desk.tree.draws)
    desk.click("Enter the portal")
    desk.hands.wait(0.1)
    assert "Victory" in desk.words() and "Floor Cleared" in desk.words()


def test_a_whole_run_by_keyboard(desk, registry):
    desk.open(run(registry, ASSASSIN + " BA-A02" * 4, hero="wither"))
    for _ in range(300):
        if desk.session.match.result:
            break
        desk.hands.press("e" if desk.get("Shop").shown else "enter")
    assert desk.session.match.result and {"end", "leave", "play BA-A02", "play SH-U04 1"} <= set(desk.moves)


MOD = {
    "plugin.toml": """
        id = "more"
        requires = { aethelgard = "*" }
        replace."res://aethelgard/assets/illustrations" = "pictures"
        [content.aethelgard]
        heroes = "heroes.toml"
        cards = "cards.toml"
        statuses = "statuses.toml"
        relics = "relics.toml"
        enemies = "enemies.toml"
        floors = "floors.toml"
    """,
    "heroes.toml": """
        [monk]
        title = "The Monk"
        health = 28
        energy = 4
        hand_size = 7
        hand_limit = 8
        deck = ["MO-1", "MO-2", "MO-2", "MO-2", "MO-2", "MO-2", "MO-2"]
        relics = ["beads"]
        frame = "res://aethelgard/assets/frames/plain.svg"
        back = "res://aethelgard/assets/backs/plain.svg"
        portrait = "res://more/monk.svg"
        art = { idle = "res://more/monk.svg", attack = "res://more/monk.svg", hit = "res://more/monk.svg" }
    """,
    "cards.toml": """
        [MO-1]
        title = "Chill"
        hero = "monk"
        type = "other"
        cost = 0
        effects = [{ behaviour = "apply", target = "enemy", status = "chill", amount = 2 }]
        [MO-2]
        title = "Palm"
        hero = "monk"
        type = "attack"
        cost = 0
        effects = [{ behaviour = "damage", target = "all_enemies", amount = 1 }]
    """,
    "statuses.toml": 'chill = { title = "Chill", text = "It is cold.", icon = "res://more/chill.svg" }',
    "relics.toml": """
        [beads]
        title = "Beads"
        icon = "res://more/beads.svg"
        triggers = [{ on = "turn_start", every = 2, effects = [{ behaviour = "block", amount = 1 }] }]
    """,
    "enemies.toml": """
        [imp]
        title = "Imp"
        health = 2
        attack = 1
        reach = "short"
        bounty = 1
        art = { idle = "res://more/imp.svg", hurt = "res://more/imp.svg" }
    """,
    "floors.toml": "gatehouse = { rooms = [4, 1], enemies = { rat = 0, goblin = 0, imp = 1 } }",
}


def test_a_mod_of_data_alone_shows_with_no_scene_of_its_own(tmp_path):
    folder = write_files(tmp_path / "more", MOD)
    (folder / "pictures").mkdir()
    for name in ("monk", "chill", "beads", "imp", "pictures/MO-1"):
        shutil.copy(ASSETS / "icons/relic.svg", folder / f"{name}.svg")
    registry = registry_with(folder)
    desk = Desk(registry).open(run(registry, hero="monk", mods=("more",)))
    assert "illustrations/placeholder.svg" in files(card(desk, "MO-2").face.draws)
    assert "pictures/MO-1.svg" in files(card(desk, "MO-1").face.draws)
    assert all(desk.hands.point_on(node) for node in (*desk.table.zones["hand"].cards, *fighters(desk)))
    desk.hands.click(card(desk, "MO-1"))
    desk.hands.click(fighters(desk)[4])
    assert desk.moves == ["play MO-1 4"]
    assert {"more/monk.svg", "more/imp.svg", "more/chill.svg", "more/beads.svg"} <= files(desk.tree.draws)
    assert labels(card(desk, "beads", "relics")) == ["1/2"] and len(desk.get("Track").children) == 3
    for _ in range(2):
        desk.hands.click(card(desk, "MO-2"))
    desk.click("Monk")
    assert for_sale(desk) == ["MO-1"]
