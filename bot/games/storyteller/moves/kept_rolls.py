"""Store a roll's dice, so that `/amend` can count them again, at another difficulty for example.

A throw is one character's rolled pool, and a roll's `purpose` is what it was for, such as an
attack. A tracker is anything that the table stores, such as a character's wounds.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.kept_rolls import AnyPurpose, KeptRoll, KeptThrow
from bot.table.character import Character
from bot.table.index import TrackerIndex
from bot.table.table import Table
from bot.table.tracker import Tracker


@contextmanager
def keeping_for_amend(
    table: Table, purpose: AnyPurpose, throws: Sequence[RolledPool]
) -> Iterator[None]:
    """Keep the throws for `/amend`, which can take back whatever this block changes.

    `/amend` puts each tracker that the block changes back as it was before the whole command. So
    the command must not change those trackers before the block, or after it.
    """
    trackers_before = table.trackers
    yield
    changed_ids = ids_changed_since(table, trackers_before)
    keep_for_amend(table, purpose, throws, changed_ids)


def keep_for_amend(
    table: Table,
    purpose: AnyPurpose,
    throws: Sequence[RolledPool],
    changed_ids: tuple[str, ...] = (),
) -> None:
    """Keep the throws for `/amend`, with the ids of the trackers that their result changed."""
    if not throws:
        return
    kept_throws = []
    for throw in throws:
        had_sheet = bool(table.held_by(Character, throw.who))
        kept_throws.append(
            KeptThrow(
                who=throw.who, prepared=throw.prepared_pool, faces=throw.faces, had_sheet=had_sheet
            )
        )
    kept = KeptRoll(
        rolled_by=table.me,
        purpose=purpose,
        throws=tuple(kept_throws),
        house=throws[0].house,  # All the throws were made under the same house rules.
        is_secret=table.is_speaking_secretly,
        reader=table.secret_reader,  # The member who may read it besides the GMs, if it is secret.
        # The key of the history entry that this command makes. Each `/amend` will add its own.
        revisions=(table.next_revision,),
        changed_ids=changed_ids,
    )
    table.put(kept)


def ids_changed_since(table: Table, earlier: TrackerIndex[Tracker]) -> tuple[str, ...]:
    """Return the ids of the trackers that the move has changed since the table had `earlier`."""
    ids = []
    for change in table.changes:
        # Trackers are immutable, so one that is still the same object has not changed.
        if change.after is not earlier.find(change.id):
            ids.append(change.id)
    return tuple(ids)
