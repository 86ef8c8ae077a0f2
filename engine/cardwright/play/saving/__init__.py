"""Saves, autosaves, the settings and the records."""
