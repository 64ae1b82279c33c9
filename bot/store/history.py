"""Read a table's past, a page at a time: its journal, and its closed trackers.

The journal has one entry for each move, in the order of their `revision`. A table can be played
from other channels too. An entry's `scene` column has the channel of the scene in which it was
made, and `linked` has the linked channel; each is NULL if there was none. A public thread's *home*
is its parent channel, and any other channel is its own home. `state.place` is the pair of the
actor's channel and its home.
"""

from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Select, and_, func, or_, select, true, update

from bot.store.rows import entry_row, members_column, parse_reversals, parse_tracker
from bot.store.schema import journal, trackers
from bot.store.store import Store
from bot.store.transaction import Transaction
from bot.table.journal import Entry, Reversal
from bot.table.refusal import Refusal
from bot.table.state import State
from bot.table.table import Table
from bot.table.tracker import T, Tracker, kind_of
from bot.table.values import Audience

# The lengths of pages, in entries. Each page is twice as long as the one before, up to the largest.
FIRST_PAGE = 16
LARGEST_PAGE = 1000
LARGEST_PAGE_WITH_CHANGES = 64

TRACKERS_PER_PAGE = 100
NO_CHANGES = "[]"

EntryQuery: TypeAlias = Select[*tuple[Any, ...]]


class RawEntry(NamedTuple):
    """An entry that is not parsed yet, and so still has its secret lines."""

    revision: int
    message: int | None
    """The id of its reply in Discord, for a link."""
    body: str
    changes: str = NO_CHANGES
    """JSON of what an undo (or, once undone, a redo) would restore.

    It is `NO_CHANGES` unless the entry was read with the option `with_changes`.
    """

    def seen_by(self, audience: Audience) -> Entry | None:
        """Parse the entry, and return as much of it as the audience may see."""
        entry = Entry.model_validate_json(self.body).seen_by(audience)
        if not entry:
            return None
        # An imported entry has the id in its JSON, and not in a column.
        return entry.but(message=self.message or entry.message)


async def newest_first(
    store: Store,
    table: Table,
    *,
    label: str | None = None,
    revision: int | None = None,
    changing: str = "",
    naming_member: int | None = None,
    containing_text: str = "",
    undoable: bool = False,
    of_all_scenes: bool = False,
    of_this_channel: bool = False,
    public: bool = False,
    with_changes: bool = False,
) -> AsyncIterator[list[RawEntry]]:
    """Yield pages of the entries that the actor may read, narrowed by each filter that is given.

    label: the entry's number as members see it, such as "12" or "S3".
    changing: the id of a tracker that the entry changed.
    naming_member: the id of a member whom the entry names.
    containing_text: text that the entry's lines contain.
    of_all_scenes: also yield the entries of other scenes, which are otherwise left out.
    of_this_channel: leave out the table's other channels, even for a GM.
    public: give a GM only what a player would get.
    with_changes: read `RawEntry.changes` too.

    `naming_member` and `containing_text` match secret lines too, so the caller must check for them
    again in the entry that `RawEntry.seen_by` returns.
    """
    query = _select_entries(table, with_changes=with_changes)
    query = query.where(*_conditions_to_read(table, public=public))
    if of_this_channel:
        query = query.where(_is_from_this_channel(table))
    if not of_all_scenes:
        query = query.where(_is_from_this_scene(table))
    if label:
        query = query.filter_by(label=label)
    if revision:
        query = query.filter_by(revision=revision)
    if changing:
        id_as_json = f'"id":"{changing}"'
        query = query.where(journal.c.changes.contains(id_as_json))
    if naming_member:
        id_between_spaces = members_column([naming_member])
        query = query.where(journal.c.members.contains(id_between_spaces))
    if containing_text:
        query = query.where(journal.c.search_text.contains(containing_text, autoescape=True))
    if undoable:
        query = query.where(journal.c.undoable)
    async for page in _read_pages(store, table, query, with_changes=with_changes):
        yield page


def unreadable_entries_with_changes(
    store: Store, table: Table, *, after: int, public: bool
) -> AsyncIterator[list[RawEntry]]:
    """Yield pages of the entries that `newest_first` leaves out, if they changed anything.

    They are secret, or were made elsewhere, so nothing that they say may be shown here. Only those
    later than the revision `after` are read.
    """
    is_readable_here = and_(_is_from_this_scene(table), *_conditions_to_read(table, public=public))
    query = _select_entries(table, with_changes=True).where(
        journal.c.revision > after,
        journal.c.changes != NO_CHANGES,
        is_readable_here.is_not(true()),  # A plain NOT would miss the rows where it is NULL.
    )
    return _read_pages(store, table, query, with_changes=True)


def _select_entries(table: Table, *, with_changes: bool) -> EntryQuery:
    columns = [journal.c.revision, journal.c.interaction_id, journal.c.message_id, journal.c.entry]
    if with_changes:
        columns.append(journal.c.changes)
    return select(*columns).where(_is_from_this_table(table.state))


def _is_from_this_table(state: State) -> ColumnElement[bool]:
    return and_(journal.c.table_id == state.id, journal.c.generation == state.generation)


def _is_from_this_scene(table: Table) -> ColumnElement[bool]:
    """Match this scene's entries or, outside a scene, the entries made outside any.

    The entries of a scene that has ended still match in the channel where it was played.
    """
    if table.scene:
        return journal.c.scene == table.scene
    is_outside_scenes = journal.c.scene.is_(None)
    this_channel_and_its_home = table.state.place
    is_from_ended_scene_here = journal.c.scene.in_(this_channel_and_its_home)
    return or_(is_outside_scenes, is_from_ended_scene_here)


def _is_from_this_channel(table: Table) -> ColumnElement[bool]:
    """Match, among this scene's entries, those of this channel and its public threads."""
    this_channel_and_its_home = table.state.place
    is_from_this_linked_channel = journal.c.linked.in_(this_channel_and_its_home)
    is_asked_in_linked_channel = bool(table.state.linked_channel)
    if is_asked_in_linked_channel:
        # A scene's entries have no `linked`, even if it is played in a linked channel.
        # `_is_from_this_scene` has already left out the scenes of other channels.
        is_from_a_scene = journal.c.scene.is_not(None)
        return or_(is_from_this_linked_channel, is_from_a_scene)
    is_from_no_linked_channel = journal.c.linked.is_(None)
    return or_(is_from_this_linked_channel, is_from_no_linked_channel)


def _conditions_to_read(table: Table, *, public: bool) -> list[ColumnElement[bool]]:
    """Return what an entry must meet for the actor to read it. A GM may read all."""
    if table.is_gm and not public:
        return []
    return [~journal.c.is_secret, _is_from_this_channel(table)]


async def _read_pages(
    store: Store, table: Table, query: EntryQuery, *, with_changes: bool
) -> AsyncIterator[list[RawEntry]]:
    """Yield the query's entries, newest first. No connection is held between pages."""
    query = query.order_by(journal.c.revision.desc())
    largest_page = LARGEST_PAGE_WITH_CHANGES if with_changes else LARGEST_PAGE
    # The ids of the latest replies are still in memory, by interaction, and not in their rows.
    unsaved_message_ids = store.writer.unsaved_message_ids
    newest_unread = table.state.ledger.revision
    page_size = FIRST_PAGE
    while True:
        async with store.connection() as connection:
            page_query = query.where(journal.c.revision <= newest_unread).limit(page_size)
            result = await connection.execute(page_query)
            rows = result.all()
        yield [_raw_entry(row, unsaved_message_ids) for row in rows]
        if len(rows) < page_size:
            return
        newest_unread = rows[-1].revision - 1
        page_size = min(page_size * 2, largest_page)


def _raw_entry(row: Sequence[Any], unsaved_message_ids: Mapping[int, int]) -> RawEntry:
    """Convert a row of `_select_entries`."""
    revision, interaction_id, message_id, body, *changes_if_selected = row
    if not message_id:
        message_id = unsaved_message_ids.get(interaction_id)
    if not message_id:
        message_id = interaction_id  # A link to this id opens the channel at that moment.
    return RawEntry(revision, message_id, body, *changes_if_selected)


async def count_up_to(store: Store, state: State, revision: int) -> int:
    """Count the table's entries up to and including this revision."""
    query = select(func.count()).where(_is_from_this_table(state), journal.c.revision <= revision)
    async with store.connection() as connection:
        return await connection.scalar(query) or 0


async def read_entry_and_reversals(
    transaction: Transaction, state: State, revision: int
) -> tuple[Entry, list[Reversal]]:
    """Return an entry, with what undoing it would restore."""
    query = select(journal).where(_is_from_this_table(state)).filter_by(revision=revision)
    result = await transaction.connection.execute(query)
    row = result.one_or_none()
    if row is None:
        raise Refusal("That entry is no longer at this table.")
    reversals = parse_reversals(row.changes, transaction.loader.kinds)
    entry = Entry.model_validate_json(row.entry)
    return entry, reversals


async def rewrite_entry(
    transaction: Transaction,
    state: State,
    revision: int,
    entry: Entry,
    reversals: Sequence[Reversal],
) -> None:
    """Store an entry after an undo or a redo, with the changes that would reverse that."""
    statement = (
        update(journal)
        .where(_is_from_this_table(state))
        .filter_by(revision=revision)
        .values(entry_row(entry, reversals))
    )
    await transaction.connection.execute(statement)


async def latest_closed(
    store: Store, state: State, kind: type[T], wanted: Callable[[T], bool], most: int
) -> list[T]:
    """Return the last `most` closed trackers of a kind that are `wanted`, oldest first.

    It reads every closed tracker of that kind.
    """
    query = (
        select(trackers.c.id, trackers.c.body)
        .order_by(trackers.c.id)
        .limit(TRACKERS_PER_PAGE)
        .filter_by(
            table_id=state.id, generation=state.generation, is_open=False, kind=kind_of(kind)
        )
    )
    latest: list[T] = []
    last_id_read = ""
    while True:
        async with store.connection() as connection:
            result = await connection.execute(query.where(trackers.c.id > last_id_read))
            rows = result.all()
        for row in rows:
            tracker = kind.model_validate_json(row.body)
            if wanted(tracker):
                latest.append(tracker)
        latest.sort(key=lambda tracker: tracker.revision)
        latest = latest[-most:]
        if len(rows) < TRACKERS_PER_PAGE:
            return latest
        last_id_read = rows[-1].id


async def closed_among(store: Store, ids: Sequence[str], kinds: Collection[str]) -> list[Tracker]:
    """Return those of the trackers with these ids that are closed, and of one of these kinds."""
    closed_trackers = []
    for start in range(0, len(ids), TRACKERS_PER_PAGE):
        page_ids = ids[start : start + TRACKERS_PER_PAGE]
        query = select(trackers.c.body).where(
            trackers.c.id.in_(page_ids), ~trackers.c.is_open, trackers.c.kind.in_(kinds)
        )
        async with store.connection() as connection:
            for body in await connection.scalars(query):
                closed_trackers.append(parse_tracker(body, store.kinds))
    return closed_trackers
