"""The server: its routes, its start and its clean end."""

import asyncio
import gc
import itertools
import signal
import socket
import sys
from collections.abc import Awaitable, Callable, Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import prometheus_client
from aiohttp import web

from cardwright.errors import CardwrightError, InUse
from cardwright.loading.registry import Registry
from cardwright.server import addresses
from cardwright.server.databases import Database, Sqlite
from cardwright.server.hall import Hall
from cardwright.server.limits import Limits
from cardwright.server.pages import HEADERS, Pages
from cardwright.server.services import Services
from cardwright.server.sockets import Sockets
from cardwright.server.store import Store, StoreError
from cardwright.system.locks import hold

if sys.platform == "win32":
    from asyncio import run as _run
else:
    from uvloop import run as _run

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_SWEEP_SECONDS, _WHOLE_EVERY = 0.5, 2400


@dataclass
class Server:
    registry: Registry
    games: Collection[str]
    database: Database
    site: Callable[[], Path]  # makes the web client, which is slow the first time
    public: str = ""  # its address behind a proxy
    proxies: Collection[str] = ()
    limits: Limits = field(default_factory=Limits)
    site_first: bool = False  # rather than when it is first asked for

    def run(self, listener: socket.socket, ready: Callable[[], None]) -> None:
        """Until SIGINT or SIGTERM."""
        with ExitStack() as held:
            if isinstance(self.database, Sqlite):
                try:
                    held.enter_context(hold(self.database.path, 2))
                except InUse as error:
                    raise InUse(f"{error} Give this one another --database; only PostgreSQL can be shared.") from None
            store = held.enter_context(closing(Store(self.database)))
            _allow_many_files()
            _run(self._serve(store, listener, ready))

    async def _serve(self, store: Store, listener: socket.socket, ready: Callable[[], None]) -> None:
        services, stop, loop = Services(self.registry, store, self.limits), asyncio.Event(), asyncio.get_running_loop()
        hall, pages = Hall(services, self.games), Pages(self.site)
        sockets = Sockets(hall)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        runner = web.AppRunner(self._app(services, sockets, pages), access_log=None, shutdown_timeout=3)
        await runner.setup()
        with services.watchdog.watching(), closing(services.thinkers):
            await (site := web.SockSite(runner, listener, backlog=1024)).start()
            services.spawn(hall.keep_house())
            if self.site_first:
                pages.prepare()
            services.spawn(_collect_garbage())
            ready()
            await stop.wait()
            await site.stop()
            await hall.close()
            sockets.dismiss_all("The server is restarting.")
            await runner.cleanup()
            for task in services.tasks.copy():
                task.cancel()
            await asyncio.gather(*services.tasks, return_exceptions=True)

    def _app(self, services: Services, sockets: Sockets, pages: Pages) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if request.path != "/health" and not addresses.is_own_name(request, self.public):
                raise web.HTTPMisdirectedRequest(text="This server isn't known by that name. Give it with --address.")
            return await handler(request)

        async def connect(request: web.Request) -> web.StreamResponse:
            if not addresses.is_own_origin(request, self.public):
                raise web.HTTPForbidden(text="That page is not this server's.")
            return await sockets.serve(request, addresses.address_of(request, self.proxies))

        async def health(_: web.Request) -> web.Response:
            try:
                await asyncio.wait_for(services.store.check(), 5)
            except (StoreError, TimeoutError):
                raise web.HTTPServiceUnavailable(text="The database can't be reached.") from None
            return web.Response(text="ok")

        async def metrics(_: web.Request) -> web.Response:
            body = prometheus_client.generate_latest(services.metrics.registry)
            return web.Response(body=body, headers={"Content-Type": prometheus_client.CONTENT_TYPE_LATEST})

        async def protect(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(HEADERS)

        app = web.Application(middlewares=[guard], client_max_size=1024)
        routes = {"/socket": connect, "/health": health, "/metrics": metrics, "/{name:.*}": pages.serve}
        app.add_routes(web.get(path, handler) for path, handler in routes.items())
        app.on_response_prepare.append(protect)
        return app


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        cause = (getattr(error, "strerror", "") or str(error)).partition(" (while")[0]
        raise CardwrightError(f"Can't listen on {host}, port {port}: {cause}. Try another --port or --host.") from None


async def _collect_garbage() -> None:
    """A collection holds up every room, so small ones are made often, and whole ones seldom.

    They go by the clock, since Python's own count lets new objects pile up for as long as old ones are being freed.
    """
    gc.freeze()
    gc.set_threshold(100_000, 10, _WHOLE_EVERY)
    for number in itertools.count(1):
        await asyncio.sleep(_SWEEP_SECONDS)
        gc.collect(1 if number % _WHOLE_EVERY else 2)


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard % 2**63, 10_240)), hard))
