"""Roll a Metaforce check."""

from functools import partial

from bot.features.again.moves import plain_roll
from bot.features.dice.reading import Read
from bot.features.fights.moves.finding import acting, attacker, fighters_here, offer_next
from bot.features.ratings.traits import has_secrets, tell_working, traits_of
from bot.features.secret_rolls.moves import Secrecy
from bot.features.tracks.trackers import tracks_of
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.circumstances import CheckOptions, Explained, explain
from bot.games.metaforce.moves.damage import apply_damage, check_weapon, read_damage, roll_damage
from bot.table.faces import Mark, dice_tag
from bot.table.games import trait_key
from bot.table.people import byline, target_called
from bot.table.refusal import Refusal
from bot.table.rollers import Rolled, Roller
from bot.table.table import Table
from bot.table.text import split_note
from bot.table.tracker import Tracker
from bot.table.values import Person, Tone, new_id
from rules import metaforce
from rules.metaforce import Roll


def roll(
    table: Table,
    asked: CheckOptions,
    secret: Secrecy | None,
    character: str | None,
    note: str | None,
) -> None:
    """Roll a `/check`, and on a hit any damage that it has."""
    if asked.against is None:
        who = acting(table, character, None)
    else:
        who = attacker(table, character, target_called(table, asked.against, fighters_here(table)))
    check = partial(_check, table, who, asked, is_secret=bool(secret))
    plain_roll(table, "check", who, asked, secret, note, check)


def _check(
    table: Table,
    who: Person,
    asked: CheckOptions,
    *,
    is_secret: bool = False,
    is_repeat: bool = False,
) -> bool:
    """Roll a check and say all of it. Return True: Roll again may always follow, without damage."""
    explained = explain(table, who, asked)
    opponent, target = explained.opponent, asked.target
    if opponent and target is None:
        target = evasion_of(table, opponent)
    damage = None if is_repeat else _damage(table, who, explained, target)
    if opponent and not (is_secret or is_repeat):
        table.reveal_npc(opponent)
    rolled, name = _roll(table, who, asked, explained), byline(table, who)
    read = _read(rolled, asked.target, hides_bonus=_hides_bonus(table, who, explained))
    table.say.throw(read.dice)
    table.say.working("no damage on a repeat" if is_repeat and explained.damage else "")
    if opponent is None or target is None or (asked.target is not None and not damage):
        verb = " rolls" if asked.target is None else ":"
        against = f" against {opponent}" if opponent else ""
        table.say.verdict(f"{name}{verb} {read.result}{against}", read.tone)
        return True
    table.say.working("against Evasion" if asked.target is None else "")
    hits, is_critical = rolled.passes(target), rolled.is_critical(target)
    verb = "critically hits" if is_critical else "hits" if hits else "misses"
    verdict = f"{name} {verb} {opponent} with **{rolled.total}**"
    if damage and hits:
        total = roll_damage(table, who, damage, is_critical=is_critical)
        table.say.verdict(f"{verdict}, for **{total} damage**", "good")
        apply_damage(table, opponent, total, is_secret=is_secret)
    else:
        table.say.verdict(verdict, "good" if hits else "bad")
    if damage and not is_secret:
        offer_next(table, who)
    return True


def _damage(table: Table, who: Person, explained: Explained, target: int | None) -> Read | None:
    if explained.damage is None:
        return None
    if explained.opponent is None:
        raise Refusal("`damage` comes off someone's HP. Say whose with `against`.")
    if target is None:
        raise Refusal(f"{explained.opponent} has no Evasion, so give the `target` that hits.")
    return read_damage(table, who, explained.damage)


def _hides_bonus(table: Table, who: Person, explained: Explained) -> bool:
    return bool(explained.bonus) and has_secrets(table, who)


def _called(table: Table, who: Person, bonus: str, target: int | None) -> Rolled:
    explained = explain(table, who, asked := CheckOptions(bonus=bonus, target=target))
    rolled = _roll(table, who, asked, explained)
    return _read(rolled, target, hides_bonus=_hides_bonus(table, who, explained))


def _read_attack(table: Table, who: Person, macro: str) -> None:
    explain(table, who, CheckOptions(bonus=macro))
    check_weapon(table, who, macro)


def _roll(table: Table, who: Person, asked: CheckOptions, explained: Explained) -> Roll:
    """Roll the dice, and say only the working and the warnings."""
    table.note(split_note(asked.bonus)[1])
    rolled = metaforce.roll(table.dice_for(who), explained.check, HOUSE.at(table))
    tell_working(table, who, explained.bonus)
    table.say.working(*explained.working, "" if asked.target is None else f"target {asked.target}")
    table.cite(HOUSE)
    for warning in explained.warnings:
        table.say.words(warning)
    for warning in explained.own_warnings:
        table.say_of(who if has_secrets(table, who) else None).words(warning)
    if tracks_of(table, who).is_down:
        table.say_of(who).words(f"{who} is at 0 HP, and acts all the same.")
    return rolled


def weigh(table: Table, who: Person, asked: CheckOptions) -> tuple[Explained, int | None]:
    """Return a check and its target for `/odds check`, from only what the asker may know."""
    if asked.against is None:
        return explain(table, who, asked), asked.target
    opponent = target_called(table, asked.against, fighters_here(table))
    if not table.has_appeared(opponent) and table.held(Tracker, opponent):
        if table.is_gm:
            table.reply.keep_private()
        else:  # Someone who holds nothing stands in.
            asked = asked.but(against=f'"{new_id()}"')
    target = asked.target
    if target is None and table.seen.shows_sheet_of(opponent):
        target = evasion_of(table, opponent)
        if target is not None and not table.is_sheet_public(opponent):
            table.reply.keep_private()
    return explain(table, who, asked), target


def evasion_of(table: Table, who: Person) -> int | None:
    """Return the character's Evasion, or None if they have no such trait."""
    traits = traits_of(table, who)
    return next((rating for name, rating in traits.items() if trait_key(name) == "evasion"), None)


def _dice(rolled: Roll, *, hides_bonus: bool) -> str:
    """Write the sum: the d12s with the kept one first, and then all that adds to it."""
    check, kept = rolled.check, rolled.check.keep(rolled.d12s)
    dropped = list(rolled.d12s)
    if dropped:
        dropped.remove(kept)
    d12s = dice_tag(12, [(kept, Mark.KEPT), *((face, Mark.DROPPED) for face in dropped)])
    terms = [d12s if rolled.d12s else "1 (not rolled)"]
    if rolled.explosion:
        terms.append(f"+ {dice_tag(12, [(rolled.explosion, Mark.KEPT)])} exploded")
    if hides_bonus:
        terms.append("+ a bonus")
    elif check.bonus:
        terms.append(f"{'+' if check.bonus > 0 else '−'} {abs(check.bonus)} bonus")
    if check.flat_contingency:
        terms.append(f"+ {check.flat_contingency} Contingency")
    for index, (die, face) in enumerate(zip(check.meta_dice, rolled.meta_faces, strict=True)):
        name = "Contingency" if check.contingency_die and not index else "Meta"
        raised = f", rolled {face}" if die.value(face) != face else ""
        terms.append(f"+ {die.value(face)} {name} ({die}{raised})")
    return " ".join(terms)


def _read(rolled: Roll, target: int | None, *, hides_bonus: bool) -> Rolled:
    dice = _dice(rolled, hides_bonus=hides_bonus)
    if target is None:
        return Rolled(f"**{rolled.total}**", dice)
    result = "Success" if rolled.passes(target) else "Failure"
    result = "Critical success" if rolled.is_critical(target) else result
    tone: Tone = "good" if rolled.passes(target) else "bad"
    return Rolled(f"**{result}** with **{rolled.total}**", dice, tone)


ROLLER = Roller(
    game="check",
    read=lambda table, who, bonus, _: explain(table, who, CheckOptions(bonus=bonus)),
    called=_called,
    again=lambda table, who, asked: _check(table, who, CheckOptions(**asked), is_repeat=True),
    read_attack=_read_attack,
)
