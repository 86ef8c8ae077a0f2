"""Gothic building parts, standing on y = 0."""

import math
from itertools import pairwise

import numpy as np

from .mesh import (
    Mesh,
    around,
    ball,
    block,
    both_sides,
    chance,
    cloth,
    facets,
    hoop,
    join,
    lamp,
    lathe,
    limb,
    plate,
    scatter,
    skin,
)
from .props import FIRE, GOLD, IRON, flame, shard, skull, sparks, spike
from .subjects import vortex


def paving(paint: str, width: int, near: int, far: int, ragged: bool = False) -> Mesh:
    rng, slabs = chance(paint), []
    for row, z in enumerate(range(far, near, 42)):
        for x in range(-width, width, 58):
            if not ragged or rng.uniform(0.6, 1) > math.hypot(x / width, min(z, 0) / far):
                slab = block(paint, 56, 40, 14, 0.2).tilt(-90 + rng.uniform(-2.5, 2.5)).roll(rng.uniform(-2, 2))
                slabs.append(slab.at(x + row % 2 * 29, -7 + rng.uniform(-1, 0.6), z))
    bed = [(-width, -6, far), (width, -6, far), (width, -6, near), (-width, -6, near)]
    return join(slabs if ragged else [*slabs, facets("!0a080e", [*bed[:3], bed[0], *bed[2:]])])


def wall(paint: str, left: int, right: int, height: int) -> Mesh:
    rng = chance(paint, left)
    stones = (
        block(paint, 51, 29, 14, 0.25)
        .turn(rng.uniform(-5, 5))
        .tilt(rng.uniform(-5, 5))
        .at(x + y // 30 % 2 * 26, y + 15)
        for x in range(left, right, 52)
        for y in range(0, height, 30)
    )
    return join(stones) + block("!0a080e", right - left - 26, height - 6, 1).at((left + right) / 2 - 13, height / 2, -6)


def arch_line(half: float, spring: float, count: int = 6) -> list[tuple[float, float]]:
    """The right half of a pointed arch, from its spring to its apex."""
    return [(half * (2 * math.cos(a) - 1), spring + 2 * half * math.sin(a)) for a in np.linspace(0, math.pi / 3, count)]


def arch(paint: str, half: float, spring: float, thick: float) -> Mesh:
    line = [*((half, float(y)) for y in np.linspace(0, spring, 4, endpoint=False)), *arch_line(half, spring)]
    stones = join(
        block(paint, thick * (1 + i % 2 * 0.2), math.dist(a, b) * 1.02, thick * 1.3, 0.2)
        .at(0, math.dist(a, b) / 2)
        .along((*a, 0), (*b, 0))
        for i, (a, b) in enumerate(pairwise(line))
    )
    return stones.paired() + shard(paint, thick * 0.9, thick * 2.6).at(0, line[-1][1], thick * 0.3)


def opening(paint: str, half: float, spring: float) -> Mesh:
    right = [*reversed(arch_line(half, spring)), (half, spring / 2), (half, 0)]
    return plate(paint, [*right, *((-x, y) for x, y in reversed(right[1:]))], 3, 0.6)


def window(stone: str, panes: tuple[str, ...], half: float, spring: float) -> Mesh:
    glass, rng = opening(panes[0], half, spring), chance(half)
    glass = Mesh(glass.corners, tuple(panes[int(i)] for i in rng.integers(0, len(panes), len(glass.paints))))
    tracery = arch(stone, half / 2, spring * 0.8, 2.6).at(half / 2, 0, 5).paired() + hoop(stone, half * 0.42, 2, 8).at(
        0, spring + half * 0.8, 5
    )
    return (
        glass
        + tracery
        + arch(stone, half + 3, spring, 8).at(0, 0, 4)
        + lamp(panes[1], spring * 1.2, 0.3, 0.6).at(0, spring * 0.7, 30)
    )


def rose_window(stone: str, panes: tuple[str, ...], radius: float) -> Mesh:
    petal = both_sides("0 .96, .2 .76, .09 .3")
    glass = (
        ball(panes[0], 1, 1, 0.02, 0, 14)
        + around(plate(panes[1], petal, 0.03).at(0, 0, 0.03), 12)
        + ball(panes[2], 0.24, 0.24, 0.1)
    )
    bars = around(
        limb(stone, (0, 0.27, 0.08), (0, 1, 0.08), 0.025, 0.025, sides=4).roll(15)
        + hoop(stone, 0.13, 0.02, 6).at(0, 0.76, 0.08),
        12,
    )
    return (
        glass
        + bars
        + hoop(stone, 1.04, 0.09, 20)
        + hoop(stone, 0.27, 0.035).at(0, 0, 0.1)
        + lamp(panes[1], 2, 0.4).at(0, 0, 0.7)
    ).sized(radius)


def pillar(paint: str, height: float) -> Mesh:
    shaft = lathe(
        paint,
        [
            (0, 24),
            (14, 23),
            (22, 15),
            *((y, 14) for y in np.linspace(50, height - 24, 4)),
            (height - 8, 23),
            (height, 23),
        ],
        8,
    )
    return shaft + join(
        lathe(paint, f"18 4, {height / 2} 3.6, {height - 16} 4", 5).at(0, 0, 15).turn(a) for a in (-60, 0, 60)
    )


def spire(paint: str, radius: float, height: float, lit: str = "!ffb050") -> Mesh:
    shaft = lathe(
        paint,
        [
            (0, radius * 1.15),
            (height * 0.35, radius),
            (height * 0.6, radius),
            (height * 0.63, radius * 1.25),
            (height * 0.67, radius * 1.2),
            (height * 0.8, radius * 0.4),
            (height * 1.1, 0),
        ],
        6,
    )
    turrets = spike(paint, radius * 0.3, height * 0.2).at(radius * 1.05, height * 0.65).paired()
    return (
        shaft
        + turrets
        + join(opening(lit, radius * 0.16, radius * 0.5).at(0, height * y, radius * 1.1) for y in (0.36, 0.5))
    )


def brazier(colors: tuple[str, ...] = FIRE) -> Mesh:
    stand = lathe(IRON, "0 13, 5 6, 30 3, 44 5, 52 15, 56 16", 6) + around(spike(IRON, 2, 20).at(0, 8), 2, -55, 55).at(
        0, 48, 6
    )
    return stand + flame(36, colors, 2).at(0, 56) + lamp(colors[1], 85, 0.22, 1.2).at(0, 66, 18)


def hanging(paint: str) -> Mesh:
    drape = cloth(paint, "-17 0 0, 17 0 0", "-17 -45 2, 17 -45 2", "-17 -100 0, 17 -100 0", 7, 1.5, 0.2)
    return drape + limb(GOLD, (-22, 0, 2), (22, 0, 2), 1.6, 1.6) + skull(GOLD).sized(1.5, 1.5, 0.4).at(0, -34, 5)


def candles(count: int, spread: float) -> Mesh:
    candle = (
        lathe("#e8d8b0", "0 2.6, 15 2.2", 5)
        + shard("!ffd870", 1.8, 7).at(0, 18)
        + lamp("#ffb050", 11, 0.5, 0.3).at(0, 19)
    )
    return scatter(candle, count, spread, 0, 12, 0) + lamp("#ffa040", 45, 0.12).at(0, 24, 14)


def rubble(paint: str, count: int, spread: float) -> Mesh:
    return scatter(ball(paint, 12, 8, 10, 0.2, 5), count, spread, 2, 20, 40)


def island(paint: str, radius: float) -> Mesh:
    return lathe(paint, "-1.5 0, -.9 .4, -.3 .9, 0 1, .08 .7", 6, 0.18).sized(radius)


def hills(paint: str, width: float, height: float) -> Mesh:
    rng, across = chance(paint, width), np.linspace(-width, width, 25)
    peaks = rng.uniform(0.35, 1, 25) * height
    return skin(
        paint,
        [
            [
                (x + rng.uniform(-1, 1) * width / 40, peak * rise * rng.uniform(0.8, 1.1), z)
                for x, peak in zip(across, peaks, strict=True)
            ]
            for rise, z in ((1, -height), (0.55, -height * 0.5), (0, 0))
        ],
    )


def eclipse(radius: float, ring: str = "!e6b8ff", rays: str = "!7a34e0") -> Mesh:
    corona = around(shard(rays, 0.07, 0.5).at(0, 1.14), 24) + around(shard(rays, 0.05, 0.9).at(0, 1.3).roll(7), 8)
    return (
        ball("!06030c", 1, 1, 0.02, 0, 20).at(0, 0, 0.1) + hoop(ring, 1.01, 0.04, 28) + corona.at(0, 0, -0.1)
    ).sized(radius)


def portal() -> Mesh:
    steps = join(block("#6a6680", 130 + i * 26, 8, 50 + i * 26, 0.25).at(0, -4 - i * 8) for i in range(3))
    light = opening("!e89a30", 42, 72).at(0, 0, -8) + vortex("!ffd870", "!fffbe8", 42).sized(1, 1.45, 0.3).at(0, 66)
    runes = join(shard("!ffe9a0", 2.2, 9).at(47, y, 11) for y in (10, 28, 46, 64)).paired()
    posts = spire("#7a7690", 7, 110, "!ffe9a0").at(64, 0, 4).paired()
    return (
        steps
        + light
        + arch("#8a86a0", 47, 72, 13)
        + runes
        + posts
        + sparks("!fff0b8", 22, 70, 70, 1.3).at(0, 84, 22)
        + lamp("#ffc860", 100, 0.5).at(0, 66, 26)
    )
