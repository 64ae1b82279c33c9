"""Log in and connect to Discord, and give the cause and the remedy if that fails."""

from http import HTTPStatus

import aiohttp
import discord

from bot.client import Tallykeeper
from bot.interactions.command_sync import describe_http_error
from bot.interactions.resend import NETWORK_ERRORS
from bot.settings import NO_TOKEN, BadSetting

MISSING_ACCESS = 50001  # an error code of Discord's API
AUTHENTICATION_FAILED = 4004  # a close code of its gateway
BAD_TOKEN = "Discord refused DISCORD_TOKEN: reset it on the Bot page, and put the new one in .env."


async def log_in(bot: Tallykeeper) -> None:
    """Log in. This also sends Discord any changed commands, for DEV_GUILD_ID if that is set."""
    token = bot.settings.discord_token
    if token is None:
        raise BadSetting(NO_TOKEN)
    try:
        await bot.login(token.get_secret_value())
    except discord.LoginFailure:
        raise BadSetting(BAD_TOKEN) from None
    except NETWORK_ERRORS as error:  # These include any request that Discord refuses.
        raise BadSetting(explain_failure(bot, error)) from None


async def stay_connected(bot: Tallykeeper) -> None:
    """Listen to the gateway. discord.py reconnects by itself wherever that can help."""
    try:
        await bot.connect()
    except discord.GatewayNotFound as error:
        cause = error.__cause__ or error  # discord.py wraps the failed request's own error.
        raise BadSetting(explain_failure(bot, cause)) from None
    except (discord.ConnectionClosed, *NETWORK_ERRORS) as error:
        raise BadSetting(explain_failure(bot, error)) from None


def explain_failure(bot: Tallykeeper, error: BaseException) -> str:
    """Say in one line why a request to Discord failed. Blame the network only as a last resort."""
    match error:
        case discord.Forbidden() if bot.settings.dev_guild_id and error.code == MISSING_ACCESS:
            return f"The bot is not in the server DEV_GUILD_ID: invite it with {bot.invite_link}"
        case discord.app_commands.CommandSyncFailure():
            one_line = " ".join(str(error).split())
            return f"Discord refused the commands: {one_line}"
        case discord.HTTPException() if error.status == HTTPStatus.UNAUTHORIZED:
            return BAD_TOKEN
        case discord.ConnectionClosed() if error.code == AUTHENTICATION_FAILED:
            return BAD_TOKEN
        case discord.ConnectionClosed():
            return f"Discord closed the gateway for good, with code {error.code}."
        case discord.DiscordServerError():
            return (
                f"Discord is in trouble, so start again later. It gave {describe_http_error(error)}"
            )
        case discord.HTTPException():
            return f"Discord refused a request, with {describe_http_error(error)}"
        case aiohttp.ClientConnectorCertificateError():
            return (
                "Cannot verify Discord's certificate. With python.org's Python on macOS, run "
                "Install Certificates.command in its folder under Applications. "
                "Elsewhere, install ca-certificates."
            )
    return f"Cannot reach Discord ({type(error).__name__}): check the network."
