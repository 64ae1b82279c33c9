"""Hand all that an NPC holds to a member or a character.

A person *holds* the trackers that are theirs, such as their sheet, wounds and rolls. An NPC is
handed over when they turn out to be a member. Renaming a character uses the same replacement.
"""

from bot.features.clocks.moves.clock_edits import refuse_hiding_from_owner
from bot.features.clocks.trackers import Clock
from bot.table.character import npcs_in
from bot.table.people import member_by_id
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, Person

MOST_TRACKERS_LISTED = 10


def hand_over(table: Table, *, old: Person, new: Person) -> None:
    """Put `new` in place of `old` in every scene's trackers, merging those that both hold."""
    is_only_renamed = old.key == new.key
    if not is_only_renamed:
        table.departed.add(old.key)  # So the loss of their wounds is not announced as a recovery.
    for tracker in table.in_any_scene(Tracker):
        if tracker.is_permanent:  # Such as the list of GMs, which never names a character.
            continue
        updated = tracker.with_person_replaced(old, new)
        if updated == tracker:
            continue
        # A slot is a tracker's kind, holder and name. A scene has only one tracker in each slot.
        existing = table.in_scene(tracker.scene).in_same_slot(updated)
        if existing and existing.id != updated.id:
            merged = existing.merged(updated)
            if merged is None:
                raise Refusal(
                    f"The NPC and {new} each have a {existing.noun}. Finish or end one first."
                )
            table.remove(tracker)
            table.put_in(tracker.scene, merged)
        else:
            table.put_in(tracker.scene, updated)


def require_npcs(table: Table) -> dict[str, Person]:
    """Return by key the NPCs that could be handed over, or refuse if there are none."""
    npcs = npcs_in(table)
    if not npcs:
        raise Refusal("No NPC holds anything here now.")
    return npcs


def hand_to_member(table: Table, npc_key: str, member: int) -> None:
    """Hand all that an NPC holds to a member, for the form behind the **It's a member** button."""
    npc = require_npcs(table).get(npc_key)
    if npc is None:
        raise Refusal("That NPC holds nothing here now.")
    who = member_by_id(table, member)
    _refuse_if_npc_owns_hidden_clock(table, npc, new_owner=who)
    table.entry.leave_undo_to_gms()

    public_trackers = table.seen_by(PLAYERS).listed(Tracker)
    npc_trackers = [tracker for tracker in public_trackers if npc in tracker.people()]
    hand_over(table, old=npc, new=who)

    table.say.verdict(f"{table.me} handed all that the NPC {npc} held to {who}.")
    for before in npc_trackers[:MOST_TRACKERS_LISTED]:
        # It may have been merged into the member's own, so it cannot be found by its id.
        after = table.in_same_slot(before.with_person_replaced(npc, who))
        if after is not None:
            _show_how_it_stands(table, after)


def _refuse_if_npc_owns_hidden_clock(table: Table, npc: Person, *, new_owner: Person) -> None:
    """A player may not become the owner of a hidden clock, since they could not see it."""
    for clock in table.in_any_scene(Clock):
        if clock.owner and clock.owner.key == npc.key:
            refuse_hiding_from_owner(table, clock.but(owner=new_owner))


def _show_how_it_stands(table: Table, tracker: Tracker) -> None:
    """Show a tracker's whole card if it waits for someone to act, or else a line about it."""
    if tracker.waits():
        table.show(tracker)
    elif not tracker.is_part_of_sheet:  # Not everyone here may read the member's sheet.
        table.say.change(tracker.summary(table.seen_by(PLAYERS)))
