"""Which node gets each click and key."""
