"""Work out whom a press, or a command that names nobody, acts for."""

from collections.abc import Sequence

from bot.table.character import in_play
from bot.table.people import MOST_LISTED, Missing, playing, standing_in
from bot.table.refusal import NoGm
from bot.table.table import Table
from bot.table.text import listed
from bot.table.values import Person


def playable(table: Table, people: Sequence[Person]) -> list[Person]:
    """List those whom the actor may act for: their own, then for a GM NPCs, then other players."""
    in_hand = in_play(table, table.me)
    own = [who for who in people if who.member == table.me.member]
    own.sort(key=lambda who: who.key != in_hand.key)
    if not table.is_gm:
        return own
    npcs = [who for who in people if who.member is None]
    players = [who for who in people if standing_in(table, who)]
    return own + npcs + players


def acting_for(
    table: Table,
    character: str | None,
    *,
    taking_part: Sequence[Person],
    awaited: Sequence[Person],
) -> Person:
    """Return whom the actor acts for, in something that several take part in.

    If nobody whom they may act for is awaited, that is their own character, for the caller to
    refuse. A GM who might mean several players, or might only have pressed twice, is asked.
    """
    if character is not None:
        return playing(table, character, taking_part)
    own = [who for who in playable(table, taking_part) if not standing_in(table, who)]
    choices = playable(table, awaited)
    if not choices:
        _offer_gm_for_npcs(table, awaited)
        return own[0] if own else in_play(table, table.me)
    if not standing_in(table, choices[0]):
        return choices[0]
    if len(choices) == 1 and not own:
        return choices[0]
    names = listed(choices[:MOST_LISTED], "or")
    raise Missing(f"To act for {names}, give `character`.", None, among=choices)


def _offer_gm_for_npcs(table: Table, awaited: Sequence[Person]) -> None:
    for who in awaited:
        if who.member is None and table.never_had_gm:
            raise NoGm(f"roll for {who}")
