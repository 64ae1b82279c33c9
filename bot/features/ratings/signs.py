"""Tell from a table's sheets and trackers which game it plays."""

from bot.table.character import Character
from bot.table.games import Vocabulary, trait_key
from bot.table.table import Table
from bot.table.tracker import Tracker


def sheets_to_judge_by(table: Table) -> list[Character]:
    """List the sheets to judge the game by. Only a GM's list has the NPCs', which are secret."""
    sheets = table.unordered(Character)  # This includes the secret ones.
    if table.is_gm:
        return list(sheets)
    return [sheet for sheet in sheets if sheet.holder.member]  # An NPC has no member.


def count_signs_of(table: Table, game: Vocabulary) -> int:
    """Count the game's traits on the table's sheets, plus the game's trackers that are in play."""
    known_keys = set(map(trait_key, game.traits))
    signs = 0
    for sheet in sheets_to_judge_by(table):
        signs += sum(1 for name in sheet.traits if trait_key(name) in known_keys)
    trackers_the_actor_sees = table.seen.listed(Tracker)
    for tracker in trackers_the_actor_sees:
        if tracker.kind in game.tracker_kinds:
            signs += 1
    return signs
