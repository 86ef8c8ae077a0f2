"""The pyglet window: its context, its event loop and its keyboard."""
