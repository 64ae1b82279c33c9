"""Build the cards and forms of an attack that waits for an answer.

An `AttackDraft` waits for the attacker to pick one of their declared actions, or to give the
damage. An `Attack` waits for its target to defend, and after a hit to soak (resist) the damage.
"""

from collections.abc import Sequence

from bot.cards.buttons import Button, ButtonRow
from bot.cards.parts import Card, Field, Form
from bot.games.storyteller.cards.actions import pool_form
from bot.games.storyteller.moves.attack_setup import IncompleteAttack
from bot.games.storyteller.moves.declarations import first_of_each_name, free_actions
from bot.games.storyteller.moves.soak_pools import IncompleteSoak
from bot.games.storyteller.moves.throws import describe_dice, list_terms
from bot.games.storyteller.trackers.attacks import BULLETS, Attack, AttackDraft
from bot.games.storyteller.trackers.turns import TurnAction
from bot.table.rights import MissingInput
from bot.table.seen import Seen
from bot.table.text import MAX_NAME, MAX_NOTATION, join_with_dots, shorten
from rules.storyteller import Creature, Damage

# A `Button` whose id ends in `.form` is never drawn: it names the submission of a form.
PICK_ACTION = Button("attack.action", style="primary")
ASK_DAMAGE = Button("attack.damage", "Damage…", style="primary")
DAMAGE = Button("attack.damage.form")
DEFEND_AS = Button("attack.defend.as", style="primary")
DEFEND = Button("attack.defend", "Defend", style="primary")
DEFEND_WITH = Button("attack.defend.with", "Defend with…")
DEFENCE_POOL = Button("attack.defend.form")
NO_DEFENCE = Button("attack.defend.none", "No defence")
SOAK = Button("attack.soak", "Soak", style="primary")
SOAK_WITH = Button("attack.soak.with", "Soak with…")
SOAK_POOL = Button("attack.soak.form")
NO_SOAK = Button("attack.soak.none", "No soak")
NO_SOAK_AS = Button("attack.soak.none.form")
CANCEL = Button("attack.cancel", "Cancel")

MAX_DICE_TEXT = 2 * MAX_NOTATION  # Leaves room for a note after the dice.
MAX_NAME_ON_BUTTON = 20
MAX_NAME_IN_TITLE = 24
MAX_NAME_IN_LABEL = 30

KIND_CHOICES = {kind.value: kind.capitalize() for kind in Damage} | {BULLETS: "Bullets"}
CREATURE_CHOICES = {creature.value: creature.capitalize() for creature in Creature}


def attack_card(attack: Attack, view: Seen) -> Card:
    if not attack.is_open:
        return Card(headline="That attack is over.")
    if attack.stage == "soak":
        headline = f"{attack.attacker.who} hits {attack.target}: **{attack.damage_to_soak}**"
        next_step = (SOAK(attack.id),)
        alternatives = (NO_SOAK(attack.id), SOAK_WITH(attack.id), CANCEL(attack.id))
        return Card(headline=headline, rows=(next_step, alternatives), colour="red")
    # The attack awaits a defence. With no headline of its own, a card gets the attack's summary.
    return Card(footer=_terms(attack, view), rows=_defence_rows(attack, view), colour="red")


def _terms(attack: Attack, view: Seen) -> str:
    """Say what will be rolled. An NPC's dice are secret until they are rolled."""
    attacker = attack.attacker.who
    unrolled_pool = attack.attacker.unrolled_pool
    if unrolled_pool is None or attacker.is_npc:
        return attack.kind_of_damage
    dice_text = describe_dice(view, attacker, unrolled_pool)
    return join_with_dots(dice_text, *list_terms(unrolled_pool), attack.damage_terms)


def _defence_rows(attack: Attack, view: Seen) -> tuple[ButtonRow, ButtonRow]:
    """Return the target's two rows of buttons. Several declared defences get a button each."""
    next_step: ButtonRow
    if attack.is_defenceless:  # Wounds or earlier defences leave the target no dice.
        next_step = (NO_DEFENCE(attack.id, style="primary"),)
        return next_step, (CANCEL(attack.id),)

    unused_defences = free_actions(view, attack.target, defences=True)
    declared_defences = first_of_each_name(unused_defences)
    if len(declared_defences) > 1:
        next_step = _action_row(DEFEND_AS, attack.id, declared_defences)
    else:
        next_step = (DEFEND(attack.id),)
    alternatives = (NO_DEFENCE(attack.id), DEFEND_WITH(attack.id), CANCEL(attack.id))
    return next_step, alternatives


def attack_draft_card(draft: AttackDraft, view: Seen) -> Card:
    """Ask the attacker to pick a declared action, or if there is none to pick, to give damage."""
    headline = f"{draft.holder} turns on {draft.target}."
    if draft.actions:
        headline += " With which action?"
        row = _action_row(PICK_ACTION, draft.id, draft.actions)
    else:
        row = (ASK_DAMAGE(draft.id),)
    return Card(headline=headline, rows=(row,))


def _action_row(button: Button, tracker_id: str, actions: Sequence[TurnAction]) -> ButtonRow:
    """Return a button for each declared action, with its name on it."""
    row = []
    for action in actions:
        label = shorten(action.name, MAX_NAME_ON_BUTTON)
        row.append(button(tracker_id, action.id, label=label))
    return tuple(row)


def damage_form(draft_id: str, missing: IncompleteAttack) -> Form:
    """Ask for an attack's damage, and for its pool if that is not known either."""
    suggested = missing.suggested
    pool_field = Field(
        "pool", "Pool", placeholder="6, or dex+melee", default=suggested.pool, longest=MAX_DICE_TEXT
    )
    damage_field = Field(
        "damage",
        "Damage dice",
        placeholder="4, or str+2",
        default=suggested.damage,
        longest=MAX_DICE_TEXT,
    )
    kind_field = Field(
        "kind",
        "Kind of damage",
        placeholder="Pick one",
        default=suggested.kind,
        options=KIND_CHOICES,
    )
    weapon_field = Field(
        "weapon",
        "Save as a weapon, to be asked only once",
        placeholder="A name, such as sword",
        default=missing.macro,  # The name of the macro that the attack's pool used, if any.
        required=False,
        longest=MAX_NAME,
    )

    if missing.asks_pool:
        title = "Attack"
        fields = [pool_field, damage_field, kind_field, weapon_field]
    else:
        attack_name = shorten(missing.asked_about, MAX_NAME_IN_TITLE)
        title = f"Damage of {attack_name}"
        fields = [damage_field, kind_field, weapon_field]

    form_id = DAMAGE.id(draft_id)
    if missing.action:  # The declared action that the attack will use.
        form_id = DAMAGE.id(draft_id, missing.action.id)
    return Form(title, form_id, tuple(fields), for_character=missing.who)


def defence_form(attack_id: str) -> Form:
    return pool_form(DEFENCE_POOL.id(attack_id), title="Defend", example_traits="dex+dodge")


def soak_form(attack_id: str, missing: IncompleteSoak) -> Form:
    fields = []
    if missing.asks_creature:
        fields.append(_creature_field(missing))
    if missing.asks_pool:
        kind_of_damage = missing.asked_about
        label = f"Dice to soak {kind_of_damage}"
        fields.append(Field("pool", label, placeholder="3, or sta+armor, or 0 for none"))
    return Form("Soak", SOAK_POOL.id(attack_id), tuple(fields), for_character=missing.who)


def no_soak_form(attack_id: str, missing: MissingInput) -> Form:
    """Ask what creature the target is, since that can change the wounds even with no soak."""
    return Form("No soak", NO_SOAK_AS.id(attack_id), (_creature_field(missing),))


def _creature_field(missing: MissingInput) -> Field:
    name = "this character"
    if missing.who and missing.who.name:
        name = shorten(missing.who.name, MAX_NAME_IN_LABEL)
    return Field(
        "creature",
        f"What is {name}?",
        placeholder="It is asked only once",
        options=CREATURE_CHOICES,
    )
