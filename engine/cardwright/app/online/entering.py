"""Ways into a room: by a link, or on a server of the window's own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardwright.app.online.stay import enter
from cardwright.app.shell.shell import Shell
from cardwright.errors import CardwrightError
from cardwright.play.online.links import Link, server_at
from cardwright.play.online.visits import Visit, Visits

_POLL_SECONDS = 0.1
_ASKING = (
    "For friends to join, Cardwright must listen on your network for as long as this window is open. Anyone on that "
    "network can then load your games and mods in a browser, and open rooms of their own. Only those with your link "
    "can enter yours."
)


def follow(shell: Shell, link: Link, name: str = "") -> None:
    """Back to this player's seat there, unless they come under another name."""
    visit = None if link.token or link.watches else Visits(shell.platform.storage).to(link.key)
    if visit and name in ("", visit.name):
        link, name = link._replace(token=visit.token), visit.name
    enter(shell, link, name)


def go_back(shell: Shell, visit: Visit) -> None:
    def go(server: str) -> None:
        enter(shell, Link(server, visit.key, visit.token), visit.name, is_own=not visit.server)

    if server := shell.platform.address or visit.server:
        go(server_at(server))
    else:
        with_own_server(shell, go)


def with_own_server(shell: Shell, then: Callable[[str], None]) -> None:
    def start(everywhere: bool) -> None:
        server = shell.own_server = shell.platform.serve(shell.registry, everywhere=everywhere)
        dialog = shell.dialogs.ask("Starting a server", "", {"Cancel": stop})

        def look() -> None:
            try:
                address = server.address()
            except CardwrightError as error:
                dialog.close()
                shell.dialogs.report("The server can't start", error)
                return
            then(address) if address else dialog.after(_POLL_SECONDS, look)

        look()

    def stop() -> None:
        if shell.own_server:
            shell.own_server.close()
        shell.own_server = None

    with suppress(CardwrightError):
        if shell.own_server and (address := shell.own_server.address()) and "//127.0.0.1:" not in address:
            then(address)
            return
    stop()
    choices = {"Cancel": None, "Only this computer": partial(start, False), "My network": partial(start, True)}
    shell.dialogs.ask("Who can reach this computer?", _ASKING, choices)
