"""The part of an end screen that says who won, and by what."""

from functools import partial

from cardwright.app.screens.playing import PlayScreen
from cardwright.app.shell.shell import Dialog
from cardwright.protocol.events import Result
from cardwright.scene import Label, Particles, handler
from cardwright.scene.bindings import as_text


class ResultPanel(Dialog):
    def show_result(self, screen: PlayScreen) -> bool:
        """Returns whether it is a win for those at the screen."""
        self._screen, self._view, table = screen, screen.connection.view, screen.table
        result = self._view.result
        assert result is not None
        won = any(seat in screen.people or not screen.people for seat in result.winners)
        self.provide(
            heading=self._heading(result, won),
            summary=screen.with_names(result.summary),
            art=table.win_art if won else table.loss_art,
            way_out="Title" if self.shell.plugins.has_title_screen else "Launcher",
        )
        self._fill_scores(result)
        if sound := table.win_sound if won else table.loss_sound:
            self.tree.play_sound(sound)
        if won:
            self.after(0.1, partial(Particles.burst, self.get("%Confetti", Particles)))
        return won

    def _heading(self, result: Result, won: bool) -> str:
        if len(result.scores) > 1 and not result.winners and len(self._view.teams) != 1:
            return "A draw"
        if len(result.scores) == 1 or len(self._screen.people) == 1 or len(self._view.teams) == 1:
            return "Victory" if won else "Defeat"
        names = [self._screen.names[seat - 1] for seat in result.winners]
        return f"{' and '.join(names)} {'wins' if len(names) == 1 else 'win'}"

    def _fill_scores(self, result: Result) -> None:
        grid, solo = self.get("%Scores"), len(result.scores) == 1

        def row(words: str, points: float, style: str) -> None:
            grid.add_child(Label(text=words, style=style, expand=1))
            grid.add_child(Label(text=as_text(points).replace("-", "−"), style=style, text_align="end"))

        for team in self._view.teams or [(seat,) for seat in range(1, len(result.scores) + 1)]:
            name = " and ".join(self._screen.names[seat - 1] for seat in team)
            score, lines = result.scores[team[0] - 1], result.lines[team[0] - 1]
            if not solo:
                row(name, score, "total")
            for reason, points in lines if solo or len(lines) > 1 else ():
                row(reason, points, "")
            if solo:
                row("Score", score, "total")

    @handler
    def offer_new_deal(self) -> None:
        if self.tree.focus.node is None:
            self.get("%New").grab_focus()
