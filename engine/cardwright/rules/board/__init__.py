"""The state of a match: entities, zones, cards, and who knows what."""
