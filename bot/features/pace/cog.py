"""Define `/table pace` and `/table away`, and the Nudge button, which pings whoever must act next.

`play` calls a function with the `Table` and saves its changes. `look` calls one that only reads.
"""

import discord
from discord import app_commands

from bot.features.pace import cards, moves
from bot.interactions.bot import Interaction
from bot.interactions.options import options
from bot.interactions.presses import Press, makes_move
from bot.interactions.requests import person
from bot.interactions.slash import look, play
from bot.table.rights import ANYONE
from bot.table.table import Table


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
        await play(interaction, moves.set_pace, typed_nudge=nudge, typed_deadline=deadline)


@app_commands.command()
@options(member="GM: another member than yourself", back="True to be waited for again")
async def away(
    interaction: Interaction, member: discord.User | None = None, back: bool = False
) -> None:
    """Let every scene go on without you, until you play again"""
    who = person(member) if member else None  # None stands for whoever used the command.
    await play(interaction, moves.set_away, who, back=back)


def _nudge(table: Table, press: Press) -> None:
    moves.nudge(table, tracker_id=press.id)


HANDLERS = [makes_move(cards.NUDGE, ANYONE, _nudge)]
