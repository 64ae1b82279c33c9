"""Say what `/clock edit` changed, without telling the players any secret."""

from bot.features.clocks.trackers import Clock
from bot.table.seen import Seen
from bot.table.table import Table
from bot.table.text import escape, join_with_dots
from bot.table.values import PLAYERS, Audience


def report_edit(table: Table, before: Clock, after: Clock) -> None:
    """Tell players what changed in their view of the clock. A GM who edits also hears the rest."""
    for_players = _describe_edit(table, before, after, PLAYERS)
    for_gms = _describe_edit(table, before, after, Audience(gm=True))
    if for_players:
        table.say.verdict(for_players)
    if for_gms != for_players and table.is_gm:  # The editor may be a player who owns the clock.
        table.to_gms.verdict(for_gms)
    has_said_something = bool(table.entry.said)
    if has_said_something:
        return
    # Neither description shows this edit, but the reply still needs a line.
    if before.sealed_text != after.sealed_text:  # It is kept secret until the clock fills.
        table.to_gms.verdict(f"{table.me} changed the sealed text of {after}.")
    else:
        table.to_gms.verdict(f"{table.me} edited {after}.")


def _describe_edit(table: Table, before: Clock, after: Clock, audience: Audience) -> str:
    """Write one line on the edit, or nothing if the audience can see no change."""
    old = before.seen_by(audience)
    new = after.seen_by(audience)
    if new is None:
        return ""
    if old is None:
        return f"{table.me} revealed the clock {new} {new.figures}"
    changes = _changed_settings(old, new, table.seen_by(audience))
    if old.name != new.name or old.figures != new.figures:
        return join_with_dots(
            f"{table.me} edited {old} {old.figures} → {new} {new.figures}", *changes
        )
    if changes:
        return f"{table.me} edited {new} {new.figures}: {join_with_dots(*changes)}"
    return ""


def _changed_settings(old: Clock, new: Clock, view: Seen) -> list[str]:
    """List a short phrase for each change, other than to the name and to figures such as 3/6."""
    # Labels are phrases such as "full", "shared" or "every 3d".
    old_labels = old.status_labels(view)
    new_labels = new.status_labels(view)
    changes = [label for label in new_labels if label not in old_labels]
    # A clock is masked if its progress is secret from this audience. It is then always grey.
    if old.colour != new.colour and not new.is_masked:
        changes.append(new.colour)
    if old.group != new.group:
        group = escape(new.group) or "no group"
        changes.append(f"in {group}")
    if old.is_secret and not new.is_secret:
        changes.append("now open")
    if old.has_race_ended and not new.has_race_ended:  # The end of a race stops both its clocks.
        changes.append("no longer stopped")

    # Only a setting is reported as removed, and not a state such as "hidden", "stopped" or "full".
    setting_labels = _labels_of_settings(old, view)
    lost_labels = [label for label in old_labels if label not in new_labels]
    removed_settings = [label for label in lost_labels if label in setting_labels]
    if removed_settings:
        changes.append("removed: " + ", ".join(removed_settings))
    return changes


def _labels_of_settings(clock: Clock, view: Seen) -> list[str]:
    """List the labels that the clock would have if it were open, empty and had no race result."""
    without_states = clock.but(visibility="open", filled=0, race_result="")
    return without_states.status_labels(view)
