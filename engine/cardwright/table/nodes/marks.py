"""The marks that point out a hinted move's cards, places and button, in the order to pick them."""

from collections.abc import Sequence

from cardwright.scene import Canvas, Node, Rect, prop


class Marks(Node):
    anchor = "fill"
    style = "hint_mark"
    z = 190

    numbered: bool = prop(True)

    nodes: Sequence[Node] = ()

    def point_at(self, nodes: Sequence[Node]) -> None:
        if nodes or self.nodes:
            self.nodes = nodes
            self.invalidate()

    def draw(self, canvas: Canvas) -> None:
        for number, node in enumerate((node for node in self.nodes if node.shown), 1):
            lifted = node.global_rect.height * getattr(node, "lift", 0)  # as a card draws itself
            area = node.global_rect.inset((-0.018 * lifted, -0.07 * lifted, -0.018 * lifted, 0.02 * lifted)).grown(4)
            rect = Rect(*self.to_local((area.x, area.y)), area.width, area.height)
            canvas.box(self.look(), rect)
            if self.numbered and len(self.nodes) > 1:
                badge = Rect(rect.right - 18, rect.y - 10, 28, 28)
                canvas.box(self.look("number"), badge)
                canvas.text(str(number), self.look("number"), badge, "center")
