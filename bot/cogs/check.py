"""`/check`, `/complication` and `/contingency`."""

import re
from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Namespace, Range
from discord.ext import commands

from bot.play import people
from bot.play.listing import show_all
from bot.play.metaforce import checks, complications, contingencies
from bot.play.metaforce.circumstances import Asked
from bot.play.metaforce.trackers import MAX_STAGES, MAX_VALUE, Complication, Contingency
from bot.play.secret_rolls import Secrecy
from bot.play.table import Table
from bot.wire import completing
from bot.wire.desk import Interaction
from bot.wire.playing import peek, play
from rules.metaforce import TYPES

Target = Range[int, 0, 1000]
Distance = Range[float, 0, 10**9]
HINTS = {kind.name: f"{kind.name} ({kind.usual_stages})" for kind in TYPES}


@completing.completer
def types(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    """Completes the last of a list. What was typed stays first, so that Enter never changes it."""
    start, last = re.findall(r"(?s)^(.*,\s*|)(.*)$", typed)[0]
    found = completing.best(last, [*HINTS, *(each.name for each in table.all(Complication))])
    if re.search(r"\d", last):
        found = {}
    as_typed = {typed.strip(): typed.strip()} if not found else {}
    return as_typed | {start + name: start + HINTS.get(name, name) for name in found}


@completing.completer
def metaphors(table: Table, typed: str, options: Namespace) -> Mapping[str, str]:
    who = people.playing(table, options.character or None)
    return completing.best(typed, [each.metaphor for each in table.held(Contingency, who)])


described = app_commands.describe(
    bonus="A number, or traits such as agility+2",
    target="The target number",
    proficient="You are proficient in the Metaphor, which gives Advantage",
    metaphor="The Metaphor used; it means proficient, and lets its Contingencies fire",
    complications="Such as: cover 2, moving. Or just a number of stages",
    contingency="A Contingency for this check only, such as: cover 3",
    meta="Meta Dice, as values or dice: 3, d6/2",
    distance="How far away the target is",
    increment="The weapon's range increment",
    against="The target: brings in their Cover and movement, and Active Defense",
    ignore="Stored Complications to leave out this once",
)
completed = app_commands.autocomplete(
    bonus=completing.pool,
    metaphor=metaphors,
    complications=types,
    against=completing.anybody,
    ignore=completing.names(Complication),
)


class Check(commands.Cog):
    @app_commands.command()
    @described
    @completed
    async def check(
        self,
        interaction: Interaction,
        bonus: str,
        target: Target | None = None,
        proficient: bool | None = None,
        metaphor: str | None = None,
        complications: str | None = None,
        contingency: str | None = None,
        meta: str | None = None,
        distance: Distance | None = None,
        increment: Distance | None = None,
        against: str | None = None,
        ignore: str | None = None,
        secret: Secrecy | None = None,
        character: str | None = None,
        note: str | None = None,
    ) -> None:
        """Roll a Metaforce check"""
        await play(interaction, checks.roll, asked(interaction), secret, character, note)


def asked(interaction: Interaction) -> Asked:
    """The options are named as the fields are, in `/check` and `/odds check` alike."""
    return Asked(**{k: value for k, value in interaction.namespace if k in Asked.__annotations__})


class Complications(
    commands.GroupCog, name="complication", description="Metaforce Complications that last"
):
    @app_commands.command()
    @app_commands.autocomplete(name=types)
    async def add(
        self,
        interaction: Interaction,
        name: str,
        stages: Range[int, 1, MAX_STAGES] | None = None,
        character: str | None = None,
    ) -> None:
        """Put a Complication on a character, or as GM on the whole scene

        Args:
            name: One of the eight types, or any other
            stages: 1 by default
            character: Whom it is on (me for yourself); the whole scene if left out
        """
        await play(interaction, complications.add, name, stages, character)

    @app_commands.command()
    @app_commands.autocomplete(name=completing.names(Complication))
    async def remove(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        """Remove a Complication; only a GM removes a GM's

        Args:
            character: Whom it is on, if that is not plain
        """
        await play(interaction, complications.remove, name, character)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the Complications at this table"""
        if_none = "No Complication is stored here. Add one with `/complication add`."
        await peek(interaction, show_all, Complication, if_none)

    @app_commands.command()
    async def clear(self, interaction: Interaction, character: str | None = None) -> None:
        """Clear your own Complications, or as GM the whole table's

        Args:
            character: Only this character's
        """
        await play(interaction, complications.clear, character)


class Contingencies(commands.GroupCog, name="contingency", description="Metaforce Contingencies"):
    @app_commands.command(name="set")
    @app_commands.autocomplete(complication=types, metaphor=metaphors)
    async def store(
        self,
        interaction: Interaction,
        complication: str,
        value: Range[int, 1, MAX_VALUE],
        metaphor: str,
        character: str | None = None,
    ) -> None:
        """Give your character a Contingency

        Args:
            complication: The Complication that it answers
            value: Its value
            metaphor: The Metaphor that it belongs to
        """
        await play(interaction, contingencies.store, complication, value, metaphor, character)

    @app_commands.command()
    @app_commands.autocomplete(complication=completing.names(Contingency), metaphor=metaphors)
    async def remove(
        self,
        interaction: Interaction,
        complication: str,
        metaphor: str | None = None,
        character: str | None = None,
    ) -> None:
        """Remove a Contingency

        Args:
            complication: The Complication that it answers
            metaphor: Only the one of this Metaphor
        """
        await play(interaction, contingencies.remove, complication, metaphor, character)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """List the Contingencies at this table"""
        if_none = "No Contingency is stored here. Add one with `/contingency set`."
        await peek(interaction, show_all, Contingency, if_none)
