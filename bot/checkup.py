"""Run `tallykeeper check`, which says what is wrong with a set-up and changes nothing."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from random import SystemRandom
from typing import Literal, NamedTuple

import discord
from sqlalchemy import URL

from bot.cards.canvas import has_system_font
from bot.cards.dice_art import FACES, name_of
from bot.catalog import loader
from bot.client import Tallykeeper
from bot.interactions.bot import PERMISSIONS
from bot.interactions.command_sync import commands_differ, is_entry_point, server_object
from bot.interactions.resend import NETWORK_ERRORS
from bot.login import explain_failure, log_in
from bot.settings import BadSetting, Settings
from bot.store import files, urls, versions
from bot.store.errors import Unusable
from bot.store.store import Store
from bot.store.urls import parse_url
from bot.table.text import count, join_words

log = logging.getLogger(__name__)

MOST_SERVERS = 20
"""How many of the bot's servers are checked."""
SLOW_QUERY_SECONDS = 0.02
"""Even this much slows a reply, since a move makes about ten queries."""
PORTAL_NAMES = {"read_messages": "view_channel"}
"""Maps discord.py's name for a permission to the one on Discord's own pages, if they differ."""


class Finding(NamedTuple):
    level: Literal["ok", "note", "FAIL"]
    """Only what would stop play is a failure."""
    text: str


class _ReadOnlyBot(Tallykeeper):
    """The bot with its commands, which changes nothing at Discord and never opens its store."""

    async def setup_hook(self) -> None:
        """Add the commands locally, to compare them with Discord's, and do not send them."""
        await self.add_commands()


async def check(settings: Settings) -> bool:
    """Print a line for each finding, and return whether the bot could be played."""
    is_playable = True
    async for finding in _check_everything(settings):
        print(f"{finding.level:<4}  {finding.text}", flush=True)
        if finding.level == "FAIL":
            is_playable = False
    return is_playable


async def _check_everything(settings: Settings) -> AsyncIterator[Finding]:
    yield await _check_database(parse_url(settings.database_url))
    yield _check_fonts()
    catalog = loader.load()
    # A bot cannot be made without a store. This one names no file, so the real one is untouched.
    unused_store = Store(URL.create("sqlite+aiosqlite"), catalog.kinds, SystemRandom())
    async with _ReadOnlyBot(catalog, unused_store, settings) as bot:
        try:
            await log_in(bot)
            yield Finding("ok", f"The token is that of {bot.user}.")
            for finding in _check_application(bot):
                yield finding
            yield await _check_commands(bot)
            yield await _check_emoji(bot)
            async for finding in _check_servers(bot):
                yield finding
        except BadSetting as error:
            yield Finding("FAIL", str(error))
        except NETWORK_ERRORS as error:
            yield Finding("FAIL", explain_failure(bot, error))


async def log_problems(bot: Tallykeeper) -> None:
    """Check the running bot, and log the problems that its host must mend. Run it as a task."""
    findings = _check_application(bot)
    findings.append(_check_fonts())
    for finding in findings:
        _log_unless_ok(finding)

    # The database worked a moment ago. If it has failed since, the next command will report that.
    with suppress(Unusable):
        report = await versions.examine(bot.store.url)
        _log_unless_ok(_judge_database(bot.store.url, report))

    try:
        async for finding in _check_servers(bot):
            _log_unless_ok(finding)
    except NETWORK_ERRORS as error:
        log.warning("The servers were not checked. %s", explain_failure(bot, error))


def _log_unless_ok(finding: Finding) -> None:
    if finding.level == "FAIL":
        log.error(finding.text)
    elif finding.level == "note":
        log.warning(finding.text)


async def _check_database(url: URL) -> Finding:
    try:
        if urls.is_sqlite(url):
            file = urls.sqlite_file(url)
            _require_writable(file)
            if not file.exists():
                return Finding("note", f"The first start will make {file}.")
        files.require_undamaged(url)
        report = await versions.examine(url)
    except Unusable as error:
        return Finding("FAIL", str(error))
    return _judge_database(url, report)


def _require_writable(file: Path) -> None:
    # A start makes any missing folders, so what counts is the nearest one that exists.
    existing_parents = (parent for parent in file.parents if parent.exists())
    folder = next(existing_parents, file.parent)  # On Windows, even the drive may be missing.
    paths_to_write = [folder]
    if file.exists():
        paths_to_write.append(file)
    can_write = all(os.access(path, os.W_OK) for path in paths_to_write)
    if not folder.is_dir() or not can_write:
        raise Unusable(f"Cannot write the database {file}. Check DATABASE_URL.")


def _judge_database(url: URL, report: versions.Report) -> Finding:
    milliseconds = 1000 * report.query_seconds
    answers_in = f"The database {urls.for_display(url)} answers in {milliseconds:.1f} ms"
    if report.version is None:
        return Finding("note", f"{answers_in}. It is empty, and the first start will set it up.")
    if report.is_outdated:
        about_backup = "and keeps a copy" if urls.is_sqlite(url) else "so take a backup"
        return Finding(
            "note",
            f"{answers_in}. The next start upgrades it "
            f"from {report.version} to {versions.NEWEST}, {about_backup}.",
        )
    is_over_network = not urls.is_sqlite(url)
    if is_over_network and report.query_seconds > SLOW_QUERY_SECONDS:
        return Finding(
            "note", f"{answers_in}, which makes replies slow. Host it nearer to the bot."
        )
    return Finding("ok", f"{answers_in}, and has version {report.version}.")


def _check_fonts() -> Finding:
    if has_system_font():
        return Finding("ok", "Pictures have a font for more than Latin letters.")
    return Finding("note", "Pictures can draw only Latin names. Install DejaVu Sans or Noto Sans.")


def _check_application(bot: Tallykeeper) -> list[Finding]:
    """Check the settings in Discord's developer portal."""
    application = bot.application
    assert application, "it has logged in"
    findings = []
    if application.interactions_endpoint_url:
        text = (
            "The application has an Interactions Endpoint URL, so the bot gets no commands. "
            "Clear it on the portal's General Information page."
        )
        findings.append(Finding("FAIL", text))
    if application.bot_require_code_grant:
        text = (
            "Requires OAuth2 Code Grant is on, so the invite link adds no bot. "
            "Turn it off on the portal's Bot page."
        )
        findings.append(Finding("FAIL", text))
    if not application.privacy_policy_url:
        text = (
            "The application has no privacy policy, which a bot for the public needs. "
            "Give its address on the portal's General Information page."
        )
        findings.append(Finding("note", text))
    if not findings:
        findings.append(Finding("ok", "The application's settings are in order."))
    return findings


async def _check_commands(bot: Tallykeeper) -> Finding:
    dev_guild = server_object(bot.settings.dev_guild_id)  # None stands for the global commands.
    registered_commands = await bot.tree.fetch_commands(guild=dev_guild)
    if commands_differ(bot.tree, registered_commands, dev_guild):
        return Finding("note", "Discord lacks the present commands. The next start sends them.")
    return Finding("ok", "Discord has the present commands.")


async def _check_emoji(bot: Tallykeeper) -> Finding:
    uploaded_names = {emoji.name for emoji in await bot.fetch_application_emojis()}
    missing_faces = [face for face in FACES if name_of(face) not in uploaded_names]
    if missing_faces:
        return Finding("note", f"The next start uploads {len(missing_faces)} dice emoji.")
    return Finding("ok", "Discord has the dice emoji.")


async def _check_servers(bot: Tallykeeper) -> AsyncIterator[Finding]:
    """Check each server for missing permissions, and for commands that are listed twice."""
    servers = [server async for server in bot.fetch_guilds(limit=MOST_SERVERS)]
    if not servers:
        yield Finding("note", f"The bot is in no server yet. Invite it with {bot.invite_link}")
        return
    global_commands = await bot.tree.fetch_commands()
    # An entry point is Discord's own command for launching an Activity, so it does not count.
    has_global_commands = any(not is_entry_point(command) for command in global_commands)
    for server in servers:
        yield await _check_permissions(bot, server)
        if not has_global_commands:
            continue  # Then the server's own commands cannot be duplicates.
        server_commands = await bot.tree.fetch_commands(guild=server)
        if server_commands:
            yield Finding(
                "note",
                f"In {server.name} each command stands twice, since some start had DEV_GUILD_ID. "
                "Leave that unset, then remove the bot from the server and invite it again.",
            )
    if len(servers) == MOST_SERVERS:
        yield Finding("ok", f"Only the first {count(MOST_SERVERS, 'server')} were checked.")


async def _check_permissions(bot: Tallykeeper, server: discord.Guild) -> Finding:
    assert bot.user, "it has logged in"
    server_with_roles = await bot.fetch_guild(server.id)
    member = await server_with_roles.fetch_member(bot.user.id)
    missing_permissions = PERMISSIONS & ~member.guild_permissions
    # Iterating over discord.py's permissions gives every name, with whether its bit is set.
    names = [_portal_name(name) for name, is_missing in missing_permissions if is_missing]
    if names:
        return Finding(
            "note", f"In {server.name} the bot lacks {join_words(names)}. Add that to its role."
        )
    return Finding("ok", f"In {server.name} the bot's role has its permissions.")


def _portal_name(permission: str) -> str:
    """Name a permission as Discord's pages do, such as "Attach Files" for "attach_files"."""
    name = PORTAL_NAMES.get(permission, permission)
    return name.replace("_", " ").title()
