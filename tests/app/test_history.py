"""Finished matches: their history, review and achievements, and the daily deal."""

import datetime
import json
import shutil

import pytest

from cardwright.desktop.storage import DISK
from cardwright.play import daily
from cardwright.play.achievements import earned
from cardwright.play.review import find_slips
from cardwright.play.saving import saves, streaks
from cardwright.play.saving.records import Played, Records, prepare_record
from playthroughs import SETUPS, moves_of
from support import ROOT, play, registry_with, start, write_files


def won(registry, **details):
    session = play(start(registry, seed=SETUPS["default"]["seed"], **details), *moves_of("default"))
    session.record_id = "../won"
    return session


def concede(desk):
    desk.hands.press("escape")
    desk.click("Concede", "Concede")
    desk.hands.wait(1)


def test_a_finished_match_is_kept_to_replay_share_and_take_over(desk, registry, home):
    shutil.copy(ROOT / "tests/released/format_1/records.json", home)
    old = len(Records(DISK).matches)
    prepare_record(DISK, won(registry))()
    assert len(Records(DISK).matches) == old + 1 and len([*(home / "history").iterdir()]) == 1
    given = {}
    desk.give_file = given.__setitem__
    desk.shell.open_launcher()
    desk.click("%scoundrel", "Back", "Records", "History", "Share", "Replay")
    assert saves.from_bytes(registry, *given.values()).match.result.winners == (1,)
    desk.hands.press("right")
    desk.click("%TakeOver")
    assert desk.moves == moves_of("default")[:1]


def test_thousands_of_matches_open_with_a_page_of_rows(desk, home):
    row = {"date": "2026-01-01", "game": "scoundrel", "mods": [], "options": {}, "assisted": False}
    matches = [row | {"id": str(n), "won": n % 4 == 0, "score": n} for n in range(5000)]
    write_files(home, {"records.json": json.dumps({"format": 1, "matches": matches})})
    desk.shell.open_launcher()
    desk.click("Records", "History", "Older matches")
    assert "5,000 played, 1,250 won (25%)" in desk.words() and len(desk.get("Rows").children) == 24
    assert (desk.get("Scores").values[-1], desk.get("Rates").values[-1]) == (4999, 25)


def test_achievements_go_by_stats_events_and_usual_rules(tmp_path):
    healed = {"events": 'events."scoundrel.Healed amount>=1" = ">= 2"', "never": 'events."scoundrel.Healed" = 0'}
    healed |= {"burst": 'in_one_move."scoundrel.Faced" = 1', "more": 'in_one_move."scoundrel.Faced" = 2'}
    healed |= {
        "alive": 'stats.health = "> 0"',
        "dead": 'stats.health = "<= 0"',
        "classic": 'options.ending = "full_clear"',
    }
    text = "".join(f'[{name}]\ntitle = ""\ndescription = ""\n{line}\n' for name, line in healed.items())
    files = {"plugin.toml": 'id = "feats"\nachievements.scoundrel = "a.toml"', "a.toml": text}
    registry = registry_with(write_files(tmp_path / "feats", files))
    found = earned(won(registry, mods=("feats",)), 1)
    assert {name for name in found if "feats" in name} == {"feats.events", "feats.burst", "feats.alive"}
    assert "scoundrel.daylight" in found and earned(won(registry, options={"max_health": 99}), 1) == []


def test_the_end_screen_tells_of_an_achievement_once(desk, registry):
    for is_first in (True, False):
        session = play(start(registry, seed=SETUPS["default"]["seed"]), *moves_of("default")[:-1])
        desk.open(session).table.submit(moves_of("default")[-1])
        desk.hands.wait(1)
        assert ("Achieved: Daylight" in desk.words()) == is_first
    desk.click("Launcher", "Records", "Achievements")
    assert str(datetime.date.today()) in desk.words() and "Not yet" in desk.words()


def test_the_review_marks_a_blunder_and_shows_the_better_move_on_the_table(desk, registry):
    session = play(start(registry, deck="10D KS 9S 8C"), "fight KS", "equip 10D", "slay 9S")
    desk.open(session)
    concede(desk)
    desk.click("Review")
    while "going through" in desk.words():
        desk.shell.plugins.bots.wait(0.1)
        desk.hands.wait(0.1)
    assert "Move 1" in desk.words() and "Move 3" not in desk.words()
    desk.click("Show")
    assert (desk.tree.scene.connection.progress.moves, desk.table.hinted_move) == (0, "equip 10D")
    desk.hands.press("escape")
    assert "Move 1" in desk.words()


def test_a_review_never_hangs_on_cards_that_the_player_had_not_seen(registry):
    sessions = [play(start(registry, deck=f"10D KS 9S 8C {rest}"), "fight KS") for rest in ("AS AC QS", "9H 10H 9D")]
    first, second = (find_slips(registry, saves.to_bytes(session), 0) for session in sessions)
    assert first == second and first[0]


def test_the_daily_deal_has_a_save_of_its_own_a_mark_and_a_result(desk, registry, home):
    desk.open(play(start(registry, seed=5), "avoid"))
    for moves in ([], ["avoid"]):
        desk.shell.open_launcher()
        desk.click("Daily", "Play today’s")
        assert desk.moves == moves and f"Daily, {daily.day_in_words(daily.today())}" in desk.words()
        desk.table.submit("avoid")
        desk.tree.settle()
    concede(desk)
    desk.click("Copy result")
    assert f"Scoundrel, daily deal of {daily.today()}: Lost" in desk.clipboard
    desk.click("Launcher", "Daily")
    assert "1 day in a row" in desk.words() and desk.get(f"Day{daily.today().day}").icon
    desk.hands.press("escape")
    desk.click("Continue")
    assert desk.session.setup.seed == 5 and not (home / "saves" / "scoundrel.daily.json").exists()


@pytest.mark.parametrize(
    ("played", "days"), [({0: 0, 1: 1, 3: 3}, 2), ({1: 1, 2: 2}, 2), ({2: 2}, 0), ({1: 1, 2: 0}, 1)]
)
def test_a_streak_counts_deals_that_were_played_on_their_day(played, days):
    def ago(number):
        return str(daily.today() - datetime.timedelta(number))

    matches = [Played("", ago(on), "game", [], {}, False, 0, False, daily=ago(deal)) for deal, on in played.items()]
    assert streaks.streak(streaks.first_tries(matches, "game")) == days
