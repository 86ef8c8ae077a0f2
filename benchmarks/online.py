"""A server's processor time for a move, beside boardgame.io's; and 1,000 matches at once. For Linux."""

import argparse
import asyncio
import gc
import os
import random
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import aiohttp
import msgspec

from cardwright.loading.files import folders
from cardwright.loading.registry import Registry
from cardwright.play.online.client import Feed
from cardwright.protocol import codec, rooms
from cardwright.protocol.connection import Connection

PEER, PEER_SCRIPT = "boardgame.io@0.50.2", Path(__file__).with_name("boardgame_peer.cjs")
RATE, TABLES, CROWD = 200, 50, 1000
PACKAGES = [each.package for each in Registry.discover(trusting=True).applied(["crazy_eights"])]


class Seat:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.match, self.answered = socket, 0, asyncio.Event()
        self.connection: Connection | None = None
        self.changed, self._feed = asyncio.Event(), Feed(lambda _: ())
        self._reading = asyncio.create_task(self._read())

    async def say(self, message: rooms.Up) -> None:
        await self.socket.send_str(msgspec.json.encode(message).decode())

    async def reach(self, match: int, moves: int) -> Connection:
        while not self.connection or (self.match, self.connection.progress.moves) != (match, moves):
            self.changed.clear()
            await self.changed.wait()
        return self.connection

    async def _read(self) -> None:
        async for frame in self.socket:
            for line in frame.data.encode().split(b"\n"):
                if line.startswith(b'{"@'):
                    self._feed.waiting.append(codec.decode_reply(line, PACKAGES))
                    continue
                message = msgspec.json.decode(line, type=rooms.Down)
                assert not isinstance(message, rooms.Farewell | rooms.Denied) and not getattr(message, "refusal", ""), (
                    message
                )
                if isinstance(message, rooms.Answer):
                    self.answered.set()
                elif isinstance(message, rooms.Lobby) and message.match != self.match:
                    self.match, self.connection = message.match, None
            while self._feed.waiting:
                self.connection = self.connection or Connection(self._feed)
                self.connection.poll()
            self.changed.set()


class Table:
    def __init__(self, seats: list[Seat]) -> None:
        self.seats, self.match, self.moves = seats, 1, 0

    @classmethod
    async def open(cls, session: aiohttp.ClientSession, url: str) -> "Table":
        async with session.ws_connect(url) as socket:
            await socket.send_bytes(msgspec.json.encode(rooms.Open("crazy_eights")))
            key = msgspec.json.decode((await socket.receive_str()).partition("\n")[0], type=rooms.Opened).key
        seats = [Seat(await session.ws_connect(url)) for _ in "12"]
        for seat in seats:
            await seat.say(rooms.Enter(key, secrets.token_urlsafe(16), "Player"))
        await seats[0].reach(1, 0)
        return cls(seats)

    async def move(self) -> float:
        """The seconds until its answer. A match that is over is followed by a rematch."""
        if (await self.seats[0].reach(self.match, self.moves)).view.result:
            self.match, self.moves = self.match + 1, 0
            for seat in self.seats:
                await seat.say(rooms.Start(self.match))
        offers = {seat: (await seat.reach(self.match, self.moves)).offers for seat in self.seats}
        mover, began = max(offers, key=lambda seat: len(offers[seat])), time.perf_counter()
        text = random.choice([offer.text for offer in offers[mover] if not offer.reason])
        mover.answered.clear()
        await mover.say(rooms.Move(self.match, self.moves, text))
        await mover.answered.wait()
        self.moves += 1
        return time.perf_counter() - began


async def play(tables: list[Table], each: int, gap: float) -> list[float]:
    async def at(table: Table, offset: float) -> None:
        for made in range(each):
            await asyncio.sleep(began + gap * (made + offset) - time.perf_counter())
            waits.append(await table.move())

    began, waits = time.perf_counter(), list[float]()
    await asyncio.wait_for(asyncio.gather(*(at(t, n / len(tables)) for n, t in enumerate(tables))), 300)
    return waits


def processor_seconds(pid: int) -> float:
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9


@contextmanager
def started(*command: object, **environment: str) -> Iterator[tuple[int, IO[str], IO[str], str]]:
    """Its id, its input and output, and its first line."""
    pipe, words = subprocess.PIPE, [*map(str, command)]
    with subprocess.Popen(
        words, stdin=pipe, stdout=pipe, text=True, bufsize=1, env=os.environ | environment
    ) as process:
        assert process.stdin and process.stdout
        try:
            yield process.pid, process.stdin, process.stdout, process.stdout.readline()
        finally:
            process.kill()


async def measure(scratch: str, rounds: int, crowd: int) -> None:
    (peer := folders.user_cache() / "peers" / PEER).mkdir(parents=True, exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--prefix", peer, PEER], check=True)
    node = {"NODE_PATH": str(peer / "node_modules"), "NODE_ENV": "production"}
    serve = sys.executable, "-m", "cardwright", "serve", "--port", 0, "--database", f"{scratch}/rooms.sqlite"
    with (
        started(*serve) as (ours, _, _, line),
        started("node", PEER_SCRIPT, "server", **node) as (theirs, _, _, port),
        started("node", PEER_SCRIPT, "clients", port.strip(), TABLES, **node) as (_, orders, replies, _),
    ):
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            url = f"{line.split()[-1]}socket"
            tables = [await Table.open(session, url) for _ in range(TABLES)]
            for name, each, gap in (
                ("warming up", 60, 0),
                ("flat out", 60, 0),
                (f"at {RATE} a second", 20, TABLES / RATE),
            ):
                times = []
                for _ in range(1 if name == "warming up" else rounds):
                    before = processor_seconds(ours)
                    await play(tables, each, gap)
                    own, before = processor_seconds(ours) - before, processor_seconds(theirs)
                    print(each, gap, file=orders)
                    assert await asyncio.to_thread(replies.readline) == "done\n"
                    times.append((own, processor_seconds(theirs) - before))
                own, other = (1000 * statistics.median(side) / each / TABLES for side in zip(*times, strict=True))
                ratio = statistics.median(first / second for first, second in times)
                print(f"A move, {name}: {own:.2f} ms, and boardgame.io {other:.2f} ms; ratio {ratio:.2f}", flush=True)
            tables += [await Table.open(session, url) for _ in range(crowd - TABLES)]
            await play(tables, crowd // 25, 0)  # so that the matches have a past
            waits = sorted(await play(tables, 30 * RATE // CROWD, crowd / RATE))
            peak = int(Path(f"/proc/{ours}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
            half, most = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
            print(
                f"{crowd:,} matches, {RATE} moves a second: {peak:.0f} MB; half in {half:.1f} ms, 99% in {most:.1f} ms"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    gc.disable()  # or the pauses of these 2,000 clients would count against the server
    folders.user_cache().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folders.user_cache()) as scratch:  # on a disk, as /tmp may not be
        asyncio.run(measure(scratch, *((1, 100) if parser.parse_args().quick else (5, CROWD))))


if __name__ == "__main__":
    main()
