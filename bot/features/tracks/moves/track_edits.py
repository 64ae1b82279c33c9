"""Show, make, change and remove tracks, for `/track` and its buttons.

A track is a pool of points, such as Blood 7/10. A set of tracks with no holder is the crew's,
which the whole table shares. What is said inside `table.on_sheet_of(who)` is only for that
character's player and the GMs, and what is said inside `table.secretly(True)` is only for the GMs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.tracks.moves.lookup import (
    find_track,
    new_track_within_limit,
    save_track,
    save_track_set,
    sheet_of,
)
from bot.features.tracks.trackers import Track, TrackSet, track_set_of
from bot.table.character import MAX_RATING, MAX_TRAITS
from bot.table.games import trait_key
from bot.table.people import find_people
from bot.table.refusal import Refusal
from bot.table.rights import acting_as_several, require_sheet_reader, say_entered_by
from bot.table.seen import Outdated
from bot.table.table import Id, Table
from bot.table.text import bold, escape, join_words, quote, read_name
from bot.table.typed import suggest
from bot.table.values import Person

MAX_PEOPLE_SHOWN = 10  # Each gets a card.


class TrackEdit(NamedTuple):
    """What to do with the track of that name. An edit with only a name shows the track."""

    name: str
    by: int | None = None
    """Points to gain or, if negative, to spend."""
    to: int | None = None
    """The points that it is to have."""
    maximum: int | None = None
    """Its new maximum."""
    remove: bool = False

    @property
    def has_numbers(self) -> bool:
        return self.by is not None or self.to is not None or self.maximum is not None

    @property
    def has_only_name(self) -> bool:
        return not self.has_numbers and not self.remove

    @property
    def is_sheet_edit(self) -> bool:
        """Whether it makes, resizes or removes the track, rather than spending from it."""
        return self.remove or self.maximum is not None


def show(table: Table, character: str | None, *, crew: bool) -> None:
    """Show the crew's tracks to all, and a character's only to an actor who may read them.

    With neither `character` nor `crew`, show the actor's own and the crew's.
    """
    people = []
    if not crew:
        people = find_people(table, character or "me", MAX_PEOPLE_SHOWN)
    for who in people:
        require_sheet_reader(table, who)

    track_sets = []
    for who in people:
        track_sets.extend(table.seen.held_by(TrackSet, who))
    if crew or not character:
        track_sets.extend(table.seen.held_by(TrackSet, holder=None))
    if not track_sets:
        raise _nothing_to_show(people)

    for track_set in track_sets:
        _show_card(table, track_set)


def _nothing_to_show(people: Sequence[Person]) -> Refusal:
    subject = join_words(people) or "The crew"
    verb = "have" if len(people) > 1 else "has"
    return Refusal(
        f"{subject} {verb} no tracks that you can see. Make one like `/track name:Blood max:10`."
    )


def _show_card(table: Table, track_set: TrackSet) -> None:
    is_public = track_set.holder is None or table.is_sheet_public(track_set.holder)
    table.show(track_set, private=not is_public)


def change(
    table: Table, edit: TrackEdit, character: str | None, *, crew: bool, note: str | None
) -> None:
    """Make, change, remove or show the named track of characters or the crew, for `/track`."""
    edit = edit._replace(name=read_name(edit.name))
    if crew and character is not None:
        raise Refusal("A track is a `character`'s or the `crew`'s. Give only one.")
    has_by_and_to = edit.by is not None and edit.to is not None
    if has_by_and_to or (edit.remove and edit.has_numbers):
        raise Refusal("Give only one of `by`, `to` and `remove`.")

    people = []
    if not crew:
        people = acting_as_several(table, character)
    if len(people) > 1:
        _change_several(table, people, edit, note)
        return

    holder = people[0] if people else None  # None stands for the crew.
    track_set = track_set_of(table, holder)
    crew_track_set = track_set_of(table, who=None)
    # A track that the actor lacks may be the crew's, unless they name a character or give a `max`.
    may_mean_crew = edit.maximum is None and character is None
    if may_mean_crew and not find_track(table, track_set, edit.name):
        if find_track(table, crew_track_set, edit.name):
            track_set = crew_track_set

    if edit.has_only_name and find_track(table, track_set, edit.name):
        _show_card(table, track_set)
    else:
        _change_one(table, track_set, edit, note)


def _change_one(table: Table, track_set: TrackSet, edit: TrackEdit, note: str | None) -> None:
    """Apply the edit and say so. The details of an edit to a player's sheet are not public."""
    who = track_set.holder
    if who:
        owner_name = str(who)
    else:
        owner_name = f"The crew ({table.me})"

    if who and who.member and edit.is_sheet_edit:  # An NPC has no `member`.
        if who == table.me:
            table.say.verdict(f"{table.me} updated their tracks.")
        else:
            table.say.verdict(f"{table.me} updated the tracks of {who}.")
        with table.on_sheet_of(who):
            # This must be inside the block, or the track's points would be marked as public.
            description = _apply(table, track_set, edit)
            table.say.words(f"{owner_name}: {description}")
            table.note(note)
    else:
        description = _apply(table, track_set, edit)
        with table.secretly(track_set.is_secret):
            table.say.verdict(f"{owner_name}: {description}")
            table.note(note)
        if who:  # This line, unlike "updated the tracks of", does not name a GM who stood in.
            say_entered_by(table, who)


def _change_several(
    table: Table, people: Sequence[Person], edit: TrackEdit, note: str | None
) -> None:
    """Apply the edit to each character, and report any refusals. Refuse if all are refused."""
    if edit.has_only_name:
        raise Refusal("Give `by`, `to` or `max` for several at once. With no `name`, I show them.")

    refusals = []
    for who in people:
        try:
            _change_one_of_several(table, who, edit)
        except Refusal as refusal:
            refusals.append(refusal)
            with table.on_sheet_of(who):
                table.say.words(f"No change: {refusal}")
    if len(refusals) == len(people):
        raise refusals[0]

    are_all_npcs = not any(who.member for who in people)
    with table.secretly(are_all_npcs):  # An NPC's tracks are secret, so players are told nothing.
        if edit.is_sheet_edit:
            table.say.verdict(f"{table.me} updated the tracks of several characters.")
        else:
            table.say.verdict(f"{table.me} changes {bold(edit.name)}.")
        # An edit to a sheet is private, and so is a note about it.
        with table.secretly(edit.is_sheet_edit, reader=table.me.member):
            table.note(note)


def _change_one_of_several(table: Table, who: Person, edit: TrackEdit) -> None:
    track_set = track_set_of(table, who)
    if edit.is_sheet_edit:
        with table.on_sheet_of(who):  # `_apply` is inside, or it would mark the points as public.
            description = _apply(table, track_set, edit)
            table.say.change(f"{who}: {description}")
    else:
        description = _apply(table, track_set, edit)
        table.say_secretly_if_npc(who).change(f"{who}: {description}")


def _apply(table: Table, track_set: TrackSet, edit: TrackEdit) -> str:
    """Store the edit, and return a description of it. If this refuses, nothing has changed."""
    # "Blo" usually finds Blood. With a `max`, it is the name of a new track instead.
    may_name_new_track = edit.maximum is not None
    before = find_track(table, track_set, edit.name, exactly=may_name_new_track)
    if edit.remove:
        if before is None:
            raise _no_such_track(track_set, edit.name)
        return _remove(table, track_set, before)

    track = before
    if track is None:
        track = new_track_within_limit(table, track_set, edit.name, edit.maximum)
    if track is None:  # No `max` was given, and a track of that name has no usual one.
        raise _no_such_track(track_set, edit.name)

    after, limit_text = _edited_track(table, track_set, track, edit)
    if after == before:
        raise Refusal(
            f"{track_set.owner_name} stays at {bold(after.name)} {after.figures}{limit_text}."
        )
    save_track(table, track_set, after)

    if before is None:
        return f"{escape(after.name)} **{after.figures}**{limit_text}, a new track"
    return f"{escape(after.name)} {before.figures} → **{after.figures}**{limit_text}"


def _no_such_track(track_set: TrackSet, typed: str) -> Refusal:
    names = [track.name for track in track_set.tracks]
    did_you_mean = suggest(typed, names)
    if did_you_mean:
        advice = did_you_mean
    elif names:
        advice = f" There is {join_words(map(bold, names))}. Give `max` to make it."
    else:
        advice = " Give `max` to make it."
    return Refusal(f"{track_set.owner_name} has no track called {quote(typed)}.{advice}")


def _edited_track(
    table: Table, track_set: TrackSet, before: Track, edit: TrackEdit
) -> tuple[Track, str]:
    """Return the track after the edit, and the words to add if it stopped at empty or full."""
    # First apply `max` and `to`, and then `by`. `with_points` stops at 0 and at the maximum, except
    # that a game may let a track such as Rage go higher.
    track = before.but(maximum=edit.maximum or before.maximum)
    if edit.to is None:
        # This cuts the points down to the maximum, if that was lowered.
        track = track.with_points(before.points, table.games)
    else:
        track = track.with_points(edit.to, table.games)
        if track.points != edit.to:
            raise Refusal(
                f"{bold(track.name)} holds at most {track.points}. Give `max` to raise that."
            )

    # A blind roll, which only the GMs saw, may have changed the track. Check a player's spending
    # against the points that they know of, or a refusal would give the roll away.
    known_track = track
    if before.blind_roll_mark and edit.to is None and not table.is_gm:
        known_track = track.with_points(before.blind_roll_mark.known_points, table.games)
    by = edit.by or 0
    is_overspent = known_track.points + by < 0
    if is_overspent and not track.is_hit_points:  # Damage may exceed the hit points that are left.
        raise Refusal(
            f"{track_set.owner_name} has {bold(track.name)} {known_track.figures}, "
            f"and cannot spend {-by}. `to:0` empties it."
        )

    wanted_points = track.points + by
    after = track.with_points(wanted_points, table.games)
    if after.points == wanted_points:
        return after, ""
    if wanted_points < 0:
        return after, ", and can go no lower"
    return after, ", its maximum"


def _remove(table: Table, track_set: TrackSet, track: Track) -> str:
    """Remove a track, and return a description of that.

    A track that is also a rating, such as Willpower, goes back on the sheet if it fits there.
    """
    if track_set.holder is None:
        # At a table that never had a GM, this makes the actor the first.
        table.require_or_become_gm("remove a track of the crew")
    other_tracks = tuple(other for other in track_set.tracks if other != track)
    save_track_set(table, track_set.but(tracks=other_tracks))
    description = f"the track {bold(track.name)} {track.figures} is removed."

    sheet = sheet_of(table, track_set)
    is_rating = trait_key(track.name) in table.games.rated_tracks
    if sheet is None or not is_rating:
        return description
    if track.maximum > MAX_RATING or len(sheet.traits) >= MAX_TRAITS:
        return description
    table.put(sheet.but(traits=sheet.traits | {track.name: track.maximum}))
    return f"{description} Its rating of {track.maximum} stays on the sheet."


def step(table: Table, track_set_id: str, track_id: str, by: int, *, on_private_card: bool) -> None:
    """Change a track by one point, for its −1 or +1 button.

    Usually the change is posted as a new message, which carries the buttons. A public message
    cannot carry the buttons of private tracks. So if the press was on a private card and the
    change is public, the private card is updated instead.
    """
    track_set = table.find(TrackSet, Id(track_set_id))
    track = next((track for track in track_set.tracks if track.id == track_id), None)
    if track is None:
        raise Outdated("That track has been removed.", track_set, table.seen)
    _change_one(table, track_set, TrackEdit(track.name, by=by), note=None)
    if on_private_card and not track_set.is_secret:
        table.to_actor.verdict(track_set.title)
        table.show(track_set, private=True)
    else:
        table.show_buttons(track_set)
        table.reply.send_as_new_message()
