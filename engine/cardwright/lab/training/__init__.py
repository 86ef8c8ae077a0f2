"""Games as environments for training agents."""
