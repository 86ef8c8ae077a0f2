import gc
import tracemalloc
from pathlib import Path

import pytest

from cardwright import BadCall, PluginFault
from cardwright.lab.matches.outcome import Outcome
from cardwright.lab.matches.playout import Playouts
from cardwright.lab.results.highlights import MOST_TROUBLES
from cardwright.lab.results.study import Study
from cardwright.play.replay import Replay
from cardwright.play.saving import saves
from cardwright.play.session import Session
from lab.tools import data_of, plan_of, study_of
from support import registry_with, write_files


def troubled(kind, percent=25):
    return {"mods": ["trouble"], "options": {"trouble.kind": kind, "trouble.percent": percent}}


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        ("scoundrel", "greedy"),
        ("shed", "greedy,random"),
        ("crosses", "random"),
        ("aethelgard", "random"),
        ("ravenstorm", "random"),
    ],
)
def test_a_match_is_played_as_run_plays_it(registry, game, seats):
    plan = plan_of(registry, game, 2, seats=seats, seed=7, rotate=True)
    assert plan.setup(0, 0).seed == 7
    for number in range(2):
        outcome = Playouts(registry, plan, 0).play(number, 500, int)
        session = Session.start(registry, plan.setup(number, 0))
        while session.bot_to_move:
            session.play(session.bot_move())
        assert outcome.moves == tuple(entry.text for entry in session.history.entries)
        assert (outcome.winners, outcome.scores) == (session.match.result.winners, session.match.result.scores)


def test_neighbouring_seeds_share_no_deals(toys):
    first, second = ({plan_of(toys, "odds", 1, seed=seed).setup(n, 0).seed for n in range(200)} for seed in (1, 2))
    assert len(first | second) == 400


def test_a_solo_batch(toys):
    data = data_of(toys, "odds", 100, seats="")
    [seat], wins = data["seats"], data["seats"][0]["wins"]
    assert [data[key] for key in ("games", "draws", "stalled", "errors", "decisions")] == [100, 0, 0, 0, 300]
    assert (seat["bot"], seat["win_rate"], data["length"]["median"]) == ("expert", wins / 100, 3)
    assert data["losses"]["endings"] == {"Unlucky.": 100 - wins}
    assert data["stats"]["steps"]["lost"]["course"][::10] == [0, 2, 3]
    assert data["moves"] == {"step": {"offered": 300, "chosen": 300, "won": 3 * wins}}
    assert {name: use["offered"] for name, use in data["choices"].items()} == {"step slow": 300, "step fast": 300}


def test_cards_and_stats_go_with_the_seat_that_won(toys):
    data = data_of(toys, "duel", 10, seats="meek,bold")
    assert data["cards"] == {
        "Strong": {"offered": 20, "chosen": 10, "won": 10},
        "Weak": {"offered": 20, "chosen": 10, "won": 0},
    }
    assert [data["stats"]["shown"][side]["final"]["mean"] for side in ("won", "lost")] == [2, 1]
    assert data["findings"][:2] == [
        "Seat 2 (bold) has the advantage: it wins 100%, against 0% for the other.",
        "Add --rotate to tell a seat's advantage from its bot's.",
    ]


def test_rotating_tells_a_bots_strength_from_a_seats(toys):
    data = data_of(toys, "duel", 30, seats="meek,bold,meek", options={"players": 3}, rotate=True)
    assert [(seat["bot"], seat["wins"]) for seat in data["seats"]] == [("meek/bold", 10)] * 3
    assert [(bot["bot"], bot["wins"]) for bot in data["bots"]] == [("meek", 0), ("bold", 30), ("meek", 0)]
    assert data["findings"][0].startswith("The bold bot has the advantage")
    assert data["findings"][1].startswith("No seat shows an advantage")


@pytest.mark.parametrize(("edge", "finding"), [(80, "Seat 1 has the"), (50, "No seat shows"), (20, "Seat 2 has the")])
def test_a_seats_advantage(toys, edge, finding):
    assert data_of(toys, "duel", 100, seats="bold", options={"edge": edge})["findings"][0].startswith(finding)


@pytest.mark.parametrize(("ties", "expected"), [("drawn", (8, 0, [0, 0])), ("shared", (0, 8, [8, 8]))])
def test_draws_and_shared_wins(toys, ties, expected):
    data = data_of(toys, "duel", 8, seats="bold", options={"ties": ties})
    assert (data["draws"], data["shared_wins"], [seat["wins"] for seat in data["seats"]]) == expected


@pytest.mark.parametrize(
    ("kind", "counter", "moves", "why"),
    [
        ("raise", "errors", 1, "trouble.misbehave of the plugin trouble failed"),
        ("stall", "stalled", 1, "offer no move"),
        ("endless", "stalled", 30, "not over after 30 moves"),
    ],
)
def test_a_match_that_goes_wrong_is_counted_and_saved(toys, kind, counter, moves, why):
    data = data_of(toys, "odds", 20, max_moves=30, **troubled(kind))
    assert (data["games"], data[counter], data["stalled"] + data["errors"]) == (20, len(data["replays"]), data[counter])
    assert 0 < data[counter] < 20
    for saved in data["replays"]:
        replay = Replay.load(toys, Path(saved["path"]))
        assert (replay.length, replay.ends_as_saved, replay.setup.seed) == (moves, True, saved["seed"])
        assert why in saved["why"]


def test_continuing_a_failed_match_meets_its_fault(toys):
    session = saves.load(toys, study_of(toys, "odds", 1, **troubled("raise", 100)).highlights.saved[0].path)
    with pytest.raises(PluginFault, match="out of luck"):
        session.play(session.bot_move())


def test_a_batch_in_which_nothing_finishes(toys):
    data = data_of(toys, "odds", MOST_TROUBLES + 5, **troubled("bad_setup", 100))
    assert (data["errors"], data["seats"][0]["mean_score"], data["length"]) == (MOST_TROUBLES + 5, None, None)
    assert [saved["path"] for saved in data["replays"]] == [None] * MOST_TROUBLES


def test_a_file_in_a_replays_place_is_left_alone(toys, tmp_path):
    (tmp_path / "error-1.json").write_text("mine")
    study = study_of(toys, "odds", 2, replays=tmp_path, **troubled("raise", 100))
    assert [saved.path for saved in study.highlights.saved] == [None, tmp_path / "error-2.json"]
    assert ((tmp_path / "error-1.json").read_text(), "is not a replay" in study.highlights.complaint) == ("mine", True)


def test_memory_stays_flat_even_when_every_match_has_new_names_and_numbers(toys):
    study = Study(toys, plan_of(toys, "odds", 1))

    def held_after(numbers):
        for n in numbers:
            uses, stats = ((("card", f"card {n}"), 1, 1, 0),), (("steps", (n / 7,) * 21),)
            study.add((Outcome(n, n, ("random",), "finished", f"end {n}", ("step",), (), (n / 3,), stats, uses),))
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(range(2500)), held_after(range(2500, 10_000))
    finally:
        tracemalloc.stop()
    assert late - early < 50_000
    assert study.tallies[0].used("card")[0][1].chosen > 7000  # the rest are counted together


@pytest.mark.parametrize("change", [{}, {"percent": [30]}, {"mods": ["trouble"], "trouble.percent": [0]}])
def test_a_game_compared_with_itself_gives_exactly_zero(toys, change):
    data = data_of(toys, "odds", 30, change=change)
    [seat] = data["change"]
    assert (seat["win_rate"], seat["ci95"], seat["mean_score"], seat["score_ci95"]) == (0, [0, 0], 0, [0, 0])
    assert data["before"]["seats"] == data["after"]["seats"]
    assert data["verdict"].endswith("no change detected at this sample size: all 30 deals played out alike.")


def test_a_comparison_pairs_the_deals(toys):
    data = data_of(toys, "odds", 200, change={"percent": [44]})
    before, after = (data[side]["seats"][0] for side in ("before", "after"))
    assert before == data_of(toys, "odds", 200)["seats"][0]
    assert (data["change"][0]["gained"], data["change"][0]["lost"]) == (after["wins"] - before["wins"], 0)
    assert data["verdict"].startswith(
        f"With percent=44, wins rise from {before['win_rate']:.0%} to {after['win_rate']:.0%} ("
    )


def test_a_change_too_small_to_see_is_not_claimed(toys):
    data = data_of(toys, "odds", 60, change={"percent": [32]})
    low, high = data["change"][0]["ci95"]
    assert low < 0 < data["change"][0]["win_rate"] < high
    assert "no change detected at this sample size: wins are" in data["verdict"]


def test_a_sweep(toys):
    data = data_of(toys, "odds", 40, change={"percent": [0, 30, 100]})
    rate = data["before"]["seats"][0]["win_rate"]
    changes = [(step["value"], step["change"][0]["win_rate"]) for step in data["sweep"]]
    assert changes == [(0, -rate), (30, 0), (100, pytest.approx(1 - rate))]
    assert (data["after"], "wins fall" in data["sweep"][0]["verdict"]) == (data["sweep"][-1]["after"], True)


def test_a_change_may_add_seats(toys):
    data = data_of(toys, "duel", 10, change={"players": [4]})
    assert [len(part) for part in (data["before"]["seats"], data["after"]["seats"], data["change"])] == [2, 4, 2]


def test_only_one_option_is_swept(toys):
    with pytest.raises(BadCall, match="only one option, not both players and edge"):
        plan_of(toys, "duel", 1, change={"players": [2, 3], "edge": [1, 2]})


def test_a_value_of_the_wrong_type_is_caught_in_the_first_match(tmp_path):
    code = """
from cardwright import hookimpl
from scoundrel import Damaged, Fight
@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").on(Fight, lambda match, _: match.emit(Damaged(0.5)), name="nick", before="scoundrel.fight")
"""
    write_files(tmp_path / "half", {"plugin.toml": 'id = "half"', "__init__.py": code})
    registry = registry_with(tmp_path / "half")
    outcome = Playouts(registry, plan_of(registry, "scoundrel", 1, mods=["half"], seats="random"), 0).play(0, 500, int)
    assert (outcome.ending, "half.nick" in outcome.note) == ("error", True)
