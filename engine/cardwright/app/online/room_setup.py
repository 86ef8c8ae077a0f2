"""The set-up screen, for a room."""

import secrets
from functools import partial

from cardwright.app.online.entering import with_own_server
from cardwright.app.online.stay import enter
from cardwright.app.screens.setup import SetupScreen
from cardwright.play.online.links import Link, server_at
from cardwright.play.online.visits import Visits
from cardwright.protocol import rooms
from cardwright.protocol.messages import HUMAN
from cardwright.protocol.setup import MatchSetup
from cardwright.scene import Checkbox, Choice, TextField, handler

_CLOCKS = {"None": 0, "30 seconds": 30, "1 minute": 60, "3 minutes": 180, "10 minutes": 600, "1 day": 24 * 3600}


class RoomSetup(SetupScreen):
    _is_local = False

    def ready(self) -> None:
        self._name, self._server = Visits(self.shell.platform.storage).name, self.shell.platform.address
        self._clock, self._hints = 0, False
        super().ready()

    def _first_rows(self) -> None:
        name = TextField("Name", text=self._name, placeholder="Your name", max_length=rooms.NAME_LENGTH)
        self._row("Your name", "The others will see it.", name, partial(self._set, "_name"))

    def _last_rows(self) -> None:
        clock = Choice("Clock", items=tuple(_CLOCKS), selected=self._clock)
        self._row("Turn clock", "When it runs out, a bot makes that move.", clock, partial(self._set, "_clock"))
        hints = Checkbox("Hints", checked=self._hints)
        self._row("Hints", "Everyone may ask for the expert's move.", hints, partial(self._set, "_hints"))
        if not self.shell.platform.is_page:
            server = TextField("Server", text=self._server, placeholder="This computer", max_length=200)
            self._row("Server", "Another machine's address, if it is to host.", server, partial(self._set, "_server"))

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._check()

    def _setup(self) -> MatchSetup:
        setup = super()._setup()
        if self._server.strip():
            server_at(self._server)
        return setup

    @handler
    def start(self) -> None:
        def open_on(server: str) -> None:
            enter(shell, Link(server, "", token), name, opening, is_own=is_own)

        shell, setup, token = self.shell, self._setup(), secrets.token_urlsafe(16)
        name, is_own = self._name.strip(), not self._server.strip()
        if not name or HUMAN not in setup.seats:
            self.provide(problem="Give a seat to a person." if name else "Type your name first.")
            self.get("%Seat1" if name else "%Name").grab_focus()
            return
        terms = [*_CLOCKS.values()][self._clock], self._hints, token, name
        options = self._ruleset.changed_options(setup.options)
        opening = rooms.Open(setup.game, None, options, setup.mods, setup.seats, *terms)
        with_own_server(shell, open_on) if is_own else open_on(server_at(self._server))
