"""Rounds, statuses, bosses and the worked examples."""

import pytest

from aethelgard_runs import Run
from cardwright import Refused
from cardwright.kit.effects import Hit, guards_against, health

GATEKEEPER, CORRUPTED, VOID_LORD = "1-4", "2-4", "3-4"


@pytest.fixture
def fight(registry):
    return lambda deck, room="", **options: Run(registry, deck, room, **{"hero": "wither"} | options)


def rounds(run, stat, count):
    return [getattr(run.play("end"), stat) for _ in range(count)]


def intent(run):
    return run.view.zones["enemies"].cards[0].facts["intent"]


# The worked examples


def test_example_1_inferno(fight):
    run = fight("WI-A02").play("play WI-A02 1")
    assert [run.enemy_hp, *rounds(run, "enemy_hp", 4)] == [16, 13, 11, 10, 10]
    assert run.theirs == {}


def test_example_2_phantom(fight):
    assert rounds(fight("SH-D04", GATEKEEPER).play("play SH-D04"), "hp", 2) == [27, 12]


def test_example_3_stand_firm(fight):
    assert rounds(fight("BA-D03", "1-2").play("play BA-D03"), "hp", 2) == [28, 22]


@pytest.mark.parametrize(
    ("card", "hp", "block", "next_block"), [("SH-A01", 80, 1, 5), ("SH-U04", 72, 5, 5), ("SH-A02", 75, 0, 0)]
)
def test_example_4_against_the_gatekeeper(fight, card, hp, block, next_block):
    run = fight(card, GATEKEEPER, boss_attack=1).play(f"play {card} 1")
    assert (run.enemy_hp, run.theirs.get("block", 0)) == (hp, block)
    assert run.play("end").theirs.get("block", 0) == next_block
    assert run.play("end").theirs == {"block": 5}


@pytest.mark.parametrize("second", ["SH-D03", "SH-U01"])
def test_example_6_wary(fight, second):
    run = fight("SH-D03 SH-U01").play("play SH-D03 1", "end")
    assert (run.hp, run.theirs) == (30, {"wary": 1})
    run.play(f"play {second} 1")
    assert (run.theirs, run.block, run.energy) == ({"wary": 1}, *((1, 4) if second == "SH-D03" else (0, 5)))
    hp = run.play("end").hp
    assert (hp, run.theirs) == (28 if second == "SH-D03" else 27, {})
    assert (run.play(f"play {second} 1", "end").hp, run.theirs) == (hp, {"wary": 1})


def test_without_control_resistance_a_stun_can_be_kept_up(fight):
    run = fight("SH-D03", control_resistance=False).play(*["play SH-D03 1", "end"] * 3)
    assert (run.hp, run.theirs) == (30, {})


# A round


@pytest.mark.parametrize(("hero", "hp", "energy"), [("bastion", 35, 3), ("wither", 30, 5), ("shroud", 30, 5)])
def test_a_hero_sets_out(registry, hero, hp, energy):
    run = Run(registry, hero=hero)
    stats = {"hp": hp, "energy": energy, "block": 0, "gold": 0, "floor": 1, "room": 1, "round": 1, "enemy_hp": 20}
    assert (run.view.stats, len(run.names("hand"))) == (stats, 4)
    deck = [f"{hero[:2].upper()}-{kind}0{number}" for kind in "ADU" for number in range(1, 5)]
    assert sorted(run.names("hand") + run.names("draw")) == deck


def test_played_cards_sit_out_the_round_and_unplayed_ones_stay(fight):
    run = fight("BA-U03 BA-A03 BA-A04 BA-D01").play("play BA-D01", "play BA-U03")
    assert (run.names("hand"), run.names("played")) == (["BA-A03", "BA-A04"], ["BA-D01", "BA-U03"])
    hand = run.play("end").names("hand")
    assert (hand[:2], sorted(hand[2:]), run.names("played"), run.round) == (
        ["BA-A03", "BA-A04"],
        ["BA-D01", "BA-U03"],
        [],
        2,
    )


def test_as_written_energy_creeps_back_and_carries_over(fight):
    run = fight("BA-A04", preset="as_written").play("play BA-A04 1")
    assert [run.energy, *rounds(run, "energy", 5)] == [1, 2, 3, 4, 5, 5]


def test_the_void_drains_more_each_round_through_any_guard(fight):
    run = fight("BA-D01 BA-D02", void_round=3).play("play BA-D02", "discard BA-D01")
    seen = [(run.view.facts["void_in"], run.play("end", "play BA-D01").hp) for _ in range(5)]
    assert seen == [(2, 30), (1, 30), (0, 29), (0, 27), (0, 24)]
    assert run.set(hp=4).play("end").match.result.summary == "The Void took you on floor 1, in room 1."
    assert [fight("", void_round=first).view.facts["void_in"] for first in (0, 4, 5)] == [None, 3, None]


def test_positions_stay_fixed_and_copies_are_offered_once(fight):
    run = fight("BA-A03 BA-A03 BA-A03 BA-D01", "1-2").set(enemy_hp=2)
    assert run.legal == ["play BA-A03 1", "play BA-A03 2", "play BA-D01", "end"]
    assert (run.play("play BA-A03 1").legal, run.gold) == (["play BA-A03 2", "play BA-D01", "end"], 5)


def test_the_last_death_ends_the_combat_at_once(fight):
    run = fight("BA-A01 " * 5, hero="bastion").set(enemy_hp=3).play("play BA-A01 1")
    assert (run.gold, run.view.facts["stage"], run.names("hand"), len(run.names("deck"))) == (5, "shop", [], 5)
    assert fight("SH-A04").set(enemy_hp=6).play("play SH-A04 1").energy == 2


def test_an_enemy_that_burns_to_death_pays_and_does_not_attack(fight):
    run = fight("WI-A01", "1-2").set(enemy_hp=4).play("play WI-A01 1", "end")
    assert (run.hp, run.gold, run.enemy_hps) == (27, 5, [4])


def test_the_hero_dies_at_0_hp(fight):
    run = fight("", GATEKEEPER).play("end", "end")
    result = run.match.result
    assert (run.hp, result.winners, result.scores) == (0, (), (0,))
    assert result.summary == "The Gatekeeper struck you down on floor 1, in room 4."


# The hero's statuses


def test_block_adds_and_lasts_one_round(fight):
    run = fight("BA-D01 BA-D01").play("play BA-D01", "play BA-D01")
    assert (run.block, rounds(run, "hp", 2), run.block) == (8, [30, 27], 0)


def test_plating_comes_after_block_and_lasts_until_used_up(fight):
    run = fight("BA-D02 WI-D02 BA-A03").play("play WI-D02", "play BA-D02", "discard BA-A03", "end")
    assert (run.mine, rounds(run, "hp", 2), run.mine) == ({"plating": 3}, [30, 27], {})


def test_brace_adds(fight):
    assert fight("BA-D03 BA-D03", GATEKEEPER).play("play BA-D03", "play BA-D03", "end").hp == 21


def test_dodge_cancels_one_attack_keeps_until_then_and_does_not_stack(fight):
    run = fight("SH-D01 SH-D03", GATEKEEPER).play("play SH-D01", "play SH-D03 1", "end", "play SH-D01")
    assert (run.mine, rounds(run, "hp", 2)) == ({"dodge": 1, "block": 2}, [30, 15])
    assert fight("SH-D01", "1-2").play("play SH-D01", "end").hp == 29


def test_ghost_does_not_stack_and_comes_before_brace(fight):
    run = fight("SH-D04 SH-D04 BA-D03", GATEKEEPER, boss_attack=41).play("play SH-D04", "play SH-D04", "play BA-D03")
    assert run.play("end").hp == 30 - (20 - 1 - 10)


def test_the_back_row_foils_short_reach_only_and_spares_dodge(fight):
    outcomes = {}
    for seed in range(8):
        run = fight("SH-U02 SH-D01", seed=seed).play("play SH-U02 1", "play SH-D01")
        foiled_by = intent(run)["foiled_by"]
        outcomes[run.names("enemies")[0]] = (foiled_by, run.play("end").mine)
    assert outcomes == {"rat": ("Back Row", {"dodge": 1}), "goblin": ("", {})}


def test_ward_guards_against_burn_alone_for_a_round(fight):
    run = fight("WI-D01 WI-D03", GATEKEEPER).play("play WI-D01", "play WI-D03")
    guards = guards_against(run.match, Hit(None, run.hero, 3, direct=True, status="burn"))
    assert [(guard.status, guard.amount) for guard in guards] == [("ward", 2)]
    assert (run.play("end").hp, run.mine) == (22, {})


def test_each_pyre_bites_every_enemy_once_as_the_next_round_starts(fight):
    run = fight("WI-A04 WI-A04", "1-2").play("play WI-A04 1").set(energy=4).play("play WI-A04 1")
    assert [run.enemy_hps, *rounds(run, "enemy_hps", 2)] == [[10, 20], [8, 18], [8, 18]]
    run = fight("WI-A04").set(enemy_hp=6).play("play WI-A04 1", "end")
    assert (run.hp, run.gold, run.view.facts["stage"]) == (27, 5, "shop")


# Enemies' statuses


def test_burn_and_poison_add_and_smoulder_does_not(fight):
    burning = fight("WI-A01 WI-A01").play("play WI-A01 1", "play WI-A01 1")
    poisoned = fight("WI-U01 WI-U01").play("play WI-U01 1", "play WI-U01 1")
    smouldering = fight("WI-A03 WI-A03").play("play WI-A03 1", "play WI-A03 1")
    seen = [rounds(run, "enemy_hp", 3) for run in (burning, poisoned, smouldering)]
    assert seen == [[12, 11, 11], [18, 16, 14], [15, 14, 13]]


def test_lingering_harm_ignores_block_and_might(fight):
    run = fight("WI-A04 WI-A03 WI-U01 WI-A01", "1-3", boss_attack=0).win().set(gold=15).play("upgrade might", "leave")
    run.play("play WI-A04 1", "play WI-A03 1").set(energy=5).play("play WI-U01 1", "play WI-A01 1")
    assert [run.enemy_hp, run.play("end").enemy_hp, run.theirs["block"]] == [80 + 5 - 6 - 3 - 4, 68, 5]


def test_weakened_adds_lasts_and_leaves_an_attack_of_1(fight):
    run, attacks = fight("WI-U04"), []
    for _ in range(3):
        hp = run.play("play WI-U04 1").hp
        attacks.append((intent(run)["damage"], hp - run.play("end").hp))
    assert attacks == [(2, 2), (1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("card", "hp", "enemy_hp", "left"),
    [("WI-U03", 30, 40, {"wary": 1}), ("SH-U01", 30, 50, {"wary": 1}), ("SH-A03", 15, 37, {})],
)
def test_stun_outpaced_and_silence(fight, card, hp, enemy_hp, left):
    run = fight(card, VOID_LORD, hero="shroud").play(f"play {card} 1", "end")
    assert (run.hp, run.enemy_hp, run.theirs) == (hp, enemy_hp, left)
    assert run.set(hp=30).play("end").enemy_hp == enemy_hp + 10


def test_silence_leaves_block_until_the_enemys_step(fight):
    run = fight("SH-A03", GATEKEEPER).play("play SH-A03 1")
    assert (run.theirs, run.play("end").theirs) == ({"block": 2, "silence": 1}, {})


# Enemies and bosses


@pytest.mark.parametrize(
    ("floor", "hp", "attack", "short", "long"),
    [(1, 20, 3, "rat", "goblin"), (2, 30, 5, "ogre", "vampire_knight"), (3, 40, 8, "void_warrior", "cultist")],
)
def test_a_floors_enemies(fight, floor, hp, attack, short, long):
    met = {}
    for seed in range(8):
        run = fight("", f"{floor}-1", seed=seed)
        met[run.names("enemies")[0]] = (intent(run)["reach"], run.enemy_hp, 30 - run.play("end").hp, run.theirs)
    assert met == {short: ("short", hp, attack, {}), long: ("long", hp, attack, {})}


@pytest.mark.parametrize(("hp", "block"), [(20, {"block": 5}), (19, {})])
def test_the_gatekeeper_blocks_at_20_hp_or_more(fight, hp, block):
    assert fight("", GATEKEEPER).set(enemy_hp=hp).play("end").theirs == block


@pytest.mark.parametrize(
    ("energy", "moves", "damage"),
    [(3, [], 15), (2, [], 20), (3, ["play SH-A03 1"], 15), (4, ["play WI-U04 1"], 19), (2, ["play SH-U01 1"], 0)],
)
def test_the_corrupted_punishes_low_energy(fight, energy, moves, damage):
    run = fight("SH-A03 WI-U04 SH-U01", CORRUPTED).set(energy=energy).play(*moves)
    assert intent(run) == {"damage": damage or 20, "reach": "long", "foiled_by": "" if damage else "Outpaced"}
    assert (30 - run.play("end").hp, "fury" in run.theirs) == (damage, False)


def test_the_void_lord_heals_up_to_80(fight):
    run = fight("", VOID_LORD, boss_attack=1)
    assert [run.enemy_hp, *rounds(run, "enemy_hp", 5)] == [40, 50, 60, 70, 80, 80]
    assert (run.theirs, health(run.match, run.hero)) == ({}, 25)


def test_abilities_are_worded_from_their_triggers(fight):
    texts = [
        fight("", room).view.zones["enemies"].cards[0].facts["text"] for room in (GATEKEEPER, CORRUPTED, VOID_LORD)
    ]
    assert texts == [
        "As combat begins: gain 5 Block. Each turn, at 20 HP or more: gain 5 Block.",
        "Each turn, if a foe has under 3 Energy: gain 5 Fury. Each Fury is +1 attack.",
        "Each turn: heal 10 HP.",
    ]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("play BA-A04 1", "Boulder costs 4 Energy, and you have 3."),
        ("play ba_a03", "Stone Fist needs a living target. Type 'play BA-A03 1' or 'play BA-A03 2'."),
        ("play BA-A03 3", "Stone Fist needs a living target. Type 'play BA-A03 1' or 'play BA-A03 2'."),
        ("play BA-D01 1", "Shield Wall takes no target. Type 'play BA-D01'."),
        ("play SH-A01 1", "Backstab is not in your hand."),
        ("discard BA-A03", "You can discard only when a card tells you to."),
        ("buy BA-A03", "The shop opens only between combats."),
        ("enter", "The Victory Portal opens only when the last boss is dead."),
    ],
)
def test_a_refusal_says_why(fight, typed, reason):
    with pytest.raises(Refused) as refusal:
        fight("BA-A04 BA-A03 BA-D01", "1-2", hero="bastion").play(typed)
    assert str(refusal.value) == reason
