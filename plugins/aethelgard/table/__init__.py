"""The scripts of scenes/. Only a window imports them."""

from aethelgard.table.script import DescentTable

__all__ = ["DescentTable"]
