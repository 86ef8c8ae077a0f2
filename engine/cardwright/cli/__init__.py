"""The `cardwright` command."""

import io
import os
import sys

from cardwright.cli.output import filtered
from cardwright.errors import BadCall, CardwrightError, PluginFault
from cardwright.loading.startup import starting_up


def main() -> None:
    """Exits with 0 when done, 1 on a fault or failure, and 2 on a wrong call."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")  # on Windows too
    try:
        _run()
    except CardwrightError as error:
        print(f"{error.frames if isinstance(error, PluginFault) else ''}{error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, BadCall) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename or 'A file'} can't be used: {error.strerror}.", file=sys.stderr)
        sys.exit(1)


def _run() -> None:
    with starting_up():
        from cardwright.cli.start import launch
        from cardwright.loading.discovery import hangs
    try:
        with hangs.recording():
            if sys.argv[1:]:
                from cardwright.cli.commands import app

                app(prog_name="cardwright")
            else:
                launch()
    finally:
        sys.stderr = filtered(sys.stderr)  # for the error or traceback to come; not sooner, as Typer draws in colour
