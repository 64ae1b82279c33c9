"""Make an attack, or drop it. `strikes` rolls its dice."""

from bot.features.fights.moves.finding import attacker, fighters_here
from bot.features.fights.trackers import LeftFight
from bot.features.ratings.traits import split_sum
from bot.games.storyteller.moves import attack_terms, declarations, multiple, pools
from bot.games.storyteller.moves.blows import read_blow
from bot.games.storyteller.moves.declarations import WhichAction
from bot.games.storyteller.trackers.actions import Side
from bot.games.storyteller.trackers.attacks import Aim, Attack, Blow
from bot.games.storyteller.trackers.turns import Turn
from bot.table.character import Deleted, WentDown
from bot.table.people import byline, target_called
from bot.table.refusal import Refusal
from bot.table.table import Id, Table
from bot.table.values import Person


def start(table: Table, target: str, given: Blow, willpower: bool, character: str | None) -> None:
    """Start an `/attack`, or first ask which declared action it takes if that is not plain."""
    victim = target_called(table, target, fighters_here(table))
    who = attacker(table, character, victim)
    if victim.key == who.key:
        raise Refusal(f"{who} cannot attack themselves. See `/health damage`.")
    table.note(split_sum(given.pool or "")[1])
    try:
        _attack(table, who, victim, given, willpower)
    except WhichAction as unclear:
        aim = Aim(
            holder=who,
            target=victim,
            blow=given,
            willpower=willpower,
            actions=tuple(unclear.actions),
        )
        table.reveal_npc(victim)
        table.prompt(table.put(aim))
        table.say.verdict(f"{byline(table, who)} turns on {victim}. With which action?")


def pick_action(table: Table, aim_id: str, action_id: str, damage: str | None) -> None:
    """Make the attack that waited to know its declared action, or that action's damage."""
    if (aim := table.get(Aim, aim_id)) is None:
        raise Refusal(f"That attack has been made already. {Attack.how_to_start}")
    turn = declarations.turn_of(table, aim.holder)
    if not (action := next((x for x in (turn.free if turn else []) if x.id == action_id), None)):
        raise Refusal(f"That action is used, or its round is over. {Attack.how_to_start}")
    table.remove(aim)
    given = aim.blow.but(pool=action.name, damage=damage or aim.blow.damage)
    _attack(table, aim.holder, aim.target, given, aim.willpower)


def _attack(table: Table, who: Person, victim: Person, given: Blow, willpower: bool) -> None:
    blow = read_blow(table, who, given, willpower=willpower)
    attack = Attack(
        attacker=Side(who=who, entered=pools.pay_willpower(table, who, blow.declared)),
        target=victim,
        damage=blow.damage.dice,
        auto=blow.damage.auto,
        working=blow.damage.working,
        inflicts=blow.inflicts,
        action=blow.action.id if blow.action else None,
        is_defenceless=attack_terms.is_defenceless(table, victim),
    )
    if blow.action:
        declarations.hold(table, who, blow.action)
    else:
        declarations.tell_undeclared(table, who)
    table.add(blow.habits)
    for npc in (each for each in attack.people() if each.member is None):
        table.reveal_npc(npc)
    table.prompt(table.add(attack))
    table.say.verdict(f"{byline(table, who)} attacks {victim}")
    attack_terms.tell_blow(table, attack, blow)
    attack_terms.tell_defence(table, attack)


def cancel(table: Table, attack_id: str) -> None:
    """Cancel an attack. Only a GM may cancel another's, or one whose dice have fallen."""
    attack = table.find(Attack, Id(attack_id))
    if attack.stage != "defence" or attack.attacker.who.member != table.me.member:
        table.act_as_gm("cancel another's attack, or one whose dice have fallen")
    table.say.verdict(
        f"{table.me} cancelled the attack of {attack.attacker.who} on {attack.target}."
    )
    _drop(table, attack)


def _drop(table: Table, attack: Attack) -> None:
    table.put(attack.but(stage="over"))
    pools.refund(table, attack.attacker.who, attack.attacker.entered)
    declarations.release(table, attack.attacker.who, attack.action, was_rolled=False)


def drop_for(table: Table, event: Deleted | LeftFight | WentDown) -> None:
    """Drop a fighter's attacks and actions. A blow that has landed is still soaked."""
    for attack in table.all(Attack):
        is_theirs = attack.attacker.who.key == event.who.key and attack.stage == "defence"
        is_at_them = attack.target.key == event.who.key and not isinstance(event, WentDown)
        if is_theirs or is_at_them:
            table.say.words(f"The attack of {attack.attacker.who} on {attack.target} is dropped.")
            _drop(table, attack)
    for turn in table.held(Turn, event.who):
        multiple.drop(table, turn)
