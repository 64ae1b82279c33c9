"""Taking a table out of the store, and putting another in its place."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.data import archive, reading
from bot.features.data.archive import Replacement
from bot.features.data.moves import replace_table
from bot.features.data.reading import Compact
from bot.features.secret_rolls.trackers import SecretRoll
from bot.interactions.bot import Bot
from bot.store import replacing
from bot.store.closed import latest_closed
from bot.store.entries import Stored, count_up_to, newest_first
from bot.store.request import Request
from bot.store.sweeping import sweep_or_log
from bot.table.holdings import Holdings
from bot.table.refusal import Refusal
from bot.table.state import Ledger, Played

MAX_SECRET_ROLLS = 200
NOT_WAITING = "That was confirmed already or cancelled, or a newer request has taken its place."


async def export(bot: Bot, request: Request, limit: int) -> tuple[bytes, int]:
    """The file, and how many of the oldest entries had to be left out of it."""
    store, compute = bot.store, bot.shares.compute
    table = await store.look(request)
    table.require_gm("export the table")
    rolls = await latest_closed(
        store, table.state, SecretRoll, lambda roll: roll.is_exported, MAX_SECRET_ROLLS
    )
    held, made_by = [*table.trackers.values(), *rolls], {roll.revision: roll.id for roll in rolls}
    room = min(limit, archive.MAX_BYTES) - len(await compute(archive.write, held, [], 10**9))
    if room < 0:
        raise Refusal("Even without its history this table passes 10 MiB. Remove some NPCs first.")
    audience, entries, dropped = table.audience, list[bytes](), 0

    def fill(page: list[Stored]) -> int | None:
        """Returns the revision of the first entry that does not fit."""
        nonlocal room
        for stored in page:
            if entry := stored.seen_by(audience):
                made = made_by.get(stored.revision) if entry.throws else None
                body = (
                    entry.but(undo="nobody", brings_up=entry.brings_up or made).to_json().encode()
                )
                if (room := room - len(body) - 2) < 0:
                    return stored.revision
                entries.append(body)
        return None

    async for page in newest_first(store, table, of_all_scenes=True):
        if (left_out := await compute(fill, page)) is not None:
            dropped = await count_up_to(store, table.state, left_out)
            break
    return await compute(archive.write, held, entries[::-1], dropped), dropped


async def propose(
    bot: Bot,
    request: Request,
    replacement: Replacement | None,
    history: Sequence[Compact] = (),
    token: str | None = None,
) -> str:
    """An import, or with None an erase. Returns the token for Confirm."""
    body, named = None, tuple[int, ...]()
    if replacement:
        body, named = await bot.shares.compute(replacement.model_dump_json), replacement.named
    try:
        token = await replacing.propose(bot.store, request, body, history, named, token)
    finally:
        bot.spawn(sweep_or_log(bot.store))  # for an earlier one, whose place this took
    if token is None:
        raise Refusal("A newer import or erase has taken the place of that one.")
    return token


async def cancel(bot: Bot, request: Request, token: str) -> None:
    async with bot.store.transaction() as transaction:
        await transaction.load([request])
        if not await replacing.take(transaction, transaction.state(request).id, token):
            raise Refusal(NOT_WAITING)
    bot.spawn(sweep_or_log(bot.store))


async def confirm(bot: Bot, request: Request, token: str) -> Played:
    table = await bot.store.look(request)
    table.require_gm("erase or import a table")
    replacement, imported = await _proposed(bot, request, table.state.id, token)
    async with bot.store.transaction() as transaction:
        await transaction.load([request])
        transaction.check_new(request)
        state, new = transaction.state(request), replacement or Replacement()
        if state.id != table.state.id or not await replacing.take(transaction, state.id, token):
            raise Refusal(NOT_WAITING)
        # Revisions go on from where they were; the numbers that members see come from the file.
        ledger = Ledger(
            revision=state.ledger.revision,
            pin=state.ledger.pin,
            scene_pins=state.ledger.scene_pins,
            scenes=new.scenes,
            imported=imported,
            public_entries=new.public_entries,
            secret_entries=new.secret_entries,
            roster=new.roster,
        )
        lasting = Holdings(tracker for tracker in state.trackers.values() if tracker.lasting)
        await replacing.restart(transaction, state.id, ledger, lasting, new.named)
        played = transaction.run(
            request, lambda table: replace_table(table, replacement), is_import=True
        )
    bot.spawn(sweep_or_log(bot.store))
    bot.committed(replace(request, interaction=None, home=state.id))
    return played


async def _proposed(
    bot: Bot, request: Request, table_id: int, token: str
) -> tuple[Replacement | None, tuple[int, int] | None]:
    proposal, kinds = await replacing.proposed(bot.store, table_id, token), bot.store.kinds
    if proposal is None:
        raise Refusal(NOT_WAITING)
    if proposal.body is None:
        return None, None
    if proposal.imported is None:  # Release 1.0 kept the whole file here.
        read = await bot.shares.compute(reading.parse, proposal.body.encode(), kinds)
        await propose(bot, request, *read, token=token)
        return await _proposed(bot, request, table_id, token)
    parse = partial(Replacement.model_validate_json, context=kinds)
    return await bot.shares.compute(parse, proposal.body), proposal.imported
