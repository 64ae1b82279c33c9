"""What It's a member does."""

from bot.cards.parts import Form
from bot.features.characters import cards
from bot.features.characters.handing import is_a_member, npcs_to_hand
from bot.interactions.presses import Press, makes_move, opens_form
from bot.table.table import Table


def _ask(table: Table, press: Press) -> Form:
    return cards.hand_over_form(npcs_to_hand(table), press.args[0], table.members)


def _hand_over(table: Table, press: Press) -> None:
    is_a_member(table, press.values["npc"], int(press.values["member"]))


HANDLERS = [opens_form(cards.IS_A_MEMBER, _ask), makes_move(cards.HAND_OVER, _hand_over)]
