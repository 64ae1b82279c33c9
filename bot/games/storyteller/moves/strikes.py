"""Roll the dice of an attack: against the defence, then for damage, then to soak it.

Damage is counted in health `levels`. To soak is to roll dice that cancel some of those levels. An
attack's `stage` goes from "defence" to "soak" to "over".
"""

from bot.features.fights.moves.lookup import offer_next
from bot.features.ratings.traits import MAX_POOL, split_dice_and_note
from bot.games.storyteller.moves import (
    attack_terms,
    declarations,
    health,
    pools,
    resisted,
    soak_pools,
    throws,
)
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.moves.defences import next_defence, usual_defence
from bot.games.storyteller.trackers.actions import Side
from bot.games.storyteller.trackers.attacks import Attack, Stage, last_used_by
from bot.games.storyteller.trackers.pools import PreparedPool, TypedPool
from bot.table.refusal import Refusal
from bot.table.rights import MissingInput, is_standing_in, shown_name
from bot.table.rollers import UnableToRoll
from bot.table.seen import Outdated
from bot.table.table import Id, Table
from bot.table.values import Person, Tone
from rules import RuleError
from rules.storyteller import Creature, Damage, after_soak, damage_pool, margins


def attack_at_stage(table: Table, attack_id: str, stage: Stage) -> Attack:
    """Return the attack, or refuse if it is at another stage."""
    attack = table.find(Attack, Id(attack_id))
    if attack.stage != stage:
        raise Outdated("That attack has moved on. This is how it stands.", attack, table.seen)
    return attack


def defend_as_declared(table: Table, attack_id: str, action_id: str) -> None:
    """Defend with the declared action whose button was pressed."""
    attack = attack_at_stage(table, attack_id, "defence")
    free_defences = declarations.free_actions(table, attack.target, defences=True)
    action = next((action for action in free_defences if action.id == action_id), None)
    if action is None:
        raise Outdated("That defence is used, or its round is over.", attack, table.seen)
    defend(table, attack_id, TypedPool(text=action.name))


def defend(table: Table, attack_id: str, typed: TypedPool | None) -> None:
    """Roll the attack against the typed pool, or else against the target's next defence."""
    attack = attack_at_stage(table, attack_id, "defence")
    who = attack.target
    if typed:
        typed = pools.take_note(table, typed)  # Takes any `# note` off the pool, and quotes it.
    try:
        defence = next_defence(table, who, typed)
    except UnableToRoll as refusal:
        raise Refusal(f"{refusal} Press **No defence**.") from None
    except WhichAction:
        raise Outdated("Pick one of the declared defences.", attack, table.seen) from None
    if defence is None:
        raise MissingInput(f"Press **Defend with…**, and give the pool of {who}.", who)

    # `last_used` stores the target's usual defence. Its `guard` counts this round's defences,
    # since each makes the next one smaller.
    last_used = last_used_by(table, who).but(guard=defence.guard)
    if defence.action:
        declarations.mark_used(table, who, defence.action)
    elif typed and _is_worth_remembering(table, who, typed):
        last_used = last_used.but(defence=typed)
    has_something_to_remember = last_used.guard or last_used.defence
    if has_something_to_remember:
        table.add(last_used)

    prepared = pools.pay_willpower(table, who, defence.prepared_pool)
    _strike(table, attack, prepared)


def _is_worth_remembering(table: Table, who: Person, defence: TypedPool) -> bool:
    """Whether a typed pool should become the target's usual defence.

    It should not if they have one, if a GM typed it for them, or if it names a declared action
    that they have used in this round.
    """
    if usual_defence(table, who) or is_standing_in(table, who):
        return False
    return declarations.used_action_named_in(table, who, defence.text) is None


def go_undefended(table: Table, attack_id: str) -> None:
    """Roll the attack unopposed. The No defence button calls this."""
    attack = attack_at_stage(table, attack_id, "defence")
    table.say.small_print("no defence")
    _strike(table, attack, defence=None)


def _strike(table: Table, attack: Attack, defence: PreparedPool | None) -> None:
    """Roll the attack against the defence, and on a hit its damage. Any harm then awaits soak."""
    who = attack.attacker.who
    attack_throw = resisted.roll_side(table, attack.attacker)
    defender = Side(who=attack.target, unrolled_pool=defence)
    # A side with no pool rolls nothing: its throw is None, which counts as no successes.
    defence_throw = resisted.roll_side(table, defender)
    attack_successes = resisted.result_of(attack_throw).successes
    defence_successes = resisted.result_of(defence_throw).successes
    net_successes, _defenders_margin = margins(attack_successes, defence_successes)
    damage_throw = None
    if net_successes:
        damage_throw = throws.roll(table, who, _prepare_damage(attack, net_successes))

    rows = [("Attack", attack_throw), ("Defence", defence_throw), ("Damage", damage_throw)]
    rolled_rows = [(label, throw) for label, throw in rows if throw]
    throws.tell_several(table, rolled_rows)
    attack = _spend_pool_and_action(table, attack)
    levels = resisted.result_of(damage_throw).successes
    _settle_strike(table, attack, has_hit=net_successes > 0, levels=levels)


def _spend_pool_and_action(table: Table, attack: Attack) -> Attack:
    """Mark any declared action as used, and return the attack without that action or its pool.

    Cancelling the attack can then give neither of them back.
    """
    declarations.settle_action(table, attack, was_rolled=True)
    attacker_without_pool = attack.attacker.but(unrolled_pool=None)
    return attack.but(attacker=attacker_without_pool, action_id=None)


def _settle_strike(table: Table, attack: Attack, *, has_hit: bool, levels: int) -> None:
    """Say how the attack went. End it, unless there is damage for the target to soak."""
    who = attack.attacker.who
    target_name = shown_name(table, attack.target)
    if levels and _is_npc_without_soak(table, attack):
        _wound_without_soak(table, attack.but(levels=levels))
        return
    if levels:
        attack = table.put(attack.but(stage="soak", levels=levels))
        table.show_buttons(attack)
        table.say.verdict(f"{who} hits {target_name}: **{attack.damage_to_soak}**")
        attack_terms.tell_soak(table, attack)
        return
    if has_hit:
        table.say.verdict(f"{who} hits {target_name}, but does **no harm**", "mixed")
    else:
        table.say.verdict(f"{who} **misses** {target_name}", "mixed")
    _finish(table, attack)


def _is_npc_without_soak(table: Table, attack: Attack) -> bool:
    """Whether the target is an NPC who is known to have no dice to soak with."""
    who = attack.target
    if not who.is_npc:
        return False
    if soak_pools.guess_creature(table, who).is_in_doubt:
        return False  # Soak would ask whether they are a vampire, a mortal or something else.
    usual_pool = soak_pools.soak_of(table, who, attack.inflicts).usual_pool
    if usual_pool is None:
        return False
    try:
        dice_to_roll = soak_pools.read_soak(table, who, usual_pool)
    except (Refusal, RuleError):  # The pool is unreadable. Pressing Soak will say why.
        return False
    return dice_to_roll is None


def _prepare_damage(attack: Attack, net_successes: int) -> PreparedPool:
    """Build the damage pool, which has an extra die for each net success after the first."""
    extra_dice = net_successes - 1
    base_dice = min(attack.damage, MAX_POOL - extra_dice)  # `damage_pool` adds the extra dice.
    automatic_successes = attack.auto
    pool = damage_pool(base=base_dice, net=net_successes, auto=automatic_successes)
    if not extra_dice:
        return PreparedPool(pool=pool, breakdown=attack.damage_breakdown)
    # A note on the power Potence stays last: "4; Potence" gives "4 + 2 extra; Potence".
    base_breakdown = attack.damage_breakdown or str(attack.damage)
    dice, separator, potence = base_breakdown.partition("; ")
    return PreparedPool(pool=pool, breakdown=f"{dice} + {extra_dice} extra{separator}{potence}")


def soak(table: Table, attack_id: str, typed: str | None, creature: Creature | None) -> None:
    """Roll the typed soak pool or the target's usual one, and mark the wounds that get through.

    `creature` is what the target says that they are, such as a vampire, if a form asked them.
    `settle_creature` stores that answer, or asks for it if their sheet leaves it in doubt.
    """
    attack = attack_at_stage(table, attack_id, "soak")
    who = attack.target
    soak_pools.settle_creature(table, attack, creature)
    targets_soak = soak_pools.soak_of(table, who, attack.inflicts)
    text = typed or targets_soak.usual_pool
    if text is None:
        raise soak_pools.soak_question(table, attack, asks_pool=True)  # This opens a form.
    lacks_usual_pool = targets_soak.usual_pool is None
    # What a GM types in a player's place is not kept as that player's usual pool.
    if typed and lacks_usual_pool and not is_standing_in(table, who):
        _remember_soak_pool(table, who, targets_soak.kind, typed)

    prepared = soak_pools.read_soak(table, who, text)
    if prepared is None:  # The pool has no dice to roll.
        table.say_secretly_if_npc(who).small_print(f"nothing soaks {targets_soak.kind}")
        _wound_target(table, attack, levels_soaked=0)
        return
    if not typed:  # Willpower is spent only if it was typed this time.
        prepared = prepared.without_willpower()
    prepared = pools.pay_willpower(table, who, prepared)
    throw = throws.roll(table, who, prepared)
    throws.tell_throw(table, throw)
    _wound_target(table, attack, levels_soaked=throw.result.successes)


def _remember_soak_pool(table: Table, who: Person, kind: Damage, text: str) -> None:
    pool, _note = split_dice_and_note(text)
    last_used = last_used_by(table, who)
    table.add(last_used.but(soaks=last_used.soaks | {kind: pool}))


def go_unsoaked(table: Table, attack_id: str, creature: Creature | None) -> None:
    """Mark the wounds without a soak roll, for the No soak button. `creature` is as in `soak`."""
    attack = attack_at_stage(table, attack_id, "soak")
    soak_pools.settle_creature(table, attack, creature)
    table.say.small_print("no soak")
    _wound_target(table, attack, levels_soaked=0)


def _wound_without_soak(table: Table, attack: Attack) -> None:
    """Tell of a hit on an NPC who has no soak dice, and mark its wounds at once."""
    table.say.verdict(
        f"{attack.attacker.who} hits {attack.target}: **{attack.damage_to_soak}**, unsoaked", "bad"
    )
    _wound_target(table, attack, levels_soaked=0)


def _wound_target(table: Table, attack: Attack, *, levels_soaked: int) -> None:
    """Say what gets through the soak, mark the wounds, and end the attack."""
    who = attack.target
    targets_soak = soak_pools.soak_of(table, who, attack.inflicts)
    kind = targets_soak.kind
    is_vampire = targets_soak.creature is Creature.VAMPIRE
    levels_taken = after_soak(attack.levels, levels_soaked, kind, vampire=is_vampire)
    _tell_soak_verdict(table, attack, kind, levels_soaked=levels_soaked, levels_taken=levels_taken)
    levels_unsoaked = attack.levels - levels_soaked
    was_halved = levels_taken < levels_unsoaked
    if was_halved:
        table.say_secretly_if_npc(who).small_print(f"a vampire halves {levels_unsoaked} bashing")
    if levels_taken:
        health.mark_wounds(table, who, levels_taken, kind)
    _finish(table, attack)


def _tell_soak_verdict(
    table: Table, attack: Attack, kind: Damage, *, levels_soaked: int, levels_taken: int
) -> None:
    name = shown_name(table, attack.target)
    if levels_soaked >= attack.levels:
        table.say.verdict(f"{name} **soaks it all**", "good")
        return

    wounds = f"{levels_taken} {kind}" if levels_taken else "no wound"
    # Only GMs see an NPC's wounds, since halved ones would give away that it is a vampire.
    if attack.target.is_npc:
        soaked = levels_soaked or "none"
        was_asked_to_soak = attack.stage == "soak"  # If not, the hit was just told as "unsoaked".
        if was_asked_to_soak:
            table.say.verdict(f"{name} soaks **{soaked}** of the {attack.damage_to_soak}", "bad")
        table.to_gms.verdict(f"{name} takes **{wounds}**")
        return

    tone: Tone = "bad" if levels_taken else "good"
    if levels_soaked:
        table.say.verdict(f"{name} soaks {levels_soaked}, and takes **{wounds}**", tone)
    else:
        table.say.verdict(f"{name} takes **{wounds}**", tone)


def _finish(table: Table, attack: Attack) -> None:
    """Close the attack, and offer to move the fight on to the next turn."""
    table.put(attack.but(stage="over"))
    table.entry.leave_undo_to_gms()  # A player may not take back how an attack ended.
    table.reply.send_as_new_message()  # Players would overlook an edit of the pressed card.
    offer_next(table, attack.attacker.who)
