"""Building a game's ruleset from what its plugins registered."""
