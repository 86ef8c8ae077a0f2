"""The scripts of the scenes. Only a window imports them."""

ASSETS, SCENES = "res://ravenstorm/assets/", "res://ravenstorm/scenes/"
