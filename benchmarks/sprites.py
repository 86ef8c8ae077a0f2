"""Main-thread processor time a frame, with every sprite tweening, against Arcade with multisampling off.

Each sprite eases its position and rotation to a random goal in 1 to 3 seconds, and then sets out for another.
Each side runs its own loop at up to 60 frames a second, in a 1280x720 window, and all of that loop is counted.
"""

import json
import random
import sys
import time
from pathlib import Path

import windowed
from PIL import Image, ImageDraw
from sprite_work import SIDE, SIZE, STEP, WARM_UP, next_leg


def ours(picture: Path, count: int, frames: int) -> float:
    from cardwright.app.plugins.catalog import node_types
    from cardwright.desktop.pictures.images import Metrics
    from cardwright.desktop.window.window import Window
    from cardwright.loading.files import folders
    from cardwright.loading.files.resources import Resources
    from cardwright.scene import Node, SceneTree, Sprite
    from cardwright.scene.files.library import SceneLibrary

    chance, times = random.Random(1), []

    class Wanderer(Sprite):
        def ready(self) -> None:
            self.position = next_leg(chance)[0]
            self.wander()

        def wander(self) -> None:
            place, degrees, seconds = next_leg(chance)
            self.tween().to("position", place, seconds).also("rotation", degrees, seconds).call(self.wander)

    class TimedTree(SceneTree):
        def frame(self, seconds: float) -> bool:
            times.append(time.thread_time())
            if len(times) > WARM_UP + frames:
                window.quit()
            return super().frame(STEP)

    def fail(error: BaseException) -> None:
        raise error

    resources = Resources({"cardwright": folders.engine_data(), "work": picture.parent})
    tree, window, scene = TimedTree(SceneLibrary(resources, node_types(), {}), Metrics()), Window(SIZE), Node()
    for _ in range(count):
        scene.add_child(Wanderer(texture=f"res://work/{picture.name}", size=(SIDE, SIDE)))
    tree.change_scene(scene)
    window.run(tree, fail, window.quit, lambda: None)
    window.close()
    return (times[WARM_UP + frames] - times[WARM_UP]) / frames


def main() -> None:
    quick = windowed.parser(__doc__, arcade=True).parse_args().quick
    python, (rounds, frames) = windowed.arcade_python(), (1, 60) if quick else (3, 120)
    with windowed.desktop() as home:
        image, picture = Image.new("RGBA", (SIDE, SIDE)), home / "sprite.png"
        ImageDraw.Draw(image).rounded_rectangle((2, 0, SIDE - 3, SIDE - 1), 3, "ivory", "firebrick", 2)
        image.save(picture)
        for count in (500, 5000):
            mine, theirs = [], []
            for _ in range(rounds):
                mine.append(windowed.ask("sprites.py", "ours", picture, count, frames))
                theirs.append(windowed.ask("arcade_peer.py", "sprites", picture, count, frames, python=python))
            windowed.compare(f"Main-thread time a frame, {count:,} sprites tweening", mine, theirs, 0.6)


if __name__ == "__main__":
    if sys.argv[1:2] == ["ours"]:
        print(json.dumps(ours(Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))))
    else:
        main()
