"""The game's best bot."""
