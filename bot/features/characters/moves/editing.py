"""Change a sheet from a command, its form or a button."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.features.boosts import moves as boosts
from bot.features.boosts.trackers import Boost
from bot.features.characters.moves.changes import Edit, contents
from bot.features.characters.moves.playing import create, rename
from bot.features.characters.moves.telling import listed_skips
from bot.features.characters.reading.values import Reading
from bot.features.characters.vocabulary import NAME_LABELS
from bot.table.character import Character, Npc, in_play
from bot.table.games import trait_key
from bot.table.people import known, playing
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import MAX_NAME, fold, split_list
from bot.table.values import Person, short_hash

EXAMPLE = "Type them like `Dexterity 3, Brawl 2`."


def set_traits(
    table: Table, given: Sequence[Reading], remove: str | None, character: str | None
) -> None:
    """Remove the named entries from a sheet and add what was read, for `/character set`."""
    for reading in given:
        require_something(reading)
    who = playing(table, character)
    names = split_list(remove or "")
    if not given and not names:
        raise Refusal(f"Name what to `remove`, or give `traits`. {EXAMPLE}")
    edit = Edit(table, _sheet_for(table, who, given))
    for name in names:
        edit.remove_by_name(name)
    for reading in given:
        edit.add(reading, shortened=True)
    edit.save()


def replace_shown(table: Table, whose: str, shown: Reading, typed: Reading) -> None:
    """Save a sheet's submitted form.

    Only what differs from the form as it opened is applied, since play may have gone on meanwhile.
    """
    require_something(typed)
    edit = Edit(
        table, _sheet_for(table, playing(table, Id(whose), [in_play(table, table.me)]), [typed])
    )
    rated = {trait_key(name) for name in (*typed.traits, *typed.tracks)}
    for name in (*shown.traits, *shown.tracks):
        is_misspelt = any(trait_key(name) in trait_key(skipped) for skipped in typed.skipped)
        if trait_key(name) not in rated and not is_misspelt:
            edit.remove_rating(name)
    for label in shown.details.keys() - typed.details.keys():
        edit.remove_detail(label)
    for name in shown.specialties.keys() - typed.specialties.keys():
        edit.remove_specialty(name)
    parts = ("traits", "specialties", "headings", "tracks", "details")
    edit.add(replace(typed, **{x: _unlike(getattr(typed, x), getattr(shown, x)) for x in parts}))
    edit.save()


def _unlike(new: Mapping[str, object], old: Mapping[str, object]) -> Any:
    return {name: value for name, value in new.items() if old.get(name) != value}


def require_something(reading: Reading) -> None:
    """Refuse a reading that has no trait, track or detail."""
    if reading.is_empty:
        unread = f"I cannot read {listed_skips(reading.skipped[:5])}. " if reading.skipped else ""
        raise Refusal(f"{unread}I found no traits. {EXAMPLE}")


def _sheet_for(table: Table, who: Person, given: Sequence[Reading]) -> Character:
    name = _name_in(table, given)
    if sheets := table.held(Character, who):
        return _under_name(table, sheets[0], name, given) if name else sheets[0]
    if who.member is None:
        table.act_as_gm("give an NPC a sheet")
        return table.add(Npc(name=who.name, holder=who))
    if who.key != table.me.key:
        raise Refusal(f"{who} has no sheet in play. See `/character new` and `/character use`.")
    return create(table, name or table.me.name or "Player")


def _under_name(table: Table, sheet: Character, name: str, given: Sequence[Reading]) -> Character:
    """Rename the actor's character, unless the name came with a sheet that may be another's."""
    if sheet.holder.member != table.me.member:
        return sheet
    alone = [Reading(details={label: name}) for label in NAME_LABELS]
    is_alone = all(each in alone for each in given)
    if is_alone or sheet.name == table.me.name:
        return rename(table, sheet, name)
    if name not in map(sheet.details.get, NAME_LABELS):
        table.whisper.words(f"To rename {sheet}, give `/character set` only the `Name:`.")
    return sheet


def _name_in(table: Table, given: Sequence[Reading]) -> str:
    """Return the name that the readings give, or "" if it is none that a character could take."""
    names = (each.details.get(label) for label in NAME_LABELS for each in given)
    name = next(filter(None, names), "")
    is_usable = len(name) <= MAX_NAME and any(map(str.isalpha, name))
    return name if is_usable and all(fold(name) != fold(x.name) for x in known(table)) else ""


def make_track(table: Table, sheet_id: str, wanted: str) -> None:
    """Turn a rating into a full track, for the Track button."""
    sheet = table.find(Character, Id(sheet_id))
    rated = [(name, n) for name, n in sheet.traits.items() if trait_key(name) == wanted and n > 0]
    if not rated:
        raise Refusal("That has a track already, or is no longer on the sheet. See `/track`.")
    edit = Edit(table, sheet)
    edit.add(Reading(tracks={name: (rating, rating) for name, rating in rated}))
    edit.save()


def change_rating(table: Table, sheet_id: str, trait_id: str, rating: int) -> None:
    """Give a trait a new rating, for the Raise or Lower button."""
    sheet, name = trait_on(table, sheet_id, trait_id)
    edit = Edit(table, sheet)
    edit.add(Reading(traits={name: rating}))
    edit.save()


def boost_rating(table: Table, sheet_id: str, trait_id: str, by: int) -> None:
    """Boost a trait and leave its rating as it is, for the Boost button."""
    sheet, name = trait_on(table, sheet_id, trait_id)
    boosts.add(table, sheet.holder, [Boost(changes={name: by})])


def trait_on(table: Table, sheet_id: str, trait_id: str) -> tuple[Character, str]:
    """Find the trait or track that a button names by its hash."""
    sheet = table.find(Character, Id(sheet_id))
    held = contents(table, sheet.holder)
    for name in (*held.traits, *held.tracks):
        if short_hash(name, 8) == trait_id:
            return sheet, name
    raise Refusal("That trait is no longer on the sheet.")
