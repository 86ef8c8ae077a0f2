"""`run` for a person at a terminal."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO

from rich.columns import Columns
from rich.console import Console
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cardwright.cli import lines, reports
from cardwright.cli.diagram import diagram
from cardwright.cli.driver import Driver, legal_moves
from cardwright.errors import BadCall, as_title
from cardwright.loading.registry import Registry
from cardwright.play.describing import told_apart
from cardwright.play.hosting.host import Host
from cardwright.protocol.connection import Connection
from cardwright.protocol.messages import STALLED
from cardwright.protocol.setup import MatchSetup
from cardwright.protocol.views import View, plain
from cardwright.rules.wiring.ruleset import Ruleset

_HELP = "Type a move or its number; or undo, redo, hint, rules, help or quit."
_PREVIEWED_MOVES = 30


def launch(registry: Registry, out: TextIO) -> None:
    if game := _choose_game(registry, out):
        play(registry, Host.start(registry, MatchSetup(game), opponent="expert"), out)


def _choose_game(registry: Registry, out: TextIO) -> str | None:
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


def play(registry: Registry, host: Host, out: TextIO) -> None:
    console, driver = reports.console(out), Driver(host)
    screen = Screen(console, host.ruleset, driver.connection, host.people or [1])
    console.print(Rule(Text(f"{host.ruleset.game.title}, seed {host.setup.seed}", "bold")))
    driver.let_bots_move()
    if driver.connection.view.result is None:
        console.print(Text(_HELP, "dim"))
    screen.show(driver.connection)
    driver.finish()
    for line in _prompted(console, out, "> ") if driver.connection.view.result is None else ():
        legal, command = legal_moves(driver.connection), plain(line)
        if command in map(plain, legal):
            command = "a move"
        if command in ("quit", "exit", "q"):
            return
        if command == "rules":
            reports.print_rules(registry, host.ruleset.game, console)
        elif command in ("help", "?"):
            reports.print_moves(host.ruleset, console)
            console.print(Text(_HELP, "dim"))
        elif command == "hint" and legal:
            console.print(Text(driver.hint(), "cyan"))
        elif not command:
            screen.show(driver.connection)
        elif refusal := driver.enter(line if command == "a move" else meant(driver.connection, line)):
            console.print(Text(refusal, "red"))
        else:
            screen.show(driver.connection)
        if driver.connection.view.result:
            return


def meant(connection: Connection, line: str) -> str:
    return {str(number): move for number, move in enumerate(_numbered(connection), 1)}.get(plain(line), line)


def _numbered(connection: Connection) -> list[str]:
    """The moves that are listed one by one. Beside the numbers of a bid, those of a list would only confuse."""
    answers = {offer.text for offer in connection.offers if offer.choosing}
    return [text for text in legal_moves(connection) if text not in answers]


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


class Screen:
    def __init__(self, console: Console, ruleset: Ruleset, connection: Connection, seats: Iterable[int]) -> None:
        self._console, self._ruleset = console, ruleset
        self._told = dict.fromkeys(seats, connection.progress.moves)
        self._seat = connection.view.seat

    def tell_moves(self, connection: Connection) -> None:
        seat, played = connection.view.seat, connection.progress.moves
        for move in connection.log()[self._told[seat] : played] if played > self._told[seat] else ():
            if move:
                self._console.print(Text(" ".join(move), "italic"))
        self._told = {viewer: played if viewer == seat else min(told, played) for viewer, told in self._told.items()}

    def show(self, connection: Connection) -> None:
        console, view, seat = self._console, connection.view, connection.view.seat
        if seat != self._seat and console.is_terminal and sys.stdin.isatty() and view.result is None:
            console.clear()
            console.print(f"Pass to seat {seat}, then press Enter.")
            sys.stdin.readline()
        self._seat = seat
        self.tell_moves(connection)
        console.print()
        console.print(diagram(self._ruleset, view))
        console.print()
        if view.result:
            self._show_result(view)
        elif connection.progress.stalled:
            console.print(Text(f"{STALLED} You can undo.", "red"))
        else:
            self._show_moves(connection)

    def _show_moves(self, connection: Connection) -> None:
        view = connection.view
        if heading := " ".join(filter(None, (f"Seat {view.seat}:" * (len(view.players) > 1), view.prompt))):
            self._console.print(Text(heading, "bold"))
        for choosing in dict.fromkeys(offer.choosing for offer in connection.offers if offer.choosing):
            span = str(choosing.least) if choosing.least == choosing.most else f"{choosing.least} to {choosing.most}"
            what = f"N, from {span}" if choosing.step else f"and then {span} cards"
            self._console.print(Text.assemble((f"     {choosing.stem}", "bold"), f" {what}"))
        if len(legal := _numbered(connection)) > _PREVIEWED_MOVES:  # a line each would scroll the table away
            cells = (Text.assemble((f"{number:>3} ", "dim"), (text, "bold")) for number, text in enumerate(legal, 1))
            self._console.print(Columns(cells, column_first=True, equal=True))
            return
        grid, spelt = Table.grid(padding=(0, 2)), Counter(text.partition(" #")[0] for text in legal)
        offers = {offer.text: offer for offer in connection.offers if not offer.reason}
        for number, text in enumerate(legal, 1):
            changes = preview.changes if (preview := connection.preview(text)) else {}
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
        for team in view.teams or [(seat,) for seat in range(1, len(result.scores) + 1)]:
            score, reasons = result.scores[team[0] - 1], result.lines[team[0] - 1]
            parts = ", ".join(f"{reason.lower()} {points:.15g}" for reason, points in reasons)
            name = f"Seat {' and seat '.join(map(str, team))}" if len(result.scores) > 1 else "Score"
            console.print(Text.assemble((f"{name}: {score:.15g}", "bold"), (f"  ({parts})" if parts else "", "dim")))
