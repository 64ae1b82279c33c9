"""Run a move on a table, and turn what it did into an entry, changes and a reply.

A move is a function that changes the table for one command or button. `table.entry` gathers what it
says for the journal, and `table.reply` what only the reply needs. The *actor*, `table.me`, is a
member, unless `actor.is_timer` marks a timer's move. The *ledger* is bookkeeping that undo ignores.
A *linked* channel is one that plays at the table of another channel.
"""

from collections.abc import Sequence

from bot.table.attendance import EMPTY_ATTENDANCE, OUTSIDE_SCENES
from bot.table.character import (
    GotUp,
    MaybeMember,
    Npc,
    PersonalTracker,
    WentDown,
    is_down,
    is_openly_down,
    namesake_notice,
    npcs_in,
)
from bot.table.journal import Change, Entry
from bot.table.members import Gms, absences
from bot.table.refusal import Refusal
from bot.table.seen import Outdated
from bot.table.state import Ledger, MoveResult, Ping
from bot.table.table import Move, Table
from bot.table.text import join_words
from bot.table.values import Person, members_tagged
from bot.table.view import View
from bot.table.waits import pings_for, pings_for_new_turns, with_timers_updated
from bot.table.working_copy import scene_at


def make_move(table: Table, move: Move, channel: int | None = None) -> MoveResult:
    """Run the move, and return all that it said and changed. Nothing is saved here.

    `channel` is where the move is made, for its entry. A move that only reads needs none.
    """
    try:
        move(table)
        announce_falls(table)
    except Refusal as refusal:
        _complete_refusal(table, refusal)
        raise
    _explain_names(table)
    _end_absence(table)
    return _finish(table, channel)


def rehearse(table: Table, move: Move) -> Table:
    """Make a move that rolls no dice on a copy of the table, and return that copy."""
    trial = table.fresh_copy()
    move(trial)
    announce_falls(trial)
    return trial


def _complete_refusal(table: Table, refusal: Refusal) -> None:
    """Make a refusal describe the table as it was, since the move's changes are thrown away."""
    unchanged = table.fresh_copy()
    if isinstance(refusal, Outdated):
        refusal.seen = unchanged.seen_by(table.audience)
    # Typing a member's name may have made an NPC by mistake, who then took their place in a team.
    # That may be the cause of the refusal, so say so, and offer to turn the NPC into the member.
    npcs = _npcs_who_may_be_members(table, present_in=unchanged)
    if npcs:
        refusal.message += f" {namesake_notice(npcs[0])}"
        refusal.offers += (MaybeMember(npcs[0]),)


def _npcs_who_may_be_members(table: Table, *, present_in: Table) -> list[Person]:
    """List the NPCs who may have been made by mistake, from a name that meant a member.

    The move has flagged the candidates. Keep those who have no sheet (no `Npc` tracker), and who
    take part in something that the actor can see in `present_in`.
    """
    flagged = table.reply.possible_members
    if not flagged:
        return []
    present = npcs_in(present_in.seen_by(table.audience))
    return [npc for npc in flagged if npc.key in present and not table.held_by(Npc, npc)]


def _explain_names(table: Table) -> None:
    """Say how the typed names were read, and offer to turn a mistaken NPC into a member."""
    npcs = _npcs_who_may_be_members(table, present_in=table)
    # The names in a secret move are secret too, so then only the actor is told.
    is_public = bool(table.entry.said) and not table.entry.has_secret_lines
    voice = table.say if is_public else table.to_actor

    for template, names in table.reply.name_explanations.items():
        voice.words(template.format(join_words(names)))
    for npc in npcs:
        notice = table.reply.possible_members[npc]
        if table.has_appeared(npc):
            voice.words(notice)
        else:  # The players have not met this NPC, so no public line may name them.
            table.to_actor.words(notice)
    if npcs:
        is_private = table.entry.has_secret_lines or not table.has_appeared(npcs[0])
        table.offer(MaybeMember(npcs[0]), private=is_private)


def _end_absence(table: Table) -> None:
    """End the actor's absence, if they have played in public."""
    away = absences(table).get(table.me.member)
    if away is None:
        return
    was_away_before_move = away.id in table.state.trackers  # If not, this move marked them away.
    # A move that cannot be undone is not play. Examples are an undo, or appointing a GM.
    is_play = table.entry.is_undoable
    if not was_away_before_move or not is_play:
        return
    if any(not said.line.secret for said in table.entry.said):
        table.remove(away)
        table.say.words(f"{table.me} is back.")


def _finish(table: Table, channel: int | None) -> MoveResult:
    """Write the journal entry if the move said anything, and work out the timers and pings."""
    audience = table.audience
    ledger = table.state.ledger
    entry = None
    if table.entry.said:
        is_by_gm = audience.gm and not table.actor.is_timer
        if is_by_gm:
            _mark_actor_as_last_active_gm(table)
        entry, ledger = _journal_entry(table, channel)
        ledger = _pass_on_gm_notice(table, ledger, is_by_gm=is_by_gm)

    changes = table.changes
    assert entry or not changes, "a move that changes something says so"
    ledger = with_timers_updated(table, ledger, changes, has_entry=entry is not None)
    pings = _pings(table, ledger, changes)

    reply = table.reply
    # The `transcript` is what the move `said`, followed by any notes that the actor typed.
    return MoveResult(
        before=table.state,
        after=table.state._replace(ledger=ledger, trackers=table.trackers),
        audience=audience,
        entry=entry,
        changes=changes,
        said=tuple(said for said in table.entry.transcript if said.in_reply),
        said_to_actor=tuple(reply.said_to_actor),
        offers=tuple(reply.offers),
        shown=reply.shown,
        shown_privately=reply.shown_privately,
        view=View(table.trackers, table.games, table.scene, ledger.attendances),
        pings=pings,
        is_new_message=reply.is_new_message or bool(pings),
    )


def _mark_actor_as_last_active_gm(table: Table) -> None:
    """Record which GM acted last, since that is the GM who gets the pings."""
    if table.gms.last_active != table.me:
        gms = table.stored_or(Gms())
        table.put(gms.but(last_active=table.me))


def _pass_on_gm_notice(table: Table, ledger: Ledger, *, is_by_gm: bool) -> Ledger:
    """Give a GM the notice that an earlier move left, and keep any that this move leaves."""
    if ledger.notices_for_gm and is_by_gm:
        table.to_actor.words(ledger.notices_for_gm)
        ledger = ledger.but(notices_for_gm="")
    if table.entry.notice_for_next_gm:
        ledger = ledger.with_notice_for_gm(table.entry.notice_for_next_gm)
    return ledger


def _journal_entry(table: Table, channel: int | None) -> tuple[Entry, Ledger]:
    """Return the move's entry, and the ledger that has counted it."""
    ledger = table.state.ledger
    scene = _scene_of_entry(table)
    linked_channel = None if scene else table.state.linked_channel
    # A scene or a linked channel numbers its own entries, so that other channels see no gaps.
    numbered_in = scene or linked_channel
    if numbered_in:
        ledger = ledger.with_scene_log(numbered_in, home=table.state.place.home)
    if channel in ledger.refusing_channels and not table.actor.is_timer:
        # Discord had refused a timed message here. Now that someone plays here, try again.
        still_refusing = tuple(other for other in ledger.refusing_channels if other != channel)
        ledger = ledger.but(refusing_channels=still_refusing)

    is_secret = all(said.line.secret for said in table.entry.transcript)
    ledger, label = ledger.count_entry(secret=is_secret, scene=numbered_in)
    entry = table.entry.to_entry(
        label=label,
        at=table.now,
        actor=table.me,
        channel=channel,
        scene=scene,
        linked=linked_channel,
    )
    if table.entry.counts_as_play and not table.actor.is_timer:
        ledger = ledger.with_on_roster(table.me, has_gm_role=table.has_gm_role)
        ledger = _with_attendance(table, ledger, entry)
    return entry, ledger


def _scene_of_entry(table: Table) -> int | None:
    """Return the scene that the move belongs to, which may be one that it started or ended."""
    scene_before = scene_at(table.state, table.state.trackers)
    scene_after = table.scene
    place = table.state.place
    for channel in (place.channel, place.home):  # A public thread's `home` is its parent channel.
        if channel in (scene_before, scene_after):
            return channel
    return None


def _with_attendance(table: Table, ledger: Ledger, entry: Entry) -> Ledger:
    """Add to this place's attendance: who played, whom they named, and which game it was."""
    member = table.me.member
    assert member
    attendances = dict(ledger.attendances)

    scene_key = entry.scene or OUTSIDE_SCENES
    in_scene = attendances.get(scene_key, EMPTY_ATTENDANCE)
    in_scene = in_scene.with_player(member)
    in_scene = in_scene.with_named(_members_brought_into_play(entry))
    in_scene = in_scene.with_npcs(table.entry.revealed_npcs)
    attendances[scene_key] = in_scene

    # A linked channel has an attendance of its own, besides `OUTSIDE_SCENES`, which was updated
    # above. Anywhere else, `channel_key` equals `scene_key`, so this adds to the same attendance.
    channel_key = entry.linked_channel or scene_key
    in_channel = attendances.get(channel_key, EMPTY_ATTENDANCE)
    in_channel = in_channel.with_player(member)
    is_private_thread = table.actor.is_in_private_thread
    if in_channel.is_private_thread != is_private_thread:  # Most moves need no new copy.
        in_channel = in_channel.but(is_private_thread=is_private_thread)
    has_public_dice = any(not throw.secret for throw in entry.throws)
    if table.entry.game and has_public_dice:
        in_channel = in_channel.but(game=table.entry.game)
    attendances[channel_key] = in_channel
    return ledger.but(attendances=attendances)


def _members_brought_into_play(entry: Entry) -> list[Person]:
    """List the members whom the entry names in public."""
    if not entry.is_undoable:  # Appointing a GM or nudging a player brings nobody into play.
        return []
    members = []
    for line in entry.lines:
        if not line.secret:
            members += members_tagged(line.text)
    return members


def _pings(table: Table, ledger: Ledger, changes: Sequence[Change]) -> tuple[Ping, ...]:
    """Choose whom to ping: those whose turn has begun, and those whom the move asked to ping."""
    requests = []
    if table.reply.pings_new_turns:
        requests += pings_for_new_turns(table, changes)
    requests += table.reply.pings
    if not requests:
        return ()

    pings = pings_for(table, requests, table.gms, actor=table.me.member)
    attendance = ledger.attendances.get(table.attendance_key, EMPTY_ATTENDANCE)
    if attendance.is_private_thread:  # A ping would add an outsider to the thread.
        return tuple(ping for ping in pings if ping.member in attendance.played)
    return pings


def announce_falls(table: Table) -> None:
    """Announce each character who has fallen (become unable to act) or got up in this move."""
    # This skips an undo, which cannot itself be undone. An undo restores the fight along with the
    # wounds, so announcing a fall would change the fight a second time.
    if not table.entry.is_undoable:
        return
    before = View(table.state.trackers, table.games, table.scene)
    # In a public move, only a fall that the players can know of counts.
    counts_as_down = is_down if table.is_speaking_secretly else is_openly_down
    for who in _changed_characters(table):
        was_down = counts_as_down(before, who)
        is_unchanged = counts_as_down(table, who) == was_down
        if is_unchanged or who.key in table.entry.falls_announced:
            continue
        table.entry.falls_announced.add(who.key)
        if was_down:
            _announce_rise(table, who, before)
        else:
            _announce_fall(table, who)


def _changed_characters(table: Table) -> list[Person]:
    """List those whose personal trackers the move has changed, and who are still at the table."""
    holders = {}
    for change in table.changes:
        tracker = change.after or change.before
        if isinstance(tracker, PersonalTracker) and tracker.holder:
            holders[tracker.holder.key] = tracker.holder
    return [who for who in holders.values() if who.key not in table.departed]


def _announce_fall(table: Table, who: Person) -> None:
    """Say that someone falls, if the players have met them, and let a fight react."""
    if table.has_appeared(who):
        table.say.verdict(f"{who} falls.")
    if is_openly_down(table, who):  # Otherwise the fight would give a secret roll away.
        table.fire_event(WentDown(who))


def _announce_rise(table: Table, who: Person, before: View) -> None:
    """Say that someone is up, if the players here knew of their fall, and let a fight react."""
    old_trackers = before.held_by(PersonalTracker, who)
    was_seen_down = any(tracker.is_known_down_in(table.scene) for tracker in old_trackers)
    if was_seen_down and table.has_appeared(who):
        table.say.verdict(f"{who} is up again.")
    table.fire_event(GotUp(who))
