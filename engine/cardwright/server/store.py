"""The database: SQLite for one process, or PostgreSQL for any number."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import msgspec

from cardwright.errors import BadFile, CardwrightError
from cardwright.server import events
from cardwright.server.databases import Database
from cardwright.server.limits import Limits
from cardwright.server.news import News

T = TypeVar("T")
Run = Callable[..., Any]  # a statement and its parameters, to a cursor
_GATHER_SECONDS = 0.025
# To change what is stored, events included, add a step. Those that have been released are never edited.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        "CREATE TABLE rooms (id TEXT PRIMARY KEY, watch TEXT NOT NULL UNIQUE)",
        "CREATE TABLE events (room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL,"
        " time DOUBLE PRECISION NOT NULL, data TEXT NOT NULL, PRIMARY KEY (room, number))",
        "CREATE TABLE saves (room TEXT NOT NULL, round INTEGER NOT NULL, number INTEGER NOT NULL,"
        " ended DOUBLE PRECISION, data TEXT NOT NULL, PRIMARY KEY (room, round))",
    ),
]


class StoreError(CardwrightError):
    """What was asked for may have been stored, or may not."""


class Stored(NamedTuple):
    event: events.Event
    time: float


class Save(NamedTuple):
    """A match after its room's event of this `number`."""

    room: str
    round: int
    number: int
    ended: float | None
    data: str


class Store:
    def __init__(self, database: Database) -> None:
        self.database, self._connection = database, database.connect()
        self._waiting: list[tuple[Callable[[Run], Any], asyncio.Future[Any]]] = []
        self._last_room, self._committed_at = "", 0.0
        self._gathering: asyncio.Event | None = None
        self._thread = ThreadPoolExecutor(1, "database")
        self._migrate()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        if self._connection:
            self._connection.close()

    async def open_room(self, room: str, watch: str, first: Sequence[events.Event], most: int) -> bool:
        """Unless there are too many."""

        def job(run: Run) -> bool:
            if run("SELECT count(*) FROM rooms").fetchone()[0] >= most:
                return False
            run("INSERT INTO rooms VALUES (?, ?)", room, watch)
            return all(_append(run, room, number, event, time.time()) for number, event in enumerate(first, 1))

        return await self._do(job)

    async def room_watched_by(self, watch: str) -> str | None:
        row = await self._do(lambda run: run("SELECT id FROM rooms WHERE watch = ?", watch).fetchone())
        return row[0] if row else None

    async def append(self, room: str, number: int, event: events.Event, now: float, news: News) -> bool:
        """False if another process has taken that number. If not, the others are told the `news`."""

        def job(run: Run) -> bool:
            if is_ours := _append(run, room, number, event, now):
                self.database.notify(run, news)
            return is_ours

        return await self._do(job)

    async def gather(self, room: str) -> None:
        """While several rooms are moving, a move waits for others. Made together, they share one commit of SQLite's,
        and find the rules' code still in the processor's cache."""

        def release(event: asyncio.Event) -> None:
            self._gathering = None
            event.set()

        is_busy, self._last_room = room != self._last_room, room
        wait = self._committed_at + _GATHER_SECONDS - time.monotonic()
        if is_busy and wait > 0 and not self._gathering:
            self._gathering = asyncio.Event()
            asyncio.get_running_loop().call_later(wait, release, self._gathering)
        if self._gathering:
            await self._gathering.wait()

    async def events_after(self, room: str, number: int) -> list[Stored]:
        query = "SELECT data, time FROM events WHERE room = ? AND number > ? ORDER BY number"
        rows = await self._do(lambda run: run(query, room, number).fetchall())
        return [Stored(events.decode(data), at) for data, at in rows]

    async def keep(self, save: Save) -> None:
        query = (
            "INSERT INTO saves VALUES (?, ?, ?, ?, ?) ON CONFLICT (room, round) DO UPDATE SET"
            " number = excluded.number, ended = excluded.ended, data = excluded.data"
            " WHERE saves.number < excluded.number AND saves.ended IS NULL"
        )
        await self._do(lambda run: run(query, *save))

    async def save_of(self, room: str, match: int) -> Save | None:
        row = await self._do(
            lambda run: run("SELECT * FROM saves WHERE room = ? AND round = ?", room, match).fetchone()
        )
        return Save(*row) if row else None

    async def finished(self) -> list[tuple[str, int]]:
        """The room and number of each finished match."""
        query = "SELECT room, round FROM saves WHERE ended IS NOT NULL ORDER BY ended"
        return await self._do(lambda run: list(run(query)))

    async def expire(self, limits: Limits) -> None:
        def job(run: Run) -> None:
            now, last = time.time(), "(SELECT time FROM events WHERE room = id ORDER BY number DESC LIMIT 1)"
            unstarted = "NOT EXISTS (SELECT 1 FROM saves WHERE room = id)"
            ages = now - limits.abandoned_seconds, now - limits.unstarted_seconds
            run(f"DELETE FROM rooms WHERE {last} < ? OR {last} < ? AND {unstarted}", *ages)
            unfinished = "ended IS NULL AND room NOT IN (SELECT id FROM rooms)"
            run(f"DELETE FROM saves WHERE ended < ? OR {unfinished}", now - limits.finished_seconds)

        await self._do(job)

    async def publish(self, news: News) -> None:
        await self._do(lambda run: self.database.notify(run, news))

    async def check(self) -> None:
        await self._do(lambda run: run("SELECT version FROM cardwright").fetchone())

    def _do(self, job: Callable[[Run], T]) -> asyncio.Future[T]:
        """PostgreSQL is waited for on a thread. SQLite's jobs are done in the loop, all that wait under one commit:
        every move needs that commit anyway, and passing the interpreter to a thread and back costs more."""
        loop = asyncio.get_running_loop()
        if self.database.is_shared:
            return loop.run_in_executor(self._thread, lambda: self._run([job])[0])
        if not self._waiting:
            loop.call_soon(self._run_waiting)
        self._waiting.append((job, future := loop.create_future()))
        return future

    def _run_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        try:
            results = self._run([job for job, _ in waiting])
        except Exception as error:
            results = [error] * len(waiting)
        self._committed_at = time.monotonic()
        for (_, future), result in zip(waiting, results, strict=True):
            if not future.done():
                future.set_exception(result) if isinstance(result, Exception) else future.set_result(result)

    def _run(self, jobs: Sequence[Callable[[Run], Any]]) -> list[Any]:
        try:
            with self._transaction() as run:
                return [job(run) for job in jobs]
        except StoreError as error:
            logging.getLogger(__name__).warning("%s", error)
            raise

    @contextmanager
    def _transaction(self) -> Iterator[Run]:
        database = self.database
        try:
            connection = self._connection = self._connection or database.connect()
            yield lambda query, *values: connection.execute(query.replace("?", database.placeholder), values)
            connection.commit()
        except (database.Error, CardwrightError) as error:
            if self._connection:
                self._connection.close()
            self._connection = None
            raise StoreError(f"{database.name} can't be used: {error}".strip()) from None

    def _migrate(self) -> None:
        with self._transaction() as run:
            run(self.database.begin_alone)
            run("CREATE TABLE IF NOT EXISTS cardwright (version INTEGER NOT NULL)")
            (version,) = run("SELECT coalesce(max(version), 0) FROM cardwright").fetchone()
            for number, step in enumerate(MIGRATIONS[version:], version + 1):
                for statement in step:
                    run(statement)
                run("INSERT INTO cardwright VALUES (?)", number)
        if version > len(MIGRATIONS):
            self._connection.close()
            raise BadFile(f"{self.database.name} is from a newer Cardwright. It is untouched; update this one.")


def _append(run: Run, room: str, number: int, event: events.Event, now: float) -> bool:
    query = "INSERT INTO events VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return bool(run(query, room, number, now, msgspec.json.encode(event).decode()).rowcount)
