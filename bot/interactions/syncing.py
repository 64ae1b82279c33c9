"""Keeping Discord's copy of the commands current."""

import logging
from typing import Any

import discord
from discord.app_commands import CommandTree

log = logging.getLogger(__name__)

# Not `contexts`: they are the same in every release, and discord.py 2.7 misreads those it fetches.
DEFINING = (
    *("name", "description", "type", "options", "required", "choices", "value"),
    *("autocomplete", "min_value", "max_value", "min_length", "max_length", "channel_types"),
)


async def sync_if_changed(tree: CommandTree[Any], only_server: int | None) -> None:
    """Discord allows 200 new commands a day, and a bot that crashes restarts often."""
    guild = discord.Object(only_server) if only_server else None
    if guild:
        tree.copy_global_to(guild=guild)
    ours = {each.name: each.to_dict(tree) for each in tree.get_commands(guild=guild)}
    theirs = {each.name: each.to_dict() for each in await tree.fetch_commands(guild=guild)}
    if ours.keys() != theirs.keys() or any(_essence(ours[n]) != _essence(theirs[n]) for n in ours):
        await tree.sync(guild=guild)
        log.info("Sent Discord the %d commands.", len(ours))


def _essence(part: Any) -> Any:
    """Discord adds ids to what it was sent, and leaves out what is empty."""
    if isinstance(part, list):
        return [_essence(inner) for inner in part]
    if not isinstance(part, dict):
        return part
    kept = {key: _essence(part.get(key)) for key in DEFINING}
    kept["channel_types"] = sorted(kept["channel_types"] or ())
    return {
        key: value for key, value in kept.items() if value is not False and value not in (None, [])
    }
