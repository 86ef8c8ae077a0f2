"""The rooms, the shop, options, saves and cheats."""

import pytest

from aethelgard.rules import cheats
from aethelgard_runs import Run
from cardwright import BadCall, Refused
from cardwright.cli.diagram import diagram
from cardwright.kit.effects import Health
from cardwright.play.saving import saves
from cardwright.play.session import Session
from cardwright.testing import check_conformance
from support import play, registry_with, start, write_files


@pytest.fixture
def shop(registry):
    return lambda gold, deck="", **options: Run(registry, deck, **options).win().set(gold=gold)


def prices(run, move, times):
    paid = []
    for _ in range(times):
        paid.append(run.gold - run.play(move).gold)
    return paid


def test_twelve_combats_then_the_portal(registry):
    run, rooms = Run(registry), []
    while run.legal != ["enter"]:
        if "leave" in run.legal:
            run.play("leave")
        rooms.append((run.floor, run.room, run.enemy_hps, run.win().gold))
    assert rooms == [
        *[(1, 1, [20], 5), (1, 2, [20, 20], 15), (1, 3, [20, 20], 25), (1, 4, [80], 40)],
        *[(2, 1, [30], 45), (2, 2, [30, 30], 55), (2, 3, [30, 30], 65), (2, 4, [80], 80)],
        *[(3, 1, [40], 85), (3, 2, [40, 40], 95), (3, 3, [40, 40], 105), (3, 4, [40], 120)],
    ]
    assert run.match.result is None
    result = run.play("enter").match.result
    assert (result.winners, result.scores, result.summary[:14]) == ((1,), (12,), "Floor Cleared.")


def test_the_seed_fixes_the_roster_whatever_is_played(registry):
    def roster(seed, *moves):
        run = Run(registry, seed=seed).play(*moves)
        return [name for _ in range(6) for name in run.win().play("leave").names("enemies")]

    assert roster(3) == roster(3, "end", "end") != roster(4)


def test_wounds_carry_over_and_the_rest_of_a_combat_does_not(registry):
    run = Run(registry, "BA-D02 BA-A03").play("end", "play BA-D02", "discard BA-A03").win().play("leave")
    assert (run.hp, run.energy, run.round, run.mine, sorted(run.names("hand"))) == (32, 3, 1, {}, ["BA-A03", "BA-D02"])


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        (None, (5, True, 20, 1, 15, 0)),
        ("standard", (5, True, 20, 1, 15, 0)),
        ("apprentice", (5, True, 20, 1, 8, 60)),
        ("as_written", (1, False, 0, 0, 15, 0)),
    ],
)
def test_presets(registry, preset, options):
    run = Run(registry, room="1-4", preset=preset, hero="shroud")
    names = ("energy_per_round", "control_resistance", "void_round", "loot_limit", "boss_attack", "rest_heal")
    assert run.match.options == {"hero": "shroud", **dict(zip(names, options, strict=True))}
    assert (run.play("end").hp, run.win().hp) == ((22, 30) if preset == "apprentice" else (15, 15))


def test_a_staged_deck_replaces_the_heros_and_is_drawn_in_order(registry):
    run = Run(registry, "sh_a04 wi-u03 BA-A01 BA-A01 SH-D04 BA-U02")
    assert (run.names("hand"), run.names("draw")) == (["SH-A04", "WI-U03", "BA-A01", "BA-A01"], ["BA-U02", "SH-D04"])


def test_bad_calls_name_what_is_allowed(registry):
    with pytest.raises(BadCall, match=r"--deck names 'BA-A09', which is no card\. Choose from: BA-A01, "):
        Run(registry, "BA-A09")
    with pytest.raises(BadCall, match="It must be bastion or wither or shroud"):
        Run(registry, hero="bard")


# The shop


def test_example_5_vengeance(shop):
    run = shop(99, hero="shroud")
    assert (prices(run, "buy SH-A04", 4), run.names("deck").count("SH-A04")) == ([4, 5, 10, 11], 5)
    assert ("SH-A04" in run.names("shop"), len(run.names("shop"))) == (False, 35)
    with pytest.raises(Refused, match="no more copies of Vengeance"):
        run.play("buy SH-A04")
    assert "SH-A04" not in run.play("leave").win().names("shop")


@pytest.mark.parametrize(("card", "paid"), [("BA-D01", [1, 2, 3, 10, 11]), ("BA-A04", [4, 5, 6, 10, 11])])
def test_another_heros_card(shop, card, paid):
    assert prices(shop(99, hero="wither"), f"buy {card}", 5) == paid


def test_every_slots_price(shop):
    for card in shop(0, hero="wither").view.zones["shop"].cards:
        owned = int(card.name.startswith("WI"))
        assert (card.facts["owned"], card.facts["price"]) == (owned, max(1, card.facts["cost"]) + owned)


def test_only_what_is_affordable_is_offered(shop):
    run = shop(1, hero="shroud")
    assert run.legal == [
        *(f"buy {name}" for name in ["BA-A03", "BA-D01", "BA-D03", "BA-U03", "WI-A03", "WI-D02", "WI-U03"]),
        "leave",
    ]
    for typed, reason in [
        ("buy BA-A04", "Boulder costs 4 Gold, and you have 1"),
        ("upgrade might", "Might costs 15 Gold, and you have 1"),
        ("end", "There is no combat in the shop"),
    ]:
        with pytest.raises(Refused, match=reason):
            run.play(typed)


@pytest.mark.parametrize(
    ("upgrade", "paid"),
    [("vitality", [10, 20, 30, 40, 50]), ("bulwark", [10, 20, 30, 40, 50]), ("might", [15, 30, 45, 50, 50])],
)
def test_an_upgrades_prices(shop, upgrade, paid):
    run = shop(999)
    assert prices(run, f"upgrade {upgrade}", 5) == paid
    with pytest.raises(Refused, match="is at its highest level"):
        run.play(f"upgrade {upgrade}")


def test_what_upgrades_give(shop):
    run = shop(999, "BA-A02 SH-U04").set(hp=10).play(*["upgrade vitality", "upgrade bulwark", "upgrade might"] * 2)
    assert run.match.get(run.hero, Health) == Health(20, 45)
    assert (run.play("leave").block, run.play("play BA-A02").enemy_hps) == (2, [14, 14])
    assert (run.play("end").hp, run.block, run.play("play SH-U04 2").enemy_hps) == (16, 2, [14, 4])


# Around the rules


def test_a_save_goes_on_from_a_discard_the_shop_or_the_portal(registry):
    session = start(registry, "aethelgard", "SH-U03 BA-A03" + " SH-U04" * 3, options={"hero": "shroud"})
    moves = ["play SH-U03", "discard BA-A03", *["play SH-U04 1", "end"] * 2, "play SH-U04 1", "buy BA-A01", "leave"]

    def step(text):
        loaded = saves.from_bytes(registry, saves.to_bytes(session))
        assert play(loaded, text).match.snapshot() == play(session, text).match.snapshot()

    for text in moves:
        step(text)
    session.cheat("aethelgard.JumpToBoss", {"boss": "void_lord"})
    for _ in range(5):
        session.cheat("aethelgard.SetEnergy", {"energy": 5})
        if "play SH-U04 1" not in session.match.legal():
            session.cheat("aethelgard.GiveCard", {"card": "SH-U04"})
        step("play SH-U04 1")
    step("enter")
    assert session.match.result.scores == (2,)


def test_the_log_tells_a_round(registry):
    session = play(start(registry, "aethelgard", "WI-A01 SH-D03", options={"hero": "wither"}), "play WI-A01 1")
    play(session, "play SH-D03 1", "end", "play SH-D03 1", "end")
    assert [" ".join(line for line in lines if "draw" not in line) for lines in session.log(1)] == [
        "The Wither plays Fireball on Rat. Rat loses 3 HP. Rat gains 1 Burn.",
        "The Wither plays Evasion on Rat. The Wither gains 1 Block. Rat gains Stun.",
        "You end your turn. Rat loses 1 HP to Burn. Rat loses its attack to Stun. Rat gains Wary. "
        "The Wither gains 3 Energy. Round 2.",
        "The Wither plays Evasion on Rat. The Wither gains 1 Block. Rat gains no Stun: it has Wary.",
        "You end your turn. Rat attacks. The Wither's Block stops 1 damage. The Wither loses 2 HP. "
        "The Wither gains 1 Energy. Round 3.",
    ]


def test_the_terminal_shows_what_a_choice_depends_on(registry):
    def rows(run):
        return list(
            zip(*([str(cell) for cell in c.cells] for c in diagram(run.match.ruleset, run.view).columns), strict=True)
        )

    run = Run(registry, "SH-D03 BA-A03", "3-4", void_round=2).play("play SH-D03 1")
    assert rows(run) == [
        ("Floor 3", f"{run.view.facts['floors'][2]['title']}, room 4 of 4, round 1"),
        ("You", "The Bastion, 35/35 HP, 2 Energy, 0 Gold, Block 1"),
        ("Enemy 1", "The Void Lord, 40/80 HP, attacks for 15 (long reach, foiled by Stun), Stun"),
        ("", "Each turn: heal 10 HP."),
        ("Hand", "BA-A03  Stone Fist    (1)  Deal 2 damage."),
        ("Piles", "0 to draw, 1 played, 0 discarded"),
        ("The Void", "It starts to drain you in round 2."),
    ]
    shopping = rows(Run(registry).win())
    assert ("", " 2 Gold, own 1  BA-A03  Stone Fist    (1)  Deal 2 damage.") in shopping
    assert ("Upgrades", "10 Gold, 0 of 5  vitality  +5 max HP. Heal 5 HP.") in shopping


def test_cheats_set_numbers_within_their_limits(registry):
    run = Run(registry)
    for cheat in (cheats.SetHp(99), cheats.SetEnergy(9), cheats.SetGold(1234)):
        run.match.cheat(cheat)
    assert (run.match.get(run.hero, Health), run.energy, run.gold) == (Health(99, 99), 5, 1234)
    for cheat in (cheats.SetHp(-5), cheats.SetEnergy(-1), cheats.SetGold(-1)):
        run.match.cheat(cheat)
    assert (run.hp, run.energy, run.gold) == (1, 0, 0)


def test_cheats_give_cards_and_jump_from_anywhere(registry):
    run = Run(registry, "BA-D02 BA-A03 BA-A03 BA-A03")
    for name in ("SH-A04", "WI-U03"):
        run.match.cheat(cheats.GiveCard(name))
    assert (run.names("hand")[-1], run.names("draw")) == ("SH-A04", ["WI-U03"])
    run.play("play BA-D02").match.cheat(cheats.JumpToBoss("corrupted"))
    assert (run.floor, run.room, run.names("enemies"), run.mine, "end" in run.legal) == (2, 4, ["corrupted"], {}, True)
    run.win().match.cheat(cheats.GiveCard("BA-A04"))
    run.match.cheat(cheats.JumpToRoom("1-2"))
    assert (run.enemy_hps, run.names("shop"), len(run.names("hand") + run.names("draw"))) == ([20, 20], [], 7)


FRAIL = {
    "plugin.toml": 'id = "frail"\n[content.aethelgard]\n'
    + "".join(f'{table} = "{table}.toml"\n' for table in ("heroes", "enemies", "floors")),
    "heroes.toml": 'shroud.deck = ["SH-U03", "SH-A03", "SH-A03"]',
    "enemies.toml": "rat = { health = 2, bounty = 1 }\ngatekeeper = { health = 2, attack = 1, triggers = [] }",
    "floors.toml": "gatehouse = { rooms = [1], enemies.goblin = 0 }\ncrypts.remove = true\nabyss.remove = true",
}


def test_conformance_through_a_discard_the_shop_and_the_portal(tmp_path, monkeypatch):
    registry, played, make = registry_with(write_files(tmp_path / "frail", FRAIL)), set(), Session.play
    monkeypatch.setattr(Session, "play", lambda self, text: played.add(text.split()[0]) or make(self, text))
    check_conformance("aethelgard", ["frail"], options={"hero": "shroud"}, seeds=[0], registry=registry)
    assert played >= {"play", "discard", "buy", "leave", "enter"}


@pytest.mark.parametrize(
    ("table", "rows", "complaint"),
    [
        ("floors", "crypts.enemies = { ogre = 0, vampire_knight = 0 }", "crypts: Its rooms have no enemy to hold"),
        ("floors", "crypts.enemies.troll = 1", "crypts.enemies can't be 'troll', which is no row of enemies"),
        ("enemies", "rat.starting_health = 21", "rat: starting_health can't be 21. It must be from 1 to 20"),
        ("enemies", 'rat.art.idle = "res://aethelgard/assets/mouse.svg"', "rat.art.idle: res://aethelgard/assets/mou"),
        ("heroes", 'wither.relics = ["ring"]', "wither.relics[1] can't be 'ring', which is no row of relics"),
        ("cards", "BA-A01.cost = -1", "BA-A01.cost can't be -1. It must be a whole number from 0 to 999"),
    ],
)
def test_bad_content_is_refused_as_it_loads(tmp_path, table, rows, complaint):
    files = {"plugin.toml": f'id = "bad"\ncontent.aethelgard.{table} = "rows.toml"', "rows.toml": rows}
    registry = registry_with(write_files(tmp_path / "bad", files))
    assert f"rows.toml: {complaint}" in "".join(plugin.error or "" for plugin in registry.plugins)
