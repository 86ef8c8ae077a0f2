"""A view, drawn in the terminal."""

from rich.table import Table
from rich.text import Text

from cardwright.play.describing import describe
from cardwright.protocol.views import View
from cardwright.rules.wiring.ruleset import Ruleset


def diagram(ruleset: Ruleset, view: View) -> Table:
    grid = Table.grid(padding=(0, 2))
    for label, words in describe(ruleset, view):
        grid.add_row(Text(label, "dim"), Text.assemble(*words))
    return grid
