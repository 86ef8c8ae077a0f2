"""What a study says of skill, of cards and of numbers, and how many deals it plays."""

from dataclasses import replace

import pytest

from cardwright.lab.reports.html_page import write_report
from cardwright.lab.reports.json_data import study_data
from cardwright.lab.results.intervals import apart
from cardwright.lab.results.levels import add_levels
from cardwright.lab.results.study import Study
from lab.tools import Inline, data_of, plan_of, small_registry, study_of
from support import write_files

TIGHTROPE = """
from cardwright import *

rules = new_game(options=(Option("length", 1, "How many steps must all be careful."),))

@component
class Along:
    steps: int

@move
class Step:
    how: str

rules.on(Setup, lambda match, _: match.set(match.table, Along(0)), name="start")
rules.offer(lambda match, _: [Step("careful"), Step("rash")], name="steps")
rules.evaluate(lambda match, _: match.get(match.table, Along).steps, name="along")

@rules.on(Step)
def step(match, move):
    match.set(match.table, Along(steps := match.get(match.table, Along).steps + 1))
    if move.how == "rash" or steps == match.options["length"]:
        match.finish([1] * (move.how == "careful"))
"""
LUCKY = """
from cardwright import *

rules = new_game()

@move
class Show:
    card: Card
    stake: int

@rules.on(Setup)
def deal(match, _):
    match.add_zone("stock", kind="stock")
    match.add_zone("hand", owner=1)
    for name in ("charm", "stone", "twig", "leaf"):
        match.add_card("stock", name)
    match.shuffle("stock")
    match.deal("stock", "hand", 2)

rules.offer(lambda match, _: [Show(card, stake) for card in match.cards("hand") for stake in (2, 4)], name="shows")
rules.on(Show, lambda match, _: match.finish([1] * ("charm" in map(match.name, match.cards("hand")))), name="end")
"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder, codes = tmp_path_factory.mktemp("games"), {"tightrope": TIGHTROPE, "lucky": LUCKY}
    files = {name: {"plugin.toml": f'id = "{name}"', "__init__.py": code} for name, code in codes.items()}
    return small_registry(*(write_files(folder / name, own) for name, own in files.items()))


def compared(registry, game, games, **details):
    study = study_of(registry, game, games, seats="expert", **details)
    add_levels(study, lambda plan: Inline(registry, plan), lambda: True)
    return study


def test_a_change_that_only_slips_feel_makes_the_levels_disagree(games, tmp_path):
    study = compared(games, "tightrope", 60, change={"length": [25]})
    data = study_data(study)
    expert, casual = (level["change"][0]["win_rate"] for level in data["levels"])
    assert (expert, casual < -0.5, data["levels_disagree"], data["too_weak"]) == (0, True, True, False)
    write_report(study, tmp_path / "r.html")
    assert "The levels of skill disagree: for a casual player" in (tmp_path / "r.html").read_text()


def test_a_change_of_luck_is_the_same_at_each_level(games):
    data = study_data(compared(games, "odds", 25, change={"percent": [80]}))
    assert data["levels"][0]["change"] == data["levels"][1]["change"] and not data["levels_disagree"]


def test_a_bot_that_hardly_wins_or_is_no_better_than_chance_is_too_weak(games):
    assert study_data(compared(games, "odds", 20, options={"percent": 0}, change={"percent": [1]}))["too_weak"]
    assert not study_data(compared(games, "duel", 4, change={"edge": [60]}))["too_weak"]
    study = compared(games, "duel", 4, change={"edge": [60]})
    study.against_random = study_of(games, "duel", 40, rotate=True).tallies[0]
    assert "against random play" in study_data(study)["skill"][-1]


def test_a_cards_effect_and_a_numbers_spread(games):
    data = data_of(games, "lucky", 200)
    effects = data["card_effects"]
    assert effects["charm"]["win_rate"] == 1
    assert effects["twig"]["ci95"][0] < -1 / 3 < effects["twig"]["ci95"][1] < 0
    stakes = data["numbers"]["show"]
    assert (stakes["min"], stakes["max"], sum(count for _, count in stakes["counts"])) == (2, 4, 200)


def test_newcombes_own_example():
    assert apart(56, 70, 48, 80) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    assert apart(0, 0, 1, 2) is None


def test_slow_matches_are_cut_to_a_round_number(games):
    class Slow(Inline):
        def play(self, playouts, number):
            return super().play(playouts, number)._replace(seconds=2e-8)

    plan = replace(plan_of(games, "odds", 1000), within=1.1e-6)
    (study := Study(games, plan)).run(Slow(games, plan))
    assert (study.played, study.cut_short) == (50, False)
