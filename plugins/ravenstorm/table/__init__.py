"""The scripts of scenes/. Only a window imports them."""

from ravenstorm.table.script import StormTable

__all__ = ["StormTable"]
