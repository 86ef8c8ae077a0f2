"""From what plugins register to a ruleset."""
