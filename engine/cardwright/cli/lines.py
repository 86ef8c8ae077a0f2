"""Playing a line at a time: the loop that `run` and `run --json` share, and the JSON state line."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from cardwright.errors import CardwrightError, PluginFault, Refused
from cardwright.loading import hangs
from cardwright.loading.files import TEXT_LIMIT, encoding_of
from cardwright.play.session import STALLED, Session
from cardwright.protocol.views import plain, view_data
from cardwright.rules.views.viewer import view_of


class Driver:
    """Applies typed lines, lets the bots reply, and saves after every move."""

    def __init__(self, session: Session, save: Callable[[], None] = lambda: None) -> None:
        self.session, self._save = session, save

    @property
    def seat(self) -> int:
        """Whose knowledge is shown."""
        mover = self.session.match.to_move
        return mover if mover in self.session.people else self.session.viewers[0]

    def let_bots_move(self) -> None:
        while self.session.bot_to_move:
            with hangs.watching():
                self.session.play(self.session.bot_move())
            self._save()

    def enter(self, line: str) -> str:
        """Returns the reason if the line is refused."""
        command, legal = plain(line), map(plain, self.session.match.legal())
        if not command:
            return ""
        history = self.session.history
        played = len(history.entries)
        try:
            if command in ("undo", "redo") and command not in legal:
                self.session.undo() if command == "undo" else self.session.redo()
            else:
                with hangs.watching():
                    self.session.play(line)
            self._save()
            self.let_bots_move()
        except Refused as refusal:
            return str(refusal)
        except PluginFault as fault:
            print(f"{fault.frames}{fault}", file=sys.stderr)
            if len(history.entries) > played:  # a bot's reply failed, and only a person's turn can be shown
                self.session.undo()
                self._save()
            return f"The move was taken back. {fault}"
        return ""

    def finish(self) -> None:
        if self.session.stalled and not self.session.can_undo:
            raise CardwrightError(STALLED)


def read_lines() -> Iterator[str]:
    """Standard input, a line as soon as it comes. A file's or a pipe's first piece shows its encoding."""
    if sys.stdin is None or sys.stdin.isatty():
        yield from sys.stdin or ()
        return
    with io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False), TEXT_LIMIT) as source:
        yield from io.TextIOWrapper(source, encoding_of(source.peek()), errors="replace")


def state_line(driver: Driver, error: str = "") -> dict[str, Any]:
    match = driver.session.match
    view, result = view_of(match, driver.seat), match.result
    error = error or (STALLED if driver.session.stalled else "")
    return {
        "seat": match.to_move,
        "legal": list(match.legal()),
        "stats": view.stats,
        "view": view_data(view),
        "result": result and {"winners": result.winners, "scores": result.scores},
    } | ({"error": error} if error else {})


def play(session: Session, save: Callable[[], None], out: TextIO) -> None:
    driver = Driver(session, save)
    driver.let_bots_move()
    print(json.dumps(state_line(driver)), file=out, flush=True)
    driver.finish()
    for line in read_lines() if session.match.result is None else ():
        print(json.dumps(state_line(driver, driver.enter(line))), file=out, flush=True)
        if session.match.result:
            return
