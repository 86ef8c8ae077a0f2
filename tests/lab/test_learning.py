"""`train`, and the practice that makes a comparison fair."""

import json
import shutil
import signal
import subprocess
import sys
import time

import pytest

from cardwright.lab.learning.fitting import Fitter
from cardwright.lab.matches.selfplay import SelfPlay
from cardwright.loading.experts import read_weights
from lab.tools import timeless
from support import ROOT, cardwright, registry_with, write_files

# Saving wins the match, but the game's evaluation is all for spending.
THRIFT = """
from cardwright import *

rules = new_game(options=(Option("unit", 1, "What a coin counts as."), Option("saving", True, "Whether it wins.")))

@component
class Purse:
    coins: int = 0
    days: int = 0

@move
class Keep:
    coins: int

def purse(match):
    return match.get(match.table, Purse)

rules.on(Setup, lambda match, _: match.set(match.table, Purse()), name="start")
rules.offer(lambda match, _: [Keep(0), Keep(1), Keep(2)], name="choices")
rules.evaluate(lambda match, _: -purse(match).coins, name="wasteful")

@rules.on(Keep)
def keep(match, move):
    unit, luck = match.options["unit"], match.chance("luck").between(0, 1)
    match.set(match.table, Purse(purse(match).coins + unit * (move.coins + luck), purse(match).days + 1))
    if purse(match).days == 6:
        saved = match.chance("end").between(1, 20) <= purse(match).coins / unit
        match.finish([1] * (saved == match.options["saving"]))
"""
IDLE = """
from cardwright import Option, hookimpl

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").option(Option("on", False, "Nothing reads it."))
"""


@pytest.fixture
def thrift(home):
    return write_files(home / "mods" / "thrift", {"plugin.toml": 'id = "thrift"', "__init__.py": THRIFT})


def data(*arguments):
    done = cardwright(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return timeless(done.stdout)


def trained(thrift, minutes=0.12):
    """A slow machine starts again with more time."""
    if (told := data("train", "thrift", "--minutes", minutes, "--steps", "30"))["matches"] >= 2000:
        return told
    shutil.rmtree(thrift / "experts", ignore_errors=True)
    return trained(thrift, 2 * minutes)


def test_training_beats_a_wrong_evaluation_and_its_weights_serve_every_later_command(thrift):
    before = data("sim", "thrift", "--games", "100", "--practice", "0")
    told = trained(thrift)
    assert (told["kept"], told["weights"]) == (True, str(thrift / "experts" / "thrift.json"))
    after = data("sim", "thrift", "--games", "100")
    assert (after["seats"][0]["bot"], after["practice"]) == ("expert", 0)
    assert before["seats"][0]["win_rate"] < 0.45 < 0.6 < after["seats"][0]["win_rate"]
    assert after["numbers"]["keep"]["median"] == 2

    same = data("compare", "thrift", "--with", "unit=2", "--games", "100", "--practice", "12000")
    assert (same["change"][0]["gained"], same["change"][0]["lost"], same["after"]["practice"]) == (0, 0, 12000)
    assert [level["bot"] for level in same["levels"]] == ["expert", "casual"] and not same["levels_disagree"]

    (thrift / "__init__.py").write_text(THRIFT.replace("saved ==", "saved !="))
    stale = data("sim", "thrift", "--games", "100", "--practice", "0")
    adapted = data("sim", "thrift", "--games", "100", "--practice", "150000")
    assert stale["seats"][0]["win_rate"] < 0.45 < 0.6 < adapted["seats"][0]["win_rate"]


@pytest.mark.long
def test_a_mod_that_only_ships_weights_is_found_to_change_nothing(thrift, home):
    coach = write_files(home / "mods" / "coach", {"plugin.toml": 'id = "coach"\nrequires = { thrift = "*" }'})
    trained(thrift)
    (thrift / "experts").rename(coach / "experts")
    same = data("compare", "thrift", "--with-mod", "coach", "--games", "30", "--practice", "0")
    assert (same["change"][0]["gained"], same["change"][0]["lost"]) == (0, 0)


def test_weights_that_lose_their_trial_are_not_kept(thrift):
    (thrift / "__init__.py").write_text(THRIFT.replace('saved == match.options["saving"]', "False"))
    told = data("train", "thrift", "--minutes", "0.01", "--steps", "10")
    assert (told["kept"], told["trial"]["wins"]) == (False, 0) and not (thrift / "experts").exists()


@pytest.mark.long
def test_practice_gives_the_same_figures_for_any_number_of_jobs_and_is_cached(thrift, home):
    command = ("sim", "thrift", "--games", "30", "--practice", "19000")
    others = set((folder := home / "cache" / "practice").glob("*.json"))  # the tests share one cache
    first = data(*command, "--jobs", "1")
    (cached,) = set(folder.glob("*.json")) - others
    weights, stamp = read_weights(cached), cached.stat().st_mtime_ns
    assert (data(*command, "--jobs", "2"), cached.stat().st_mtime_ns) == (first, stamp)
    cached.write_text("{")
    assert (data(*command, "--jobs", "2"), read_weights(cached)) == (first, weights)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
@pytest.mark.long
def test_stopped_training_goes_on_from_where_it_was(thrift, home):
    command = [sys.executable, "-m", "cardwright", "train", "thrift", "--json", "--minutes", "5", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while (line := process.stderr.readline()).startswith("0 matches"):
            time.sleep(0.1)
        assert "matches of self-play" in line
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert (process.returncode, stopped["interrupted"], stopped["kept"]) == (130, True, False)
    (checkpoint,) = (home / "training").glob("*.json")
    assert read_weights(checkpoint).matches == stopped["matches"] > 0
    assert data("train", "thrift", "--minutes", "0.01", "--steps", "10")["resumed"]


def test_rules_that_fail_stop_training_with_their_fault(thrift):
    (thrift / "__init__.py").write_text(THRIFT.replace("purse(match).days == 6", "1 / (3 - purse(match).days) > 9"))
    done = cardwright("train", "thrift", "--minutes", "0.1")
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr and "thrift.keep" in done.stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--minutes 0", "more than 0"),
        ("--minutes nan", "more than 0"),
        ("--steps -1", "0 to"),
        ("--out a.txt", ".json"),
    ],
)
def test_wrong_calls(flags, told):
    done = cardwright("train", "scoundrel", *flags.split())
    assert done.returncode == 2 and told in done.stderr


def test_an_option_that_changes_nothing_in_play_changes_nothing_that_is_learnt(tmp_path):
    idle = write_files(
        tmp_path / "idle", {"plugin.toml": 'id = "idle"\nrequires = { scoundrel = "*" }', "__init__.py": IDLE}
    )
    ruleset = (registry := registry_with(idle)).ruleset("scoundrel", ("idle",))
    start = registry.bots(ruleset)["expert"].judge.weights
    learnt = []
    for options in ({}, {"idle.on": True}):
        play = SelfPlay(start, lambda: None)
        for seed in range(8):
            play.play(ruleset, seed, options)
        (fitter := Fitter(start, sparing=True)).learn([play.lesson()] * 3)
        learnt.append(fitter.weights().features)
    assert learnt[0] == learnt[1] != start.features


def test_in_a_game_with_opponents_some_matches_are_against_greedy_and_teach_only_the_learners_seat():
    ruleset = (registry := registry_with(ROOT / "mods" / "golf")).ruleset("golf")
    play = SelfPlay(registry.bots(ruleset)["expert"].judge.weights, lambda: None)
    for seed in range(12):
        play.play(ruleset, seed, {})
    assert 12 < len(play.lesson().results) < 24
