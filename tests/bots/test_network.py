"""Reading positions, and the weights that judge them."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardwright import Chance, Match
from cardwright.bots.judging.judges import LearntJudge
from cardwright.bots.judging.network import FORMAT, SCALE, Network, Weights
from cardwright.bots.judging.reader import HASH_BITS, Reader
from cardwright.bots.judging.traits import ONE, features_of
from cardwright.errors import BadFile
from cardwright.loading.experts import read_weights
from cardwright.loading.registry import Registry
from cardwright.rules.views.redeal import redeal
from support import ROOT, cardwright, write_files

examples = settings(derandomize=True, max_examples=100, deadline=None, database=None)
rows = st.tuples(*[st.integers(-(2**15), 2**15 - 1)] * 4)
SHIPPED = sorted([*ROOT.glob("plugins/*/experts/*.json"), *ROOT.glob("mods/*/experts/*.json")])


@examples
@given(rows, rows, rows, st.integers(-2000, 2000))
def test_the_packed_sum_is_the_plain_one(bias, flag, slope, value):
    network = Network(Weights(FORMAT, bias, {"x flag": flag, "x n": slope}))
    amount = max(-1000, min(value, 1000))
    units = [max(0, ONE * b + ONE * f + amount * s) for b, f, s in zip(bias, flag, slope, strict=True)]
    level = (sum(units[:2]) - sum(units[2:])) / (SCALE * ONE)
    total = (network.encode("x", [("flag", None), ("n", value)]) << HASH_BITS) + 12345
    assert network.worth(total) == 0.5 + 0.5 * level / math.sqrt(4 + level * level)


@examples
@given(rows, st.dictionaries(st.text(), rows))
def test_weights_come_back_from_their_file(bias, features):
    weights = Weights(FORMAT, bias, features, game='"features":{}')
    assert Weights.from_bytes(weights.to_bytes(), "") == weights


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"", "holds no expert's weights"),
        (b'{"format": 9}', "newer Cardwright"),
        (b'{"format": 1, "bias": [0, 0], "features": {"a": [1]}}', "'a' has 1 weights, not 2"),
        (b'{"format": 1, "bias": [0, 99999], "features": {}}', r"bias\[1\]"),
        (b"[" * 100_000, "holds no expert's weights"),
    ],
    ids=range(5),
)
def test_a_file_that_holds_no_weights_is_named(tmp_path, content, told):
    (path := tmp_path / "odd.json").write_bytes(content)
    with pytest.raises(BadFile, match=f"odd.json.*{told}"):
        read_weights(path)


def test_a_mods_broken_weights_are_named_by_check_and_in_play(home):
    manifest = 'id = "odd"\noptions.scoundrel.max_health = 21'
    write_files(home / "mods" / "odd", {"plugin.toml": manifest, "experts/scoundrel.json": "{"})
    for command in (("check", "odd"), ("run", "scoundrel", "--mod", "odd", "--seats", "expert")):
        done = cardwright(*command)
        assert done.returncode and "scoundrel.json holds no" in " ".join((done.stdout + done.stderr).split())
        assert "Traceback" not in done.stderr


def test_numbers_that_are_no_numbers_give_no_features():
    assert list(features_of("x", [("a", math.nan), ("b", 0)], {})) == []
    assert next(features_of("x", [("a", math.inf)], {})) == ("x a", 1000)
    assert list(features_of("x", [("a", 4)], {"a": 2})) == list(features_of("x", [("a", 2)], {}))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_a_position_reads_alike_after_any_other_and_on_any_redeal(path):
    ruleset, judge, chance = Registry.discover().ruleset(path.stem), LearntJudge(read_weights(path)), Chance(1)
    match = Match.start(ruleset, seed=1)
    for _ in range(25):
        if not (seat := match.to_move):
            break
        total = judge.reader(match, seat).read(match).total
        assert total == Reader(match, seat, judge._encode).read(match).total
        other = judge.reader(match, seat).read(redeal(match, seat, chance, Match)).total
        assert total >> HASH_BITS == other >> HASH_BITS
        match.advance(chance.choice(match.moves()))
    assert judge.weights.game == path.stem and judge.weights.options


def test_positions_that_differ_by_two_cards_changing_places_are_told_apart():
    match = Match.start(Registry.discover().ruleset("match3_solitaire"), seed=1)
    cards = [card for zone in match.world.zones for card in match.cards(zone) if match.sees(1, card)]
    reader, totals = Reader(match, 1, None), []
    for pair in combinations(cards, 2):
        (swapped := match.copy()).swap(*pair)
        totals.append(reader.read(swapped).total)
    assert len({*totals, reader.read(match).total}) == len(totals) + 1 > 100


def test_an_expert_plays_alike_whatever_the_hash_seed():
    command = ("run", "match3_solitaire", "--seats", "expert", "--seed", "2", "--json")
    assert len({cardwright(*command, PYTHONHASHSEED=seed).stdout for seed in "123"} - {""}) == 1


def test_playing_by_weights_needs_no_numpy():
    done = cardwright("run", "scoundrel", "--seats", "expert", "--seed", "1", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0 and "judging.network" in done.stderr and "numpy" not in done.stderr
