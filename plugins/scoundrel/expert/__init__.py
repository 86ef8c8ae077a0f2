"""The expert bot: it tries every way through the room, and judges where each ends with a small fitted network."""

from scoundrel.expert.bot import expert

__all__ = ["expert"]
