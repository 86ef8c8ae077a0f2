"""A match: components, zones, moves, events, systems, options, chance and views."""
