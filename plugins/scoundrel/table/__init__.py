"""The scripts of scenes/. Only a window imports them."""

from scoundrel.table.script import DungeonTable

__all__ = ["DungeonTable"]
