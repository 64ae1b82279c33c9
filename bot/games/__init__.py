"""Hold one package for each game. Its `MANIFEST` lists what the game adds to the bot.

Nothing outside a game imports it or its rules.
"""
