"""Decide which character a typed or pasted sheet is for.

The text may have a line such as `Name: Vera`, called its Name here. If that is not the name of the
character in play, the text goes to another character, so that no sheet is overwritten by mistake.

A `Reading` is one such text once it is parsed. Its `details` are its lines of words, by label.
"""

from collections.abc import Sequence

from bot.features.characters.moves.changes import stored_contents
from bot.features.characters.moves.lifecycle import create, rename, use
from bot.features.characters.reader.values import Reading
from bot.features.characters.vocabulary import NAME_LABELS
from bot.table.character import Character, Npc, characters_of
from bot.table.people import known_people
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.text import MAX_NAME, fold, quote, shorten
from bot.table.values import Person


def name_in(readings: Sequence[Reading]) -> str:
    """Return the character's name from a detail such as `Name: Vera`, or else an empty string."""
    for label in NAME_LABELS:
        for reading in readings:
            name = reading.details.get(label, "")
            has_letter = any(char.isalpha() for char in name)
            if has_letter:
                return shorten(name, MAX_NAME)
    return ""


def _is_called(sheet: Character, name: str) -> bool:
    """Whether this is the character's name, or the Name among the sheet's details."""
    name_in_details = name_in([Reading(details=sheet.details)])
    return fold(name) in (fold(sheet.name), fold(name_in_details))


def may_be_another_character(table: Table, sheet: Character, name: str) -> bool:
    """Whether a text with this Name may be for another character than that of `sheet`.

    The answer is no if the sheet is an NPC's, is empty, or so far goes by its player's name.
    """
    member = sheet.holder.member
    if not name or member is None or _is_called(sheet, name):
        return False
    has_name_in_details = any(label in sheet.details for label in NAME_LABELS)
    player_names = [person.name for person in table.members if person.member == member]
    goes_by_players_name = sheet.name in player_names and not has_name_in_details
    if goes_by_players_name:
        return False
    return not stored_contents(table, sheet.holder).is_empty


def sheet_for(
    table: Table, who: Person, readings: Sequence[Reading], *, forbids_switching: bool = False
) -> Character:
    """Find or make the sheet that the readings are for, and rename it if they say so.

    If they are for another character than `who`, switch to that one, or with `forbids_switching`
    refuse. Only the actor can be switched, so `forbids_switching` must be set for anyone else.
    """
    name = name_in(readings)
    sheets = table.held_by(Character, who)
    if not sheets:
        return _first_sheet(table, who, name)
    sheet = sheets[0]
    is_actors_sheet = who.member == table.me.member
    may_rename = bool(name) and is_actors_sheet

    is_only_a_name = _has_only_the_name(readings, name)
    if may_rename and is_only_a_name and name != sheet.name:
        return rename_or_refuse(table, sheet, name)

    if not is_only_a_name and may_be_another_character(table, sheet, name):
        if forbids_switching:
            raise Refusal(
                f"That sheet is for {quote(name)}, not {sheet}, so I changed nothing. "
                "Take its Name out, or leave `character` out to make a new character of your own."
            )
        return switch_to_character(table, sheet, name)

    is_named_after_player = sheet.name == table.me.name
    if may_rename and is_named_after_player and _is_name_free(table, name):
        return rename(table, sheet, name)
    return sheet


def _has_only_the_name(readings: Sequence[Reading], name: str) -> bool:
    """Whether the text was no more than `Name: Tom`, which asks for a new name."""
    readings_of_name_alone = [Reading(details={label: name}) for label in NAME_LABELS]
    return all(reading in readings_of_name_alone for reading in readings)


def _first_sheet(table: Table, who: Person, name: str) -> Character:
    """Make a sheet for an NPC, or for the actor.

    The actor's sheet is named after them if `name` is empty or taken.
    """
    if who.is_npc:
        table.require_or_become_gm("give an NPC a sheet")
        return table.add(Npc(name=who.name, holder=who))
    if who.key != table.me.key:
        raise Refusal(f"{who} has no sheet in play. See `/character new` and `/character use`.")
    if name and _is_name_free(table, name):
        return create(table, name)
    return create(table, table.me.name or "Player")


def rename_or_refuse(table: Table, sheet: Character, name: str) -> Character:
    """Rename a character, unless someone else has that name."""
    if fold(name) != fold(sheet.name):
        _require_free_name(table, name)
    return rename(table, sheet, name)


def switch_to_character(table: Table, current: Character, name: str) -> Character:
    """Bring the actor's character of this name into play, or make one. `current` is unchanged."""
    own_sheets = characters_of(table, table.me.member)
    matches = [sheet for sheet in own_sheets if _is_called(sheet, name)]
    if matches:
        chosen = matches[0]
        use(table, Id(chosen.id))  # An `Id` is looked up as it is, and not as a typed name.
        sheet = table.held_by(Character, chosen.holder)[0]  # Read anew, since `use` may change it.
    else:
        _require_free_name(table, name)
        sheet = create(table, name)
    table.to_actor.words(f"{current} is unchanged. `/character use` switches back.")
    return sheet


def _is_name_free(table: Table, name: str) -> bool:
    """Whether no character, member or NPC here has this name."""
    return all(fold(name) != fold(person.name) for person in known_people(table))


def _require_free_name(table: Table, name: str) -> None:
    if not _is_name_free(table, name):
        raise Refusal(f"Someone here is called {quote(name)} already. Give another Name.")
