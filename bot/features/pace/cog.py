"""`/table pace`."""

from discord import app_commands

from bot.features.pace import moves
from bot.interactions.bot import Interaction
from bot.interactions.options import options
from bot.interactions.playing import look, play


@app_commands.command()
@options(
    nudge="Ping those who are awaited again after this long, such as 24h; none to stop",
    deadline="Go on without them after this long, such as 3d; none to stop",
)
async def pace(
    interaction: Interaction, nudge: str | None = None, deadline: str | None = None
) -> None:
    """Show the reminders and deadlines for play by post, or as GM set them"""
    if nudge is None and deadline is None:
        await look(interaction, moves.show)
    else:
        await play(interaction, moves.set_pace, nudge, deadline)
