"""Report what `/amend` changed about a roll, such as its difficulty, and what that undid."""

from collections.abc import Sequence

from bot.features.clocks.trackers import Clock
from bot.games.storyteller.moves import throws
from bot.games.storyteller.moves.throws import RolledPool
from bot.games.storyteller.trackers.contest import Contest
from bot.games.storyteller.trackers.extended import Extended
from bot.games.storyteller.trackers.pools import Amendment
from bot.table.table import Table
from bot.table.text import count, join_with_dots
from bot.table.tracker import Tracker
from bot.table.view import View


def tell_changes(
    table: Table,
    changes: dict[int, Amendment],
    old_throws: Sequence[RolledPool],
    new_throws: Sequence[RolledPool],
) -> None:
    """Say for each amended throw what changes, and its result before and after.

    A roll may have several throws, as in a contest. The keys of `changes` are their indexes.
    """
    for index, change in changes.items():
        old = old_throws[index]
        terms = _terms_in_words(old, change)
        if len(old_throws) > 1:
            terms = f"{old.who}: {terms}"
        table.say.words(terms)
        old_result = throws.verdict(old.result)
        new_result = throws.verdict(new_throws[index].result)
        if new_result == old_result:
            table.say.change(f"{old.who}: still {old_result}")
        else:
            table.say.change(f"{old.who}: {old_result} → **{new_result}**")


def _terms_in_words(old: RolledPool, change: Amendment) -> str:
    """Write what is amended, such as `Difficulty 6 → 7 · 2 dice more`."""
    terms = []
    if change.difficulty:
        terms.append(f"Difficulty {old.roll.pool.difficulty} → {change.difficulty}")
    if change.dice:
        dice = count(abs(change.dice), "die", "dice")
        terms.append(f"{dice} more" if change.dice > 0 else f"{dice} fewer")
    if change.specialty is not None:
        terms.append("With a specialty" if change.specialty else "No specialty")
    if change.willpower is not None:
        terms.append("With Willpower" if change.willpower else "No Willpower")
    return join_with_dots(*terms)


def tell_what_was_taken_back(table: Table, before: View, affected_ids: Sequence[str]) -> None:
    """Report each clock whose ticks the amendment has undone, and each action that it has reopened.

    `before` is the table before the amendment. `affected_ids` are the ids of the trackers that the
    roll's earlier result changed.
    """
    for tracker_id in affected_ids:
        was = before.get(Tracker, tracker_id)
        now = table.get(Tracker, tracker_id)
        if isinstance(was, Clock) and isinstance(now, Clock):
            # If the new result ticked the clock in this move, that has been reported already.
            was_ticked_anew = now.revision == table.next_revision
            if not was_ticked_anew:
                _tell_clock_put_back(table, was, now)
        elif isinstance(was, Extended | Contest) and now is not None:
            is_reopened = now.is_open and not was.is_open
            if is_reopened:
                table.say.verdict("It is open again.")


def _tell_clock_put_back(table: Table, was: Clock, now: Clock) -> None:
    # The earlier result had revealed this clock, and undoing that has hidden it again.
    if now.visibility == "hidden" and was.visibility != "hidden":
        table.say.change(f"{was} does not open after all.")
        return
    with table.secretly(secret=now.is_secret):
        table.say.change(f"{now} is back at **{now.figures}**")
