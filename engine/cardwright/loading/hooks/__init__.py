"""Importing a plugin, calling its hooks, and collecting what it registers."""
