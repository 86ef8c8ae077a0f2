"""What runs in a Dask worker. Each of its threads keeps a process of its own, so no mod is loaded into the worker."""

import pickle
import threading
from pathlib import Path

from distributed import get_worker

from cardwright.errors import CardwrightError
from cardwright.lab.workers.bundle import unpack
from cardwright.lab.workers.supervisor import Supervisor

_IDLE_SECONDS = 10

_lock = threading.Lock()
_idle: dict[tuple[str, int], tuple[Supervisor, threading.Timer]] = {}


def play(batch: str, bundle: bytes, work: bytes) -> bytes | str:
    """The result, pickled; or a complaint. Both are plain, so that a scheduler needs no Cardwright to pass them on."""
    key, worker = (batch, threading.get_ident()), get_worker()
    try:
        supervisor = _take(key) or Supervisor(unpack(pickle.loads(bundle), Path(worker.local_directory, "cardwright")))
        done = supervisor.do(pickle.loads(work))
    except CardwrightError as error:
        return f"The worker at {worker.address} can't play this batch. {error}"
    timer = threading.Timer(_IDLE_SECONDS, _retire, [key])  # a batch may go without saying so
    timer.daemon = True
    with _lock:
        _idle[key] = supervisor, timer
    timer.start()
    return pickle.dumps(done)


def _take(key: tuple[str, int]) -> Supervisor | None:
    with _lock:
        supervisor, timer = _idle.pop(key, (None, None))
    if timer:
        timer.cancel()
    return supervisor


def _retire(key: tuple[str, int]) -> None:
    if supervisor := _take(key):
        supervisor.close()
