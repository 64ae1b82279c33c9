"""Change a sheet from a command, its form or a button.

The text has been parsed before the move starts. A move gets the result, a `Reading`, and applies it
through an `Edit`, which is a draft of the sheet that `save` stores. "Name", with a capital, is the
line of a sheet that names its character, as in `Name: Vera`. A sheet's `holder` is that character,
whose `member` is its player, or None for an NPC. `table.me` is the actor, who makes the move.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from bot.features.boosts import moves as boosts
from bot.features.boosts.trackers import Boost
from bot.features.characters.moves.changes import Edit, stored_contents
from bot.features.characters.moves.report import quote_skipped, store_question
from bot.features.characters.moves.sheet_owner import (
    may_be_another_character,
    name_in,
    rename_or_refuse,
    sheet_for,
    switch_to_character,
)
from bot.features.characters.reader.sheets import BlankSheet
from bot.features.characters.reader.values import Reading
from bot.features.characters.trackers import OfferedRatings, RenamedInForm
from bot.features.tracks.trackers import nearest_points_that_fit, track_set_of
from bot.table.character import Character, character_in_play
from bot.table.games import trait_key
from bot.table.refusal import Offer, Refusal
from bot.table.rights import acting_as, acting_as_several, require_player
from bot.table.table import Id, Table
from bot.table.text import bold, join_words, split_list
from bot.table.values import short_hash

V = TypeVar("V")

QUESTION_GONE = "That question is settled, or its sheet is gone. See `/character show`."
EXAMPLE = "Type them like `Dexterity 3, Brawl 2`."
MOST_SKIPPED_TEXTS_QUOTED = 5
TRAIT_ID_LENGTH = 8


@dataclass(frozen=True)
class RenameOrNew(Offer):
    """Two buttons that say what a new Name in a sheet's form means."""

    question_id: str
    old_name: str


class SubmittedForm(NamedTuple):
    """A sheet's form as it was `shown` and as the member `typed` it, both raw and parsed."""

    shown_text: str
    typed_text: str
    shown: Reading
    typed: Reading


def refuse_if_empty(reading: Reading, *offers: Offer) -> None:
    """Refuse a reading with no trait, track or detail. `offers` add buttons to the refusal."""
    if not reading.is_empty:
        return
    message = f"I found no traits. {EXAMPLE}"
    if reading.skipped:
        skipped = quote_skipped(reading.skipped[:MOST_SKIPPED_TEXTS_QUOTED])
        message = f"I cannot read {skipped}. {message}"
    raise Refusal(message, *offers)


# The command


def set_traits(
    table: Table, readings: Sequence[Reading], *, remove: str | None, character: str | None
) -> None:
    """Remove the named entries from a sheet and add what was read, for `/character set`."""
    blank_form_button = BlankSheet()
    for reading in readings:
        refuse_if_empty(reading, blank_form_button)
    people = acting_as_several(table, character)
    names_to_remove = split_list(remove or "")
    if not readings and not names_to_remove:
        raise Refusal(f"Name what to `remove`, or give `traits`. {EXAMPLE}")
    if len(people) > 1 and name_in(readings):
        raise Refusal("Several characters cannot take one Name. Leave it out.")

    edits = []
    for who in people:
        # If the text has another character's Name, the actor switches to that character. That is
        # refused if the `character` option says whose sheet is meant.
        sheet = sheet_for(table, who, readings, forbids_switching=character is not None)
        edit = Edit(table, sheet)
        for name in names_to_remove:
            edit.remove_by_name(name)
        for reading in readings:
            edit.add(reading, expand_abbreviations=True)
        edits.append(edit)
    _save_all(table, edits)


def _save_all(table: Table, edits: Sequence[Edit]) -> None:
    """Save the edits. If there are several, report each in one line and show the first sheet."""
    if len(edits) == 1:
        edits[0].save()
        return
    sheets = [edit.sheet for edit in edits]
    characters = [sheet for sheet in sheets if sheet.holder.member]
    npcs = [sheet for sheet in sheets if not sheet.holder.member]
    for group in (characters, npcs):  # They are named apart, since only the GMs hear of NPCs.
        if group:
            voice = table.say_secretly_if_npc(group[0].holder)
            voice.verdict(f"{table.me} updated the sheets of {join_words(group)}.")
    for edit in edits:
        edit.save(quietly=True)
        edit.record_changes(prefix=f"{edit.sheet}: ")
        summary = edit.summary or "as it was"
        table.to_actor.words(f"{edit.sheet}: {summary}.")
    # The sheet's Keep button lets the actor accept ratings that the parser was unsure of. It stores
    # them on every sheet in `band`.
    edits[0].show(band=sheets)


# The form


def submit_form(table: Table, holder_key: str, form: SubmittedForm) -> None:
    """Save a sheet's form. If the actor gave their own character another Name, ask first."""
    refuse_if_empty(form.typed)
    # The actor's character may have no sheet yet, so `among` makes sure that it is found.
    own_character = character_in_play(table, table.me)
    who = acting_as(table, Id(holder_key), among=[own_character])
    sheets = table.held_by(Character, who)
    is_own_sheet = bool(sheets) and who.member == table.me.member
    name = name_in([form.typed])
    if is_own_sheet and may_be_another_character(table, sheets[0], name):
        _ask_about_name(table, sheets[0], name, form)
        return
    # On the actor's own sheet, another character's Name switches the actor to that character.
    sheet = sheet_for(table, who, [form.typed], forbids_switching=not is_own_sheet)
    _apply_form(table, sheet, form)


def _ask_about_name(table: Table, sheet: Character, name: str, form: SubmittedForm) -> None:
    question = RenamedInForm(holder=sheet.holder, shown=form.shown_text, typed=form.typed_text)
    store_question(table, question, f"{table.me} was asked about the name of {sheet}.")
    table.to_actor.verdict(f"Is {bold(name)} a new name for {sheet}, or another character?")
    table.to_actor.words("Nothing is saved until you choose.")
    table.offer(RenameOrNew(question.id, sheet.name), private=True)


def find_name_question(table: Table, question_id: str) -> RenamedInForm:
    question = table.get(RenamedInForm, question_id)
    if question is None or question.is_answered:
        raise Refusal(QUESTION_GONE)
    return question


def answer_about_name(table: Table, question_id: str, form: SubmittedForm, *, is_new: bool) -> None:
    """Save a form whose Name was changed. It makes a new character, or renames the old one."""
    question = find_name_question(table, question_id)
    sheets = table.held_by(Character, question.holder)
    if not sheets or sheets[0].holder.member != table.me.member:
        raise Refusal(QUESTION_GONE)
    table.put(question.but(shown="", typed="", is_answered=True))  # Its texts are needed no more.
    name = name_in([form.typed])
    if is_new:
        sheet = switch_to_character(table, sheets[0], name)
        edit = Edit(table, sheet)
        edit.add(form.typed)  # All of it, since the form showed another character's sheet.
        edit.save()
    else:
        sheet = rename_or_refuse(table, sheets[0], name)
        _apply_form(table, sheet, form)


def _apply_form(table: Table, sheet: Character, form: SubmittedForm) -> None:
    """Apply only what differs from the form as it opened, since play may have gone on meanwhile."""
    shown = form.shown
    typed = form.typed
    edit = Edit(table, sheet)
    for name in _deleted_ratings(form):
        edit.remove_rating(name)
    for label in shown.details:
        if label not in typed.details:
            edit.remove_detail(label)
    for name in shown.specialties:
        # A trait that was mistyped keeps its specialty. One that was deleted has lost it above.
        if name in typed.rated_names and name not in typed.specialties:
            edit.remove_specialty(name)
    differences = replace(
        typed,
        traits=_new_or_changed(typed.traits, since=shown.traits),
        specialties=_new_or_changed(typed.specialties, since=shown.specialties),
        headings=_new_or_changed(typed.headings, since=shown.headings),
        tracks=_changed_tracks(table, sheet, form),
        details=_new_or_changed(typed.details, since=shown.details),
    )
    edit.add(differences)
    edit.save()


def _deleted_ratings(form: SubmittedForm) -> list[str]:
    """List the traits and tracks that the member deleted from the form.

    A name that still appears in text that could not be read was only mistyped, and is kept.
    """
    typed_keys = {trait_key(name) for name in form.typed.rated_names}
    # The parser could not read what is `skipped`, and was unsure of what is `doubtful`.
    unread_texts = [trait_key(text) for text in form.typed.skipped]
    unread_texts += [trait_key(rating.name) for rating in form.typed.doubtful]
    deleted = []
    for name in form.shown.rated_names:
        key = trait_key(name)
        is_mistyped = any(key in text for text in unread_texts)
        if key not in typed_keys and not is_mistyped:
            deleted.append(name)
    return deleted


def _changed_tracks(
    table: Table, sheet: Character, form: SubmittedForm
) -> dict[str, tuple[int, int]]:
    """Return the points and the maximum of each track that the member added or changed.

    If they changed only its maximum, it keeps its present points, which may have been spent since.
    """
    track_set = track_set_of(table, sheet.holder)
    changed = _new_or_changed(form.typed.tracks, since=form.shown.tracks)
    for name, (typed_points, maximum) in changed.items():
        track = track_set.track_named(name)
        if track is None or name not in form.shown.tracks:
            continue
        shown_points, _ = form.shown.tracks[name]
        if typed_points == shown_points:
            points = nearest_points_that_fit(name, track.points, maximum, table.games)
            changed[name] = (points, maximum)
    return changed


def _new_or_changed(values: Mapping[str, V], *, since: Mapping[str, V]) -> dict[str, V]:
    return {name: value for name, value in values.items() if since.get(name) != value}


# The buttons under a sheet that was just changed. Their handlers admit only its player or a GM.


def find_offered_ratings(table: Table, question_id: str) -> OfferedRatings:
    question = table.get(OfferedRatings, question_id)
    if question is None:
        raise Refusal(QUESTION_GONE)
    return question


def keep_ratings(table: Table, question_id: str, ticked: Collection[int]) -> None:
    """Store the ratings that the parser was unsure of, and that were ticked in the Keep form.

    `ticked` has their indexes in the question's `ratings`.
    """
    question = find_offered_ratings(table, question_id)
    reading = _ticked_ratings(question, ticked)
    edits = []
    for sheet_id in question.sheet_ids:
        sheet = table.get(Character, sheet_id)
        if sheet is None:
            continue
        require_player(table, sheet.holder)  # The handler has checked only the first sheet.
        edit = Edit(table, sheet)
        edit.add(reading)
        edits.append(edit)
    if not edits:
        raise Refusal(QUESTION_GONE)
    _save_all(table, edits)


def _ticked_ratings(question: OfferedRatings, ticked: Collection[int]) -> Reading:
    # `keeps_points` is set for a file, which changes a track's maximum but not its present points.
    reading = Reading(keeps_points=question.keeps_points)
    for index, rating in enumerate(question.ratings):
        if index not in ticked:
            continue
        if rating.name in reading.rated_names:
            raise Refusal(f"You ticked {bold(rating.name)} twice. Press **Keep…**, and tick one.")
        if rating.maximum is None:  # With no maximum it is a trait, and otherwise a track.
            reading.traits[rating.name] = rating.value
        else:
            reading.tracks[rating.name] = (rating.value, rating.maximum)
    if reading.is_empty:
        raise Refusal("You ticked nothing, so the sheet is as it was.")
    return reading


def change_rating(table: Table, sheet_id: str, trait_id: str, rating: int) -> None:
    """Give a trait a new rating, for the Raise or Lower button."""
    sheet = table.find(Character, Id(sheet_id))
    name = _find_trait(table, sheet, trait_id)
    edit = Edit(table, sheet)
    edit.add(Reading(traits={name: rating}))
    edit.save()


def boost_rating(table: Table, sheet_id: str, trait_id: str, by: int) -> None:
    """Change a trait temporarily, and leave the sheet as it is, for the Boost button."""
    sheet = table.find(Character, Id(sheet_id))
    name = _find_trait(table, sheet, trait_id)
    boosts.add(table, sheet.holder, [Boost(changes={name: by})])


def trait_id_of(name: str) -> str:
    """Hash the name of a trait or a track, since a button's id has no room for the name."""
    return short_hash(name, TRAIT_ID_LENGTH)


def _find_trait(table: Table, sheet: Character, trait_id: str) -> str:
    for name in stored_contents(table, sheet.holder).rated_names:
        if trait_id_of(name) == trait_id:
            return name
    raise Refusal("That trait is no longer on the sheet.")
