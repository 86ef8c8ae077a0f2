"""The commands `invite` and `join`."""

import json
import time
from contextlib import closing
from typing import Annotated

import typer

from cardwright.cli import flags
from cardwright.cli.flags import MatchFlags, load_registry
from cardwright.cli.start import results
from cardwright.loading.registry import Registry
from cardwright.play.online.links import Link, read_link, server_at
from cardwright.protocol import rooms

_INKS = ("on bright_white", "on black")
Seats = Annotated[str | None, typer.Option(metavar="A,B", help="human or a bot, for each seat: all human, if none.")]
Clock = Annotated[int, typer.Option(metavar="SECONDS", min=0, max=rooms.LONGEST_CLOCK, help="For a move; 0 is none.")]


def invite(
    game: Annotated[str, typer.Argument(metavar="GAME", help="One that the server has.")],
    server: Annotated[str, typer.Option(metavar="URL", help="The address that `serve` printed.")],
    preset: flags.PresetName = None,
    options: flags.Options = None,
    seats: Seats = None,
    mods: flags.Mods = None,
    clock: Clock = 0,
    hints: Annotated[bool, typer.Option("--hints", help="Let the players ask for hints.")] = False,
    as_json: flags.Json = False,
) -> None:
    """Open a room on a server. Its match starts once the seats are taken."""
    from cardwright.play.online.client import Client
    from cardwright.system.sockets import WebSocket

    with results() as out:
        setup = MatchFlags(game, preset=preset, options=options, seats=seats, mods=mods).setup()
        opening = rooms.Open(game, preset, dict(setup.options), setup.mods, setup.seats, clock, hints)
        with closing(Client(Registry([]), WebSocket, Link(server_at(server), ""), opening=opening)) as client:
            while not client.link.key:
                client.pump()
                time.sleep(0.01)
        if as_json:
            print(json.dumps({"link": client.link.join, "watch": client.link.watch}), file=out)
            return
        print(f"To play:  {client.link.join}\nTo watch: {client.link.watch}", file=out)
        if out.isatty():
            import segno
            from rich.text import Text

            from cardwright.cli.reports import console

            rows = segno.make_qr(client.link.join, error="l").matrix_iter(border=2)
            console(out).print(Text("\n").join(Text.assemble(*(("  ", _INKS[dark]) for dark in row)) for row in rows))


def join(
    context: typer.Context,
    link: Annotated[str, typer.Argument(metavar="LINK", help="To play, to watch, or to go back to a seat.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The others will see it.")] = "",
    terminal: Annotated[bool, typer.Option("--terminal", help="Play here, and not in a window.")] = False,
    as_json: flags.Json = False,
) -> None:
    """Take a seat in a room."""
    with results() as out:
        room, in_window = read_link(link), not (terminal or as_json)
        registry, name = load_registry(context, scenes=in_window), name.encode(errors="replace").decode()[:200]
        if in_window:
            from cardwright.app.online.entering import follow
            from cardwright.desktop.main import run_window
            from cardwright.desktop.window.display import NoDisplay

            try:
                run_window(registry, lambda shell: follow(shell, room, name))
            except NoDisplay as error:
                raise NoDisplay(f"{error} Add --terminal to play here.") from None
        else:
            from cardwright.cli.remote import JsonSeat, TerminalSeat

            (JsonSeat if as_json else TerminalSeat)(registry, room, "" if room.token else name or "Player", out).play()
