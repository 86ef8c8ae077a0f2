"""The room: who is in each seat, and its links. It is the lobby before a match, and the menu during one."""

from functools import partial

from cardwright.app.online.qr_code import QrCode
from cardwright.app.online.stay import stay_of
from cardwright.app.screens.playing import PlayScreen
from cardwright.app.shell.shell import Dialog
from cardwright.errors import as_title
from cardwright.protocol import rooms
from cardwright.protocol.messages import HUMAN
from cardwright.scene import Button, handler


class RoomPanel(Dialog):
    def ready(self) -> None:
        self._stay, self._link = stay_of(self), stay_of(self).client.link
        self._screen = self.tree.scene if isinstance(self.tree.scene, PlayScreen) else None
        self.dismissable = bool(self._screen)
        self.get("%Code").add_child(QrCode(self._link.shareable))
        self._stay.room_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        lobby, seats, names = self._stay.lobby, self.get("%Seats"), self._stay.client.names
        free = sum(chair.player == HUMAN and not chair.name for chair in lobby.chairs)
        leads, focused = lobby.you == lobby.leader != 0 and not lobby.match, self.tree.focus.node
        place = focused.path if focused and seats in focused.lineage() else ""
        seats.clear()
        for seat, chair in enumerate(lobby.chairs, 1):
            name = chair.name or ("Free seat" if chair.player == HUMAN else f"{as_title(chair.player)} bot")
            here = chair.here or chair.player != HUMAN
            data = {"name": name, "note": self._note(seat, chair), "light": "good" if here else "faint"}
            row = self.shell.scene("chair", **data, may_move=leads and seat > 1, may_fill=chair.may_fill)
            row.name = f"Seat{seat}"
            seats.add_child(row)
            row.get("%Up", Button).pressed.connect(partial(self._stay.say, rooms.Swap(seat, seat - 1)))
            row.get("%Change", Button).pressed.connect(partial(self._offer_seat, seat, chair))
        if place and (again := self.find(place)):
            again.grab_focus()
        waiting = f"Waiting for {free} more. Send them the link." if free else ""
        if not (waiting or lobby.match or leads or lobby.starts_itself):
            waiting = f"Waiting for {names[lobby.leader - 1]} to start."
        terms = [f"{_length(lobby.clock)} a move" * bool(lobby.clock), "Hints allowed" * lobby.hints]
        terms.append(f"{lobby.spectators} watching" * bool(lobby.spectators))
        self.provide(
            title=self._stay.title,
            link=self._link.shareable,
            waiting=waiting,
            terms=" · ".join(filter(None, terms)),
            seated=bool(lobby.you),
            in_match=bool(self._screen),
            may_start=leads and not lobby.starts_itself,
            is_full=not free,
        )

    def _note(self, seat: int, chair: rooms.Chair) -> str:
        lobby, playing = self._stay.lobby, self._stay.client.playing
        game = self.shell.registry.games[playing.game if playing else ""]
        teams = () if isinstance(game.teams, str) else game.teams_for(len(lobby.chairs), {})
        partners = [str(other) for team in teams if seat in team for other in team if other != seat]
        notes = {
            f"Seat {seat}" + f", with {' and '.join(partners)}" * bool(partners): True,
            "you": seat == lobby.you,
            "host": seat == lobby.leader,
            "away": chair.name and not chair.here,
            "wants a rematch": chair.wants_more,
        }
        return " · ".join(note for note, holds in notes.items() if holds)

    def _offer_seat(self, seat: int, chair: rooms.Chair) -> None:
        registry, playing = self.shell.registry, self._stay.client.playing
        assert playing
        bots = [name for name in registry.bots(registry.ruleset(playing.game, playing.mods)) if name != "search"]
        players = {f"{as_title(bot)} bot": bot for bot in bots} | {"A newcomer": HUMAN}
        choices = {
            words: partial(self._stay.say, rooms.Fill(seat, player, chair.name))
            for words, player in players.items()
            if chair.name or player != chair.player
        }
        text = f"{chair.name} will lose the seat." if chair.name else ""
        self.shell.dialogs.ask(f"Who is to have seat {seat}?", text, {"Cancel": None, **choices})

    @handler
    def copy_link(self) -> None:
        self._copy(self._link.shareable, "The link is copied.")

    @handler
    def more_links(self) -> None:
        text = (
            "Spectators see only what every player sees.\n\n"
            "Your seat's link takes you back here on another device. Whoever has it can see your cards."
        )
        choices = {
            "Close": None,
            "Copy my seat's link": partial(
                self._copy, self._link.resume, "Your seat's link is copied. Keep it secret."
            ),
            "Copy the spectators' link": partial(self._copy, self._link.watch, "The spectators' link is copied."),
        }
        self.shell.dialogs.ask("Other links", text, choices)

    def _copy(self, link: str, words: str) -> None:
        self.shell.platform.copy(link)
        self._stay.remark(words)

    @handler
    def start(self) -> None:
        self._stay.say(rooms.Start(1))

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self.shell.last_game)

    @handler
    def settings(self) -> None:
        self.shell.overlay("settings")

    @handler
    def leave(self) -> None:
        lobby = self._stay.lobby
        if not lobby.you:
            self.shell.open_launcher()
            return
        text = "If you keep your seat, Play with friends brings you back. If you give it up, someone else can take it."
        conceding = {"Concede": self._screen.concede} if self._screen and not lobby.over else {}
        choices = {"Cancel": None, **conceding, "Give up my seat": self._stay.give_up_seat}
        text += " Conceding ends the match for everyone." * bool(conceding)
        self.shell.dialogs.ask("Leave the room?", text, {**choices, "Keep my seat": self.shell.open_launcher})


def _length(seconds: int) -> str:
    size, unit = next(
        pair for pair in ((86400, "day"), (3600, "hour"), (60, "minute"), (1, "second")) if not seconds % pair[0]
    )
    return f"{seconds // size} {unit}{'s' * (seconds != size)}"
