"""The rules, as systems that run on a fixed step, so that the game is the same at any frame rate."""

import cmath
import math
import random

from cardwright.scene import Processor

from .pieces import RESPAWN_SECONDS, TILE, Arena, Runner

STEP = 1 / 120
GRIP = 14  # how quickly a runner takes up the velocity asked of it
SAFE_DISTANCE = 260  # from the other side's spinner, for a runner that returns
DIRECTIONS = {"up": -1j, "left": -1, "down": 1j, "right": 1}


class FixedStep(Processor):
    """Runs every frame, and spends the time that has passed in whole steps."""

    unspent = 0.0

    def process(self, seconds: float) -> None:
        # An overlay pauses the game, and then no frames are asked for.
        arenas = [arena for arena in self.tree.having(Arena) if arena.running and self.tree.is_active(arena)]
        self.busy = bool(arenas)
        steps, self.unspent = divmod(self.unspent + seconds, STEP) if arenas else (0, 0)
        for arena in arenas * int(steps):
            for system in (run, leave_walls, chase, kill, bring_back) if arena.running else ():
                system(arena)
            arena.seconds += STEP
            arena.stepped.emit()


def run(arena: Arena) -> None:
    for runner in arena.runners:
        if not runner.away:
            way = computer_way(arena, runner) if runner.computer else keyboard_way(runner) or runner.steering
            runner.velocity += (unit(way) * runner.speed - runner.velocity) * GRIP * STEP
            runner.place += runner.velocity * STEP


def leave_walls(arena: Arena) -> None:
    for runner in arena.runners:
        for wall in arena.walls_near(runner.place):
            offset = runner.place - wall
            gap = offset - complex(clamp(offset.real, TILE / 2), clamp(offset.imag, TILE / 2))
            if abs(gap) < runner.radius:
                runner.place += unit(gap) * (runner.radius - abs(gap))


def chase(arena: Arena) -> None:
    for spinner in arena.spinners:
        owner = next(runner for runner in arena.runners if runner.team == spinner.team)
        error = math.remainder(cmath.phase(owner.place - spinner.place) - spinner.heading, math.tau)
        spinner.heading += clamp(error, spinner.turn_rate * STEP)
        spinner.place += cmath.rect(spinner.speed * STEP, spinner.heading)
        spinner.trail.append(spinner.place)
        spinner.blade.rotation = (spinner.blade.rotation + 720 * STEP) % 360


def kill(arena: Arena) -> None:
    for runner in arena.runners:
        blade = next(spinner for spinner in arena.spinners if spinner.team != runner.team)
        if not runner.away and abs(blade.place - runner.place) < blade.radius + runner.radius:
            rival(arena, runner).kills += 1
            arena.killed.emit(runner)
            threats = (blade.place, rival(arena, runner).place)
            safe = [spot for spot in arena.floor if all(abs(spot - threat) > SAFE_DISTANCE for threat in threats)]
            runner.place, runner.velocity, runner.away = random.choice(safe or arena.floor), 0, RESPAWN_SECONDS


def bring_back(arena: Arena) -> None:
    for runner in arena.runners:
        if runner.away:
            runner.away = max(runner.away - STEP, 0)
            if not runner.away:
                arena.returned.emit(runner)


def keyboard_way(runner: Runner) -> complex:
    held = runner.tree.input_map.held
    return sum(way for name, way in DIRECTIONS.items() if held(f"death_spinners.{runner.team}_{name}"))


def computer_way(arena: Arena, runner: Runner) -> complex:
    """Weave about the rival at a blade's reach, and shy from the walls and from the other blade."""
    blade = next(spinner for spinner in arena.spinners if spinner.team != runner.team)
    toward = rival(arena, runner).place - runner.place
    danger = runner.place - (blade.place + cmath.rect(50, blade.heading))
    weave = 1.5j * math.sin(arena.seconds)  # or it would stick behind a wall
    way = unit(toward) * (clamp((abs(toward) - 110) / 80, 1) + weave) + unit(danger) * max(0, 3 - abs(danger) / 40)
    return way + sum(0.4 * unit(runner.place - wall) for wall in arena.walls_near(runner.place))


def rival(arena: Arena, runner: Runner) -> Runner:
    return next(other for other in arena.runners if other is not runner)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 0


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))
