"""Changing an author's files, and no more of them than was asked."""
