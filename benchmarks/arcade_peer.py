"""Arcade's side of sprites.py and startup.py, which run it in Arcade's own environment."""

import json
import random
import sys
import time

import arcade  # type: ignore[import-not-found]
from sprite_work import SIZE, STEP, WARM_UP, next_leg

chance = random.Random(1)


class Wanderer(arcade.Sprite):  # type: ignore[misc]
    """Eased by hand, which is faster than arcade.easing: that would work out the curve once for each number."""

    def wander(self) -> None:
        (x, y), degrees, self.seconds = next_leg(chance)
        self.start = (self.center_x, self.center_y, self.angle)
        self.way = (x - self.start[0], y - self.start[1], degrees - self.start[2])
        self.elapsed = 0.0

    def update(self, delta_time: float = STEP) -> None:
        self.elapsed += delta_time
        done = self.elapsed >= self.seconds
        share = 1 if done else 1 - (1 - self.elapsed / self.seconds) ** 3
        (x, y, degrees), (right, up, turn) = self.start, self.way
        self.position: tuple[float, float] = (x + right * share, y + up * share)
        self.angle: float = degrees + turn * share
        if done:
            self.wander()


def sprites(picture: str, count: int, frames: int) -> float:
    window = arcade.Window(*SIZE, antialiasing=False)
    texture, crowd, times = arcade.load_texture(picture), arcade.SpriteList(capacity=count), []
    for _ in range(count):
        crowd.append(sprite := Wanderer(texture, 1, *next_leg(chance)[0]))
        sprite.wander()

    def on_draw() -> None:
        times.append(time.thread_time())
        if len(times) > WARM_UP + frames:
            arcade.exit()
        crowd.update(STEP)  # here, so that a slow machine still makes one update a frame
        window.clear()
        crowd.draw()

    window.on_draw = on_draw
    arcade.run()
    return (times[WARM_UP + frames] - times[WARM_UP]) / frames


def empty() -> dict[str, float]:
    window = arcade.Window(*SIZE, antialiasing=False)
    window.dispatch_events()
    window.clear()
    window.flip()
    return {"at": time.time(), "processor": time.process_time()}


if __name__ == "__main__":
    print(json.dumps(empty() if sys.argv[1] == "empty" else sprites(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))))
