"""What the match screen and the replay viewer share: a connection, shown on the game's table, and its log."""

import re
from collections.abc import Sequence
from typing import TypeVar

from cardwright.app.shell.shell import Screen
from cardwright.errors import BadFile, as_title
from cardwright.protocol.connection import Answered, Connection, News, Played
from cardwright.protocol.game import Game
from cardwright.protocol.messages import HUMAN, Request
from cardwright.protocol.views import Offer, Preview
from cardwright.scene import Label, handler
from cardwright.scene.timing.alarms import Alarm
from cardwright.table import Table
from cardwright.table.base import HostInfo
from cardwright.table.table import TableProcessor

T = TypeVar("T")
_SEAT = re.compile(r"\b[Ss]eat (\d{1,3})\b")
_ANIMALS = ("owl", "fox", "badger", "hare", "bear", "frog", "cat", "pig")  # the bots, by seat
_LOG_MOVES = 150
_POLL_SECONDS = 0.05
_MENU_POLL_SECONDS = 0.3


class TableScreen(Screen):
    connection: Connection
    _collecting: Alarm | None = None

    @property
    def viewer(self) -> int:
        return self.connection.welcome.seat

    @property
    def offers(self) -> tuple[Offer, ...]:
        return self.connection.offers

    @property
    def game(self) -> Game:
        return self.shell.registry.games[self.connection.welcome.game]

    def given_names(self) -> dict[int, str]:
        """Of the people, by seat."""
        return {}

    def is_you(self, seat: int) -> bool:
        players = self.connection.welcome.players
        return players[seat - 1] == HUMAN and players.count(HUMAN) == 1

    @property
    def players(self) -> Sequence[str]:
        return self.connection.welcome.players

    @property
    def names(self) -> list[str]:
        return [
            "You" if self.is_you(seat) else self._called(seat) + f" ({as_title(who)})" * (who != HUMAN)
            for seat, who in enumerate(self.players, 1)
        ]

    def with_names(self, text: str) -> str:
        """The rules speak of seats by number."""
        seats = range(1, len(self.players) + 1)
        return _SEAT.sub(
            lambda found: self._called(int(found[1]), found[0]) if int(found[1]) in seats else found[0], text
        )

    def _called(self, seat: int, otherwise: str = "") -> str:
        if self.players[seat - 1] == HUMAN:
            return self.given_names().get(seat) or otherwise or f"Seat {seat}"
        return _animal(seat).capitalize() + f" {seat}" * (seat > len(_ANIMALS))

    def _face(self, seat: int) -> str:
        return "" if self.players[seat - 1] == HUMAN else f"res://cardwright/assets/bots/{_animal(seat)}.svg"

    def listen_to(self, connection: Connection) -> None:
        """In place of the last one. The table stays as it is until `show_afresh`."""
        if hasattr(self, "connection"):
            self.connection.close()
        self.connection, connection.listener = connection, self.hear

    def exit(self) -> None:
        if hasattr(self, "connection"):
            self.connection.close()

    def lay_table(self, *, attended: bool) -> None:
        registry, welcome = self.shell.registry, self.connection.welcome
        ruleset = registry.ruleset(welcome.game, welcome.mods)
        table = self.tree.instantiate(registry.table_scene(ruleset))
        if not isinstance(table, Table):
            raise BadFile(
                f'{table.source} must be a Table. Start it with extends = "res://cardwright/scenes/table.toml".'
            )
        self.tree_state.layouts &= table.tree_state.layouts
        self.shell.tree.fit()
        verbs, tags = [shape.verb for shape in ruleset.shapes("move")], ruleset.tags
        self.shell.tree.add_processor(TableProcessor, TableProcessor.priority)
        self.show_state()
        asking = self._preview, lambda: self._asked(self.connection.log())
        faces = [self._face(seat) for seat in range(1, len(self.players) + 1)]
        host = HostInfo(verbs, tags, self.names, *asking, attended, self.game.backdrop, self.with_names, faces)
        table.seat(host, self.connection.view)
        self.table = self.add_child(table, 0)

    def send(self, request: Request, patience: float = 0) -> None:
        """A reply that doesn't come at once is taken no sooner than `patience` seconds from now."""
        self.connection.send(request)
        self._expect(patience / self.tree.speed)

    def _preview(self, text: str) -> Preview | None:
        return self._asked(self.connection.preview(text))

    def _asked(self, answer: T) -> T:
        self._expect(0)
        return answer

    def _expect(self, seconds: float) -> None:
        if self.connection.busy and not (self._collecting and self._collecting.pending):
            self._collecting = self.after(seconds, self._collect)

    def _collect(self) -> None:
        """Nothing moves behind a menu."""
        if active := self.tree.is_active(self):
            self.connection.poll()
        if not self.freed:
            self._expect(_POLL_SECONDS if active else _MENU_POLL_SECONDS)

    def hear(self, news: News) -> None:
        match news:
            case Played(None):
                self.show_afresh()
            case Played(steps) if steps is not None:
                self.show_state()
                self.table.play(steps, self.connection.view, self.offers)
            case Answered():
                self.fill_log()
                self.table.reconsider()

    def show_afresh(self) -> None:
        self.show_state()
        self.table.jump(self.connection.view, self.offers)

    def show_state(self) -> None:
        """All that is round the table."""
        self.fill_log()

    def fill_log(self) -> None:
        if not self.get("%Log").visible:
            return
        lines = self.get("%Lines")
        moves = list(enumerate(filter(None, self._asked(self.connection.log())), 1))
        lines.clear()
        for number, move in moves[-_LOG_MOVES:]:
            lines.add_child(self.shell.scene("log_entry", number=number, text=self.with_names(" ".join(move))))
        if not moves:
            lines.add_child(Label(text="No moves yet.", style="note"))

    @handler
    def toggle_log(self) -> None:
        log = self.get("%Log")
        log.visible = not log.visible
        self.fill_log()

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self.game.id)


def _animal(seat: int) -> str:
    return _ANIMALS[(seat - 1) % len(_ANIMALS)]
