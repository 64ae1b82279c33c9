"""The commands and the Roll button that extended, resisted and teamwork actions share."""

from collections.abc import Callable
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.cards.storyteller import pool_form
from bot.cogs.options import Difficulty
from bot.play.refusal import NoPool
from bot.play.storyteller import actions
from bot.play.storyteller.pools import Typed
from bot.play.storyteller.trackers import Action
from bot.play.table import Table
from bot.play.text import read_number
from bot.store.transaction import Request
from bot.wire import buttons, completing
from bot.wire.buttons import Press
from bot.wire.delivery import Reply
from bot.wire.desk import Interaction
from bot.wire.playing import moved, peek, play

Roll = Callable[[Table, str, Typed | None, str | None, str | None], None]


def _shared_commands(
    kind: type[Action], make_roll: Roll, make_end: Callable[[Table, str], None]
) -> list[app_commands.Command[Any, ..., None]]:
    """`roll`, `show` and `end`, for one kind of action."""
    named = app_commands.autocomplete(name=completing.names(kind))

    @app_commands.command(description=f"Make your roll in the {kind.noun}")
    @named
    async def roll(
        interaction: Interaction,
        name: str,
        pool: str,
        difficulty: Difficulty | None = None,
        specialty: bool = False,
        willpower: bool = False,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        typed = Typed(text=pool, difficulty=difficulty, specialty=specialty, willpower=willpower)
        await play(interaction, make_roll, name, typed, character, note)

    @app_commands.command(description=f"Bring up the card of the {kind.noun}")
    @named
    async def show(interaction: Interaction, name: str) -> None:
        await peek(interaction, actions.show, kind, name)

    @app_commands.command(description="End it: its starter before the first roll, or a GM")
    @named
    async def end(interaction: Interaction, name: str) -> None:
        await play(interaction, make_end, name)

    return [roll, show, end]


def roll_button(kind: type[Action], make_roll: Roll) -> None:
    """Repeats the member's last pool, and asks for one the first time."""

    @buttons.handles(f"{kind.command}.roll")
    async def repeat(request: Request, press: Press) -> Reply:
        desk = press.interaction.client
        try:
            return await moved(desk, request, lambda t: make_roll(t, press.id, None, None, None))
        except NoPool:
            return Reply([], form=pool_form(kind.command, press.id))

    def first(table: Table, press: Press) -> None:
        difficulty, extras = press.values.get("difficulty"), press.values.get("extras", "")
        typed = Typed(
            text=press.values.get("pool", ""),
            difficulty=read_number(difficulty, "Difficulty", 2, 10) if difficulty else None,
            specialty="spec" in extras,
            willpower="wp" in extras,
        )
        make_roll(table, press.id, typed, None, None)

    buttons.moves(f"{kind.command}.pool", first)


class ActionCog(commands.GroupCog):
    def __init__(
        self, kind: type[Action], make_roll: Roll, make_end: Callable[[Table, str], None]
    ) -> None:
        assert self.app_command
        for command in _shared_commands(kind, make_roll, make_end):
            self.app_command.add_command(command)
