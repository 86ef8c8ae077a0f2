"""A stay in a room: it keeps the line open under every screen, and shows whichever suits the room's state."""

import time
from functools import partial

from cardwright.app.shell.dialogs import Choices
from cardwright.app.shell.shell import Shell
from cardwright.errors import BadFile, CardwrightError
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.online.client import Client, Mismatch, Unseated
from cardwright.play.online.links import Link
from cardwright.play.online.visits import Visit, Visits
from cardwright.protocol import rooms
from cardwright.scene import Label, Node, Signal, TextField

_POLL_SECONDS = 0.05
_REMARK_SECONDS = 4
_SHORT = 44  # characters that fit on a phone's line
_SCENES = "res://cardwright/scenes/"


class Stay(Node):
    room_changed = Signal()
    ticked = Signal()

    def __init__(self, shell: Shell, client: Client, *, is_own: bool) -> None:
        super().__init__("Stay")
        self.client, self.is_own, self._shell = client, is_own, shell
        self._visits, self._noted = Visits(shell.platform.storage), False
        self._shown: object = None  # what the screen was made for
        self._before: rooms.Lobby | None = None
        self._trouble, self._lost_at = "", 0.0

    def ready(self) -> None:
        self._remarks = self.tree.autoload("Remarks", f"{_SCENES}remarks.toml")
        self._open("lobby", ())
        self._pump()

    def exit(self) -> None:
        self.client.close()
        self._remarks.free()
        self._shell.platform.call_back("")

    @property
    def lobby(self) -> rooms.Lobby:
        assert self.client.lobby
        return self.client.lobby

    @property
    def title(self) -> str:
        return self._shell.registry.games[self.client.playing.game].title if self.client.playing else ""

    def say(self, message: rooms.Action) -> None:
        if not self.client.say(message):
            self.remark("That must wait until the connection is back.")

    def remark(self, words: str) -> None:
        box = self._remarks.get("%Lines")
        for old in box.children[:-2]:
            old.free()
        label = box.add_child(Label(text=words, style="hint", align="center", text_align="center"))
        label.wrap, label.align = (True, "fill") if len(words) > _SHORT else (False, "center")
        label.after(_REMARK_SECONDS, label.free)

    def give_up_seat(self) -> None:
        if self.client.say(rooms.Leave()):
            self._visits.forget(self.client.link.token)
            self._shell.open_launcher()
        else:
            self.remark("That must wait until the connection is back.")

    def show_afresh(self) -> None:
        client, lobby = self.client, self.lobby
        assert client.playing
        self._shown = self._wanted
        plugins = self._shell.registry.ruleset(client.playing.game, client.playing.mods).plugins
        self._shell.last_game = client.playing.game
        if lobby.match and client.connection:
            self._open("online_match", plugins)
        else:
            self._open("lobby", ())
            self._shell.overlay("room")

    @property
    def _wanted(self) -> object:
        """A table takes its players' names as it is laid."""
        client = self.client
        return (client.connection, client.names) if client.connection else "lobby"

    def _open(self, scene: str, plugins: tuple[str, ...]) -> None:
        shell, playing = self._shell, self.client.playing
        backdrop = playing and shell.registry.games[playing.game].backdrop
        data = {"backdrop": backdrop or "res://cardwright/assets/backdrops/hall.svg", "is_in": bool(playing)}
        shell.change_scene(f"{_SCENES}{scene}.toml", plugins or shell.plugins.house_style(), **data)
        self._show_link()

    def _show_link(self) -> None:
        """Not the seat's own link, since people pass on what is in the address bar."""
        if self.client.link.key:
            self._shell.platform.set_link(self.client.link.shareable.partition("#")[2])

    def _pump(self) -> None:
        client = self.client
        try:
            for message in client.pump():
                self._hear(message)
        except CardwrightError as error:
            self._end(error)
            return
        self.after(_POLL_SECONDS, self._pump)
        if client.lobby and self._shown != self._wanted:
            self.show_afresh()
        if client.lobby and client.lobby is not self._before:
            self._note_changes(self._before, client.lobby)
            self._before = client.lobby
            self.room_changed.emit()
        self._lost_at = (self._lost_at or time.time()) if client.trouble else 0
        is_lost = self._lost_at and time.time() > self._lost_at + 1
        trouble = "Connection lost. Trying again…" if is_lost else client.lobby.notice if client.lobby else ""
        if trouble != self._trouble:
            self._trouble = trouble
            self._remarks.provide(trouble=trouble)
        self.ticked.emit()

    def _hear(self, message: rooms.Down) -> None:
        client, shell = self.client, self._shell
        match message:
            case rooms.WhoIsThere() if not client.name:
                self._ask_for_name()
            case rooms.Playing() if not self._noted and client.name:  # before the seat is, in case the page is reloaded
                self._note(client.name)
            case rooms.Lobby(you) if you and not self._before:
                self._note(message.chairs[you - 1].name)
            case rooms.Turn(seats) if client.lobby:
                shell.platform.call_back("Your turn" * (client.lobby.you in seats))
            case rooms.Denied(reason):
                self.remark(reason)
            case rooms.Emoted(seat, index):
                self.remark(f"{client.names[seat - 1]}: {rooms.EMOTES[index]}")
            case rooms.ReplayFile(save):
                shell.open_replay(ReplayHost.of_save(shell.registry, save.encode()), self.show_afresh)
                self._show_link()

    def _note(self, name: str) -> None:
        link, self._noted = self.client.link, True
        try:
            self._visits.note(Visit("" if self.is_own else link.server, link.key, link.token, name, self.title))
        except BadFile:
            self.remark("Your seat can't be remembered here. Copy its link from the menu.")

    def _ask_for_name(self) -> None:
        def join(*_: object) -> None:
            if field.text.strip():
                dialog.free()
                self.client.introduce(field.text)

        self._open("lobby", ())
        dialog = self._shell.overlay("name", title=f"Join {self.title}")
        field = dialog.get("%Name", TextField)
        field.text = self._visits.name
        field.submitted.connect(join)
        dialog.get("%Join").pressed.connect(join)  # type: ignore[attr-defined]
        dialog.get("%Cancel").pressed.connect(self._shell.open_launcher)  # type: ignore[attr-defined]

    def _note_changes(self, before: rooms.Lobby | None, now: rooms.Lobby) -> None:
        if not (before and before.match):
            return
        for seat, (was, chair) in enumerate(zip(before.chairs, now.chairs, strict=True), 1):
            if seat == now.you:
                continue
            if was.name != chair.name:
                self.remark(f"{chair.name} has sat down." if chair.name else f"{was.name} has left.")
            elif chair.name and chair.here != was.here:
                self.remark(f"{chair.name} is {'back' if chair.here else 'away'}.")
            elif chair.wants_more and not was.wants_more:
                self.remark(f"{chair.name} would like a rematch.")

    def _end(self, error: CardwrightError) -> None:
        shell, link = self._shell, self.client.link
        shell.open_launcher()
        if isinstance(error, Mismatch):
            address, is_page = link.resume if self._visits.to(link.key) else link.shareable, shell.platform.is_page
            shell.platform.set_link(link.shareable.partition("#")[2])
            way = "Load the page again" if is_page else "Play in the browser"
            text = f"{error}\n\n{'It has been updated.' if is_page else 'Its own page has all that is needed.'}"
            shell.dialogs.ask("This game differs", text, {"Close": None, way: partial(shell.platform.browse, address)})
            return
        choices: Choices = {"Close": None}
        if isinstance(error, Unseated):
            self._visits.forget(link.token)
            watch = Link(link.server, rooms.watch_key(link.key), watches=True)
            choices = {**choices, "Watch": partial(enter, shell, watch, is_own=self.is_own)}
        shell.dialogs.ask("You are not in the room", str(error), choices)


def enter(shell: Shell, link: Link, name: str = "", opening: rooms.Open | None = None, *, is_own: bool = False) -> None:
    shell.leave_room()
    shell.add_child(Stay(shell, Client(shell.registry, shell.platform.dial, link, name, opening), is_own=is_own))


def stay_of(node: Node) -> Stay:
    return node.get("/Shell/Stay", Stay)
