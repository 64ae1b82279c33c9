"""Make an attack, or drop it. The module `strikes` rolls its dice.

An `AttackDraft` waits for its own player to say more, and an `Attack` waits for its target.
A declared action is one that a fighter announced for this round, and that an attack may use up.
"""

from typing import NamedTuple

from bot.features.fights.moves.lookup import fighters_here, who_attacks
from bot.features.fights.trackers import LeftFight
from bot.features.ratings.traits import split_dice_and_note
from bot.games.storyteller.moves import attack_terms, declarations, multiple, pools, weapons
from bot.games.storyteller.moves.attack_count import count_attack, uncount_attack
from bot.games.storyteller.moves.attack_setup import (
    AttackSetup,
    IncompleteAttack,
    set_up_attack,
    without_damage,
)
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.trackers.actions import Side
from bot.games.storyteller.trackers.attacks import Attack, AttackDraft, TypedAttack, last_used_by
from bot.games.storyteller.trackers.turns import DeclaredTurn, TurnAction
from bot.table.character import Deleted, WentDown
from bot.table.people import known_people, target_called
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.table import Id, Table
from bot.table.values import Person


class Question(NamedTuple):
    """An attack that waits for its form, and what that form must ask for."""

    draft: AttackDraft
    missing: IncompleteAttack


def start(
    table: Table, target: str, typed_attack: TypedAttack, willpower: bool, character: str | None
) -> Question | None:
    """Start an `/attack`, or first ask for its declared action or its damage.

    An attack that must wait for an answer is stored as a draft. Return a `Question` if the answer
    needs a form, and otherwise None.
    """
    victim = target_called(table, target, fighters_here(table))
    who = who_attacks(table, character, victim)
    if victim.key == who.key:
        raise Refusal(f"{who} cannot attack themselves. See `/health damage`.")
    draft = AttackDraft(holder=who, target=victim, typed_attack=typed_attack, willpower=willpower)
    try:
        setup = set_up_attack(table, who, typed_attack, willpower=willpower)
    except WhichAction as refusal:  # The attacker must pick one of their declared actions.
        table.reveal_npc(victim)  # The reply names the victim, so players now know of them.
        stored_draft = table.put(draft.but(actions=tuple(refusal.actions)))
        table.show_buttons(stored_draft)
        table.say.verdict(f"{shown_name(table, who)} turns on {victim}. With which action?")
        return None
    except IncompleteAttack as refusal:  # The pool or the damage is missing.
        # The form may be dismissed, so the table hears nothing yet, and there is nothing to undo.
        with table.secretly(reader=table.me.member):
            table.to_history.verdict(f"{shown_name(table, who)} takes aim at {victim}.")
        table.entry.forbid_undo()
        stored_draft = table.put(draft)
        return Question(stored_draft, missing=refusal)
    _open_attack(table, draft, setup)
    return None


def resume(
    table: Table, draft_id: str, action_id: str | None, answers: TypedAttack, weapon: str | None
) -> None:
    """Make the attack that waited, and save it under the name `weapon` if one is given.

    `action_id` is the declared action that was picked, and `answers` is what the form was given.
    A form always gives a damage. If a button was pressed instead, `answers` is empty.
    """
    draft = table.get(AttackDraft, draft_id)
    if draft is None:
        raise Refusal(f"That attack has been made already. {Attack.how_to_start}")
    who = draft.holder
    picked = None
    if action_id:
        picked = _find_free_action(table, who, action_id)
    typed_attack = draft.typed_attack
    if answers.damage:  # The form showed any damage that was typed, so its answer replaces that.
        typed_attack = without_damage(table, who, typed_attack)
        typed_attack = typed_attack.changed_by(answers)
    # `start` points out a new NPC as it reads the names. Here they come from the draft instead.
    for person in (who, draft.target):
        is_new_npc = person.is_npc and person not in known_people(table)
        if is_new_npc:  # The name may have been meant for a member, so the reply offers to fix it.
            table.reply.flag_possible_member(person, f"{person} is a new NPC.")

    setup = set_up_attack(table, who, typed_attack, willpower=draft.willpower, picked=picked)
    table.remove(draft)
    _open_attack(table, draft, setup)
    if weapon:
        weapons.save_as_macro(table, who, weapon, setup)


def _find_free_action(table: Table, who: Person, action_id: str) -> TurnAction:
    """Return that declared action, or refuse if it is used or another attack has reserved it."""
    turn = declarations.turn_of(table, who)
    if turn:
        for action in turn.free_actions:
            if action.id == action_id:
                return action
    raise Refusal(f"That action is used, or its round is over. {Attack.how_to_start}")


def _open_attack(table: Table, draft: AttackDraft, setup: AttackSetup) -> None:
    """Put the attack on the table, where it waits for its target to defend."""
    who = draft.holder
    victim = draft.target
    pool_text = draft.typed_attack.pool or ""
    _dice, note = split_dice_and_note(pool_text)  # The note is what follows a #.
    table.note(note)
    prepared = pools.pay_willpower(table, who, setup.prepared_pool)
    action_id = setup.action.id if setup.action else None
    # The card tells everyone if a victim has no dice left to defend with. An NPC's dice are secret.
    is_defenceless = not victim.is_npc and attack_terms.is_defenceless(table, victim)
    attack = Attack(
        attacker=Side(who=who, unrolled_pool=prepared),
        target=victim,
        damage=setup.damage.dice,
        auto=setup.damage.auto,
        damage_breakdown=setup.damage.breakdown,
        inflicts=setup.inflicts,
        action_id=action_id,
        is_defenceless=is_defenceless,
    )

    if setup.action:
        declarations.hold_action(table, attack, setup.action)
    else:
        declarations.tell_undeclared(table, who)  # It warns only if they declared other actions.
    # Remember the attack, so that the next `/attack` can leave out its pool and its damage.
    last_used = last_used_by(table, who)
    table.add(last_used.but(typed_attack=setup.typed_for_repeat, action=setup.action))
    # The turn's attacks are counted, to point out a second one that was not declared.
    count_attack(table, who, is_declared=setup.action is not None)
    for person in attack.people():
        if person.is_npc:
            table.reveal_npc(person)

    stored_attack = table.add(attack)
    table.show_buttons(stored_attack)
    table.say.verdict(f"{shown_name(table, who)} attacks {victim}")
    attack_terms.tell_attack(table, attack, setup)
    attack_terms.tell_defence(table, attack)


def cancel(table: Table, attack_id: str) -> None:
    """Cancel an attack. Only a GM may cancel another's, or one whose dice have fallen."""
    attack = table.find(Attack, Id(attack_id))
    who = attack.attacker.who
    have_dice_fallen = attack.stage != "defence"  # The attack is rolled along with its defence.
    if have_dice_fallen or who.member != table.me.member:
        table.require_or_become_gm("cancel another's attack, or one whose dice have fallen")
    table.say.verdict(f"{table.me} cancelled the attack of {who} on {attack.target}.")
    if not have_dice_fallen:
        uncount_attack(table, who)
    _drop_attack(table, attack)


def _drop_attack(table: Table, attack: Attack) -> None:
    """End an attack, and give back the Willpower and the declared action that it has not used."""
    who = attack.attacker.who
    table.put(attack.but(stage="over"))
    unrolled_pool = attack.attacker.unrolled_pool  # None once the dice have fallen.
    pools.refund_willpower(table, who, unrolled_pool)
    declarations.settle_action(table, attack, was_rolled=False)


def drop_unrolled_actions(table: Table, event: Deleted | LeftFight | WentDown) -> None:
    """Drop the unrolled attacks and actions of a fighter who is deleted, leaves, or goes down.

    An attack of theirs that has already hit stays. Attacks on the fighter are dropped too, unless
    the fighter has only gone down.
    """
    fighter = event.who
    is_gone = isinstance(event, Deleted | LeftFight)
    for attack in table.all(Attack):
        is_own_unrolled = attack.attacker.who.key == fighter.key and attack.stage == "defence"
        has_lost_target = attack.target.key == fighter.key and is_gone
        if is_own_unrolled or has_lost_target:
            table.say.words(f"The attack of {attack.attacker.who} on {attack.target} is dropped.")
            _drop_attack(table, attack)
    for turn in table.held_by(DeclaredTurn, fighter):
        multiple.drop_turn(table, turn)
