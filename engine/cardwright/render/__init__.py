"""The only code that imports pyglet or numpy: the window, the loop, the atlas, text and sound."""
