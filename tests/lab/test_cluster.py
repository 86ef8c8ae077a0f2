"""A real scheduler and real workers, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest

from cardwright import CardwrightError
from cardwright.lab.workers import bundle as shipping
from cardwright.lab.workers import cluster
from cardwright.lab.workers.worker import Briefing
from cardwright.loading.registry import Registry
from lab.tools import MODS, data_of, invoke, plan_of, small_registry, timeless
from support import write_files

QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
SLOW = {"mods": ["trouble"], "options": {"trouble.kind": "slow", "trouble.percent": 100}}
SLOW_FLAGS = ("--mod", "trouble", "-o", "trouble.kind=slow", "-o", "trouble.percent=100", "--seats", "random")


@contextmanager
def dask(folder, *arguments, **environment):
    """With a home of its own, which holds no mods."""
    folder.mkdir(parents=True, exist_ok=True)
    env = os.environ | {"CARDWRIGHT_HOME": str(folder), "DASK_TEMPORARY_DIRECTORY": str(folder)} | environment
    env |= {"DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False"}
    with (folder / "log.txt").open("wb") as log:
        command = [sys.executable, "-m", "dask", *map(str, arguments), *QUIET]
        process = subprocess.Popen(command, env=env, cwd=folder, stdout=log, stderr=log)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def worker(folder, address, **environment):
    return dask(folder, "worker", address, "--nthreads", 1, "--no-nanny", **environment)


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def joined(folder):
    return lambda: "Registered to" in (folder / "log.txt").read_text()


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scheduler")
    written = folder / "address.json"
    with dask(folder, "scheduler", "--port", 0, "--scheduler-file", written) as process:
        wait_for(lambda: written.exists() and written.read_text().rstrip().endswith("}"))
        process.address = json.loads(written.read_text())["address"]
        yield process


@pytest.fixture
def use(monkeypatch):
    return lambda registry: monkeypatch.setattr(Registry, "discover", lambda **_: registry)


def test_a_scheduler_with_no_worker(scheduler, toys, use, monkeypatch):
    use(toys)
    monkeypatch.setattr(cluster, "_WORKERLESS_SECONDS", 0.5)
    with pytest.raises(CardwrightError, match=f"Start one with: dask worker {scheduler.address}"):
        invoke("sim", "odds", "--scheduler", scheduler.address)


def test_a_worker_with_another_version_is_named(scheduler, toys, use, tmp_path):
    use(toys)
    write_files(tmp_path, {"cardwright-0.0.7.dist-info/METADATA": "Name: cardwright\nVersion: 0.0.7\n"})
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    with worker(tmp_path / "old", scheduler.address, PYTHONPATH=path):
        wait_for(joined(tmp_path / "old"))
        with pytest.raises(CardwrightError, match=r"at tcp://127.0.0.1:\d+ has Cardwright 0.0.7, but this machine has"):
            invoke("sim", "odds", "--scheduler", scheduler.address)


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed_and_then_the_scheduler(scheduler, use, tmp_path):
    files = {
        "plugin.toml": 'id = "tuned"\nrequires = { odds = "*" }',
        "data/percent.txt": "77",
        "__init__.py": """
            from pathlib import Path
            from cardwright import Option, hookimpl

            @hookimpl
            def cardwright_systems(systems):
                percent = int((Path(__file__).parent / "data" / "percent.txt").read_text())
                systems.of("odds").replace_option(Option("percent", percent, "The odds."))
        """,
    }
    registry = small_registry(write_files(tmp_path / "tuned", files))
    use(registry)
    expected = data_of(registry, "odds", 60, change={"mods": ["tuned"]}, **SLOW)
    homes = [tmp_path / "first", tmp_path / "second"]

    def kill_when_playing(process, home):
        for marker in home.glob("playing-under-*"):
            marker.unlink()
        thread = threading.Thread(target=lambda: (wait_for(lambda: any(home.glob("playing-under-*"))), process.kill()))
        thread.start()
        return thread

    with ExitStack() as stack:
        doomed, _ = (stack.enter_context(worker(home, scheduler.address)) for home in homes)
        for home in homes:
            wait_for(joined(home))
        killer = kill_when_playing(doomed, homes[0])
        flags = ("odds", *SLOW_FLAGS, "--json", "--scheduler", scheduler.address)
        done = invoke("compare", *flags, "--with-mod", "tuned", "--games", 60)
        killer.join()
        assert doomed.wait(10) < 0
        assert timeless(done.stdout) == expected
        assert expected["after"]["options"]["percent"] == 77
        assert [path.read_text() for path in homes[1].rglob("percent.txt")] == ["77"]

        briefly = ("--minutes", 0.01, "--steps", 5, "--out", tmp_path / "odds.json", "--scheduler", scheduler.address)
        trained = json.loads(invoke("train", "odds", "--json", *briefly).stdout)
        assert trained["matches"] >= 100 and trained["trial"]["games"] >= 10

        killer = kill_when_playing(scheduler, homes[1])
        with pytest.raises(CardwrightError, match="has stopped answering"):
            invoke("sim", *flags, "--games", 10**6)
        killer.join()


@pytest.mark.parametrize("listening", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler(toys, use, monkeypatch, listening):
    use(toys)
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listening:
            port.listen()
        address = f"tcp://127.0.0.1:{port.getsockname()[1]}"
        with pytest.raises(CardwrightError, match=f"The scheduler at {address} can't be reached"):
            invoke("sim", "odds", "--scheduler", address)


def test_only_the_mods_in_play_are_shipped(toys, tmp_path):
    parcel = shipping.pack(toys, Briefing.of(toys, plan_of(toys, "odds", 1)))
    [source] = shipping.unpack(parcel, tmp_path / "there").sources
    assert {path.name: path.read_bytes() for path in source.folder.iterdir()} == {
        name: (MODS / "odds" / name).read_bytes() for name in ("plugin.toml", "__init__.py")
    }


@pytest.mark.parametrize(
    ("difference", "complaint"),
    [
        ({"engine": "0"}, "another build of Cardwright"),
        ({"packages": (("scoundrel", "0"),)}, "another version of the plugin scoundrel"),
        ({"packages": (("whist", "0"),)}, "lacks the plugin whist"),
    ],
)
def test_other_code_under_the_same_version_is_refused(registry, tmp_path, difference, complaint):
    parcel = shipping.pack(registry, Briefing.of(registry, plan_of(registry, "scoundrel", 1)))
    assert [source.package for source in shipping.unpack(parcel, tmp_path).sources] == ["scoundrel"]
    with pytest.raises(CardwrightError, match=complaint):
        shipping.unpack(parcel._replace(**difference), tmp_path)
