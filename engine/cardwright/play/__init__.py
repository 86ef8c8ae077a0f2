"""A match being played: seats, history, undo, previews, saves and records."""
