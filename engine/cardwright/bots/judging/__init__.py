"""Judging a position: its features, the network that weighs them, and the judges that a search asks."""
