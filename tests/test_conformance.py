"""Every registered ruleset, found afresh at each run, gets the conformance test; and the test can fail."""

import random
import re
import zlib

import pytest

from cardwright import Match
from cardwright.authoring.checking import check
from cardwright.loading.discovery.sources import folder_sources, installed_sources
from cardwright.loading.files import folders
from cardwright.testing import Nonconformance, check_conformance
from cardwright.testing.runs import check_across_runs
from support import registry_with, write_files

REGISTRY = registry_with(*(source.folder for source in folder_sources([folders.engine_data() / "mods"])))


def rulesets():
    for game in REGISTRY.games.values():
        if game.seats:
            for preset in REGISTRY.ruleset(game.id).presets or [None]:
                yield pytest.param(game.id, (), {"preset": preset}, id=f"{game.id}-{preset}")
            for mod in REGISTRY.mods_for(game.id):
                yield pytest.param(game.id, (mod.id,), {}, id=f"{game.id}+{mod.id}")


def test_every_plugin_loads():
    assert {plugin.id: plugin.error for plugin in REGISTRY.plugins if plugin.error} == {}


@pytest.mark.parametrize(("game", "mods", "details"), list(rulesets()))
def test_conformance(game, mods, details):
    seeds = [zlib.crc32(f"{mods}{details}".encode()) % 1000]  # so that a game's presets and mods try different deals
    details |= {"seeds": seeds, "most_moves": 16, "further_moves": 300}
    assert check_conformance(game, mods, registry=REGISTRY, **details) >= 30


@pytest.mark.parametrize(
    ("game", "details"),
    [
        ("scoundrel", {"options": {"max_health": 999}}),
        ("scoundrel", {"options": {"max_health": 999}, "preset": "classic"}),
        ("shed", {"options": {"players": 5}}),
    ],
)
def test_conformance_to_the_last_card(game, details):
    assert check_conformance(game, seeds=[0], registry=REGISTRY, **details) >= 20


MOD = """
import random
from cardwright import *
from scoundrel import *

@component
class Note:
    values: tuple[int, ...]

@event
class Told:
    name: str

calls = []

@hookimpl
def cardwright_components(components):
    components.add(Note, Told)

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("scoundrel")
    {}
"""


def after_facing(expression):
    return f"rules.on(Faced, lambda match, _: {expression}, name='flaw', before='scoundrel.count_faced')"


@pytest.mark.parametrize(
    ("wiring", "complaint"),
    [
        (after_facing("match.set(match.table, Note((random.getrandbits(40),)))"), "another"),
        (after_facing("match.set(match.table, Note((calls.append(0) or len(calls),)))"), "another"),
        (after_facing("match.set(match.table, Note([1]))"), "couldn't be saved: is a list in it"),
        (after_facing("match.emit(Told(match.name(match.top(DUNGEON))))"), "name of a hidden card"),
        (after_facing("1 / 0"), "flaw.flaw of the plugin flaw"),
        ("rules.stat('next', lambda match: value(match, match.top(DUNGEON)))", "stats in seat 1's view"),
        ("rules.fact('next', lambda match, _: match.name(match.top(DUNGEON)))", "facts in seat 1's view"),
        ("rules.veto(Avoid, lambda match, _: match.name(match.top(DUNGEON)), name='v')", "moves give a hidden card"),
        ("rules.remove('scoundrel.offer_cards')", "stalled"),
    ],
)
def test_a_flawed_mod_is_caught(tmp_path, wiring, complaint):
    mod = write_files(tmp_path / "flaw", {"plugin.toml": 'id = "flaw"', "__init__.py": MOD.format(wiring)})
    with pytest.raises(Nonconformance, match=complaint):
        check_conformance("scoundrel", ["flaw"], registry=registry_with(mod))


@pytest.mark.parametrize(
    ("wiring", "complaint"),
    [
        (after_facing("match.set(match.table, Note(tuple(map(len, {'ox', 'elk'}))))"), r"another match.*after: \w+"),
        (
            "rules.offer(lambda m, _: [Fight(c) for _, c in {(m.name(c), c) for c in m.cards(ROOM)}], name='again')",
            "offered in another order.*before the first move",
        ),
    ],
)
def test_a_mod_that_goes_through_a_set_is_caught(tmp_path, wiring, complaint):
    mod = write_files(tmp_path / "flaw", {"plugin.toml": 'id = "flaw"', "__init__.py": MOD.format(wiring)})
    registry = registry_with(mod)
    faults = [finding.fault for finding in check(registry, registry.plugin("flaw")) if finding.fault]
    assert len(faults) == 1 and re.search(complaint, faults[0]), faults


@pytest.mark.parametrize("game", [source.package for source in installed_sources()])
def test_a_seed_gives_one_match_in_every_run(game):
    check_across_runs(REGISTRY, game, [mod.id for mod in REGISTRY.mods_for(game)][:1], 100)


def test_a_scene_that_covers_a_move_is_caught(tmp_path):
    files = {
        "plugin.toml": 'id = "lid"',
        "table.toml": """
            extends = "res://scoundrel/scenes/table.toml"
            node.Lid = { type = "Panel", size = [240, 720], catches_pointer = true }
        """,
        "__init__.py": """
            from cardwright import hookimpl
            @hookimpl
            def cardwright_scenes(scenes):
                scenes.table("scoundrel", "table.toml")
        """,
    }
    with pytest.raises(Nonconformance, match="'avoid' is offered, but can't be made on the table"):
        check_conformance("scoundrel", ["lid"], registry=registry_with(write_files(tmp_path / "lid", files)))


@pytest.mark.parametrize("game", [game.id for game in REGISTRY.games.values() if game.seats])
def test_a_playout_takes_its_short_cuts_to_the_same_match(game):
    ruleset, dice = REGISTRY.ruleset(game), random.Random(1)
    for seed in range(3):
        played, hurried = Match.start(ruleset, seed=seed), Match.start(ruleset, seed=seed, checked=False)
        for _ in range(40):
            assert hurried.snapshot() == played.snapshot()
            if played.result:
                break
            text, move = dice.choice(list(played.spellings().items()))
            played.play(text)
            with hurried.guarded():
                hurried.advance(move)
