"""Work out a check from what was typed and what is stored, and explain it.

Using a Metaphor (one of a character's abilities) makes a check proficient. Complications worsen its
mode in *stages*, from Advantage down to Roll 1. A Contingency "fires", and so helps, if the check
uses its Metaphor and suffers its Complication.
"""

import re
from operator import attrgetter
from typing import NamedTuple

from bot.features.fights.moves.lookup import fighters_here
from bot.features.ratings.traits import Sum
from bot.features.ratings.weapons import Weapon
from bot.games.metaforce.house import HOUSE
from bot.games.metaforce.moves.bonuses import Bonus, read_bonus
from bot.games.metaforce.moves.causes import Cause, find_hindrance
from bot.games.metaforce.moves.check_options import CheckOptions, split_items
from bot.games.metaforce.moves.complication_text import read_name_and_number
from bot.games.metaforce.moves.metaphors import metaphors_of, read_metaphor
from bot.games.metaforce.trackers import Contingency
from bot.table.people import target_called
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import escape, fold, join_words, plain, quote
from bot.table.values import Person
from rules import metaforce
from rules.metaforce import Check, Firing, MetaDie

AFTER_A_META_DIE = r"(?<=[\d)])"  # after the last character of `3`, `d8/3` or `d8(3)`
BEFORE_A_META_DIE = r"(?=[\dmd])"  # before the first character of `3`, `md8` or `d8/3`
# A space that stands for a comma, as in `3 d6/2` or `d8(3) md6`.
SPACE_BETWEEN_META_DICE = re.compile(f"{AFTER_A_META_DIE} {BEFORE_A_META_DIE}", re.IGNORECASE)


class ExplainedCheck(NamedTuple):
    """A check that is ready to roll, with the small print and the warnings that explain it."""

    check: Check
    opponent: Person | None
    bonus_breakdown: str
    """What the bonus is made of on the roller's sheet. Empty for a bare number."""
    mode_breakdown: list[str]
    """The pieces of small print that explain the check's mode."""
    warnings: list[str]
    sheet_warnings: list[str]
    """A line on each Contingency that does not fire. These may reveal an NPC's secret sheet."""
    damage: str | None
    """The damage as it was typed, or as the bonus's macro has it."""
    complications: set[str]
    """The names of the Complications that affect the check."""


class _Candidate(NamedTuple):
    """A Contingency that might fire, whether it is stored or typed for this check."""

    complication: str
    value: int
    metaphor: str


def explain_check(table: Table, who: Person, typed: CheckOptions) -> ExplainedCheck:
    """Work out the check that these options ask for, with its small print and its warnings."""
    metaphor = _read_typed_metaphor(table, who, typed)
    bonus = read_bonus(table, who, typed.bonus, typed.damage)
    options = _with_weapon(typed, bonus.weapon)
    denies_proficiency = options.proficient is False  # None means that it was left out.
    if not metaphor and not denies_proficiency:
        metaphor = _metaphor_in_bonus(table, who, bonus.sum)
    proficient = bool(options.proficient or metaphor)

    opponent = None
    if options.against is not None:
        opponent = target_called(table, options.against, fighters_here(table))
    # Each of the hindrance's `causes` is one Complication that affects the check.
    hindrance = find_hindrance(table, who, opponent, options)
    complications = {cause.name for cause in hindrance.causes}
    house_rules = HOUSE.at(table)
    stages = metaforce.combined_stages([cause.stages for cause in hindrance.causes], house_rules)

    candidates = _candidate_contingencies(table, who, options, complications, metaphor)
    contingency_value, sheet_warnings = _fire_contingency(
        candidates, complications, metaphor, proficient=proficient
    )
    check = Check(
        bonus=bonus.sum.total,
        proficient=proficient,
        stages=stages,
        contingency=contingency_value,
        meta=_read_meta_dice(table, options.meta),
    )

    breakdown = [_describe_proficiency(who, options, metaphor, proficient=proficient)]
    if hindrance.causes:
        breakdown.append(_describe_mode(check, hindrance.causes, house_rules))
    elif proficient:  # That gives Advantage. Otherwise the mode is Normal, which goes unsaid.
        breakdown.append(str(check.mode))
    breakdown.append(hindrance.melee_or_ranged)  # It is empty unless a Complication depends on it.

    return ExplainedCheck(
        check=check,
        opponent=opponent,
        bonus_breakdown=escape(bonus.sum.breakdown),
        mode_breakdown=breakdown,
        warnings=hindrance.warnings,
        sheet_warnings=sheet_warnings,
        damage=_choose_damage(options, bonus, opponent),
        complications=complications,
    )


def _read_typed_metaphor(table: Table, who: Person, options: CheckOptions) -> str:
    """Return the Metaphor that the option `metaphor` names, or "" if it was left out."""
    if options.metaphor is None:
        return ""
    if options.proficient is False:
        raise Refusal("Naming a `metaphor` means that you are proficient. Leave one of them out.")
    return read_metaphor(table, who, options.metaphor)


def _metaphor_in_bonus(table: Table, who: Person, bonus_sum: Sum) -> str:
    """Return the first of the character's Metaphors that the bonus adds, or "" if it adds none."""
    folded_metaphors = {fold(metaphor) for metaphor in metaphors_of(table, who)}
    for name in bonus_sum.names:
        if fold(name) in folded_metaphors:
            return name
    return ""


def _with_weapon(options: CheckOptions, weapon: Weapon) -> CheckOptions:
    """Fill in from the weapon each option that was left out."""
    if options.ranged is None:
        options = options.but(ranged=weapon.is_ranged)
    if options.proficient is None and weapon.is_proficient:
        options = options.but(proficient=True)
    # The range increment is taken only if a distance was given. Without one it would be refused.
    if options.increment is None and options.distance is not None:
        options = options.but(increment=weapon.increment)
    return options


def _choose_damage(options: CheckOptions, bonus: Bonus, opponent: Person | None) -> str | None:
    """Return any typed damage or else, if there is an opponent, the saved weapon's damage."""
    if options.damage:
        return options.damage
    if bonus.typed_damage:  # It was typed inside the option `bonus`.
        return bonus.typed_damage
    if opponent:
        return bonus.weapon.damage
    return None


def _read_meta_dice(table: Table, option: str | None) -> tuple[MetaDie, ...]:
    """Read the option `meta`, a list of Meta Dice. Each is a value such as 3, or a die: d8/3."""
    with_commas = SPACE_BETWEEN_META_DICE.sub(",", plain(option or ""))
    return tuple(MetaDie.parse(item) for item in split_items(table, with_commas))


def _describe_proficiency(
    who: Person, options: CheckOptions, metaphor: str, *, proficient: bool
) -> str:
    if not proficient:
        return "not proficient"
    # An NPC's sheet is secret, so its Metaphor is named only if it was typed.
    may_name_metaphor = not who.is_npc or bool(options.metaphor)
    if metaphor and may_name_metaphor:
        return f"proficient in {escape(metaphor)}"
    return "proficient"


def _describe_mode(check: Check, causes: list[Cause], house_rules: metaforce.HouseRules) -> str:
    """Write a hindered check's mode with its causes, such as `Disadvantage from Cover 2`."""
    text = f"{check.mode} from {join_words(causes)}"
    if house_rules.stacking == "highest" and len(causes) > 1:
        text += " (highest only)"
    return text


def _candidate_contingencies(
    table: Table, who: Person, options: CheckOptions, complications: set[str], metaphor: str
) -> list[_Candidate]:
    """List the stored Contingencies for these Complications and all typed ones, highest first.

    A typed one is taken to belong to the check's own `metaphor`.
    """
    candidates = []
    for contingency in table.held_by(Contingency, who):
        if contingency.name in complications:
            candidates.append(_Candidate(contingency.name, contingency.value, contingency.metaphor))

    for item in split_items(table, options.contingency):
        name, value = read_name_and_number(table, item, number_is="A Contingency's value")
        if not value or not name:
            raise Refusal(f"{quote(item)} needs a Complication and a value, like `cover 3`.")
        candidates.append(_Candidate(name, value, metaphor))

    return sorted(candidates, key=attrgetter("value"), reverse=True)


def _fire_contingency(
    candidates: list[_Candidate], complications: set[str], metaphor: str, *, proficient: bool
) -> tuple[int, list[str]]:
    """Return the value of the Contingency that fires, or 0, and a line on each that does not."""
    contingencies = []
    for candidate in candidates:
        has_its_metaphor = fold(candidate.metaphor) == fold(metaphor)
        contingencies.append(
            metaforce.Contingency(candidate.complication, candidate.value, has_its_metaphor)
        )
    firings = metaforce.firings(contingencies, complications, proficient=proficient)

    value = 0
    warnings = []
    for candidate, firing in zip(candidates, firings, strict=True):
        if firing is Firing.FIRES:
            value = candidate.value
        else:
            name = escape(candidate.complication)
            reason = _reason_for_not_firing(candidate, firing)
            warnings.append(f"Contingency ({name}) {candidate.value} does not fire: {reason}.")
    return value, warnings


def _reason_for_not_firing(candidate: _Candidate, firing: Firing) -> str:
    if firing is Firing.UNAFFECTED:
        return f"{escape(candidate.complication)} is not affecting this check"
    if firing is Firing.NOT_PROFICIENT:
        return "the check is not proficient"
    if firing is Firing.OTHER_METAPHOR:
        return f"it needs the `metaphor` {escape(candidate.metaphor)}"
    return "only the highest counts"
