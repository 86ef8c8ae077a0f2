"""Play with friends: open a room, join one by its link, or go back to one."""

import time
from functools import partial

from cardwright.app.online.entering import follow, go_back
from cardwright.app.shell.shell import Dialog
from cardwright.errors import BadCall
from cardwright.play.online.links import read_link
from cardwright.play.online.visits import Visits
from cardwright.scene import Button, TextField, handler

_LISTED = 20


class Friends(Dialog):
    def ready(self) -> None:
        self._game, visits = self.data.pop("playing"), Visits(self.shell.platform.storage).all()[:_LISTED]
        opening = f"Open a room for {self._game.title}" if self._game.seats else ""
        self.provide(title="Play with friends", opening=opening, any_rooms=bool(visits), problem="")
        for visit in visits:
            when = time.strftime("%d %B, %H:%M", time.localtime(visit.time)).lstrip("0")
            button = self.get("%Rooms").add_child(Button(text=f"{visit.title} · {when}", text_align="start"))
            button.pressed.connect(partial(go_back, self.shell, visit))

    @handler
    def open_room(self) -> None:
        shell = self.shell
        shell.last_game = self._game.id
        shell.change_scene("res://cardwright/scenes/room_setup.toml", shell.plugins.house_style(), game=self._game.id)

    @handler
    def join(self, *_: object) -> None:
        try:
            link = read_link(self.get("%Link", TextField).text)
        except BadCall as error:
            self.provide(problem=str(error))
        else:
            follow(self.shell, link)
