"""A skeleton that faces right. Its near arm and leg are those on the viewer's side."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .mesh import Array, Mesh, ball, cloth, join, limb, rotation, tube, unit, vector

Place = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    hip: tuple[float, float]
    near_hand: Place
    far_hand: Place
    near_foot: tuple[float, float] = (-15, 0)
    far_foot: tuple[float, float] = (15, 0)
    lean: float = 0  # degrees forward
    twist: float = 35  # from facing the viewer
    nod: float = 0
    grip: float = 0  # the near hand's weapon, clockwise from upright
    off_grip: float = 0
    wind: float = 0  # how far cloth flies back


class Rig:
    def __init__(self, pose: Pose, spine: float = 28, shoulders: float = 12, arm: float = 17, leg: float = 25) -> None:
        self.pose, self.hip = pose, vector((*pose.hip, 0))
        self._torso = rotation(2, -pose.lean) @ rotation(1, pose.twist)
        self.neck = self.point((0, spine + 2, 1))
        self.arms, self.legs = [], []
        for side, hand, foot in ((-1, pose.near_hand, pose.near_foot), (1, pose.far_hand, pose.far_foot)):
            shoulder, socket = self.point((side * shoulders, spine - 3, 0)), self.point((side * shoulders / 2.2, -2, 0))
            ankle = vector((foot[0], foot[1] + 5, -side * 7))
            self.arms.append(_bend(shoulder, vector(hand), arm, (-0.7 if side < 0 else 0.1, -0.7, -0.3 * side)))
            self.legs.append(_bend(socket, ankle, leg, (0.5 + 0.5 * side, 0.1, 0.6)))

    def point(self, local: ArrayLike) -> Array:
        return self.hip + self._torso @ vector(local)

    def body(self, mesh: Mesh) -> Mesh:
        """Something modelled about the hip, facing the viewer."""
        return mesh.spun(self._torso).at(self.hip)

    def head(self, mesh: Mesh, twist: float = 38) -> Mesh:
        return mesh.turn(twist).roll(self.pose.nod).at(self.neck)

    def held(self, near: Mesh, far: Mesh) -> Mesh:
        return near.roll(self.pose.grip).at(self.arms[0][2]) + far.roll(self.pose.off_grip).at(self.arms[1][2])

    def sleeves(self, upper: str, lower: str, hand: str, thick: float, cuff: float = 0.7) -> Mesh:
        return join(
            limb(upper, shoulder, elbow, thick, thick * 1.1, thick * 0.75)
            + ball(lower, thick * 0.85, sides=5).at(elbow)
            + limb(lower, elbow, wrist + (elbow - wrist) * 0.15, thick * 0.8, thick * (0.6 + cuff / 2), thick * cuff)
            + ball(hand, thick * 0.8, sides=6).at(wrist)
            for shoulder, elbow, wrist in self.arms
        )

    def trousers(self, upper: str, lower: str, thick: float, knee_cap: str = "") -> Mesh:
        foot = tube(lower, "0 -1.6 -3.5 2.6, 0 -1.2 1 3.6 3.6, 0 -3 6 3.2 2, 0 -4 11 .6", 5).sized(thick / 5.5, 1.1, 1)
        return join(
            limb(upper, socket, knee, thick, thick * 1.08, thick * 0.72)
            + ball(knee_cap or lower, thick * 0.82, sides=6).at(knee + vector((0.6, 0, 1)))
            + limb(lower, knee, ankle, thick * 0.72, thick * 0.85, thick * 0.62, thick * 0.52)
            + foot.turn(twist).at(ankle)
            for (socket, knee, ankle), twist in zip(self.legs, (10, 70), strict=True)
        )

    def cape(self, paint: str, width: float = 24, hem: float = 8, rag: float = 0.2) -> Mesh:
        (x, y, _), wind, hip = self.neck, self.pose.wind, self.hip[0]
        middle = (y + hem) / 2
        top = [(x - 11, y - 4, 3), (x - 5, y, -9), (x + 7, y - 3, -13)]
        waist = [(hip - width - wind * 0.45, middle + wind * 0.6, -2), (hip - 8, middle, -18), (hip + 9, middle, -19)]
        bottom = [
            (hip - width * 1.55 - wind, hem + 8 + wind * 1.2, -4),
            (hip - width * 0.8 - wind * 0.8, hem + wind * 0.4, -20),
            (hip + 8 - wind * 0.6, hem + wind * 0.2, -22),
        ]
        return cloth(paint, top, waist, bottom, 11, 2.2, rag)

    def robe(self, paint: str, waist: float, width: float, hem: float = 0, rag: float = 0.12) -> Mesh:
        (x, y, _), wind = self.hip, self.pose.wind
        centre = (self.pose.near_foot[0] + self.pose.far_foot[0]) / 2 - wind * 0.3
        angles = np.radians(np.linspace(-130, 130, 9))
        levels = ((x, y + 5, waist), ((x + centre) / 2 + 1, (y + hem) / 2, (waist + width) / 1.9), (centre, hem, width))
        top, middle, bottom = ([(a + r * math.sin(t), b, r * 0.7 * math.cos(t)) for t in angles] for a, b, r in levels)
        return cloth(paint, top, middle, bottom, 17, 1.5, rag)


def _bend(root: Array, tip: Array, bone: float, towards: Place) -> tuple[Array, Array, Array]:
    reach = tip - root
    out = unit(vector(towards) - unit(reach) * np.dot(towards, unit(reach)))
    return root, root + reach / 2 + out * math.sqrt(max(bone**2 - float(reach @ reach) / 4, 1)), tip
