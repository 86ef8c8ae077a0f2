import threading
from concurrent.futures import Future
from pathlib import Path

import pytest

from cardwright import CardwrightError
from cardwright.lab.matches.outcome import Outcome
from cardwright.lab.results.study import Study
from cardwright.lab.workers.batch import Batch, LocalCrew
from cardwright.lab.workers.worker import Briefing
from cardwright.play.replay import Replay
from lab.tools import data_of, plan_of, small_registry
from support import write_files


def troubled(kind):
    return {"mods": ["trouble"], "options": {"trouble.kind": kind}}


def test_results_are_the_same_for_any_number_of_jobs(toys, tmp_path):
    details = troubled("raise") | {"change": {"percent": [50]}}
    results = [data_of(toys, "odds", 150, jobs=jobs, csv=tmp_path / f"{jobs}.csv", **details) for jobs in (0, 1, 3)]
    assert results[0] == results[1] == results[2]
    assert len({(tmp_path / f"{jobs}.csv").read_text() for jobs in (0, 1, 3)}) == 1


def test_a_worker_that_dies_loses_no_match(toys, home):
    data = data_of(toys, "odds", 40, jobs=1, **troubled("exit_once"))
    assert (home / "died").exists()
    assert (data["errors"], data["seats"]) == (0, data_of(toys, "odds", 40)["seats"])


@pytest.mark.parametrize(
    ("kind", "counter", "why"),
    [
        ("exit", "errors", "ends the process that plays it (status 7)"),
        ("hang", "stalled", "over 0.3 seconds in misbehave"),
    ],
)
def test_a_match_that_ends_or_hangs_its_worker_is_counted_and_saved(toys, kind, counter, why):
    expected = data_of(toys, "odds", 6, **troubled("raise"))
    data = data_of(toys, "odds", 6, jobs=1, move_seconds=0.3, **troubled(kind))
    assert (data[counter], data["seats"]) == (expected["errors"], expected["seats"])
    assert len(data["replays"]) == expected["errors"] > 0
    for saved in data["replays"]:
        assert why in saved["why"]
        assert Replay.load(toys, Path(saved["path"])).length == 1


def test_a_worker_that_cant_load_the_game_says_why(tmp_path):
    mod = write_files(tmp_path / "easy", {"plugin.toml": 'id = "easy"\noptions.odds.percent = 90'})
    registry = small_registry(mod)
    (mod / "plugin.toml").write_text('id = "easy"\noptions.odds.percent = 900')
    plan = plan_of(registry, "odds", 5, mods=["easy"])
    crew = LocalCrew(Briefing.of(registry, plan), 1)
    with pytest.raises(CardwrightError, match=r"A worker can't load the game.*can't be '900'"):
        Study(registry, plan).run(crew)
    crew.close()


class FirstIsSlow:
    """Finishes every chunk at once, but for the one that holds deal 0."""

    chunk_seconds = 0

    def __init__(self):
        self.submitted, self.slow = 0, Future()

    def size(self):
        return 2

    def submit(self, numbers):
        self.submitted += len(numbers)
        if 0 in numbers:
            return self.slow
        chunk = Future()
        chunk.set_result([self.deal(number) for number in numbers])
        return chunk

    def deal(self, number):
        return (Outcome(number, number, ("random",), "finished", ""),)


def test_deals_come_in_order_and_few_wait_behind_a_slow_one():
    crew, held = FirstIsSlow(), []
    threading.Timer(0.3, lambda: (held.append(crew.submitted), crew.slow.set_result([crew.deal(0)]))).start()
    assert [deal[0].number for deal in Batch(crew, 500, lambda: True).deals()] == list(range(500))
    assert held[0] <= 64


def test_stopping_keeps_what_finished_behind_a_slow_deal():
    crew = FirstIsSlow()
    numbers = [deal[0].number for deal in Batch(crew, 9, lambda: not crew.submitted).deals()]
    assert numbers == list(range(1, crew.submitted)) != []
