"""After a kill at any point of a save, or on a full disk, the old file or the new one opens."""

import itertools
import os
import random
import resource
import signal
import sys
import traceback
from functools import partial

import pytest

from cardwright.app.settings import Settings, SettingsFile
from cardwright.desktop.storage import DISK
from cardwright.errors import BadFile
from cardwright.play.saving import saves
from cardwright.play.saving.autosave import Autosave
from cardwright.play.saving.records import Records
from cardwright.system import files
from support import add_record, play, start

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
KILLS = 200
DISK_CALLS = {"open", "write", "flush", "fsync", "replace", "rename", "unlink"}


class Saved:
    """What `--save` writes. Each kind of file can write version 0, 1, 2... of itself, and say which it holds."""

    def __init__(self, registry, home):
        self.registry, self.path = registry, home / "game.json"
        self.session = play(start(registry), "avoid")

    def write(self, version):
        self.session.record_id = str(version)
        saves.save(self.session, self.path)

    def read(self):
        return int(saves.load(self.registry, self.path).record_id)


class Autosaved(Saved):
    def write(self, version):
        autosave = Autosave(DISK, self.registry, "scoundrel")
        for step in (self.read() if autosave.exists else version, version):  # so that the one before is kept too
            self.session.record_id = str(step)
            autosave.prepare(self.session)()

    def read(self):
        autosave = Autosave(DISK, self.registry, "scoundrel")
        assert not autosave.previous.exists() or autosave.last_good()
        return int(autosave.load().record_id)


class StoredSettings(Saved):
    def write(self, version):
        SettingsFile(DISK).save(Settings(window=(version, 0)))

    def read(self):
        file = SettingsFile(DISK)
        assert not file.warning
        return file.saved.window[0]


class RecordsFile(Saved):
    def __init__(self, registry, home):
        super().__init__(registry, home)
        self.session.concede(1)

    def write(self, version):
        self.session.record_id = str(version)
        add_record(self.session)

    def read(self):
        records = Records(DISK)
        assert not records.warning
        return records.summaries()[0].played - 1


KINDS = [Saved, Autosaved, StoredSettings, RecordsFile]


def fork(work):
    """Start a copy of this process, which knows as little of earlier writes as a new one would."""
    if child := os.fork():
        return child
    try:
        files.sweep.cache_clear()
        work()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def outcome(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def write_until(file, version, last_step):
    """Write, and be killed before or after one of the calls that touch the disk; or else count them."""
    steps = itertools.count()

    def step(_, event, called):
        touches_disk = (
            event in ("c_call", "c_return") and called.__name__ in DISK_CALLS and not isinstance(called.__self__, str)
        )
        if touches_disk and next(steps) == last_step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(step)
    try:
        file.write(version)
    finally:
        sys.setprofile(None)
    return next(steps)


def litter(home):
    return [path for path in home.rglob(".*") if path.is_file()]


@pytest.mark.parametrize("kind", KINDS)
def test_a_kill_leaves_the_old_file_or_the_new_and_no_growing_litter(registry, home, kind):
    file, chance, found = kind(registry, home), random.Random(0), set()
    file.write(0)
    steps, held, kills = write_until(file, 1, None), 1, 0
    while kills < KILLS // len(KINDS):
        status = outcome(fork(partial(write_until, file, held + 1, chance.randrange(steps + 2))))  # 2 for a sweep
        assert status in (0, -signal.SIGKILL)
        kills += bool(status)
        before, held = held, file.read()
        assert held in (before, before + 1)
        assert len(litter(home)) == len({path.parent for path in litter(home)})  # at most one in a folder
        if status:
            found |= {"new" if held > before else "old", *("litter" for _ in litter(home))}
    assert found == {"old", "new", "litter"}  # the kills fell on both sides of the moment that matters
    assert outcome(fork(lambda: file.write(held + 1))) == 0
    assert (file.read(), litter(home)) == (held + 1, [])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("room", [0, 1, 100])
def test_a_full_disk_is_named_and_leaves_the_old_file(registry, home, kind, room):
    def write_with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        with pytest.raises(BadFile, match=r"can't be written.*still there"):
            file.write(1)

    file = kind(registry, home)
    file.write(0)
    assert outcome(fork(write_with_little_room)) == 0
    assert (file.read(), litter(home)) == (0, [])


def test_copies_that_write_and_sweep_at_once_all_succeed(registry, home):
    def keep_writing():
        for version in range(30):
            if version % 10 == 0:
                files.sweep.cache_clear()
            file.write(version)
            file.read()

    file = Saved(registry, home)
    assert list(map(outcome, [fork(keep_writing) for _ in range(3)])) == [0, 0, 0]
    assert (file.read(), litter(home)) == (29, [])


def test_a_write_whose_draft_is_swept_away_by_another_copy_is_made_again(home, monkeypatch):
    sweeps = [files.sweep.__wrapped__]
    monkeypatch.setattr(os, "fsync", lambda _: sweeps and sweeps.pop()(home))
    (home / ".notes.tmp").write_text("someone else's")
    files.write_atomically(home / "file", b"new")
    assert ((home / "file").read_bytes(), sweeps, litter(home)) == (b"new", [], [home / ".notes.tmp"])
