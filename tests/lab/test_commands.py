import json
import os
import signal
import subprocess
import sys
import time

import pytest

from cardwright import BadCall, BadFile, CardwrightError
from cardwright.loading.registry import Registry
from lab.tools import data_of, install, invoke, timeless
from support import cardwright

SLOW = ("odds", "--mod", "trouble", "-o", "trouble.kind=slow", "-o", "trouble.percent=100")


@pytest.fixture
def only_toys(toys, monkeypatch):
    monkeypatch.setattr(Registry, "discover", lambda **_: toys)


def test_sim_prints_only_json_and_imports_no_graphics(home, toys):
    install(home)
    noisy = ("--mod", "trouble", "-o", "trouble.kind=print")
    done = cardwright(
        "sim", "odds", "--games", 12, "--jobs", 1, "--seats", "greedy", "--json", *noisy, PYTHONPROFILEIMPORTTIME="1"
    )
    data = json.loads(done.stdout)
    assert (done.returncode, "more chatter" in done.stderr) == (0, True)
    assert list(data)[:7] == ["games", "draws", "stalled", "errors", "decisions", "seconds", "seats"]
    assert list(data["seats"][0])[:5] == ["bot", "wins", "win_rate", "ci95", "mean_score"]
    assert timeless(done.stdout)["seats"] == data_of(toys, "odds", 12, seats="greedy")["seats"]
    imported = [line.rpartition("|")[2].strip() for line in done.stderr.splitlines()]
    assert "cardwright.lab.workers.worker" in imported
    assert not {"numpy", "pyglet", "pygal", "distributed"} & set(imported)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_ctrl_c_reports_what_has_finished_after_a_bar_with_the_time_left(home, tmp_path):
    install(home)
    terminal, its_end = os.openpty()
    command = [
        sys.executable,
        "-m",
        "cardwright",
        "sim",
        *SLOW,
        "--games",
        "99999",
        "--practice",
        "0",
        "--jobs",
        "1",
        "--json",
    ]
    command += ["--csv", tmp_path / "rows.csv"]
    details = {"stdout": subprocess.PIPE, "stderr": its_end, "env": os.environ | {"TERM": "xterm"}, "process_group": 0}
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **details
    ) as process:
        os.close(its_end)
        shown, deadline = b"", time.monotonic() + 60
        while b" left" not in shown and time.monotonic() < deadline:
            shown += os.read(terminal, 4096)
        os.killpg(process.pid, signal.SIGINT)
        data = json.loads(process.stdout.read())
        shown += os.read(terminal, 65536)
    os.close(terminal)
    assert (process.returncode, data["interrupted"], data["errors"]) == (130, True, 0)
    assert 0 < data["games"] == len((tmp_path / "rows.csv").read_text().splitlines()) - 1 < 99999
    assert (b"of 99,999 deals" in shown, b"Traceback" in shown) == (True, False)


def test_sim_in_words(only_toys):
    done = invoke("sim", "duel", "--games", 12, "--seats", "meek,bold", "--rotate", "--jobs", 1)
    assert "The bold bot has the advantage: it wins 100%, against 0% for the other." in done.stdout
    assert ["each", "bold", "12", "100.0%"] in [line.split()[:4] for line in done.stdout.splitlines()]


def test_a_sweep_gives_a_table_a_report_and_replays_and_warns_of_faults(only_toys, tmp_path):
    changes = ("--with", "percent=0,100", "--with-mod", "trouble")
    done = invoke(
        "compare",
        "odds",
        "--games",
        20,
        "--jobs",
        1,
        "--practice",
        0,
        *changes,
        "--report",
        tmp_path / "new" / "r.html",
    )
    assert done.exit_code == 0
    assert "With trouble and percent=0, wins fall from" in done.stdout
    assert "out of luck" in done.stderr
    assert (tmp_path / "new" / "r.html").is_file()
    assert {"flipped", "closest", "longest", "error"} == {
        p.name.split("-")[0] for p in tmp_path.glob("new/r-replays/*")
    }


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("sim ods", "Did you mean 'odds'"),
        ("sim odds --games 0", "--games can't be 0"),
        ("sim odds --jobs 0", "--jobs can't be 0"),
        ("sim odds --max-moves 0", "--max-moves can't be 0"),
        ("sim odds --move-seconds nan", "--move-seconds can't be nan"),
        ("sim odds --seats human", "only bots play in a batch"),
        ("sim odds --seats gredy", "Did you mean 'greedy'"),
        ("sim odds --report notes.txt", r"ends in \.html"),
        ("sim odds --csv rows.html", r"ends in \.csv"),
        ("sim odds --deck AS --jobs 1", "--deck can't be used with Odds"),
        ("sim odds --scheduler tcp://127.0.0.1:port", "--scheduler can't be"),
        ("sim odds --scheduler=", "--scheduler can't be ''"),
        ("compare odds --with trouble", "for a mod, use --with-mod"),
        ("compare odds --with precent=3", "Did you mean 'percent'"),
        ("compare odds --with percent=10,101", "can't be '101'"),
        ("compare odds --with percent=1 --with Percent=2", "names percent twice"),
        ("compare odds --with-mod truble", "Did you mean 'trouble'"),
        ("compare odds --with-preset hard", "has no preset 'hard'"),
    ],
)
def test_a_wrong_call_is_named(only_toys, arguments, complaint):
    with pytest.raises(BadCall, match=complaint):
        invoke(*arguments.split())


def test_a_place_that_cant_be_written_is_refused_before_any_match(only_toys, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadFile, match="Nothing can be written in"):
        invoke("sim", "odds", "--games", 10**9, "--report", tmp_path / "file" / "r.html")


def test_a_missing_extra_gives_its_install_command(only_toys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CardwrightError, match=r'pip install "cardwright\[dask\]"'):
        invoke("sim", "odds", "--scheduler", "tcp://127.0.0.1:1")
