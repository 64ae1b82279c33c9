"""Amend a roll: read the same dice again on other terms, such as another difficulty.

To *count* a roll is to apply its result, for example to a tally or a clock. A `KeptRoll` stores the
dice, their `purpose`, and the `changed_ids` of the trackers that counting changed. An amendment
undoes those changes, and counts the new result. A change that a later entry has built on cannot be
undone. For an extended action or a team, `corrections` may then still adjust the present tally by
the difference.

A *throw* is one character's dice. Every roll has one, except that a contest's round has more.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.features.again.moves import RepeatableRoll
from bot.features.calls.trackers import Call
from bot.features.clocks.trackers import Clock
from bot.features.ratings.traits import MAX_POOL, is_npc_with_secrets
from bot.features.secret_rolls.moves import SecretRoll
from bot.games.storyteller.moves import (
    amendment_report,
    corrections,
    kept_rolls,
    pools,
)
from bot.games.storyteller.moves.edits import Editable, is_editable
from bot.games.storyteller.moves.recount import count_again
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.actions import Action
from bot.games.storyteller.trackers.attempts import Task
from bot.games.storyteller.trackers.kept_rolls import (
    AnyPurpose,
    ExtraDice,
    ForAction,
    ForAttempt,
    KeptRoll,
)
from bot.games.storyteller.trackers.pools import Amendment
from bot.table.character import Character
from bot.table.journal import Entry, Reversal
from bot.table.refusal import Offer, Refusal
from bot.table.table import Table
from bot.table.text import count
from bot.table.tracker import Tracker
from bot.table.undo import Blocked, take_back
from rules import storyteller
from rules.storyteller import Result

MAX_AMENDMENTS = 20
NEVER_TAKEN_BACK = (Call, RepeatableRoll, SecretRoll, ExtraDice)
"""A call's answer is simply replaced, extra dice must stay, and the others only serve buttons."""


class Target(NamedTuple):
    """The dice that are to be amended."""

    roll: KeptRoll
    throw_indexes: tuple[int, ...]
    """Their indexes in `roll.throws`. Only a contest's round has more than one."""


class Past(NamedTuple):
    """What the journal has of a roll."""

    entry: Entry
    """The entry that rolled it."""
    changes: Sequence[Reversal]
    """All that this entry and its amendments changed, newest first."""


class Overtaken(Blocked):
    """A roll cannot be amended, because a later entry has built on its result."""

    def __init__(self, blocked: Blocked, *offers: Offer) -> None:
        super().__init__(blocked.label, blocked.tracker_id, blocked.changed_at)
        self.offers = offers
        self.message = self._sentences("a later entry")

    def message_naming(self, later: Entry) -> str:
        return self._sentences(f"a later entry, {later.label},")

    def _sentences(self, later: str) -> str:
        advice = "Undo that one first."
        if self.offers:
            advice = "Undo that one first, or correct the action with **Edit**."
        return f"Entry {self.label} cannot be amended: {later} has built on it. {advice}"


def require_right(table: Table) -> None:
    """Refuse a player at a table that has a GM."""
    if _has_gm(table):
        table.require_gm("amend a roll")


def _has_gm(table: Table) -> bool:
    return bool(table.gms.appointed or table.state.gm_role)


def amend(table: Table, target: Target, past: Past, amendment: Amendment) -> None:
    """Read the target's dice again, and leave the table as a roll on those terms would have."""
    kept = target.roll
    needs_no_gm = _may_amend_without_gm(table, target)
    if not needs_no_gm:
        table.require_or_become_gm("amend another's roll")
    _refuse_deleted_roller(table, kept)
    amendments_so_far = len(kept.revisions) - 1  # The first revision is the roll itself.
    if amendments_so_far >= MAX_AMENDMENTS:
        raise Refusal(f"A roll can be amended at most {MAX_AMENDMENTS} times.")
    by_throw = _amendments_by_throw(target, amendment)

    if _is_revealed(table, past):
        kept = kept.but(is_secret=False, reader=None)

    label = past.entry.label
    table.entry.amends = label
    amender = table.me  # In the block below, `table.me` is the roller.
    # The roll is counted with the name and the rights of whoever rolled it, not the amending GM's.
    with table.secretly(kept.is_secret, reader=kept.reader), table.as_member(kept.rolled_by):
        table.say.verdict(f"{amender} amends entry {label}")
        kept = _amend_and_count(table, kept, past, by_throw)
    table.put(kept.but(revisions=(*kept.revisions, table.next_revision)))

    # Everything said above is as secret as the roll. But if the players were told that a member
    # made a secret roll, they are also told that it has been amended.
    is_npcs_roll = kept.throws[0].who.is_npc
    if kept.is_secret and not is_npcs_roll and not past.entry.is_secret:
        table.say.verdict(f"{amender} amends the secret roll in entry {label}.")
    if needs_no_gm:  # Undoing it wins the roller no new dice, since any that it drew are kept.
        table.entry.leave_undo_to_actor()


def _refuse_deleted_roller(table: Table, kept: KeptRoll) -> None:
    """Refuse the roll of a character who is gone.

    Counting it again would store things for them. It would also show an NPC's ratings to everyone,
    since it is the NPC's sheet that marks those as secret.
    """
    for throw in kept.throws:
        if throw.had_sheet and not table.held_by(Character, throw.who):
            raise Refusal(f"{throw.who} is no longer at this table, so that roll stands as it is.")


def _is_revealed(table: Table, past: Past) -> bool:
    """Whether the roll was secret, and has since been revealed to the players."""
    for change in past.changes:
        secret_roll = table.get(SecretRoll, change.id)
        if secret_roll and secret_roll.revealed:
            return True
    return False


def _amend_and_count(
    table: Table, kept: KeptRoll, past: Past, by_throw: dict[int, Amendment]
) -> KeptRoll:
    """Put the roll on its new terms and count it, and return it as it is to be kept."""
    old_throws = _read_throws(table, kept)
    for index, amendment in by_throw.items():
        kept = _with_new_terms(table, kept, index, amendment)
    purpose = kept.purpose
    assert purpose  # It is None only if someone in the roll has been forgotten.

    # Two snapshots, which the changes below do not reach: of this scene, and of every scene.
    scene_before = table.in_scene(table.scene)
    trackers_before = table.trackers
    old_throw = old_throws[0]
    blocked = _take_back_counting(table, kept, past, old_throw.result)
    if blocked:
        # Reading the throws again may draw new dice. So first try a correction that changes
        # nothing, and refuse now if even that is impossible.
        _require_correctable(table, purpose, blocked, old=old_throw, new=old_throw)
    new_throws = _read_throws(table, kept)
    amendment_report.tell_changes(table, by_throw, old_throws, new_throws)

    if blocked:  # A contest is never correctable, so this roll has only the throw at index 0.
        new_throw = new_throws[0]
        action_purpose = _require_correctable(table, purpose, blocked, old=old_throw, new=new_throw)
        corrections.correct(table, action_purpose, by_throw[0], old_throw, new_throw)
    else:
        related_ids = [change.id for change in past.changes]
        count_again(table, purpose, new_throws, related_ids)
        amendment_report.tell_what_was_taken_back(table, scene_before, kept.changed_ids)

    changed_ids = kept_rolls.ids_changed_since(table, trackers_before)
    _require_names_free(table, changed_ids)
    return _with_changed_ids(table, kept, changed_ids)


def _with_changed_ids(table: Table, kept: KeptRoll, changed_ids: Sequence[str]) -> KeptRoll:
    """Add the trackers that this amendment changed to those that the next one must take back."""
    all_ids = list(kept.changed_ids)
    for change in table.changes:
        tracker = change.before_or_after
        if isinstance(tracker, NEVER_TAKEN_BACK):
            continue
        if change.id in changed_ids and change.id not in all_ids:
            all_ids.append(change.id)
    return kept.but(changed_ids=tuple(all_ids))


def _may_amend_without_gm(table: Table, target: Target) -> bool:
    """Whether the dice are the actor's own, at a table that has no GM."""
    rollers = [target.roll.throws[index].who for index in target.throw_indexes]
    are_own_dice = all(who.member == table.me.member for who in rollers)
    return are_own_dice and not _has_gm(table)


def _amendments_by_throw(target: Target, amendment: Amendment) -> dict[int, Amendment]:
    """Return, by each throw's index, the parts of the amendment that differ from its terms.

    A part that would change nothing becomes None. Refuse if no throw would change.
    """
    by_throw = {}
    for index in target.throw_indexes:
        pool = target.roll.throws[index].prepared.pool
        if not 1 <= pool.dice + amendment.dice <= MAX_POOL:
            dice = count(pool.dice, "die", "dice")
            raise Refusal(f"That roll has {dice}, and a pool has from 1 to {MAX_POOL}.")
        difference = amendment
        if amendment.difficulty == pool.difficulty:
            difference = difference.but(difficulty=None)
        if amendment.specialty == pool.specialty:
            difference = difference.but(specialty=None)
        if amendment.willpower == pool.willpower:
            difference = difference.but(willpower=None)
        changes_something = difference != Amendment()
        if changes_something:
            by_throw[index] = difference
    if not by_throw:
        raise Refusal("That roll stands on those terms already.")
    return by_throw


def _with_new_terms(table: Table, kept: KeptRoll, index: int, amendment: Amendment) -> KeptRoll:
    """Put one throw on other terms, and pay or refund its Willpower."""
    assert kept.purpose
    throw = kept.throws[index]
    prepared = throw.prepared.amended(amendment)
    if amendment.willpower is not None:
        pools.refund_willpower(table, throw.who, prepared)  # Only if a point was paid.
        pool = replace(prepared.pool, willpower=amendment.willpower)
        unpaid = prepared.but(pool=pool, is_willpower_paid=False)
        prepared = pools.pay_willpower(table, throw.who, unpaid)  # Only if the pool now uses it.
    all_throws = list(kept.throws)
    all_throws[index] = throw.but(prepared=prepared)
    return kept.but(throws=tuple(all_throws), purpose=kept.purpose.amended(throw.who, amendment))


def _read_throws(table: Table, kept: KeptRoll) -> list[RolledPool]:
    return [_read_throw(table, kept, index) for index in range(len(kept.throws))]


def _read_throw(table: Table, kept: KeptRoll, index: int) -> RolledPool:
    """Read a throw on its present terms. If they need more dice than it has, roll and keep them."""
    throw = kept.throws[index]
    extra_dice = table.get(ExtraDice, kept.extra_dice_id) or ExtraDice(id=kept.extra_dice_id)
    known_faces = throw.faces + extra_dice.faces.get(index, ())
    dice_source = table.dice_for(throw.who)
    dice_roll = storyteller.read_again(dice_source, known_faces, throw.prepared.pool, kept.house)
    rolled = RolledPool(
        throw.who,
        throw.prepared,
        dice_roll,
        kept.house,
        has_secrets=is_npc_with_secrets(table, throw.who),
    )
    has_drawn_dice = len(rolled.faces) > len(known_faces)
    if has_drawn_dice:  # They are kept, so that undoing and amending again wins no other faces.
        extra_faces = rolled.faces[len(throw.faces) :]
        table.put(extra_dice.but(faces=extra_dice.faces | {index: extra_faces}))
    return rolled


def _take_back_counting(table: Table, kept: KeptRoll, past: Past, old: Result) -> Blocked | None:
    """Undo what counting the roll changed. If a later entry prevents that, return the refusal."""
    label = past.entry.label
    revision_of_roll = kept.revisions[0]
    for tracker in _read_but_not_changed(table, kept, old):
        has_changed_since = tracker.revision > revision_of_roll
        if has_changed_since:
            return Blocked(label, tracker.id, changed_at=tracker.revision)
    changes_by_counting = [change for change in past.changes if change.id in kept.changed_ids]
    try:
        take_back(table, label, changes_by_counting)
    except Blocked as blocked:
        return blocked
    return None


def _read_but_not_changed(table: Table, kept: KeptRoll, old: Result) -> list[Tracker]:
    """List the task and the clock of a `/wod` roll that counting it left as they were.

    A success at the first try stores no task, and a full clock takes no tick. If either has changed
    since, counting the roll again would wrongly apply it to their later state.
    """
    purpose = kept.purpose
    if not isinstance(purpose, ForAttempt):
        return []
    trackers: list[Tracker | None] = []
    if purpose.task_name and purpose.counts_failures:
        rollers_task = Task(name=purpose.task_name, holder=kept.throws[0].who)
        trackers.append(table.in_same_slot(rollers_task))  # The stored task of that name, if any.
    if old.successes:  # Without any, the roll did not try to tick the clock.
        trackers.append(table.get(Clock, purpose.attempt.clock_id))
    return [tracker for tracker in trackers if tracker and tracker.id not in kept.changed_ids]


def _require_names_free(table: Table, changed_ids: Sequence[str]) -> None:
    """Refuse if the amendment reopens something whose name another has taken since."""
    for tracker_id in changed_ids:
        tracker = table.get(Tracker, tracker_id)
        if tracker is None or not tracker.is_open:
            continue
        # A slot is what must be unique: usually a tracker's kind, its holder and its name.
        for other in table.unordered(type(tracker)):
            if other.id != tracker.id and other.slot == tracker.slot:
                raise Refusal(
                    f"That would reopen {tracker}, and another {tracker.noun} has its name now. "
                    "Rename or end that one first."
                )


def _require_correctable(
    table: Table, purpose: AnyPurpose, blocked: Blocked, old: RolledPool, new: RolledPool
) -> ForAction:
    """Refuse unless the roll is for an action whose tally can be corrected. Return the purpose."""
    if not isinstance(purpose, ForAction):
        raise Overtaken(blocked)
    if not corrections.can_correct(table, purpose, old.result, new.result):
        raise Overtaken(blocked, *_offers_to_edit(table, purpose))
    return purpose


def _offers_to_edit(table: Table, purpose: AnyPurpose) -> list[Offer]:
    action = table.get(Action, purpose.action_id)
    if action and is_editable(table, action):
        return [Editable(action.id, action.partner_ids)]
    return []
