"""The map: every floor's line of rooms, and how far the hero has come."""

from typing import Any

from aethelgard.rules.components import HERO, Stage
from aethelgard.table.widgets import ASSETS, fill
from cardwright import View
from cardwright.scene import VBox


def rooms_of(view: View, floor: int, *, won: bool = False) -> list[dict[str, Any]]:
    """`won` counts the present room as cleared while its last enemy is still falling."""
    plan, here = view.facts["floors"][floor - 1], (view.stats["floor"], view.stats["room"])
    fighting = view.facts["stage"] == Stage.COMBAT and not won
    names = [*(f"{count} {'enemy' if count == 1 else 'enemies'}" for count in plan["rooms"]), plan["boss"]]
    rooms = []
    for room, name in enumerate(names, 1):
        state = "ahead" if (floor, room) > here else "present" if (floor, room) == here and fighting else "cleared"
        rooms.append(
            {
                "name": name,
                "icon": f"{ASSETS}icons/{'boss' if room == len(names) else 'combat'}.svg",
                "style": f"{state}_room",
                "cleared": state == "cleared",
                "portrait": view.zones[HERO].cards[0].facts["sprites"]["portrait"] if (floor, room) == here else "",
            }
        )
    return rooms


class FloorMap(VBox):
    def show_run(self, view: View, *, won: bool = False) -> None:
        floors = [
            plan | {"number": number, "tint": "#ffffff" if number <= view.stats["floor"] + won else "unaffordable"}
            for number, plan in enumerate(view.facts["floors"], 1)
        ]
        fill(self, "map_floor.toml", floors)
        for number, row in enumerate(self.children, 1):
            fill(row.get("%Rooms"), "map_room.toml", rooms_of(view, number, won=won))
