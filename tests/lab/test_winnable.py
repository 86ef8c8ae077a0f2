import pytest

from cardwright import BadCall
from cardwright.lab.winnable import find_winnable
from cardwright.play.hosting.host import Host
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.session import Session
from cardwright.protocol.setup import MatchSetup
from lab.tools import small_registry
from support import play, write_files

MAZE = """
from cardwright import *

@component
class Path:
    turns: tuple[str, ...] = ()

@move
class Turn:
    way: str

def turn(match, move):
    turns = (*match.get(match.table, Path).turns, move.way)
    match.set(match.table, Path(turns))
    if len(turns) == 12:  # the expert's mistake at the third turn shows only now
        match.finish([1] if turns[2] == "right" else [])

@hookimpl
def cardwright_components(components):
    components.add(Path, Turn)

@hookimpl
def cardwright_games(games):
    games.add(Game("maze", "Maze"))

@hookimpl
def cardwright_systems(systems):
    rules = systems.of("maze")
    rules.on(Setup, lambda match, _: match.set(match.table, Path()), name="start")
    ways = lambda match: ("left", "right") if len(match.get(match.table, Path).turns) < 4 else ("on",)
    rules.offer(lambda match, _: map(Turn, ways(match)), name="ways")
    rules.on(Turn, turn)

@hookimpl
def cardwright_bots(bots):
    bots.add("maze", "expert", lambda decision: decision.legal[0])
"""


def test_backtracking_finds_a_win_that_the_expert_misses(tmp_path):
    registry = small_registry(write_files(tmp_path, {"plugin.toml": 'id = "maze"', "__init__.py": MAZE}))
    proof = find_winnable(registry, MatchSetup("maze", 5))
    assert (proof.setup.seed, proof.moves[2], len(proof.moves)) == (5, "turn right", 12)


def test_a_deal_that_cant_be_won_gives_way_to_the_next(toys):
    setup = MatchSetup("odds", 1, options={"percent": 5})
    proof = find_winnable(toys, setup)
    assert (proof.setup.seed != 1, proof.setup.options) == (True, {"percent": 5})
    assert proof == find_winnable(toys, setup) == find_winnable(toys, proof.setup)


@pytest.mark.parametrize("kind", ["raise", "stall", "endless"])
def test_the_search_ends_within_its_steps_whatever_the_rules_do(toys, kind):
    setup = MatchSetup("odds", 1, options={"trouble.kind": kind, "trouble.percent": 100}, mods=("trouble",))
    spent = []
    assert find_winnable(toys, setup, 3000, spent.append) is None
    assert 2800 < spent[-1] <= 3000


def test_only_solo_games_are_searched(toys):
    with pytest.raises(BadCall, match="this match has 2 seats"):
        find_winnable(toys, MatchSetup("duel"))


@pytest.mark.parametrize("game", ["scoundrel", "match3_solitaire"])
def test_a_proof_wins_a_real_game(registry, game):
    proof = find_winnable(registry, MatchSetup(game, 3))
    assert play(Session.start(registry, proof.setup), *proof.moves).match.result.winners == (1,)
    assert ReplayHost.of_the_win(Host.start(registry, proof.setup, proof.moves)).replay.length == len(proof.moves)
