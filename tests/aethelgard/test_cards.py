"""Every card, played once from a fixed position."""

import pytest

from aethelgard_runs import Run

# From 20 of 30 HP and 5 Energy, with three more cards in hand, against two enemies of 20 HP; the first is the target.
BEFORE = {"hp": 20, "enemies": [20, 20], "mine": {}, "theirs": {}, "other": {}, "hand": 3, "gold": 0}
CARDS = {
    "BA-A01 1": ("Slam", 2, 3, {"enemies": [17, 20]}),
    "BA-A02": ("Earthquake", 3, 2, {"enemies": [16, 16]}),
    "BA-A03 1": ("Stone Fist", 1, 4, {"enemies": [18, 20]}),
    "BA-A04 1": ("Boulder", 4, 1, {"enemies": [14, 20]}),
    "BA-D01": ("Shield Wall", 0, 5, {"mine": {"block": 4}}),
    "BA-D02": ("Iron Skin", 2, 3, {"mine": {"plating": 5}, "hand": 2}),
    "BA-D03": ("Stand Firm", 1, 4, {"mine": {"block": 2, "brace": 1}}),
    "BA-D04 1": ("Taunt", 2, 3, {"mine": {"block": 3}, "theirs": {"stun": 1}}),
    "BA-U01": ("Search", 2, 3, {"hand": 4}),
    "BA-U02": ("Repair", 3, 2, {"hp": 26}),
    "BA-U03": ("Rally", 1, 5, {"hand": 4}),
    "BA-U04": ("Loot", 2, 3, {"gold": 5}),
    "WI-A01 1": ("Fireball", 2, 3, {"enemies": [17, 20], "theirs": {"burn": 1}}),
    "WI-A02 1": ("Inferno", 3, 2, {"enemies": [16, 20], "theirs": {"burn": 3}}),
    "WI-A03 1": ("Ember", 1, 4, {"enemies": [18, 20], "theirs": {"smoulder": 1}}),
    "WI-A04 1": ("Pyre", 4, 1, {"enemies": [15, 20], "mine": {"pyre": 1}}),
    "WI-D01": ("Scorch Shield", 2, 3, {"mine": {"block": 3, "ward": 1}}),
    "WI-D02": ("Heat Resist", 1, 5, {"mine": {"block": 1}}),
    "WI-D03": ("Smoke", 2, 3, {"mine": {"block": 4, "ward": 1}}),
    "WI-D04": ("Endure", 3, 2, {"mine": {"block": 2}, "hp": 22}),
    "WI-U01 1": ("Poison", 2, 3, {"theirs": {"poison": 1}}),
    "WI-U02": ("Burn", 3, 2, {"enemies": [17, 17], "theirs": {"burn": 2}, "other": {"burn": 2}}),
    "WI-U03 1": ("Slow", 1, 4, {"hand": 4, "theirs": {"stun": 1}}),
    "WI-U04 1": ("Wither", 2, 3, {"hp": 25, "theirs": {"weakened": 1}}),
    "SH-A01 1": ("Backstab", 2, 3, {"enemies": [15, 20]}),
    "SH-A02 1": ("Shadow Bolt", 3, 2, {"enemies": [15, 20], "theirs": {"sundered": 1}}),
    "SH-A03 1": ("Silence", 1, 4, {"enemies": [17, 20], "theirs": {"silence": 1}}),
    "SH-A04 1": ("Vengeance", 3, 4, {"enemies": [14, 20]}),
    "SH-D01": ("Blur", 3, 2, {"mine": {"block": 2, "dodge": 1}}),
    "SH-D02": ("Step", 2, 4, {"mine": {"block": 3}}),
    "SH-D03 1": ("Evasion", 1, 4, {"mine": {"block": 1}, "theirs": {"stun": 1}}),
    "SH-D04": ("Phantom", 2, 3, {"mine": {"block": 4, "ghost": 1}}),
    "SH-U01 1": ("Dash", 1, 5, {"theirs": {"outpaced": 1}}),
    "SH-U02 1": ("Teleport", 2, 3, {"enemies": [18, 20], "mine": {"back_row": 1}}),
    "SH-U03": ("Hide", 2, 3, {"mine": {"block": 1}, "hand": 4}),
    "SH-U04 1": ("Assassinate", 3, 2, {"enemies": [12, 20]}),
}


@pytest.mark.parametrize("typed", CARDS)
def test_a_card(registry, typed):
    name, (title, cost, energy_left, changes) = typed.split()[0], CARDS[typed]
    run = Run(registry, name + " BA-D01" * 6, "1-2", hero="wither").set(hp=20)
    card = run.view.zones["hand"].cards[0]
    assert (card.title, card.facts["cost"]) == (title, cost)
    assert card.facts["type"] == {"A": "attack", "D": "defense", "U": "other"}[name[3]]
    assert card.facts["hero"] == {"BA": "bastion", "WI": "wither", "SH": "shroud"}[name[:2]]
    run.play(f"play {typed}")
    if name in ("BA-D02", "SH-U03"):
        assert run.legal == ["discard BA-D01"]
        assert run.play("discard BA-D01").names("discard") == ["BA-D01"]
    other = {status["id"]: status["stacks"] for status in run.view.zones["enemies"].cards[1].facts["statuses"]}
    after = {"hp": run.hp, "enemies": run.enemy_hps, "mine": run.mine, "theirs": run.theirs, "other": other}
    assert after | {"hand": len(run.names("hand")), "gold": run.gold} == BEFORE | changes
    assert (run.energy, run.names("played")) == (energy_left, [name])


def test_those_are_all_the_cards(registry):
    assert list(Run(registry).match.content("cards")) == [typed.split()[0] for typed in CARDS]


@pytest.mark.parametrize(("hp", "hand"), [(30, 4), (29, 3)])
def test_slam_draws_at_30_hp(registry, hp, hand):
    assert len(Run(registry, "BA-A01 " * 5).set(hp=hp).play("play BA-A01 1").names("hand")) == hand


def test_search_raises_the_hand_size_for_one_combat(registry):
    run = Run(registry, "BA-U01 " * 2 + "BA-D01 " * 8, hero="wither").play("play BA-U01", "play BA-U01", "end")
    assert len(run.names("hand")) == 5
    assert len(run.win().play("leave").names("hand")) == 4


def test_a_draw_into_a_full_hand_does_nothing(registry):
    run = Run(registry, "BA-U01 BA-D01 BA-D01 BA-D01 SH-U03 BA-A03 BA-A04 WI-A01").play("play BA-U01", "end")
    run.match.deal("draw", "hand")
    run.play("play SH-U03", "discard BA-D01")
    assert (len(run.names("hand")), run.names("draw")) == (5, [])
    assert sorted(run.names("discard")) == ["BA-D01", "BA-U01"]


def test_a_discard_is_skipped_with_an_empty_hand(registry):
    run = Run(registry, "BA-D02").play("play BA-D02")
    assert (run.legal, run.mine) == (["end"], {"plating": 5})


@pytest.mark.parametrize(("limit", "gold"), [(1, 5), (2, 10), (0, 15)])
def test_loot_pays_up_to_its_limit_in_each_combat(registry, limit, gold):
    run = Run(registry, "BA-U04 " * 3, hero="wither", loot_limit=limit).play("play BA-U04", "play BA-U04", "end")
    assert run.play("play BA-U04").gold == gold
    assert run.win().play("leave", "play BA-U04").gold == gold + 10


def test_healing_stops_at_max_hp_and_energy_at_5(registry):
    run = Run(registry, "BA-U02 BA-D01").set(hp=33).play("play BA-U02", "end")
    assert (run.hp, run.energy) == (32, 5)
    assert run.play("end").energy == 5


def test_text_follows_the_effects_the_options_and_might(registry):
    run = Run(registry, loot_limit=2).win().set(gold=15).play("upgrade might")
    texts = {card.name: card.facts["text"] for card in run.view.zones["shop"].cards}
    assert texts["BA-A01"] == "Deal 4 damage. At 30 HP or more, draw 1 card."
    assert texts["BA-U04"] == "Gain 5 Gold, up to 2 times a combat."
    assert texts["WI-U02"] == "Deal 4 damage to each enemy. Apply 2 Burn to each enemy."
    assert texts["SH-A01"] == "Deal 5 damage, or 6 if the target has no Block."
    assert texts["SH-U04"] == "Deal 9 damage, ignoring Block."
    assert texts["SH-D04"] == "Gain 4 Block. Gain Ghost."
