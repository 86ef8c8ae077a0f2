"""The scene layer: nodes, signals, tweens, layout, themes and input. See docs/scenes.md."""

from cardwright.scene.core import prop
from cardwright.scene.drawing.canvas import Canvas
from cardwright.scene.drawing.theme import Color, Style
from cardwright.scene.events import (
    InputEvent, Interrupted, KeyPressed, KeyReleased, PointerMoved, PointerPressed, PointerReleased, Scrolled,
    TextTyped, is_action,
)  # fmt: skip
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.node import Node
from cardwright.scene.nodes.buttons import Button, Checkbox
from cardwright.scene.nodes.containers import FlowBox, GridBox, HBox, ScrollBox, VBox
from cardwright.scene.nodes.data_grid import DataGrid
from cardwright.scene.nodes.document import Document
from cardwright.scene.nodes.fields import Choice, Slider
from cardwright.scene.nodes.labels import Label, Tooltip
from cardwright.scene.nodes.menus import Menu, MenuItem, Popup
from cardwright.scene.nodes.overlay import Overlay
from cardwright.scene.nodes.rows import Cell
from cardwright.scene.nodes.split_box import SplitBox
from cardwright.scene.nodes.text_field import TextField
from cardwright.scene.nodes.tree_view import TreeItem, TreeView
from cardwright.scene.nodes.visuals import Music, Panel, Particles, ProgressBar, Sound, Sprite, Timer
from cardwright.scene.runtime.processors import Processor
from cardwright.scene.runtime.tree import SceneTree
from cardwright.scene.signals import Signal, handler
from cardwright.scene.timing.tween import Tween

__all__ = [
    "Button", "Canvas", "Cell", "Checkbox", "Choice", "Color", "DataGrid", "Document", "FlowBox", "GridBox", "HBox",
    "InputEvent", "Interrupted", "KeyPressed", "KeyReleased", "Label", "Menu", "MenuItem", "Music", "Node", "Overlay",
    "Panel", "Particles", "PointerMoved", "PointerPressed", "PointerReleased", "Popup", "Processor", "ProgressBar",
    "Rect", "SceneTree", "ScrollBox", "Scrolled", "Signal", "Slider", "Sound", "SplitBox", "Sprite", "Style",
    "TextField", "TextTyped", "Timer", "Tooltip", "TreeItem", "TreeView", "Tween", "VBox", "Vec", "handler",
    "is_action", "prop",
]  # fmt: skip
