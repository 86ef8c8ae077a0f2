"""A server for the window's own rooms, in another process that ends with this one."""

import threading
from functools import partial

from cardwright.errors import CardwrightError
from cardwright.loading.registry import Registry
from cardwright.system.worker import Worker, WorkerLost

_JOB = "cardwright.cli.serving:for_a_window"


class ServerProcess:
    def __init__(self, registry: Registry, *, everywhere: bool) -> None:
        self._worker, self._address, self._problem = Worker(CardwrightError, {}), "", ""
        threading.Thread(target=self._run, args=(registry, everywhere), daemon=True).start()

    def address(self) -> str:
        if self._problem:
            raise CardwrightError(self._problem)
        return self._address

    def close(self) -> None:
        self._worker.close()

    def _run(self, registry: Registry, everywhere: bool) -> None:
        try:
            self._worker.call(_JOB, registry.sources, everywhere, hear=partial(setattr, self, "_address"))
        except (CardwrightError, WorkerLost) as error:
            self._problem = str(error)
        self._problem = self._problem or "The server has stopped."
