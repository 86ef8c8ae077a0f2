"""The expert bot: a fitted judgement of positions, a look at likely refills, and an exact finish."""

from match3_solitaire.expert.bot import expert

__all__ = ["expert"]
