"""Make timed moves, and purge the tables that the bot left over `RETAIN_DAYS` ago, in one loop.

A timed move is a change that the bot makes unasked when one of a table's timers falls due, such as
a clock's daily tick. Nobody is there to be answered, so it is posted in the table's channel.
"""

import asyncio
import logging
from contextvars import Context

import discord

from bot.cards.limits import fit_to_discord
from bot.cards.parts import Card
from bot.features.pace.moves import pass_time
from bot.interactions import messages, resend
from bot.interactions.bot import Bot
from bot.interactions.delivery import CLOSED_THREAD_CODES, NEEDED_TO_POST
from bot.interactions.resend import NETWORK_ERRORS
from bot.retention import purge_expired
from bot.store import due_tables
from bot.store.errors import Unavailable
from bot.store.ledgers import leave_notice_for_gm
from bot.store.request import Request
from bot.table.state import MoveResult
from bot.table.timers import HOUR

log = logging.getLogger(__name__)

TABLES_AT_ONCE = 20
MESSAGES_AT_ONCE = 20
"""The most messages that one move posts. A step also ends once it has posted this many in all.

With `BUSY_PAUSE_SECONDS` between steps, that is about 10 messages a second. Discord allows 50.
"""
BUSY_PAUSE_SECONDS = 2
IDLE_PAUSE_SECONDS = 20


class Scheduler:
    """Goes round the tables at which something is due. Only the database knows which they are.

    A round is made of steps with a pause after each. A step serves a few tables, in the order of
    their ids. Each table gets one turn a round, so none can starve the others.
    """

    def __init__(self, bot: Bot, retain_days: int | None) -> None:
        self._bot = bot
        self._retain_days = retain_days
        self._next_step: asyncio.TimerHandle | None = None
        """Set during a pause, and None while a step runs."""
        self._is_stopped = False
        self._last_served_table_id = 0
        """How far this round has come. 0 until it has served a table."""

    def start(self, after: float = BUSY_PAUSE_SECONDS) -> None:
        """Schedule the next step, `after` this many seconds."""
        if self._is_stopped:
            return
        loop = asyncio.get_running_loop()
        # `tallykeeper demo` waits for all work that inherits a command's context. A step must not
        # inherit it from the command that woke it, or that wait would never end.
        empty_context = Context()
        self._next_step = empty_context.run(loop.call_later, after, self._begin_step)

    def _begin_step(self) -> None:
        self._next_step = None
        self._bot.spawn(self._run_step_and_schedule_next())

    def wake(self, request: Request, result: MoveResult | None) -> None:
        """Cut the pause short if a member's move has left something to do at once.

        This is one of the bot's listeners, so it runs after each change to a table.
        """
        is_timed_move = request.actor.is_timer
        if not result or is_timed_move:
            return
        if not self._next_step:  # There is no pause to cut short.
            return
        timers = result.after.ledger.timers
        # When a member is marked as away, a "resume" timer is set with no delay. It lets a tracker
        # that waits for them in another scene go on without them.
        has_timer_due_at_once = any(timer.purpose == "resume" for timer in timers)
        if has_timer_due_at_once:
            self._next_step.cancel()
            self.start(after=0)

    def stop(self) -> None:
        self._is_stopped = True
        if self._next_step:
            self._next_step.cancel()

    async def _run_step_and_schedule_next(self) -> None:
        if not self._bot.is_connected:  # Nobody could be told of a move that was made now.
            self.start()
            return
        has_more = False
        try:
            has_more = await self.run_once()
        except Unavailable as error:
            log.warning("What is due waits for the database: %s", error)
        finally:
            pause = BUSY_PAUSE_SECONDS if has_more else IDLE_PAUSE_SECONDS
            self.start(after=pause)

    async def run_once(self) -> bool:
        """Serve the next few tables, or end the round. Return whether more may be due."""
        store = self._bot.store
        now = store.now
        requests = await due_tables.due_tables(
            store, now, most=TABLES_AT_ONCE, after=self._last_served_table_id
        )
        if not requests:
            return await self._end_round(now)

        messages_sent = 0
        for request in requests:
            if messages_sent >= MESSAGES_AT_ONCE or self._is_stopped:
                break
            table_id = request.home
            self._last_served_table_id = table_id
            messages_sent += await self._serve_table(request, now)
        return True

    async def _end_round(self, now: int) -> bool:
        """Purge what has expired, and return whether this round has served any table."""
        served_any = self._last_served_table_id != 0
        self._last_served_table_id = 0
        if self._retain_days:
            await purge_expired(self._bot, self._retain_days, now)
        return served_any

    async def _serve_table(self, table_request: Request, now: int) -> int:
        """Make and announce the table's timed move. Return how many messages were tried."""
        store = self._bot.store
        table_id = table_request.home
        try:
            outcome = await due_tables.play_due(store, table_request, pass_time)
        except Unavailable:
            raise  # The table is not at fault, so it is not postponed.
        except Exception:
            log.exception("The timed move at table %s failed, and waits an hour.", table_id)
            await due_tables.postpone(store, table_id, until=now + HOUR)
            return 0
        if outcome is None:  # No move was made, for example because nothing was due after all.
            return 0
        request, result = outcome
        return await self._announce(request, result)

    async def _announce(self, request: Request, result: MoveResult) -> int:
        """Post a timed move, and return how many messages were tried.

        The move stands, whether or not they arrive.
        """
        bot = self._bot
        if result.entry is None:  # The move has nothing to report.
            return 0
        bot.notify_of_commit(request, result)  # Its listeners update the pinned boards, for one.
        if any(line.secret for line in result.entry.lines):  # Only public cards are posted.
            notice = f"Time has moved something secret: see `/history entry:{result.entry.label}`."
            await leave_notice_for_gm(bot.store, request, notice)

        cards = self._cards_to_post(result)
        # A channel that has refused a timed post gets no more until someone plays there again.
        if request.channel in result.after.ledger.refusing_channels:
            return 0
        try:
            for card in cards:
                # Any picture is left out, so that the post needs no Attach Files permission.
                message = await messages.message(card, draw=None)
                await resend.post(bot, request.channel, message)
        except NETWORK_ERRORS as error:
            await self._report_failed_post(request, error)
        return len(cards)

    def _cards_to_post(self, result: MoveResult) -> list[Card]:
        """Return the move's public cards, split so that each fits in one message."""
        cards: list[Card] = []
        for card in self._bot.replies.to_move(result):
            if not card.private:
                cards.extend(fit_to_discord(card, self._bot.dice_emoji.by_face))
        return cards[:MESSAGES_AT_ONCE]

    async def _report_failed_post(self, request: Request, error: Exception) -> None:
        """Log the failure, and leave a notice for the next GM who makes a move."""
        cause = resend.for_the_log(error)
        log.warning("Discord did not take a timed move in %s: %s", request.channel, cause)
        notice = (
            f"I could not post a timed move in <#{request.channel}>. The move stands, and "
            "`/recap` has it."
        )
        is_refused = _is_lasting_failure(error)
        if is_refused:
            notice += f" {NEEDED_TO_POST}"
        # `is_refused` adds the channel to `refusing_channels`, which stops timed posts there.
        await leave_notice_for_gm(self._bot.store, request, notice, is_refused=is_refused)


def _is_lasting_failure(error: Exception) -> bool:
    """Whether the next post in that channel would fail too."""
    if isinstance(error, discord.Forbidden | discord.NotFound):
        return True
    return isinstance(error, discord.HTTPException) and error.code in CLOSED_THREAD_CODES
