"""The sights and sounds of what Expedition adds."""

from aethelgard.expedition.rules.components import Phase
from aethelgard.expedition.rules.events import Burdened, Found, Schemed
from aethelgard.table.effects import Effects
from aethelgard.table.fighters import Fighter
from aethelgard.table.widgets import pulse
from cardwright import View
from cardwright.kit.effects import Damaged, Healed


class ExpeditionEffects(Effects):
    def act_out(self, event: object, view: View) -> None:
        super().act_out(event, view)
        table, is_fighting = self._table, view.facts["stage"] == Phase.COMBAT
        match event:
            case Schemed() if isinstance(who := table.card_node(event.enemy), Fighter):
                who.say(event.title, "remark")
                table.hold(0.45)
            case Burdened() if card := view.card(event.card):
                self._tell(f"{card.title} joins your deck", "hexed")
            case Found() if relic := table.card_node(event.relic):
                pulse(relic, 1.8)
            case Healed() if not is_fighting and view.stats["room"]:
                self._sound("heal")
                self._tell(f"+{event.amount} HP", "gain")
            case Damaged() if not is_fighting:
                self._sound("wound")
                self._tell(f"−{event.amount} HP", "loss")

    def _celebrate(self, view: View, *, boss: bool) -> float:
        if not boss or view.stats["floor"] == len(view.facts["floors"]):
            return super()._celebrate(view, boss=boss)
        self._sound("cleared")
        self._announce("Floor Cleared", "")
        return 1.4

    def _tell(self, words: str, style: str) -> None:
        self._table.float_text(words, self._table.get("%Herald"), style)
        self._table.hold(0.4)
