"""The map: a floor's rooms, the trails between them, and how far the hero has come."""

import math

from aethelgard.expedition.rules.components import BOSS, Chart, Room
from aethelgard.expedition.rules.travel import LANES
from aethelgard.expedition.rules.values import here, rooms_after
from aethelgard.expedition.table import SCENES
from aethelgard.rules.components import HERO
from aethelgard.table.widgets import fill
from cardwright import View
from cardwright.scene import Canvas, Node, Rect, Vec, prop

_STEP = 11  # from one dot of a trail to the next
_CLEARANCE = 30  # between a trail and the middle of a room


class ChartView(Node):
    """It runs to the right, or downwards if it is taller than it is wide."""

    live: bool = prop(False)
    """Whether the next rooms are buttons that go there."""

    _chart = Chart()

    def prepare(self) -> None:
        self._rooms: dict[Room, Node] = {}
        self._states: dict[Room, str] = {}

    def show_floor(self, view: View) -> None:
        chart, kinds = view.table.find(Chart) or Chart(), view.facts["room_kinds"]
        if self.parent:
            fill(self.parent.get("%Legend"), f"{SCENES}legend_entry.toml", list(kinds.values()))
        if chart == self._chart:
            return
        for node in self._rooms.values():
            node.free()
        self._chart, self._states, self._rooms = chart, _states(chart), {}
        portrait = view.zones[HERO].cards[0].facts["sprites"]["portrait"]
        for room, state in self._states.items():
            item = kinds[room.kind] | {
                "style": f"{state}_stop",
                "tint": "#8a8494" if state == "missed" else "#ffffff",
                "portrait": portrait if room == here(chart) else "",
                "move": f"go {room.lane}",
            }
            scene = "way" if self.live and state == "next" else "stop"
            node = self._rooms[room] = self.add_child(self.tree.instantiate(f"{SCENES}{scene}.toml", item=item))
            if room.kind == BOSS:
                node.size = (84, 84)
        self.invalidate("layout")

    def arrange(self, area: Rect) -> None:
        for room, node in self._rooms.items():
            (x, y), (width, height) = self._place(room), node.size
            node.position = (x - width / 2, y - height / 2)
        super().arrange(area)

    def draw(self, canvas: Canvas) -> None:
        for room, state in self._states.items():
            for other in rooms_after(self._chart, room):
                ends = {state, self._states[other]}
                part = "walked" if ends <= {"passed", "next"} else "lost" if ends - {"next", "ahead"} else "open"
                self._draw_trail(canvas, self._place(room), self._place(other), part)

    def _draw_trail(self, canvas: Canvas, start: Vec, end: Vec, part: str) -> None:
        style, length = self.look(part), math.dist(start, end)
        dots = max(2, round((length - 2 * _CLEARANCE) / _STEP))
        for dot in range(dots):
            along = (_CLEARANCE + (length - 2 * _CLEARANCE) * (dot + 0.5) / dots) / max(length, 1)
            x, y = (a + (b - a) * along for a, b in zip(start, end, strict=True))
            canvas.box(style, Rect(x, y, 0, 0).grown(style.radius))

    def _place(self, room: Room) -> Vec:
        (width, height), depths = self.extent, self._chart.rooms[-1].depth
        along = (room.depth - 0.5 + 0.15 * (room.kind == BOSS)) / (depths + 0.25)
        across = 0.5 if room.kind == BOSS else (room.lane - 0.5) / LANES
        return (across * width, along * height) if height > width else (along * width, across * height)


def _states(chart: Chart) -> dict[Room, str]:
    """Each room is passed, next, ahead, or missed, if no trail leads there any more."""
    states = dict.fromkeys(chart.rooms, "missed")
    states |= {room: "passed" for room in chart.rooms if (room.depth, room.lane) in enumerate(chart.path, 1)}
    reached, state = rooms_after(chart, here(chart)), "next"
    while reached:
        states |= dict.fromkeys(reached, state)
        reached, state = list({other: None for room in reached for other in rooms_after(chart, room)}), "ahead"
    return states
