"""The rules, which know no screen. Start at wiring.py."""
