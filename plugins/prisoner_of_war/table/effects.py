"""Shot, smoke and sound."""

import math

from cardwright.scene import Node, Particles, Sprite, Vec
from prisoner_of_war.table.piles import ART

SHOT_SECONDS = 0.26


class Effects(Node):
    def sound(self, name: str) -> None:
        self.tree.play_sound(f"{ART}sounds/{name}.wav")

    def fire(self, source: Node, target: Node) -> None:
        start, end = self._middle(source), self._middle(target)
        angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        shot = Sprite(texture=f"{ART}shot.svg", anchor="center", size=(120, 40), position=start, rotation=angle)
        self.add_child(shot).tween().to("position", end, SHOT_SECONDS, "in_sine").call(shot.free)

    def burst(self, name: str, over: Node) -> None:
        """Each burst has nodes of its own, so that several can hang in the air at once."""
        cloud = self.add_child(self.tree.instantiate(f"res://prisoner_of_war/scenes/{name}.toml"))
        cloud.position, parts = self._middle(over), cloud.below(Particles)
        max(parts, key=lambda part: part.lifetime).finished.connect(cloud.free)
        for part in parts:
            part.burst()

    def shake(self, node: Node, degrees: float) -> None:
        tween = node.tween()
        for swing in (-1, 0.8, -0.4, 0):
            tween.to("rotation", swing * degrees, 0.06, "in_out_sine")

    def swell(self, node: Node) -> None:
        node.tween().to("scale", (1.14, 1.14), 0.12).to("scale", (1, 1), 0.16)

    def _middle(self, node: Node) -> Vec:
        x, y = self.to_local(node.global_rect.center)
        return x - self.extent[0] / 2, y - self.extent[1] / 2
