"""Provide a blank sheet to fill in, for whoever has only paper or a PDF."""

from bot.table.character import Character
from bot.table.games import Vocabulary, trait_key
from bot.table.table import Table
from bot.table.tracker import Tracker


def blank_lines(table: Table, game: str | None, rated: set[str]) -> list[str]:
    """Return a game's blank sheet, or that of the table's game, without the names in `rated`."""
    games = [each for each in table.games.vocabularies if each.blank]
    named = (each for each in games if trait_key(each.game) == trait_key(game or ""))
    chosen = next(named, None) or max(games, key=lambda each: _signs_of(table, each))
    return [
        x
        for x in chosen.blank.split("\n")
        if ":" not in x or trait_key(x.partition(":")[0]) not in rated
    ]


def _signs_of(table: Table, game: Vocabulary) -> int:
    """Count what shows that a table plays a game: its traits on sheets, and its trackers."""
    known = set(map(trait_key, game.traits))
    on_sheets = 0
    for sheet in table.unordered(Character):
        if sheet.holder.member or table.is_gm:  # Which game a player's sheet is for is no secret.
            on_sheets += sum(trait_key(name) in known for name in sheet.traits)
    in_play_here = sum(each.kind in game.signs for each in table.seen.listed(Tracker))
    return on_sheets + in_play_here
