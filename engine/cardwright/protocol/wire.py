"""A transport that behaves as a network does: every message goes as JSON, and arrives late."""

from collections import deque
from collections.abc import Iterable

from cardwright.errors import CardwrightError
from cardwright.protocol import codec
from cardwright.protocol.connection import Connection
from cardwright.protocol.endpoint import Endpoint
from cardwright.protocol.messages import Reply, Request


class Wire:
    """A request reaches the host at the next poll, and each poll after that brings one reply."""

    def __init__(self, endpoint: Endpoint, packages: Iterable[str], traffic: list[bytes]) -> None:
        self._endpoint, self._packages, self._traffic = endpoint, tuple(packages), traffic
        self._up, self._down = deque[bytes](), deque[tuple[bytes, Reply]]()
        self._carry(endpoint.poll())
        self._opening = len(self._down)  # a screen opens once it has these

    @property
    def busy(self) -> bool:
        return bool(self._up or self._down) or self._endpoint.busy

    def send(self, request: Request) -> list[Reply]:
        self._up.append(codec.encode(request))
        return []

    def poll(self) -> list[Reply]:
        arriving = [self._deliver() for _ in range(self._opening or min(1, len(self._down)))]
        self._opening = 0
        self._carry(
            self._endpoint.send(codec.decode_request(self._up.popleft())) if self._up else self._endpoint.poll()
        )
        return arriving

    def close(self) -> None:
        self._endpoint.close()

    def _carry(self, replies: Iterable[Reply]) -> None:
        for reply in replies:
            self._traffic.append(data := codec.encode(reply))
            self._down.append((data, reply))

    def _deliver(self) -> Reply:
        data, sent = self._down.popleft()
        try:
            if (reply := codec.decode_reply(data, self._packages)) == sent:
                return reply
            why = "It comes back changed."
        except CardwrightError as error:
            why = str(error)
        raise CardwrightError(f"a fact can't be sent to another screen (use plain data and dataclasses). {why}")


def settle(connection: Connection) -> None:
    while connection.busy:
        connection.poll()
