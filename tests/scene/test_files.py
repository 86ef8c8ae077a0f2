import pytest

from cardwright import BadFile
from cardwright.scene import Button, Node, handler, prop


class Counter(Node):
    count: int = prop(0)

    @handler
    def add(self):
        self.count += 1

    def private(self):
        raise AssertionError


@pytest.fixture
def scripts():
    return {"t.counter": Counter}


WIDGET = """
    root = { script = "t.counter", count = 10 }
    node.Plus = { type = "Button", text = "+", on.pressed = "add" }
"""


def test_instances_are_separate_overridable_and_keep_their_own_connections(load):
    main = """
        root.script = "t.counter"
        node.A.instance = "res://t/widget.toml"
        node.B = { instance = "res://t/widget.toml", count = 20 }
        node."B/Plus" = { text = "more", on.pressed = ["add", "A:hide"] }
    """
    scene = load(main, widget=WIDGET)
    scene.get("B/Plus", Button).press()
    assert [node.count for node in (scene, scene.get("A"), scene.get("B"))] == [1, 10, 21]
    assert [scene.get(path).text for path in ("A/Plus", "B/Plus")] == ["+", "more"]
    assert not scene.get("A").visible


def test_inheritance_adds_changes_reorders_and_removes(load):
    base = """
        node.Box.type = "VBox"
        node."Box/One" = { type = "Label", text = "1", font_size = 30, bind.opacity = "missing" }
        node."Box/Two".type = "Node"
        node."Box/Two/Deep".type = "Node"
    """
    main = """
        extends = "res://t/base.toml"
        node."%One" = { text = "uno", opacity = 0.5 }
        node."Box/Two".remove = true
        node."Box/Zero" = { type = "Label", before = "One" }
    """
    scene = load(main, base=base)
    assert [node.name for node in scene.walk()] == ["Main", "Box", "Zero", "One"]
    assert (scene.get("%One").text, scene.get("%One").font_size) == ("uno", 30)


def test_bindings_follow_the_data_above_them(load, tree):
    main = """
        [node.Text]
        type = "Label"
        bind = { text = "{stats.hp} of {options.mod.most}, {seats.2}{gone?}", visible = "not over" }
        [node.Bar]
        type = "ProgressBar"
        bind.value = "stats.hp"
    """
    scene = load(main, {"stats": {"hp": 7}, "options": {"mod.most": 9}, "seats": ["a", "b"], "over": None})
    assert (scene.get("Text").text, scene.get("Bar").level) == ("7 of 9, b", 7)
    scene.provide(stats={"hp": 2.5}, over=True)
    tree.frame(0)
    assert (scene.get("Text").text, scene.get("Text").visible, scene.get("Bar").value) == ("2.5 of 9, b", False, 2.5)


def test_a_theme_applies_below_its_node_and_overrides_key_by_key(load):
    main = """
        node.Plain.type = "Button"
        node.Themed = { type = "Node", theme = "res://t/theme.toml" }
        node."Themed/Button" = { type = "Button", style = "huge" }
    """
    theme = """
        colors.cream = "#ff0000"
        style.Button.hover.radius = 3
        style.huge.font_size = 80
    """
    scene = load(main, theme=theme)
    plain, themed = scene.get("Plain"), scene.get("Themed/Button")
    assert (themed.look("hover").radius, themed.look("hover").font_size, plain.look("hover").radius) == (3, 80, 8)
    assert themed.look("hover").fill == plain.look("hover").fill
    assert themed.color_of("cream") == (1, 0, 0, 1) != plain.color_of("cream")


@pytest.mark.parametrize(
    ("main", "message"),
    [
        ("\n[node.A\n", "line 2"),
        ('extend = "x"', "Did you mean 'extends'"),
        ('node.A.type = "Lable"', "node.A.type: there is no node type 'Lable'. Did you mean 'Label'"),
        ("node.A.type = 3", "node.A.type can't be 3"),
        ('node.A = { type = "Label", txet = "x" }', "node.A.txet: .* Did you mean 'text'"),
        ('node.A = { type = "Label", text = 3 }', "It must be text in quotes"),
        ('node.A = { type = "Node", anchor = "centre" }', "Did you mean 'center'"),
        ('node.A = { type = "Node", size = [1] }', "node.A.size can't be"),
        ('node.A = { type = "Node", rotation = nan }', "node.A.rotation can't be nan"),
        ('node.A = { type = "Node", style = "titel" }', "Did you mean 'title'"),
        ('node.A = { type = "Node", tint = "glod" }', "Did you mean 'gold'"),
        ('node.A = { type = "Button", shortcut = "undoo" }', "Did you mean 'undo'"),
        ('node.A = { type = "Sprite", texture = "res://t/no.svg" }', "node.A.texture: res://t/no.svg doesn't exist"),
        ('node.A = { type = "Sprite", texture = "/etc/passwd" }', "not a resource path"),
        ('node.A = { type = "Node", B.type = "Node" }', "put its path in quotes"),
        ('node."A/B".type = "Node"', "no node 'A' is declared"),
        ('node.A.text = "x"', "give it a type"),
        ("node.A.remove = true", "doesn't exist"),
        ('root.script = "os:system"', "there is no script"),
        ('root = { type = "Label", script = "t.counter" }', "doesn't extend Label"),
        ('node.A = { type = "Button", on.presed = "hide" }', "Did you mean 'pressed'"),
        ('root.script = "t.counter"\nnode.A = { type = "Button", on.pressed = "private" }', "marked @handler"),
        ('node.A = { type = "Button", on.pressed = "B:hide" }', "no node 'B'"),
        ('node.A = { type = "Label", bind.text = "stats.helth" }', "Did you mean 'health'"),
        ('node.A = { type = "Label", bind.text = "stats.__class__" }', "there is no '__class__'"),
        ('node.A = { type = "Label", bind.text = "1 + 1" }', "Write a path"),
        ('node.A = { type = "Node", bind.size = "stats.health" }', "node.A.bind.size"),
        ('extends = "res://t/main.toml"', "in a loop"),
        ('node.A.instance = "res://t/other.toml"', "main.toml -> other.toml -> main.toml"),
    ],
)
def test_a_bad_scene_names_its_file_and_key_and_leaves_the_old_scene(load, tree, main, message):
    before = tree.scene
    with pytest.raises(BadFile, match=message) as refusal:
        load(main, {"stats": {"health": 1}}, other='extends = "res://t/main.toml"')
    assert "main.toml" in str(refusal.value)
    assert tree.scene is before and not before.freed
    tree.frame(0)


@pytest.mark.parametrize(
    ("theme", "message"),
    [
        ('colors.x = "#12"', "colors.x can't be '#12'"),
        ("style.Button.hover.radus = 1", "Did you mean 'radius'"),
        ('style.x.font = "comic"', "style.x.font"),
    ],
)
def test_a_bad_theme(load, theme, message):
    with pytest.raises(BadFile, match=f"theme.toml: .*{message}"):
        load('root.theme = "res://t/theme.toml"', theme=theme)


def test_instancing_that_multiplies_is_refused_quickly(load):
    def tenfold(level):
        return "\n".join(f'node.N{number}.instance = "res://t/level{level}.toml"' for number in range(10))

    with pytest.raises(BadFile, match="limit of 20,000 nodes"):
        load(tenfold(8), level0="", **{f"level{level + 1}": tenfold(level) for level in range(8)})
