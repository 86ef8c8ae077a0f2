"""The script of the node that scenes/hud.toml adds. It listens to the table, and leaves the table's own script be."""

from cardwright.scene import Particles, Sound, VBox
from cardwright.table import Table

from . import Sell, Sharpen


class Ledger(VBox):
    def ready(self) -> None:
        self.table = self.above(Table)
        self.table.event_shown.connect(self.act_out)

    def act_out(self, event: object) -> None:
        if isinstance(event, Sell):
            self.get("../Coins", Sound).play()
        elif isinstance(event, Sharpen):
            self.get("../Anvil", Sound).play()
            self.table.get("%Sparks", Particles).burst()
