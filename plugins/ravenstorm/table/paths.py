"""Where the table's files are."""

ASSETS, SCENES = "res://ravenstorm/assets/", "res://ravenstorm/scenes/"
