"""A seat in a room, played a line at a time."""

import json
import threading
import time
from collections import deque
from contextlib import closing
from typing import TextIO

from rich.text import Text

from cardwright.cli import lines, reports, terminal
from cardwright.cli.driver import legal_moves
from cardwright.loading.registry import Registry
from cardwright.play.online.client import Client, Mismatch, Shut
from cardwright.play.online.links import Link
from cardwright.protocol import messages, rooms
from cardwright.protocol.connection import Connection, News, Played
from cardwright.protocol.views import plain
from cardwright.system.sockets import WebSocket

_POLL_SECONDS = 0.011  # which keeps a script within a server's rate
_PATIENCE = 60  # seconds without a server, once the input has ended
_HELP = "Type a move or its number; or hint, start, concede, rules, help or quit. Quitting keeps your seat."


class _Seat:
    def __init__(self, registry: Registry, link: Link, name: str, out: TextIO) -> None:
        self._registry, self._out, self._client = registry, out, Client(registry, WebSocket, link, name)
        self._typed = deque[str | None]()  # None ends it
        self._shown: object = None

    def play(self) -> None:
        def read() -> None:
            for line in lines.read_lines():
                self._typed.append(line)
            self._typed.append(None)

        threading.Thread(target=read, daemon=True).start()
        try:
            with closing(self._client):
                self._run()
        except Mismatch as error:
            raise Shut(f"{error} Open the link in a browser, whose page has all that is needed.") from None

    def _run(self) -> None:
        client, typed, reached_at = self._client, self._typed, time.monotonic()
        while True:
            for message in client.pump():
                self._hear_room(message)
            if connection := client.connection:
                connection.listener = self._hear
                self._hear(Played(None))
                while connection.busy:
                    connection.poll()
                if connection.view.result:
                    return
            elif client.lobby and client.lobby.match and client.lobby.notice:
                raise Shut(client.lobby.notice)
            if not client.trouble:
                reached_at = time.monotonic()
            elif typed and typed[-1] is None and time.monotonic() > reached_at + _PATIENCE:
                raise Shut(f"The server has gone. {client.trouble} To go back to your seat: {client.link.resume}")
            if client.lobby and typed and not client.unanswered:
                if typed[0] is None:
                    return
                if self._can_take(typed[0]):
                    self._take(typed.popleft() or "")
            time.sleep(_POLL_SECONDS)

    def _can_take(self, line: str) -> bool:
        """A line waits for the match to begin, and for bots."""
        connection, lobby = self._client.connection, self._client.lobby
        if not (connection and lobby):
            return False
        is_bots = lobby.chairs[(connection.view.to_move or 1) - 1].player != messages.HUMAN
        return not is_bots or bool(lobby.notice) or connection.progress.stalled

    def _hear(self, news: News) -> None:
        connection = self._client.connection
        assert connection
        if isinstance(news, messages.Refusal):
            self._show(connection, news.reason)
        elif (state := (connection.progress.moves, bool(connection.offers))) != self._shown:
            self._shown = state
            self._show(connection)

    def _hear_room(self, message: rooms.Down) -> None: ...
    def _show(self, connection: Connection, error: str = "") -> None: ...
    def _take(self, line: str) -> None: ...


class JsonSeat(_Seat):
    def _show(self, connection: Connection, error: str = "") -> None:
        own = {"you": connection.welcome.seat or None, "moves": connection.progress.moves}
        state = lines.state_line(connection, error) | own | {"resume": self._client.link.resume}
        print(json.dumps(state), file=self._out, flush=True)

    def _take(self, line: str) -> None:
        if connection := self._client.connection:
            connection.send(messages.Play(line.strip())) if line.strip() else self._show(connection)


class TerminalSeat(_Seat):
    def __init__(self, registry: Registry, link: Link, name: str, out: TextIO) -> None:
        super().__init__(registry, link, name, out)
        self._console, self._said = reports.console(out), ""
        self._screen: terminal.Screen | None = None

    def _hear_room(self, message: rooms.Down) -> None:
        client = self._client
        match message:
            case rooms.Lobby(you, chairs=chairs):
                if not self._said:
                    self._say(f"To come back: cardwright join --terminal '{client.link.resume}'\n{_HELP}", "dim")
                notes = (
                    " (you)" if n == you else " (away)" * (not c.here and bool(c.name)) for n, c in enumerate(chairs, 1)
                )
                seats = ", ".join(name + note for name, note in zip(client.names, notes, strict=True))
                if (words := f"At the table: {seats}. {message.notice}") != self._said:
                    self._said = words
                    self._say(words, "cyan")
            case rooms.Denied(reason):
                self._say(reason, "red")
            case rooms.Emoted(seat, index):
                self._say(f"{client.names[seat - 1]}: {rooms.EMOTES[index]}", "cyan")

    def _hear(self, news: News) -> None:
        if isinstance(news, messages.Hint):
            self._say(f"The expert would play: {news.text}", "cyan")
        super()._hear(news)

    def _show(self, connection: Connection, error: str = "") -> None:
        client, welcome = self._client, connection.welcome
        if error:
            self._say(error, "red")
            return
        ruleset = self._registry.ruleset(welcome.game, welcome.mods)
        self._screen = self._screen or terminal.Screen(self._console, ruleset, connection, [connection.view.seat])
        connection.log()
        if connection.offers or connection.view.result or not welcome.seat:
            self._screen.show(connection)
        else:
            self._screen.tell_moves(connection)
            self._say(f"Waiting for {client.names[(connection.view.to_move or 1) - 1]}.", "dim")

    def _can_take(self, line: str) -> bool:
        return plain(line) in ("quit", "start", "rules", "help") or super()._can_take(line)

    def _take(self, line: str) -> None:
        client, connection, command = self._client, self._client.connection, plain(line)
        assert client.playing
        if connection and command in map(plain, legal_moves(connection)):
            connection.send(messages.Play(line.strip()))
        elif command == "quit":
            self._typed.appendleft(None)
        elif command == "start":
            client.say(rooms.Start(1))
        elif command == "rules":
            reports.print_rules(self._registry, self._registry.games[client.playing.game], self._console)
        elif command == "help":
            self._say(_HELP, "dim")
        elif connection and not command and self._screen:
            self._screen.show(connection)
        elif connection:
            others: dict[str, messages.Request] = {"hint": messages.AskHint(), "concede": messages.Concede()}
            connection.send(others.get(command) or messages.Play(terminal.meant(connection, line).strip()))

    def _say(self, words: str, style: str) -> None:
        self._console.print(Text(words, style), soft_wrap=True)
