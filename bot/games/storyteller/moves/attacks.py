"""An attack, in three steps: it is declared, it is defended, and its damage is soaked."""

from bot.features.characters.traits import MAX_POOL, split_sum
from bot.features.fights.trackers import Fight, LeftFight, NextTurn, fight_of
from bot.games.storyteller.moves import health, multiple, pools, resisted
from bot.games.storyteller.moves.declarations import next_declared, take_declared
from bot.games.storyteller.moves.defences import (
    is_vampire,
    may_be_vampire,
    read_dice_only,
    usual_defence,
    usual_soak,
    whole_blow,
)
from bot.games.storyteller.moves.health import Fell
from bot.games.storyteller.moves.pools import TooHurt
from bot.games.storyteller.trackers.actions import Side
from bot.games.storyteller.trackers.attacks import Attack, Blow, Stage, habits_of
from bot.games.storyteller.trackers.pools import Declared, Typed
from bot.games.storyteller.trackers.turns import Turn
from bot.table.character import Deleted
from bot.table.people import Missing, anyone, byline, playing, require_player_or_gm, standing_in
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.values import Person
from bot.table.view import Outdated
from rules.storyteller import Damage, after_soak, damage_pool, margins, soak_pool


def start(table: Table, target: str, given: Blow, willpower: bool, character: str | None) -> None:
    victim = anyone(table, target, [each for fight in table.all(Fight) for each in fight.people()])
    who = _attacker(table, character, victim)
    if victim.key == who.key:
        raise Refusal(f"{who} cannot attack themselves. See `/health damage`.")
    blow = whole_blow(table, who, given)
    text = given.pool or next_declared(table, who, defence=False) or blow.pool
    if text is None or blow.damage is None:
        raise Refusal("A first attack needs its `pool` and its `damage`, such as 6 and 3.")
    typed = Typed(text=text, difficulty=given.difficulty, specialty=bool(blow.specialty))
    typed = pools.take_note(table, typed, None).but(willpower=willpower)
    planned = take_declared(table, who, typed.but(specialty=bool(given.specialty)))
    declared = planned or pools.declare(table, who, typed, blow.difficulty)
    if given.pool is None and not planned:
        declared = declared.with_willpower(willpower)
    damage, auto = read_dice_only(table, who, blow.damage, "Damage")
    attack = Attack(
        attacker=Side(who=who, entered=pools.paid(table, who, declared)),
        target=victim,
        damage=damage.total,
        auto=auto,
        working=damage.working,
        inflicts=blow.kind or Damage.BASHING,
    )
    habits = habits_of(table, who)
    kept = habits.blow.pool if planned else typed.text
    table.add(habits.but(blow=blow.but(pool=kept, damage=split_sum(blow.damage)[0])))
    for npc in (each for each in attack.people() if each.member is None):
        table.bring_on(npc)
    table.show(table.add(attack))
    table.say(f"{byline(table, who)} attacks {victim}.")


def _attacker(table: Table, character: str | None, victim: Person) -> Person:
    """A GM who names nobody attacks as the NPC whose turn it is."""
    npcs = [x.up.who for x in table.all(Fight) if x.up and x.up.who.member is None]
    who = playing(table, character)
    is_for_npc = (
        npcs
        and victim not in npcs
        and character is None
        and table.is_gm
        and not fight_of(table, who)
    )
    return npcs[0] if is_for_npc else who


def at_stage(table: Table, attack_id: str, stage: Stage) -> Attack:
    attack = table.find(Attack, Id(attack_id))
    if attack.stage != stage:
        raise Outdated("That attack has moved on. This is how it stands.", attack, table.seen)
    require_player_or_gm(table, attack.target, f"answer for {attack.target}")
    return attack


def defend(table: Table, attack_id: str, typed: Typed | None) -> None:
    attack = at_stage(table, attack_id, "defence")
    who, usual = attack.target, usual_defence(table, attack.target)
    given = typed
    if typed is None and (name := next_declared(table, who, defence=True)):
        typed = Typed(text=name)
    if (typed := typed or usual) is None:
        raise Missing(f"Press **Defend with…**, and give the pool of {who}.", who)
    typed = pools.take_note(table, typed, None)
    try:
        planned = take_declared(table, who, typed)
        declared = planned or pools.declare(table, who, typed)
    except TooHurt as refusal:
        raise Refusal(f"{refusal} Press **No defence**.") from None
    if given and not (usual or planned or standing_in(table, who)):
        table.add(habits_of(table, who).but(defence=typed))
    declared = declared if given or planned else declared.without_willpower()
    _fall(table, attack, pools.paid(table, who, declared))


def take_it(table: Table, attack_id: str) -> None:
    attack = at_stage(table, attack_id, "defence")
    table.say(f"{byline(table, attack.target)} does not defend.", headline="")
    _fall(table, attack, None)


def _fall(table: Table, attack: Attack, defence: Declared | None) -> None:
    who, target = attack.attacker.who, attack.target
    ours, theirs = resisted.fall(
        table, [attack.attacker, Side(who=target, entered=defence)], target
    )
    attack = attack.but(attacker=attack.attacker.but(entered=None))
    if not (net := margins(ours.successes, theirs.successes)[0]):
        table.say(f"\n{who} misses {target}.", "mixed", headline="a miss")
        _finish(table, attack)
        return
    pool = damage_pool(min(attack.damage, MAX_POOL + 1 - net), net, attack.auto)
    working = f"{attack.working or attack.damage}" + (f" + {net - 1} extra" if net > 1 else "")
    damage = Declared(pool=pool, working=working if attack.working or net > 1 else "")
    opening = f"\nA hit by {net}. Damage is"
    if levels := pools.roll(table, who, damage, opening, name="damage").successes:
        table.show(table.put(attack.but(stage="soak", levels=levels)))
    else:
        table.say(f"It does {target} no harm.")
        _finish(table, attack)


def soak(table: Table, attack_id: str, typed: str | None) -> None:
    attack = at_stage(table, attack_id, "soak")
    who, kind = attack.target, attack.inflicts
    usual = usual_soak(table, who, kind)
    if (text := typed or usual) is None:
        raise Missing(f"Press **Soak with…**, and give the pool of {who}.", who, kind)
    dice, auto = read_dice_only(table, who, text, "Soak")
    if typed and usual is None and not standing_in(table, who):
        habits = habits_of(table, who)
        table.add(habits.but(soaks=habits.soaks | {kind: split_sum(typed)[0]}))
    soaked = 0
    if pool := soak_pool(dice.total, auto):
        declared, opening = (
            Declared(pool=pool, working=dice.working),
            f"{byline(table, who)} soaks with",
        )
        soaked = pools.roll(table, who, declared, opening, name="Soak").successes
    else:
        table.say_of(who, f"{byline(table, who)} has nothing to soak {kind} with.", headline="")
    _wound(table, attack, soaked)


def go_unsoaked(table: Table, attack_id: str) -> None:
    attack = at_stage(table, attack_id, "soak")
    table.say(f"{byline(table, attack.target)} does not soak.", headline="")
    _wound(table, attack, 0)


def _wound(table: Table, attack: Attack, soaked: int) -> None:
    who, kind = attack.target, attack.inflicts
    levels = after_soak(attack.levels, soaked, kind, vampire=is_vampire(table, who))
    if levels < attack.levels - soaked:
        table.say_of(
            who, f"A vampire halves bashing: {attack.levels - soaked} → {levels}.", headline=""
        )
    if kind is not Damage.AGGRAVATED and may_be_vampire(table, who):
        advice = "For a vampire, add `Vampire 1` to the sheet; `Vampire 0` ends this line."
        table.say_of(who, f"{who} counts as a mortal. {advice}", headline="")
    if who.member is None:
        table.say(f"{who} is hit.", headline=True)
    if levels:
        health.mark(table, who, levels, kind, f"{who} takes")
    else:
        table.say_of(who, f"{who} takes no wound.", headline=True)
    _finish(table, attack)


def _finish(table: Table, attack: Attack) -> None:
    table.put(attack.but(stage="over"))
    table.undoable_by, table.is_news = "gm", True
    fight = fight_of(table, attack.attacker.who)
    if fight and fight.up and fight.up.who.key == attack.attacker.who.key:
        table.offer(NextTurn(fight))
        table.call_on(attack.attacker.who)


def cancel(table: Table, attack_id: str) -> None:
    attack = table.find(Attack, Id(attack_id))
    if attack.stage != "defence" or attack.attacker.who.member != table.me.member:
        table.act_as_gm("cancel another's attack, or one whose dice have fallen", take_seat=False)
    table.say(f"{table.me} cancelled the attack of {attack.attacker.who} on {attack.target}.")
    _drop(table, attack)


def _drop(table: Table, attack: Attack) -> None:
    table.put(attack.but(stage="over"))
    pools.refund(table, attack.attacker.who, attack.attacker.entered)


def drop_for(table: Table, event: Deleted | LeftFight | Fell) -> None:
    """A blow that has landed is still soaked, unless its target is gone."""
    for attack in table.all(Attack):
        is_theirs = attack.attacker.who.key == event.who.key and attack.stage == "defence"
        is_at_them = attack.target.key == event.who.key and not isinstance(event, Fell)
        if is_theirs or is_at_them:
            table.say(f"The attack of {attack.attacker.who} on {attack.target} is dropped.")
            _drop(table, attack)
    for turn in table.held(Turn, event.who):
        multiple.drop(table, turn)
