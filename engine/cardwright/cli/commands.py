"""The commands. Those that need no window import neither pyglet nor numpy."""

import io
import re
import sys
from contextlib import nullcontext
from operator import methodcaller
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli import authors, export, flags, joining, lab, lines, printing, serving, train
from cardwright.cli.flags import MatchFlags, load_registry
from cardwright.cli.save_file import saving
from cardwright.cli.start import launch, results
from cardwright.errors import BadCall
from cardwright.loading.files.folders import engine_version
from cardwright.loading.registry import Registry
from cardwright.play.hosting.host import Host
from cardwright.protocol.messages import HUMAN
from cardwright.system.files import write_atomically

if TYPE_CHECKING:
    from cardwright.desktop.main import Opening

app = typer.Typer(
    add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)


@app.callback(invoke_without_command=True)
def launcher(
    context: typer.Context,
    no_mods: Annotated[bool, typer.Option("--no-mods", help="Read no mods folder.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    dev: flags.Dev = False,
) -> None:
    """Card games, and a framework for making them. With no command, opens the launcher."""
    if version:
        print(f"cardwright {engine_version()}")
        raise typer.Exit
    if not context.invoked_subcommand:
        launch(mods=not no_mods, dev=dev)


def play(context: typer.Context, given: MatchFlags, dev: flags.Dev = False) -> None:
    """Open a match in the window."""
    with results():
        registry = load_registry(context, scenes=True)
        opening = _opening(registry, given, still=False)
        from cardwright.desktop.main import run_window

        run_window(registry, opening, dev=dev or context.find_root().params["dev"])


def run(
    context: typer.Context,
    given: MatchFlags,
    as_json: flags.Json = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save here after every move.")] = None,
) -> None:
    """Play in the terminal, one move a line."""
    with results() as out:
        registry, load = load_registry(context), given.load
        host = Host(given.session(registry, HUMAN))
        if host.differences:
            print(f"Warning: {load} doesn't fit today's rules.", *host.differences, file=sys.stderr)
        with saving(host, save, load) if save else nullcontext():
            if as_json:
                lines.play(host, out)
            else:
                from cardwright.cli import terminal

                terminal.play(registry, host, out)


def screenshot(
    context: typer.Context,
    given: MatchFlags,
    out: Annotated[Path, typer.Option(metavar="FILE.png", help="Where to write the picture.")],
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
) -> None:
    """Draw the settled table, or the launcher, to a file. Needs no display."""
    sides = re.fullmatch(r"\s*(\d{1,5})\s*[xX×]\s*(\d{1,5})\s*", size)
    if not sides or not all(90 <= int(side) <= 8192 for side in sides.groups()):
        raise BadCall(f"--size can't be '{size}'. Write it like 1280x720, with each side from 90 to 8192.")
    if out.suffix.casefold() != ".png":
        raise BadCall(f"--out can't be '{out}': the picture is a PNG, so its name must end in .png.")
    with results():
        registry = load_registry(context, scenes=True)
        launcher_only = given == MatchFlags(None)
        opening = methodcaller("open_launcher") if launcher_only else _opening(registry, given, still=True)
        from cardwright.desktop.main import photograph

        png = io.BytesIO()
        photograph(registry, opening, (int(sides[1]), int(sides[2]))).save(png, "PNG", compress_level=3)
        write_atomically(out, png.getvalue())


def list_plugins(context: typer.Context, as_json: flags.Json = False) -> None:
    """List the games and the plugins."""
    from cardwright.cli import reports

    with results() as out:
        (reports.list_json if as_json else reports.list_text)(load_registry(context, scenes=True), out)


def info(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's id, from `cardwright list`.")],
    mods: flags.Mods = None,
) -> None:
    """Show a game's rules, options, presets, events and systems."""
    from cardwright.cli import reports

    with results() as out:
        registry = load_registry(context)
        reports.info(registry, registry.ruleset(game, mods or ()), out)


_AUTHORS = (authors.new, authors.edit, authors.check, authors.pack, export.export, printing.print_cards)
_LAB = (lab.sim, lab.compare, train.train, lab.replay)
_ONLINE = (serving.serve, joining.invite, joining.join, serving.collect, lab.report)
for command in (play, run, screenshot, list_plugins, info, *_AUTHORS, *_LAB, *_ONLINE):
    app.command(command.__name__.partition("_")[0])(flags.grouped(command))


def _opening(registry: Registry, given: MatchFlags, *, still: bool) -> "Opening":
    """What the window starts on. The match is made first, so that a wrong call needs no window to be told."""
    if given.game and not given.load and (game := registry.game(given.game)).seats == 0:
        mods = registry.ruleset(game.id, given.mods or ()).mods
        return lambda shell: shell.open_game(game.id, mods)
    session = given.session(registry, "expert")
    while still and session.people and session.bot_to_move:
        session.play(session.bot_move())
    from cardwright.app.screens.saved_games import start_match

    return lambda shell: shell.open_match(Host(session)) if still else start_match(shell, Host(session))
