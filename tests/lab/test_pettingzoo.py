import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from cardwright import BadCall, CardwrightError, Chance, Match, PluginFault, Refused, lab
from cardwright.loading.discovery.sources import folder_sources
from cardwright.loading.files import folders
from cardwright.rules.views.redeal import redeal
from lab.tools import small_registry
from support import registry_with, start, write_files

REGISTRY = registry_with(*(source.folder for source in folder_sources([folders.engine_data() / "mods"])))
DECLARING = """
from cardwright import hookimpl
from cardwright.lab import declare_actions, declare_observation
from cardwright_mods.odds import steps

def paces(match):
    yield from {}

def progress(match, seat):
    yield from {}

@hookimpl
def cardwright_systems(systems):
    declare_actions(systems.of("odds"), paces)
    declare_observation(systems.of("odds"), progress)
"""


def declaring(tmp_path, actions, observation, **details):
    files = {"plugin.toml": 'id = "told"\nrequires.odds = "*"', "__init__.py": DECLARING.format(actions, observation)}
    env = lab.env("odds", ["told"], registry=small_registry(write_files(tmp_path / "told", files)), **details)
    env.reset(seed=1)
    return env


def finish(env, choose=min):
    earned = {}
    for agent in env.agent_iter():
        _, earned[agent], terminated, truncated, _ = env.last()
        env.step(None if terminated or truncated else choose(env.moves))
    return earned, terminated


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo", "error:.*max_actions")
@pytest.mark.parametrize("game", [game.id for game in REGISTRY.games.values() if game.seats])
def test_pettingzoos_own_tests(game):
    def make():
        return lab.env(game, registry=REGISTRY, max_moves=40)

    api_test(make(), num_cycles=50)
    seed_test(make, num_cycles=50)


@pytest.mark.parametrize("game", [game.id for game in REGISTRY.games.values() if game.seats])
def test_no_observation_changes_with_what_its_seat_doesnt_know(game):
    env, chance = lab.env(game, registry=REGISTRY), Chance(game)
    for seed in range(2):
        env.reset(seed=seed)
        for _ in range(5):
            assert leaks(env, chance) == []
            if env.moves:
                env.step(chance.choice(list(env.moves)))


def leaks(env, chance):
    """The agents that observe something else in a re-deal."""
    match, found = env.match, []
    for seat, agent in enumerate(env.possible_agents, 1):
        with redeal(match, seat, chance, Match) as other:
            found += [agent] * (not np.array_equal(env.observation_of(other, seat), env.observe(agent)["observation"]))
    return found


def test_an_observation_that_peeks_would_be_caught(tmp_path):
    peek = (
        DECLARING.format("[]", "[match.top('dungeon')]")
        .replace('"odds"', '"scoundrel"')
        .replace("from cardwright_mods", "#")
    )
    mod = write_files(tmp_path / "peek", {"plugin.toml": 'id = "peek"', "__init__.py": peek})
    env = lab.env("scoundrel", ["peek"], registry=registry_with(mod))
    env.reset(seed=1)
    assert leaks(env, Chance(1)) == ["seat_1"]


def test_a_fault_is_named_and_ends_the_match(toys):
    env = lab.env("odds", ["trouble"], options={"trouble.percent": 100}, registry=toys)
    env.reset()
    with pytest.raises(PluginFault, match=r"trouble\.misbehave"):
        finish(env)
    with pytest.raises(BadCall, match="Call reset"):
        env.step(0)


def test_a_seed_deals_as_the_command_does_and_fixes_later_episodes():
    env, openings, observed = lab.env("scoundrel", registry=REGISTRY), [], set()
    for seed in (4, None, 4, None):
        env.reset(seed=seed)
        openings.append(list(env.moves.values()))
        observed.add(env.last()[0]["observation"].tobytes())
    assert len(observed) == 2
    assert openings[0] == list(start(REGISTRY, seed=4).match.legal())
    assert openings[0] == openings[2] != openings[1] == openings[3]
    assert list(np.flatnonzero(env.last()[0]["action_mask"])) == list(range(len(openings[3])))


def test_an_agent_sees_its_own_card_and_not_the_others():
    env, seen = lab.env("leduc", registry=REGISTRY, render_mode="ansi"), {}
    for seed in range(25):
        env.reset(seed=seed)
        seen.setdefault(env.render(), set()).add(env.observe("seat_1")["observation"].tobytes())
        assert not env.observe("seat_2")["action_mask"].any()
    assert [len(alike) for alike in seen.values()] == [1] * 6
    assert len(set.union(*seen.values())) == 3  # suits don't count in Leduc


@pytest.mark.parametrize(
    ("game", "details", "earned", "terminated"),
    [
        ("odds", {"options": {"percent": 0}}, [-1], True),
        ("odds", {"max_moves": 2}, [0], False),
        ("odds", {"mods": ["trouble"], "options": {"trouble.kind": "stall", "trouble.percent": 100}}, [0], False),
        ("duel", {"options": {"edge": 0}}, [-1, 1], True),
        ("duel", {"options": {"ties": "drawn"}}, [0, 0], True),
        ("duel", {"options": {"ties": "shared", "players": 3}}, [1, 1, 1], True),
        ("duel", {"reward": "score"}, [2, 2], True),
    ],
)
def test_rewards_and_endings(toys, game, details, earned, terminated):
    env = lab.env(game, registry=toys, **details)
    env.reset(seed=1)
    assert finish(env, max) == (dict(zip(env.possible_agents, earned, strict=True)), terminated)


def test_declared_actions_keep_their_numbers(tmp_path):
    env = declaring(tmp_path, "['rest', 'STEP fast']", "[steps(match), 7]", max_actions=2)
    assert env.moves == {1: "step fast", 2: "step slow"}
    env.step(np.int64(1))
    assert {key: list(part) for key, part in env.last()[0].items()} == {
        "observation": [1, 7],
        "action_mask": [0, 1, 1, 0],
    }


def test_an_observation_that_changes_length_is_named(tmp_path):
    env = declaring(tmp_path, "[]", "range(steps(match) + 1)")
    env.step(0)
    with pytest.raises(PluginFault, match="has 2 numbers now, and had 1"):
        env.last()


def test_moves_past_the_cap_are_warned_of(toys):
    env = lab.env("odds", registry=toys, max_actions=1)
    with pytest.warns(UserWarning, match="higher max_actions"):
        env.reset()
    assert env.moves == {0: "step slow"}


def test_wrong_calls_change_nothing(toys):
    env = lab.env("odds", registry=toys)
    with pytest.raises(BadCall, match="Call reset"):
        env.step(0)
    env.reset()
    before = env.last()[0]["observation"]
    with pytest.raises(Refused, match=r"allows: \[0, 1\]"):
        env.step(2)
    assert (env.last()[0]["observation"] == before).all()
    with pytest.raises(BadCall, match="Did you mean 'score'"):
        lab.env("odds", registry=toys, reward="scores")


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(CardwrightError, match=r'pip install "cardwright\[pettingzoo\]"'):
        lab.env("scoundrel")
