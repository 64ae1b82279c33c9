"""Provide a blank sheet to fill in, for whoever has only paper or a PDF."""

from functools import partial

from bot.features.ratings.signs import count_signs_of
from bot.table.games import Vocabulary, trait_key
from bot.table.table import Table


def blank_lines(table: Table, game_name: str | None, filled_keys: set[str]) -> list[str]:
    """Return the lines of a game's blank sheet, such as `Brawl:`.

    Lines for names that the character's sheet has already are left out. `filled_keys` has those
    names as `trait_key` gives them, which is without case, spaces or hyphens.
    """
    game = _choose_game(table, game_name)
    lines = []
    for line in game.blank_sheet.split("\n"):
        name, colon, _ = line.partition(":")  # A heading has no colon, and always stays.
        is_filled = bool(colon) and trait_key(name) in filled_keys
        if not is_filled:
            lines.append(line)
    return lines


def _choose_game(table: Table, game_name: str | None) -> Vocabulary:
    """Return the game of that name, or else the one that the table most likely plays."""
    games = [game for game in table.games.vocabularies if game.blank_sheet]
    for game in games:
        if trait_key(game.name) == trait_key(game_name or ""):
            return game
    # A sign of a game is one of its traits on a sheet here, or one of its trackers.
    return max(games, key=partial(count_signs_of, table))
