"""The rules of the variant Expedition, and its expert."""

from itertools import pairwise

import pytest

from aethelgard.expedition.expert.bot import expert
from aethelgard.expedition.expert.sparring import yard_for
from aethelgard.expedition.rules.cheats import GiveRelic, GiveStatus, Meet, Visit
from aethelgard.expedition.rules.values import chart, rooms_after
from aethelgard_runs import Run
from cardwright import Refused
from cardwright.bots.decision import decide
from cardwright.bots.trail import Trail
from cardwright.kit import effects
from support import ROOT, registry_with


class Expedition(Run):
    game = "expedition"

    def cheat(self, *cheats):
        for cheat in cheats:
            self.match.cheat(cheat)
        return self

    @property
    def stage(self):
        return self.view.facts["stage"]

    @property
    def intent(self):
        return self.view.zones["enemies"].cards[0].facts["intent"]

    def titles(self, zone="deck"):
        return [self.match.title(card) for card in self.match.cards(zone)]


@pytest.fixture
def against(registry):
    """The Shroud's relic changes no numbers."""
    return lambda enemy, deck="", **more: Expedition(registry, deck, "1-1", hero="shroud", **more).cheat(Meet(enemy))


@pytest.fixture
def visit(registry):
    return lambda name, **more: Expedition(registry, **more).cheat(Visit(name))


def choice(run):
    return decide("expert", expert, run.match, 0, 0)


def test_the_first_game_has_none_of_it(registry):
    first, variant = registry.ruleset("aethelgard"), registry.ruleset("expedition")
    assert {shape.verb for shape in first.shapes("move")} == {
        "play",
        "discard",
        "end",
        "buy",
        "upgrade",
        "leave",
        "enter",
    }
    assert (len(first.content["cards"]), list(first.presets)) == (36, ["standard", "apprentice", "as_written"])
    assert list(variant.options) == ["hero", "difficulty"]
    assert not variant.presets


def test_every_map_branches_never_crosses_and_leads_to_the_boss(registry):
    charts = [chart(Expedition(registry, seed=seed).match) for seed in range(30)]
    assert len(set(charts)) == 30
    for one in charts:
        *rooms, boss = one.rooms
        trails = {(room, other) for room in rooms for other in rooms_after(one, room)}
        steps = {(room.depth, room.lane, other.lane) for room, other in trails if other != boss}
        assert {room for room, _ in trails} == set(rooms)
        assert {other for _, other in trails} == {room for room in one.rooms if room.depth > 1}
        assert not any(start != end and (depth, end, start) in steps for depth, start, end in steps)
        assert not any(room.kind == other.kind != "fight" for room, other in trails)
        assert {room.kind for room in rooms} == {"fight", "elite", "rest", "shop", "event", "treasure"}
        assert {(room.depth, room.kind) for room in rooms if room.depth in (1, 8)} == {(1, "fight"), (8, "rest")}


def test_a_fight_pays_a_choice_of_three_cards_and_leads_back_to_the_map(registry):
    run = Expedition(registry)
    assert run.legal == ["go 1", "go 3", "go 4"]
    with pytest.raises(Refused, match="Choose the next room"):
        run.play("go 2")
    offered = run.play("go 1").win().names("spoils")
    assert len(set(offered)) == 3 and run.legal == [*(f"take {name}" for name in offered), "onward"]
    run.play(f"take {offered[1]}")
    assert (run.stage, run.gold, len(run.names("deck")), run.names("deck")[-1]) == ("map", 30, 11, offered[1])


def test_an_elite_pays_a_relic_and_a_boss_heals_and_opens_the_next_floor(registry, visit):
    assert len(visit("elite").win().names("relics")) == 2
    run = Expedition(registry, room="1-9", seed=2).set(hp=5).win()
    assert run.hp == run.match.get(run.hero, effects.Health).most and len(run.names("relics")) == 2
    assert all(title.endswith("+") for title in run.titles("spoils"))
    assert (run.play("onward").floor, run.room, run.stage) == (2, 0, "map")
    assert Expedition(registry, room="3-9").win().play("enter").match.result.winners == (1,)


def test_a_campfire_heals_or_upgrades_one_card(visit):
    assert visit("rest").set(hp=10).play("rest").hp == 10 + round(0.35 * 53)
    run = visit("rest").set(hp=10).play("forge BA-A03")
    assert (run.stage, run.hp, run.titles().count("Stone Fist+")) == ("map", 10, 1)
    assert run.view.facts["deck_cards"]["Stone Fist+"]["text"] == "Deal 7 damage."
    assert run.view.facts["deck_list"]["Stone Fist"] == 3


def test_a_shop_sells_each_ware_once_and_removes_one_card(visit):
    run = visit("shop").set(gold=0)
    assert run.legal == ["onward"]
    card, *_, relic = run.set(gold=200).view.zones["shop"].cards
    run.play(f"buy {card.name}", f"buy {relic.name}")
    assert (run.gold, len(run.names("shop"))) == (200 - card.facts["price"] - relic.facts["price"], 4)
    assert card.name in run.names("deck") and relic.name in run.names("relics")
    run.set(gold=99).play("cleanse", "purge BA-D01")
    assert (run.gold, run.names("deck").count("BA-D01"), "cleanse" in run.legal) == (69, 3, False)
    assert run.cheat(Visit("shop")).view.facts["removal_price"] == 40


def test_an_event_refuses_what_the_hero_cannot_pay(visit):
    assert visit("caged_crow").set(hp=6, gold=44).legal == ["choose ignore"]
    run = visit("cold_forge").set(hp=10).play("choose feed", "forge BA-A01", "forge BA-D01")
    assert (run.hp, run.legal, sum(title.endswith("+") for title in run.titles())) == (1, ["onward"], 2)


def test_every_choice_of_every_event_leads_back_to_the_map(registry, visit):
    for name, row in registry.ruleset("expedition").content["events"].items():
        for option in row.choices:
            run = visit(name).set(gold=99).play(f"choose {option}")
            for _ in range(4):
                if run.stage != "map":
                    run.play(run.legal[0])
            assert run.stage == "map", option


def test_each_enemy_hits_as_it_showed_and_no_two_share_a_pattern(registry, against):
    patterns = registry.ruleset("expedition").content["patterns"]
    assert len({row.moves for row in patterns.values()}) == len(patterns) == 21
    for name in patterns:
        run, told = against(name), set()
        for _ in range(3):
            run.match.set(run.hero, effects.Statuses(), effects.Health(99, 99))
            run.match.unset(run.hero, effects.Triggers)
            intent, alone = run.intent, len(run.enemies) == 1
            damage, _, hits = intent["blows"].partition("×")
            told.add(intent["words"])
            lost = 99 - run.play("end").hp
            assert lost == int(damage or 0) * int(hits or 1) or not alone or {"burn", "poison"} & set(run.mine), name
        assert len(told) > 1, name


def test_silence_stops_all_but_the_attack_and_stun_stops_everything(against):
    run = against("tallow_ooze").cheat(GiveStatus("silence", 1, True)).set(hp=40)
    assert (run.intent["hushed_by"], run.play("end").hp, run.mine) == ("Silence", 34, {})
    assert against("tallow_ooze").cheat(GiveStatus("stun", 1, True)).set(hp=40).play("end").hp == 40


def test_spikes_can_kill_between_hits_and_an_enemys_curse_goes_with_it(against):
    run = against("iron_hound").cheat(GiveStatus("spikes", 1, False)).set(enemy_hp=1, hp=40)
    first = run.intent["damage"]
    assert (run.play("end").stage, run.hp) == ("reward", 40 - first)
    run = against("void_lord").play("end")
    assert "dread" in run.names("discard") and "dread" not in run.win().names("deck")


def test_wrath_and_marked_count_for_each_hit_and_a_spent_card_waits_for_the_next_combat(against):
    run = against("ogre", "BA-U05 SH-U05 SH-A05").set(enemy_hp=40).play("play BA-U05", "play SH-U05 1", "play SH-A05 1")
    assert (run.enemy_hp, run.names("deck")) == (40 - 2 * (4 + 1 + 1), ["BA-U05"])


def test_a_relic_that_acts_when_found_does_so_once(registry):
    run = Expedition(registry).set(hp=10).cheat(GiveRelic("giants_heart"), GiveRelic("pilgrims_flask"))
    assert (run.hp, run.play("go 1").win().hp) == (19, 22)


def test_each_difficulty_is_harder_than_the_last(registry):
    def hardships(difficulty):
        run = Expedition(registry, room="3-9", difficulty=str(difficulty))
        return (
            run.enemy_hp,
            run.intent["damage"],
            -run.view.facts["rest_heal"],
            run.view.facts["deck_list"].get("Dread", 0),
        )

    levels = [hardships(difficulty) for difficulty in range(1, 6)]
    for easier, harder in pairwise(levels):
        assert easier != harder and all(a <= b for a, b in zip(easier, harder, strict=True))


def test_a_mods_hero_sets_out_and_upgrades_its_own_cards():
    run = Expedition(registry_with(ROOT / "mods/hoarfrost"), mods=["hoarfrost"], hero="rime")
    assert all(name.startswith("RI-") for name in run.play("go 1").win().names("spoils"))
    assert run.cheat(Visit("rest")).play("forge RI-A02").view.facts["deck_cards"]["Hailstorm+"]["cost"] == 1


def test_the_expert_learns_what_a_card_does_by_playing_it(registry):
    changed = registry.ruleset("expedition", ["cards.BA-U02.effects=hit twice 20 to enemy; draw 1"])
    gain = yard_for(changed, "bastion").card("BA-U02", False)
    assert (gain.damage, gain.health, gain.cards, gain.energy) == (40, 0, 1, -1)


def test_the_expert_rests_only_when_it_is_hurt(visit):
    assert choice(visit("rest").set(hp=8)) == "rest"
    assert choice(visit("rest")).startswith("forge")


def test_the_expert_clears_a_floor(registry):
    run, trail = Expedition(registry), Trail()
    for number in range(300):
        if run.floor == 1 and not run.match.result:
            run.play(decide("expert", expert, run.match, 0, number, trail))
    assert run.floor == 2
