"""Aethelgard: Expedition, a variant with a map, rewards and relics. Its rules are in rules.md and content/."""
