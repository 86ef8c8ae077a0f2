import math
import random
import statistics

import pytest

from cardwright.lab.results.intervals import Mean, Spread, paired_proportions, proportion, student
from cardwright.loading.files import folders
from lab.tools import data_of, small_registry


def test_wilsons_interval_has_its_published_values():
    assert proportion(81, 263) == pytest.approx((81 / 263, 0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert proportion(29, 29) == pytest.approx((1, 0.8830, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (3, 3.182), (5, 2.571), (30, 2.042), (9999, 1.960)]
)
def test_students_quantiles(freedom, t):
    assert student(0.975, freedom) == pytest.approx(t, rel=2e-3)


@pytest.mark.parametrize(("odds", "trials"), [(0.02, 200), (0.3, 50), (0.5, 400), (0.9, 100)])
def test_a_rates_exact_coverage(odds, trials):
    covering = (hits for hits in range(trials + 1) if (rate := proportion(hits, trials)).low <= odds <= rate.high)
    coverage = sum(math.comb(trials, hits) * odds**hits * (1 - odds) ** (trials - hits) for hits in covering)
    assert 0.93 < coverage < 0.97


@pytest.mark.parametrize(("up", "down"), [(0.2, 0.05), (0.1, 0), (0.15, 0.15), (0.03, 0.02)])
def test_a_paired_differences_exact_coverage(up, down):
    pairs, coverage = 100, 0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            _, low, high = paired_proportions(gained, lost, pairs)
            ways = math.comb(pairs, gained) * math.comb(pairs - gained, lost)
            chance = ways * up**gained * down**lost * (1 - up - down) ** (pairs - gained - lost)
            coverage += chance * (low <= up - down <= high)
    assert 0.93 < coverage < 0.99


def test_a_mean_keeps_its_precision_far_from_zero():
    values, mean = [1e9 + value for value in (4, 7, 13, 16, 2, 9)], Mean()
    for value in values:
        mean.add(value)
    reach = 2.571 * statistics.stdev(values) / math.sqrt(6)
    assert [edge - 1e9 for edge in mean.estimate()] == pytest.approx([8.5, 8.5 - reach, 8.5 + reach], abs=0.01)


def test_a_spread_stays_small_and_close():
    spread, chance = Spread(), random.Random(1)
    for _ in range(20_000):
        spread.add(chance.uniform(-500, 1500))
    assert len(spread.counts) <= 1000
    assert (spread.counts.total(), spread.quantile(0.5)) == (20_000, pytest.approx(500, abs=25))


def test_coverage_on_a_game_of_known_odds(toys):
    """Wins rise from 30% to 50%, and the score is a roll of 1 to 100."""
    covered = [0, 0, 0]
    for seed in range(60):
        data = data_of(toys, "odds", 25, seed=seed, change={"percent": [50]})
        seat = data["before"]["seats"][0]
        known = ((seat["ci95"], 0.3), (seat["score_ci95"], 50.5), (data["change"][0]["ci95"], 0.2))
        covered = [count + (low <= truth <= high) for count, ((low, high), truth) in zip(covered, known, strict=True)]
    assert min(covered) >= 53  # true intervals fall short of this about once in a hundred
    assert sum(covered) < 180


def test_leducs_value_under_random_play():
    first, second = data_of(small_registry(folders.engine_data() / "mods" / "leduc"), "leduc", 12_000)["seats"]
    low, high = first["score_ci95"]
    assert low < -0.078125 < high < low + 0.17
    assert first["mean_score"] == -second["mean_score"]
