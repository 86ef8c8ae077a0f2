"""The game's best bot."""

from prisoner_of_war.expert.bot import expert

__all__ = ["expert"]
