"""Changing nodes from one layout to another."""

from cardwright.scene.node import Node
from cardwright.scene.viewport import Layout


def adapt(top: Node, layout: Layout) -> None:
    """Put back what the last layout overrode, and apply this one's overrides."""
    for node in list(top.walk()):
        state = node.tree_state
        if state.layout != layout:
            state.layout, node.layout_state.on_phone = layout, layout != "wide"
            overrides, usual = state.overrides.get(layout, {}), state.overridden
            state.overridden = {name: usual.get(name, getattr(node, name)) for name in overrides}
            for name, value in (usual | overrides).items():
                setattr(node, name, value)
