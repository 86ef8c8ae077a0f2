import math

import esper
import pytest

from cardwright.scene import Button, KeyPressed, Label, Node, Overlay, Particles, Processor, Signal, Timer, prop
from cardwright.scene.timing.tween import EASINGS


class Spy(Node):
    def __init__(self, name, calls, **properties):
        super().__init__(name, **properties)
        self.calls = calls

    def ready(self):
        self.calls.append(f"ready {self.name}")

    def process(self, seconds):
        self.calls.append(f"process {self.name}")

    def input(self, event):
        self.calls.append(f"input {self.name}")

    def exit(self):
        self.calls.append(f"exit {self.name}")


def test_callbacks_come_in_godots_order(tree):
    calls = []
    parent = Spy("Parent", calls)
    parent.add_child(Spy("Child", calls))
    tree.scene.add_child(parent)
    tree.send(KeyPressed("x"))
    tree.frame(0)
    parent.free()
    tree.frame(0)
    assert calls == [
        *("ready Child", "ready Parent", "input Child", "input Parent"),
        *("process Parent", "process Child", "exit Child", "exit Parent"),
    ]


def test_paths_groups_and_autoloads(tree):
    hud = tree.scene.add_child(Node("Hud"))
    bar = hud.add_child(Node("Bar", groups=("meters",)))
    music = tree.autoload("Music", Node())
    assert bar.path == "/Main/Hud/Bar"
    assert tree.scene.get("Hud/Bar") is tree.scene.get("%Bar") is bar.get("../../Hud/./Bar") is bar
    assert (tree.group("meters"), hud.find("Nothing")) == ([bar], None)
    assert tree.change_scene(Node("Next")).get("/Music") is music
    assert (bar.freed, tree.group("meters")) == (True, [])


def test_transforms_opacity_and_visibility_are_inherited(tree):
    parent = tree.scene.add_child(
        Node(position=(100, 50), size=(10, 10), pivot=(0, 0), scale=(2, 2), rotation=90, opacity=0.5)
    )
    child = parent.add_child(Label(text="hi", position=(10, 0), opacity=0.5))
    tree.frame(0)
    assert child.to_global((0, 0)) == pytest.approx((100, 70))
    assert child.to_local((100, 70)) == pytest.approx((0, 0))
    assert [draw.color[3] for draw in tree.draws] == [0.25]
    parent.hide()
    tree.frame(0)
    assert tree.draws == []


def test_z_then_tree_order_decides_painting(tree):
    for text, z in (("top", 1), ("a", 0), ("b", 0)):
        tree.scene.add_child(Label(text=text, z=z))
    tree.frame(0)
    assert [draw.picture.text for draw in tree.draws] == ["a", "b", "top"]


def test_a_node_is_an_entity_and_plugins_add_types_and_processors(tree):
    class Spinner(Node):
        speed: float = prop(90)

    class Spin(Processor):
        busy = True

        def process(self, seconds):
            for _, (spin, node) in esper.get_components(Spinner.component, Node.component):
                assert node.visible and spin.speed == 45
            for node in self.tree.having(Spinner):
                node.rotation += node.speed * seconds

    spinner, outer = tree.scene.add_child(Spinner(speed=45)), esper.current_world
    tree.add_processor(Spin, 450)
    for _ in range(11):
        tree.frame(0.1)
    assert (spinner.rotation, esper.current_world) == (pytest.approx(45), outer)


def test_signals_keep_order_and_lambdas_and_drop_freed_nodes(tree):
    class Bell(Node):
        rang = Signal()

    bell, other, heard = Bell(), Bell(), []
    label = tree.scene.add_child(Label())
    bell.rang.connect(lambda: heard.append("bare"))
    bell.rang.connect(heard.append)
    bell.rang.connect(label.hide)
    label.free()
    other.rang.emit("other")
    bell.rang.emit("ding")
    assert (heard, label.visible) == (["bare", "ding"], True)


def test_tweens_run_in_sequence_and_in_parallel(tree, hands):
    node, done = tree.scene.add_child(Node()), []
    tween = node.tween().to("position", (100, 0), 1, "linear").also("tint", "#000000", 2, "linear")
    tween.wait(1).to("rotation", 90, 1, "in_quad").call(lambda: done.append("call"))
    tween.finished.connect(lambda: done.append("finished"))
    tween.advance(0.5)
    assert (node.position, node.tint) == ((50, 0), (0.75, 0.75, 0.75, 1))
    tween.advance(3)
    assert (node.position, node.rotation, done) == ((100, 0), 22.5, [])
    hands.wait(0.6)
    assert (node.rotation, done) == (90, ["call", "finished"])


@pytest.mark.parametrize("name", EASINGS)
def test_every_easing_runs_from_0_to_1(name):
    assert [EASINGS[name](0), EASINGS[name](1)] == pytest.approx([0, 1], abs=1e-9)


def test_the_later_tween_takes_a_property_over(tree, hands):
    node = tree.scene.add_child(Node())
    node.tween().to("rotation", 100, 2)
    hands.wait(0.2)
    node.tween().to("rotation", -5, 0.1)
    hands.wait(3)
    assert node.rotation == -5


def test_instant_speed_finishes_chained_tweens_in_one_frame_but_not_unpaced_ones(tree):
    node, tree.speed = tree.scene.add_child(Node()), math.inf
    node.tween().wait(9).call(lambda: node.tween().to("rotation", 7, 9))
    node.tween(paced=False).to("opacity", 0, 9)
    tree.frame(0)
    assert (node.rotation, node.opacity) == (7, 1)


def test_a_tree_at_rest_asks_for_no_frames_and_a_timer_for_just_one(tree):
    label, ticks = tree.scene.add_child(Label(text="a")), []
    assert tree.frame(0) and not tree.frame(1)
    label.text = "a"
    assert tree.next_frame_in() is None
    timer = tree.scene.add_child(Timer(seconds=2, repeat=True, autostart=True))
    timer.timeout.connect(lambda: ticks.append(tree.time))
    tree.frame(0.5)
    assert tree.next_frame_in() == 1.5
    assert not tree.frame(1.5) and not tree.frame(2)
    timer.stop()
    assert (ticks, tree.next_frame_in()) == ([3, 5], None)


def test_particles_burst_and_then_rest(tree, hands):
    tree.scene.add_child(Particles(amount=9)).burst()
    hands.wait(0.2)
    assert len(tree.draws) == 9
    hands.wait(1)
    assert (tree.draws, tree.next_frame_in()) == ([], None)


def test_an_overlay_takes_the_input_pauses_the_scene_and_gives_the_focus_back(tree, hands):
    calls, button = [], tree.scene.add_child(Button(text="Go"))
    button.grab_focus()
    button.pressed.connect(lambda: calls.append("pressed"))
    tree.scene.add_child(Spy("Game", calls))
    tree.push_overlay(Overlay())
    hands.press("enter")
    assert calls == ["ready Game"]
    hands.press("escape", "enter")
    assert "pressed" in calls and "process Game" in calls


def test_freeing_leaves_no_entities(tree, hands):
    before = len(tree.upkeep.world.rows)
    for _ in range(3):
        node = tree.change_scene(Node())
        node.add_child(Timer(autostart=True)).tween().wait(9)
        hands.wait(0.1)
    tree.change_scene(Node())
    hands.wait(0.1)
    assert len(tree.upkeep.world.rows) == before
