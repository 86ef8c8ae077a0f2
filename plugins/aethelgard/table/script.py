"""The script of scenes/table.toml: it keeps the shop and the map in step with the view."""

from aethelgard.rules.components import ENEMIES, Stage
from aethelgard.table.combat import CombatTable
from aethelgard.table.fighters import details
from aethelgard.table.floor_map import FloorMap, rooms_of
from aethelgard.table.shop import Shop
from aethelgard.table.widgets import ASSETS, SCENES, fill
from cardwright import View
from cardwright.scene import Sprite, handler

# A position and a size that hide no words: over the buttons, or on the merchant.
_NOTICE, _SHOP_NOTICE = ((100, 266), (0, 0)), ((-484, -270), (288, 0))


class DescentTable(CombatTable):
    _rehearsed = False

    @handler
    def show_map(self) -> None:
        overlay = self.tree.push_overlay(self.tree.instantiate(f"{SCENES}map.toml", title="The descent"))
        overlay.get("%Floors", FloorMap).show_run(self.view)

    def suggest(self, text: str) -> None:
        if self.view.facts["stage"] == Stage.SHOP:
            self.get("%Shop", Shop).show_all()
        super().suggest(text)

    @handler
    def show_state(self, view: View) -> None:
        stage, floor = view.facts["stage"], int(view.stats["floor"])
        shopping = stage == Stage.SHOP
        backdrop = f"{ASSETS}backdrops/shop.svg" if shopping else view.facts["floors"][floor - 1]["backdrop"]
        if self.get("Backdrop", Sprite).texture != backdrop:
            self.get("%Shop", Shop).show_all()
            self.get("%Banner").visible = self.view.facts["stage"] != Stage.SHOP
        self.show_run(view, backdrop)
        notice = self.get("%Notice")
        if self.tree.layout == "wide":
            notice.position, notice.size = _SHOP_NOTICE if shopping else _NOTICE
        foes = [details(card) for card in view.zones[ENEMIES].cards]
        self.provide(
            stage={name.value: stage == name for name in Stage}, boss=next((foe for foe in foes if foe["boss"]), None)
        )
        fill(self.get("%Track"), "track_room.toml", rooms_of(view, floor))
        fill(self.get("%Levels"), "level.toml", [upgrade for upgrade in view.facts["upgrades"] if upgrade["level"]])
        if shopping:
            self.get("%Shop", Shop).show_stock(view)
        elif not self._rehearsed:
            self.get("%Shop", Shop).rehearse(view)
        self._rehearsed = True
