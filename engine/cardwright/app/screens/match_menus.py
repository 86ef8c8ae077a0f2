"""The pause menu and the end screen."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardwright.app.screens.match import MatchScreen
from cardwright.app.screens.pages import record_words
from cardwright.app.screens.replay import ReplayScreen
from cardwright.app.screens.result import ResultPanel
from cardwright.app.screens.review import review
from cardwright.app.screens.saved_games import give_file
from cardwright.app.screens.winnable import deal_winnable
from cardwright.app.shell.shell import Dialog
from cardwright.errors import CardwrightError
from cardwright.play.achievements import achievements_of
from cardwright.play.hosting.host import Host
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.play.saving import streaks
from cardwright.play.saving.records import Records
from cardwright.protocol.setup import new_seed
from cardwright.scene import handler


class _MatchMenu(Dialog):
    def prepare(self) -> None:
        super().prepare()
        self.screen: MatchScreen = self.data.pop("screen")
        self.host, self.view = self.screen.host, self.screen.connection.view
        details = self.screen.connection.details()
        assert details, "a host on this machine answers at once"
        self.details = details
        self.provide(code=details.code, copy="Copy link" if self.shell.platform.is_page else "Copy deal code")

    @handler
    def same_deal(self) -> None:
        self.shell.open_match(self.host.same_deal())

    @handler
    def new_deal(self) -> None:
        setup = replace(self.host.setup, seed=new_seed(), deck=())
        if self.details.winnable:
            deal_winnable(self.shell, setup, self.shell.open_match)
        else:
            self.shell.open_match(Host.start(self.shell.registry, setup))

    @handler
    def copy_code(self) -> None:
        self.shell.platform.share_deal(self.data["code"])
        self.provide(copy="Copied")

    @handler
    def leave(self) -> None:
        self.shell.open_launcher()


class PauseMenu(_MatchMenu):
    def ready(self) -> None:
        playing = bool(self.screen.people) and self.view.result is None
        self.provide(playing=playing, saved=playing and bool(self.host.saver), seed=self.details.seed)

    @handler
    def restart(self) -> None:
        choices = {"Cancel": None, "Same deal": self.same_deal, "New deal": self.new_deal}
        self.shell.dialogs.ask("Restart?", "The game in progress will be replaced.", choices)

    @handler
    def concede(self) -> None:
        choices = {"Cancel": None, "Concede": self.screen.concede}
        self.shell.dialogs.ask("Concede?", "The game will count as a loss.", choices)

    @handler
    def save_to_file(self) -> None:
        give_file(self.shell, self.host)

    @handler
    def rules(self) -> None:
        self.screen.rules()

    @handler
    def settings(self) -> None:
        self.shell.overlay("settings")


class EndScreen(_MatchMenu, ResultPanel):
    def ready(self) -> None:
        details, won = self.details, self.show_result(self.screen)
        record = record_words(details.record) if details.record else {}
        notes = [f"{name}: {words}" for name, words in {**record, "Seed": details.seed}.items()]
        self.provide(
            record="      ".join(notes),
            missed_win=details.winnable and not won,
            can_undo=self.screen.can_undo and not won,
            people=bool(self.screen.people),
        )
        self._show_news()

    def _show_news(self) -> None:
        """The achievements that this match is the first to earn, and a daily deal's result to copy."""
        shell, self._result = self.shell, ""
        *earlier, last = Records(shell.platform.storage).matches if self.details.record else [None]
        known, news = {name for match in earlier if match for name in match.achieved}, []
        if last and last.achieved:
            with suppress(CardwrightError):
                declared = achievements_of(shell.registry, self.host.ruleset)
                news = [each.title for name, each in declared.items() if name in {*last.achieved} - known]
        if last and last.daily:
            tries = streaks.first_tries(filter(None, (*earlier, last)), last.game)
            self._result = streaks.result_in_words(self.screen.game.title, tries[last.daily], streaks.streak(tries))
        self.provide(
            achieved=f"Achieved: {', '.join(news)}" if news else "",
            copy="Copy result" if self._result else self.data["copy"],
        )

    @handler
    def copy_code(self) -> None:
        if self._result:
            self.shell.platform.copy(self._result)
            self.provide(copy="Copied")
        else:
            super().copy_code()

    @handler
    def review(self) -> None:
        review(self.shell, self.host.to_bytes(), partial(self.shell.open_match, self.host))

    @handler
    def undo(self) -> None:
        self.close()
        self.screen.undo()

    @handler
    def replay(self) -> None:
        self.shell.open_replay(ReplayHost.of(self.host), partial(self.shell.open_match, self.host))

    @handler
    def watch_win(self) -> None:
        try:
            replay = ReplayHost.of_the_win(self.host)
        except CardwrightError as error:
            self.shell.dialogs.report("The rules have changed, and that win no longer holds", error)
        else:
            self.shell.open_replay(replay, partial(self.shell.open_match, self.host))
            self.shell.get("/Replay", ReplayScreen).toggle_autoplay()
