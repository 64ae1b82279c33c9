"""Find the roll that `/amend` means in the table's journal, and amend it.

The journal has an entry for each move. An entry's *label* is the number that members see, and its
*revision* is its key in the store. It has a *reversal* for each tracker (stored object) that it
changed. Each roll is stored as a `KeptRoll` tracker, so the reversals lead to the entry's rolls.

A `KeptRoll` is always *closed*, which means that it is loaded only when asked for by id.
"""

from collections.abc import Iterable
from dataclasses import replace

from bot.features.history.entry_search import find_by_label
from bot.features.history.undo_redo import find_blocking_entry
from bot.games.storyteller.house import HOUSE
from bot.games.storyteller.moves import amendments, which_roll
from bot.games.storyteller.moves.amendments import Overtaken, Past, Target
from bot.games.storyteller.moves.which_roll import Choice
from bot.games.storyteller.trackers.actions import Action
from bot.games.storyteller.trackers.kept_rolls import KeptRoll
from bot.games.storyteller.trackers.pools import Amendment
from bot.store import history
from bot.store.request import Request
from bot.store.rows import parse_reversals
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.journal import Entry
from bot.table.refusal import Refusal
from bot.table.state import MoveResult
from bot.table.table import Table
from bot.table.tracker import kind_of
from bot.table.undo import GONE

MOST_ENTRIES_SEARCHED = 200


async def amend_entry(
    store: Store, request: Request, amendment: Amendment, label: str | None
) -> MoveResult:
    """Amend the roll of the entry with that label, or else the last roll here."""
    async with store.locks.of(request.actor_key):  # This keeps the member's commands in order.
        table = await store.read_table(request)
        amendments.require_right(table)
        changes_nothing = amendment == Amendment()
        if changes_nothing:
            raise Refusal("Say what was wrong: `difficulty`, `dice`, `specialty` or `willpower`.")
        if label:
            revision, entry = await find_by_label(store, table, label)
        else:
            revision, entry = await _last_roll(store, table)
        which_roll.require_amendable_here(table, entry)
        rolls = await _rolls_of(store, table, revision)
        choice = which_roll.only_choice(entry, rolls, amendment)
        return await _amend(store, request, choice)


async def amend_choice(store: Store, request: Request, choice: Choice) -> MoveResult:
    """Amend the dice that were picked with a button, where an entry had several throws."""
    async with store.locks.of(request.actor_key):
        amendments.require_right(await store.read_table(request))
        return await _amend(store, request, choice)


async def _last_roll(store: Store, table: Table) -> tuple[int, Entry]:
    """Return the revision and the entry of the last Storyteller roll here that was not undone.

    A roll that cannot be amended, such as an attack, is returned too. Skipping it would amend an
    earlier roll, which the member may not mean.
    """
    # `undoable` leaves out the entries that were undone, and those that were imported.
    pages = history.newest_first(store, table, undoable=True, of_this_channel=True)
    entries_left = MOST_ENTRIES_SEARCHED
    async for page in pages:
        for raw_entry in page[:entries_left]:
            entry = raw_entry.seen_by(table.audience)
            if entry and _is_storyteller_roll(entry):
                return raw_entry.revision, entry
        entries_left -= len(page)
        if entries_left <= 0:
            break
    raise Refusal("I find no recent Storyteller roll here. Give its number as `entry`.")


def _is_storyteller_roll(entry: Entry) -> bool:
    # The entry of every Storyteller roll names the rules that it was made under.
    cites_storyteller_rules = entry.rules.startswith(HOUSE.title)
    is_amendment = entry.amends is not None
    return cites_storyteller_rules and not is_amendment


async def _rolls_of(store: Store, table: Table, revision: int) -> list[KeptRoll]:
    """List the rolls that an entry made or amended, in the order in which it did."""
    pages = history.newest_first(
        store, table, revision=revision, of_all_scenes=True, with_changes=True
    )
    only_page = await anext(pages)  # It holds just the entry with that revision.
    changed_ids = []
    for raw_entry in only_page:
        reversals = parse_reversals(raw_entry.changes, store.kinds)
        changed_ids += [reversal.id for reversal in reversals]
    trackers = await history.closed_among(store, changed_ids, kinds=[kind_of(KeptRoll)])
    rolls = [tracker for tracker in trackers if isinstance(tracker, KeptRoll)]
    return sorted(rolls, key=lambda roll: changed_ids.index(roll.id))


async def _amend(store: Store, request: Request, choice: Choice) -> MoveResult:
    """Amend the roll. If a later entry has built on its result, name that entry in the refusal."""
    try:
        async with store.transaction_at(request) as transaction:
            return await _load_and_amend(transaction, request, choice)
    except Overtaken as overtaken:
        table = await store.read_table(request)
        later_entry = await find_blocking_entry(store, table, overtaken)
        if later_entry:
            overtaken.message = overtaken.message_naming(later_entry)
        raise


async def _load_and_amend(transaction: Transaction, request: Request, choice: Choice) -> MoveResult:
    table = await _load(transaction, request, [choice.roll_id])
    kept = table.get(KeptRoll, choice.roll_id)
    # `purpose` is what the roll was for. It is erased when someone in the roll uses Forget me.
    if kept is None or kept.purpose is None:
        raise Refusal(GONE)
    # Each amendment adds a revision, so a choice from before the last amendment is out of date.
    if len(kept.revisions) != choice.revision_count:
        raise Refusal("That roll has been amended since. Use `/amend` again for more.")

    past = await _read_past(transaction, table, kept)
    which_roll.require_amendable_here(table, past.entry)

    # The move needs any extra dice of the roll, and every tracker that the roll has changed.
    needed_ids = [kept.extra_dice_id, *(change.id for change in past.changes)]
    table = await _load(transaction, request, needed_ids)
    # The roll's action, now loaded, may name further trackers that the move needs, such as a team.
    action = table.get(Action, kept.purpose.action_id)
    if action and action.partner_ids:  # `transaction.run` gives the move the last table loaded.
        await _load(transaction, request, [*needed_ids, *action.partner_ids])

    def move(table: Table) -> None:
        target = Target(kept, choice.throw_indexes)
        amendments.amend(table, target, past, choice.amendment)

    return transaction.run(request, move)


async def _read_past(transaction: Transaction, table: Table, kept: KeptRoll) -> Past:
    """Read the roll's entry, and all that it and its amendments changed, newest first."""
    roll_revision, *amendment_revisions = kept.revisions
    entry, changes = await history.read_entry_and_reversals(transaction, table.state, roll_revision)
    for revision in amendment_revisions:
        _, newer_changes = await history.read_entry_and_reversals(
            transaction, table.state, revision
        )
        changes = newer_changes + changes
    return Past(entry, changes)


async def _load(transaction: Transaction, request: Request, ids: Iterable[str]) -> Table:
    """Load the table again, including the closed trackers with these ids."""
    await transaction.load([replace(request, closed_ids_to_load=tuple(ids))])
    return transaction.table(request)
