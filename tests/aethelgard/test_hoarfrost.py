"""The example mod, which has no code."""

import pytest

from aethelgard.expert.bot import expert
from aethelgard_runs import Run
from cardwright import BadCall
from cardwright.bots.decision import decide
from support import ROOT, registry_with

FOLDER = ROOT / "mods" / "hoarfrost"


@pytest.fixture(scope="module")
def modded():
    return registry_with(FOLDER)


@pytest.fixture
def fight(modded):
    return lambda deck="", room="", **more: Run(modded, deck, room, mods=["hoarfrost"], hero="rime", **more)


def test_it_is_data_that_is_off_until_asked_for(modded, fight):
    assert (list(FOLDER.rglob("*.py")), modded.loaded["hoarfrost"].manifest.enabled) == ([], False)
    with pytest.raises(BadCall, match=r"It must be bastion or wither or shroud\."):
        Run(modded, hero="rime")
    run = fight()
    assert (run.hp, run.energy, len(run.names("hand") + run.names("draw"))) == (28, 4, 12)
    assert len(run.win().names("shop")) == 44


def test_the_relic_fires_on_every_third_attack_and_keeps_count_between_combats(fight):
    run = fight("BA-A03 BA-A03 BA-A03 BA-D01").play("play BA-A03 1").win().set(gold=15).play("upgrade might", "leave")
    relic = run.view.zones["relics"].cards[0]
    assert (relic.facts["text"], relic.facts["charge"]) == ("On every 3rd attack: deal 2 damage to each enemy.", "2/3")
    assert run.play("play BA-D01").enemy_hps == [20, 20]
    seen = [run.play("play BA-A03 1").enemy_hps for _ in range(3)]
    assert seen == [[15, 18], [12, 18], [9, 18]]
    assert run.play("end", "play BA-A03 2").enemy_hps == [7, 13]


def test_chill_fades_and_sets_up_shatter(fight):
    run = fight("RI-U01 RI-A03 RI-A01", "2-4").play("play RI-A03 1", "play RI-U01")
    assert (run.enemy_hp, run.play("end").hp) == (77, 28 - 17)
    assert (run.theirs, run.play("play RI-A03 1").enemy_hp) == ({"chill": 2}, 70)
    assert (run.play("play RI-A01 1").theirs, run.enemy_hp) == ({"chill": 3}, 66)


def test_deep_freeze_hailstorm_and_barbs(fight):
    assert fight("RI-U02").play("play RI-U02 1").theirs == {"stun": 1, "chill": 2}
    assert {20 - fight("RI-A02", seed=seed).play("play RI-A02").enemy_hp for seed in range(40)} == set(range(3, 9))
    run = fight("RI-D02", "1-2").play("play RI-D02", "end")
    assert (run.hp, run.enemy_hps) == (24, [19, 19])
    assert run.view.zones["hero"].cards[0].facts["statuses"][0]["text"] == (
        "When wounded: the enemy loses 1 HP a stack."
    )


def test_the_wraith_burns_the_hero_every_other_turn_unless_warded(fight):
    seed = next(seed for seed in range(30) if fight("", "2-1", seed=seed).names("enemies") == ["cinder_wraith"])
    bare, warded = (fight("RI-D01 RI-U03", "2-1", seed=seed).play("end") for _ in range(2))
    assert (bare.hp, bare.play("end").hp, bare.mine) == (25, 20, {"burn": 1})
    assert (bare.play("play RI-U03").hp, bare.mine) == (24, {})
    assert warded.play("play RI-D01", "end").hp == 25


def test_the_expert_plays_the_new_hero(fight):
    run = fight()
    while run.room < 3:
        run.play(decide("expert", expert, run.match, 0, 0))
    assert run.hp >= 14
