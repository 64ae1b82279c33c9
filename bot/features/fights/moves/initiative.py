"""Choose the dice of initiative, and roll them.

The dice may name traits, as `1d10+dex+wits` does. A fighter whose sheet lacks those traits types
one number in their place.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.features.dice.moves import roll_expressions
from bot.features.dice.roll_text import read_dice, split_rolls
from bot.features.fights.trackers import MAX_FIGHTERS, Fight, Fighter, LastInitiativeDice
from bot.features.macros.moves import MacroSaved
from bot.features.ratings.signs import count_signs_of, sheets_to_judge_by
from bot.features.ratings.traits import is_npc_with_secrets, ratings_of
from bot.features.ratings.unrated import number_for, spelt_out, unknown_traits_in, with_number
from bot.table.character import Condition, person_without_sheet
from bot.table.games import Vocabulary, trait_key
from bot.table.refusal import Refusal
from bot.table.rollers import rollers_of
from bot.table.table import Table
from bot.table.text import escape
from bot.table.values import Person
from rules import RuleError, notation

MACRO_NAME = "initiative"
"""A character who has a macro of this name rolls it in place of the fight's dice."""

MOST_DICE_LISTED = 12

RATING = r"(?<!\d)(?P<rating>\d++)"  # All the digits of a number: 3
QUOTED_TRAIT = r"“(?P<trait>[^”]*+)”"  # “Dexterity”
LABELLED_RATING = re.compile(f"{RATING} {QUOTED_TRAIT}")
"""A trait in a roll's breakdown, as in: 3 “Dexterity”."""


def game_played(table: Table) -> Vocabulary | None:
    """Return the game that a fight here is in, or None if the sheets fit no game.

    The "usual game" is the first that has a standard initiative roll. The choice is, in this order:

    1. The usual game, if any sheet has the traits of that roll.
    2. Another game, if it is the one that was last played here.
    3. The other game with the most signs here, which are its traits on sheets and its trackers.
    4. The usual game, unless there are sheets and it has no signs either.
    """
    games = table.games.vocabularies
    usual_game = next(game for game in games if _usual_dice(table, game))
    usual_dice = _usual_dice(table, usual_game)
    sheets = sheets_to_judge_by(table)  # The NPCs' sheets count only if a GM is acting.
    if any(_can_roll(table, sheet.holder, usual_dice) for sheet in sheets):
        return usual_game

    other_games = [game for game in games if game is not usual_game]
    for game in other_games:
        # A game is recorded by the name of its plain roll, such as "wod". Some have no such name.
        if game.roller_name and game.roller_name == table.last_game_played:
            return game
    likeliest = max(other_games, key=partial(count_signs_of, table))
    if count_signs_of(table, likeliest):
        return likeliest
    if sheets and not count_signs_of(table, usual_game):
        return None
    return usual_game


def _usual_dice(table: Table, game: Vocabulary | None) -> str:
    """Return a game's standard initiative roll, such as `1d10+dex+wits`, or "" if it has none."""
    if game is None or not game.roller_name:
        return ""
    return rollers_of(table)[game.roller_name].initiative


def _can_roll(table: Table, who: Person, dice: str) -> bool:
    try:
        return not _missing_traits(table, who, dice)
    except (Refusal, RuleError):
        return False


def choose_dice(table: Table, game: Vocabulary | None, typed: str | None) -> str | None:
    """Return the typed dice, and remember them for the next fight.

    If none were typed, return those that the table gave last, or else the game's usual ones.
    Return None if there are neither.
    """
    usual_dice = _usual_dice(table, game)
    dice, _note = split_rolls(typed or "")  # A note is what follows a #.
    if dice:
        _require_readable(table, person_without_sheet(), dice)
        new_setting = LastInitiativeDice(dice=dice)
        setting = table.stored_or(default=new_setting)
        table.put(setting.but(dice=dice))
        return dice
    stored = table.all(LastInitiativeDice)  # A table has at most one.
    if not stored:
        return usual_dice or None
    last_dice = stored[0].dice
    if last_dice != usual_dice:
        table.say.small_print(f"{escape(last_dice)}, as last time")
    return last_dice


def check_macro(table: Table, event: MacroSaved) -> None:
    """Refuse a macro called `initiative` that a fight could not roll."""
    if trait_key(event.name) == MACRO_NAME:
        _require_readable(table, event.who, dice=event.name)  # A macro's name stands for its roll.


def _initiative_dice(table: Table, fight: Fight, who: Person) -> str:
    """Return the name of their initiative macro, which rolls as dice do, or the fight's dice."""
    own_macro = ratings_of(table, who).saved_macro_name(MACRO_NAME)
    return own_macro or fight.initiative_dice


def _missing_traits(table: Table, who: Person, dice: str) -> list[str]:
    """List the traits in the dice that this person's sheet lacks. Refuse any other fault."""

    def check_dice(text: str) -> None:
        parsed_dice = read_dice(table, who, text)  # It raises at the first unknown trait.
        if len(parsed_dice.expressions) > 1:
            raise Refusal("Initiative is one roll, such as `d12+agility`.")

    # This calls `check_dice` until it passes, each time with a number for one more unknown trait.
    return unknown_traits_in(dice, check_dice)


def _require_readable(table: Table, who: Person, dice: str) -> None:
    """Refuse dice that have any fault other than missing traits."""
    _missing_traits(table, who, dice)


def number_for_missing_traits(
    table: Table, fight: Fight, who: Person, typed: str | None
) -> int | None:
    """Return what they add in place of traits that their sheet lacks, or None if it lacks none.

    If a number is needed and none was typed, this raises `MissingInput`, and a form asks for it.
    """
    dice = _initiative_dice(table, fight, who)
    missing_traits = _missing_traits(table, who, dice)
    if not missing_traits:
        return None
    return number_for(table, who, missing_traits, typed)


def with_late_number(table: Table, fight: Fight, fighter: Fighter, number: int | None) -> Fighter:
    """Return a fighter who has rolled already, with the number for their missing traits added."""
    who = fighter.who
    dice = _initiative_dice(table, fight, who)
    missing_traits = _missing_traits(table, who, dice)
    completed_dice = with_number(dice, missing_traits, number or 0)
    (expression,) = read_dice(table, who, completed_dice).expressions  # Initiative is one roll.
    bonus = notation.flat_bonus(expression)
    dice_and_conditions = fighter.initiative - fighter.initiative_bonus
    total = dice_and_conditions + bonus
    return fighter.but(
        typed_bonus=number, needs_typed_bonus=False, initiative=total, initiative_bonus=bonus
    )


def roll_initiative(table: Table, fight: Fight, fighters: Sequence[Fighter]) -> Fight:
    """Roll initiative for these fighters, and return the fight with them in it."""
    person_keys = {fighter.who.key for fighter in (*fight.fighters, *fighters)}
    if len(person_keys) > MAX_FIGHTERS:
        raise Refusal(f"A fight has at most {MAX_FIGHTERS} fighters.")
    for fighter in fighters:
        rolled_fighter = _roll_for(table, fight, fighter)
        fight = fight.with_fighter(rolled_fighter)
    return fight


def _roll_for(table: Table, fight: Fight, fighter: Fighter) -> Fighter:
    """Roll one fighter's initiative, say how it adds up, and return them with their new total."""
    who = fighter.who
    dice, missing_traits = _readable_dice(table, fight, who)
    completed_dice = with_number(dice, missing_traits, fighter.typed_bonus or 0)
    parsed_dice = read_dice(table, who, completed_dice, labelled=True)
    (result,) = roll_expressions(table, who, parsed_dice)

    conditions = table.held_by(Condition, who)
    total = result.total + sum(condition.initiative_modifier for condition in conditions)
    breakdown = _dice_breakdown(result) + _conditions_breakdown(conditions)
    line = f"{who} {breakdown} = {total}"
    if parsed_dice.boosted:  # A trait in the roll is changed for the time being.
        line += " (boosted)"

    is_npc_with_sheet_or_wounds = is_npc_with_secrets(table, who)
    voice = table.to_gms if is_npc_with_sheet_or_wounds else table.say
    voice.small_print(line)

    lacks_number = bool(missing_traits) and fighter.typed_bonus is None
    was_told_already = fighter.needs_typed_bonus
    if lacks_number and not was_told_already:
        warning = f"{who} has no rating for {escape(spelt_out(table, missing_traits))}."
        if who.member:  # The Join button acts for a member's own character, never for an NPC.
            warning += " **Join** adds the number."
        voice.words(warning)
    bonus = notation.flat_bonus(result.expression)
    return fighter.but(initiative=total, initiative_bonus=bonus, needs_typed_bonus=lacks_number)


def _readable_dice(table: Table, fight: Fight, who: Person) -> tuple[str, list[str]]:
    """Return someone's initiative dice, and the traits in them that their sheet lacks.

    One broken macro must not hold up the round. So if theirs cannot be read, this says so, and
    returns the fight's own dice. If those name a broken macro too, every trait counts as missing.
    """
    dice = _initiative_dice(table, fight, who)
    with suppress(Refusal, RuleError):
        return dice, _missing_traits(table, who, dice)
    if dice != fight.initiative_dice:
        table.say_secretly_if_npc(who).words(
            f"I cannot read the initiative macro of {who}, and leave it out."
        )
        with suppress(Refusal, RuleError):
            return fight.initiative_dice, _missing_traits(table, who, fight.initiative_dice)
    all_traits = _missing_traits(table, person_without_sheet(), fight.initiative_dice)
    return fight.initiative_dice, all_traits


def _dice_breakdown(result: notation.Result) -> str:
    """Write out the dice and the traits of a roll, unless it has too many dice to list."""
    dice_count = sum(len(group) for group in result.dice)
    if dice_count > MOST_DICE_LISTED:
        return ""
    breakdown = notation.render(result, escape).working
    return LABELLED_RATING.sub(r"\g<trait> \g<rating>", breakdown)  # Gives: Dexterity 3


def _conditions_breakdown(conditions: Sequence[Condition]) -> str:
    """Write out what conditions do to initiative, such as ` − 1 Hurt`."""
    breakdown = ""
    for condition in conditions:
        modifier = condition.initiative_modifier
        if modifier:
            sign = "+" if modifier > 0 else "−"
            breakdown += f" {sign} {abs(modifier)} {condition.state}"
    return breakdown
