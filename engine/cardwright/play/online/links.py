"""A room's links. Their secrets come after the #, which a browser sends to no server."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from cardwright.errors import BadCall
from cardwright.protocol.rooms import watch_key

_KEY = "[A-Za-z0-9_-]{22}"
_FRAGMENT = re.compile(rf"(join|watch)=({_KEY})|seat=({_KEY})\.({_KEY})")


class Link(NamedTuple):
    server: str  # the address of its page
    key: str
    token: str = ""  # of a seat
    watches: bool = False

    @property
    def join(self) -> str:
        return f"{self.server}#join={self.key}"

    @property
    def watch(self) -> str:
        return f"{self.server}#watch={self.key if self.watches else watch_key(self.key)}"

    @property
    def resume(self) -> str:
        return self.watch if self.watches else f"{self.server}#seat={self.key}.{self.token}"

    @property
    def shareable(self) -> str:
        return self.watch if self.watches else self.join


def is_rooms(fragment: str) -> bool:
    return fragment.startswith(("join=", "watch=", "seat="))


def read_link(text: str) -> Link:
    address, _, fragment = text.strip().strip("<>\"'").partition("#")
    if not (found := _FRAGMENT.fullmatch(fragment.rstrip(".,)"))):
        raise BadCall("That is not a whole link to a room. One ends in #join= and 22 letters; copy it again.")
    return Link(server_at(address), found[2] or found[3], found[4] or "", found[1] == "watch")


def server_at(address: str) -> str:
    """With its scheme and a last slash."""
    address = address.strip().partition("#")[0]
    try:
        parts = urlsplit(address if "://" in address else f"http://{address}")
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in address:
            return f"{parts.scheme}://{parts.netloc}{parts.path.removesuffix('index.html').rstrip('/')}/"
    except ValueError:
        pass
    raise BadCall(f"'{address[:80]}' is no server's address. Write it like http://192.168.1.20:8348.")


def socket_address(server: str) -> str:
    return f"ws{server.removeprefix('http')}socket"
