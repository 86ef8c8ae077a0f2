"""The opponents' styles and the expert, which bot.py starts."""
