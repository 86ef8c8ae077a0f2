"""The scripts of the scenes in scenes/. Only a window imports them."""
