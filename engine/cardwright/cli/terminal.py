"""`run` for a person at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from cardwright.cli import lines, reports
from cardwright.errors import BadCall, as_title
from cardwright.loading.registry import Registry
from cardwright.play.session import STALLED, Session
from cardwright.rules.offers import plain
from cardwright.rules.preview import preview
from cardwright.rules.view import CardView, View, ZoneView, view_of

_HELP = "Type a move or its number; or undo, redo, rules, help or quit."
_LISTED_CARDS = 8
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


def play(session: Session, save: Path | None, out: TextIO) -> None:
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
        console.print(_table(view))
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
        grid = Table.grid(padding=(0, 2))
        for number, text in enumerate(match.legal(), 1):
            changes = preview(match, text).changes if number <= _PREVIEWED_MOVES else {}
            outcome = ", ".join(f"{change:+g} {as_title(stat).lower()}" for stat, change in changes.items())
            grid.add_row(Text(f"{number:>3}", "dim"), Text(text, "bold"), Text(outcome, "cyan"))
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
            parts = ", ".join(f"{reason.lower()} {points:g}" for reason, points in reasons)
            name = f"Seat {seat}" if len(result.scores) > 1 else "Score"
            console.print(Text.assemble((f"{name}: {score:g}", "bold"), (f"  ({parts})" if parts else "", "dim")))


def _table(view: View) -> Table:
    grid = Table.grid(padding=(0, 2))
    for name, value in view.stats.items():
        grid.add_row(Text(as_title(name), "dim"), Text(f"{value:g}", "bold"))
    for zone in view.zones.values():
        grid.add_row(Text(as_title(zone.name), "dim"), _zone(zone, view.seat))
    return grid


def _zone(zone: ZoneView, seat: int) -> Text:
    face_up = [card for card in zone.cards if card.face_up]
    shown = face_up if zone.owner == seat or len(face_up) <= _LISTED_CARDS else face_up[-3:]
    parts = [_card(card, titled=len(shown) <= 5) for card in shown]
    if len(shown) < len(face_up):
        parts.insert(0, Text(f"{len(face_up) - len(shown)} more, then", "dim"))
    if hidden := len(zone.cards) - len(face_up):
        parts.append(Text(f"{hidden} face down", "dim"))
    return Text("   ").join(parts) if parts else Text("-", "dim")


def _card(card: CardView, titled: bool) -> Text:
    face = card.components.get("cardwright.PlayingCard")
    name = Text(card.name, "bold red" if face and face.suit in ("D", "H") else "bold")
    return name + Text(
        f" {card.title}" if titled and card.title not in (card.name, face and face.title) else "", "not bold default"
    )
