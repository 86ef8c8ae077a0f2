"""Starting a deal that is proven winnable, which is searched for in another process."""

from collections.abc import Callable
from functools import partial

from cardwright.app.shell.shell import Shell
from cardwright.errors import CardwrightError
from cardwright.lab.winnable import Proof, find_winnable
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.protocol.setup import MatchSetup

_POLL_SECONDS = 0.1


def deal_winnable(shell: Shell, setup: MatchSetup, begin: Callable[[Host], None]) -> None:
    text = "A bot is playing deals until it wins one."
    dialog = shell.dialogs.ask("Looking for a winnable deal", text, {"Cancel": None})
    dialog.closed.connect(shell.plugins.bots.cancel)

    def collect(first: bool = False) -> None:
        try:
            if first:
                shell.plugins.bots.submit(_search, setup)
            if (found := shell.plugins.bots.answer()) is None:
                dialog.after(_POLL_SECONDS, collect)
                return
            proof = found[0] if found else Proof(setup, ())
            host = Host.start(shell.registry, proof.setup, proof.moves)
        except CardwrightError as error:
            dialog.close()
            shell.dialogs.report("The game can't start", error)
            return
        dialog.close()
        if found:
            begin(host)
        else:
            choices = {"Close": None, "Deal anyway": partial(begin, host)}
            shell.dialogs.ask("No winnable deal was found", "These options may be too hard for the search.", choices)

    collect(first=True)


def _search(registry: Registry, setup: MatchSetup) -> list[Proof]:
    return list(filter(None, [find_winnable(registry, setup)]))
