"""Seeded, aimless input. MONKEYS=N runs more of it."""

import os
import random

import pytest

from cardwright.editor.panels.screen import EditorScreen
from cardwright.scene import DataGrid, Node, TreeView
from cardwright.scene.events import Scrolled, TextTyped
from editing import contents

KEYS = "enter enter escape tab up down left right delete f2 ctrl+z ctrl+y ctrl+d ctrl+a ctrl+s f5 f".split()  # noqa: SIM905
TEXTS = (
    "7",
    "-1",
    "0",
    "1e99",
    "x",
    "",
    "3, 4",
    "#ff0000",
    "[",
    "{ a = 1 }",
    "é 狼",
    "true",
    "a/b",
    "{card.name}",
    "nan",
)
GAMES = ("scoundrel", "duel", "aethelgard", "prisoner_of_war", "death_spinners", "ravenstorm", "match3_solitaire")


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", 2))))
def test_nothing_raises_and_undo_restores_every_byte(edit, monkeypatch, seed):
    monkeypatch.setattr(EditorScreen, "_run", lambda *_: None)
    editor, chance = edit(game=GAMES[seed % len(GAMES)]), random.Random(seed)
    monkeypatch.setattr(editor.desk.shell.editor, "leave", lambda _: None)
    tree, hands, original = editor.tree, editor.hands, contents(editor.folder)

    def point():
        nodes = [node for node in tree.active_layer.below(Node) if node.shown and node.catches_pointer]
        weights = [12 if isinstance(node, DataGrid | TreeView) or node.name == "Viewport" else 1 for node in nodes]
        rect = chance.choices(nodes, weights)[0].global_rect if nodes else tree.root.rect
        return rect.x + chance.random() * rect.width, rect.y + chance.random() ** 2 * rect.height

    for _ in range(400 if "MONKEYS" in os.environ else 80):
        if not isinstance(tree.scene, EditorScreen):
            hands.press("f5")
        match chance.choice("cccccrddkkttsw"):
            case "c" | "r" as button:
                hands.click(point(), "left" if button == "c" else "right")
            case "d":
                hands.drag(start := point(), (start[0] + chance.uniform(-60, 60), start[1] + chance.uniform(-80, 80)))
            case "k":
                hands.press(chance.choice(KEYS))
            case "t":
                hands.send(TextTyped(chance.choice(TEXTS)))
                hands.press("enter")
            case "s":
                hands.send(Scrolled(point(), (0, chance.choice((-3, 3)))))
            case "w":
                editor.desk.double_click(point())
    while editor.bench.draft.undo():
        pass
    editor.bench.draft.save()
    assert contents(editor.folder) == original
