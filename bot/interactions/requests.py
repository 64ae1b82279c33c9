"""Read from an interaction who is asking, and at which table.

A table is all that is stored for one channel. A channel's home is the id of its own table, which
for a public thread is its parent's.
"""

from collections.abc import Mapping
from typing import Any

import discord

from bot.interactions.bot import Bot, Interaction
from bot.store.request import Request
from bot.table.refusal import ChooseTable, Refusal
from bot.table.state import Actor
from bot.table.text import check_typed_length
from bot.table.values import Person

CHOOSES_TABLE = "chooses_table"
"""Set in the `extras` of a command that may run in a private thread which has no table yet."""


def person(user: discord.User | discord.Member) -> Person:
    """Return a Discord user as a person, under the name that they show here."""
    return Person.of_member(user.id, user.display_name)


def require_human(user: discord.User | discord.Member) -> Person:
    """Return a Discord user as a person, and refuse a bot."""
    if user.bot:
        raise Refusal("A bot cannot play or run a table. Name a person.")
    return person(user)


def roles_of(user: discord.User | discord.Member) -> frozenset[int]:
    """Return the ids of a member's roles.

    This reads a private attribute of discord.py, since `Member.roles` drops any uncached role.
    """
    if isinstance(user, discord.Member):
        return frozenset(user._roles)
    return frozenset()


async def home_of(bot: Bot, channel: Any) -> int:
    """Return the channel's home. If a thread's parent cannot be seen, refuse and give advice."""
    home = await bot.homes.of(channel)
    if home is not None:
        return home
    if isinstance(channel, discord.Thread):
        server_id = channel.guild.id
    else:  # A thread given as a command's option is not a `discord.Thread`.
        server_id = channel.guild_id
    is_bot_in_server = bot.get_guild(server_id) is not None
    if is_bot_in_server:
        advice = "Give me View Channel there"
    else:
        advice = f"Someone with Manage Server can [add me to the server](<{bot.invite_link}>)"
    raise Refusal(
        "I cannot see this thread's channel, so I cannot tell which table it plays at. "
        f"{advice}; or play once in that channel itself, and its threads will follow."
    )


def arguments_of(data: Mapping[str, Any]) -> list[str]:
    """List the arguments in the id of a button or a form, then what was picked from a menu."""
    pieces = str(data.get("custom_id", "")).split(":")  # prefix:action:argument:argument...
    arguments_in_id = pieces[2:]
    picked = data.get("values", ())
    return [*arguments_in_id, *picked]


async def request_of(interaction: Interaction, *, at_table: bool = True) -> Request:
    """Describe an interaction as the store needs it: who asks, and where.

    Pass `at_table=False` if it needs no table. The channel's home is then not looked up.
    """
    data: Any = interaction.data or {}
    channel = interaction.channel_id
    if channel is None:
        raise Refusal("Use this in a channel.")
    if at_table and _is_in_shut_thread(interaction):
        raise Refusal("This thread is locked and closed, so nothing was done. Reopen it first.")
    _refuse_overlong_texts(data)
    actor = _actor_of(interaction, data.get("resolved", {}))

    home = channel
    if at_table and interaction.channel:
        home = await home_of(interaction.client, interaction.channel)
        await _require_table_chosen(interaction, home)

    pressed_card = interaction.message
    # A button's first argument is the id of its tracker, such as a clock. A command has none.
    # That tracker may have closed since, and a closed one is loaded only if it is asked for.
    tracker_ids = arguments_of(data)[:1]
    return Request(
        interaction=interaction.id,
        channel=channel,
        home=home,
        server=interaction.guild_id,
        actor=actor,
        closed_ids_to_load=tuple(tracker_ids),
        from_private_card=pressed_card is not None and pressed_card.flags.ephemeral,
    )


def _actor_of(interaction: Interaction, resolved: dict[str, Any]) -> Actor:
    """Describe the member who asks. `resolved` is Discord's data on the users that they name."""
    users = resolved.get("users", {})
    return Actor(
        person(interaction.user),
        roles=roles_of(interaction.user),
        manages_channel=interaction.permissions.manage_channels,
        manages_server=interaction.permissions.manage_guild,
        is_typed_command=interaction.type is discord.InteractionType.application_command,
        is_in_private_thread=parent_of_private_thread(interaction) is not None,
        mentioned=_display_names(resolved),
        mentioned_bots=frozenset(
            int(user_id) for user_id, user in users.items() if user.get("bot")
        ),
    )


def _refuse_overlong_texts(data: Mapping[str, Any]) -> None:
    """Refuse if any text in a command, its subcommand or a form is too long."""
    value = data.get("value")
    if isinstance(value, str):
        check_typed_length(value)
    for option in data.get("options", ()):
        _refuse_overlong_texts(option)
    for form_field in data.get("components", ()):  # Each is a label around one input.
        _refuse_overlong_texts(form_field.get("component", {}))


def parent_of_private_thread(interaction: Interaction) -> int | None:
    """Return the channel that this private thread is under, or None if this is no such thread."""
    thread = interaction.channel
    if isinstance(thread, discord.Thread) and thread.is_private():
        return thread.parent_id
    return None


async def _require_table_chosen(interaction: Interaction, home: int) -> None:
    """Refuse the first command in a private thread whose parent has a table, and offer a choice.

    The thread would get an empty table of its own, while its members may expect the parent's.
    """
    parent = parent_of_private_thread(interaction)
    if parent is None:
        return
    if interaction.command and interaction.command.extras.get(CHOOSES_TABLE):
        return
    store = interaction.client.store
    if not await store.has_table(home) and await store.has_table(parent):
        raise Refusal(
            f"Nothing was done yet: is this thread part of the game in <#{parent}>?\n"
            "As a scene it has that table's sheets, rules and GMs, and a history of its own. "
            "A separate table starts empty.",
            ChooseTable(),
        )


def _is_in_shut_thread(interaction: Interaction) -> bool:
    """Whether this is a locked and closed thread that the bot may not reopen.

    Discord would refuse the reply there, and so leave a move stored but unseen.
    """
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return False
    return thread.locked and thread.archived and not interaction.app_permissions.manage_threads


def _display_names(resolved: dict[str, Any]) -> dict[int, str]:
    """Return the name that each user in Discord's `resolved` data shows here, by their id."""
    members = resolved.get("members", {})
    names = {}
    for user_id, user in resolved.get("users", {}).items():
        nickname = members.get(user_id, {}).get("nick")
        account_name = user.get("global_name") or user["username"]
        names[int(user_id)] = nickname or account_name
    return names


async def downloaded(file: discord.Attachment) -> bytes:
    """Return an attachment's bytes, or refuse if Discord will not give them."""
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


def channel_name(interaction: Interaction) -> str:
    """Return the channel's name for a new scene, or a stand-in if it has none."""
    return interaction.client.channel_names.of(interaction) or "A scene"
