"""The scripts of the scenes. Only hooks.py is imported when there is no window."""
