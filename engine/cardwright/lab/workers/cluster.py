"""Playing a batch on a Dask cluster."""

import asyncio
import logging
import operator
import pickle
import pkgutil
import secrets
import sys
import time
import warnings
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from importlib import metadata
from typing import Any

from distributed import Client, KilledWorker, Security, rpc
from distributed.comm.addressing import get_address_host_port

from cardwright.errors import BadCall, CardwrightError
from cardwright.lab.workers.batch import Chunk
from cardwright.lab.workers.bundle import Bundle
from cardwright.lab.workers.worker import Practice
from cardwright.loading.files.folders import engine_version

_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 20
_WORKERLESS_SECONDS = 30
_CENSUS_SECONDS = 1
_TRIES = 3  # on top of the scheduler's own


class Cluster:
    """A crew. Its tasks name only the standard library's functions, which is all that a scheduler can unpickle."""

    chunk_seconds = 0.5

    def __init__(self, address: str, bundle: Bundle) -> None:
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # failures are told once, in a sentence
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address, self._batch = address, secrets.token_hex(8)
        self._client = _connect(address)
        self._checked = set[str]()
        self._threads, self._counted, self._last_staffed = 0, -float("inf"), time.monotonic()
        try:
            if not self.size():
                print(f"Waiting for a worker to join {address}.", file=sys.stderr)
        except BaseException:
            self.close()
            raise
        self._executor = self._client.get_executor(pure=False)
        self._play = self._client.submit(pkgutil.resolve_name, "cardwright.lab.workers.remote:play", pure=False)
        self._bundle = self._client.submit(bytes, pickle.dumps(bundle), pure=False)  # unlike scattered data, never lost

    def size(self) -> int:
        if time.monotonic() - self._counted >= _CENSUS_SECONDS:
            try:
                workers = self._client.nthreads(callback_timeout=_ANSWER_SECONDS)
            except (OSError, AttributeError, RuntimeError, CancelledError):  # a closed client has no scheduler
                raise self._gone() from None
            self._check_versions(sorted(workers.keys() - self._checked))
            self._threads, self._counted = sum(workers.values()), time.monotonic()
            if workers:
                self._last_staffed = self._counted
            elif self._counted - self._last_staffed > _WORKERLESS_SECONDS:
                raise CardwrightError(
                    f"The scheduler at {self._address} has had no worker for {_WORKERLESS_SECONDS} seconds. "
                    f"Start one with: dask worker {self._address}"
                )
        return self._threads

    def submit(self, work: range | Practice) -> Future[Any]:
        chunk = Chunk()
        chunk.set_running_or_notify_cancel()
        self._attempt(pickle.dumps(work), chunk, _TRIES)
        return chunk

    def close(self) -> None:
        with suppress(OSError, CancelledError):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _attempt(self, work: bytes, chunk: Chunk, tries: int) -> None:
        def settle(task: Future[bytes | str]) -> None:
            error = self._gone() if task.cancelled() else task.exception()
            if isinstance(error, KilledWorker) and tries > 1:
                self._attempt(work, chunk, tries - 1)
            elif isinstance(error, CardwrightError):
                chunk.set_exception(error)
            elif error:
                chunk.set_exception(CardwrightError(f"A worker of {self._address} failed. {error!r}"))
            elif isinstance(reply := task.result(), str):
                chunk.set_exception(CardwrightError(reply))
            else:
                chunk.set_result(pickle.loads(reply))

        try:
            task = self._executor.submit(operator.call, self._play, self._batch, self._bundle, work)
        except Exception:  # Dask raises several kinds, bare Exception among them, once its scheduler has gone
            chunk.set_exception(self._gone())
        else:
            task.add_done_callback(settle)

    def _check_versions(self, workers: list[str]) -> None:
        ours, found = engine_version(), dict[str, object]()
        if workers:
            with suppress(OSError, KeyError):  # one has just left; the others are asked again
                found = self._client.run(
                    metadata.version, "cardwright", workers=workers, on_error="return", callback_timeout=_ANSWER_SECONDS
                )
        for worker, theirs in found.items():
            if theirs == ours:
                self._checked.add(worker)
            elif isinstance(theirs, str | ImportError):
                has = f"Cardwright {theirs}" if isinstance(theirs, str) else "no Cardwright"
                raise CardwrightError(
                    f"The worker at {worker} has {has}, but this machine has version {ours}. "
                    "Install the same version there, and start the worker again."
                )

    def _gone(self) -> CardwrightError:
        return CardwrightError(f"The scheduler at {self._address} has stopped answering. Start it, and run this again.")


def _connect(address: str) -> Client:
    try:
        host, port = get_address_host_port(address, strict=False)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host.strip() or not 0 < port < 65536:
        raise BadCall(f"--scheduler can't be '{address}'. Write it as `dask scheduler` prints it: tcp://HOST:8786.")
    with suppress(Exception):  # whatever else listens there may answer in any way
        if asyncio.run(asyncio.wait_for(_is_scheduler(address), _CONNECT_SECONDS)):
            return Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)
    raise CardwrightError(
        f"The scheduler at {address} can't be reached. "
        "Check the address, start one there with `dask scheduler`, or leave --scheduler out to play here."
    )


async def _is_scheduler(address: str) -> bool:
    """Asked first, since a `Client` waits for ever on a port that accepts it and says nothing."""
    async with rpc(address, connection_args=Security().get_connection_args("client")) as server:
        return "workers" in await server.identity()
