"""The nodes and scripts of scenes/. Only a window imports them."""
