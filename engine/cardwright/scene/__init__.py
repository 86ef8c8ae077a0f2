"""The scene layer: nodes, signals, tweens, layout, themes and input. See docs/scenes.md."""

from cardwright.scene.buttons import Button, Checkbox
from cardwright.scene.canvas import Canvas
from cardwright.scene.containers import FlowBox, GridBox, HBox, ScrollBox, VBox
from cardwright.scene.document import Document
from cardwright.scene.events import (
    InputEvent,
    Interrupted,
    KeyPressed,
    KeyReleased,
    PointerMoved,
    PointerPressed,
    PointerReleased,
    Scrolled,
    TextTyped,
    is_action,
)
from cardwright.scene.geometry import Rect, Vec
from cardwright.scene.inputs import Choice, Slider, TextField
from cardwright.scene.node import Node
from cardwright.scene.overlay import Overlay
from cardwright.scene.processors import Processor
from cardwright.scene.properties import prop
from cardwright.scene.signals import Signal, handler
from cardwright.scene.text import Label, Tooltip
from cardwright.scene.theme import Color, Style
from cardwright.scene.tree import SceneTree
from cardwright.scene.tween import Tween
from cardwright.scene.visuals import Panel, Particles, ProgressBar, Sound, Sprite, Timer

__all__ = [
    "Button",
    "Canvas",
    "Checkbox",
    "Choice",
    "Color",
    "Document",
    "FlowBox",
    "GridBox",
    "HBox",
    "InputEvent",
    "Interrupted",
    "KeyPressed",
    "KeyReleased",
    "Label",
    "Node",
    "Overlay",
    "Panel",
    "Particles",
    "PointerMoved",
    "PointerPressed",
    "PointerReleased",
    "Processor",
    "ProgressBar",
    "Rect",
    "SceneTree",
    "ScrollBox",
    "Scrolled",
    "Signal",
    "Slider",
    "Sound",
    "Sprite",
    "Style",
    "TextField",
    "TextTyped",
    "Timer",
    "Tooltip",
    "Tween",
    "VBox",
    "Vec",
    "handler",
    "is_action",
    "prop",
]
