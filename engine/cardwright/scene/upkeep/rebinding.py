"""Reading bindings again when their data changes."""

from collections.abc import Iterable

from cardwright.scene.node import Node


class Rebinding:
    """The bindings that are due: those that read a name provided anew above them, and all of a newcomer's."""

    def __init__(self) -> None:
        self._due: dict[Node, set[str] | None] = {}

    def add(self, top: Node, names: Iterable[str] | None) -> None:
        if names is None:
            self._due[top] = None
        elif (due := self._due.setdefault(top, set())) is not None:
            due.update(name.partition(".")[0] for name in names)

    def run(self) -> None:
        due, self._due = {top: names for top, names in self._due.items() if top.entity}, {}
        bindings = {
            (node, binding.name): binding
            for top, names in due.items()
            for node in top.below(Node)
            for binding in node.tree_state.bindings
            if (names is None or not names.isdisjoint(binding.names)) and binding.name not in node.tree_state.overridden
        }
        try:
            for (node, _), binding in bindings.items():
                if node.entity:
                    binding.update(node)
        except BaseException:
            self._due |= dict.fromkeys(due)  # one layer's fault must not leave another's bindings behind
            raise
