"""Gathering matches' outcomes into a study."""
