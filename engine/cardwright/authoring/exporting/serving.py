"""Serving a site to this machine alone, to try it."""

import mimetypes
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

_PORT = 8347  # the same each time if it is free, since a browser keeps saves by address
_TYPES = {"js": "text/javascript", "svg": "image/svg+xml"}  # Windows's registry may say otherwise


def server_for(files: Mapping[str, bytes]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            name = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if name not in files or urlsplit(f"//{self.headers['Host']}").hostname not in ("127.0.0.1", "localhost"):
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "application/octet-stream"
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(files[name])))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(files[name])

        def log_message(self, format: str, *args: object) -> None:
            pass

    with suppress(OSError):
        return ThreadingHTTPServer(("127.0.0.1", _PORT), Handler)
    return ThreadingHTTPServer(("127.0.0.1", 0), Handler)
