"""Options that many commands share, described and completed in one place."""

from typing import Any, TypeAlias

from discord import app_commands
from discord.app_commands import Range

from bot.play.storyteller.trackers import MAX_GOAL
from bot.wire import completing

Difficulty: TypeAlias = Range[int, 2, 10]
Goal: TypeAlias = Range[int, 1, MAX_GOAL]

UNDESCRIBED = "…"
DESCRIPTIONS = {
    "character": "One of your characters; a GM may name anyone's, or an NPC",
    "note": "What it is for",
    "secret": "private: you and the GMs see it. blind: only the GMs do",
    "pool": "Dice, such as 7, 3+4-1, 7@5 or dex+brawl",
    "difficulty": "2 to 10",
    "specialty": "A specialty applies",
    "willpower": "Spend Willpower for one success",
    "on_botch": "GM: rule on botches in advance, or ask each time (the default)",
    "max_rolls": "It fails when this many rolls have been made",
    "name": "Its name",
}
COMPLETERS = {"character": completing.playable, "pool": completing.pool}


def fill_in(command: app_commands.Command[Any, ..., Any]) -> None:
    """Gives an option its usual description and autocomplete, unless its command gave its own."""
    described = {
        option.name: DESCRIPTIONS[option.name]
        if option.description == UNDESCRIBED
        else option.description
        for option in command.parameters
    }
    app_commands.describe(**described)(command)
    for option in command.parameters:
        if option.name in COMPLETERS and not option.autocomplete:
            command.autocomplete(option.name)(COMPLETERS[option.name])
