"""Export a table, or replace it by an import or an erase.

Replacing takes two steps. `propose` stores the new rows as a new *generation* of the table, which
nobody sees yet, and `confirm` switches the table to it. A *sweep* then deletes unused generations.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.data import archive, export_reader
from bot.features.data.archive import Export, Replacement
from bot.features.data.moves import replace_table
from bot.features.secret_rolls.moves import SecretRoll
from bot.interactions.bot import Bot
from bot.store import generations
from bot.store.generations import sweep_or_log
from bot.store.history import RawEntry, count_up_to, latest_closed, newest_first
from bot.store.request import Request
from bot.table.refusal import Refusal
from bot.table.state import Ledger, MoveResult
from bot.table.table import Table
from bot.table.values import Audience

MAX_SECRET_ROLLS = 200
"""How many of the latest secret rolls an export holds."""
WIDEST_DROPPED_COUNT = 10**9
"""Written as the count of dropped entries when a file is measured. No real count is longer."""
ENTRY_SEPARATOR_BYTES = len(b",\n")

NOT_WAITING = "That was confirmed already or cancelled, or a newer request has taken its place."
OVERTAKEN = "A newer import or erase has taken the place of that one."


class PlayedSince(Refusal):
    """The table has changed since Confirm was offered, so that message is out of date."""


async def export(bot: Bot, table: Table, limit: int) -> Export:
    """Return the table as a file of at most `limit` bytes, with as much history as fits."""
    table.require_gm("export the table")
    attendances = table.state.ledger.attendances  # Who has played in which scene.
    next_ticks = table.state.ledger.next_ticks  # When each clock that ticks by itself is due.
    secret_rolls = await latest_closed(
        bot.store,
        table.state,
        kind=SecretRoll,
        wanted=lambda roll: roll.is_exported,
        most=MAX_SECRET_ROLLS,
    )
    trackers = [*table.trackers.values(), *secret_rolls]
    write_file = partial(archive.write, trackers, attendances, next_ticks=next_ticks)

    # Measure the file without its history, to learn how much room that has.
    write_without_history = partial(write_file, entries=[], dropped=WIDEST_DROPPED_COUNT)
    file_without_history = await bot.slow_jobs.compute(write_without_history)
    free_bytes = min(limit, archive.MAX_BYTES) - len(file_without_history)
    if free_bytes < 0:
        raise Refusal("Even without its history this table passes 10 MiB. Remove some NPCs first.")

    history = _ExportedHistory(table.audience, secret_rolls, free_bytes)
    dropped = 0  # How many of the oldest entries do not fit.
    async for page in newest_first(bot.store, table, of_all_scenes=True):
        newest_dropped_revision = await bot.slow_jobs.compute(history.add_page, page)
        if newest_dropped_revision is not None:
            dropped = await count_up_to(bot.store, table.state, newest_dropped_revision)
            break

    oldest_first = list(reversed(history.entries))
    data = await bot.slow_jobs.compute(write_file, oldest_first, dropped)
    return Export(data, dropped)


class _ExportedHistory:
    """Collects an export's entries as JSON, newest first, until the file is full."""

    def __init__(
        self, audience: Audience, secret_rolls: Sequence[SecretRoll], free_bytes: int
    ) -> None:
        self._audience = audience
        self._roll_ids_by_revision = {roll.revision: roll.id for roll in secret_rolls}
        self._free_bytes = free_bytes
        self.entries: list[bytes] = []

    def add_page(self, page: list[RawEntry]) -> int | None:
        """Add a page's entries. Return the revision of the first that does not fit, if any."""
        for raw_entry in page:
            entry = raw_entry.seen_by(self._audience)
            if entry is None:
                continue

            # After an import, a secret roll's message and its buttons are gone. With the roll's id
            # in `shown_tracker_id`, the history can offer a Show button for it.
            secret_roll_id = None
            if entry.throws:  # It rolled dice.
                secret_roll_id = self._roll_ids_by_revision.get(raw_entry.revision)
            entry = entry.but(
                shown_tracker_id=entry.shown_tracker_id or secret_roll_id,
                undo_right="nobody",  # An imported entry cannot be undone.
            )

            entry_json = entry.to_json().encode()
            self._free_bytes -= len(entry_json) + ENTRY_SEPARATOR_BYTES
            if self._free_bytes < 0:
                return raw_entry.revision
            self.entries.append(entry_json)
        return None


async def propose(bot: Bot, request: Request, contents: export_reader.Contents | None) -> str:
    """Propose the import of a file's `contents` or, with none, an erase. Return Confirm's token."""
    if contents is None:
        replacement_json = None  # A proposal with no body is an erase.
        new_table = export_reader.Contents(Replacement(), tracker_rows=(), entry_rows=())
    else:
        replacement_json = contents.replacement.model_dump_json()
        new_table = contents

    try:
        token = await generations.propose(
            bot.store,
            request,
            body=replacement_json,
            imported_trackers=new_table.tracker_rows,
            imported_entries=new_table.entry_rows,
            named_members=new_table.replacement.named_member_ids,
        )
    finally:
        # Delete the rows of any earlier proposal, whose place this one took.
        bot.spawn(sweep_or_log(bot.store))
    if token is None:
        raise Refusal(OVERTAKEN)
    return token


async def cancel(bot: Bot, request: Request, token: str) -> None:
    """Drop the proposal that has this token, or refuse if it is no longer waiting."""
    async with bot.store.transaction_at(request) as transaction:
        table_id = transaction.table_id(request)
        if not await generations.is_proposal_waiting(transaction, table_id, token):
            raise Refusal(NOT_WAITING)
        await generations.drop_proposal(transaction, table_id)
    bot.spawn(sweep_or_log(bot.store))


async def _waiting_proposal(bot: Bot, table: Table, token: str) -> generations.Proposal:
    proposal = await generations.find_proposal(bot.store, table.state.id, token)
    if proposal is None:
        raise Refusal(NOT_WAITING)
    return proposal


async def replacement_of(bot: Bot, table: Table, token: str) -> Replacement | None:
    """Return what a waiting import would bring, or None for an erase."""
    return _replacement_in(await _waiting_proposal(bot, table, token))


def _replacement_in(proposal: generations.Proposal) -> Replacement | None:
    if proposal.body is None:
        return None
    return Replacement.model_validate_json(proposal.body)


async def confirm(bot: Bot, request: Request, token: str, revision_when_asked: str) -> MoveResult:
    """Carry out an import or an erase, unless the table has changed since Confirm was offered.

    `revision_when_asked` is the table's revision at that time, as text from the button's id.
    """
    table = await bot.store.read_table(request)
    proposal = await _waiting_proposal(bot, table, token)
    imported = _replacement_in(proposal)
    is_import = imported is not None
    replacement = imported or Replacement()  # An erase replaces the table with an empty one.

    async with bot.store.transaction_at(request) as transaction:
        transaction.require_new_interaction(request)  # Discord may deliver one press twice.
        state = transaction.state(request)
        # The proposal was read before this transaction, and may have been dropped since.
        if not await generations.is_proposal_waiting(transaction, state.id, token):
            raise Refusal(NOT_WAITING)
        if str(state.ledger.revision) != revision_when_asked:
            raise PlayedSince("Play has gone on since that question.")

        ledger = _ledger_after(state.ledger, replacement)
        # Permanent trackers, such as the list of GMs, carry over to the new generation.
        permanent = [tracker for tracker in state.trackers.values() if tracker.is_permanent]
        await generations.switch(transaction, state.id, ledger, proposal.generation, permanent)
        # The "Forget me" button must find this table for each member whom the file names.
        transaction.note_presence(state.id, replacement.named_member_ids)

        await transaction.load([request])  # The move must see the table as it is after the switch.
        result = transaction.run(request, partial(replace_table, is_import=is_import))

    bot.spawn(sweep_or_log(bot.store))  # Delete the rows of the old table.
    # This updates the pinned boards, which is no answer to the interaction. In a linked channel,
    # the request's own `home` is not the table that was replaced.
    table_request = replace(request, interaction=None, home=state.id)
    bot.notify_of_commit(table_request)
    return result


def _ledger_after(old_ledger: Ledger, replacement: Replacement) -> Ledger:
    """Build the table's ledger, or bookkeeping, as it is after an import or an erase.

    The revision and the pinned boards are kept. The counts from which history entries get the
    numbers that members see come from the file.
    """
    return Ledger(
        revision=old_ledger.revision,
        pins=old_ledger.pins,
        scene_logs=replacement.scenes,
        public_entries=replacement.public_entries,
        secret_entries=replacement.secret_entries,
        roster=replacement.roster,
        attendances=replacement.attendances,
        imported_ticks=replacement.next_ticks,
    )
