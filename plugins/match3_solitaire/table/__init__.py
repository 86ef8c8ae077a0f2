"""The scripts of scenes/. Only a window imports them."""

from match3_solitaire.table.script import SolitaireTable

__all__ = ["SolitaireTable"]
