"""The expert bot, which bot.py starts."""
