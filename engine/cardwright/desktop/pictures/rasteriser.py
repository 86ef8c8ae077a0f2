"""resvg in a process of its own, because it holds the interpreter's lock for as long as a picture takes."""

import threading
from concurrent.futures import CancelledError
from typing import Any

from cardwright.system.worker import Worker, WorkerLost

_IDLE_SECONDS = 4  # after which the process is ended
_THRIFT = {"MALLOC_MMAP_THRESHOLD_": "1000000"}  # or glibc keeps as much as the largest picture took


class Rasteriser:
    def __init__(self) -> None:
        self.worker: Worker | None = None
        self._lock, self._closed = threading.Lock(), False
        self._idle = threading.Timer(0, self._retire)

    def svg_to_bytes(self, **details: Any) -> bytes:
        """As resvg's function, which raises ValueError for a bad picture. Other threads run while it waits."""
        with self._lock:
            if self._closed:
                raise CancelledError
            self._idle.cancel()
            if self.worker is None or self.worker.process.poll() is not None:
                self.worker = Worker(ValueError, _THRIFT)
            try:
                return bytes(self.worker.call("resvg_py:svg_to_bytes", **details))
            except WorkerLost:
                raise (
                    CancelledError if self._closed else ValueError("the process that was drawing it stopped")
                ) from None
            finally:
                self._idle = threading.Timer(_IDLE_SECONDS, self._retire)
                self._idle.daemon = True
                self._idle.start()

    def close(self) -> None:
        self._closed = True
        if self.worker:
            self.worker.close()  # which frees a thread that is waiting for it

    def _retire(self) -> None:
        with self._lock:
            if self.worker:
                self.worker.close()
