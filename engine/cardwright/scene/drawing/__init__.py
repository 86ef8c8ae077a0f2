"""Themes, and the list of pictures that nodes draw."""
