"""Cardwright: write a card game's rules once, and get the table, undo, saves and bots.

This module is the API for rules. Shared rule parts are in `cardwright.kit`, bots in `cardwright.bots`, nodes in
`cardwright.scene` and `cardwright.table`, and tools for tests in `cardwright.testing`. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardwright.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """On first use, so that the command can prepare for a quick start before it imports the engine."""
        return getattr(import_module("cardwright.api"), name)
