"""What is kept from frame to frame is always what starting afresh would give."""

import random

import pytest

from cardwright.loading.discovery.sources import installed_sources
from cardwright.play.hosting.host import Host
from cardwright.scene import HBox, Label, Node, Panel, PointerMoved, Sprite
from cardwright.scene.bindings import Binding
from cardwright.table import Card
from support import Desk, start

LOGO = "res://cardwright/assets/logo.svg"


def picture(tree):
    nodes = [
        (node.path, node.extent, [round(part, 4) for part in node.transform]) for node in tree.upkeep.painter.painted
    ]
    return nodes, [(*draw[:2], [round(n, 4) for n in (*draw.transform, *draw.color)], draw.clip) for draw in tree.draws]


def assert_nothing_is_stale(tree):
    while tree.upkeep.stale:
        tree.frame(0)
    kept = picture(tree)
    for layer in tree.root.children:
        layer.invalidate("theme")
        tree.upkeep.rebind(layer)
    tree.upkeep.redo_all()
    tree.update_geometry()
    tree.upkeep.painter.draw(everything=True)
    assert kept == picture(tree)


@pytest.mark.parametrize("game", sorted(source.package for source in installed_sources()))
def test_a_table_in_play_shows_nothing_stale(registry, game, moves=2):
    chance, desk = random.Random(1), Desk(registry, instant=False)
    session = start(registry, game, seats=("human",) * len(start(registry, game).match.seats))
    desk.shell.open_match(Host(session))
    for _ in range(moves):
        for _ in range(4):
            if cards := desk.table.below(Card):
                desk.tree.send(PointerMoved(chance.choice(cards).global_rect.center))
            desk.tree.frame(0.1)
            desk.tree.frame(0.1)
            assert_nothing_is_stale(desk.tree)
        for overlay in desk.tree.overlays[::-1]:
            overlay.close()
        desk.table.go_on()
        if not session.match.result:
            desk.tree.scene.play(session.bot_move("random"))
    desk.tree.close()


def test_random_changes_leave_nothing_stale(tree):
    chance, drawn = random.Random(2), 0
    values = {
        "position": lambda: (chance.uniform(0, 99), chance.uniform(0, 99)),
        "size": lambda: (chance.choice((0, 40, 90)), 30),
        "scale": lambda: (chance.uniform(0.5, 2), 1),
        "rotation": lambda: chance.uniform(0, 99),
        "opacity": chance.random,
        "tint": lambda: (1, chance.random(), 1, 1),
    }
    for _ in range(500):
        nodes = list(tree.scene.walk())
        node, other, name = chance.choice(nodes), chance.choice(nodes), chance.choice(list(values))
        match chance.randrange(10):
            case 0 | 1:
                kinds = (
                    Label(text="hi"),
                    Sprite(texture=LOGO, fit=chance.choice(("cover", "contain"))),
                    HBox(),
                    Panel(),
                )
                node.add_child(chance.choice(kinds))
            case 2 | 3 | 4:
                node.tween().to(name, values[name](), 0.3)
            case 5:
                setattr(node, name, values[name]())
            case 6:
                node.z, node.clip, other.visible = chance.randrange(3), chance.random() < 0.2, True
            case 7 if node is not tree.scene:
                node.visible = chance.random() < 0.7
            case 8 if node not in other.lineage():
                node.reparent(other)
            case 9 if node is not tree.scene and not node.children:
                node.free()
        tree.frame(0.05)
        if chance.random() < 0.3:
            assert_nothing_is_stale(tree)
            drawn += len(tree.draws)
    assert drawn > 200


def test_a_change_to_one_node_lays_out_and_draws_no_other(tree, monkeypatch):
    sprites = [tree.scene.add_child(Sprite(texture=LOGO)) for _ in range(50)]
    label, calls = tree.scene.add_child(Label(text="a")), []
    tree.frame(0)
    for method in ("draw", "measure", "arrange"):
        monkeypatch.setattr(Sprite, method, lambda sprite, _: calls.append(sprite))
    label.text, sprites[7].color = "b", "#ff0000"
    tree.frame(0)
    assert calls == [sprites[7]]


def test_a_script_that_draws_from_another_node_follows_it(tree, hands):
    class Follower(Node):
        def draw(self, canvas):
            canvas.image(LOGO, leader.global_rect, fit="stretch")

    leader = tree.scene.add_child(Node(size=(9, 9)))
    tree.scene.add_child(Follower())
    leader.tween().to("position", (100, 0), 1, "linear")
    for seconds in (0, 0.1, 0.1):
        tree.frame(seconds)
    assert tree.draws[0].rect.x == pytest.approx(20)


def test_a_gliding_node_costs_the_scene_nothing_and_is_read_and_hit_where_it_is(tree):
    sprite = tree.scene.add_child(Sprite(texture=LOGO, size=(10, 10), catches_pointer=True))
    tween = sprite.tween().to("position", (1000, 0), 1, "linear")
    tree.frame(0)
    tree.figures.changed.clear()
    assert tree.frame(0.1) and not tree.figures.changed
    assert (sprite.position, tree.pointer.node_at((105, 5))) == (pytest.approx((100, 0)), sprite)
    sprite.position = (0, 500)
    assert sprite.position == (0, 500)
    tree.frame(0.1)
    tween.stop()
    tree.frame(0.1)
    assert (sprite.position, tree.draws[0].transform[4:]) == (pytest.approx((200, 0)), pytest.approx((200, 0)))
    assert tree.next_frame_in() is None


def test_providing_a_name_updates_only_the_bindings_below_that_read_it(load, tree, monkeypatch):
    labels = {"A": "a", "A/Near": "{b} and {a}", "A/Other": "b", "Far": "a"}
    nodes = "".join(f'[node."{path}"]\ntype = "Label"\nbind.text = "{text}"\n' for path, text in labels.items())
    scene, updated, update = load(nodes, {"a": 1, "b": 2}), [], Binding.update
    monkeypatch.setattr(Binding, "update", lambda binding, node: updated.append(node.name) or update(binding, node))
    scene.get("A").provide(a=3)
    tree.frame(0)
    assert (updated, scene.get("A/Near").text, scene.get("Far").text) == (["A", "Near"], "2 and 3", "1")
    scene.get("Far").reparent(scene.get("A"))
    tree.frame(0)
    assert scene.get("A/Far").text == "3"


def test_a_box_that_only_moves_is_not_arranged_again(tree, monkeypatch):
    row = tree.scene.add_child(HBox(gap=0))
    label, panel, calls = row.add_child(Label(text="a")), row.add_child(Panel()), []
    sprite = panel.add_child(Sprite(texture=LOGO, size=(9, 9)))
    tree.frame(0)
    monkeypatch.setattr(Panel, "arrange", lambda node, _: calls.append(node))
    label.text = "longer"
    tree.frame(0)
    assert (calls, sprite.global_rect.x) == ([], label.extent[0] + panel.look().padding[0])
