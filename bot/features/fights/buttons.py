"""Handle a fight's buttons and forms.

`press.args` are the arguments in the button's id, and `press.id` is the first: the fight's id.
`press.values` is what a form was filled in with. `press.fingerprint` is a hash of what the card
showed, so that a press on an outdated card can be refused.
"""

from bot.cards.parts import Form
from bot.features.fights import cards
from bot.features.fights.moves import declarations, lineup, turns
from bot.features.fights.moves.lookup import find_fight
from bot.interactions.presses import Press, makes_move, moves_or_asks, opens_form
from bot.table.rights import ANYONE, MissingInput
from bot.table.table import Table

FIGHTER_ARGUMENT = 1
"""Where a Declare form's `args` have the fighter's key. It is absent if the form has a picker."""


def _start(table: Table, press: Press) -> None:
    how_often_to_roll = press.args[0]  # There is no fight yet, so this is the only argument.
    lineup.start(
        table,
        names=press.values.get("who"),
        typed_dice=press.values.get("initiative"),
        reroll=how_often_to_roll == cards.EACH_ROUND,
    )


def _end(table: Table, press: Press) -> None:
    """End a fight in which one side is down. It is refused if that side has since got up."""
    lineup.end_if_one_side_is_down(table, press.id)


def _join(table: Table, press: Press) -> None:
    lineup.join(table, press.id, press.values.get("number"))


def _ask_for_number(missing: MissingInput, press: Press) -> Form:
    """Ask what to add to initiative, when Join finds that the sheet lacks a trait of the roll."""
    return cards.join_form(missing, press.id)


def _open_declare_form(table: Table, press: Press) -> Form:
    fight = find_fight(table, press.id)
    fighters = declarations.fighters_to_declare_for(table, fight)
    return cards.declare_form(fight, fighters, table.seen)


def _declare(table: Table, press: Press) -> None:
    """Declare for the fighter who was picked in the form, or else the one in the form's id."""
    declarations.declare(
        table,
        press.id,
        fighter_key=press.person_key(argument=FIGHTER_ARGUMENT),
        words=press.values.get("words", ""),
        actions=press.values.get("actions", ""),
        typed_extra_actions=press.values.get("extra", ""),
    )


def _next_turn(table: Table, press: Press) -> None:
    fight = turns.find_fight_as_shown(table, press.id, press.fingerprint)
    turns.next_turn(table, fight)


def _wait(table: Table, press: Press) -> None:
    fight = turns.find_fight_as_shown(table, press.id, press.fingerprint)
    turns.wait(table, fight)


HANDLERS = [
    makes_move(cards.START_FORM, ANYONE, _start),
    makes_move(cards.END, ANYONE, _end),
    moves_or_asks(cards.JOIN, ANYONE, _join, _ask_for_number),
    makes_move(cards.JOIN_FORM, ANYONE, _join),
    opens_form(cards.DECLARE, ANYONE, _open_declare_form),
    # `in_place` lets a declaration update the fight's card, instead of posting a new one.
    makes_move(cards.DECLARE_FORM, ANYONE, _declare, in_place=True),
    makes_move(cards.NEXT, ANYONE, _next_turn),
    makes_move(cards.WAIT, ANYONE, _wait),
]
