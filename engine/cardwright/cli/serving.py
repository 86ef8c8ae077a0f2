"""The commands `serve` and `collect`."""

import os
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import load_registry
from cardwright.cli.start import results
from cardwright.errors import BadFile, CardwrightError
from cardwright.loading.discovery.sources import Source
from cardwright.loading.files import folders
from cardwright.loading.marks import digest
from cardwright.loading.registry import Registry
from cardwright.play.hosting.thinking import JOB
from cardwright.play.online.links import server_at
from cardwright.play.saving import saves
from cardwright.system.files import write_atomically

if TYPE_CHECKING:
    from cardwright.server.store import Store

PORT = 8348
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="CARDWRIGHT_DATABASE", help="postgresql://…, or a file for SQLite."),
]


def serve(
    context: typer.Context,
    games: Annotated[list[str] | None, typer.Argument(metavar="[GAME]...", help="All of them, if none.")] = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets your network in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = PORT,
    database: Database = None,
    address: Annotated[str, typer.Option(metavar="URL", help="Where people reach it, if behind a proxy.")] = "",
    proxy: Annotated[list[str] | None, typer.Option(metavar="IP", help="A proxy on another machine; repeats.")] = None,
) -> None:
    """Host matches, and the page to play them on."""
    import logging

    from cardwright.server import addresses, main
    from cardwright.server.databases import database_at

    with results() as out:
        registry, public = load_registry(context), address and server_at(address)
        chosen = [registry.game(typed).id for typed in games or ()] or list(registry.games)
        logging.basicConfig(stream=sys.stderr, format="%(asctime)s %(message)s")
        site = partial(_site, registry, chosen, public)
        server = main.Server(
            registry, chosen, database_at(database), site, public, proxy or (), site_first=out.isatty()
        )
        with main.listen(host, port) as listener:
            url = addresses.url_for(host, listener.getsockname()[1])
            reach = " Only this machine can reach it; --host 0.0.0.0 lets your network in." * addresses.is_loopback(
                host
            )
            server.run(
                listener,
                partial(print, f"Serving at {url}\nCtrl-C stops it.{reach * (not public)}", file=out, flush=True),
            )


def for_a_window(ready: Callable[[str], None], sources: tuple[Source, ...], everywhere: bool) -> None:
    """In a worker. It keeps to one port if it can, so that links outlast the window."""
    from cardwright.server import addresses, main
    from cardwright.server.databases import Sqlite

    def end_with_the_window(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(0)

    threading.Thread(target=end_with_the_window, args=[os.getppid()], daemon=True).start()
    registry, host = Registry(sources, trusting=True), "0.0.0.0" if everywhere else "127.0.0.1"
    database, games = Sqlite(folders.user_data() / "server" / "window.sqlite"), list(registry.games)
    try:
        listener = main.listen(host, PORT + 1)
    except CardwrightError:
        listener = main.listen(host, 0)
    server = main.Server(registry, games, database, partial(_site, registry, games, ""), site_first=everywhere)
    server.run(listener, partial(ready, addresses.url_for(host, listener.getsockname()[1])))


def _site(registry: Registry, games: Sequence[str], address: str) -> Path:
    """In another process, so that no room waits for it."""
    from cardwright.authoring.exporting.served import folder_for
    from cardwright.system.worker import Worker

    with closing(Worker(CardwrightError, {})) as worker:
        folder: Path = worker.call(JOB, registry.sources, folder_for, (games, address))
    return folder


def collect(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write them.")], database: Database = None
) -> None:
    """Write a server's finished matches as replays, in a folder for each set of rules."""
    import asyncio

    from cardwright.server.databases import Sqlite, database_at
    from cardwright.server.store import Store

    with results() as printed:
        if isinstance(where := database_at(database), Sqlite) and not where.path.is_file():
            raise BadFile(f"There is no database at {where.path}. Give the server's with --database.")
        with closing(Store(where)) as store:
            counts = asyncio.run(_collect(store, out))
        for folder, count in counts.items():
            print(f"{count:,} in {folder}", file=printed)
        if not counts:
            print("No match has been finished there yet.", file=sys.stderr)


async def _collect(store: "Store", out: Path) -> dict[Path, int]:
    counts = Counter[Path]()
    for room, number in await store.finished():
        if save := await store.save_of(room, number):
            data = saves.parse(save.data.encode(), "A stored match")
            rules = digest([("rules", repr((data.mods, data.seats, sorted(data.options.items()))).encode())])[:6]
            counts[folder := out / f"{data.game}-{rules}"] += 1
            day = time.strftime("%Y-%m-%d", time.gmtime(save.ended))
            if not (file := folder / f"{day}-{room[:8]}-{number}.json").exists():
                write_atomically(file, save.data.encode(), durable=False)
    return counts
