"""The pause menu and the end screen."""

from dataclasses import replace
from functools import partial

from cardwright.app.screens.match import MatchScreen
from cardwright.app.screens.pages import record_words
from cardwright.app.screens.replay import ReplayScreen
from cardwright.app.screens.saved_games import give_file
from cardwright.app.screens.winnable import deal_winnable
from cardwright.app.shell.shell import Dialog
from cardwright.errors import CardwrightError
from cardwright.play.hosting.host import Host
from cardwright.play.hosting.replay_host import ReplayHost
from cardwright.protocol.events import Result
from cardwright.protocol.setup import new_seed
from cardwright.scene import Label, Particles, handler
from cardwright.scene.bindings import as_text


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
        self.provide(playing=playing, seed=self.details.seed)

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


class EndScreen(_MatchMenu):
    def ready(self) -> None:
        details, table, result = self.details, self.screen.table, self.view.result
        assert result is not None
        won = any(seat in self.screen.people or not self.screen.people for seat in result.winners)
        record = record_words(details.record) if details.record else {}
        notes = [f"{name}: {words}" for name, words in {**record, "Seed": details.seed}.items()]
        self.provide(
            heading=self._heading(result, won),
            summary=result.summary,
            art=table.win_art if won else table.loss_art,
            record="      ".join(notes),
            missed_win=details.winnable and not won,
            can_undo=self.screen.can_undo and not won,
            way_out="Title" if self.shell.plugins.has_title_screen else "Launcher",
        )
        self._fill_scores(result)
        if sound := table.win_sound if won else table.loss_sound:
            self.tree.play_sound(sound)
        if won:
            self.after(0.1, partial(Particles.burst, self.get("%Confetti", Particles)))

    def _heading(self, result: Result, won: bool) -> str:
        if len(result.scores) > 1 and not result.winners and len(self.view.teams) != 1:
            return "A draw"
        if len(result.scores) == 1 or len(self.screen.people) == 1 or len(self.view.teams) == 1:
            return "Victory" if won else "Defeat"
        names = [self.screen.names[seat - 1] for seat in result.winners]
        return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}"

    def _fill_scores(self, result: Result) -> None:
        grid, solo = self.get("%Scores"), len(result.scores) == 1

        def row(words: str, points: float, style: str) -> None:
            grid.add_child(Label(text=words, style=style, expand=1))
            grid.add_child(Label(text=as_text(points).replace("-", "−"), style=style, text_align="end"))

        for team in self.view.teams or [(seat,) for seat in range(1, len(result.scores) + 1)]:
            name = " and ".join(self.screen.names[seat - 1] for seat in team)
            score, lines = result.scores[team[0] - 1], result.lines[team[0] - 1]
            if not solo:
                row(name, score, "total")
            for reason, points in lines if solo or len(lines) > 1 else ():
                row(reason, points, "")
            if solo:
                row("Score", score, "total")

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

    @handler
    def offer_new_deal(self) -> None:
        if self.tree.focus.node is None:
            self.get("%New").grab_focus()
