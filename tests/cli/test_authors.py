"""new, check and pack, and what the commands do about a mod that hangs or prints."""

import json
import os
import subprocess
import sys
import time

import pytest

from cardwright.authoring.checking import check
from cardwright.authoring.scaffold import write_mod
from cardwright.loading.registry import Registry
from cardwright.testing import Nonconformance, check_conformance
from support import Desk, cardwright, watching, write_files


def flawed(home, body):
    code = f"""
import random, time
from cardwright import *
from scoundrel import *

def flaw(match, event):
    {body}

@hookimpl
def cardwright_systems(systems):
    systems.of("scoundrel").on(Drank, flaw)
"""
    return write_files(home / "mods" / "flawed", {"plugin.toml": 'id = "flawed"', "__init__.py": code})


def test_a_new_game_plays_passes_its_own_test_and_loads_from_its_zip(home, tmp_path):
    assert str(home / "mods" / "random") in cardwright("new", "Random").stdout
    checked = cardwright("check", "random")
    assert (checked.returncode, "its tests: 2 passed" in checked.stdout) == (0, True), checked.stdout
    again = cardwright("new", "random")
    assert (again.returncode, "is taken" in again.stderr) == (2, True)
    assert cardwright("pack", "random", cwd=home / "mods" / "random").stdout.endswith(
        f"\n{home / 'random-0.1.0.zip'}\n"
    )
    (tmp_path / "friend").mkdir()
    sent = (home / "random-0.1.0.zip").rename(tmp_path / "friend" / "random.zip")
    registry = watching(tmp_path / "friend")
    assert registry.maker("random").source.archive == sent
    assert check_conformance("random", seeds=[0], registry=registry) == 10


@pytest.mark.long
def test_a_change_can_be_written_for_every_game_and_counts_its_moves(home):
    registry = Registry.discover()
    games = [game.id for game in registry.games.values() if game.seats]
    for game in games:
        write_mod(registry, f"timed_{game}", game)
    command = [sys.executable, "-m", "pytest", "-q", "-k", "limit", "-p", "no:cacheprovider", home / "mods"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=home)
    assert f"{len(games)} passed" in done.stdout, done.stdout


def test_check_gives_the_shortest_way_to_a_fault_and_exits_with_1(home, tmp_path):
    folder = flawed(tmp_path, "1 / 0")
    done = cardwright("check", folder)
    assert done.returncode == 1
    assert "flawed.flaw of the plugin flawed" in done.stdout and "__init__.py, line 7" in done.stdout
    moves = done.stdout.partition("after: ")[2].partition(".")[0].split(", ")
    assert len(moves) == 1
    command = done.stdout.partition("To see it: cardwright ")[2].partition("\n")[0].split()
    shown = cardwright(*command, "--json", lines=moves, CARDWRIGHT_HOME=str(tmp_path))
    assert "ZeroDivisionError" in json.loads(shown.stdout.splitlines()[-1])["error"]


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("random.random() > 2 and match.emit(Damaged(1))", "not `random`"),
        ("match.move_all(ROOM, DISCARD); match.drop_events(); match.update(match.table, Room, faced=1)", "stalled"),
    ],
)
def test_check_finds_chance_that_changes_nothing_yet_and_stalls(home, body, complaint):
    flawed(home, body)
    with pytest.raises(Nonconformance, match=complaint) as raised:
        check_conformance("scoundrel", ["flawed"], seeds=(), further_moves=500, registry=watching(home / "mods"))
    assert len(raised.value.moves) == 1


def test_check_names_each_bad_asset(home):
    files = {"plugin.toml": 'id = "art"', "a.svg": "<svg", "b.png": "no", "c.wav": "no", "d.toml": "= 1"}
    registry = watching(write_files(home / "mods" / "art", files).parent)
    faults = [finding.fault for finding in check(registry, registry.plugin("art"))]
    assert [name in fault for name, fault in zip(list(files)[1:], faults, strict=True)] == [True] * 4


def test_check_finds_a_script_that_takes_a_name_of_the_engines(home):
    code = """
        from cardwright import hookimpl
        from cardwright.table import Table

        class Mine(Table):
            def ready(self):
                self._playback, self._paces = 0, 0

        cardwright_nodes = hookimpl(lambda nodes: nodes.script("mine", ".:Mine"))
    """
    registry = watching(write_files(home / "mods" / "m", {"plugin.toml": 'id = "m"', "__init__.py": code}).parent)
    [finding] = check(registry, registry.plugin("m"))
    assert "sets _playback, which Table keeps" in finding.fault


def test_a_mod_that_prints_leaves_the_json_alone(home):
    folder = flawed(home, "print('in play')")
    (folder / "__init__.py").write_text("import os; os.system('echo at load')\n" + (folder / "__init__.py").read_text())
    done = cardwright("run", "scoundrel", "--json", "--mod", "flawed", "--deck", "5H", lines=["drink 5H"])
    assert [json.loads(line)["seat"] for line in done.stdout.splitlines()] == [1, 1]
    assert done.stderr.split("\n")[:2] == ["at load", "in play"]


@pytest.mark.parametrize("when", ["at load", "in play"])
def test_the_launch_after_a_hang_names_the_mod_and_offers_to_switch_it_off(tmp_path, monkeypatch, when):
    home = tmp_path / "дом"
    monkeypatch.setenv("CARDWRIGHT_HOME", str(home))
    folder = flawed(home, "while True: time.sleep(0.1)")
    if when == "at load":
        (folder / "__init__.py").write_text("import time\n\n\n\n\n\ntime.sleep(600)")
    command = [sys.executable, "-m", "cardwright", "run", "scoundrel", "--json", "--mod", "flawed", "--deck", "5H"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=os.environ) as process:
        try:
            process.stdin.write(b"drink 5H\n")
            process.stdin.flush()
            deadline = time.monotonic() + 60
            while not any("flawed" in report.read_text() for report in home.glob("cache/hangs/*")):
                assert time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            process.kill()
    [listed] = [plugin for plugin in json.loads(cardwright("list", "--json").stdout)["plugins"] if plugin["error"]]
    assert (listed["id"], "hung the program last time, in __init__.py, line 7" in listed["error"]) == ("flawed", True)
    desk = Desk(watching(home / "mods"))
    desk.shell.open_launcher()
    desk.tree.frame(1)
    assert "flawed hung Cardwright" in desk.words()
    desk.click("Switch it off")
    assert watching(home / "mods").plugin("flawed").source.held == "off"
    assert not desk.tree.overlays


def test_another_projects_tests_are_left_alone(tmp_path):
    files = {
        "theirs/plugin.toml": 'id = "theirs"\nname = "For another program"',
        "theirs/__init__.py": "calls = []\ndef setup_module(): calls.append(1)",
        "theirs/test_it.py": """
            import sys
            from . import calls

            def test_it():
                assert calls == [1]
                assert [name for name in sys.modules if name.startswith("cardwright")] == []
        """,
    }
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=write_files(tmp_path / "project", files))
    assert "cardwright-" in done.stdout and "1 passed" in done.stdout, done.stdout
