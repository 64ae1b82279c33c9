"""Keep Discord's copy of the commands (`theirs`) the same as the bot's own (`ours`)."""

import logging
from typing import Any

import discord
from discord.app_commands import AppCommand, CommandSyncFailure, CommandTree

log = logging.getLogger(__name__)

# The fields of a command, an option or a choice that decide whether Discord's copy is current.
COMPARED_FIELDS = (
    "name",
    "description",
    "type",
    "options",
    "required",
    "choices",
    "value",
    "autocomplete",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "channel_types",
)
ENTRY_POINT = 4
"""The type of the command that Discord adds to an application with Activities."""
MAX_ERROR_LENGTH = 300


def server_object(server: int | None) -> discord.Object | None:
    """Return a server's id as discord.py takes it, or None for the global commands."""
    if server:
        return discord.Object(server)
    return None


async def sync_if_changed(tree: CommandTree[Any], only_server: int | None) -> None:
    """Send the commands only if they differ, since Discord allows 200 new ones a day."""
    guild = server_object(only_server)
    theirs = await tree.fetch_commands(guild=guild)
    if not commands_differ(tree, theirs, guild):
        return
    try:
        if any(is_entry_point(command) for command in theirs):
            await _sync_beside_entry_point(tree)  # An Entry Point is always global.
        else:
            await tree.sync(guild=guild)
    except discord.HTTPException as error:
        has_old_commands = any(not is_entry_point(command) for command in theirs)
        if not has_old_commands:  # Nobody could use the bot.
            raise
        if isinstance(error, CommandSyncFailure):  # Our commands are invalid, which is a bug.
            raise
        # Keep running with the old commands, since a restart would only be refused again.
        log.error(
            "Discord keeps the old commands until the next start: %s", describe_http_error(error)
        )
    else:
        log.info("Sent Discord the %d commands.", len(tree.get_commands(guild=guild)))


def is_entry_point(command: AppCommand) -> bool:
    """Whether this is Discord's own command for launching an Activity (an embedded app)."""
    return bool(command.type.value == ENTRY_POINT)


async def _sync_beside_entry_point(tree: CommandTree[Any]) -> None:
    """Overwrite the global commands. Discord refuses that unless its Entry Point is among them.

    `tree.sync` cannot send an Entry Point, and discord.py's `AppCommand` drops its `handler` field.
    So this fetches and sends the raw JSON, through `client.http`.
    """
    http = tree.client.http
    application = tree.client.application_id
    theirs = await http.get_global_commands(application)
    entry_points = [command for command in theirs if command.get("type") == ENTRY_POINT]
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    await http.bulk_upsert_global_commands(application, ours + entry_points)


def describe_http_error(error: discord.HTTPException) -> str:
    """Give Discord's own answer, in one line."""
    text = " ".join(error.text.split())
    return f"status {error.status}, code {error.code}: {text[:MAX_ERROR_LENGTH]}"


def commands_differ(
    tree: CommandTree[Any], theirs: list[AppCommand], guild: discord.Object | None
) -> bool:
    ours = {command.name: command.to_dict(tree) for command in tree.get_commands(guild=guild)}
    registered = [command for command in theirs if not is_entry_point(command)]
    if ours.keys() != {command.name for command in registered}:
        return True
    for command in registered:
        if not _is_same(ours[command.name], command, is_global=guild is None):
            return True
    return False


def _is_same(ours: dict[str, Any], theirs: AppCommand, *, is_global: bool) -> bool:
    fetched: Any = theirs.to_dict()
    if _comparable(ours) != _comparable(fetched):
        return False

    their_permissions = None
    if theirs.default_member_permissions is not None:
        their_permissions = theirs.default_member_permissions.value
    if ours["default_member_permissions"] != their_permissions:
        return False

    if is_global:  # Only a global command says where it can be used and installed.
        for field in ("contexts", "integration_types"):
            if _as_fetched(ours[field]) != fetched[field]:
                return False
    return True


def _as_fetched(numbers: list[int]) -> list[int]:
    """Distort our list as discord.py 2.7 distorts a fetched one, so that the two can be compared.

    It drops 0, and takes 1 off the others, so [0, 1, 2] becomes [0, 1].
    """
    return [number - 1 for number in sorted(numbers) if number]


def _comparable(definition: Any) -> Any:
    """Keep only the `COMPARED_FIELDS` that are not empty, at any depth of a command's JSON."""
    if isinstance(definition, list):
        return [_comparable(item) for item in definition]
    if not isinstance(definition, dict):
        return definition
    comparable = {}
    for field in COMPARED_FIELDS:
        value = _comparable(definition.get(field))
        # `not value` would also drop a 0, which is a real limit, as in `min_value`.
        if value is None or value is False or value == []:
            continue
        if field == "channel_types":  # Its order means nothing, unlike that of options or choices.
            value = sorted(value)
        comparable[field] = value
    return comparable
