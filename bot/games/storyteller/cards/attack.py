"""Build the cards and forms of an attack that waits for an answer."""

from collections.abc import Sequence

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card, Field, Form
from bot.games.storyteller.cards.actions import pool_form
from bot.games.storyteller.moves.declarations import distinct, free_actions
from bot.games.storyteller.moves.throws import ready_pool, ready_terms
from bot.games.storyteller.trackers.attacks import Aim, Attack
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.seen import Seen
from bot.table.text import joined, shorten

PICK_ACTION = Button("attack.action", style="primary")
DAMAGE = Button("attack.action.form")
DEFEND_AS = Button("attack.defend.as", style="primary")
DEFEND = Button("attack.defend", "Defend", "primary")
DEFEND_WITH = Button("attack.defend.with", "Defend with…")
DEFENCE_POOL = Button("attack.defend.form")
NO_DEFENCE = Button("attack.defend.none", "No defence")
SOAK = Button("attack.soak", "Soak", "primary")
SOAK_WITH = Button("attack.soak.with", "Soak with…")
SOAK_POOL = Button("attack.soak.form")
NO_SOAK = Button("attack.soak.none", "No soak")
CANCEL = Button("attack.cancel", "Cancel")


def attack_card(attack: Attack, view: Seen) -> Card:
    if not attack.is_open:
        return Card(headline="That attack is over.")
    if attack.stage == "soak":
        headline = f"{attack.attacker.who} hits {attack.target}: **{attack.blow}**"
        others = tuple(button(attack.id) for button in (NO_SOAK, SOAK_WITH, CANCEL))
        return Card(headline=headline, rows=((SOAK(attack.id),), others), colour="red")
    return Card(footer=_terms(attack, view), rows=_defences(attack, view), colour="red")


def _defences(attack: Attack, view: Seen) -> tuple[ButtonRow, ButtonRow]:
    if attack.is_defenceless:
        return (NO_DEFENCE(attack.id, style="primary"),), (CANCEL(attack.id),)
    declared = distinct(free_actions(view, attack.target, defences=True))
    first = _picks(DEFEND_AS, attack.id, declared) if len(declared) > 1 else (DEFEND(attack.id),)
    return first, tuple(button(attack.id) for button in (NO_DEFENCE, DEFEND_WITH, CANCEL))


def aim_card(aim: Aim, view: Seen) -> Card:
    picks = _picks(PICK_ACTION, aim.id, aim.actions)
    return Card(headline=f"{aim.holder} turns on {aim.target}. With which action?", rows=(picks,))


def _picks(button: Button, tracker_id: str, actions: Sequence[TurnAction]) -> ButtonRow:
    return tuple(button(tracker_id, each.id, label=shorten(each.name, 20)) for each in actions)


def damage_form(aim_id: str, action_id: str) -> Form:
    damage = Field("damage", "Its dice and its kind", "4 bullets, or str+2 lethal")
    return Form("Damage", DAMAGE.id(aim_id, action_id), (damage,))


def _terms(attack: Attack, view: Seen) -> str:
    """Say what will be rolled. An NPC's dice show only when they fall."""
    who, entered = attack.attacker.who, attack.attacker.entered
    if entered is None or who.member is None:
        return attack.kind_of_damage
    return joined(ready_pool(view, who, entered), *ready_terms(entered), attack.damage_terms)


def defence_form(attack_id: str) -> Form:
    return pool_form(DEFENCE_POOL.id(attack_id), title="Defend", traits="dex+dodge")


def soak_form(attack_id: str, kind: str) -> Form:
    pool = Field("pool", f"Dice to soak {kind}", "3, or sta+armor, or 0 for none")
    return Form("Soak", SOAK_POOL.id(attack_id), (pool,))
