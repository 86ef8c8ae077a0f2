"""A move is saved on a thread: nothing waits for it but those who read the file, and a failure is still told."""

import errno
import os
import threading

import pytest

from cardwright.desktop.storage import DISK
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.play.saving.records import Records
from support import start


@pytest.fixture
def disk(desk, registry, monkeypatch):
    """Under an open match. It stalls until it is set."""
    desk.open(start(registry, deck="2H 3H 4H 5H 6H 7H 8H"))
    ready = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda _: ready.wait(20))
    yield ready
    ready.set()
    DISK.flush()


@pytest.fixture
def full_disk(disk, monkeypatch):
    def fsync(_):
        disk.wait(20)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    return disk


def test_moves_go_on_while_the_disk_stalls_and_a_reader_gets_the_last(desk, registry, disk):
    autosave = Autosave(DISK, registry, "scoundrel")
    desk.table.submit("drink 2H")
    desk.table.submit("drink 3H")
    assert (desk.moves, saves.read(autosave.path).moves) == (["drink 2H", "drink 3H"], [])
    threading.Timer(0.1, disk.set).start()
    assert [len(session.history.entries) for session in (autosave.load(), autosave.last_good())] == [2, 1]


def test_quitting_waits_for_the_save(desk, registry, disk):
    desk.table.submit("drink 2H")
    threading.Timer(0.1, disk.set).start()
    desk.tree.root.clear()
    assert saves.read(Autosave(DISK, registry, "scoundrel").path).moves == [(1, "drink 2H")]


def test_the_records_wait_for_a_match_that_has_just_ended(desk, registry, disk):
    disk.set()
    desk.open(start(registry))  # a stacked deck is not recorded
    disk.clear()
    desk.tree.scene.concede()
    threading.Timer(0.1, disk.set).start()
    assert [record.played for record in Records(DISK).summaries()] == [1]
    assert not Autosave(DISK, registry, "scoundrel").exists


def test_a_late_failure_is_reported_once(desk, full_disk):
    desk.table.submit("drink 2H")
    desk.table.submit("drink 3H")
    desk.hands.wait(0.2)
    assert not desk.tree.overlays
    full_disk.set()
    DISK.flush()
    desk.hands.wait(0.2)
    assert "No space left" in desk.words() and len(desk.tree.overlays) == 1


def test_a_failure_is_reported_though_the_player_has_left_the_match(desk, full_disk):
    desk.table.submit("drink 2H")
    threading.Timer(0.1, full_disk.set).start()
    desk.shell.open_launcher()
    assert "could not be saved" in desk.words()


def test_it_is_shown_and_tried_again_until_there_is_room(desk, registry, full_disk, monkeypatch):
    full_disk.set()
    desk.table.submit("drink 2H")
    DISK.flush()
    desk.hands.wait(0.2)
    desk.click("Close")
    for _ in range(3):
        desk.hands.wait(2.1)
        DISK.flush()
        assert desk.tree.root.get("Unsaved/Banner").shown and not desk.tree.overlays
    monkeypatch.setattr(os, "fsync", lambda _: None)
    for _ in range(2):
        desk.hands.wait(2.1)
        DISK.flush()
    assert saves.read(Autosave(DISK, registry, "scoundrel").path).moves == [(1, "drink 2H")]
    assert "Unsaved" not in [node.name for node in desk.tree.root.children]
    desk.shell.quit()
    assert desk.has_quit


def test_unsaved_moves_can_be_continued_and_quitting_asks_first(desk, full_disk):
    full_disk.set()
    desk.table.submit("drink 2H")
    desk.shell.open_launcher()
    desk.tree.settle()
    assert desk.click("Close", "%Continue").moves == ["drink 2H"]
    for _ in range(2):
        desk.shell.quit()
    assert not desk.click("Stay").has_quit and not desk.tree.overlays
    desk.shell.quit()
    assert desk.click("Quit anyway").has_quit


def test_a_result_that_could_not_be_recorded_is_recorded_later(desk, registry, full_disk, monkeypatch):
    full_disk.set()
    desk.open(start(registry)).tree.scene.concede()
    desk.open(start(registry, seed=2))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    desk.shell.quit()
    assert [record.played for record in Records(DISK).summaries()] == [1]
    assert (desk.has_quit, Autosave(DISK, registry, "scoundrel").load().setup.seed) == (True, 2)
