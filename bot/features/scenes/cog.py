"""Define the `/scene` commands, and the two buttons that end a scene.

`/scene end` only lists what is open in the scene, and offers the buttons. They carry a
`fingerprint`, or hash, of that list. If the scene changes before a press, the GM gets a new list.
`play` runs a function on the table and saves what it changes. `look` runs one that only reads.
"""

from collections.abc import Mapping

from discord import app_commands
from discord.app_commands import Namespace
from discord.ext import commands

from bot.cards.buttons import Button, ButtonRow
from bot.features.scenes import moves
from bot.features.scenes.moves import EndScene
from bot.interactions.autocomplete import best_matches, completer
from bot.interactions.bot import Interaction
from bot.interactions.options import Option, options
from bot.interactions.presses import Press, makes_move
from bot.interactions.requests import channel_name
from bot.interactions.slash import look, play
from bot.table.rights import GmOnly
from bot.table.scenes import Scene
from bot.table.table import Table

END_AND_PASS_ON = Button("scene.end", "Confirm", "danger")
"""Ends the scene. Its open clocks, actions and fights pass to the table, and go on there."""
END_AND_CLOSE = Button("scene.close", "Close them", "danger")
"""Ends the scene, and all that is open in it."""

MAY_END_SCENE = GmOnly("end a scene")


@completer
def scene_names(table: Table, typed: str, _: Namespace) -> Mapping[str, str]:
    names = []
    if table.is_gm:  # A scene may be in a channel that the players do not know of.
        names = [scene.name for scene in table.in_any_scene(Scene)]
    return best_matches(typed, names)


class Scenes(commands.GroupCog, name="scene", description="A thread's own part of the table"):
    @app_commands.command()
    async def start(self, interaction: Interaction) -> None:
        """GM: give this thread or linked channel its own actions, clocks and history"""
        await play(interaction, moves.start, channel_name(interaction))

    @app_commands.command()
    @options(
        name=Option(
            "Another scene than this one, as when its channel is gone", completer=scene_names
        )
    )
    async def end(self, interaction: Interaction, name: str | None = None) -> None:
        """GM: end the scene, and close what is open in it or pass that to the table"""
        await look(interaction, moves.ask_to_end, name)

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """GM: list this table's scenes"""
        await look(interaction, moves.show_all)


def end_scene_buttons(offer: EndScene) -> ButtonRow:
    buttons = []
    if offer.can_pass:  # The table can take over all that is open, or nothing is open.
        buttons.append(END_AND_PASS_ON(offer.scene_id, offer.fingerprint))
    if offer.has_open_trackers:
        buttons.append(END_AND_CLOSE(offer.scene_id, offer.fingerprint))
    return tuple(buttons)


def _end_and_pass_on(table: Table, press: Press) -> None:
    moves.end_and_pass_on(table, press.id, press.fingerprint)


def _end_and_close(table: Table, press: Press) -> None:
    moves.end_and_close(table, press.id, press.fingerprint)


HANDLERS = [
    makes_move(END_AND_PASS_ON, MAY_END_SCENE, _end_and_pass_on),
    makes_move(END_AND_CLOSE, MAY_END_SCENE, _end_and_close),
]
