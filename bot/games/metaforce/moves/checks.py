"""Roll a Metaforce check.

A check is a d12 plus a bonus. The `target` is the number to reach, and the `opponent` is whom the
check is against. The opponent's trait Evasion is the target, unless a target is typed.

`explain_check` turns the typed options into the check to roll, with a `breakdown` for the small
print. It applies any Complications, which are hindrances such as Cover. A Contingency makes up for
one Complication. `ROLLER` lets `/call`, macros and Roll again use these checks.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.features.again.moves import plain_roll
from bot.features.dice.roll_text import ParsedDice
from bot.features.fights.moves.lookup import fighters_here, offer_next, who_acts, who_attacks
from bot.features.ratings.traits import is_npc_with_secrets, tell_breakdown, traits_of
from bot.features.secret_rolls.moves import Secrecy
from bot.features.tracks.trackers import track_set_of
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.bonuses import read_bonus
from bot.games.metaforce.moves.check_options import CheckOptions
from bot.games.metaforce.moves.circumstances import ExplainedCheck, explain_check
from bot.games.metaforce.moves.contingencies import require_metaphors_chosen
from bot.games.metaforce.moves.damage import (
    deal_damage,
    disguise_lack_of_damage,
    read_damage,
    refuse_words_after_damage,
    require_room_for_damage,
    roll_damage,
)
from bot.table.faces import Mark, dice_tag
from bot.table.games import trait_key
from bot.table.people import target_called
from bot.table.refusal import Refusal
from bot.table.rights import shown_name
from bot.table.rollers import Roller, RollResult
from bot.table.table import Table
from bot.table.text import split_note
from bot.table.tracker import Tracker
from bot.table.values import Person, Tone, new_id
from rules import metaforce
from rules.metaforce import Roll
from rules.metaforce.check import SIDES


def roll(
    table: Table,
    options: CheckOptions,
    secret: Secrecy | None,
    character: str | None,
    note: str | None,
) -> None:
    """Roll a `/check`, and on a hit any damage that it has."""
    if options.against is None:
        opponent = None
        who = who_acts(table, character, opponent)
    else:
        opponent = target_called(table, options.against, fighters_here(table))
        who = who_attacks(table, character, opponent)

    explained = explain_check(table, who, options)
    make_roll = partial(_roll_and_say, table, who, options, explained, secret)
    is_repeatable = explained.damage is None  # Roll again deals no damage.
    # This calls `make_roll` with the secrecy and the note applied, and may offer Roll again.
    plain_roll(table, "check", who, options, secret, note, make_roll, is_repeatable=is_repeatable)


def _roll_again(table: Table, who: Person, stored_options: Mapping[str, Any]) -> bool:
    """Repeat a stored check, and return whether to offer Roll again once more."""
    options = CheckOptions(**stored_options)
    explained = explain_check(table, who, options)
    if explained.damage is not None:
        raise Refusal("**Roll again** deals no damage. Type `/check` to attack again.")
    return _roll_and_say(table, who, options, explained, secret=None)


def _roll_for_call(table: Table, who: Person, bonus: str, target: int | None) -> RollResult:
    """Roll a check that a GM asked for with `/call`. The caller announces the result."""
    options = CheckOptions(bonus=bonus, target=target)
    explained = explain_check(table, who, options)
    check_roll = _roll_dice(table, who, options, explained)
    return _describe_roll(check_roll, target, hides_bonus=_is_bonus_secret(table, who, explained))


def _require_readable(table: Table, who: Person, bonus: str, target: int | None = None) -> None:
    """Refuse a bonus, or a weapon's damage, whose text cannot be read.

    A `Roller` passes a `target`, but here any target suits any bonus.
    """
    weapon = read_bonus(table, who, bonus).weapon  # This refuses a bonus that it cannot read.
    refuse_words_after_damage(table, who, weapon.damage)


def _roll_and_say(
    table: Table,
    who: Person,
    options: CheckOptions,
    explained: ExplainedCheck,
    secret: Secrecy | None,
) -> bool:
    """Roll a check and announce it. Return True, since every result allows Roll again."""
    opponent = explained.opponent
    target = options.target
    if opponent and target is None:
        target = evasion_of(table, opponent)
    damage = _prepare_damage(table, who, explained, target)
    if opponent and not table.is_speaking_secretly:  # The verdict will name them in public.
        table.reveal_npc(opponent)

    check_roll = _roll_dice(table, who, options, explained)
    hides_bonus = _is_bonus_secret(table, who, explained)
    # Only a typed target gives "Success" or "Failure". Against Evasion it is a hit or a miss.
    description = _describe_roll(check_roll, options.target, hides_bonus=hides_bonus)
    table.say.throw(description.dice)

    is_against_evasion = options.target is None and target is not None
    if is_against_evasion:
        table.say.small_print("against Evasion")

    is_attack = is_against_evasion or bool(damage)
    if is_attack:
        assert opponent and target is not None  # `_prepare_damage` refuses damage without these.
        _resolve_attack(table, who, opponent, check_roll, target, damage, secret)
    else:
        _say_result(table, who, opponent, description, has_target=options.target is not None)
    return True


def _say_result(
    table: Table, who: Person, opponent: Person | None, description: RollResult, *, has_target: bool
) -> None:
    """Write the headline of a check that is no attack."""
    if has_target:
        verdict = f"{shown_name(table, who)}: {description.result}"
    else:
        verdict = f"{shown_name(table, who)} rolls {description.result}"
    if opponent:
        verdict += f" against {opponent}"
    table.say.verdict(verdict, description.tone)


def _resolve_attack(
    table: Table,
    who: Person,
    opponent: Person,
    check_roll: Roll,
    target: int,
    damage: ParsedDice | None,
    secret: Secrecy | None,
) -> None:
    """Say whether a check hits, and deal any damage that it has."""
    is_hit = check_roll.passes(target)
    is_critical = check_roll.is_critical(target)
    if is_critical:
        verb = "critically hits"
    elif is_hit:
        verb = "hits"
    else:
        verb = "misses"
    verdict = f"{shown_name(table, who)} {verb} {opponent} with **{check_roll.total}**"

    if damage and is_hit:
        amount = roll_damage(table, who, damage, is_critical=is_critical)
        ending = deal_damage(table, opponent, amount, secret, check_total=check_roll.total)
        verdict += ending  # Such as ", for **5 damage**".
    elif damage:  # If only the GMs see the roll, the opponent's HP must not give the miss away.
        disguise_lack_of_damage(table, opponent, secret)

    tone: Tone = "good" if is_hit else "bad"
    table.say.verdict(verdict, tone)
    if damage and not secret:
        offer_next(table, who)  # The Next button, if it is their turn in a fight.


def _prepare_damage(
    table: Table, who: Person, explained: ExplainedCheck, target: int | None
) -> ParsedDice | None:
    """Read the check's damage, if it has any, and refuse damage that could not be dealt."""
    if explained.damage is None:
        return None
    if explained.opponent is None:
        raise Refusal("`damage` comes off someone's HP. Say whose with `against`.")
    if target is None:
        raise Refusal(f"{explained.opponent} has no Evasion, so give the `target` that hits.")
    require_room_for_damage(table, explained.opponent)
    return read_damage(table, who, explained.damage)


def _is_bonus_secret(table: Table, who: Person, explained: ExplainedCheck) -> bool:
    """Whether the bonus comes from an NPC's sheet, which players may not see."""
    return _adds_from_sheet(explained) and is_npc_with_secrets(table, who)


def _adds_from_sheet(explained: ExplainedCheck) -> bool:
    return bool(explained.bonus_breakdown)  # A bare number has no breakdown.


def _roll_dice(table: Table, who: Person, options: CheckOptions, explained: ExplainedCheck) -> Roll:
    """Roll the dice. Write the note, the breakdown and the warnings, but not the result."""
    if _could_use_stored_contingency(options, explained):
        # This refuses, and asks for the Metaphor, if a Contingency that would help has none yet.
        require_metaphors_chosen(table, who, explained.complications)
    _bonus, note = split_note(options.bonus)
    table.note(note)

    check_roll = metaforce.roll(table.dice_for(who), explained.check, HOUSE.at(table))

    tell_breakdown(table, who, explained.bonus_breakdown)
    table.say.small_print(*explained.mode_breakdown)
    if options.target is not None:
        table.say.small_print(f"target {options.target}")
    table.cite_rules(HOUSE)  # Records the house rules, and shows them if they are unusual.
    _say_warnings(table, who, explained)
    return check_roll


def _could_use_stored_contingency(options: CheckOptions, explained: ExplainedCheck) -> bool:
    """Whether a Contingency on the sheet could help this check, once its Metaphor is chosen.

    A Metaphor is a trait such as Sniper, and using one makes a check proficient. A Contingency
    helps only in checks that use its Metaphor.
    """
    # What the player typed overrides the sheet.
    if options.contingency is not None or options.proficient is False:
        return False
    # A trait in the bonus may turn out to be that Metaphor.
    return explained.check.proficient or _adds_from_sheet(explained)


def _say_warnings(table: Table, who: Person, explained: ExplainedCheck) -> None:
    for warning in explained.warnings:
        table.say.words(warning)
    for warning in explained.sheet_warnings:
        if is_npc_with_secrets(table, who):  # An NPC's sheet is for the GMs alone.
            table.to_gms.words(warning)
        else:
            table.say.words(warning)
    if track_set_of(table, who).is_openly_down:
        table.say_secretly_if_npc(who).words(f"{who} is at 0 HP, and acts all the same.")


def explain_for_odds(
    table: Table, who: Person, options: CheckOptions
) -> tuple[ExplainedCheck, int | None]:
    """Return a check and its target for `/odds check`, from only what the asker may know."""
    if options.against is None:
        return explain_check(table, who, options), options.target

    opponent = target_called(table, options.against, fighters_here(table))
    if _is_secret_npc(table, opponent):
        if table.is_gm:
            table.reply.keep_odds_private()
        else:
            # The odds must not give this NPC's Complications away. A random name in quotes is read
            # as a new NPC, so the player gets the odds against one who has none.
            options = options.but(against=f'"{new_id()}"')

    target = options.target
    if target is None and table.seen.shows_sheet_of(opponent):
        target = evasion_of(table, opponent)
        if target is not None and not table.is_sheet_public(opponent):
            table.reply.keep_odds_private()
    return explain_check(table, who, options), target


def _is_secret_npc(table: Table, who: Person) -> bool:
    """Whether it is an NPC whom the players have not met, with something stored to give away."""
    return bool(table.held_by(Tracker, who)) and not table.has_appeared(who)


def evasion_of(table: Table, who: Person) -> int | None:
    """Return the character's Evasion, or None if they have no such trait."""
    for trait, rating in traits_of(table, who).items():
        if trait_key(trait) == "evasion":
            return rating
    return None


def _describe_roll(check_roll: Roll, target: int | None, *, hides_bonus: bool) -> RollResult:
    """Put a roll into words: its total, with success or failure if it has a target."""
    dice = _write_sum(check_roll, hides_bonus=hides_bonus)
    total = f"**{check_roll.total}**"
    if target is None:
        return RollResult(total, dice)
    if check_roll.is_critical(target):
        return RollResult(f"**Critical success** with {total}", dice, tone="good")
    if check_roll.passes(target):
        return RollResult(f"**Success** with {total}", dice, tone="good")
    return RollResult(f"**Failure** with {total}", dice, tone="bad")


def _write_sum(check_roll: Roll, *, hides_bonus: bool) -> str:
    """Write the d12s, of which only one is kept, and then all that is added to that one."""
    check = check_roll.check
    terms = [_write_d12s(check_roll)]
    if check_roll.explosion:  # The face of the extra d12 that a kept 12 added.
        extra_die = dice_tag(SIDES, [(check_roll.explosion, Mark.KEPT)])
        terms.append(f"+ {extra_die} exploded")

    if hides_bonus:
        terms.append("+ a bonus")
    elif check.bonus > 0:
        terms.append(f"+ {check.bonus} bonus")
    elif check.bonus < 0:
        terms.append(f"− {abs(check.bonus)} bonus")

    if check.flat_contingency:
        terms.append(f"+ {check.flat_contingency} Contingency")
    terms += _write_meta_dice(check_roll)
    return " ".join(terms)


def _write_d12s(check_roll: Roll) -> str:
    """Write the d12s with the kept one first."""
    if not check_roll.d12s:  # At the worst penalty, Roll 1, no die is rolled and it counts as 1.
        return "1 (not rolled)"
    kept_face = check_roll.check.keep(check_roll.d12s)
    dropped_faces = list(check_roll.d12s)
    dropped_faces.remove(kept_face)

    marked_faces = [(kept_face, Mark.KEPT)]
    for face in dropped_faces:
        marked_faces.append((face, Mark.DROPPED))
    return dice_tag(SIDES, marked_faces)


def _write_meta_dice(check_roll: Roll) -> list[str]:
    """Write a term for each Meta Die, which is an extra die that adds to the total.

    If a die counts for other than its face, both are shown: `+ 3 Meta (d8/3, rolled 1)`.
    """
    check = check_roll.check
    terms = []
    dice_with_faces = zip(check.meta_dice, check_roll.meta_faces, strict=True)
    for index, (die, face) in enumerate(dice_with_faces):
        # A Contingency may add a Meta Die of its own, which comes first.
        is_contingency_die = index == 0 and check.contingency_die is not None
        name = "Contingency" if is_contingency_die else "Meta"
        value = die.value(face)
        if value == face:
            terms.append(f"+ {value} {name} ({die})")
        else:
            terms.append(f"+ {value} {name} ({die}, rolled {face})")
    return terms


ROLLER = Roller(
    name="check",
    require_rollable=_require_readable,  # Vets the text of a `/call` or a macro before it is used.
    roll_for_call=_roll_for_call,
    roll_again=_roll_again,
    require_rollable_attack=_require_readable,  # Vets a macro that has damage.
)
