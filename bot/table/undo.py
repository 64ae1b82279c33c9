"""Reverse one journal entry, whatever it changed, and bring it back again.

An entry is the record of one move. A tracker is anything that a table stores, such as a clock.
An entry has a `Reversal` for each tracker that it changed, with a copy of the tracker as it was
`before`. A redo is the undoing of an undo.

An entry's *revision* is its serial number among all entries, secret ones included. A tracker has
the revision of the entry that last changed it. An entry's *label* is the number that players see.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.table.journal import Entry, Reversal
from bot.table.refusal import Offer, Refusal
from bot.table.scenes import Scene
from bot.table.seen import Outdated, Seen
from bot.table.table import Table
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, Audience, Line, leading_line
from bot.table.view import View

MAX_CHANGES_LISTED = 10
GONE = "That entry is no longer at this table."


@dataclass(frozen=True)
class Undoable(Offer):
    """Puts an Undo button on the reply to a move."""

    revision: int

    @classmethod
    def this_move(cls, table: Table) -> Self:
        """Make the offer for the move that is being made, which will get the next revision."""
        return cls(table.next_revision)


@dataclass(frozen=True)
class Redoable(Offer):
    """Puts a Redo button on an undo's card.

    It names the entry by its label, since a revision would reveal how many secret ones there are.
    """

    label: str
    made_at: int
    """When the entry was made, in milliseconds. It tells the entry from another with the same
    label, which can exist after an erase or an import."""

    @classmethod
    def of(cls, entry: Entry) -> Self:
        milliseconds = int(entry.at.timestamp() * 1000)
        return cls(entry.label, made_at=milliseconds)


class Blocked(Refusal):
    """An entry cannot be undone, because a later one has changed one of its trackers."""

    def __init__(self, label: str, tracker_id: str, changed_at: int | None) -> None:
        super().__init__(
            f"Entry {label} cannot be undone: a later entry changed the same thing. "
            "A GM finds it in `/history`."
        )
        self.label = label
        self.tracker_id = tracker_id
        self.changed_at = changed_at
        """The tracker's present revision, or None if it has been removed."""

    def message_naming(self, later: Entry) -> str:
        """Write the refusal for an actor who may read the later entry."""
        cause = (
            f"Entry {self.label} cannot be undone: "
            f"a later entry, {later.label}, changed the same thing"
        )
        if later.is_undoable:
            return f"{cause}. Undo that one first, with `/undo entry:{later.label}`."
        return f"{cause}, and is final."


def undo(table: Table, entry: Entry, changes: Sequence[Reversal]) -> None:
    """Put an entry's trackers back as they were, and say so. Refuse if one has changed since."""
    visible_entry = _require_visible_here(table, entry)
    if visible_entry.undone:
        raise Refusal(f"Entry {entry.label} has been undone already.")
    _require_right(table, visible_entry, verb="undo")
    stale = _first_stale(table, changes)
    if stale:
        raise Blocked(entry.label, stale.id, changed_at=_present_revision(table, stale.id))
    _reverse(table, entry, changes, verb="undid")
    is_hidden_from_players = _quotable_part(table, entry, PLAYERS) is None
    table.offer(Redoable.of(entry), private=is_hidden_from_players)


def redo(table: Table, entry: Entry, changes: Sequence[Reversal]) -> None:
    """Bring back an entry that was undone. `changes` are those that the undo made."""
    visible_entry = _require_visible_here(table, entry)
    if not visible_entry.undone:
        raise Refusal(f"Entry {entry.label} has been redone already.")
    _require_right(table, visible_entry, verb="redo")
    if _first_stale(table, changes):
        raise Refusal(
            f"Entry {entry.label} cannot be redone: the same thing has changed since its undo. "
            "Take that back first; see `/history`."
        )
    _reverse(table, entry, changes, verb="redid")


def take_back(table: Table, label: str, changes: Sequence[Reversal]) -> None:
    """Silently reverse `changes`, which are given newest first and may be from several entries.

    If anything else has changed their trackers, raise `Blocked`, which names the entry `label`.
    After making its own changes, the caller must check that each restored tracker's name is free
    and that its quota is not exceeded.
    """
    reverted: dict[str, Tracker | None] = {}  # By id. None is a tracker that did not exist yet.
    for change in changes:
        if change.id in reverted:  # A newer change to this tracker has just been reversed.
            tracker = reverted[change.id]
        else:
            tracker = table.trackers.find(change.id)
        revision = tracker.revision if tracker else None
        if revision != change.revision_after:
            raise Blocked(label, change.id, changed_at=revision)
        reverted[change.id] = change.before
    restored = [tracker for tracker in reverted.values() if tracker]
    table.overwrite(gone=list(reverted), put=restored)  # It removes first, and then stores.


# Whether an entry may be reversed


def _require_visible_here(table: Table, entry: Entry) -> Entry:
    """Return the entry as the actor may see it. Refuse a hidden one, or one of another scene."""
    visible_entry = entry.seen_by(table.audience)
    if visible_entry is None:
        raise Refusal(GONE)
    is_of_this_scene = entry.scene == table.scene
    channel_and_its_parent = (table.state.place.channel, table.state.place.home)
    # A scene's id is that of the channel where it ran.
    is_of_scene_that_ended_here = not table.scene and entry.scene in channel_and_its_parent
    if not is_of_this_scene and not is_of_scene_that_ended_here:
        tables_own_channel = table.state.id
        channel = entry.history_channel or tables_own_channel
        raise Refusal(f"Entry {entry.label} belongs to <#{channel}>. Undo it there.")
    return visible_entry


def _require_right(table: Table, entry: Entry, verb: str) -> None:
    """Refuse an actor who may not undo or redo the entry. `verb` is "undo" or "redo"."""
    if entry.undo_right == "nobody":
        raise Refusal(f"Entry {entry.label} is final: nobody can {verb} it.")
    if entry.actor.member != table.me.member:
        act = f"{verb} entry {entry.label}, another member's"
        if verb == "undo":
            act += " (for one of yours, give its number as `entry`)"
        table.require_gm(act)
    elif entry.undo_right == "gm":
        table.require_gm(f"{verb} entry {entry.label}, a roll or a GM's act")


def _first_stale(table: Table, changes: Sequence[Reversal]) -> Reversal | None:
    """Return the first change whose tracker has been changed again since, or None.

    An undo restores a tracker's old revision, so later entries that were undone do not count.
    """
    for change in changes:
        if _present_revision(table, change.id) != change.revision_after:
            return change
    return None


def _present_revision(table: Table, tracker_id: str) -> int | None:
    tracker = table.trackers.find(tracker_id)
    return tracker.revision if tracker else None


# Reversing it


def _reverse(table: Table, entry: Entry, changes: Sequence[Reversal], verb: str) -> None:
    """Put the trackers back, say so, and show the card of each one that now waits for someone."""
    old_view = table.in_scene(table.scene)  # A snapshot, which the changes below do not reach.
    restored = [change.before for change in changes if change.before]
    # Remove all the changed trackers first, so that none is in the way of one that is restored.
    table.overwrite(gone=[change.id for change in changes])
    _restore(table, restored)
    # `table.entry` is the new entry, which records this undo or redo. To reverse it, one redoes or
    # undoes the original `entry`.
    table.entry.forbid_undo()
    table.reply.skip_turn_pings()  # A turn that is only restored is not a new one.
    _tell_each_audience(table, entry, changes, old_view, verb)
    for tracker in restored:
        if tracker.waits():
            table.show(tracker)


def _restore(table: Table, trackers: Sequence[Tracker]) -> None:
    """Put the trackers back. Refuse if one has no room, or if any would be left with no scene."""
    scenes = [tracker for tracker in trackers if isinstance(tracker, Scene)]
    others = [tracker for tracker in trackers if not isinstance(tracker, Scene)]
    for tracker in (*scenes, *others):  # A scene goes back before the trackers that are in it.
        if tracker.is_open:
            _require_room(table, tracker)
        table.overwrite(put=[tracker])

    # Any tracker's `scene`, even a `Scene`'s own, is the id of the scene's channel.
    running_scenes = {scene.scene for scene in table.in_any_scene(Scene)}
    for tracker in table.trackers.values():
        has_lost_its_scene = tracker.scene is not None and tracker.scene not in running_scenes
        if has_lost_its_scene and tracker.is_open:
            raise Refusal("That cannot be undone without the scene that it was in. See `/scene`.")


def _require_room(table: Table, tracker: Tracker) -> None:
    """Refuse to restore a tracker if another has taken its place, or its quota is used up.

    Its place is its slot: usually its kind, holder and name, which no two open trackers share.
    For a tracker of another scene, only the slot is checked.
    """
    if not tracker.is_in(table.scene):
        if table.in_scene(tracker.scene).in_same_slot(tracker):
            raise Refusal("That cannot be undone: something in another scene has taken its place.")
        return
    rival = table.in_same_slot(tracker)
    # A rival with a name is left to `require_free_name_and_room`, which reports the name as taken.
    if rival and not rival.name:
        message = f"That cannot be undone while another {rival.noun} is open in its place."
        raise Outdated(message, rival, table.seen)  # This refusal also shows the rival's card.
    table.require_free_name_and_room(tracker)


# Saying what was reversed


def _tell_each_audience(
    table: Table, entry: Entry, changes: Sequence[Reversal], old_view: View, verb: str
) -> None:
    """Tell everyone what is public, and then the GMs and the actor what more they may know.

    `repeat` says a ready-made `Line` to an audience, even a line that is marked as secret.
    """
    public_lines = _notice(table, entry, changes, Seen(old_view, PLAYERS), verb)
    for line in public_lines:
        table.say.repeat(line)

    gm_lines = _notice(table, entry, changes, Seen(old_view, Audience(gm=True)), verb)
    for line in gm_lines:
        if line not in public_lines:
            table.to_gms.repeat(line)

    if not table.is_gm:  # A player is told what became of their own sheet.
        actor_lines = _notice(table, entry, changes, Seen(old_view, table.audience), verb)
        for line in actor_lines:
            if line not in public_lines:
                table.to_actor.repeat(line)


def _notice(
    table: Table, entry: Entry, changes: Sequence[Reversal], old_view: Seen, verb: str
) -> list[Line]:
    """Write what the audience of `old_view` is told: a headline, and a row for each change."""
    audience = old_view.audience
    rows = _change_rows(changes, old_view, new_view=table.seen_by(audience))
    quotable = _quotable_part(table, entry, audience)
    reversed_lines = []
    if quotable:  # Leave out any line that stays true after an undo.
        reversed_lines = [line for line in quotable.lines if not line.survives_undo]

    if reversed_lines:
        verdict = f"{table.me} {verb} entry {entry.label}: {leading_line(reversed_lines).text}"
    elif rows:
        verdict = f"{table.me} {verb} a change."
    else:
        return []
    return [Line(text=verdict, part="verdict"), *rows]


def _quotable_part(table: Table, entry: Entry, audience: Audience) -> Entry | None:
    """Return as much of the entry as may be quoted to the audience in this channel."""
    # Several channels may be linked to one table, and a player may be unable to read the others.
    # `linked_channel` is None for the table's own channel. A scene's entry is always from this
    # channel, since it can be reversed nowhere else.
    is_from_another_channel = (
        entry.scene is None and entry.linked_channel != table.state.linked_channel
    )
    if is_from_another_channel and not audience.gm:
        return None
    return entry.seen_by(audience)


def _change_rows(changes: Sequence[Reversal], old_view: Seen, new_view: Seen) -> list[Line]:
    """Write a row for each tracker that reads differently in the two views."""
    rows = []
    for change in changes:
        old_summary = _summary_if_listed(old_view, change.id)
        new_summary = _summary_if_listed(new_view, change.id)
        if old_summary == new_summary:
            continue
        if new_summary:
            rows.append(Line(text=f"Now: {new_summary}", part="change"))
        else:
            rows.append(Line(text=f"Gone: {old_summary}", part="change"))

    surplus = len(rows) - MAX_CHANGES_LISTED
    if surplus > 0:
        rows = rows[:MAX_CHANGES_LISTED]
        rows.append(Line(text=f"And {surplus} more: see `/board`.", part="change"))
    return rows


def _summary_if_listed(view: Seen, tracker_id: str) -> str:
    """Return the tracker's one-line summary, or "" if this view would not list the tracker."""
    tracker = view.get(Tracker, tracker_id)
    if tracker is None or not view.belongs_on_list(tracker):
        return ""
    return tracker.summary(view)
