"""What the match screen and the replay viewer share: a game's table, its log and its rules."""

from collections.abc import Sequence
from functools import partial

from cardwright.app.shell import Screen
from cardwright.errors import BadFile, as_title
from cardwright.play.setup import HUMAN, MatchSetup
from cardwright.rules.match import Match
from cardwright.rules.views.preview import preview
from cardwright.rules.views.viewer import view_of
from cardwright.scene.signals import handler
from cardwright.scene.text import Label
from cardwright.table.host import Host
from cardwright.table.table import Table

_LOG_MOVES = 150


class TableScreen(Screen):
    viewer: int

    @property
    def setup(self) -> MatchSetup:
        raise NotImplementedError

    def log(self, seat: int) -> Sequence[Sequence[str]]:
        raise NotImplementedError

    @property
    def names(self) -> list[str]:
        seats = self.setup.seats
        alone = seats.count(HUMAN) == 1
        return [
            "You"
            if player == HUMAN and alone
            else f"Seat {seat}" + ("" if player == HUMAN else f" ({as_title(player)})")
            for seat, player in enumerate(seats, 1)
        ]

    def lay_table(self, match: Match, *, attended: bool) -> None:
        ruleset = match.ruleset
        table = self.tree.instantiate(self.shell.registry.table_scene(ruleset))
        if not isinstance(table, Table):
            raise BadFile(
                f'{table.source} must be a Table. Start it with extends = "res://cardwright/scenes/table.toml".'
            )
        verbs, tags = [shape.verb for shape in ruleset.shapes("move")], list(ruleset.tags.values())
        table.seat(
            Host(verbs, tags, self.names, partial(preview, match), attended, self.log), view_of(match, self.viewer)
        )
        self.table = self.add_child(table, 0)

    def fill_log(self) -> None:
        if not self.get("%Log").visible:
            return
        lines = self.get("%Lines")
        lines.clear()
        moves = list(enumerate(filter(None, self.log(self.viewer)), 1))
        for number, move in moves[-_LOG_MOVES:]:
            lines.add_child(self.shell.scene("log_entry", number=number, text=" ".join(move)))
        if not moves:
            lines.add_child(Label(text="No moves yet.", style="note"))

    @handler
    def toggle_log(self) -> None:
        log = self.get("%Log")
        log.visible = not log.visible
        self.fill_log()

    @handler
    def rules(self) -> None:
        self.shell.show_rules(self.setup.game)
