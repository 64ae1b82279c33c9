"""Add the rolls of Blades in the Dark, the game that the bot's progress clocks come from."""

from bot.features.clocks.trackers import Clock
from bot.games.blades.cog import Blades
from bot.games.blades.moves import ROLLER
from bot.games.blades.vocabulary import VOCABULARY
from bot.interactions.manifest import Manifest
from bot.interactions.shortcuts import NameOf, Shortcut

MANIFEST = Manifest(
    order=40,  # Its place among the games in `/help`, lowest first.
    cogs=[Blades],
    # A button on the panel of `/play`, which asks for these options in a form and runs the command.
    shortcuts=[
        Shortcut(
            label="Blades",
            command="blades action",
            # `NameOf` asks for the `clock` option with a menu of the table's clocks.
            fields=["dice", "position", "effect", NameOf("clock", Clock), "push"],
            place="roll",  # It is listed under the panel's Roll button.
            game=ROLLER.name,
        )
    ],
    rollers=[ROLLER],  # How other commands, such as `/call`, make this game's roll.
    vocabulary=VOCABULARY,  # The names and headings on its character sheets.
)
