"""The tree, and the work of a frame."""
