"""The web client's files."""

import asyncio
import mimetypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from aiohttp import web

from cardwright.server.services import log

_POLICY = (
    "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; style-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Cardwright",
}
_TYPES = {".js": "text/javascript", ".svg": "image/svg+xml"}  # Windows's registry may say otherwise
_PATIENCE = 50  # seconds, which is less than a proxy's


class Pages:
    def __init__(self, make: Callable[[], Path]) -> None:
        self._make = make
        self._files: Future[dict[str, Path]] | None = None

    def prepare(self) -> Future[dict[str, Path]]:
        def make(files: Future[dict[str, Path]]) -> None:
            try:
                top = self._make()
                files.set_result({file.relative_to(top).as_posix(): file for file in top.rglob("*") if file.is_file()})
            except Exception as error:
                log.error("The web client could not be made, so only desktop and terminal players can join. %s", error)
                self._files = None
                files.set_result({})

        if not (files := self._files):
            files = self._files = Future()
            threading.Thread(target=make, args=[files], daemon=True).start()
        return files

    async def serve(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"] or "index.html"
        if not self._files and not name.startswith(
            ("index.html", "manifest.json", "LICENSES", "app-", "data/", "media/")
        ):
            raise web.HTTPNotFound
        try:
            files = await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(self.prepare())), _PATIENCE)
        except TimeoutError:
            text = "The server is getting its page ready, which it does only once. This page will load by itself."
            raise web.HTTPServiceUnavailable(text=text, headers={"Refresh": "3", "Retry-After": "3"}) from None
        if not files:
            raise web.HTTPServiceUnavailable(text="The server could not make its page. Its log says why.")
        if not (file := files.get(name)):
            raise web.HTTPNotFound
        kind = _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        keeping = "max-age=31536000, immutable" if "/" in name else "no-cache"  # those are named by what they hold
        return web.FileResponse(file, headers={"Content-Type": kind, "Cache-Control": keeping})
