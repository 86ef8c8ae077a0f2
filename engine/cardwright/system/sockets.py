"""A WebSocket that is polled. Its work is done on a thread that all of them share."""

import asyncio
import threading
from collections import deque
from functools import cache

_MOST_BYTES = 64 * 1024 * 1024


@cache
def _loop() -> asyncio.AbstractEventLoop:
    threading.Thread(target=(loop := asyncio.new_event_loop()).run_forever, daemon=True).start()
    return loop


class WebSocket:
    def __init__(self, address: str) -> None:
        self._frames, self._problem = deque[str](), ""
        self._outgoing = asyncio.Queue[str | None]()
        self._running = asyncio.run_coroutine_threadsafe(self._run(address), _loop())

    def send(self, text: str) -> None:
        _loop().call_soon_threadsafe(self._outgoing.put_nowait, text)

    def take(self) -> list[str]:
        return [self._frames.popleft() for _ in range(len(self._frames))]

    def problem(self) -> str:
        return self._problem if self._problem and not self._frames else ""

    def close(self) -> None:
        """Once all has been sent."""
        _loop().call_soon_threadsafe(self._outgoing.put_nowait, None)

    async def _run(self, address: str) -> None:
        import aiohttp  # slow to import

        async def write() -> None:
            while (text := await self._outgoing.get()) is not None:
                await socket.send_str(text)
            await socket.close()

        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=15)) as session,
                session.ws_connect(address, max_msg_size=_MOST_BYTES) as socket,
            ):
                writing = asyncio.create_task(write())
                async for frame in socket:
                    if frame.type is aiohttp.WSMsgType.TEXT:
                        self._frames.append(frame.data)
                writing.cancel()
                await asyncio.gather(writing, return_exceptions=True)
            self._problem = "It has closed the connection."
        except aiohttp.WSServerHandshakeError as error:
            self._problem = _STATUSES.get(error.status, f"What is there is no Cardwright server ({error.status}).")
        except (aiohttp.ClientError, OSError, ValueError) as error:
            self._problem = str(error) if isinstance(error, aiohttp.ClientSSLError) else "Check that it is running."


_STATUSES = {421: "It isn't known by that name; start it with --address.", 503: "It is full, or is restarting."}
