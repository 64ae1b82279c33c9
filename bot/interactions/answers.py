"""See that every interaction gets an answer in time, whatever goes wrong.

Discord drops an interaction that has no response within 3 seconds. A deferral is a response that
only asks for more time. The *work* is a function that takes the request and returns the reply.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from math import ceil
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.cards.reply import notice
from bot.interactions import delivery
from bot.interactions.admission import Ticket
from bot.interactions.bot import RATE_SECONDS, Interaction
from bot.interactions.delivery import Message, Reply
from bot.interactions.requests import request_of
from bot.interactions.resend import NETWORK_ERRORS, for_the_log
from bot.interactions.shortcuts import AnyCommand
from bot.interactions.work import Work, do_work
from bot.store.errors import Redelivered, TableFull, Unavailable, Uncertain
from bot.store.request import Request
from bot.store.tables import LARGEST_TABLE
from bot.table.refusal import Refusal
from rules import RuleError

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0
"""An unanswered interaction is deferred at this age, in seconds."""
LEAST_WAIT = 0.4
"""Even an interaction that arrived late gets this many seconds of work before it is deferred."""

KEPT_WORK = "kept_work"
"""A key that `reply_of_command` sets in `interaction.extras`. Its value is a list, to which
`answer` then adds its work instead of running it."""

T = TypeVar("T")


async def answer(interaction: Interaction, work: Work, *, at_table: bool = True) -> None:
    """Do the work, and send its reply or a private error.

    It defers only if the work is slow, since a deferral fixes whether the reply is private.
    With `at_table=False`, the work runs even if the channel's table cannot be found.
    """
    if KEPT_WORK in interaction.extras:  # `reply_of_command` runs it, within an earlier `answer`.
        interaction.extras[KEPT_WORK].append(work)
        return
    bot = interaction.client
    started = time.perf_counter()
    if interaction.id in bot.answering:  # The gateway has sent it twice.
        return
    bot.answering.add(interaction.id)
    try:
        # Only so many interactions are let in at once. The ticket is None for one turned away.
        async with bot.admission.ticket_for(interaction.id) as ticket:
            if ticket is None or not await _can_be_answered(interaction):
                # Send nothing at all: even a refusal would be too late, and would delay the others.
                bot.metrics.turned_away.inc()
                return
            pending_reply = _reply_or_error(interaction, work, at_table=at_table)
            reply, messages = await _deferring_if_slow(interaction, ticket, pending_reply)
            await _logging_if_lost(interaction, delivery.deliver(interaction, reply, messages))
        bot.metrics.seconds.observe(time.perf_counter() - started)
    finally:
        bot.answering.discard(interaction.id)


async def reply_of_command(
    interaction: Interaction, request: Request, command: AnyCommand, options: Mapping[str, object]
) -> Reply:
    """Run a command for a button or a form that is being answered, and return its reply unsent.

    The command's callback ends by calling `answer`. That finds `KEPT_WORK` in the interaction, and
    so puts the work in that list and does not run it.
    """
    kept_work: list[Work] = []
    interaction.extras[KEPT_WORK] = kept_work
    callback: Callable[..., Awaitable[None]] = command.callback
    if command.binding:  # It is a method of this cog.
        callback = partial(callback, command.binding)
    await callback(interaction, **options)
    (work,) = kept_work
    return await work(request)


async def answer_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer a command that failed before its cog could call `answer`."""

    async def raise_error(_: Request) -> Reply:
        if isinstance(error, app_commands.CommandInvokeError):
            raise error.original
        raise Refusal(
            "Discord sent an outdated form of that command. Reload Discord and retype it."
        )

    if interaction.type is not discord.InteractionType.autocomplete:
        await answer(interaction, raise_error, at_table=False)


async def _can_be_answered(interaction: Interaction) -> bool:
    """Whether Discord still waits for this interaction. After a reconnect, it replays old ones too.

    The lag is our time minus the time in the interaction's id. An unusual lag means that either the
    interaction has expired or our clock is wrong. To tell which, try to defer it.
    """
    bot = interaction.client
    lag = bot.lag.measure(interaction.id)
    if bot.lag.is_usual(lag):
        bot.lag.record(lag)  # The usual lag is the smallest that was recorded.
        return True
    try:
        await delivery.defer(interaction)
    except NETWORK_ERRORS:
        return False
    bot.lag.reset(lag)  # It had not expired, so our clock is off. Take this lag as the usual one.
    return True


async def _deferring_if_slow(
    interaction: Interaction, ticket: Ticket, pending_reply: Awaitable[T]
) -> T:
    """Await the reply, and meanwhile ask Discord for more time if it runs long."""
    deferrals: list[asyncio.Task[None]] = []  # Empty, or the one task that `defer` starts.

    def defer() -> None:
        interaction.client.metrics.deferred.inc()
        ticket.release()  # It has more time now, so let a waiting interaction in.
        sending = _logging_if_lost(interaction, delivery.defer(interaction))
        deferrals.append(asyncio.create_task(sending))

    # Both estimate the seconds since Discord made the interaction. The larger is the safer.
    age = max(ticket.waited, interaction.client.lag.age_of(interaction.id))
    delay = max(LEAST_WAIT, DEFER_AFTER - age)
    timer = asyncio.get_running_loop().call_later(delay, defer)
    try:
        return await pending_reply
    finally:
        timer.cancel()
        for deferral in deferrals:
            await deferral


async def _logging_if_lost(interaction: Interaction, sending: Awaitable[None]) -> None:
    """Await a call to Discord. If it fails, count and log the error, and do not raise it."""
    try:
        await sending
    except NETWORK_ERRORS as error:
        interaction.client.metrics.lost_replies.inc()
        cause = for_the_log(error)
        log.warning("Discord did not take the reply to %s: %s", _name(interaction), cause)


async def _reply_or_error(
    interaction: Interaction, work: Work, *, at_table: bool
) -> tuple[Reply, list[Message]]:
    """Run the work, and return the reply and its messages. An error becomes a private card."""
    bot = interaction.client
    outcome = "refused"  # For the metrics. Success and each fault below overwrite it.
    try:
        _check_rate_limit(interaction)
        request = await request_of(interaction, at_table=at_table)
        reply = await do_work(bot, work, request)
        outcome = "done"
        return reply, await delivery.prepare(interaction, reply)
    except (Refusal, RuleError) as error:
        card = bot.replies.to_refusal(error)
    except Redelivered:  # The store has already run an interaction with this id.
        card = notice("That was counted already: see `/history`.")
    except TableFull:
        card = notice(
            f"A table's sheets, macros and trackers hold at most {LARGEST_TABLE:,} characters, "
            "so nothing was changed. Delete something first."
        )
    except Uncertain as error:
        outcome = "uncertain"
        reference = _log_with_reference(interaction, error)
        card = notice(
            "I lost the database just as I was saving that, so I cannot tell whether it counted. "
            "Look at `/history` before you try again. "
            f"The host can look up the reference `{reference}`."
        )
    except Unavailable as error:
        outcome = "unavailable"
        reference = _log_with_reference(interaction, error)
        card = notice(
            "The database cannot be used just now, so nothing was rolled or changed. "
            "Try again in a moment. If it lasts, give the host "
            f"the reference `{reference}`."
        )
    except Exception as error:
        outcome = "error"
        reference = _log_with_reference(interaction, error)
        card = notice(
            "Sorry, something went wrong on my side. `/history` shows whether it counted. "
            f"The host can look up the reference `{reference}`."
        )
    finally:
        bot.metrics.interactions.labels(_name(interaction), outcome).inc()
    reply = Reply([card])
    return reply, await delivery.prepare(interaction, reply)


def _check_rate_limit(interaction: Interaction) -> None:
    rate_limit = interaction.client.command_rate
    seconds_to_wait = rate_limit.retry_after(interaction.user.id)
    if seconds_to_wait:
        raise Refusal(
            f"The limit is {rate_limit.most} commands in {RATE_SECONDS} seconds. "
            f"Try again in {ceil(seconds_to_wait)} s."
        )


def _log_with_reference(interaction: Interaction, error: Exception) -> str:
    """Log the error under a random reference, which the member can give the host."""
    reference = secrets.token_hex(4)
    # An unavailable database is no bug, so it needs no traceback.
    trace = None if isinstance(error, Unavailable) else error
    log.error("Reference %s, in %s: %s", reference, _name(interaction), error, exc_info=trace)
    return reference


def _name(interaction: Interaction) -> str:
    """Return the button's action or the command's name, for the log and the metrics."""
    action: str | None = interaction.extras.get("action")  # Set once a button's handler is found.
    if action:
        return action
    data: Any = interaction.data or {}
    return "/" + str(data.get("name", ""))
