"""The settings and the records, as people edit them; and what writing leaves about."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from cardwright.app.settings import Settings, SettingsFile
from cardwright.cli.save_file import saving
from cardwright.desktop.storage import DISK
from cardwright.errors import BadFile
from cardwright.play.hosting.host import Host
from cardwright.play.saving import saves
from cardwright.play.saving.records import Records
from cardwright.protocol.messages import Play
from cardwright.system import files
from support import Desk, add_record, start, write_files

GOOD = '"volume": 0.2,\n"mods": {"merchants": true}'


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ('"speed": "quick",', "'speed' is wrong.*quick"),
        ('"window": [1280],', "'window' is wrong"),
        ('"keys": {"undo": 3},', "'keys.undo' is wrong"),
        ('"format": "1",', "'format' is wrong"),
        ('"sped": "fast",', "no key 'sped'. Did you mean 'speed'"),
        ('"speed": fast,', "Line 2 is not proper JSON"),
        ('"four_colour": True,', "Line 2 is not proper JSON"),
    ],
)
def test_one_wrong_setting_is_named_once_and_the_others_stand(home, wrong, named):
    (home / "settings.json").write_text(text := f"{{\n{wrong}\n{GOOD}}}")
    first, second = SettingsFile(DISK), SettingsFile(DISK)
    assert first.saved == second.saved == Settings(volume=0.2, mods={"merchants": True})
    assert re.search(named, first.warning)
    assert (second.warning, (home / "settings.json.kept-1").read_text()) == ("", text)


def test_one_wrong_record_costs_only_itself(home, registry):
    for name in "abc":
        (session := start(registry)).concede(1)
        session.record_id = name
        add_record(session)
    data = json.loads((home / "records.json").read_text())
    data["matches"][1]["won"] = "no"
    (home / "records.json").write_text(json.dumps(data))
    records = Records(DISK)
    assert (records.summaries()[0].played, "'matches[2]' is wrong" in records.warning) == (2, True)


def test_a_file_that_cannot_be_read_just_now_is_not_replaced(home, monkeypatch):
    (home / "settings.json").write_text(text := f"{{{GOOD}}}")
    opening = Path.open

    def refuse(path, *given, **more):
        if path.name == "settings.json":
            raise PermissionError(13, "Permission denied")
        return opening(path, *given, **more)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        file = SettingsFile(DISK)
        with pytest.raises(BadFile, match="Permission denied"):
            file.save(Settings(speed="fast"))
    assert ("Permission denied" in file.warning, (home / "settings.json").read_text()) == (True, text)
    file.save(Settings(speed="fast"))
    assert SettingsFile(DISK).saved == Settings(speed="fast", volume=0.2, mods={"merchants": True})


def test_a_write_waits_for_a_program_that_has_the_file_open(home, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def as_on_windows(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.write_atomically(home / "file", b"new")
    assert (home / "file").read_bytes() == b"new"


def test_a_launch_sweeps_up_after_a_kill(tmp_path, registry, monkeypatch):
    drafts = ["saves/.a.json.1", "cache/rasters/.b.png.2", ".settings.json.3", "mods/.c.zip"]
    files = {f"{name}.cardwright.tmp": "" for name in drafts} | {"saves/.notes.tmp": ""}
    files |= {f"cache/mods/.{name}.cardwright.tmp/{name}": "" for name in ("abandoned", "in_use")}
    home = write_files(tmp_path / "own", files)
    os.utime(home / "cache/mods/.abandoned.cardwright.tmp", (0, 0))
    monkeypatch.setenv("CARDWRIGHT_HOME", str(home))
    Desk(registry).tree.close()
    DISK.flush()
    assert sorted(path.name for path in home.rglob("*") if path.is_file() and ".tmp" in str(path)) == [
        ".notes.tmp",
        "in_use",
    ]


def test_a_run_plays_on_through_a_failed_save_and_ends_badly_only_if_it_stays_unsaved(registry, home, capsys):
    host, path = Host(start(registry)), home / "games" / "s.json"

    def block():
        shutil.rmtree(path.parent)
        path.parent.write_text("in the way")

    with saving(host, path, None):
        block()
        host.connect(1).send(Play("avoid"))
        path.parent.unlink()
    assert ("can't be written" in capsys.readouterr().err, saves.read(path).moves) == (True, [(1, "avoid")])
    with pytest.raises(BadFile, match="can't be written"), saving(host, path, path):
        block()
        host.save()
