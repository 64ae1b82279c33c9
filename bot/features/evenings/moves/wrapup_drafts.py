"""Draft a wrap-up, the GM's public summary of an evening, and publish it.

It is written from a digest, whose `stretch` sums up the recent journal entries and whose `news`
lists what they changed. A wrap-up *pays* a player when it changes one of their tracks, such as XP.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from operator import attrgetter

from bot.features.evenings.digest import Digest, news_rows
from bot.features.evenings.moves import track_changes
from bot.features.evenings.stretch import is_newsworthy
from bot.features.evenings.trackers import (
    MAX_CHANGES_LENGTH,
    MAX_CHARACTER_KEYS,
    MAX_LINES,
    WrapUp,
    WrapUpDraft,
    empty_wrap_up,
    last_wrap_up,
)
from bot.table.character import PersonalTracker
from bot.table.move import rehearse
from bot.table.people import players_in_play
from bot.table.refusal import Offer, Refusal
from bot.table.scenes import Scene
from bot.table.table import Table
from bot.table.text import MAX_NOTE, clean, count, join_words
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS, Line, Person, fingerprint

MAX_NEWS_SHOWN = 14
MAX_ONGOING_SHOWN = 4
SAME_EVENING = timedelta(hours=18)
"""A draft warns of any other wrap-up that has paid the same players within this time."""


@dataclass(frozen=True)
class Publishing(Offer):
    """The offer to publish a draft. Its `fingerprint` is a hash of all that the draft showed."""

    draft_id: str
    fingerprint: str


def make_draft(table: Table, digest: Digest, changes: str | None, note: str | None) -> None:
    """Store a draft and show it to the GM alone, with Publish, for `/wrapup`."""
    table.require_or_become_gm("wrap up")
    changes = clean(changes or "")
    note = clean(note or "")
    if len(changes) > MAX_CHANGES_LENGTH or len(note) > MAX_NOTE:
        raise Refusal(f"`changes` holds {MAX_CHANGES_LENGTH} characters, and `note` {MAX_NOTE}.")

    draft = WrapUpDraft(changes=changes, note=Line(text=note, member=table.me.member))
    _show_draft(table, digest, draft, "Your wrap-up, as the table would see it.")
    table.put(draft)
    # A GM who types `/undo` next means a mistake that the draft showed, not the draft itself.
    table.entry.forbid_undo()
    with table.secretly():
        table.to_history.verdict(f"{table.me} drafted a wrap-up.")


def _show_draft(table: Table, digest: Digest, draft: WrapUpDraft, headline: str) -> None:
    """Show the GM, under `headline`, all that the wrap-up would say, and offer to publish it."""
    rehearsal = _rehearse_wrap_up(table, digest, draft)
    table.to_actor.verdict(headline)
    for said in rehearsal.entry.transcript:
        line = said.line
        if line.secret:
            line = line.but(text=f"Not for the table: {line.text}")
        if line.part == "verdict":  # A verdict is a headline, and this card has one already.
            line = line.but(part="words")
        table.to_actor.repeat(line)

    if draft.changes:
        _warn_if_paid_elsewhere(table)
    table.offer(Publishing(draft.id, _fingerprint(rehearsal, digest)), private=True)


def _rehearse_wrap_up(table: Table, digest: Digest, draft: WrapUpDraft) -> Table:
    """Wrap up on a copy of the table, and return that copy."""
    return rehearse(table, partial(_wrap_up, digest=digest, draft=draft))


def _fingerprint(rehearsal: Table, digest: Digest) -> str:
    """Hash what a rehearsed wrap-up reports and changes, so that Publish can spot a stale draft."""
    stretch = digest.stretch
    trackers_in_news = [news.tracker for news in digest.news]
    trackers_in_news.sort(key=attrgetter("id"))
    rolls = (stretch.best_roll, stretch.worst_roll)
    ongoing = _ongoing_trackers(rehearsal, digest)
    player_keys = [who.key for who in players_in_play(rehearsal)]
    # Leave out the stored wrap-up itself, whose time differs in every rehearsal.
    changes = [
        change for change in rehearsal.changes if not isinstance(change.before_or_after, WrapUp)
    ]
    return fingerprint(stretch.start, trackers_in_news, rolls, ongoing, player_keys, changes)


def _warn_if_paid_elsewhere(table: Table) -> None:
    """Tell the GM of each recent wrap-up in another channel that paid any of these players."""
    players = players_in_play(table)
    slot_here = empty_wrap_up(table).slot  # Each scene or channel has one slot for its wrap-up.
    for wrap_up in table.all(WrapUp):
        paid_players = [who for who in players if who.key in wrap_up.changed_character_keys]
        if not paid_players:
            continue
        is_elsewhere = wrap_up.slot != slot_here
        is_recent = table.now - wrap_up.at < SAME_EVENING
        if is_elsewhere and is_recent:
            channel = _channel_of(table, wrap_up)
            table.to_actor.words(
                f"**Take care:** the wrap-up in <#{channel}> has just paid "
                f"{join_words(paid_players)}."
            )


def _channel_of(table: Table, wrap_up: WrapUp) -> int:
    """Return the id of the channel where it was made: a scene, a linked channel or the table's."""
    if wrap_up.of_scene:
        return wrap_up.of_scene
    if wrap_up.of_linked:
        return wrap_up.of_linked
    return table.state.id  # A table's id is that of its own channel.


def publish(table: Table, digest: Digest, draft_id: str, draft_fingerprint: str) -> None:
    """Post a wrap-up and make its changes.

    If it would differ from the draft that the GM saw, show a new draft instead.
    """
    table.entry.leave_undo_to_gms()
    draft = table.get(WrapUpDraft, draft_id)
    if draft is None or draft.scene != table.scene:
        raise Refusal("That draft is no longer here. Make a new one with `/wrapup`.")
    if draft.is_published:
        raise Refusal("That wrap-up has been published already.")
    if digest.revision != table.state.ledger.revision:  # The digest might lack the latest move.
        raise Refusal("Someone played at that very moment. Press **Publish** again.")

    rehearsal = _rehearse_wrap_up(table, digest, draft)
    if _fingerprint(rehearsal, digest) != draft_fingerprint:
        _show_draft(table, digest, draft, "That draft is out of date. This is the new one.")
        return
    _wrap_up(table, digest, draft)
    table.put(draft.but(is_published=True))
    table.reply.send_as_new_message()


def _wrap_up(table: Table, digest: Digest, draft: WrapUpDraft) -> None:
    """Post the summary, change the players' tracks, and store the summary for `/recap`."""
    grants = track_changes.read_grants(draft.changes)  # Such as `XP +3, Blood -1`.
    note = draft.note.text if draft.note else ""
    since_when = digest.span_text  # Such as "since the last wrap-up".
    if not digest.stretch.entry_count and not grants and not note:
        raise Refusal(f"Nothing has happened here {since_when}.")

    change_count = "no changes"
    if digest.news:
        change_count = count(len(digest.news), "change")
    table.say.verdict(f"**Wrap-up**: {change_count} {since_when}")
    table.note(note)
    for row in news_rows(digest.news, MAX_NEWS_SHOWN):
        table.say.change(row)
    table.say.change(_rolls_section(digest))
    table.say.change(_still_open_section(table, digest))

    paid_players = track_changes.apply_grants(table, grants)
    _remove_wrap_ups_of_ended_scenes(table)
    _store_wrap_up(table, paid_players)


def _remove_wrap_ups_of_ended_scenes(table: Table) -> None:
    channels_with_scenes = {scene.scene for scene in table.in_any_scene(Scene)}
    for wrap_up in table.all(WrapUp):
        if wrap_up.of_scene is not None and wrap_up.of_scene not in channels_with_scenes:
            table.remove(wrap_up)


def _store_wrap_up(table: Table, paid_players: Sequence[Person]) -> None:
    """Keep what this move has said in public, in place of the last wrap-up here."""
    wrap_up = last_wrap_up(table)
    if wrap_up is None:
        wrap_up = empty_wrap_up(table)
    public_lines = [said.line for said in table.entry.transcript if not said.line.secret]
    lines = tuple(public_lines[:MAX_LINES])

    paid_keys = [who.key for who in paid_players]
    if table.now - wrap_up.at < SAME_EVENING:  # Another scene must still be warned of those too.
        paid_keys += [key for key in wrap_up.changed_character_keys if key not in paid_keys]
    kept_keys = tuple(paid_keys[:MAX_CHARACTER_KEYS])
    table.put(wrap_up.but(at=table.now, lines=lines, changed_character_keys=kept_keys))


def _rolls_section(digest: Digest) -> str:
    stretch = digest.stretch
    section = ""
    if stretch.best_roll:
        section += f"\n__Luckiest roll__ {stretch.best_roll.verdict}"
    if stretch.worst_roll:
        section += f"\n__Unluckiest roll__ {stretch.worst_roll.verdict}"
    return section


def _still_open_section(table: Table, digest: Digest) -> str:
    """List the ongoing trackers that the news has not shown already."""
    view = table.seen_by(PLAYERS)
    ids_in_news = {news.tracker.id for news in digest.news[:MAX_NEWS_SHOWN]}
    rows = []
    for tracker in _ongoing_trackers(table, digest):
        summary = tracker.summary(view)
        if summary and tracker.id not in ids_in_news:
            rows.append(f"- {summary}")
    if not rows:
        return ""

    left_out = len(rows) - MAX_ONGOING_SHOWN
    if left_out > 0:
        rows = rows[:MAX_ONGOING_SHOWN]
        rows.append(f"- and {left_out} more on `/board`")
    return "\n__Still open__\n" + "\n".join(rows)


def _ongoing_trackers(table: Table, digest: Digest) -> list[Tracker]:
    """List the ongoing trackers that the players know of.

    Those that wait for someone come first. An action that nobody has changed since the digest's
    start comes last, even if it waits.
    """
    changed_ids = digest.stretch.trackers_before.keys()  # Only changed trackers are in it.

    def sort_key(tracker: Tracker) -> tuple[bool, bool]:
        has_changed_lately = tracker.id in changed_ids
        is_abandoned = tracker.board_section == "Actions" and not has_changed_lately
        waits_for_nobody = not tracker.waits()
        return is_abandoned, waits_for_nobody

    known_trackers = table.seen_by(PLAYERS).listed(Tracker)
    ongoing = [tracker for tracker in known_trackers if _is_ongoing(tracker)]
    return sorted(ongoing, key=sort_key)


def _is_ongoing(tracker: Tracker) -> bool:
    """Whether it waits for someone, or is an unfinished thing with a name, such as a clock.

    A `PersonalTracker`, such as a character's condition, counts only if it waits for someone.
    """
    if tracker.waits():
        return True
    if tracker.is_finished or isinstance(tracker, PersonalTracker):
        return False
    return bool(tracker.name) and is_newsworthy(type(tracker))
