"""Where a server is, and which requests are really meant for it."""

import ipaddress
import socket
from collections.abc import Collection
from contextlib import suppress
from urllib.parse import urlsplit

from aiohttp import web


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def url_for(host: str, port: int) -> str:
    """For a server that listens everywhere, it has the address by which the rest of the network knows this machine."""
    if host in ("0.0.0.0", "::", ""):
        host = socket.gethostname()
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # this only picks a route, and sends nothing
            host = probe.getsockname()[0]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_own_name(request: web.Request, public: str) -> bool:
    """Any other name could be one that a hostile page has pointed at this machine."""
    with suppress(ValueError):
        host, own = urlsplit(f"//{request.host}").hostname or "", socket.gethostname().casefold()
        return host in ("localhost", own, f"{own}.local", urlsplit(public).hostname) or bool(ipaddress.ip_address(host))
    return False


def is_own_origin(request: web.Request, public: str) -> bool:
    """Only browsers send an origin, and a page can't set these headers on a socket."""
    hosts = (request.host, request.headers.get("X-Forwarded-Host"), urlsplit(public).netloc)
    origin = request.headers.get("Origin")
    return origin is None or origin.partition("://")[2].casefold() in (host.casefold() for host in hosts if host)


def address_of(request: web.Request, proxies: Collection[str]) -> str:
    """Whom limits count against. Only a proxy on this machine, or one of these, is believed."""
    address = request.remote or ""
    if is_loopback(address) or address in proxies:
        address = request.headers.getall("X-Forwarded-For", [""])[-1].rpartition(",")[2].strip()
    with suppress(ValueError):
        return str(ipaddress.IPv6Network(f"{address}/64", strict=False))  # one household's
    return address
