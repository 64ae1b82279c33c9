"""One cog per command family: read the options, call one move, send one card.

The client loads every cog in this package. A command's docstring is its description in Discord.
"""
