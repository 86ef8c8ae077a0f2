"""A player's end of online play."""
