import gc
import weakref

import pytest

from cardwright import BadCall, PluginFault, Refused
from cardwright.desktop.bot_process import BotProcess
from cardwright.desktop.storage import DISK
from cardwright.play.saving.records import Records
from cardwright.rules.views.viewer import view_of
from playthroughs import SETUPS, moves_of
from support import add_record, play, registry_with, start, write_files


def with_replies(session, text):
    session.play(text)
    while session.bot_to_move:
        session.play(session.bot_move())
    return session.match.snapshot()


def test_undo_goes_back_past_the_bots_and_redo_brings_their_replies(registry):
    session = start(registry, "shed", seats=("human", "random", "greedy"), options={"players": 3})
    first, second = with_replies(session, "bet 1"), with_replies(session, "draw")
    session.undo()
    assert session.match.snapshot() == first
    session.redo()
    assert (session.match.snapshot(), session.can_redo) == (second, False)


def test_another_move_ends_the_redo(registry):
    session = play(start(registry, deck="2C 3C 4C"), "fight 2C", "fight 3C")
    session.undo()
    session.undo()
    with pytest.raises(Refused, match="no move to undo"):
        session.undo()
    assert play(session, "fight 2C").can_redo
    assert not play(session, "fight 4C").can_redo
    assert len(session.log(1)) == 2


@pytest.mark.parametrize(
    ("seats", "filled"), [((), ("human", "human")), (("Greedy",), ("greedy", "greedy")), (("random", "human"),) * 2]
)
def test_seats(registry, seats, filled):
    assert start(registry, "shed", seats=seats).setup.seats == filled


@pytest.mark.parametrize(("seats", "message"), [(("gready",), "Did you mean 'greedy'"), (("human",) * 3, "has 2")])
def test_bad_seats(registry, seats, message):
    with pytest.raises(BadCall, match=message):
        start(registry, "shed", seats=seats)


def test_conceding_gives_the_win_to_the_others_even_in_mid_choice(registry):
    session = start(registry, "shed", options={"players": 3})
    session.concede(2)
    assert session.match.result.winners == (1, 3)


def test_a_bot_in_another_process_makes_the_move_it_would_here(registry):
    session, bot_process = start(registry, "shed", seats=("greedy",)), BotProcess(registry)
    try:
        for _ in range(6):
            bot_process.ask(session)
            assert bot_process.answer(wait=60) == session.bot_move()
            session.play(session.bot_move())
    finally:
        bot_process.close()


@pytest.mark.parametrize(
    ("body", "message"),
    [("1 / 0", "The bot odd failed at .*line 5"), ("'dance'", "chose 'dance'"), ("os._exit(1)", "has stopped")],
)
def test_a_faulty_bot_is_reported(tmp_path, body, message):
    code = f"""import os
from cardwright import hookimpl
@hookimpl
def cardwright_bots(bots):
    bots.add("scoundrel", "odd", lambda decision: {body})
"""
    registry = registry_with(write_files(tmp_path / "odd", {"plugin.toml": 'id = "odd"', "__init__.py": code}))
    bot_process = BotProcess(registry)
    bot_process.ask(start(registry, seats=("odd",), mods=("odd",)))
    with pytest.raises(PluginFault, match=message):
        bot_process.answer(wait=60)
    bot_process.close()


def finished(registry, name, *, won, **details):
    session = start(registry, **(SETUPS["default"] | details))
    session.record_id = name
    play(session, *moves_of("default")) if won else session.concede(1)
    return session


def test_records_count_wins_streaks_and_help_per_set_of_options(registry):
    for name, won in enumerate([True, True, False]):
        add_record(finished(registry, str(name), won=won))
    helped = finished(registry, "2", won=True)
    helped.undo()
    add_record(play(helped, moves_of("default")[-1]))
    add_record(finished(registry, "3", won=False))
    add_record(finished(registry, "4", won=False, preset="classic"))
    classic, usual = Records(DISK).summaries()
    assert (usual.played, usual.won, usual.won_assisted, usual.streak, usual.best_streak) == (4, 3, 1, 0, 3)
    assert (usual.best, usual.best_assisted) == (helped.match.result.scores[0], False)
    assert (classic.played, classic.won) == (1, 0)


def test_damaged_records_are_kept_aside(home):
    (home / "records.json").write_text("oops")
    records = Records(DISK)
    assert (records.summaries(), (home / "records.json.kept-1").read_text()) == ([], "oops")
    assert "records.json.kept-1" in records.warning


def test_a_recorded_win_stands_if_it_is_undone_and_lost(registry):
    add_record(finished(registry, "same", won=True))
    record = add_record(finished(registry, "same", won=False))
    assert (record.played, record.won) == (1, 1)


def test_a_bot_that_prints_or_reads_does_not_garble_its_answer(tmp_path):
    code = """import os
from cardwright import hookimpl
@hookimpl
def cardwright_bots(bots):
    bots.add("scoundrel", "noisy", lambda decision: (print("hm"), os.write(1, b"hm"), os.read(0, 9), "avoid")[-1])
"""
    registry = registry_with(write_files(tmp_path / "noisy", {"plugin.toml": 'id = "noisy"', "__init__.py": code}))
    bot_process = BotProcess(registry)
    bot_process.ask(start(registry, seats=("noisy",), mods=("noisy",)))
    assert bot_process.answer(wait=60) == "avoid"
    bot_process.close()


def test_a_moves_last_view_serves_until_the_match_changes(registry):
    session = start(registry)
    last = session.play("avoid")[1][-1].view
    assert session.view(1) is last and last == view_of(session.match, 1)
    session.undo()
    assert session.view(1) == view_of(session.match, 1) != last


def test_a_session_that_is_dropped_is_freed_without_waiting_for_a_collection(registry):
    session = play(start(registry), "avoid")
    match = weakref.ref(session.match)
    gc.disable()
    try:
        del session
        assert match() is None
    finally:
        gc.enable()
