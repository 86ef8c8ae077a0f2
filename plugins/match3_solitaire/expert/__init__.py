"""The expert bot: a fitted judgement of positions, a look at likely refills, and an exact finish."""
