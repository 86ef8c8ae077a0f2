"""From a move's steps to an animation."""
