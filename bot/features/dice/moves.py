"""Roll plain dice, such as `2d6+dex`, for `/roll`, for Roll again and for a GM's `/call`.

A reply has a `verdict` (its headline), `throw` rows of dice, and small print.
An NPC's *figures* are their ratings, which the players must not see.
"""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from bot.features.again.moves import plain_roll
from bot.features.dice.roll_text import ParsedDice, read_dice, split_rolls
from bot.features.ratings.traits import LeftoverWords
from bot.features.secret_rolls.moves import Secrecy
from bot.table.refusal import Refusal
from bot.table.rights import acting_as, shown_name
from bot.table.rollers import Roller, RollResult
from bot.table.table import Table
from bot.table.text import count, escape, join_words, quote
from bot.table.values import Person, Tone, Value
from rules import notation

# In characters: for the dice of all the rolls in one reply, and for dice in the small print.
ROOM_FOR_DICE = 2400
ROOM_IN_SMALL_PRINT = 80

SECRECY_WORDS = ("secret", "secretly", "private", "privately", "hidden", "blind", "-h")

# The faces of one throw, such as the `[4, 2]` in `2d6 [4, 2] + 3`.
DICE_GROUP = re.compile(r"\[[^\]]*\]")

# How a total stands to its goal, by the goal's sign. `>` and `<` include the goal itself.
WORDS_FOR_PASS = {">": "reaching", "<": "within", "=": "matching"}
WORDS_FOR_FAILURE = {">": "short of", "<": "over", "=": "not"}


class RollOptions(Value):
    """The dice that were typed for `/roll`, stored so that Roll again can repeat them."""

    dice: str


def roll(
    table: Table, dice: str, secret: Secrecy | None, character: str | None, note: str | None
) -> None:
    """Roll plain dice for `/roll`, and offer Roll again."""
    who = acting_as(table, character)
    options = RollOptions(dice=dice)
    if not secret:
        _refuse_secrecy_words(table, who, dice)
    # Any game may need a plain die now and then, so a plain roll is taken for the table's game only
    # if no other has been played.
    if not table.last_game_played:
        table.count_as_game(ROLLER.name)
    # `plain_roll` calls this at once, in secret if that was asked for.
    make_roll = partial(_roll_and_say, table, who, dice)
    plain_roll(
        table, game="dice", who=who, asked=options, secrecy=secret, note=note, roll=make_roll
    )


def _refuse_secrecy_words(table: Table, who: Person, dice: str) -> None:
    """Refuse a roll that ends in a word such as `secret`, which would not hide it."""
    rolls, _notes = split_rolls(dice)
    for roll_text in rolls.split(";"):
        earlier_words, _, last_word = roll_text.strip().rpartition(" ")
        word = last_word.strip("()")
        if word.lower() not in SECRECY_WORDS:
            continue

        # As in `2d6 secret`, but not `2d6 find the secret`.
        previous_word = earlier_words.split(" ")[-1]
        follows_dice = any(char.isdigit() for char in previous_word)
        # As in `2d6; secret`. If the word is all that was typed, it may be a macro.
        stands_apart = not earlier_words and ";" in rolls
        if follows_dice or stands_apart or _is_whole_note(table, who, dice, word):
            raise Refusal(
                f"{quote(word)} would only be a note, and everyone would see the roll. "
                "To hide it, use the option `secret`. For a note, put # before it."
            )


def _is_whole_note(table: Table, who: Person, dice: str, word: str) -> bool:
    """Whether the word is all that the dice leave over, as in `d20 + dex secret`."""
    expressions = read_dice(table, who, dice).expressions
    return any(expression.comment.strip("()") == word for expression in expressions)


def _read_roll(table: Table, who: Person, dice: str) -> ParsedDice:
    """Parse typed dice. Refuse a trait or a macro with no dice, as it would look like a result."""
    parsed = read_dice(table, who, dice)
    is_from_sheet = bool(parsed.macros or parsed.traits)
    if is_from_sheet and not all(expression.has_dice for expression in parsed.expressions):
        rolls, _notes = split_rolls(dice)
        raise Refusal(
            f"{quote(rolls)} leaves a roll with no dice. "
            "Add some, as in `d20+rifle`, or see `/wod` and `/check`."
        )
    return parsed


def _roll_and_say(table: Table, who: Person, dice: str) -> bool:
    """Roll the dice and say the whole result.

    Return whether the reply offers Roll again, which for plain dice it always does.
    """
    rolls = _roll_all(table, who, dice)
    results = ", ".join(rolled.result for rolled in rolls)
    table.say.verdict(f"{shown_name(table, who)} rolls {results}", _overall_tone(rolls))

    if len(rolls) > 1:
        for rolled in rolls:
            table.say.throw(f"{rolled.dice} → {rolled.result}")
    elif len(rolls[0].dice) <= ROOM_IN_SMALL_PRINT:
        table.say.small_print(rolls[0].dice)
    else:
        table.say.throw(rolls[0].dice)
    return True


def _roll_again(table: Table, who: Person, stored_options: Mapping[str, Any]) -> bool:
    options = RollOptions(**stored_options)
    return _roll_and_say(table, who, options.dice)


def _roll_for_call(table: Table, who: Person, dice: str, target: int | None) -> RollResult:
    """Roll for a GM's `/call`, and join the rolls into one result, which the call announces."""
    rolls = _roll_all(table, who, dice, target)
    return RollResult(
        result=", ".join(rolled.result for rolled in rolls),
        dice="; ".join(rolled.dice for rolled in rolls),
        tone=_overall_tone(rolls),
    )


def _overall_tone(rolls: list[RollResult]) -> Tone | None:
    """Let the last roll decide whether several count as good or bad news."""
    return rolls[-1].tone


def _roll_all(table: Table, who: Person, dice: str, target: int | None = None) -> list[RollResult]:
    """Roll each expression. Say any notes, traits and hints, and return the results unsaid."""
    parsed = _read_roll(table, who, dice)
    for expression in parsed.expressions:
        table.note(expression.comment)
    table.note(parsed.note)

    results = roll_expressions(table, who, parsed)
    say_traits(table, who, parsed)
    hides_figures = has_secret_figures(who, parsed)
    room_for_each = ROOM_FOR_DICE // len(results)

    rolls = []
    for result in results:
        # A row usually names its dice, as in `4d6 [1, 3, 4, 6]`. The rows of `6x 4d6` do not.
        # Their `4d6` goes in the small print instead, which drops any piece that is repeated.
        is_repeated = _is_repeated(result, results)
        rendered = notation.render(result, escape, named=not is_repeated)
        dice_name = rendered.reading
        dice_with_faces = rendered.working
        if is_repeated and not hides_figures:
            table.say.small_print(dice_name)

        row = without_figures(result) if hides_figures else dice_with_faces
        if len(row) > room_for_each:
            row = _too_many_to_list(result)
            if not is_repeated and not hides_figures:
                row = f"{dice_name}: {row}"

        verdict, tone = _describe_total(result, target, counts_successes=rendered.counts_successes)
        rolls.append(RollResult(verdict, row, tone))

    _say_hints(table, parsed)
    return rolls


def _too_many_to_list(result: notation.Result) -> str:
    dice_rolled = sum(len(group) for group in result.dice)
    return f"{count(dice_rolled, 'die', 'dice')}, too many to list"


def _is_repeated(result: notation.Result, results: list[notation.Result]) -> bool:
    """Whether `result` is one of the rolls of a repeat such as `6x 4d6`, which share one tree."""
    repeats = [other for other in results if other.expression.tree is result.expression.tree]
    return len(repeats) > 1


def _say_hints(table: Table, parsed: ParsedDice) -> None:
    """Warn, once each, of notation that means something else to other dice bots."""
    hints: list[str] = []
    for expression in parsed.expressions:
        hints.extend(expression.hints)
    for hint in dict.fromkeys(hints):
        table.say.words(escape(hint))


def has_secret_figures(who: Person, parsed: ParsedDice) -> bool:
    """Whether the roll names an NPC's traits, whose ratings only the GMs may see."""
    return who.is_npc and bool(parsed.traits)


def say_traits(table: Table, who: Person, parsed: ParsedDice) -> None:
    """Say what the dice do not show: an NPC's traits, to the GMs, or a player's boosts."""
    if has_secret_figures(who, parsed):
        table.to_gms.small_print(f"{who} adds {escape(join_words(parsed.traits))}")
    else:
        for trait in parsed.boosted:
            table.say.small_print(escape(trait))


def without_figures(result: notation.Result) -> str:
    """Write only the dice of a roll, and nothing that was added to them."""
    # Labels are blanked, since brackets in one could pass for dice.
    without_labels = notation.render(result, escape=lambda label: "")
    return " ".join(DICE_GROUP.findall(without_labels.working))


def roll_expressions(table: Table, who: Person, parsed: ParsedDice) -> list[notation.Result]:
    """Roll the expressions for this person, and record which of the dice were Fudge dice."""
    recorder = table.dice_for(who)  # It records each face for `/stats`, and a Fudge die as a d3.
    results = notation.evaluate(parsed.expressions, recorder)
    fudge_faces = []
    for result in results:
        fudge_faces += result.fudge_faces
    recorder.mark_as_fudge(fudge_faces)
    return results


def _describe_total(
    result: notation.Result, target: int | None, *, counts_successes: bool
) -> tuple[str, Tone | None]:
    """Write a total, and how it stands to the roll's own goal or else to a call's `target`."""
    total = result.total
    goal = result.expression.goal
    if goal:
        sign = goal.sign
        number = goal.number
        passes = goal.passes(total)
    elif target is not None:
        sign = ">"
        number = target
        passes = total >= target
    elif counts_successes:
        return f"**{count(total, 'success', 'successes')}**", None
    else:
        return f"**{total}**", None

    if passes:
        return f"**{total}**, {WORDS_FOR_PASS[sign]} {number}", "good"
    return f"**{total}**, {WORDS_FOR_FAILURE[sign]} {number}", "bad"


def _require_readable(table: Table, who: Person, dice: str, target: int | None) -> None:
    """Check dice for a call or a macro, without rolling them. Any `target` is acceptable.

    Words after a bare number are refused, and not taken for a note as they are after dice.
    """
    parsed = _read_roll(table, who, dice)
    for expression in parsed.expressions:
        if expression.comment and not expression.has_dice:
            raise LeftoverWords(expression.comment)


ROLLER = Roller(
    name="dice",
    require_rollable=_require_readable,
    roll_for_call=_roll_for_call,
    roll_again=_roll_again,
)
