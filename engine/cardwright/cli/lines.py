"""`run --json`: a move a line in, and a state a line out."""

import io
import json
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from cardwright.cli.driver import Driver, legal_moves
from cardwright.loading.files.reading import TEXT_LIMIT, encoding_of
from cardwright.play.hosting.host import Host
from cardwright.protocol.connection import Connection
from cardwright.protocol.messages import STALLED
from cardwright.protocol.views import view_data


def read_lines() -> Iterator[str]:
    """Standard input, a line as soon as it comes. A file's or a pipe's first piece shows its encoding."""
    if sys.stdin is None or sys.stdin.isatty():
        yield from sys.stdin or ()
        return
    with io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), TEXT_LIMIT) as source:
        yield from io.TextIOWrapper(source, encoding_of(source.peek()), errors="replace")


def state_line(connection: Connection, error: str = "") -> dict[str, Any]:
    view, result = connection.view, connection.view.result
    error = error or (STALLED if connection.progress.stalled else "")
    return {
        "seat": view.to_move,
        "legal": legal_moves(connection),
        "stats": view.stats,
        "view": view_data(view),
        "result": result and {"winners": result.winners, "scores": result.scores},
    } | ({"error": error} if error else {})


def play(host: Host, out: TextIO) -> None:
    driver = Driver(host)
    driver.let_bots_move()
    print(json.dumps(state_line(driver.connection)), file=out, flush=True)
    driver.finish()
    for line in read_lines() if driver.connection.view.result is None else ():
        error = driver.enter(line)
        print(json.dumps(state_line(driver.connection, error)), file=out, flush=True)
        if driver.connection.view.result:
            return
