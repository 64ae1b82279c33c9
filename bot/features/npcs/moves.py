"""Add, list and remove NPCs. All of it is for the GMs alone.

A *band* is several NPCs with one name and a number each, such as Ghoul 1 to Ghoul 3.
"""

import re
from collections.abc import Sequence

from bot.features.characters.moves import lifecycle
from bot.features.characters.moves.changes import Edit
from bot.features.characters.moves.sheet_edits import refuse_if_empty
from bot.features.characters.reader.values import Reading
from bot.table.character import Npc, PersonalTracker, npc_called
from bot.table.people import band_called, known_people
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import fold, join_words, read_name, unquote

MAX_AT_ONCE = 20
NUMBER_AT_END = re.compile(r"\d{1,9}$")  # The 2 of "Ghoul 2".


def add(table: Table, typed_name: str, count: int | None, readings: Sequence[Reading]) -> None:
    """Make an NPC or a band, for `/npc add`.

    `readings` are the parsed `file` and `traits` options, which fill in each new sheet.
    """
    table.require_or_become_gm("add an NPC")
    for reading in readings:
        refuse_if_empty(reading)
    unquoted_name, is_quoted = unquote(typed_name)
    base_name = read_name(unquoted_name)

    edits = []
    for name in _new_names(table, base_name, count or 1):
        if not is_quoted:  # Quotes let a GM give an NPC the same name as a player.
            _refuse_name_of_player(table, name)
        is_numbered = name != base_name
        band = base_name if is_numbered else ""
        edits.append(_create_sheet(table, name, band, readings))

    sheets = [edit.sheet for edit in edits]
    table.to_gms.verdict(f"{table.me} added {join_words(sheets)}.")
    # The sheets are all alike, so the GM is shown only the first. If the GM then confirms a
    # doubtful rating, it is stored on the whole `band`.
    edits[0].show(band=sheets)


def _create_sheet(table: Table, name: str, band: str, readings: Sequence[Reading]) -> Edit:
    """Store one NPC's sheet without announcing it, and return the edit that filled it in."""
    who = npc_called(name)
    sheet = table.add(Npc(name=who.name, holder=who, band=band))
    edit = Edit(table, sheet)
    for reading in readings:
        edit.add(reading)
    edit.save(quietly=True)
    return edit


def _new_names(table: Table, name: str, count: int) -> list[str]:
    """Name the new NPCs. If the band exists already, numbering goes on from its highest number."""
    last_number = 0
    for npc in band_called(table, name):
        number = NUMBER_AT_END.search(npc.name)
        if number:
            last_number = max(last_number, int(number.group()))
    has_numbered_npcs = last_number > 0
    if count == 1 and not has_numbered_npcs:
        return [name]
    first_number = last_number + 1
    return [f"{name} {number}" for number in range(first_number, first_number + count)]


def _refuse_name_of_player(table: Table, name: str) -> None:
    """Refuse if a member, or a member's character, has this name."""
    for person in known_people(table):
        if person.member and fold(person.name) == fold(name):
            raise Refusal(
                f"{person} plays here. For an NPC of that name, type it inside double quotes."
            )


def remove(table: Table, name: str) -> None:
    """Remove an NPC or a whole band, with all that they hold, for `/npc remove`."""
    table.require_or_become_gm("remove an NPC")
    sheets = _find_npc_or_band(table, name)
    table.to_gms.verdict(f"{table.me} removed {join_words(sheets)}.")
    for sheet in sheets:
        lifecycle.remove(table, sheet)


def _find_npc_or_band(table: Table, name: str) -> list[Npc]:
    """Find the sheets that a name means. An NPC of exactly that name comes before a band."""
    if not table.named(Npc, name):
        band_sheets = []
        for who in band_called(table, name):
            band_sheets += table.held_by(Npc, who)
        if band_sheets:
            return band_sheets
    return [table.find(Npc, name)]


def show(table: Table) -> None:
    """List the NPCs and what they hold for a GM, for `/npc list`."""
    table.require_gm("list the NPCs")
    sheets = table.all(Npc)
    if not sheets:
        table.to_actor.verdict(f"No NPC has a sheet. {Npc.how_to_start}")
        return
    table.to_actor.verdict(f"NPCs: {len(sheets)}")
    for sheet in sheets:
        parts = [sheet.summary(table)]
        # Personal trackers are such things as tracks, wounds and boosts.
        for tracker in table.held_by(PersonalTracker, sheet.holder):
            summary = tracker.summary(table)
            if summary:
                parts.append(summary.removeprefix(f"{sheet}: "))  # The row has the name already.
        table.to_actor.change("- " + " · ".join(parts))
