"""`run` for a person at a terminal."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TextIO

from rich.columns import Columns
from rich.console import Console
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cardwright.cli import lines, reports
from cardwright.cli.diagram import diagram, told_apart
from cardwright.errors import BadCall, as_title
from cardwright.loading.registry import Registry
from cardwright.play.session import STALLED, Session
from cardwright.protocol.views import View, plain
from cardwright.rules.views.preview import preview
from cardwright.rules.views.viewer import offers_to, view_of

_HELP = "Type a move or its number; or undo, redo, hint, rules, help or quit."
_PREVIEWED_MOVES = 30


def choose_game(registry: Registry, out: TextIO) -> str | None:
    console, games = reports.console(out), [game for game in registry.games.values() if game.seats]
    for number, game in enumerate(games, 1):
        console.print(Text.assemble((f"{number:>3}  ", "dim"), (game.title, "bold"), f"  {game.description}"))
    for line in _prompted(console, out, "Play which game here? (Enter to leave) "):
        if not line.strip():
            break
        numbered = {str(number): game.id for number, game in enumerate(games, 1)}
        try:
            return registry.game(numbered.get(line.strip(), line)).id
        except BadCall as error:
            console.print(Text(str(error), "red"))
    return None


def play(session: Session, save: Callable[[], None], out: TextIO) -> None:
    console, driver = reports.console(out), lines.Driver(session, save)
    screen = _Screen(console, driver)
    console.print(Rule(Text(f"{session.match.ruleset.game.title}, seed {session.setup.seed}", "bold")))
    driver.let_bots_move()
    if session.match.result is None:
        console.print(Text(_HELP, "dim"))
    screen.show()
    driver.finish()
    for line in _prompted(console, out, "> ") if session.match.result is None else ():
        legal, command = list(session.match.legal()), plain(line)
        if command in map(plain, legal):
            command = "a move"
        if command in ("quit", "exit", "q"):
            return
        if command == "rules":
            reports.print_rules(session.registry, session.match.ruleset.game, console)
        elif command in ("help", "?"):
            reports.print_moves(session.match.ruleset, console)
            console.print(Text(_HELP, "dim"))
        elif command == "hint" and legal:
            session.assisted = True
            console.print(Text(f"The expert would play: {session.bot_move('expert')}", "cyan"))
        elif not command:
            screen.show()
        elif refusal := driver.enter({str(number): move for number, move in enumerate(legal, 1)}.get(command, line)):
            console.print(Text(refusal, "red"))
        else:
            screen.show()
        if session.match.result:
            return


def _prompted(console: Console, out: TextIO, prompt: str) -> Iterator[str]:
    if not (sys.stdin and sys.stdin.isatty() and out.isatty()):
        for line in lines.read_lines():
            console.print(Text(prompt + line.strip()))
            yield line
        return
    with suppress(ImportError):
        import readline  # noqa: F401  gives input() editing and history
    while True:
        redirected, sys.stdout = sys.stdout, out  # input() edits lines only when standard output is the terminal
        try:
            line = input(prompt)
        except (EOFError, KeyboardInterrupt):
            console.print()
            return
        finally:
            sys.stdout = redirected
        yield line


class _Screen:
    def __init__(self, console: Console, driver: lines.Driver) -> None:
        self._console, self._driver = console, driver
        self._told = dict.fromkeys(driver.session.viewers, len(driver.session.history.entries))
        self._seat = driver.seat

    def show(self) -> None:
        console, session, seat = self._console, self._driver.session, self._driver.seat
        if seat != self._seat and console.is_terminal and sys.stdin.isatty() and session.match.result is None:
            console.clear()
            console.print(f"Pass to seat {seat}, then press Enter.")
            sys.stdin.readline()
        self._seat, played = seat, len(session.history.entries)
        for move in session.log(seat)[self._told[seat] :] if played > self._told[seat] else ():
            if move:
                console.print(Text(" ".join(move), "italic"))
        self._told = {viewer: played if viewer == seat else min(told, played) for viewer, told in self._told.items()}
        view = view_of(session.match, seat)
        console.print()
        console.print(diagram(session.match, view))
        console.print()
        if view.result:
            self._show_result(view)
        elif session.stalled:
            console.print(Text(f"{STALLED} You can undo.", "red"))
        else:
            self._show_moves(view)

    def _show_moves(self, view: View) -> None:
        match = self._driver.session.match
        if heading := " ".join(filter(None, (f"Seat {view.seat}:" * (len(match.seats) > 1), view.prompt))):
            self._console.print(Text(heading, "bold"))
        if len(legal := match.legal()) > _PREVIEWED_MOVES:  # a line each would scroll the table away
            cells = (Text.assemble((f"{number:>3} ", "dim"), (text, "bold")) for number, text in enumerate(legal, 1))
            self._console.print(Columns(cells, column_first=True, equal=True))
            return
        grid, spelt = Table.grid(padding=(0, 2)), Counter(text.partition(" #")[0] for text in legal)
        offers = {offer.text: offer for offer in offers_to(match, view.seat) if not offer.reason}
        for number, text in enumerate(legal, 1):
            changes = preview(match, text).changes
            outcome = ", ".join(f"{change:+.10g} {as_title(stat).lower()}" for stat, change in changes.items())
            which = f"  ({told_apart(view, offers[text])})" if spelt[text.partition(" #")[0]] > 1 else ""
            move = Text.assemble((text, "bold"), (which, "dim"))
            grid.add_row(Text(f"{number:>3}", "dim"), move, Text(outcome, "cyan"))
        self._console.print(grid)

    def _show_result(self, view: View) -> None:
        result, console = view.result, self._console
        assert result is not None
        if len(result.scores) == 1:
            heading = "You win." if result.winners else "You lose."
        else:
            heading = f"Won by seat {' and seat '.join(map(str, result.winners))}." if result.winners else "A draw."
        console.print(Text.assemble((heading, "bold"), f" {result.summary}"))
        for seat, (score, reasons) in enumerate(zip(result.scores, result.lines, strict=True), 1):
            parts = ", ".join(f"{reason.lower()} {points:.15g}" for reason, points in reasons)
            name = f"Seat {seat}" if len(result.scores) > 1 else "Score"
            console.print(Text.assemble((f"{name}: {score:.15g}", "bold"), (f"  ({parts})" if parts else "", "dim")))
