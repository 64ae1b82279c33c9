"""Choose the dice of initiative, and roll them.

A fighter's `total` is their initiative, and `added` is the part of it that is not dice. If their
sheet lacks traits of the roll, they give one `number` instead. A working is a roll written out.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random

from bot.features.dice.moves import roll_expressions
from bot.features.dice.roll_text import read_dice, split_rolls
from bot.features.fights.trackers import MAX_FIGHTERS, Fight, Fighter, Initiative
from bot.features.macros.moves import MacroSaved
from bot.features.ratings.signs import count_signs_of, sheets_in_evidence
from bot.features.ratings.traits import MAX_TERMS, has_secrets, ratings_of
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

MOST_DICE_LISTED = MAX_TERMS

# A trait in a roll's working, as in: 3 “Dexterity”
LABELLED_RATING = re.compile(r"(?<!\d)(?P<rating>\d++) “(?P<trait>[^”]*+)”")


def game_played(table: Table) -> Vocabulary | None:
    """Return the game that a fight here is in, or None if the sheets fit no game.

    The "usual game" is the first that has a standard initiative roll. The choice is, in this order:

    1. The usual game, if any sheet has the traits of that roll.
    2. Another game, if it was the last to be rolled for here.
    3. The other game with the most signs here, which are its traits on sheets and its trackers.
    4. The usual game, unless there are sheets and it has no signs either.
    """
    games = table.games.vocabularies
    usual_game = next(game for game in games if _usual_dice(table, game))
    usual_dice = _usual_dice(table, usual_game)
    sheets = sheets_in_evidence(table)
    if any(_can_roll(table, sheet.holder, usual_dice) for sheet in sheets):
        return usual_game

    other_games = [game for game in games if game is not usual_game]
    for game in other_games:
        was_rolled_for_last = game.roller_name and game.roller_name == table.game
        if was_rolled_for_last:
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
    dice, _note = split_rolls(typed or "")
    if dice:
        _require_readable(table, person_without_sheet(), dice)
        remembered = table.stored_or(Initiative(dice=dice))
        table.put(remembered.but(dice=dice))
        return dice
    stored = table.all(Initiative)  # A table has at most one.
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
    own_macro = ratings_of(table, who).saved_macro_name(MACRO_NAME)
    return own_macro or fight.initiative


def _missing_traits(table: Table, who: Person, dice: str) -> list[str]:
    """List the traits in the dice that this person's sheet lacks. Refuse any other fault."""

    def check_dice(text: str) -> None:
        """Raise at the first unknown trait. It is called again with a number in place of each."""
        if len(read_dice(table, who, text).expressions) > 1:
            raise Refusal("Initiative is one roll, such as `d12+agility`.")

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
    expressions = read_dice(table, who, completed_dice).expressions
    # Any seed will do: only the modifier is used, and the dice that they rolled earlier stand.
    (throwaway_roll,) = notation.evaluate(expressions, Random(0))
    modifier = _modifier(throwaway_roll)
    dice_rolled_earlier = fighter.initiative - fighter.initiative_bonus
    total = dice_rolled_earlier + modifier
    return fighter.but(
        typed_bonus=number, lacks_number=False, initiative=total, initiative_bonus=modifier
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
    """Roll one fighter's initiative, say the working, and return them with their new total."""
    who = fighter.who
    dice, missing_traits = _readable_dice(table, fight, who)
    completed_dice = with_number(dice, missing_traits, fighter.typed_bonus or 0)
    parsed_dice = read_dice(table, who, completed_dice, labelled=True)
    (result,) = roll_expressions(table, who, parsed_dice)

    total = result.total
    working = _dice_working(result)
    for condition in table.held_by(Condition, who):
        modifier = condition.initiative_modifier
        if modifier:
            total += modifier
            sign = "+" if modifier > 0 else "−"
            working += f" {sign} {abs(modifier)} {condition.state}"
    line = f"{who} {working} = {total}"
    if parsed_dice.boosted:
        line += " (boosted)"

    voice = table.say
    if has_secrets(table, who):
        voice = table.say_secretly_if_npc(who)  # For an NPC, this speaks only to the GMs.
    voice.small_print(line)

    lacks_number = bool(missing_traits) and fighter.typed_bonus is None
    was_told_already = fighter.lacks_number
    if lacks_number and not was_told_already:
        warning = f"{who} has no rating for {escape(spelt_out(table, missing_traits))}."
        if who.member:  # The Join button acts for a member's own character, never for an NPC.
            warning += " **Join** adds the number."
        voice.words(warning)
    return fighter.but(
        initiative=total, initiative_bonus=_modifier(result), lacks_number=lacks_number
    )


def _readable_dice(table: Table, fight: Fight, who: Person) -> tuple[str, list[str]]:
    """Return someone's initiative dice, and the traits in them that their sheet lacks.

    One broken macro must not hold up the round. So if theirs cannot be read, this says so, and
    returns the fight's own dice. If those name a broken macro too, every trait counts as missing.
    """
    dice = _initiative_dice(table, fight, who)
    with suppress(Refusal, RuleError):
        return dice, _missing_traits(table, who, dice)
    if dice != fight.initiative:
        table.say_secretly_if_npc(who).words(
            f"I cannot read the initiative macro of {who}, and leave it out."
        )
        with suppress(Refusal, RuleError):
            return fight.initiative, _missing_traits(table, who, fight.initiative)
    return fight.initiative, _missing_traits(table, person_without_sheet(), fight.initiative)


def _dice_working(result: notation.Result) -> str:
    """Write out the dice and the traits of a roll, unless it has too many dice to list."""
    dice_count = sum(len(group) for group in result.dice)
    if dice_count > MOST_DICE_LISTED:
        return ""
    working = notation.render(result, escape).working
    return LABELLED_RATING.sub(r"\g<trait> \g<rating>", working)  # Gives: Dexterity 3


def _modifier(result: notation.Result) -> int:
    """Return the part of a roll's total that is not dice."""
    dice_total = 0
    for group in result.dice:
        dice_total += sum(die.value for die in group if die.kept)
    return result.total - dice_total
