"""An online match's screen, its emotes and its end."""

import math
import time
from functools import partial

from cardwright.app.online.stay import stay_of
from cardwright.app.screens.playing import PlayScreen
from cardwright.app.screens.result import ResultPanel
from cardwright.app.shell.shell import Dialog
from cardwright.protocol import messages, rooms
from cardwright.protocol.connection import News, Played
from cardwright.protocol.messages import HUMAN
from cardwright.scene import Button, handler

_BEAT = 0.35  # seconds between moves, since one that follows at once is hard to see
_MOST_BEHIND = 30  # replies, beyond which it jumps to the present


class OnlineMatch(PlayScreen):
    def ready(self) -> None:
        self._stay = stay = stay_of(self)
        assert stay.client.connection
        self._feed, self._turn, self._settled_at = stay.client.feed, "", 0.0
        self.listen_to(stay.client.connection)
        self._skip_to_the_present()
        self.lay_table(attended=bool(self.people))
        self.table.move_chosen.connect(self.play)
        self.table.settled.connect(self._when_settled)
        stay.ticked.connect(self._tick)
        self.show_afresh()

    @property
    def people(self) -> list[int]:
        return [self.viewer] if self.viewer else []

    @property
    def players(self) -> list[str]:
        return [chair.player for chair in self._stay.lobby.chairs]

    def given_names(self) -> dict[int, str]:
        return {seat: chair.name for seat, chair in enumerate(self._stay.lobby.chairs, 1)}

    def is_you(self, seat: int) -> bool:
        return seat == self.viewer

    def hear(self, news: News) -> None:
        connection, table = self.connection, self.table
        if news == Played(()) and (connection.view, connection.offers) == (table.view, table.offers):
            return  # another's sealed choice mustn't put back the cards that are being picked
        if isinstance(news, messages.Refusal):
            table.jump(connection.view, connection.offers)  # a card that was dropped goes back
        super().hear(news)

    def _expect(self, seconds: float) -> None:
        """`_tick` collects every reply."""

    def _tick(self) -> None:
        waiting = self._feed.waiting
        if len(waiting) > _MOST_BEHIND + len(self.connection.offers):
            self._skip_to_the_present()
            self.show_afresh()
        while waiting and (not isinstance(waiting[0], messages.Update) or self._can_show_a_move()):
            self.connection.poll()
        if self._turn != self._whose_turn():
            self._provide_state()

    def _can_show_a_move(self) -> bool:
        rested = self.tree.time >= self._settled_at + _BEAT / self.tree.speed or self.connection.offers
        return bool(rested) and not self.table.playing and self.tree.is_active(self)

    def _skip_to_the_present(self) -> None:
        self.connection.listener = lambda _: None
        while self._feed.waiting:
            self.connection.poll()
        self.connection.listener = self.hear

    def _when_settled(self) -> None:
        self._settled_at = self.tree.time
        if self.connection.view.result:
            self._soon(0.5, self.show_result)

    def _whose_turn(self) -> str:
        client, view = self._stay.client, self.connection.view
        if view.to_move is None or self.connection.progress.stalled:
            return "The match has stalled" * (not view.result)
        seats = (view.to_move,) if self._feed.waiting else client.turn.seats or (view.to_move,)
        chair, left = self._stay.lobby.chairs[seats[0] - 1], math.ceil(client.deadline - time.time())
        clock = "" if not client.deadline or self._feed.waiting else f" · {_time_left(max(0, left))}"
        if self.viewer in seats:
            return f"Your move{clock}"
        if chair.player == HUMAN and not chair.name:
            return f"Seat {seats[0]} is empty{clock}"
        if len(seats) > 1:
            return f"{len(seats)} are choosing{clock}"
        return f"{self.names[seats[0] - 1]} {'is away' if chair.name and not chair.here else 'to move'}{clock}"

    def show_state(self) -> None:
        self._provide_state()
        super().show_state()

    def _provide_state(self) -> None:
        over, self._turn = self.connection.view.result is not None, self._whose_turn()
        self.provide(
            match={
                "title": self.game.title,
                "goal": self.game.goal,
                "turn": self._turn if self.viewer else " · ".join(filter(None, ("Watching", self._turn))),
                "may_hint": bool(self.people) and self._stay.lobby.hints and not over,
                **dict.fromkeys(("may_undo", "can_undo", "can_redo"), False),
                "over": over,
                "seated": bool(self.people),
            }
        )

    @handler
    def show_result(self) -> None:
        self.shell.overlay("online_end", screen=self)

    @handler
    def pause(self) -> None:
        self.shell.overlay("room")

    @handler
    def emote(self) -> None:
        self.shell.overlay("emotes")


def _time_left(seconds: int) -> str:
    return f"{seconds // 3600} h" if seconds >= 3600 else f"{seconds // 60}:{seconds % 60:02}"


class Emotes(Dialog):
    def ready(self) -> None:
        for index, words in enumerate(rooms.EMOTES):
            button = self.get("%Words").add_child(Button(text=words, autofocus=not index))
            button.pressed.connect(partial(stay_of(self).say, rooms.Emote(index)))
            button.pressed.connect(self.close)


class OnlineEnd(ResultPanel):
    def ready(self) -> None:
        self._stay = stay_of(self)
        self.show_result(self.data.pop("screen"))
        self._stay.room_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        lobby = self._stay.lobby
        people = [chair for chair in lobby.chairs if chair.player == HUMAN]
        eager = [chair.name for chair in people if chair.wants_more]
        lacking = [chair.name or "an empty seat" for chair in people if not chair.wants_more]
        asked = bool(lobby.you) and lobby.chairs[lobby.you - 1].wants_more
        wish = f"{' and '.join(eager)} would like a rematch." if eager else ""
        self.provide(
            record=f"Waiting for {' and '.join(lacking)}." if asked else wish, asked=asked, seated=bool(lobby.you)
        )

    @handler
    def new_deal(self) -> None:
        self._stay.say(rooms.Start(self._stay.lobby.match + 1))

    @handler
    def replay(self) -> None:
        self._stay.say(rooms.AskReplay())

    @handler
    def leave(self) -> None:
        self.shell.open_launcher()
