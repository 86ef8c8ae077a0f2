"""A game's daily deals: a month at a time, with the streak."""

import calendar
import datetime
from functools import partial

from cardwright.app.screens.saved_games import open_deal
from cardwright.app.shell.shell import Dialog
from cardwright.errors import CardwrightError
from cardwright.play import daily
from cardwright.play.saving import streaks
from cardwright.play.saving.records import Records
from cardwright.scene import Button, Label, Node, handler

_ICONS = "res://cardwright/assets/icons/"


class DailyCalendar(Dialog):
    def ready(self) -> None:
        self._game = self.shell.registry.games[self.data["game"]]
        self._tries = streaks.first_tries(Records(self.shell.platform.storage).matches, self._game.id)
        days, done = streaks.streak(self._tries), str(daily.today()) in self._tries
        run = f"{days} day{'s' * (days > 1)} in a row" if days else "One deal a day, the same for everyone"
        self.provide(title="Daily deal", streak=f"{self._game.title} · {run}", done=done, copy="Copy result")
        self._show(daily.today())

    def _show(self, month: datetime.date) -> None:
        self._month, grid, today = month.replace(day=1), self.get("%Days"), daily.today()
        self.provide(
            month=f"{month:%B %Y}", is_last=self._month == today.replace(day=1), is_first=self._month <= daily.FIRST_DAY
        )
        grid.clear()
        for name in calendar.day_abbr:
            grid.add_child(Label(text=name, style="note", text_align="center", expand=1))
        for day in calendar.Calendar().itermonthdates(month.year, month.month):
            if day.month != month.month:
                grid.add_child(Node())
                continue
            tried = self._tries.get(str(day))
            button = Button(
                f"Day{day.day}", text=str(day.day), style="today" if day == today else "day", disabled=day > today
            )
            if tried:
                button.icon, button.tooltip = f"{_ICONS}{'star' if tried.won else 'check'}.svg", self._result(day)
            grid.add_child(button).pressed.connect(partial(self._play, day))

    def _result(self, day: datetime.date) -> str:
        days = streaks.streak(self._tries) if day == daily.today() else 0
        return streaks.result_in_words(self._game.title, self._tries[str(day)], days)

    def _play(self, day: datetime.date) -> None:
        self.close()
        try:
            open_deal(self.shell, daily.daily(self._game.id, day))
        except CardwrightError as error:
            self.shell.dialogs.report("The game can't start", error)

    @handler
    def play_today(self) -> None:
        self._play(daily.today())

    @handler
    def earlier(self) -> None:
        self._show(self._month - datetime.timedelta(1))

    @handler
    def later(self) -> None:
        self._show(self._month + datetime.timedelta(31))

    @handler
    def copy_result(self) -> None:
        self.shell.platform.copy(self._result(daily.today()))
        self.provide(copy="Copied")
