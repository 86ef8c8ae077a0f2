"""Bots that can play any game. A game's own expert can call them where it meets a move that it doesn't know."""

from cardwright.bots.simple import greedy, random
from cardwright.bots.searching import search

__all__ = ["greedy", "random", "search"]
