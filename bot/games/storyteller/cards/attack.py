"""The card of an attack that waits for its target."""

from bot.cards.buttons import Button
from bot.cards.parts import Card, Field, Form
from bot.cards.words import lines, waiting
from bot.games.storyteller.cards.actions import pool_form
from bot.games.storyteller.moves.pools import described
from bot.games.storyteller.trackers.attacks import Attack
from bot.table.view import View

DEFEND = Button("attack.defend", "Defend", "primary")
DEFEND_WITH = Button("attack.defend.with", "Defend with…")
DEFENCE_POOL = Button("attack.defend.form")
NO_DEFENCE = Button("attack.defend.none", "No defence")
SOAK = Button("attack.soak", "Soak", "primary")
SOAK_WITH = Button("attack.soak.with", "Soak with…")
SOAK_POOL = Button("attack.soak.form")
NO_SOAK = Button("attack.soak.none", "No soak")
CANCEL = Button("attack.cancel", "Cancel")


def attack_card(attack: Attack, view: View) -> Card:
    if not attack.is_open:
        return Card(body="That attack is over.", colour="grey")
    if attack.stage == "soak":
        terms = f"**{attack.levels} {attack.inflicts}** to soak."
        buttons = SOAK, SOAK_WITH, NO_SOAK
    else:
        terms, buttons = _terms(attack), (DEFEND, DEFEND_WITH, NO_DEFENCE)
    rows = tuple(button(attack.id) for button in buttons), (CANCEL(attack.id),)
    return Card(body=lines(terms, waiting(attack.waits())), rows=rows, colour="red")


def _terms(attack: Attack) -> str:
    """An NPC's dice show only when they fall."""
    if (entered := attack.attacker.entered) is None or attack.attacker.who.member is None:
        return f"The damage is {attack.inflicts}."
    damage = f"{attack.damage}" + (f" and {attack.auto} automatic" if attack.auto else "")
    return f"{described(entered.pool)} · damage {damage}, {attack.inflicts}"


def defence_form(attack_id: str) -> Form:
    return pool_form(DEFENCE_POOL.id(attack_id))


def soak_form(attack_id: str, kind: str) -> Form:
    pool = Field("pool", f"Dice to soak {kind}", "3, or sta+armor, or 0 for none")
    return Form("Soak", SOAK_POOL.id(attack_id), (pool,))
