"""Writing the default table's layout out as a scene, so that it can be changed."""

from typing import Any

from cardwright.editor.documents.scene_edits import write_node
from cardwright.editor.preview.sample import Sample
from cardwright.editor.preview.stage import SCREENS, Stage
from cardwright.editor.project import Project
from cardwright.errors import BadFile, as_title
from cardwright.loading.index import DEFAULT_TABLE
from cardwright.protocol.views import View
from cardwright.scene import Node
from cardwright.scene.viewport import Layout
from cardwright.table import Spread, ZoneNode
from cardwright.table.spread.seats import Medallion, SeatPlate

_MOMENTS = range(0, 120, 6)  # the table keeps room for the most cards that it has seen in each zone
_SET_IN_PLAY = {"glow", "player", "tags", "lines", "standing", "side", "value", "small", "viewer", "catches_pointer"}


def write_default_table(project: Project, sample: Sample) -> str:
    """Returns the new scene, which is now the game's table."""
    nodes: dict[str, dict[str, Any]] = {}
    for layout in SCREENS:
        for name, values in _laid_out(project, sample, layout).items():
            usual = nodes.setdefault(name, values)
            if own := {key: value for key, value in values.items() if usual.get(key) != value}:
                usual[layout] = own
    name = project.spare_name("scenes/table.toml")
    with project.draft.toml(name) as text:
        text.set(("extends",), DEFAULT_TABLE)
        write_node(text, ("Spread",), {"keeps_room": True})
        for node, values in nodes.items():
            write_node(text, (node,), values)
    project.declare(("tables", project.game), name)
    return project.resource(name)


def _laid_out(project: Project, sample: Sample, layout: Layout) -> dict[str, dict[str, Any]]:
    stage = Stage(project, sample, layout)
    try:
        if not (table := stage.table) or not (spreads := table.below(Spread)):
            raise BadFile("This game has a table of its own already.")
        for moment in _MOMENTS:
            spreads[0].adopt(sample.session(moment).view(sample.seat), (), table.title)
        table.jump(table.view, table.offers)
        stage.settle()
        parts = (node for node in spreads[0].children if isinstance(node, ZoneNode | SeatPlate | Medallion))
        return dict(_declared(node, table.view, table) for node in parts if node.visible and node.extent[0])
    finally:
        stage.close()


def _declared(node: Node, view: View, table: Node) -> tuple[str, dict[str, Any]]:
    """A seat's nodes are bound, so that each player has their own at the near side."""
    kept = [name for name in node.properties if name not in Node.properties and name not in _SET_IN_PLAY]
    rect, room = node.global_rect, table.global_rect
    # As shares of the table, so that it stays on a screen of any shape.
    anchor = [round(rect[axis] / max(room[2 + axis] - rect[2 + axis], 1), 3) for axis in (0, 1)]
    values: dict[str, Any] = {"type": type(node).__name__, "anchor": anchor, "size": [*map(round, node.extent)]}
    values |= {name: getattr(node, name) for name in kept if getattr(node, name) != node.properties[name].default}
    zone = view.zones[node.zone] if isinstance(node, ZoneNode) else None
    owner = zone.owner if zone and zone.name.endswith(f"_{zone.owner}") else getattr(node, "seat", None)
    stem = zone.name.removesuffix(f"_{owner}") if zone else "seat" if owner else values["caption"]
    step, whose = (owner - view.seat) % len(view.players) if owner else 0, ""
    if owner:
        seat, whose = (f"others.{step}?", "Their") if step else ("me", "My")
        del values["zone" if zone else "seat"]
        values["bind"] = {"zone": f"{stem}_{{{seat}}}"} if zone else {"seat": seat}
    if "viewer" in node.properties:
        values["bind"] = {**values.get("bind", {}), "viewer": "me"}
    name = "".join(filter(str.isalnum, as_title(stem).title())) + ("" if zone or owner else "Medallion")
    return f"{whose}{name}{step if step > 1 else ''}", values
