import pytest

from cardwright import Chance
from scoundrel import DUNGEON
from support import play, registry_with, start, write_files


def finish(session):
    while not session.match.result:
        session.match.play(session.bot_move("expert"))
    return session.match.result


@pytest.mark.parametrize(
    ("details", "deals", "least"),
    [
        ({}, 1, 1),
        pytest.param({}, 8, 6, marks=pytest.mark.long),
        pytest.param({"preset": "classic"}, 6, 3, marks=pytest.mark.long),
        ({"options": {"max_health": 999}}, 1, 1),
    ],
)
def test_it_wins_most_deals(registry, details, deals, least):
    assert sum(bool(finish(start(registry, seed=seed, **details)).winners) for seed in range(deals)) >= least


def test_it_takes_the_only_way_through_a_room(registry):
    session = play(start(registry, deck="2H 3H 4H 5H 9D 9C 8C AS", options={"max_health": 1}), "avoid")
    for _ in range(3):
        session.play(session.bot_move("expert"))
    assert [entry.text for entry in session.history.entries[1:]] == ["equip 9D", "slay 9C", "slay 8C"]


def test_the_order_of_unseen_cards_never_changes_its_move(registry):
    session, chance = start(registry, seed=4), Chance(4)
    match = session.match
    while not match.result:
        chosen = session.bot_move("expert")
        for card in chance.shuffled(card for card in match.cards(DUNGEON) if not match.knows(1, card)):
            match.move(card, DUNGEON)
        assert session.bot_move("expert") == chosen
        session.play(chosen)


MOD = """
from cardwright import *
from scoundrel import *

@move
class Pray:
    pass

@move
class Open:
    card: Card

def add_chests(match, _):
    for number in range(5):
        match.add_card(DUNGEON, f"chest{{number}}")

def offer_chests(match, _):
    return [Open(card) for card in match.cards(ROOM) if match.name(card).startswith("chest")]

def open_chest(match, move):
    match.move(move.card, DISCARD)
    match.emit(Faced(move.card))

@hookimpl
def cardwright_components(components):
    components.add(Pray, Open)

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("scoundrel")
    {}
"""


def modded(tmp_path, wiring):
    return registry_with(
        write_files(tmp_path / "twist", {"plugin.toml": 'id = "twist"', "__init__.py": MOD.format(wiring)})
    )


@pytest.mark.parametrize(
    "wiring",
    [
        "rules.on(Setup, add_chests, before='scoundrel.start'); rules.offer(offer_chests); rules.on(Open, open_chest)",
        "rules.modify(room_size, lambda match, size: 3, name='cramped')",
        "rules.modify(room_size, lambda match, size: 5, name='roomy')",
        "rules.offer(lambda match, _: [Pray()], name='idle', before='scoundrel.offer_avoid')",
        "rules.veto(Avoid, lambda match, _: 'No way back.', name='brave')",
        "rules.modify(value, lambda match, value, card: value + 2 * bool(match.find(card, Weapon)), name='keen')",
    ],
)
@pytest.mark.long
def test_it_still_wins_under_a_mod(tmp_path, wiring):
    registry, details = modded(tmp_path, wiring), {"mods": ("twist",), "options": {"max_health": 40}}
    assert any(finish(start(registry, seed=seed, **details)).winners for seed in (1, 2))


@pytest.mark.parametrize(
    "wiring",
    [
        "rules.modify(room_size, lambda match, size: 1, name='single')",
        "rules.offer(lambda match, _: [Pray()], name='idle'); "
        "rules.on(Faced, lambda m, _: m.emit(Damaged(3)), name='d')",
    ],
)
def test_it_comes_to_an_end_under_odd_rules(tmp_path, wiring):
    session = start(modded(tmp_path, wiring), mods=("twist",), options={"max_health": 40})
    for _ in range(100):
        if not session.match.result:
            session.match.play(session.bot_move("expert"))
    assert session.match.result


def test_it_makes_a_move_of_a_mod_when_that_gains(tmp_path):
    wiring = (
        "rules.offer(lambda match, _: [Pray()] * (health(match) < 10), name='offer'); "
        "rules.on(Pray, lambda match, _: match.emit(Healed(9)), name='pray')"
    )
    session = play(start(modded(tmp_path, wiring), deck="AS 5C 4C 3C", mods=("twist",)), "fight AS")
    assert session.bot_move("expert") == "pray"


@pytest.mark.parametrize(
    ("wiring", "worth"),
    [
        ("pass", 54),
        ("rules.remove('scoundrel.heal')", 0),
        ("rules.alter(Healed, lambda match, _: CANCEL, name='dry')", 0),
        ("rules.modify(value, lambda match, n, card: n * (not match.find(card, Potion)), name='dry')", 0),
        ("rules.alter(Healed, lambda match, healed: Healed(healed.amount + 1), name='strong')", 63),
    ],
)
def test_it_counts_potions_by_what_they_really_heal(tmp_path, wiring, worth):
    match = start(modded(tmp_path, wiring), deck="2C 3C 4C 5C", mods=("twist",)).match
    with match.guarded():
        assert match.ruleset.systems("features")[0].run(match, 1)["potions"] == worth
