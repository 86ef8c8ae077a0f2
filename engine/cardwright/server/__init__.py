"""Hosting matches for people elsewhere."""
