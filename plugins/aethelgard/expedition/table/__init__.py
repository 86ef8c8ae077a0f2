"""The scripts of Expedition's scenes. Only a window imports them."""

SCENES = "res://aethelgard/expedition/scenes/"
