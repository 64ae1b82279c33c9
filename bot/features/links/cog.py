"""Define `/table link` and `unlink`, and the buttons with which a thread chooses its table.

A table is one game's data. A channel's *home* is the id of its own table: the channel's id or, for
a public thread, its parent's. A linked channel plays at another channel's table.

A private thread does not share its parent's table automatically. Its first command gets two
buttons: play as a scene of that table, or start a separate one.
"""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.cards.buttons import Button, ButtonRow
from bot.features.board import pinned
from bot.features.links import channel_links
from bot.interactions.bot import Interaction
from bot.interactions.delivery import Reply
from bot.interactions.options import options
from bot.interactions.presses import Handler, Press
from bot.interactions.requests import CHOOSES_TABLE, channel_name, home_of, parent_of_private_thread
from bot.interactions.slash import respond
from bot.interactions.work import reply_to, run_move
from bot.store.request import Request
from bot.table.refusal import ChooseTable, Refusal
from bot.table.rights import ANYONE

AS_SCENE = Button("thread.scene", label="Play as a scene", style="primary")
SEPARATE = Button("thread.separate", label="Separate table")

PLAYABLE_CHANNEL_TYPES = (
    discord.ChannelType.text,
    discord.ChannelType.voice,
    discord.ChannelType.news,
    discord.ChannelType.news_thread,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.stage_voice,
)


class PlayableChannel(app_commands.Transformer[Any]):
    """The type of an option that takes a channel, thread or forum post.

    Discord then leaves categories and whole forums out of the option's list.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return list(PLAYABLE_CHANNEL_TYPES)

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value


# `CHOOSES_TABLE` lets the command run in a private thread that has no table yet.
@app_commands.command(extras={CHOOSES_TABLE: True})
@options(
    channel="The channel whose table to join",
    scene="Also make this channel a scene, with actions and clocks of its own",
)
async def link(
    interaction: Interaction,
    channel: app_commands.Transform[AppCommandChannel | AppCommandThread, PlayableChannel],
    scene: bool = False,
) -> None:
    """GM of both: make this channel or post play at another's table"""
    await respond(interaction, _link, channel, as_scene=scene)


@app_commands.command()
async def unlink(interaction: Interaction) -> None:
    """GM: make this channel or post a table of its own again"""
    await respond(interaction, _unlink)


async def _link(
    interaction: Interaction,
    request: Request,
    channel: AppCommandChannel | AppCommandThread,
    *,
    as_scene: bool,
) -> Reply:
    # `PlayableChannel` only narrows what Discord offers, and does not check what comes back.
    if request.server != channel.guild_id or channel.type not in PLAYABLE_CHANNEL_TYPES:
        raise Refusal("Choose a channel, thread or forum post of this server.")
    bot = interaction.client
    other_home = await home_of(bot, channel)
    scene_name = channel_name(interaction) if as_scene else None
    result = await channel_links.link(bot.store, request, other_home, scene_name=scene_name)
    return reply_to(bot, request, result)


async def _unlink(interaction: Interaction, request: Request) -> Reply:
    """Unlink the channel, and remove the former table's board if that was pinned here."""
    bot = interaction.client
    result = await channel_links.unlink(bot.store, request)
    former_table = result.after  # The state of the table that the channel has just left.
    pin = former_table.ledger.pin_of(scene=None)  # Where that table's own board is pinned.
    if pin and pin.home == request.home:  # Its message is in this channel, or one of its threads.
        request_at_former_table = replace(request, home=former_table.id)
        await pinned.remove_board(bot, request_at_former_table, pin)
    return reply_to(bot, request, result)


def choose_table_buttons(offer: ChooseTable) -> ButtonRow:
    """Return the buttons that go with the refusal of a private thread's first command."""
    return AS_SCENE(), SEPARATE()


async def _require_undecided_thread(request: Request, press: Press) -> int:
    """Refuse unless this is a private thread with no table yet. Return its parent's home."""
    parent = parent_of_private_thread(press.interaction)
    if parent is None or await press.bot.store.has_table(request.channel):
        raise Refusal("This thread has its table by now. Type your command again.")
    return parent


async def _play_as_scene(request: Request, press: Press) -> Reply:
    parents_home = await _require_undecided_thread(request, press)
    scene_name = channel_name(press.interaction)
    result = await channel_links.link(press.bot.store, request, parents_home, scene_name=scene_name)
    return reply_to(press.bot, request, result)


async def _play_as_separate_table(request: Request, press: Press) -> Reply:
    await _require_undecided_thread(request, press)
    return await run_move(press.bot, request, channel_links.start_separate_table)


# The thread has no table yet, and so no GM, so anyone may press. `channel_links.link` itself
# requires a GM of the parent's table. `at_table=False` skips the lookup of the thread's table,
# which would only refuse with these buttons again.
HANDLERS = [
    Handler(AS_SCENE, ANYONE, _play_as_scene, at_table=False),
    Handler(SEPARATE, ANYONE, _play_as_separate_table, at_table=False),
]
