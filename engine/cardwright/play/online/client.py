"""One person's line to a room. It comes back by itself when it is cut, and sends a move until that is answered."""

import random
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

import msgspec

from cardwright.errors import BadCall, CardwrightError, as_title
from cardwright.loading.marks import plugin_mark
from cardwright.loading.registry import Registry
from cardwright.play.online.links import Link, socket_address
from cardwright.protocol import codec, messages, rooms
from cardwright.protocol.connection import Connection
from cardwright.protocol.messages import Reply, Request

_QUIET_SECONDS = 10  # after which it asks whether the server is there, and after as long again gives the socket up
_LONGEST_WAIT = 3
_MOST_ASKED = 20  # previews on their way, which keeps within a server's rate
_decode = msgspec.json.Decoder[rooms.Down](rooms.Down).decode


class Socket(Protocol):
    """What is sent before it opens waits for that."""

    def send(self, text: str) -> None: ...
    def take(self) -> Sequence[str]: ...
    def close(self) -> None: ...

    def problem(self) -> str:
        """Why it has closed, once all that came has been taken."""


class Shut(CardwrightError):
    """The room will not have this client."""


class Unseated(Shut):
    """The room is there, and has no seat for this token."""


class Mismatch(Shut):
    """This copy's plugins are not the server's."""


class Feed:
    """A match's transport. Each poll gives one reply, so that a table can take moves at its own pace."""

    def __init__(self, send: Callable[[Request], Sequence[Reply]]) -> None:
        self.waiting, self.send = deque[Reply](), send

    @property
    def busy(self) -> bool:
        return bool(self.waiting)

    def poll(self) -> list[Reply]:
        replies = [self.waiting.popleft()] if self.waiting else []
        return replies + self.poll() if replies and isinstance(replies[0], messages.Welcome) else replies

    def close(self) -> None:
        pass


class Client:
    """Call `pump` often. With `opening` it makes the room first, and then `link` has its key."""

    def __init__(
        self,
        registry: Registry,
        dial: Callable[[str], Socket],
        link: Link,
        name: str = "",
        opening: rooms.Open | None = None,
    ) -> None:
        self.link, self.name = link._replace(token=link.token or secrets.token_urlsafe(16)), name
        self.playing: rooms.Playing | None = None
        self.lobby: rooms.Lobby | None = None
        self.connection: Connection | None = None  # to the present match
        self.feed, self.turn, self.deadline = Feed(self._request), rooms.Turn((), None), 0.0
        self.unanswered: rooms.Move | None = None
        self.trouble = ""  # why it is cut off, while it is
        self._registry, self._dial, self._opening = registry, dial, opening
        self._resumes = bool(link.token) and not name  # then it must take no other seat
        self._packages: list[str] = []
        self._previews, self._asked = deque[Request](), 0
        self._socket: Socket | None = None
        self._heard_at = self._dial_at = 0.0
        self._failures, self._is_in, self._has_pinged, self._needs_name = 0, False, False, False

    def pump(self) -> list[rooms.Down]:
        """What the room has said. Raises `Shut`, or `BadCall` if a room can't be opened so."""
        now, news = time.time(), list[rooms.Down]()
        if not self._socket and now >= self._dial_at and not self._needs_name:
            self._connect()
        while (socket := self._socket) and (frames := socket.take()):
            self._heard_at, self._has_pinged = now, False
            for line in (line for frame in frames for line in frame.split("\n") if socket is self._socket):
                news += self._read(line)
            if not self.connection and len(self.feed.waiting) > 1:
                self.connection = Connection(self.feed)
        if self._socket and (problem := self._socket.problem()):
            self._lose(problem)
        elif self._socket and now > self._heard_at + _QUIET_SECONDS:
            if self._has_pinged or not self._is_in:
                self._lose("It doesn't answer.")
            else:
                self._heard_at, self._has_pinged = now, True
                self.say(rooms.Ping())
        while self._previews and self._asked < _MOST_ASKED and self.say(self._previews[0]):
            self._previews.popleft()
            self._asked += 1
        return news

    def introduce(self, name: str) -> None:
        self.name, self._needs_name, self._dial_at = name, False, 0

    def say(self, message: object) -> bool:
        """False, if it is cut off."""
        if self._socket and self._is_in:
            self._socket.send(msgspec.json.encode(message).decode())
        return self._is_in

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self._is_in = None, False

    @property
    def names(self) -> list[str]:
        """Of those in the seats."""
        chairs = enumerate(self.lobby.chairs if self.lobby else (), 1)
        bot = "Seat {} ({})".format
        return [
            chair.name or (f"Seat {seat}" if chair.player == messages.HUMAN else bot(seat, as_title(chair.player)))
            for seat, chair in chairs
        ]

    def _request(self, request: Request) -> Sequence[Reply]:
        if isinstance(request, messages.Play | messages.Concede) and self.lobby and self.connection:
            if self.unanswered:
                return [messages.Refusal("Your last move is still on its way.")]
            text = request.text if isinstance(request, messages.Play) else None
            if text and len(text) > rooms.MOVE_LENGTH:
                return [messages.Refusal("That is too long to be a move.")]
            self.unanswered = rooms.Move(self.lobby.match, self.connection.progress.moves, text)
            self.say(self.unanswered)
        elif isinstance(request, messages.AskPreview):
            self._previews.append(request)
        elif isinstance(request, messages.AskLog | messages.AskHint):
            self.say(request)
        else:
            return [messages.Refusal("That can't be done in an online match.")]
        return []

    def _connect(self) -> None:
        link, name = self.link, self.name if self.playing and not self._resumes else ""
        greeting = rooms.Watch(link.key) if link.watches else rooms.Enter(link.key, link.token, name)
        self._socket, self._heard_at = self._dial(socket_address(link.server)), time.time()
        self._socket.send(msgspec.json.encode(self._opening or greeting).decode())

    def _lose(self, why: str) -> None:
        self.close()
        if not self.lobby and not (self.playing and self._failures < 5):
            raise Shut(f"The server at {self.link.server} can't be reached. {why}")
        self._failures, self.trouble, self._asked = self._failures + 1, why, 0
        self._dial_at = time.time() + min(_LONGEST_WAIT, 0.05 * 2 ** min(self._failures, 9)) * random.uniform(0.5, 1)

    def _read(self, line: str) -> list[rooms.Down]:
        try:
            if line.startswith('{"@'):
                self.feed.waiting.append(reply := codec.decode_reply(line.encode(), self._packages))
                self._asked -= isinstance(reply, messages.Previewed)
                return []
            message = _decode(line)
        except (msgspec.DecodeError, BadCall) as error:
            self.close()
            raise Mismatch(f"The server's version of Cardwright is not this one. {error}") from None
        self._take(message)
        return [message]

    def _take(self, message: rooms.Down) -> None:
        match message:
            case rooms.Opened(key):
                self.close()
                self.link, self._opening = self.link._replace(key=key), None
            case rooms.Playing() if message != self.playing:
                self._check(message)
                self.playing = message
            case rooms.WhoIsThere():
                self.close()
                if self._resumes or self.lobby:
                    raise Unseated("That link is to no seat in this room.")
                self._needs_name = not self.name
            case rooms.Lobby():
                if self.lobby and self.lobby.match != message.match:
                    self.connection, self.feed = None, Feed(self._request)
                was_in, self.lobby, self._is_in, self._failures, self.trouble = self._is_in, message, True, 0, ""
                if self.unanswered and not was_in:
                    self.say(self.unanswered)
            case rooms.Turn(_, seconds):
                self.turn, self.deadline = message, 0 if seconds is None else time.time() + seconds
            case rooms.Answer(move, refusal) if move == self.unanswered:
                self.unanswered = None
                if refusal:
                    self.feed.waiting.append(messages.Refusal(refusal))
            case rooms.Farewell(reason, "for_now"):
                self._lose(reason)
            case rooms.Farewell(reason, kind):
                self.close()
                raise {"wrong_call": BadCall, "no_seat": Unseated}.get(kind, Shut)(reason)

    def _check(self, playing: rooms.Playing) -> None:
        """Before a seat is taken."""
        loaded = self._registry.loaded
        differences = [
            f"Its {name} differs from the one here." if name in loaded else f"It has {name}, which is missing here."
            for name, mark in playing.marks.items()
            if name not in loaded or plugin_mark(loaded[name]) != mark
        ]
        if playing.version != rooms.VERSION:
            differences = ["It runs another version of Cardwright."]
        if differences:
            self.close()
            raise Mismatch(f"The server doesn't have the same rules. {' '.join(differences)}")
        self._packages = [each.package for each in self._registry.applied(playing.marks)]
