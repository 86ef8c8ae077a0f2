"""The command `export`."""

import enum
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TextIO

import typer

from cardwright.cli import flags
from cardwright.cli.flags import load_registry
from cardwright.cli.start import results
from cardwright.errors import BadCall


class Target(enum.StrEnum):
    WEB = "web"
    LINUX = "linux"
    WINDOWS = "windows"
    MACOS = "macos"


def export(
    context: typer.Context,
    games: Annotated[list[str], typer.Argument(metavar="GAME...", help="Games' ids, from `cardwright list`.")],
    to: Annotated[Target, typer.Option(case_sensitive=False, help="A static site, or a program for a system.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to write it. A name that ends in .zip zips it.")],
    mods: flags.Mods = None,
    address: Annotated[str, typer.Option(metavar="URL", help="Where the site will be, for links' previews.")] = "",
    opens: Annotated[bool, typer.Option("--open", help="Serve the site to this machine, and open it.")] = False,
) -> None:
    """Write games as a web site, or as a program that needs no Python."""
    from cardwright.authoring.exporting import cargo, output

    with results() as printed:
        if to is not Target.WEB and (opens or address):
            raise BadCall(f"--open and --address are for a site. Leave them out with --to {to}.")
        if address and not address.startswith(("https://", "http://")):
            raise BadCall(f"--address can't be '{address}'. Write it like https://example.org/my-game/.")
        output.check(out := out.absolute())
        loaded = cargo.load(load_registry(context), games, mods or (), out)
        if to is Target.WEB:
            from cardwright.authoring.exporting.site import Site

            files = Site(loaded, address).files
            with output.delivered(out) as folder:
                output.write_tree(folder, files)
        else:
            from cardwright.authoring.exporting.program import Program

            program = Program(loaded, to)
            with output.delivered(out, program.name) as folder:
                program.write(folder)
        if to is Target.MACOS:
            print("Warning: macOS exports are untested, and are not signed. Try it on a Mac first.", file=sys.stderr)
        print(out, file=printed, flush=True)
        if opens:
            _serve(files, printed)


def _serve(files: dict[str, bytes], printed: TextIO) -> None:
    import threading
    import webbrowser

    from cardwright.authoring.exporting.serving import server_for

    def show() -> None:
        if not webbrowser.open(address):
            print("No browser could be opened. Go to that address in one.", file=sys.stderr)

    with server_for(files) as server, suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        print(f"Serving it at {address} until Ctrl-C.", file=printed, flush=True)
        threading.Thread(target=show, daemon=True).start()  # some browsers don't return until they are closed
        server.serve_forever()
