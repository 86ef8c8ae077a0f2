"""Expedition's expert. All that it knows of a card or a status, it has learnt by trying it on the real rules."""
