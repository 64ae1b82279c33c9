"""Handle the buttons on Storyteller's cards, and the forms that they open.

A `Press` has the `args` from the button's id, of which the first is `id`: that of the attack, turn
or action. For a form it also has the `values` that were filled in.
"""

from dataclasses import replace

from bot.cards.parts import Form
from bot.games.storyteller import action_buttons
from bot.games.storyteller.action_buttons import pool_from_form, spends_willpower
from bot.games.storyteller.cards import attack as attack_cards
from bot.games.storyteller.cards.wod import NEXT_ACTION, ROLL_FEWER, STOP, TRY_AGAIN
from bot.games.storyteller.moves import (
    attacks,
    attempts,
    multiple,
    soak_pools,
    strikes,
)
from bot.games.storyteller.moves.attack_setup import IncompleteAttack
from bot.games.storyteller.moves.damage import KINDS
from bot.games.storyteller.moves.soak_pools import IncompleteSoak
from bot.games.storyteller.trackers.attacks import AttackDraft, TypedAttack
from bot.interactions.presses import Press, makes_move, moves_or_asks, opens_form
from bot.table.refusal import Refusal
from bot.table.rights import ANYONE, HOLDER, MissingInput
from bot.table.seen import Outdated
from bot.table.table import Table
from rules.storyteller import Creature

# Making an attack


def _resume_attack(table: Table, press: Press) -> None:
    """Go on with an attack, now that its declared action is picked or its damage is given."""
    action_id = None
    names_declared_action = len(press.args) > 1
    if names_declared_action:
        action_id = press.args[1]
    answers = TypedAttack(
        pool=press.values.get("pool"),
        damage=press.values.get("damage"),
        kind=KINDS.get(press.values.get("kind", "")),
    )
    attacks.resume(table, press.id, action_id, answers, weapon=press.values.get("weapon"))


def _damage_form(missing: MissingInput, press: Press) -> Form:
    assert isinstance(missing, IncompleteAttack)
    return attack_cards.damage_form(press.id, missing)


def _submit_damage(table: Table, press: Press) -> None:
    """Make the attack with the damage form's answers.

    A refusal is raised as `Outdated`, which shows the card with the form's button again, so that
    the command need not be typed again.
    """
    draft = table.get(AttackDraft, press.id)
    try:
        if "damage" not in press.values:
            raise Refusal("Give the damage dice, such as `4` or `str+2`.")
        _resume_attack(table, press)
    except Refusal as refusal:
        if draft is None:  # The attack was made or dropped meanwhile, so there is no card to show.
            raise
        raise Outdated(refusal.message, tracker=draft, seen=table.seen) from None


def _cancel_attack(table: Table, press: Press) -> None:
    """Cancel an attack. The move itself refuses anyone but the attacker's player or a GM."""
    attacks.cancel(table, press.id)


# Defending


def _defend_as_declared(table: Table, press: Press) -> None:
    attack_id, action_id = press.args
    strikes.defend_as_declared(table, attack_id, action_id)


def _defend_as_usual(table: Table, press: Press) -> None:
    """Defend with no typed pool, so that the move works out the target's next defence."""
    strikes.defend(table, press.id, typed=None)


def _missing_defence_form(missing: MissingInput, press: Press) -> Form:
    return attack_cards.defence_form(press.id)


def _requested_defence_form(table: Table, press: Press) -> Form:
    """Ask for a pool to defend with. If a GM opens the form, its title names the target."""
    attack = strikes.attack_at_stage(table, press.id, stage="defence")
    return replace(attack_cards.defence_form(press.id), for_character=attack.target)


def _submit_defence(table: Table, press: Press) -> None:
    strikes.defend(table, press.id, pool_from_form(press))


def _go_undefended(table: Table, press: Press) -> None:
    strikes.go_undefended(table, press.id)


# Soaking, which is the target's roll to reduce damage. What they can soak depends on what creature
# they are, such as a mortal or a vampire.


def _creature_from_form(press: Press) -> Creature | None:
    if "creature" not in press.values:
        return None
    return Creature(press.values["creature"])


def _soak(table: Table, press: Press) -> None:
    """Soak with the pool from a form. The plain button has no form, and uses the usual pool."""
    strikes.soak(table, press.id, press.values.get("pool"), _creature_from_form(press))


def _missing_soak_form(missing: MissingInput, press: Press) -> Form:
    assert isinstance(missing, IncompleteSoak)
    return attack_cards.soak_form(press.id, missing)


def _requested_soak_form(table: Table, press: Press) -> Form:
    """Ask for a pool to soak with, and also what creature the target is, if that is in doubt."""
    attack = strikes.attack_at_stage(table, press.id, stage="soak")
    question = soak_pools.soak_question(table, attack, asks_pool=True)
    return attack_cards.soak_form(press.id, question)


def _go_unsoaked(table: Table, press: Press) -> None:
    strikes.go_unsoaked(table, press.id, _creature_from_form(press))


def _no_soak_form(missing: MissingInput, press: Press) -> Form:
    return attack_cards.no_soak_form(press.id, missing)


# Retries and multiple actions


def _try_again(table: Table, press: Press) -> None:
    attempts.try_again(table, press.id, willpower=spends_willpower(press))


def _next_action(table: Table, press: Press) -> None:
    multiple.next_action(table, press.id)


def _take_shorter_turn(table: Table, press: Press) -> None:
    """Roll the fewer actions that were offered when a turn had too many."""
    multiple.take_shorter_turn(table, press.id)


def _stop_turn(table: Table, press: Press) -> None:
    multiple.stop(table, press.id)


# Each gives a button, who may press it, and what it does. `HOLDER` is whoever may act for the
# character in question. `moves_or_asks` opens its form if the move raises `MissingInput`.
HANDLERS = [
    moves_or_asks(attack_cards.PICK_ACTION, HOLDER, _resume_attack, _damage_form),
    moves_or_asks(attack_cards.ASK_DAMAGE, HOLDER, _resume_attack, _damage_form),
    makes_move(attack_cards.DAMAGE, HOLDER, _submit_damage),
    makes_move(attack_cards.DEFEND_AS, HOLDER, _defend_as_declared),
    moves_or_asks(attack_cards.DEFEND, HOLDER, _defend_as_usual, _missing_defence_form),
    opens_form(attack_cards.DEFEND_WITH, HOLDER, _requested_defence_form),
    makes_move(attack_cards.DEFENCE_POOL, HOLDER, _submit_defence),
    makes_move(attack_cards.NO_DEFENCE, HOLDER, _go_undefended),
    moves_or_asks(attack_cards.SOAK, HOLDER, _soak, _missing_soak_form),
    opens_form(attack_cards.SOAK_WITH, HOLDER, _requested_soak_form),
    makes_move(attack_cards.SOAK_POOL, HOLDER, _soak),
    moves_or_asks(attack_cards.NO_SOAK, HOLDER, _go_unsoaked, _no_soak_form),
    makes_move(attack_cards.NO_SOAK_AS, HOLDER, _go_unsoaked),
    makes_move(attack_cards.CANCEL, ANYONE, _cancel_attack),
    makes_move(TRY_AGAIN, HOLDER, _try_again),
    makes_move(NEXT_ACTION, HOLDER, _next_action),
    makes_move(ROLL_FEWER, HOLDER, _take_shorter_turn),
    makes_move(STOP, HOLDER, _stop_turn),
    *action_buttons.HANDLERS,
]
